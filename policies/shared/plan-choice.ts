import { appliesInStack, appliesTo } from "../../lib/findings/waivers";
import type { Cluster } from "../../lib/model/cluster";
import { waiverNamesOf } from "../../lib/model/naming";
import type { NodePool } from "../../lib/model/node-pool";
import { stackNameOf } from "../../lib/model/resource";
import type { IpRange } from "../../lib/net/ip-range";
import { matchesGlob } from "../../lib/util/glob";

type Ranges = Partial<Record<"nodes" | "vips" | "pods" | "services", IpRange[]>>;
export type Plan = { readonly resource?: string; readonly stack?: string } & Ranges;

export const NO_PLAN: Plan = {};

/** Gives the cluster's plan, or all that it may have while its name cannot be read. */
export function plansOf(cluster: Cluster, plans: readonly Plan[]): Plan[] {
  const target = { names: waiverNamesOf(cluster.resource, cluster), stack: stackNameOf(cluster.resource) };
  const { name } = cluster;
  return candidates(plans, ({ resource = "*", stack }) => {
    if (appliesTo({ resource, stack }, target)) return "yes";
    if (!appliesInStack({ stack }, target.stack)) return "no";
    name.need();
    if (name.gap) return "maybe";
    return name.sensitive && matchesGlob(resource, name.peek ?? "") ? "yes" : "no";
  });
}

/** Gives the plans that a cluster which is out of sight may have. Its Pulumi stack need not be that of its pool. */
export function plansOfOrphan(pool: NodePool, plans: readonly Plan[]): Plan[] {
  return candidates(plans, ({ resource, stack }) => {
    const name = resource === undefined ? "" : pool.parent.known?.name;
    if (name !== undefined && !matchesGlob(resource ?? "*", name)) return "no";
    if (stack !== undefined) return stackNameOf(pool.resource) === undefined ? "no" : "maybe";
    return name === undefined ? "maybe" : "yes";
  });
}

function candidates(plans: readonly Plan[], applies: (plan: Plan) => "yes" | "no" | "maybe"): Plan[] {
  const possible: Plan[] = [];
  for (const plan of plans) {
    const answer = applies(plan);
    if (answer === "yes") return [...possible, plan];
    if (answer === "maybe") possible.push(plan);
  }
  return [...possible, NO_PLAN];
}

/** Gives all that any of the plans allows, so that an address outside it is wrong whichever of them counts. */
export function widestOf(plans: readonly Plan[]): Ranges {
  const joined = (kind: keyof Ranges): IpRange[] | undefined =>
    plans.every((plan) => plan[kind]) ? plans.flatMap((plan) => plan[kind] ?? []) : undefined;
  return { nodes: joined("nodes"), vips: joined("vips"), pods: joined("pods"), services: joined("services") };
}
