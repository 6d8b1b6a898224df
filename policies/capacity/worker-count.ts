import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { smallestSize } from "../../lib/model/node-pool";
import { option } from "../../lib/rule/options";
import { defineRule, type Measure } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { bmctlSpec } from "../shared/cluster-file-fields";
import { writtenOut } from "../shared/phrases";

const untaintedWorkers: Measure = (pool) => {
  const effects = pool.nodeGroup.taints.flatMap(({ effect }) => effect);
  if (effects.known.some((effect) => effect === "NO_SCHEDULE" || effect === "NO_EXECUTE")) return 0;
  return effects.all && smallestSize(pool);
};

export default defineRule({
  id: "worker-count",
  summary: "A user cluster's pools hold enough untainted workers: 3 on VMware, 2 on bare metal.",
  why: "System workloads need untainted nodes. An autoscaled pool counts at its minimum, and `PREFER_NO_SCHEDULE` keeps nothing off a node. More pools may be in another stack, so this rule warns, and is silent when no pool is in sight.",
  fix: "Add workers without taints.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [pages.vmwareUserConfig, docs.bareMetal("installing/install-prep")],
  options: {
    minWorkers: option("The fewest untainted workers, on either platform.", (z) => z.int().min(0)),
  },
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 2 } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 3 } },
  },

  finalTotals(cluster, family, { report, options }) {
    const { root, platform } = cluster;
    if (family.pools === 0) return;
    const fewest =
      options.minWorkers ??
      (platform === "vmware" ? 3 : cluster.controlPlane.nodeGroup.nodes.items.length === 1 ? 1 : 2);
    const workers = family.sum(untaintedWorkers);
    const own = ownWorkers(cluster);
    const total = (workers.exact ?? Infinity) + own;
    if (total >= fewest) return;
    const sum = total > 0 ? ` (${writtenOut(workers, ...(own > 0 ? [`${own} of its own`] : []))})` : "";
    report(root, `the cluster has ${count(total, "untainted worker")}${sum}, fewer than ${fewest}`, {
      extent: { of: "workers", amount: fewest - total },
    });
  },
});

/** In a bmctl cluster the load balancer's nodes run workloads too, and under the edge profile so does the control plane. */
function ownWorkers(cluster: Cluster): number {
  const spec = bmctlSpec(cluster);
  if (spec.state === "lacking") return 0;
  const { loadBalancer, controlPlane } = cluster;
  const groups = [loadBalancer.nodeGroup, ...(spec.text("profile").known === "edge" ? [controlPlane.nodeGroup] : [])];
  return groups.reduce((sum, { nodes, taints }) => sum + (taints.length ? 0 : (nodes.length ?? Infinity)), 0);
}
