import type { ZodType } from "zod";
import { appliesTo } from "../../lib/findings/waivers";
import { docs, pages } from "../../lib/google/sources";
import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import { List } from "../../lib/model/list";
import { waiverNamesOf } from "../../lib/model/naming";
import { stackNameOf, type Resource } from "../../lib/model/resource";
import type { IpRange } from "../../lib/net/ip-range";
import { covers } from "../../lib/net/overlaps";
import { cidrSchema, option } from "../../lib/rule/options";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { freeRangeFor } from "../shared/free-range";
import { named } from "../shared/phrases";
const KINDS = { nodes: "nodes", vips: "VIPs", pods: "pods", services: "services" } as const;
type Kind = keyof typeof KINDS;
type Plan = { readonly resource?: string; readonly stack?: string } & Partial<Record<Kind, IpRange[]>>;

export default defineRule({
  id: "address-plan",
  summary:
    "Every node, VIP, address pool, pod range and service range is inside the ranges that the organization gave its cluster.",
  why: "An address outside the plan belongs to someone else, and most cannot change after creation. This rule is silent until `plans` says so.",
  fix: "Take addresses from the plan, or waive this for a cluster that already runs.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareAddressPlan, docs.bareMetal("how-to/plan-ip-addresses")],
  options: {
    plans: option(
      "The plans, each as {resource, stack, nodes, vips, pods, services}, with globs and lists of CIDRs. Every key is optional, and the first plan that matches counts.",
      (z): ZodType<Plan[]> => {
        const ranges = z
          .array(cidrSchema())
          .refine(({ length }) => length > 0, "needs a range; leave the key out to allow any")
          .optional();
        return z.array(
          z.strictObject({
            resource: z.string().optional(),
            stack: z.string().optional(),
            nodes: ranges,
            vips: ranges,
            pods: ranges,
            services: ranges,
          }),
        );
      },
      [],
    ),
  },
  example: {
    options: { plans: [{ resource: "vsphere-apps", vips: ["10.20.2.0/25"] }] },
    fails: { vmwareCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.20.2.128" } },
    passes: { vmwareCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.20.2.127" } },
  },

  cluster(cluster, { report, options }) {
    const plan = planOf(cluster, options.plans);
    const { nodes, network, loadBalancer } = cluster;
    checkInside(nodes, plan, "nodes", report);
    checkInside(List.join(cluster.root, [loadBalancer.vips, loadBalancer.poolRanges]), plan, "vips", report);
    checkInside(network.podRanges, plan, "pods", report);
    checkInside(network.serviceRanges, plan, "services", report);
  },

  poolOf({ nodes }, cluster, { report, options }) {
    // The cluster's name chooses the plan, so a waiver of the cluster covers its pools too.
    checkInside(nodes, planOf(cluster, options.plans), "nodes", (subject, message, details) =>
      report(subject, message, { ...details, related: [...(details?.related ?? []), cluster.name] }),
    );
  },

  orphanPool({ nodes, parent, resource }, { report, options: { plans } }) {
    const names = plans.length > 0 ? [parent.known?.name ?? ""] : [];
    checkInside(nodes, planFor(plans, names, resource), "nodes", report);
  },

  addressSpace(cluster, range, { plans }) {
    const plan = planOf(cluster, plans) ?? {};
    const within = range.role === "pod range" ? plan.pods : plan.services;
    const others = [plan.nodes, plan.vips, plan.pods, plan.services].flatMap((ranges) => ranges ?? []);
    return { within, taken: others.filter((other) => !within?.some((own) => own.overlaps(other))) };
  },
});

function planOf(cluster: Cluster, plans: readonly Plan[]): Plan | undefined {
  const plan = planFor(plans, waiverNamesOf(cluster.resource, cluster), cluster.resource);
  // An earlier plan might have matched a name that is not known yet.
  if (plans.slice(0, plan && plans.indexOf(plan)).some(({ resource }) => resource !== undefined)) cluster.name.need();
  return plan;
}

function planFor(plans: readonly Plan[], names: readonly string[], of: Resource): Plan | undefined {
  return plans.find(({ resource = "*", stack }) => appliesTo({ resource, stack }, { names, stack: stackNameOf(of) }));
}

function checkInside(addresses: List<Address>, plan: Plan | undefined, kind: Kind, report: Report): void {
  const ranges = plan?.[kind];
  if (!ranges) return;
  const outside = addresses.known.filter((address) => !covers(ranges, address));
  const isRange = kind === "pods" || kind === "services";
  for (const related of isRange ? outside.map((one) => [one]) : [outside]) {
    const [first] = related;
    const fault = `${named(related)} ${related.length > 1 ? "are" : "is"} outside the plan for ${KINDS[kind]} (${list(ranges)})`;
    if (first) report(first, fault, { related, edits: isRange ? freeRangeFor(first) : [] });
  }
}
