import { requirements as metalInstalling } from "./bare-metal-installing";
import { requirements as metalNetworking } from "./bare-metal-networking";
import { requirements as metalOperating } from "./bare-metal-operating";
import type { Requirement } from "./row";
import { requirements as vmwareCreating } from "./vmware-creating";
import { requirements as vmwareNetworking } from "./vmware-networking";
import { requirements as vmwareOperating } from "./vmware-operating";

export const requirements: Readonly<Record<"vmware" | "bare-metal", readonly Requirement[]>> = {
  vmware: [...vmwareCreating, ...vmwareNetworking, ...vmwareOperating],
  "bare-metal": [...metalInstalling, ...metalNetworking, ...metalOperating],
};
