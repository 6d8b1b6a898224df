import type { Severity } from "./rule";

/** This is a place in a source file. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** This is one of the other fields that make a fault. */
export interface Related {
  readonly resource: string;
  readonly path: string;
  /** Holds the input that it was read from. */
  readonly file?: string;
  readonly location?: Location;
}

/** This is a value that passes, in the input's own spelling. */
export interface Edit {
  readonly resource: string;
  readonly path: string;
  readonly value: unknown;
  /** Holds the input that the resource was read from. */
  readonly file?: string;
}

export interface Finding {
  readonly rule: string;
  /** A waived, doubtful or lowered finding is an advisory. */
  readonly level: "mandatory" | "advisory";
  readonly severity: Severity;
  /** Holds the URN or Terraform address of the resource that it is shown on. */
  readonly resource: string;
  /** Holds the field in the input's own spelling; empty when the finding is about the whole resource. */
  readonly path: string;
  /** Holds the fault, the fix, and what became of any waiver. */
  readonly message: string;
  /** Holds the general fix, which the message holds too. */
  readonly fix: string;
  /** Made together, they remove the finding and bring no new block. */
  readonly edits?: readonly Edit[];
  /** This page tells of this very fault, such as one known issue. */
  readonly link?: string;
  /** On a finding of `not-checked`, these are all the rules that could not run. */
  readonly rules?: readonly string[];
  readonly fingerprint: string;
  readonly related: readonly Related[];
  /** Put this in a waiver's `resource` to match the finding under any tool. */
  readonly waiveAs: string;
  /** Holds the waiver in force, if there is one. With `team`, it is kept beside the code and not in the config. */
  readonly waiver?: {
    readonly reason: string;
    readonly expires?: string;
    readonly owner?: string;
    readonly team?: true;
  };
  /** Holds the last day of the waiver that it had. */
  readonly waiverExpired?: string;
  /** The rule is not certain of it, so it never blocks. */
  readonly doubtful?: true;
  /** Holds the profile that makes it a warning, by the fleet option `profiles`. */
  readonly profile?: string;
  /** Holds the input that it was read from. */
  readonly file?: string;
  /** Holds the line to edit, where `locate` found it. */
  readonly location?: Location;
  /** For a node pool, this holds the name of its cluster. */
  readonly cluster?: string;
}

/** Says how much of a fault there is, which a baseline stores in order to notice growth. */
export interface Extent {
  /** Holds a hash of each field that makes the fault. */
  readonly covers: readonly string[];
  /** Holds a hash of each resource that it is about. */
  readonly about?: readonly string[];
  readonly amount?: number;
  /** Holds what else it rested on: a change, and a hash of the rule's options. */
  readonly needs?: readonly string[];
}
