type Scalar = string | number | boolean;

/** A value must equal a scalar or one of several, or pass each part of an object. */
export type Test =
  | Scalar
  | readonly Scalar[]
  | {
      /** The user wrote something there. For a list or a map, that is at least one item. */
      readonly given?: boolean;
      readonly not?: Scalar | readonly Scalar[];
      /** This is the source of a regular expression. */
      readonly matches?: string;
      /** A number is compared by its value, a text by its length and a list by its number of items. */
      readonly over?: number;
      readonly under?: number;
    };

/**
 * Every key must pass its test. A key is one of these:
 *
 * - The path of a field, in the API or in the cluster file, where `[]` stands for any item of a list.
 * - A fact that `policies/shared/facts.ts` works out, such as `advanced`.
 * - `version` with a semver range, `annotation KEY`, or `operation` with the ids of operations that the change makes.
 * - `changed PATH`, which says whether the field has another value than before.
 *
 * `was` before a key judges it on the previous state. `pool`, `admin` or `user` before it judges it on one of the
 * cluster's pools, on its admin cluster or on one of its user clusters, as in `pool was version`.
 */
export type Condition = Readonly<Record<string, Test>>;

/** Of several conditions, one must hold. */
export type Conditions = Condition | readonly Condition[];

export function alternativesOf(conditions: Conditions): readonly Condition[] {
  return Array.isArray(conditions) ? (conditions as readonly Condition[]) : [conditions as Condition];
}
