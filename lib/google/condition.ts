import type { Values } from "./fields/paths";

/** This is the path of a field in the API or in a cluster file, where `[]` stands for any item of a list. */
export type Path = keyof Values;

/** This is a semver range, such as `1.32` or `>=1.28.0 <1.30.0`. */
export type Range = `${"" | "<" | "<=" | ">" | ">="}1.${number}${string}`;

export type Balancer = "MetalLB" | "BGP" | "manual" | "F5" | "Seesaw";

export type OperationId =
  | "downgrade"
  | "skip"
  | "upgrade"
  | "pool-upgrade"
  | "pool-rollback"
  | "pause"
  | "conversion"
  | "controlplane-v2"
  | "ha-admin"
  | "dataplane-v2"
  | "f5-to-manual"
  | "seesaw-to-metallb"
  | "storage-policy"
  | "leave-storage-policy"
  | "replace-control-plane-node"
  | "add-balancer-pool"
  | "resize"
  | "remove-pool"
  | "update";

/**
 * This is what a condition can ask of a resource. A question about something that cannot be read gives false or undefined,
 * so each has an opposite of its own, and none may be negated with `!`. A finding is shown on the first field that passes.
 */
export interface Facts {
  /** The field has one of these values, as written or by default. */
  is<P extends Path>(path: P, ...values: Values[P][]): boolean;
  isNot<P extends Path>(path: P, value: Values[P]): boolean;
  /** The user wrote something there. For a list or a map, that is at least one item. */
  has(path: Path): boolean;
  lacks(path: Path): boolean;
  matches(path: Path, pattern: RegExp): boolean;
  /** A number is compared by its value, a text by its length and a list by its number of items. */
  exceeds(path: Path, most: number): boolean;
  /** Gives the value as written or by default, for a comparison with another. Addresses come in their usual form. */
  valueAt(path: Path): string | number | boolean | undefined;
  hasAnnotation(key: string, value?: string): boolean;
  lacksAnnotation(key: string): boolean;
  /** A pool without a version of its own is on its cluster's. */
  isOn(versions: Range): boolean;

  readonly platform: "vmware" | "bare-metal";
  /** It is what bmctl or gkectl reads. */
  readonly isFile: boolean;
  readonly throughProvider: boolean;
  readonly isState: boolean;
  /** The change shows that it is there already, so that nothing about a creation concerns it. */
  readonly exists: boolean;
  /** The input shows that it is about to be made. */
  readonly isCreated: boolean;
  /** The change destroys it, and makes it again under the same name. */
  readonly isRecreated: boolean;
  readonly isDeleted: boolean;

  // For a pool, these are its cluster's.
  readonly role: "admin" | "user" | "hybrid" | "standalone" | undefined;
  readonly advanced: boolean | undefined;
  /** Advanced clusters were a preview on 1.31, with limits of their own. */
  readonly isAdvancedPreview: boolean | undefined;
  readonly hasTopologyDomains: boolean | undefined;
  readonly controlPlaneNodes: number | undefined;
  readonly balancer: Balancer | undefined;
  readonly isDualStack: boolean | undefined;
  readonly namesKeyFiles: boolean;
  /** Each of these numbers is NaN where it cannot be told, so that every comparison fails. */
  readonly balancerNodes: number;
  readonly minorsBehindCluster: number;
  /** These two count what a cluster has left after the change. */
  readonly pools: number;
  readonly balancerPools: number;
  /** A pool is held at another version than its cluster's. */
  readonly isHeld: boolean;
  readonly hasCidrAmongNodes: boolean;
  readonly lacksTwoHostnames: boolean;
  /** An omitted port gets a default, so only a written 0 is none. */
  readonly hasControlPlaneNodePort: boolean;
  differsInPodDensityFrom(other: Facts): boolean;

  // These need the previous state.
  readonly was: Facts | undefined;
  changes(path: Path): boolean;
  keeps(path: Path): boolean;
  makes(operation: OperationId): boolean;
  /** The declaration differs in anything at all. */
  readonly isEdited: boolean;
  readonly direction: "down" | "none" | "up" | undefined;
  readonly minors: number;
  /** Names the features that a VMware update changes. */
  readonly features: readonly string[];
  readonly controlPlaneChange: { readonly removed: number; readonly added: number; readonly kept: number };
}

export type Condition = (it: Facts) => boolean | undefined;
export type PairCondition = (it: Facts, other: Facts) => boolean | undefined;

/** One of these must hold. Each is asked as soon as what it is given is in sight. */
export interface Conditions {
  readonly when?: Condition | readonly Condition[];
  /** It is given the previous state. */
  readonly onChange?: PairCondition | readonly PairCondition[];
  readonly withPool?: PairCondition | readonly PairCondition[];
  readonly withAdmin?: PairCondition | readonly PairCondition[];
  /** It is given one of an admin cluster's user clusters. */
  readonly withUser?: PairCondition | readonly PairCondition[];
}

export const ALWAYS: Condition = () => true;
