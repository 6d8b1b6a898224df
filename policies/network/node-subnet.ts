import { usesMode } from "../../lib/model/load-balancer";
import { gatewaySubnet } from "../../lib/model/network";
import { defineRule } from "../../lib/rule/rule";
import { announcesOwnVip, strayControlPlaneVip } from "../shared/control-plane-subnet";
import { named } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "node-subnet",
  summary: "Static VMware addresses lie in their gateway's subnet.",
  finds: [
    "A static address outside the subnet that its block's gateway and netmask describe.",
    "With a manual load balancer, a control plane VIP outside that subnet, where `vip-subnet` does not apply.",
  ],
  why: "A node cannot route through a gateway outside its subnet. Google states no such rule and some of its examples break it, so this one warns.",
  fix: "Check the address, the gateway and the netmask against each other.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/ip-block-file"), pages.vmwareKnownIssues],
  example: {
    fails: { vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.gateway": "10.20.3.1" } },
    passes: { vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.gateway": "10.20.2.254" } },
  },

  cluster(cluster, { report }) {
    for (const block of cluster.network.ipBlocks.known) {
      // Across topology domains a control plane has a gateway in each.
      if (cluster.hasTopologyDomains && block === cluster.network.controlPlaneBlock) continue;
      const subnet = gatewaySubnet(block);
      const outside = subnet ? block.ips.known.filter((ip) => !subnet.contains(ip)) : [];
      if (subnet && outside[0]) {
        const message = `subnet ${subnet} of gateway ${block.gateway} does not hold ${named(outside)}`;
        report(outside[0], message, { related: [...outside, block.gateway, block.netmask] });
      }
    }
    if (cluster.platform !== "vmware" || !usesMode(cluster.loadBalancer, "manual")) return;
    const stray = strayControlPlaneVip(cluster);
    if (stray && !announcesOwnVip(cluster)) {
      report(stray.vip, `${stray.vip.named} is outside the control plane nodes' subnet ${stray.subnet}`, {
        fix: "Make sure that the nodes can route to it; some releases' preflight refuses it even then.",
      });
    }
  },
});
