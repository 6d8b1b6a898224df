import type { Range } from "../condition";
import type { Limit } from "../fields/row";

/** This is an annotation of Google's that switches a mode of a cluster or a pool. */
export interface Annotation {
  readonly about: string;
  readonly source: string;
  /** Left out, it is a cluster's. */
  readonly isOfPool?: true;
  /** One of these values turns the mode on. Left out, any value does. */
  readonly on?: readonly string[];
  /** These turn it off, as leaving it out does. Given with `on`, any other value warns. */
  readonly off?: readonly string[];
  /** These releases have it. An earlier one ignores it, or refuses it. */
  readonly versions?: Range;
  /** Says in which direction the mode cannot be switched after creation. */
  readonly cannot?: "be turned on" | "be turned off" | "change";
  /** A release that lacks it, or a switch that it cannot make, only warns, for this reason. */
  readonly doubt?: string;
  /** While the mode is on, each of these is a fault while its condition holds. */
  readonly limits?: readonly Limit[];
}

export type Annotations = Readonly<Record<string, Annotation>>;
