import type { ZodType } from "zod";
import { docs, pages } from "../../lib/google/sources";
import type { Address, Role } from "../../lib/model/address";
import type { List } from "../../lib/model/list";
import type { IpRange } from "../../lib/net/ip-range";
import { covers } from "../../lib/net/overlaps";
import { cidrSchema, option } from "../../lib/rule/options";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { freeRangeFor } from "../shared/free-range";
import { named } from "../shared/phrases";
import { NO_PLAN, plansOf, plansOfOrphan, widestOf, type Plan } from "../shared/plan-choice";

/** Seesaw's and BGP's own addresses may come from either the nodes' ranges or those of the VIPs. */
const ROLES = {
  nodes: ["node"],
  VIPs: ["control plane VIP", "ingress VIP", "add-ons VIP", "address pool"],
  "nodes and VIPs": ["floating IP", "Seesaw machine", "Seesaw VIP"],
  pods: ["pod range", "flat pod range"],
  services: ["service range"],
} as const;

export default defineRule({
  id: "address-plan",
  summary:
    "Every node, VIP, address pool, pod range and service range is inside the ranges that the organization gave its cluster.",
  finds: [
    "An address or range outside the ranges of its kind. A node's `k8sIP` counts as a node, and the ranges of a ClusterCIDRConfig as pods.",
    "A floating IP or an address of Seesaw that is outside both `nodes` and `vips`.",
    "As a warning: a pool outside a plan with `stack`, where its cluster is not in sight.",
  ],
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

  cluster(cluster, { report, options, fleet }) {
    if (options.plans.length === 0) return;
    const plans = plansOf(cluster, options.plans);
    if (plans[0] === NO_PLAN) fleet?.passOver(cluster, "no plan matches");
    const plan = widestOf(plans);
    const { nodes, otherAddresses, network, loadBalancer } = cluster;
    checkInside([nodes, otherAddresses], plan.nodes, "nodes", report);
    checkInside([loadBalancer.vips, loadBalancer.poolRanges], plan.vips, "VIPs", report);
    checkInside([otherAddresses], plan.nodes && plan.vips && [...plan.nodes, ...plan.vips], "nodes and VIPs", report);
    checkInside([network.podRanges, otherAddresses], plan.pods, "pods", report);
    checkInside([network.serviceRanges], plan.services, "services", report);
  },

  poolOf({ held }, cluster, { report, options }) {
    // The cluster's name chooses the plan, so a waiver of the cluster covers its pools too.
    checkInside([held], widestOf(plansOf(cluster, options.plans)).nodes, "nodes", (subject, message, details) =>
      report(subject, message, { ...details, related: [...(details?.related ?? []), cluster.name] }),
    );
  },

  named(pool, { unfitParents }, { report, options }) {
    if (!unfitParents || pool.kind !== "pool") return;
    const plans = plansOfOrphan(pool, options.plans);
    if (checkInside([pool.held], widestOf(plans).nodes, "nodes", report) || pool.parent.gap) return;
    const doubt: Report = (subject, message, details) =>
      report(subject, message, {
        ...details,
        fix: "Bring its cluster into sight.",
        doubtful: "its cluster is not in sight, and may be in a stack with another plan",
      });
    plans.some(({ nodes }) => checkInside([pool.held], nodes, "nodes", doubt));
  },

  addressSpace(cluster, range, { plans }) {
    const [plan = NO_PLAN, ...rivals] = plansOf(cluster, plans);
    if (rivals.length > 0) return { within: [] };
    const within = range.role === "pod range" ? plan.pods : plan.services;
    const others = [plan.nodes, plan.vips, plan.pods, plan.services].flatMap((ranges) => ranges ?? []);
    return { within, taken: others.filter((other) => !within?.some((own) => own.overlaps(other))) };
  },
});

/** Tells whether it found an address of this kind outside the ranges. */
function checkInside(
  lists: readonly List<Address>[],
  ranges: readonly IpRange[] | undefined,
  kind: keyof typeof ROLES,
  report: Report,
): boolean {
  if (!ranges) return false;
  const roles: readonly Role[] = ROLES[kind];
  const outside = lists.flatMap(({ known }) => known).filter((one) => roles.includes(one.role) && !covers(ranges, one));
  const isRange = kind === "pods" || kind === "services";
  for (const related of isRange ? outside.map((one) => [one]) : [outside]) {
    const [first] = related;
    if (!first) continue;
    const fault = `${named(related)} ${related.length > 1 ? "are" : "is"} outside the plan for ${kind} (${list(ranges)})`;
    // A flat range must be routed, which only the network's owner can arrange.
    report(first, fault, { related, edits: isRange && first.role !== "flat pod range" ? freeRangeFor(first) : [] });
  }
  return outside.length > 0;
}
