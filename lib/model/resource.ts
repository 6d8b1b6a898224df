import type { Props } from "../util/objects";

/** Stands in props for a value that is known only after apply. */
export const UNKNOWN: unique symbol = Symbol.for("gkeonprem-policy.unknown");

/** Stands in props for a secret that is encrypted or masked. */
export const UNREADABLE: unique symbol = Symbol.for("gkeonprem-policy.unreadable");

/** Wraps a value in props that may be checked but never printed. */
export class Sensitive {
  constructor(readonly value: unknown) {}
}

/** A declared resource, in its provider's spelling. */
export interface Resource {
  /** The URN or Terraform address. */
  readonly id: string;
  /** The Pulumi type token or Terraform resource type. */
  readonly type: string;
  readonly props: Props;
  /** The name in the Pulumi program. */
  readonly name?: string;
  readonly stack?: string;
  /** The file that it was read from. */
  readonly file?: string;
  /** The provider's project, which applies when the props name none. */
  readonly defaultProject?: string;
  /** CDKTF writes a single block as an object, where a plan or state writes a list of one. */
  readonly blocksAreObjects?: boolean;
  /** It has a `for_each`, or a `count` other than 1, so it may stand for no resource or for several. */
  readonly conditional?: boolean;
  /** The plan deletes it, so it is not judged, and no earlier declaration of it counts. */
  readonly deleted?: boolean;
  /** The props before the planned change. */
  readonly previous?: Props;
  /** Set when the change destroys and recreates it: the paths that force that, if any are given. */
  readonly replacedBy?: readonly string[];
}
