import type { Waiver } from "../config/waivers";
import type { Extent } from "../rule/finding";
import { GlobIndex, matchesGlob } from "../util/glob";
import { getOrCreate, groupBy } from "../util/objects";

export interface WaiverTarget {
  /** Holds every name of every resource that the finding is about. */
  readonly names: readonly string[];
  readonly stack: string | undefined;
  readonly fingerprint: string;
  readonly extent: () => Extent;
}

export interface Match {
  readonly waiver: Waiver;
  readonly state: "in force" | "expired" | "outgrown";
  /** The waiver has the hashes of an earlier release. */
  readonly isEarlier?: boolean;
  readonly isTeams?: boolean;
}

export function hasExpired({ expires }: Pick<Waiver, "expires">, today: string): boolean {
  return expires !== undefined && expires < today;
}

export function appliesInStack({ stack: glob }: Pick<Waiver, "stack">, stack: string | undefined): boolean {
  return glob === undefined || (stack !== undefined && matchesGlob(glob, stack));
}

export function appliesTo(
  waiver: Pick<Waiver, "resource" | "stack">,
  { names, stack }: Pick<WaiverTarget, "names" | "stack">,
): boolean {
  return appliesInStack(waiver, stack) && names.some((name) => matchesGlob(waiver.resource, name));
}

export function indexByGlobs(waivers: readonly Waiver[]): GlobIndex<Waiver> {
  return new GlobIndex(waivers, ({ resource, stack = "" }) => [resource, stack]);
}

/** A rule may have thousands of waivers, so each kind of them is indexed. */
class WaiverIndex {
  readonly byFinding: Map<string | undefined, Waiver[]>;
  readonly byGlob: GlobIndex<Waiver>;
  readonly byPart = new Map<string, Waiver[]>();
  readonly positions: Map<Waiver, number>;

  constructor(all: readonly Waiver[]) {
    this.positions = new Map(all.map((waiver, index) => [waiver, index]));
    this.byFinding = groupBy(all, ({ finding }) => finding);
    this.byGlob = indexByGlobs(this.byFinding.get(undefined) ?? []);
    for (const waiver of all)
      for (const part of waiver.covers ?? []) getOrCreate(this.byPart, part, () => []).push(waiver);
  }
}

/** Every trial of an edit is a run of its own, and they all share one index. */
const indexes = new WeakMap<readonly Waiver[], WaiverIndex>();

/** Matches one rule's waivers to the findings of one run, and remembers which of them were used. */
export class Waivers {
  private readonly index: WaiverIndex;
  private readonly matched = new Set<Waiver>();

  constructor(private readonly all: readonly Waiver[]) {
    this.index = getOrCreate(indexes, all, () => new WaiverIndex(all));
  }

  /** Gives a waiver in force if there is one, and otherwise one that has expired or that the fault has outgrown. */
  find(target: WaiverTarget, today: string): Match | undefined {
    const { names, stack = "", fingerprint } = target;
    const byGlob = this.index.byGlob.candidates([...names, stack]);
    byGlob.sort((a, b) => (this.index.positions.get(a) ?? 0) - (this.index.positions.get(b) ?? 0));
    const named = [...(this.index.byFinding.get(fingerprint) ?? []), ...byGlob].filter((one) => appliesTo(one, target));
    for (const waiver of named) this.matched.add(waiver);

    const extent = this.index.byPart.size > 0 ? target.extent() : undefined;
    const inForce =
      named.find((waiver) => !waiver.covers && !hasExpired(waiver, today)) ??
      (extent && this.cover(extent, target, today));
    if (inForce) return { waiver: inForce, state: "in force" };

    const partial = extent?.covers.flatMap(
      (part) => this.index.byPart.get(part)?.find((one) => appliesTo(one, target)) ?? [],
    );
    const near = [...named, ...(partial ?? [])];
    const expired = near.find((waiver) => hasExpired(waiver, today));
    const waiver = expired ?? near[0];
    if (waiver) this.matched.add(waiver);
    return waiver && { waiver, state: expired ? "expired" : "outgrown" };
  }

  get hasHashes(): boolean {
    return this.index.byPart.size > 0 || this.index.byFinding.size > Number(this.index.byFinding.has(undefined));
  }

  get unused(): Waiver[] {
    return this.all.filter((waiver) => !this.matched.has(waiver));
  }

  /**
   * A baseline covers a fault when it holds each of its parts. They may be in several waivers, since which clusters on
   * one address are paired depends on their order.
   */
  private cover(
    { covers, amount = 0 }: Extent,
    { stack, fingerprint }: WaiverTarget,
    today: string,
  ): Waiver | undefined {
    const holds = (waiver: Waiver): boolean =>
      !hasExpired(waiver, today) && appliesInStack(waiver, stack) && amount <= (waiver.amount ?? 0);
    const own = new Set(this.index.byFinding.get(fingerprint)?.filter(holds));
    const ownParts = new Map(
      [...own].flatMap((waiver) => (waiver.covers ?? []).map((part) => [part, waiver] as const)),
    );
    const holders = covers.map((part) => ownParts.get(part) ?? this.index.byPart.get(part)?.find(holds));
    if (holders.includes(undefined)) return undefined;
    for (const waiver of holders) if (waiver) this.matched.add(waiver);
    return holders[0];
  }
}
