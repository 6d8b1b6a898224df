import { controlPlaneMode } from "../../lib/model/cluster-facts";
import { defineRule } from "../../lib/rule/rule";
import { announcesOwnVip, strayControlPlaneVip } from "../shared/control-plane-subnet";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "vip-subnet",
  summary: "A VMware control plane VIP lies in the control plane nodes' subnet.",
  why: "The nodes announce the VIP on their own layer 2 network, and creation fails when kubelets cannot reach it. That holds for HA admin and Controlplane V2 clusters with MetalLB and, from 1.32, for advanced clusters with a manual load balancer.",
  fix: "Pick a free address in that subnet.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [pages.vmwareKnownIssues, pages.vmwareAddressPlan],
  example: {
    fails: { vmwareCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.20.3.10" } },
    passes: { vmwareCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.20.2.10" } },
  },

  cluster(cluster, { report }) {
    const stray = strayControlPlaneVip(cluster);
    if (stray && announcesOwnVip(cluster)) {
      const isManual = cluster.dialect.isListed || controlPlaneMode(cluster) === "manual";
      report(stray.vip, `${stray.vip.named} is outside the control plane nodes' subnet ${stray.subnet}`, {
        doubtful: isManual && "a manual control plane load balancer can serve it, though preflight may refuse that",
      });
    }
  },
});
