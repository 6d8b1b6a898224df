import type { IpRange } from "../net/ip-range";
import type { Subject } from "./rule";

/** This is a value for a field, in the model's spelling. The engine tries it before it is offered. */
export interface CandidateValue {
  readonly field: Subject;
  readonly value: unknown;
  /** A remediation may apply it. The default is true for a flag; besides flags, only one word can be a switch. */
  readonly isSwitch?: boolean;
}

/** Addresses for a field, best first, of which the engine takes the first that passes. One for each finding. */
export interface CandidateSearch {
  readonly field: Subject;
  /** `taken` is all that the site declares or reserves, less the field's own value. `within` comes from an address plan. */
  readonly search: (taken: readonly IpRange[], within?: readonly IpRange[]) => Iterable<IpRange>;
  /** Holds a clause to follow the value. */
  readonly because: string;
}

export type CandidateEdit = CandidateValue | CandidateSearch;
