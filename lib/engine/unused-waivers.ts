import type { ConfiguredRule } from "../config/configured-rule";
import type { Waiver } from "../config/waivers";
import { appliesTo, indexByGlobs } from "../findings/waivers";
import { stackNameOf, type Resource } from "../model/resource";
import { groupBy } from "../util/objects";
import type { RuleRunner } from "./rule-runner";

export type UnusedWaiver = Waiver & { readonly rule: string };

/**
 * Gives the waivers that matched nothing although their rule saw all of their resources. The others may be needed
 * still.
 */
export function idleWaivers(
  configuredRules: readonly ConfiguredRule[],
  runner: RuleRunner,
  judged: readonly Resource[],
  deleted: readonly Resource[],
): { unusedWaivers: UnusedWaiver[]; waiversOfAbsent: UnusedWaiver[] } {
  const { findings, fleet } = runner;
  const idle = configuredRules.flatMap((one) =>
    findings.waiversOf(one).unused.map((waiver) => ({ rule: one.rule.id, ...waiver })),
  );
  if (idle.length === 0) return { unusedWaivers: [], waiversOfAbsent: [] };
  const external = new Set(fleet.externals().map(({ model }) => model.resource));
  const inSight = [...judged, ...deleted, ...external];
  const index = indexByGlobs(idle);
  const named = groupBy(
    inSight.flatMap((resource) => {
      const target = { names: findings.namesOf(resource), stack: stackNameOf(resource) };
      const waivers = index.candidates([...target.names, target.stack ?? ""]).filter((one) => appliesTo(one, target));
      return waivers.map((waiver) => ({ waiver, resource }));
    }),
    ({ waiver }) => waiver,
  );
  const marked = groupBy(inSight, (resource) => findings.markOf(resource));
  const isJudged = (resource: Resource): boolean => !external.has(resource);
  const gone = new Set(deleted);
  const stays = (resource: Resource): boolean => !gone.has(resource);
  const waiversOfAbsent = idle.filter((waiver) =>
    waiver.about
      ? !waiver.about.every((mark) => marked.get(mark)?.some(stays))
      : !named.get(waiver)?.some(({ resource }) => stays(resource)),
  );
  const unusedWaivers = idle.filter((waiver) => {
    const { about, rule } = waiver;
    // A name such as `default` stands for a pool in every stack, so a baseline's waiver says exactly which it is about.
    const resources = about
      ? about.flatMap((mark) => marked.get(mark) ?? [])
      : (named.get(waiver) ?? []).map(({ resource }) => resource);
    const isWhole = about ? about.every((mark) => marked.has(mark)) : resources.every(isJudged);
    return isWhole && resources.some(isJudged) && !resources.some((resource) => runner.missed(rule, resource));
  });
  return { unusedWaivers, waiversOfAbsent };
}
