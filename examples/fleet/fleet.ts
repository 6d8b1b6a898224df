import { declareBareMetalSite } from "./bare-metal-site";
import type { Choices } from "./choices";
import { declareVmwareSite } from "./vmware-site";

export function declareFleet(choices: Choices): void {
  declareVmwareSite(choices);
  declareBareMetalSite(choices);
}
