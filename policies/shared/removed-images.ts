import { Field } from "../../lib/model/field";
import type { CandidateEdit } from "../../lib/rule/candidate-edit";
import { Version, type Minor } from "../../lib/google/version";

/** Holds the VMware image types that are gone, each with the last minor that has it. */
export const removedImages: ReadonlyMap<string, { readonly lastOn: Minor; readonly successor?: string }> = new Map([
  ["ubuntu", { lastOn: "1.12", successor: "ubuntu_cgv2" }],
  ["windows", { lastOn: "1.32" }],
  ["ubuntu_containerd", { lastOn: "1.34", successor: "ubuntu_cgv2" }],
  ["cos", { lastOn: "1.34", successor: "cos_cgv2" }],
]);

/** The successors exist from 1.28. */
export function successorFor(field: Field<string>, running: Version): CandidateEdit[] {
  const value = removedImages.get(field.known ?? "")?.successor;
  return value !== undefined && running.atLeast("1.28") ? [{ field, value }] : [];
}
