import { pages } from "../../lib/google/sources";
import { List } from "../../lib/model/list";
import { subnetOf } from "../../lib/net/ip-range";
import { touching } from "../../lib/net/overlaps";
import { defineRule } from "../../lib/rule/rule";
import { balancerOf } from "../../lib/model/cluster-facts";
import { named } from "../shared/phrases";

/** A bare metal declaration has no netmask. Subnets are seldom wider than the first, or narrower than the second. */
const [WIDEST_SUBNET, USUAL_SUBNET] = [20, 24];

export default defineRule({
  id: "vip-placement",
  summary:
    "A bare metal cluster's VIPs and address pools are near its nodes under layer 2, and apart from them under BGP.",
  finds: [
    `Under layer 2, a VIP or an address pool that shares no /${WIDEST_SUBNET} with any of the cluster's own nodes.`,
    `Under BGP, a VIP or an address pool in the /${USUAL_SUBNET} of one of them.`,
  ],
  why: "Layer 2 announces an address only within the load balancer nodes' subnet, and BGP cannot route one that lies inside it. The declaration does not show the subnets, so this rule warns.",
  fix: "Check the addresses against the nodes' subnet.",
  level: "advisory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal" },
  sources: [pages.bareMetalLayer2, pages.bareMetalBgp],
  example: {
    fails: { bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.30.16.10" } },
    passes: { bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.30.2.10" } },
  },

  cluster(cluster, { report }) {
    const { root, nodes, controlPlane, loadBalancer } = cluster;
    const mode = balancerOf(cluster);
    if (mode !== "MetalLB" && mode !== "BGP") return;
    const own = List.join(root, [
      nodes,
      controlPlane.nodeGroup.secondAddresses,
      loadBalancer.nodeGroup.secondAddresses,
    ]).all;
    if (!own?.length) return;
    const subnets = own.map((node) => subnetOf(node, mode === "BGP" ? USUAL_SUBNET : WIDEST_SUBNET));
    const announced = [...loadBalancer.vips.known, ...loadBalancer.poolRanges.known].filter(
      ({ family }) => family === 4,
    );
    const near = new Set(touching(announced, subnets));
    const related = announced.filter((one) => near.has(one) === (mode === "BGP"));
    const [first] = related;
    const verb = related.length > 1 ? "are" : "is";
    if (first && mode === "BGP")
      report(first, `${named(related)} ${verb} among the nodes, where BGP cannot advertise`, {
        related,
        fix: "Take addresses outside the nodes' subnet.",
      });
    else if (first)
      report(first, `${named(related)} ${verb} far from every node, such as ${own[0]}`, {
        related,
        fix: "Take addresses in the load balancer nodes' subnet.",
      });
  },
});
