import { alternativesOf } from "../../lib/google/condition";
import type { OperationLimit } from "../../lib/google/operations/row";
import { label } from "../../lib/model/naming";
import type { Report } from "../../lib/rule/rule";
import { once } from "../../lib/util/objects";
import { list } from "../../lib/util/words";
import { changedFeatures } from "../shared/changed-fields";
import { fieldFor, holds, operationsOf, relativeOf, type Relative, type Scope } from "../shared/conditions";
import { ifStale } from "../shared/differences";
import { WIDER_FACTS } from "../shared/facts";
import { isClusterFile } from "../shared/table-fields";

/** Reports the limits of the change's operations that are this rule's, and that need this relative. */
export function checkOperations(
  scope: Scope,
  rule: OperationLimit["rule"],
  relative: Relative | undefined,
  report: Report,
): void {
  const { model, before } = scope;
  const reported = new Set<string>();
  for (const operation of operationsOf(scope)) {
    for (const limit of operation.limits ?? []) {
      if (
        limit.rule !== rule ||
        !alternativesOf(limit.when).some((one) => relativeOf(one) === relative && holds(one, scope))
      )
        continue;
      const { id, fault, fix, doubt, onlyOfFiles, shapesRoutes, at = operation.at } = limit;
      const field = fieldFor(at, scope);
      if (reported.size === reported.add(`${id} ${field.path}`).size) continue;
      // Anything but a downgrade may have been done since an inventory entry was written, in steps or with gkectl.
      const stale = before && !rule && operation.id !== "downgrade" && ifStale(before);
      report(field, filledIn(`this update ${operation.does}, ${fault}`, scope), {
        fix,
        aspect: id,
        was: before && !rule ? [before.version] : [],
        doubtful: doubt ?? (stale || (onlyOfFiles && !isClusterFile(model) && "only the gkectl pages say so")),
        shapesRoutes,
      });
    }
  }
}

function filledIn(text: string, scope: Scope): string {
  const { model, before = model, pool } = scope;
  const words: Record<string, () => unknown> = {
    from: () => before.version.known,
    to: () => model.version.known,
    minors: () => WIDER_FACTS.minors?.(scope),
    features: () => list(changedFeatures(before, model)),
    pool: () => pool && label(pool),
  };
  return text.replace(/\{(\w+)\}/g, (_, word: string) => String(words[word]?.()));
}

/** Says of a fixed field, by its path in a cluster file, whether it may change. A text is a reason to only warn. */
export type Allowance = (path: string) => boolean | string;

const GROWS = { "was controlPlaneNodes": 1, controlPlaneNodes: { over: 1 } };

export function allowanceOf(scope: Scope): Allowance {
  const entries = once(() =>
    operationsOf(scope).flatMap(({ mayChange = [] }) => mayChange.filter(({ when }) => !when || holds(when, scope))),
  );
  const grows = (): boolean => holds(GROWS, scope);
  return (path) => {
    const own = entries().filter(({ paths }) => paths.some((one) => path === one || path.startsWith(`${one}.`)));
    if (own.length > 0) return own.some(({ doubt }) => !doubt) || (own[0]?.doubt ?? false);
    // A control plane grows in a migration or a conversion, which an old inventory entry or an unknown version can hide.
    if (!/replicas$|controlPlaneIPBlock\.ips|controlPlaneVIP|manualLB/.test(path) || !scope.before || !grows())
      return false;
    return (scope.model.version.gap !== undefined && !/VIP|manualLB/.test(path)) || ifStale(scope.before);
  };
}
