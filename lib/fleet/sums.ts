import { watchReads, type Field } from "../model/field";
import type { NodePool } from "../model/node-pool";
import type { Family, Measure, Sum } from "../rule/rule";
import { getOrCreate, groupBy } from "../util/objects";
import { compareText } from "../util/words";
import type { Brood } from "./links";
import type { Member } from "./member";

const MOST_TERMS = 4;

/** The same few in any order of arrival. */
function largest(terms: Sum["terms"]): Sum["terms"] {
  const bySize = terms.toSorted((a, b) => b.amount - a.amount || compareText(a.pool.resource.id, b.pool.resource.id));
  return bySize.slice(0, MOST_TERMS);
}

interface Tally {
  counted: number;
  total: number;
  complete: boolean;
  terms: Sum["terms"];
  /** A sum that holds a sensitive number must not be printed, however long ago that was read. */
  sensitive: Field<unknown> | undefined;
  /** The pools that have a twin, which are not in the total. */
  readonly twins: Member[];
}

const emptyTally = (): Tally => ({ counted: 0, total: 0, complete: true, terms: [], sensitive: undefined, twins: [] });

/** Running sums over the pools of each cluster, so that a new pool costs one addition. */
export class Sums {
  private readonly tallies = new WeakMap<Brood, Map<Measure, Tally>>();

  forget(brood: Brood): void {
    this.tallies.delete(brood);
  }

  familyOf(broods: readonly Brood[]): Family {
    const ofPools = broods.filter(({ referrers }) => referrers[0]?.model.kind === "pool");
    const sizeOf = (some: readonly Brood[]): number =>
      some.reduce((count, { referrers }) => count + referrers.length, 0);
    const pools = sizeOf(ofPools);
    return {
      pools,
      userClusters: sizeOf(broods) - pools,
      sum: (measure) => this.sum(ofPools, measure),
      hostedNodes: () => hostedNodes(broods),
    };
  }

  private sum(broods: readonly Brood[], measure: Measure): Sum {
    const tallies = broods.map((brood) => this.tally(brood, measure));
    const twins = tallies.flatMap(({ twins }) => twins);
    if (twins.length > 0) tallies.push(tallyOfTwins(twins, measure));
    let [atLeast, complete] = [0, true];
    let terms: Sum["terms"] = [];
    for (const tally of tallies) {
      atLeast += tally.total;
      complete &&= tally.complete;
      terms = terms.length > 0 ? largest([...terms, ...tally.terms]) : tally.terms;
    }
    return { atLeast, exact: complete ? atLeast : undefined, terms };
  }

  private tally(brood: Brood, measure: Measure): Tally {
    const { referrers } = brood;
    const ofBrood = getOrCreate(this.tallies, brood, () => new Map<Measure, Tally>());
    const tally = getOrCreate(ofBrood, measure, emptyTally);
    if (tally.counted < referrers.length) {
      const reads = watchReads(() => {
        for (const member of referrers.slice(tally.counted)) {
          if (member.original) tally.twins.push(member);
          else if (member.model.kind === "pool") addTo(tally, member.model, measure(member.model));
        }
      });
      tally.counted = referrers.length;
      tally.sensitive ??= reads.find(({ gap }) => !gap);
      for (const field of reads) field.need();
    }
    tally.sensitive?.need();
    return tally;
  }
}

function addTo(tally: Tally, pool: NodePool, amount: number | undefined): void {
  if (amount) tally.terms = largest([...tally.terms, { pool, amount }]);
  tally.total += amount ?? 0;
  tally.complete &&= amount !== undefined;
}

/** Twins count as one pool, the largest of them. An inventory entry may be stale, and gives way to a declaration. */
function tallyOfTwins(twins: readonly Member[], measure: Measure): Tally {
  const tally = emptyTally();
  for (const namesakes of groupBy(twins, ({ identity }) => identity.name).values()) {
    const declared = namesakes.filter(({ external }) => !external);
    const pools = (declared.length > 0 ? declared : namesakes).flatMap(({ model }) =>
      model.kind === "pool" ? model : [],
    );
    const measured = pools.map((pool) => ({ pool, amount: measure(pool) }));
    const [most] = measured.sort((a, b) => (b.amount ?? 0) - (a.amount ?? 0));
    if (most) addTo(tally, most.pool, most.amount);
    tally.complete &&= measured.every(({ amount }) => amount !== undefined);
  }
  return tally;
}

function hostedNodes(broods: readonly Brood[]): number {
  const byName = new Map<string | undefined, number>();
  for (const { model, identity } of broods.flatMap(({ referrers }) => referrers)) {
    if (model.kind === "user" && model.controlPlane.v2.known === false)
      byName.set(identity.name, model.controlPlane.replicas.known ?? 0);
  }
  return [...byName.values()].reduce((sum, nodes) => sum + nodes, 0);
}
