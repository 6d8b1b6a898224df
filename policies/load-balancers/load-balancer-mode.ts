import type { Cluster } from "../../lib/model/cluster";
import { modeField, servesIngress, usesMode } from "../../lib/model/load-balancer";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { bmctlSpec } from "../shared/cluster-file-fields";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "load-balancer-mode",
  summary: "A cluster has one load balancer mode, and all that the mode needs.",
  finds: [
    "No mode on a user cluster, or two modes on any cluster. A bare metal `manualLbConfig` counts only when enabled.",
    "No control plane VIP, or no ingress VIP while bundled ingress is on.",
    "A manual load balancer on a VMware user cluster whose workers use DHCP.",
    "Integrated F5 without an address or a partition.",
    "In a bmctl file: address pools in manual mode, a manual control plane under a bundled load balancer and, as a warning, a load balancer pool in manual mode.",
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

  cluster(cluster, { report }) {
    const { kind, role, dialect, loadBalancer, network } = cluster;
    const { block, modes, controlPlaneVip, ingressVip, f5 } = loadBalancer;
    if (kind === "user" && !dialect.isListed && modes.all?.length === 0)
      report(block, "the cluster has no load balancer mode");
    if (modes.known.length > 1)
      report(block, `the cluster has ${list(modes.known)} load balancing at once`, { related: modes.entries });
    if (!block.present) return;
    checkBmctl(cluster, report);

    const fix = "Set it; it cannot change after creation.";
    if (controlPlaneVip.absent) report(controlPlaneVip, "the control plane VIP is missing", { fix });
    if (ingressVip.absent && servesIngress(loadBalancer))
      report(ingressVip, "bundled ingress needs an ingress VIP", {
        fix,
        doubtful: role.known !== "user" && "Google requires it only of user clusters",
      });
    if (usesMode(loadBalancer, "F5")) {
      if (f5.address.absent) report(f5.address, "integrated F5 needs an address", { fix });
      if (f5.partition.absent) report(f5.partition, "integrated F5 needs a partition", { fix });
    }
    const manual = kind === "user" ? modeField(loadBalancer, "manual") : undefined;
    if (manual && network.dhcp.known && !cluster.hasTopologyDomains) {
      report(network.dhcp, `DHCP is on, but a manual load balancer (${manual.path}) needs fixed node addresses`, {
        fix: "Give the workers static addresses, or use MetalLB.",
        related: [manual],
        doubtful: dialect.isListed && "it may have topology domains, which the API does not show",
      });
    }
  },
});

function checkBmctl(cluster: Cluster, report: Report): void {
  const spec = bmctlSpec(cluster);
  const balancer = spec.block("loadBalancer");
  const [mode, ofControlPlane] = [balancer.text("mode"), spec.at("controlPlane.loadBalancer").text("mode")];
  if (ofControlPlane.known === "manual" && mode.known === "bundled")
    report(ofControlPlane, `a manual control plane needs ${mode.path} manual too`, {
      fix: "Give both one mode.",
      related: [mode],
    });
  if (mode.known !== "manual") return;
  const [pools, nodes] = [balancer.blocks("addressPools", (pool) => pool), balancer.block("nodePoolSpec")];
  if (cluster.kind !== "admin" && pools.length)
    report(pools.field, "a manual load balancer has no address pools", { fix: "Remove them." });
  if (nodes.present)
    report(nodes, "a manual load balancer has no node pool", {
      fix: "Remove it.",
      doubtful: "the reference says only that it does not apply",
    });
}
