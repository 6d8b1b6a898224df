import type { Severity } from "./rule";

export interface Finding {
  readonly rule: string;
  /** A waived, doubtful or lowered finding is an advisory. */
  readonly level: "mandatory" | "advisory";
  readonly severity: Severity;
  /** The URN or Terraform address of the resource that it is shown on. */
  readonly resource: string;
  /** The field in the input's own spelling; empty when the finding is about the whole resource. */
  readonly path: string;
  /** The fault, the fix, and what became of any waiver. */
  readonly message: string;
  readonly fingerprint: string;
  /** The other fields that make the fault. */
  readonly related: readonly { readonly resource: string; readonly path: string }[];
  /** What to put in a waiver's `resource` to match this finding under any tool. */
  readonly waiveAs: string;
  /** The waiver in force, if there is one. */
  readonly waiver?: { readonly reason: string; readonly expires?: string; readonly owner?: string };
  /** The last day of the waiver that it had. */
  readonly waiverExpired?: string;
  /** The rule is not certain of it, so it never blocks. */
  readonly doubtful?: true;
  /** The profile that makes it a warning, by the fleet option `profiles`. */
  readonly profile?: string;
  readonly file?: string;
}

/** How much of a fault there is, which a baseline stores in order to notice growth. */
export interface Extent {
  /** A hash of each field that makes the fault. */
  readonly covers: readonly string[];
  /** A hash of each resource that it is about. */
  readonly about?: readonly string[];
  readonly amount?: number;
}
