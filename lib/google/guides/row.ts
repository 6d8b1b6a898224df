import type { Conditions, Path } from "../condition";

/** This is something that a guide requires of several fields, or of two resources. The conditions say when it is not met. */
export interface Requirement extends Conditions {
  /** This goes into the fingerprint, so it must never change. */
  readonly id: string;
  /** The default is both kinds of cluster. A pool is asked `when` and `onChange` without its cluster. */
  readonly kinds?: readonly ("admin" | "user" | "pool")[];
  /** This is a clause in lower case, without a full stop. */
  readonly fault: string;
  /** This is a whole sentence. */
  readonly fix: string;
  /** It blocks only where Google says that it is refused, fails or is not supported. Any other has its reason to warn here. */
  readonly doubt?: string;
  /** The finding is shown here. The default is the first field by which the condition holds. */
  readonly at?: Path;
  readonly source: string;
}

/** Tells whether two values are both known, and not the same. */
export function differ(one: unknown, other: unknown): boolean {
  return one !== undefined && other !== undefined && one !== other;
}

/** Tells whether two values are both known, and the same. */
export function same(one: unknown, other: unknown): boolean {
  return one !== undefined && one === other;
}
