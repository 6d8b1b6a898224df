import { changeOf, changesBetween, type Change, type Pick } from "../../lib/changes/compare";
import { holds, ModelFacts } from "../../lib/changes/facts";
import type { FieldNode, FieldTable } from "../../lib/google/field-table";
import type { Part } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import { List } from "../../lib/model/list";
import { partsAt } from "../../lib/model/parts";
import type { Model } from "../../lib/model/read";
import { tableOf } from "../../lib/model/resource-types";
import { covers } from "../../lib/net/overlaps";
import type { Details, Report } from "../../lib/rule/rule";
import { getOrCreate } from "../../lib/util/objects";
import type { MayChange } from "./operations";

/** Holds a resource's two states, with its admin cluster where that is in sight. */
export interface Update<M extends Model = Cluster> {
  readonly before: M;
  readonly after: M;
  readonly admin: Model | undefined;
  readonly report: Report;
  readonly mayChange: MayChange;
}

/** Gives the doubt about a limit that only the gkectl pages state. In a gkectl file there is none. */
export function ofGkectl({ dialect }: Model): string | false {
  return !dialect.isOwnFormat && "only the gkectl reference says so";
}

const fixedNodes = new WeakMap<FieldTable, FieldNode[]>();

/** Reports every field that the table calls fixed, and that has another value now. */
export function checkFixedFields(update: Update<Model>): void {
  const { before, after, admin, mayChange } = update;
  const table = tableOf(after);
  const nodes = getOrCreate(fixedNodes, table, () =>
    [...table.file.byPath.values()].filter(({ row }) => row?.change && row.change !== "by rule"),
  );
  const areFiles = before.dialect.isOwnFormat && after.dialect.isOwnFormat;
  for (const { row, apiPaths, path } of nodes) {
    const picks: readonly Pick<Model>[] =
      apiPaths.length > 0 || !areFiles ? apiPaths : [(model) => inFile(model, path)];
    for (const change of picks.flatMap((pick) => changesBetween(before, after, pick, admin) ?? [])) {
      if (!row || [before, after].some((one) => holds(row.changeableWhen, new ModelFacts(one)))) continue;
      const needsUpgrade = row.change === "with an upgrade";
      const leave = (needsUpgrade && changeOf(before.version, after.version) !== undefined) || mayChange(path);
      if (leave === true) continue;
      const doubtful = leave || row.changeDoubt || (row.change === "never in files" && ofGkectl(after));
      const fault = `${row.called ?? "this field"} ${needsUpgrade ? "can change only with an upgrade, and not" : "cannot change"}`;
      reportChange(update, change, fault, { doubtful });
    }
  }
}

/** A fingerprint holds a flag that only files have as a text. */
function inFile(model: Model, path: string): Part[] {
  return partsAt(model, path, { isInFile: true, flagsAsTexts: true });
}

/** Reports a fixed field that a row cannot describe. */
export function checkFixed(update: Update, what: string, pick: Pick<Cluster>, details: Details = {}): void {
  const { before, after, admin } = update;
  for (const change of changesBetween(before, after, pick, admin) ?? [])
    reportChange(update, change, `${what} cannot change`, details);
}

function reportChange({ after, report }: Update<Model>, { from, to }: Change, fault: string, details: Details): void {
  const values = to.field.node?.type.kind === "object" ? "" : ` from ${from.shown()} to ${to.shown()}`;
  const [was, related] = [from.part, to.part].map((one) => (one instanceof List ? one.entries : [one]));
  const unsure =
    (from.isUnsure ?? false) || (to.isUnsure && to.field.node?.row?.inherited)
      ? "it may have had that value all along, from its admin cluster or by default"
      : to.key === "" &&
        after.dialect.throughProvider &&
        "the provider asks Google to clear it, and Google may keep it instead";
  report(to.field, `${fault}${values}`, { ...details, related, was, doubtful: details.doubtful || unsure });
}

/** Reports a removed or edited address pool. With `mayGrow`, a pool may gain addresses. */
export function checkFixedPools(
  { before, after, report }: Update,
  mayGrow: boolean,
  doubtful: Details["doubtful"] = false,
): void {
  const { pools } = after.loadBalancer;
  const byName = new Map(pools.known.map((pool) => [pool.name.known, pool]));
  for (const old of before.loadBalancer.pools.known) {
    const name = old.name.known;
    const pool = byName.get(name);
    if (name === undefined || (!pool && (!pools.all || byName.has(undefined)))) continue;
    if (!pool) {
      report(pools.field, `address pool ${old.name} cannot be removed or renamed`, { aspect: name, doubtful });
      continue;
    }
    const kept = pool.ranges.all;
    const onlyGrows = mayGrow && kept && old.ranges.known.every((range) => covers(kept, range));
    const change = onlyGrows ? undefined : changeOf(old.ranges, pool.ranges);
    if (!change) continue;
    report(pool.ranges.field, `address pool ${old.name} cannot change ${change}`, {
      fix: "Restore its addresses, and put new ones in a new pool.",
      related: pool.ranges.entries,
      was: old.ranges.entries,
      doubtful,
    });
  }
}
