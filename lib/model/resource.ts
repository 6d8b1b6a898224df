import type { Props } from "../util/objects";
import type { SourceLookup } from "./dialect";
import type { Reference } from "./reference";
import type { Place } from "./field";

/** Stands in props for a value that is known only after apply. */
export const UNKNOWN: unique symbol = Symbol.for("gkeonprem-policy.unknown");

/** Stands in props for a secret that is encrypted or masked. */
export const UNREADABLE: unique symbol = Symbol.for("gkeonprem-policy.unreadable");

/** Stands in an inventory entry for a value that was not stored. */
export const LEFT_OUT: unique symbol = Symbol.for("gkeonprem-policy.left-out");

/** Stands for a field that a rule asks for, and that the resource's format has no place for. */
export const NOT_IN_FORMAT: unique symbol = Symbol("not in format");

/** Wraps a value in props that may be checked but never printed. */
export class Sensitive {
  constructor(readonly value: unknown) {}
}

/** Marks a value in props as one that may be checked but never printed. */
export function sensitive(value: unknown): unknown {
  return new Sensitive(value);
}

/** Says what a change does to a resource. A forgotten one leaves its tool's state, and keeps running. */
export type Fate = "created" | "kept" | "updated" | "replaced" | "destroyed" | "forgotten" | "unknown";

/** This is a declared resource, in its provider's spelling. */
export interface Resource {
  /** Holds the URN or Terraform address. */
  readonly id: string;
  /** Holds the Pulumi type token or Terraform resource type. */
  readonly type: string;
  readonly props: Props;
  /** Holds the name in the Pulumi program. */
  readonly name?: string;
  /** Holds the names of its Pulumi stack and project. */
  readonly stack?: string;
  readonly pulumiProject?: string;
  /** It has Pulumi's resource option `protect`. */
  readonly protect?: boolean;
  /** The provider says that it made the cloud name up. */
  readonly isAutoNamed?: boolean;
  /** Holds the file that it was read from. */
  readonly file?: string;
  /** Says where a Pulumi program constructs it, as in `project:///index.ts#18,5`. */
  readonly sourcePosition?: string;
  /** Where a file holds several plans, this says which one. */
  readonly part?: number;
  /** Holds the provider's project, which applies when the props name none. */
  readonly defaultProject?: string;
  readonly cloud?: Cloud;
  /** An admin cluster's file without a name is told from others by this, its path in the repository. */
  readonly knownByPath?: string;
  /**
   * A bmctl pool in a file of its own was read with its cluster in this file. The two are one input, unless a further file
   * declares the same pool.
   */
  readonly clusterFile?: { readonly file: string | undefined; readonly isOneInput: boolean };
  /** Holds its file's path in the folder that was searched for it. */
  readonly pathInFolder?: string;
  /** It is set where the props were translated from a file with a spelling of its own. */
  readonly spelled?: SourceLookup;
  /** Says why it has no props. */
  readonly unread?: string;
  /** It is a record of what runs, such as a state or an export, and not of what is wanted. */
  readonly isState?: boolean;
  /** CDKTF writes a single block as an object, where a plan or state writes a list of one. */
  readonly blocksAreObjects?: boolean;
  /** It has a `for_each`, or a `count` other than 1, so it may stand for no resource or for several. */
  readonly conditional?: boolean;
  /** Read it with `fateOf`, which works it out where it is not given. */
  readonly fate?: Fate;
  /** Holds the props before the planned change. */
  readonly previous?: Props;
  /** Holds the paths that force a replacement, if any are given. */
  readonly replacedBy?: readonly string[];
  /**
   * Holds another declaration that is its previous state: one that the change deletes, an earlier file, or its
   * inventory entry.
   */
  readonly predecessor?: Resource;
  /** Says why its fate or its previous state is not certain, so that a finding which rests on either only warns. */
  readonly changeDoubt?: string;
  /** Its change was worked out from its stack's state, since Pulumi shows a policy neither a refresh nor `--replace`. */
  readonly isChangeInferred?: boolean;
  /** It is about to be created, and this is the same cluster in the state of another stack. */
  readonly heldBy?: Resource;
  /** Says why its previous state is missing, where a file of that state could not be read. */
  readonly previousUnread?: string;
  /** Holds the ids of the resources whose outputs its link to its admin cluster or cluster is made of. */
  readonly wiredTo?: readonly string[];
  /** Holds the cluster that those prove the link to name, where its value cannot be read. */
  readonly wiredParent?: Reference;
  /** For a Kubernetes object, this holds the type by which Pulumi or Terraform declares it. */
  readonly declaredAs?: string;
  /** Holds the waivers that its team keeps beside the code. The resources of one stack share the object. */
  readonly teamList?: TeamList;
  /** It is set on an inventory entry. */
  readonly entry?: Entry;
  /** Holds the paths in the field table whose values the server chose, and the user did not write. */
  readonly setByServer?: readonly string[];
}

/**
 * Holds what is known of a resource beyond its props: from its id, its outputs, its provider or the listing around it.
 */
export interface Cloud {
  readonly project?: string;
  readonly location?: string;
  /** Holds its other name, where the API and the cluster itself differ on that. */
  readonly alias?: string;
  /** Holds the name of a user cluster's admin cluster. */
  readonly admin?: string;
  /** Holds the name of an admin cluster's fleet membership. */
  readonly membership?: string;
}

export interface TeamList {
  readonly written: unknown;
  /** A list with a secret waives nothing, and one that may have a secret has its reasons withheld. */
  readonly secrecy?: "secret" | "unknown";
}

export interface Entry {
  readonly asOf: Date;
  /** Tells whether the entry could hold a field. Any other reads as left out. */
  readonly holds: (place: Place) => boolean;
  /** This is the same for the entries that came from one file. */
  readonly group?: string;
  /** Its source was read in this run, so it cannot be stale. */
  readonly isCurrent?: boolean;
  /** Holds the full name of its stack, where the pack has read that itself. */
  readonly stack?: string;
  /** No option asked for its stack, so only what the change brings about may block. */
  readonly isByDefault?: boolean;
}

export function fateOf({ fate, previous, replacedBy }: Resource): Fate {
  return fate ?? (!previous ? "unknown" : replacedBy ? "replaced" : "updated");
}

/** Tells whether the change takes the resource out of its tool's care. */
export function leaves(resource: Resource): boolean {
  const fate = fateOf(resource);
  return fate === "destroyed" || fate === "forgotten";
}

/** Tells whether the input shows that it is about to be made. An imported resource is not. */
export function isNew(resource: Resource): boolean {
  const fate = fateOf(resource);
  return fate === "created" || (fate === "replaced" && !resource.predecessor?.entry);
}

/** Gives the name of its Pulumi stack, which an inventory entry has only in its URN. */
export function stackNameOf({ stack, id }: Resource): string | undefined {
  return stack ?? /^urn:pulumi:(.*?)::/.exec(id)?.[1];
}

/** Gives the name by which a message calls the stack of another stack's resource. */
export function fullStackNameOf({ entry, id }: Resource): string | undefined {
  const [, stack, project] = /^urn:pulumi:(.*?)::(.*?)::/.exec(id) ?? [];
  return entry?.stack ?? (stack && `${project}/${stack}`);
}

/**
 * Gives the start that all URNs of a stack share. It gives undefined for any other id, which is unique only within its
 * file.
 */
export function stackOf(id: string): string | undefined {
  return id.startsWith("urn:") ? id.split("::", 2).join("::") : undefined;
}
