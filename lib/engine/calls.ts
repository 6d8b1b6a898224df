import type { Cluster } from "../model/cluster";
import { readModel, type Model } from "../model/read";
import type { Fleet } from "./fleet/fleet";
import type { Member } from "./fleet/links";
import { MOST_CLASHES } from "./fleet/segment";
import type { Context, Rule } from "./rule";

/** Runs one check. A `sum` belongs to its cluster, even when only another resource is new. */
export type Call = (check: (context: Context) => void, sum?: boolean) => void;

const previousModels = new WeakMap<Model, Model | undefined>();

/** The checks that need one resource. */
export function checkAlone(rule: Rule, model: Model, context: Context): void {
  rule.resource?.(model, context);
  if (model.kind === "pool") rule.pool?.(model, context);
  else rule.cluster?.(model, context);

  const { resource } = model;
  if (!rule.change || !resource.previous) return;
  if (!previousModels.has(model)) previousModels.set(model, readModel({ ...resource, props: resource.previous }));
  const before = previousModels.get(model);
  if (before) rule.change(model, before, context);
}

/** The checks that a resource's arrival makes possible, against all that the fleet holds. */
export function callAcross(rule: Rule, member: Member, fleet: Fleet, call: Call): void {
  const { links } = fleet;
  const parent = links.parentOf(member);
  if (rule.poolOf ?? rule.userOf) {
    if (parent) callOnChild(rule, member.model, parent.model, call);
    for (const child of links.earlierChildren(member)) callOnChild(rule, child.model, member.model, call);
  }
  if (rule.clash) {
    for (const clash of fleet.clashesOf(member)) call((context) => rule.clash?.(clash, context));
  }
  if (rule.namesake) {
    for (const other of links.sameName(member).slice(0, MOST_CLASHES)) {
      const [earlier, later] = other.order < member.order ? [other, member] : [member, other];
      if (other !== member) call((context) => rule.namesake?.(asCluster(later), asCluster(earlier), context));
    }
  }
  if (rule.totals) {
    for (const cluster of clustersAround(member, parent)) {
      call((context) => rule.totals?.(asCluster(cluster), fleet.familyOf(cluster), context), true);
    }
  }
}

/** The checks for something missing, which are sound only after the last resource. */
export function callAtEnd(rule: Rule, member: Member, fleet: Fleet, call: Call): void {
  const { model } = member;
  if (rule.finalTotals) {
    for (const cluster of clustersAround(member, fleet.links.parentOf(member))) {
      call((context) => rule.finalTotals?.(asCluster(cluster), fleet.familyOf(cluster), context), true);
    }
  }
  if (rule.strayPool && model.kind === "pool") {
    for (const other of fleet.links.lookalikes(member)) {
      call((context) => rule.strayPool?.(model, asCluster(other), context));
    }
  }
}

function callOnChild(rule: Rule, child: Model, parent: Model, call: Call): void {
  if (parent.kind === "pool") return;
  if (child.kind === "pool") call((context) => rule.poolOf?.(child, parent, context));
  else call((context) => rule.userOf?.(child, parent, context));
}

/** The clusters whose family a resource belongs to. */
function clustersAround(member: Member, parent: Member | undefined): Member[] {
  const own = member.model.kind === "pool" ? [] : [member];
  return parent ? [...own, parent] : own;
}

function asCluster({ model }: Member): Cluster {
  return model as Cluster;
}
