import type { Cluster } from "../../lib/model/cluster";
import { ownNodeCount } from "../../lib/model/cluster-facts";
import { largestSize } from "../../lib/model/node-pool";
import { defineRule, type Measure } from "../../lib/rule/rule";
import { count, list } from "../../lib/util/words";
import { freeRangeFor } from "../shared/free-range";
import { SKIP_POD_RANGE_CHECK, skipsCheck } from "../shared/pod-range-check";
import { writtenOut } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

const countedNodes: Measure = (pool) => (skipsCheck(pool) ? 0 : largestSize(pool));

export default defineRule({
  id: "pod-capacity",
  summary: "The pod range has a slice for every node, with all pools at their autoscaler maximum.",
  why: `Each node takes a fixed slice of the pod range: a /24 on VMware, and a /26 to /23 on bare metal, by pods per node. A node without one runs no pods. A bare metal cluster or pool with the annotation \`${SKIP_POD_RANGE_CHECK}\` is left out.`,
  fix: "Widen the pod range before creation, or run fewer nodes.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.vmware("concepts/scalability"), pages.bareMetalNetwork, docs.bareMetal("how-to/pod-density-override")],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 254 } } },
    passes: { vmwareCluster: {}, vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 253 } } },
  },

  totals(cluster, family, { report }) {
    const ranges = cluster.network.podRanges.all?.filter(({ family }) => family === 4) ?? [];
    const slice = slicePrefix(cluster);
    const [first] = ranges;
    if (!first || slice === undefined || skipsCheck(cluster)) return;
    const slices = ranges.reduce((sum, { size }) => sum + Math.floor(size / 2 ** (32 - slice)), 0);
    const [own, pools] = [ownNodeCount(cluster), family.sum(countedNodes)];
    if (own + pools.atLeast <= slices) return;
    const needed = `${own + pools.atLeast} (${writtenOut(pools, ...(own > 0 ? [`${own} of its own`] : []))})`;
    report(
      first,
      `pod range ${list(ranges)} has room for ${count(slices, "node")} at a /${slice} each, but the cluster may have ${needed}`,
      {
        extent: { of: "nodes", amount: own + pools.atLeast - slices },
        edits: freeRangeFor(first, slice - Math.ceil(Math.log2(own + pools.atLeast))),
      },
    );
  },
});

function slicePrefix({ platform, network }: Cluster): number | undefined {
  if (platform === "vmware") return 24;
  const pods = network.maxPodsPerNode.known;
  return pods === undefined ? undefined : pods <= 32 ? 26 : pods <= 64 ? 25 : pods <= 128 ? 24 : 23;
}
