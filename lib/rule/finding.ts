import type { Severity } from "./rule";

/** A place in a source file. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** One of the other fields that make a fault. */
export interface Related {
  readonly resource: string;
  readonly path: string;
  /** The input that it was read from. */
  readonly file?: string;
  readonly location?: Location;
}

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
  readonly related: readonly Related[];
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
  /** The input that it was read from. */
  readonly file?: string;
  /** The line to edit, where `locate` found it. */
  readonly location?: Location;
  /** For a node pool, the name of its cluster. */
  readonly cluster?: string;
}

/** How much of a fault there is, which a baseline stores in order to notice growth. */
export interface Extent {
  /** A hash of each field that makes the fault. */
  readonly covers: readonly string[];
  /** A hash of each resource that it is about. */
  readonly about?: readonly string[];
  readonly amount?: number;
}
