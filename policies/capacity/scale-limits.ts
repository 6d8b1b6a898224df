import { ownNodeCount } from "../../lib/model/cluster-facts";
import { usesMode } from "../../lib/model/load-balancer";
import { largestSize } from "../../lib/model/node-pool";
import { defineRule } from "../../lib/rule/rule";
import { writtenOut } from "../shared/phrases";
import { docs } from "../../lib/google/sources";

const MOST = { userClusters: 100, nodes: 500, nodesWithF5: 250 };

export default defineRule({
  id: "scale-limits",
  summary:
    "A user cluster has at most 500 nodes (250 with integrated F5), and an admin cluster at most 100 user clusters.",
  why: "Google tests and supports no more. Pools count at their autoscaler maximum.",
  fix: "Split the load over more clusters.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [docs.vmware("concepts/scalability"), docs.bareMetal("limits")],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 498 } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 497 } },
  },

  totals(cluster, family, { report }) {
    if (family.userClusters > MOST.userClusters) {
      report(
        cluster.root,
        `the admin cluster has ${family.userClusters} user clusters, more than ${MOST.userClusters}`,
        { extent: { of: "user clusters", amount: family.userClusters - MOST.userClusters } },
      );
    }
    if (cluster.kind !== "user") return;
    const [own, pools] = [ownNodeCount(cluster), family.sum(largestSize)];
    const nodes = own + pools.atLeast;
    const most = nodes > MOST.nodesWithF5 && usesMode(cluster.loadBalancer, "F5") ? MOST.nodesWithF5 : MOST.nodes;
    if (nodes > most) {
      report(
        cluster.root,
        `the cluster may have ${nodes} nodes (${writtenOut(pools, `${own} of its own`)}), more than ${most}`,
        { extent: { of: "nodes", amount: nodes - most } },
      );
    }
  },
});
