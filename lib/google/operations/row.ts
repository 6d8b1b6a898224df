import type { Conditions, OperationId, PairCondition, Path } from "../condition";

/** This is a field of the cluster, or of the pool that a condition was given. */
type Place = Path | "version" | { readonly pool: Path | "version" };

/** Under this condition the operation cannot be made, or needs a preparation. */
export interface OperationLimit extends Omit<Conditions, "when"> {
  /** This goes into the fingerprint, so it must never change. Limits that were first released without one have none. */
  readonly id?: string;
  /** This continues "This update DOES, ". It may hold `{minors}` and `{features}`. */
  readonly fault: string;
  readonly fix: string;
  /** Only where Google says that it refuses the operation does a limit block. Any other has its reason to warn here. */
  readonly doubt?: string;
  /** It blocks in a cluster file, and only warns elsewhere. */
  readonly onlyOfFiles?: true;
  /** A route keeps clear of it, although it only warns. */
  readonly shapesRoutes?: true;
  /** The finding is shown here. The default is the operation's. */
  readonly at?: Place;
  /** The default is `upgrade-path`. */
  readonly rule?: "immutable-fields";
  readonly source?: string;
}

/** These fields are otherwise fixed. Each path is one of a cluster file, and stands for all below it. */
export interface MayChange {
  readonly paths: readonly Path[];
  readonly when?: PairCondition;
  readonly doubt?: string;
}

/** A change is recognised by its conditions. */
export interface Operation extends Pick<Conditions, "onChange" | "withPool"> {
  readonly id: OperationId;
  /** The manual's table has this name, and says with `how` which versions and tools can make it. */
  readonly name: string;
  readonly how: string;
  /** This continues "This update". It may hold `{from}`, `{to}` and `{pool}`. */
  readonly does: string;
  /** Left out, it is made on both. */
  readonly platform?: "vmware" | "bare-metal";
  readonly kinds: readonly ("admin" | "user" | "pool")[];
  /** Findings are shown here. */
  readonly at: Place;
  readonly mayChange?: readonly MayChange[];
  /** Of the limits with one id and one field, only the first that holds is reported. */
  readonly limits?: readonly OperationLimit[];
  readonly source: string;
}

export const CLUSTERS = ["admin", "user"] as const;
export const A_PREPARATION = "the guide asks for it, and states no refusal";
export const UPGRADE_FIRST = "Upgrade first.";
export const WITH_GKECTL = "Make this change with gkectl, then bring the declaration in line.";
export const ONLY_AGAINST_A_FILE = "the previous state is no gkectl file, so a default can look like a change";
export const ONE_AFTER_THE_OTHER = "Make one change after the other.";
