import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import type { NodeGroup } from "../../lib/model/node-group";

import { pages } from "../../lib/google/sources";
import { List } from "../../lib/model/list";
import { subnetOf, type IpRange } from "../../lib/net/ip-range";
import { touching } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { balancerOf } from "../../lib/model/cluster-facts";
import { named } from "../shared/phrases";

/** A bare metal declaration has no netmask. Subnets are seldom wider than the first, or narrower than the second. */
const [WIDEST_SUBNET, USUAL_SUBNET] = [20, 24];

export default defineRule({
  id: "vip-placement",
  summary:
    "A bare metal cluster's VIPs and address pools are near its nodes under layer 2, and apart from them under BGP.",
  finds: [
    `Under layer 2, a VIP or an address pool that shares no /${WIDEST_SUBNET} with any node that balances load, and two such nodes that share none.`,
    `Under BGP, a VIP or an address pool in the /${USUAL_SUBNET} of one of the cluster's own nodes.`,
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
    const mode = balancerOf(cluster);
    if (mode === "BGP") checkApart(cluster, report);
    else if (mode === "MetalLB") checkNear(cluster, report);
  },
});

function announcedBy({ loadBalancer }: Cluster): Address[] {
  return [...loadBalancer.vips.known, ...loadBalancer.poolRanges.known].filter(({ family }) => family === 4);
}

function checkApart(cluster: Cluster, report: Report): void {
  const { root, nodes, controlPlane, loadBalancer } = cluster;
  const own = List.join(root, [
    nodes,
    controlPlane.nodeGroup.secondAddresses,
    loadBalancer.nodeGroup.secondAddresses,
  ]).all;
  const related = own
    ? touching(
        announcedBy(cluster),
        own.map((node) => subnetOf(node, USUAL_SUBNET)),
      )
    : [];
  if (related[0])
    report(
      related[0],
      `${named(related)} ${related.length > 1 ? "are" : "is"} among the nodes, where BGP cannot advertise`,
      {
        related,
        fix: "Take addresses outside the nodes' subnet.",
      },
    );
}

/** Where nodes have an address for cluster traffic, the load balancer uses that one. */
function addressesOf({ nodes, secondAddresses }: NodeGroup): Address[] | undefined {
  const [first, second] = [nodes.all, secondAddresses.all];
  const replaced = new Set(second?.map(({ field }) => field.parent?.raw));
  const kept = first?.filter(({ field }) => !replaced.has(field.parent?.raw));
  return kept && second && [...kept, ...second].filter(({ family }) => family === 4);
}

function checkNear(cluster: Cluster, report: Report): void {
  const [ofControlPlane, ofPool] = [cluster.controlPlane, cluster.loadBalancer].map(({ nodeGroup }) =>
    addressesOf(nodeGroup),
  );
  const balancers = ofPool?.length === 0 ? ofControlPlane : ofPool;
  if (!balancers?.[0] || !ofControlPlane) return;
  const subnetsOf = (nodes: readonly Address[]): IpRange[] => nodes.map((node) => subnetOf(node, WIDEST_SUBNET));
  const announced = announcedBy(cluster);
  // Either group may announce the control plane's VIP.
  const near = new Set([
    ...touching(announced, subnetsOf(balancers)),
    ...touching(announced, subnetsOf(ofControlPlane)).filter(({ role }) => role === "control plane VIP"),
  ]);
  const related = announced.filter((one) => !near.has(one));
  if (related[0])
    report(
      related[0],
      `${named(related)} ${related.length > 1 ? "are" : "is"} far from every node that balances load, such as ${balancers[0]}`,
      {
        related,
        fix: "Take addresses in the load balancer nodes' subnet.",
      },
    );
  const subnet = subnetOf(balancers[0], WIDEST_SUBNET);
  const apart = balancers.find((node) => !subnet.overlaps(node));
  if (apart)
    report(apart, `${apart.named} is far from ${balancers[0].named}, and nodes that balance load share one subnet`, {
      related: [balancers[0]],
      fix: "Put them in one subnet, or use BGP.",
    });
}
