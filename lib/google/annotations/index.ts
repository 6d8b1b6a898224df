import { bareMetalAnnotations } from "./bare-metal";
import type { Annotations } from "./row";
import { vmwareAnnotations } from "./vmware";

export const annotations: Readonly<Record<"vmware" | "bare-metal", Annotations>> = {
  vmware: vmwareAnnotations,
  "bare-metal": bareMetalAnnotations,
};

/** Every key whose prefix ends like this is Google's own. */
export const OWN_PREFIX = /^(?:[^/]*\.)?gke\.io\//;
