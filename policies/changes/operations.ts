import { holds, ModelFacts } from "../../lib/changes/facts";
import type { Conditions } from "../../lib/google/condition";
import { GROWTH } from "../../lib/google/operations/migration-limits";
import type { OperationLimit } from "../../lib/google/operations/row";
import { isWithin } from "../../lib/google/providers";
import { label } from "../../lib/model/naming";
import type { Report } from "../../lib/rule/rule";
import { once } from "../../lib/util/objects";
import { list } from "../../lib/util/words";
import { ifStale } from "../shared/stale";

/** Reports the limits of the change's operations that are this rule's, and that ask about the previous state or this relative. */
export function checkOperations(
  it: ModelFacts,
  rule: OperationLimit["rule"],
  report: Report,
  [key, relative]: [Exclude<keyof Conditions, "when">, ModelFacts?] = ["onChange"],
): void {
  const { model, before } = it;
  const pool = key === "withPool" ? relative : undefined;
  const reported = new Set<string>();
  const words: Record<string, () => unknown> = {
    from: () => before?.version.known,
    to: () => model.version.known,
    minors: () => it.minors,
    features: () => list(it.features),
    pool: () => pool && label(pool.model),
  };
  for (const operation of it.operations(pool)) {
    for (const limit of operation.limits ?? []) {
      if (limit.rule !== rule || !holds(limit[key], it, relative ?? it.was)) continue;
      const { id, fault, fix, doubt, onlyOfFiles, shapesRoutes, at = operation.at, source = operation.source } = limit;
      const field = typeof at === "string" ? it.fieldAt(at) : (pool ?? it).fieldAt(at.pool);
      if (reported.size === reported.add(`${id} ${field.path}`).size) continue;
      // Anything but a downgrade may have been done since an inventory entry was written, in steps or with gkectl.
      const stale = before && !rule && operation.id !== "downgrade" && ifStale(before);
      const message = `this update ${operation.does}, ${fault}`.replace(/\{(\w+)\}/g, (_, word: string) =>
        String(words[word]?.()),
      );
      report(field, message, {
        fix,
        aspect: id,
        link: source,
        was: before && !rule ? [before.version] : [],
        doubtful: doubt ?? (stale || (onlyOfFiles && !it.isFile && "only the gkectl pages say so")),
        shapesRoutes,
      });
    }
  }
}

/** Says of a fixed field, by its path in a cluster file, whether it may change. A text is a reason to only warn. */
export type MayChange = (path: string) => boolean | string;

export function mayChangeIn(it: ModelFacts): MayChange {
  const entries = once(() =>
    it.operations().flatMap(({ mayChange = [] }) => mayChange.filter(({ when }) => !when || holds(when, it, it.was))),
  );
  return (path) => {
    const own = entries().filter(({ paths }) => isWithin(path, paths));
    if (own.length > 0) return own.some(({ doubt }) => !doubt) || (own[0]?.doubt ?? false);
    const isOfSize = isWithin(path, GROWTH.size);
    if (!it.before || !(isOfSize || isWithin(path, GROWTH.addresses)) || !holds(GROWTH.when, it, it.was)) return false;
    return (isOfSize && it.model.version.gap !== undefined) || ifStale(it.before);
  };
}
