import { defineRule } from "../../lib/rule/rule";
import { modeField, servesIngress, usesMode } from "../../lib/model/load-balancer";
import { list } from "../../lib/util/words";
import { docs, pages } from "../shared/sources";

export default defineRule({
  id: "load-balancer-mode",
  summary: "A cluster has one load balancer mode, and all that the mode needs.",
  finds: [
    "No mode on a user cluster, or two modes on any cluster. A bare metal `manualLbConfig` counts only when enabled.",
    "No control plane VIP, or no ingress VIP while bundled ingress is on.",
    "A manual load balancer on a VMware user cluster whose workers use DHCP.",
    "Integrated F5 without an address or a partition.",
  ],
  why: "The cluster has no reachable API server or ingress without these, and the providers leave most of them optional.",
  fix: "Configure exactly one load balancer mode.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareUserConfig, docs.vmware("how-to/manual-load-balance"), docs.api("bareMetalClusters")],
  example: {
    fails: { vmwareCluster: { "loadBalancer.vipConfig": { controlPlaneVip: "10.20.2.10" } } },
    passes: {
      vmwareCluster: { "loadBalancer.vipConfig": { controlPlaneVip: "10.20.2.10" }, disableBundledIngress: true },
    },
  },

  cluster({ kind, loadBalancer, network }, { report }) {
    const { block, modes, controlPlaneVip, ingressVip, f5 } = loadBalancer;
    if (kind === "user" && modes.all?.length === 0) report(block, "the cluster has no load balancer mode");
    if (modes.known.length > 1)
      report(block, `the cluster has ${list(modes.known)} load balancing at once`, { related: modes.entries });
    if (!block.present) return;

    const fix = "Set it; it cannot change after creation.";
    if (controlPlaneVip.absent) report(controlPlaneVip, "the control plane VIP is missing", { fix });
    if (ingressVip.absent && servesIngress(loadBalancer))
      report(ingressVip, "bundled ingress needs an ingress VIP", { fix });
    if (usesMode(loadBalancer, "F5")) {
      if (f5.address.absent) report(f5.address, "integrated F5 needs an address", { fix });
      if (f5.partition.absent) report(f5.partition, "integrated F5 needs a partition", { fix });
    }
    const manual = kind === "user" ? modeField(loadBalancer, "manual") : undefined;
    if (manual && network.dhcp.known) {
      report(network.dhcp, `DHCP is on, but a manual load balancer (${manual.path}) needs fixed node addresses`, {
        fix: "Give the workers static addresses, or use MetalLB.",
        related: [manual],
      });
    }
  },
});
