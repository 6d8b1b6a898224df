import type { ConfiguredRule } from "../config/configured-rule";
import type { Waiver } from "../config/waivers";
import { CHANGE, canBeStricter, settingsOf } from "../findings/needs";
import { appliesTo, indexByGlobs } from "../findings/waivers";
import type { Member } from "../fleet/member";
import { manages } from "../model/cluster-facts";
import { previousOf } from "../model/read";
import { fateOf, leaves, stackNameOf, type Resource } from "../model/resource";
import { looksAtChanges, type Rule } from "../rule/rule";
import { groupBy } from "../util/objects";
import type { RuleRunner } from "./rule-runner";

export type UnusedWaiver = Waiver & { readonly rule: string };

/** Sorts the waivers that matched nothing. */
export interface IdleWaivers {
  /** Their rule had all that it needs, and found nothing. */
  readonly unusedWaivers: readonly UnusedWaiver[];
  /** @internal These are about a resource that is out of sight, or that the input removes. */
  readonly waiversOfAbsent: readonly UnusedWaiver[];
  /** @internal Their resources were judged, but the run cannot tell whether their fault is gone. Each says why. */
  readonly unprovenWaivers: ReadonlyMap<UnusedWaiver, string>;
}

interface Run {
  readonly runner: RuleRunner;
  readonly fleet: ConfiguredRule;
  readonly judged: readonly Resource[];
  readonly deleted: readonly Resource[];
  readonly orphans: ReadonlySet<Resource>;
}

export function idleWaivers(configuredRules: readonly ConfiguredRule[], run: Run): IdleWaivers {
  const { findings, fleet } = run.runner;
  const rulesOf = new Map(
    configuredRules.flatMap((one) =>
      findings.waiversOf(one).unused.map((waiver) => [{ rule: one.rule.id, ...waiver }, one] as const),
    ),
  );
  const idle = [...rulesOf.keys()];
  if (idle.length === 0) return { unusedWaivers: [], waiversOfAbsent: [], unprovenWaivers: new Map() };
  const external = new Set(fleet.externals().map(({ model }) => model.resource));
  const inSight = [...run.judged, ...run.deleted, ...external];
  const index = indexByGlobs(idle);
  const named = groupBy(
    inSight.flatMap((resource) => {
      const target = { names: findings.namesOf(resource), stack: stackNameOf(resource) };
      const waivers = index.candidates([...target.names, target.stack ?? ""]).filter((one) => appliesTo(one, target));
      return waivers.map((waiver) => ({ waiver, resource }));
    }),
    ({ waiver }) => waiver,
  );
  const marked = groupBy(
    inSight.flatMap((resource) => findings.marksOf(resource).map((mark) => ({ mark, resource }))),
    ({ mark }) => mark,
  );
  const isJudged = (resource: Resource): boolean => !external.has(resource);
  const gone = new Set(run.deleted);
  const stays = ({ resource }: { resource: Resource }): boolean => !gone.has(resource);
  const waiversOfAbsent = idle.filter((waiver) =>
    waiver.about ? !waiver.about.every((mark) => marked.get(mark)?.some(stays)) : !named.get(waiver)?.some(stays),
  );
  const [unusedWaivers, unprovenWaivers] = [[] as UnusedWaiver[], new Map<UnusedWaiver, string>()];
  for (const [waiver, configured] of rulesOf) {
    const { about } = waiver;
    // A name such as `default` stands for a pool in every stack, so a baseline's waiver says exactly which it is about.
    const found = about ? about.flatMap((mark) => marked.get(mark) ?? []) : (named.get(waiver) ?? []);
    const resources = found.map(({ resource }) => resource);
    const isWhole = about ? about.every((mark) => marked.has(mark)) : resources.every(isJudged);
    if (!isWhole || !resources.some(isJudged)) continue;
    const why = whyUnproven(waiver, configured, resources, run);
    if (why) unprovenWaivers.set(waiver, why);
    else unusedWaivers.push(waiver);
  }
  return { unusedWaivers, waiversOfAbsent, unprovenWaivers };
}

/** A baseline's waiver says what its finding rested on. For any other, that may be all that its rule can use. */
function whyUnproven(
  waiver: Waiver,
  configured: ConfiguredRule,
  resources: readonly Resource[],
  run: Run,
): string | false {
  const [{ rule }, { needs, about }, { runner }] = [configured, waiver, run];
  if (resources.some((resource) => runner.missed(rule.id, resource))) return "could not read all that it needs";
  // What the change deletes can have no fault any more.
  if (resources.some(leaves)) return false;
  const members = resources.flatMap((resource) => runner.fleet.get(resource) ?? []);
  const judged = members.filter(({ external }) => !external);
  if ((needs ? needs.includes(CHANGE) : looksAtChanges(rule)) && !judged.every((one) => showsChange(rule, one)))
    return "was given no previous state";

  const [settings, stored] = [settingsOf(configured, run.fleet), needs?.find((need) => need !== CHANGE)];
  if (needs ? stored !== undefined && stored !== settings : canBeStricter(rule) && settings === undefined)
    return "may have had options that this run does not give it";

  const isApart = (about?.length ?? 0) > 1 && !runner.fleet.areOnOneNetwork(members);
  const mayLack = !needs && judged.some((one) => mayLackRelatives(rule, one, about !== undefined, run.orphans));
  return (isApart || mayLack) && "may have found it with a cluster or pool that is not in sight";
}

/** A plan that is made without credentials creates everything, and so shows no change to what runs. */
function showsChange({ change, deletion }: Rule, { model }: Member): boolean {
  const fate = fateOf(model.resource);
  if (change) return fate === "kept" || previousOf(model) !== undefined;
  return fate !== "unknown" && (!deletion || fate !== "created");
}

/** Nothing proves that a cluster has no pool, user cluster or neighbour in another input. */
function mayLackRelatives(rule: Rule, { model }: Member, namesAll: boolean, orphans: ReadonlySet<Resource>): boolean {
  const isPool = model.kind === "pool";
  if (rule.totals ?? rule.finalTotals) return true;
  if (orphans.has(model.resource) && (isPool ? rule.poolOf : !namesAll && rule.userOf)) return true;
  const hasChildren = !isPool && ((model.kind === "user" && rule.poolOf) || (manages(model) && rule.userOf));
  return !namesAll && Boolean(rule.clash ?? hasChildren);
}
