import { watchReads, type Field } from "../model/field";
import { getOrCreate } from "../util/objects";
import { compareText } from "../util/words";
import type { Family, Measure, Sum } from "../rule/rule";
import type { Entry } from "./directory";
import type { Member } from "./links";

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
}

/** Running sums over the pools of each cluster, so that a new pool costs one addition. */
export class Sums {
  private readonly tallies = new Map<Entry<Member>, Map<Measure, Tally>>();

  forget(entry: Entry<Member>): void {
    this.tallies.delete(entry);
  }

  familyOf({ model }: Member, spellings: readonly Entry<Member>[]): Family {
    const children = spellings.reduce((count, { referrers }) => count + referrers.length, 0);
    const isAdmin = model.kind === "admin";
    return {
      pools: isAdmin ? 0 : children,
      userClusters: isAdmin ? children : 0,
      sum: (measure) => this.sum(isAdmin ? [] : spellings, measure),
    };
  }

  private sum(spellings: readonly Entry<Member>[], measure: Measure): Sum {
    let [atLeast, complete] = [0, true];
    let terms: Sum["terms"] = [];
    for (const entry of spellings) {
      const tally = this.tally(entry, measure);
      atLeast += tally.total;
      complete &&= tally.complete;
      terms = terms.length > 0 ? largest([...terms, ...tally.terms]) : tally.terms;
    }
    return { atLeast, exact: complete ? atLeast : undefined, terms };
  }

  private tally(entry: Entry<Member>, measure: Measure): Tally {
    const ofEntry = getOrCreate(this.tallies, entry, () => new Map<Measure, Tally>());
    const tally = getOrCreate(ofEntry, measure, () => ({
      counted: 0,
      total: 0,
      complete: true,
      terms: [],
      sensitive: undefined,
    }));
    if (tally.counted < entry.referrers.length) {
      const reads = watchReads(() => {
        for (const { model } of entry.referrers.slice(tally.counted)) {
          if (model.kind !== "pool") continue;
          const amount = measure(model);
          if (amount) tally.terms = largest([...tally.terms, { pool: model, amount }]);
          tally.total += amount ?? 0;
          tally.complete &&= amount !== undefined;
        }
      });
      tally.counted = entry.referrers.length;
      tally.sensitive ??= reads.find(({ gap }) => !gap);
      for (const field of reads) field.need();
    }
    tally.sensitive?.need();
    return tally;
  }
}
