import { pages } from "../../lib/google/sources";
import { isAdvancedPreview } from "../../lib/model/cluster-facts";
import { modeField } from "../../lib/model/load-balancer";
import { defineRule } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { balancerPools } from "../../lib/model/node-pool";

export default defineRule({
  id: "load-balancer-resilience",
  summary: "The load balancer has nodes to run on, and survives the loss of one node or peer.",
  finds: [
    "MetalLB on VMware where pools are in sight and none has `enableLoadBalancer`.",
    "A bare metal load balancer pool of one node.",
    "A single BGP peer.",
  ],
  why: "Every Service of the cluster depends on it. The missing pool may be in another stack, so this rule warns.",
  fix: "Run the load balancer on at least two nodes, with at least two BGP peers.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [pages.vmwareMetalLb, pages.bareMetalLayer2, pages.bareMetalBgp],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.enableLoadBalancer": false } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.enableLoadBalancer": true } },
  },

  cluster({ loadBalancer: { nodeGroup, bgp } }, { report }) {
    if (nodeGroup.nodes.length === 1) {
      report(nodeGroup.nodes.field, "the load balancer pool has 1 node, a single point of failure", {
        fix: "Add a second node.",
      });
    }
    if (bgp.peers.length === 1) {
      report(bgp.peers.field, "the load balancer has 1 BGP peer, a single point of failure", {
        fix: "Add a second peer.",
      });
    }
  },

  finalTotals(cluster, family, { report }) {
    if (cluster.platform !== "vmware" || family.pools === 0) return;
    // Deleting the last such pool is a finding of upgrade-path.
    if (family.deletedPools?.some(({ runsLoadBalancer }) => runsLoadBalancer.peek)) return;
    const metalLb = modeField(cluster.loadBalancer, "MetalLB");
    if (metalLb && family.sum(balancerPools).exact === 0 && isAdvancedPreview(cluster) === false) {
      report(
        metalLb,
        `MetalLB has nowhere to run: the cluster has ${count(family.pools, "node pool")}, and none enables it`,
        {
          fix: "Enable the load balancer on at least one node pool.",
        },
      );
    }
  },
});
