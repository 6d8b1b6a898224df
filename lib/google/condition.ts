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
 * Every key must pass its test. A key is the path of a field, in the API or in the cluster file, where `[]` stands for
 * any item of a list. It may also be one of the facts that `policies/shared/facts.ts` works out, such as `advanced`, or
 * `version` with a semver range.
 */
export type Condition = Readonly<Record<string, Test>>;
