import { Fleet, inOrder } from "../fleet/fleet";
import { mayBeDuplicates } from "../changes/identity";
import type { Member } from "../fleet/member";
import { MOST_CLASHES } from "../fleet/address-index";
import type { Cluster } from "../model/cluster";
import type { Model } from "../model/read";
import type { Kind } from "../model/resource-types";
import { looksAcross, type Context, type Family, type Measure, type Rule } from "../rule/rule";
import type { Compared } from "../findings/draft";

/** Runs one check across resources. */
export type Call = (check: (context: Context) => unknown, compared: Compared) => void;

export type Alone = (model: Model, context: Context) => void;
export type Across = (rule: Rule, member: Member, fleet: Fleet, call: Call) => void;

/** Sorts a rule's checks once by when they run, since most rules have nothing to say about most resources. */
export interface Calls {
  /** Holds the checks that need one resource. */
  readonly alone: Readonly<Record<Kind, readonly Alone[]>>;
  /** Holds the checks that a resource's arrival makes possible, against all that the fleet holds. */
  readonly onArrival: readonly Across[];
  /** Holds the checks for something missing, which are sound only after the last resource. */
  readonly atEnd: readonly Across[];
  readonly looksAcross: boolean;
}

export function callsOf(rule: Rule): Calls {
  const given = <T>(...checks: (T | undefined)[]): T[] => checks.filter((check) => check !== undefined);
  const alone = (check: Rule["cluster"] | Rule["pool"]): Alone[] => given(rule.resource, check as Alone | undefined);
  return {
    alone: { admin: alone(rule.cluster), user: alone(rule.cluster), pool: alone(rule.pool) },
    onArrival: given(
      (rule.poolOf ?? rule.userOf) && callOnRelatives,
      rule.clash && callOnClashes,
      rule.named && callOnNamesakes,
      rule.totals && callOnFamilies(rule.totals, false),
    ),
    atEnd: given(rule.finalTotals && callOnFamilies(rule.finalTotals, true), rule.named && callOnOrphan),
    looksAcross: looksAcross(rule),
  };
}

const callOnRelatives: Across = (rule, member, { links }, call) => {
  for (const parent of links.parentsOf(member)) callOnChild(rule, member.model, parent.model, call);
  for (const child of links.earlierChildren(member)) callOnChild(rule, child.model, member.model, call);
};

const callOnClashes: Across = (rule, member, fleet, call) => {
  for (const clash of fleet.clashesOf(member))
    call((context) => rule.clash?.(clash, context), among(clash.later, clash.earlier));
};

const callOnNamesakes: Across = (rule, member, fleet, call) => {
  const others = fleet.links
    .sameName(member)
    .slice(0, MOST_CLASHES)
    .filter((other) => other !== member && !mayBeDuplicates(member, other));
  const namesakes = others
    .map((other) => inOrder(member, other))
    .map(([earlier, later]) => [later.model, earlier.model] as const);
  const duplicate = fleet.earlierDuplicateOf(member)?.model;
  const models = [member.model, ...others.map(({ model }) => model), ...(duplicate ? [duplicate] : [])];
  if (models.length > 1)
    call((context) => rule.named?.(member.model, { namesakes, duplicate }, context), among(...models));
};

const callOnOrphan: Across = (rule, member, { links }, call) => {
  if (member.model.kind !== "pool" || links.parentsOf(member).length > 0) return;
  const unfitParents = links.unfitParentsOf(member).map(({ model }) => model);
  call(
    (context) => rule.named?.(member.model, { namesakes: [], unfitParents }, context),
    among(member.model, ...unfitParents),
  );
};

/** Calls the check on the resource's own family, and on its parent's. */
function callOnFamilies(check: NonNullable<Rule["totals"]>, isFinal: boolean): Across {
  const callOn = (cluster: Member, fleet: Fleet, call: Call): void => {
    const family = fleet.familyOf(cluster);
    const measures: Measure[] = [];
    const sum: Family["sum"] = (measure) => (measures.push(measure), family.sum(measure));
    const models = (): Model[] => [
      cluster.model,
      ...fleet.links.childGroupsOf(cluster).flatMap(({ children }) => children.map(({ model }) => model)),
      ...((isFinal && family.deletedPools) || []),
    ];
    call((context) => check(asCluster(cluster), { ...family, sum }, context), { models, sum: { measures, isFinal } });
  };
  return (_rule, member, fleet, call) => {
    if (member.model.kind !== "pool") callOn(member, fleet, call);
    for (const parent of fleet.links.parentsOf(member)) callOn(parent, fleet, call);
  };
}

function callOnChild(rule: Rule, child: Model, parent: Model, call: Call): void {
  if (parent.kind === "pool") return;
  if (child.kind === "pool") call((context) => rule.poolOf?.(child, parent, context), among(child, parent));
  else call((context) => rule.userOf?.(child, parent, context), among(child, parent));
}

function among(...models: Model[]): Compared {
  return { models: () => models };
}

function asCluster({ model }: Member): Cluster {
  return model as Cluster;
}
