import { watchReads, type Field } from "../model/field";
import type { NodePool } from "../model/node-pool";
import type { Family, Measure, Sum } from "../rule/rule";
import { getOrCreate, groupBy } from "../util/objects";
import { compareText } from "../util/words";
import type { ChildGroup } from "./links";
import type { Member } from "./member";

const MOST_TERMS = 4;

/** Picks the largest terms, and the same ones in any order of arrival. */
function largest(terms: Sum["terms"]): Sum["terms"] {
  const bySize = terms.toSorted((a, b) => b.amount - a.amount || compareText(a.pool.resource.id, b.pool.resource.id));
  return bySize.slice(0, MOST_TERMS);
}

interface RunningSum {
  counted: number;
  total: number;
  complete: boolean;
  terms: Sum["terms"];
  /** A sum that holds a sensitive number must not be printed, however long ago that was read. */
  sensitive: Field<unknown> | undefined;
  /** Holds the pools that another input may declare too. They are not in the total. */
  readonly duplicates: Member[];
}

const emptySum = (): RunningSum => ({
  counted: 0,
  total: 0,
  complete: true,
  terms: [],
  sensitive: undefined,
  duplicates: [],
});

/** Keeps running sums over the pools of each cluster, so that a new pool costs one addition. */
export class Sums {
  private readonly runningSums = new WeakMap<ChildGroup, Map<Measure, RunningSum>>();

  forget(group: ChildGroup): void {
    this.runningSums.delete(group);
  }

  familyOf(groups: readonly ChildGroup[]): Family {
    const ofPools = groups.filter(({ children }) => children[0]?.model.kind === "pool");
    const sizeOf = (some: readonly ChildGroup[]): number =>
      some.reduce((count, { children }) => count + children.length, 0);
    const pools = sizeOf(ofPools);
    return {
      pools,
      userClusters: sizeOf(groups) - pools,
      sum: (measure) => this.sum(ofPools, measure),
      hostedNodes: () => hostedNodes(groups),
    };
  }

  private sum(groups: readonly ChildGroup[], measure: Measure): Sum {
    const runningSums = groups.map((group) => this.running(group, measure));
    const duplicates = runningSums.flatMap(({ duplicates }) => duplicates);
    if (duplicates.length > 0) runningSums.push(sumOfDuplicates(duplicates, measure));
    let [atLeast, complete] = [0, true];
    let terms: Sum["terms"] = [];
    for (const running of runningSums) {
      atLeast += running.total;
      complete &&= running.complete;
      terms = terms.length > 0 ? largest([...terms, ...running.terms]) : running.terms;
    }
    return { atLeast, exact: complete ? atLeast : undefined, terms };
  }

  private running(group: ChildGroup, measure: Measure): RunningSum {
    const { children } = group;
    const ofGroup = getOrCreate(this.runningSums, group, () => new Map<Measure, RunningSum>());
    const running = getOrCreate(ofGroup, measure, emptySum);
    if (running.counted < children.length) {
      const reads = watchReads(() => {
        for (const member of children.slice(running.counted)) {
          if (member.original) running.duplicates.push(member);
          else if (member.model.kind === "pool") addTo(running, member.model, measure(member.model));
        }
      });
      running.counted = children.length;
      running.sensitive ??= reads.find(({ gap }) => !gap);
      for (const field of reads) field.need();
    }
    running.sensitive?.need();
    return running;
  }
}

function addTo(running: RunningSum, pool: NodePool, amount: number | undefined): void {
  if (amount) running.terms = largest([...running.terms, { pool, amount }]);
  running.total += amount ?? 0;
  running.complete &&= amount !== undefined;
}

/**
 * Duplicates count as one pool, the largest of them. An inventory entry may be stale, and gives way to a declaration.
 */
function sumOfDuplicates(duplicates: readonly Member[], measure: Measure): RunningSum {
  const running = emptySum();
  for (const namesakes of groupBy(duplicates, ({ identity }) => identity.name).values()) {
    const declared = namesakes.filter(({ external }) => !external);
    const pools = (declared.length > 0 ? declared : namesakes).flatMap(({ model }) =>
      model.kind === "pool" ? model : [],
    );
    const measured = pools.map((pool) => ({ pool, amount: measure(pool) }));
    const [most] = measured.sort((a, b) => (b.amount ?? 0) - (a.amount ?? 0));
    if (most) addTo(running, most.pool, most.amount);
    running.complete &&= measured.every(({ amount }) => amount !== undefined);
  }
  return running;
}

function hostedNodes(groups: readonly ChildGroup[]): number {
  const byName = new Map<string | undefined, number>();
  for (const { model, identity } of groups.flatMap(({ children }) => children)) {
    if (model.kind === "user" && model.controlPlane.v2.known === false)
      byName.set(identity.name, model.controlPlane.replicas.known ?? 0);
  }
  return [...byName.values()].reduce((sum, nodes) => sum + nodes, 0);
}
