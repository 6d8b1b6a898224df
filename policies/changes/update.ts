import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import { covers } from "../../lib/net/overlaps";
import type { Details, Report } from "../../lib/rule/rule";
import { changeOf, listChangeOf } from "../shared/differences";
import type { Allowance } from "./operations";

/** Holds a cluster's two states, and reports what differs between them. */
export class Update {
  constructor(
    readonly before: Cluster,
    readonly after: Cluster,
    readonly report: Report,
    readonly allows: Allowance,
  ) {}

  /** Gives the doubt about a limit that only the gkectl pages state. In a gkectl file there is none. */
  get ofGkectl(): string | false {
    return !this.after.dialect.isOwnFormat && "only the gkectl reference says so";
  }

  /** Tells whether gkectl or bmctl, which can migrate more than the API, makes the change or has made it. */
  get mayMigrate(): boolean {
    return !this.after.dialect.throughProvider;
  }

  /** Reports a field or list that has another value now. */
  fixed(what: string, pick: (cluster: Cluster) => Field<unknown> | List<unknown>, details: Details = {}): void {
    const [old, current] = [pick(this.before), pick(this.after)];
    if (current instanceof List && old instanceof List) {
      const change = listChangeOf(old, current);
      if (change)
        this.report(current.field, `${what} cannot change ${change}`, {
          ...details,
          related: current.entries,
          was: old.entries,
        });
    } else if (!(current instanceof List) && !(old instanceof List)) {
      const change = changeOf(old, current);
      if (change) this.report(current, `${what} cannot change ${change}`, { ...details, was: [old] });
    }
  }

  /** Reports a removed or edited address pool. With `mayGrow`, a pool may gain addresses. */
  fixedPools(mayGrow: boolean, doubtful: Details["doubtful"] = false): void {
    const { pools } = this.after.loadBalancer;
    const byName = new Map(pools.known.map((pool) => [pool.name.known, pool]));
    for (const old of this.before.loadBalancer.pools.known) {
      const name = old.name.known;
      const pool = byName.get(name);
      if (name === undefined || (!pool && (!pools.all || byName.has(undefined)))) continue;
      if (!pool) {
        this.report(pools.field, `address pool ${old.name} cannot be removed or renamed`, { aspect: name, doubtful });
        continue;
      }
      const kept = pool.ranges.all;
      const onlyGrows = mayGrow && kept && old.ranges.known.every((range) => covers(kept, range));
      const change = onlyGrows ? undefined : listChangeOf(old.ranges, pool.ranges);
      if (!change) continue;
      this.report(pool.ranges.field, `address pool ${old.name} cannot change ${change}`, {
        fix: "Restore its addresses, and put new ones in a new pool.",
        related: pool.ranges.entries,
        was: old.ranges.entries,
        doubtful,
      });
    }
  }
}
