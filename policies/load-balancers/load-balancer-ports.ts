import { previousOf } from "../../lib/model/read";

import { docs, pages } from "../../lib/google/sources";
import { servesIngress, usesMode } from "../../lib/model/load-balancer";
import { defineRule } from "../../lib/rule/rule";
import { checkValues } from "../shared/apply-rows";
import { isCurrent } from "../shared/cluster-file-fields";

const MIGRATED = "a cluster that was migrated from integrated F5 has none in its file";

export default defineRule({
  id: "load-balancer-ports",
  summary: "Load balancer ports are in range, and node ports of one cluster differ.",
  finds: [
    "A node port outside 30000 to 32767. 0 means unset.",
    "One node port for HTTP and HTTPS, or for the control plane and Konnectivity.",
    "A bare metal control plane port outside 1 to 65535.",
    "In a gkectl file from 1.28, kubeception under a manual load balancer without its two node ports.",
  ],
  why: "Kubernetes refuses such a Service, and the ports cannot change after creation.",
  fix: "Choose a free port within the range.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    docs.vmware("how-to/manual-load-balance"),
    pages.vmwareUserConfig,
    docs.kubernetes("services-networking/service"),
  ],
  example: {
    fails: { bareMetalCluster: { "loadBalancer.portConfig.controlPlaneLoadBalancerPort": 70000 } },
    passes: { bareMetalCluster: { "loadBalancer.portConfig.controlPlaneLoadBalancerPort": 443 } },
  },

  cluster(cluster, { report }) {
    const { dialect, loadBalancer, controlPlane } = cluster;
    const { nodePorts } = loadBalancer;
    // The guide to leaving integrated F5 adds no port from 1.30.
    const before = cluster.version.peek?.atLeast("1.30") ? previousOf(cluster) : undefined;
    const needsPorts =
      dialect.isOwnFormat && !(before && before.kind !== "pool" && before.loadBalancer.modes.items[0]?.peek === "F5");
    if (needsPorts && controlPlane.v2.known === false && usesMode(loadBalancer, "manual") && isCurrent(cluster)) {
      for (const port of [nodePorts.controlPlane, nodePorts.konnectivity])
        if (port.absent)
          report(port, "kubeception under a manual load balancer needs this node port", { doubtful: MIGRATED });
    }
    if (
      needsPorts &&
      usesMode(loadBalancer, "manual") &&
      servesIngress(loadBalancer) &&
      isCurrent(cluster) &&
      (controlPlane.v2.known === false || cluster.version.known?.before("1.30"))
    )
      for (const port of [nodePorts.ingressHttp, nodePorts.ingressHttps])
        if (port.absent)
          report(port, "the ingress needs this node port before 1.30, and under kubeception", { doubtful: MIGRATED });
    checkValues(cluster, "load-balancer-ports", report);
    for (const [first, second] of [
      [nodePorts.ingressHttp, nodePorts.ingressHttps],
      [nodePorts.controlPlane, nodePorts.konnectivity],
    ] as const) {
      if (first.known !== undefined && first.known === second.known) {
        report(second, `node port ${first.known} is already used by ${first.path}`, { related: [first] });
      }
    }
  },
});
