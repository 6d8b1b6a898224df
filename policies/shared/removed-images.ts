import type { Minor } from "../../lib/versions/version";

/** The VMware image types that are gone, each with the last minor that has it. */
export const removedImages: ReadonlyMap<string, { readonly lastOn: Minor; readonly successor: string }> = new Map([
  ["ubuntu", { lastOn: "1.12", successor: "ubuntu_cgv2" }],
  ["windows", { lastOn: "1.32", successor: "a Linux image" }],
  ["ubuntu_containerd", { lastOn: "1.34", successor: "ubuntu_cgv2" }],
  ["cos", { lastOn: "1.34", successor: "cos_cgv2" }],
]);
