import { usesMode } from "../../lib/model/load-balancer";
import { defineRule } from "../../lib/rule/rule";
import { isCurrent } from "../shared/cluster-file-fields";
import { docs, pages } from "../../lib/google/sources";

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
    const { nodePorts, controlPlanePort } = loadBalancer;
    if (
      dialect.isOwnFormat &&
      controlPlane.v2.known === false &&
      usesMode(loadBalancer, "manual") &&
      isCurrent(cluster)
    ) {
      for (const port of [nodePorts.controlPlane, nodePorts.konnectivity])
        if (port.absent) report(port, "kubeception under a manual load balancer needs this node port");
    }
    for (const field of Object.values(nodePorts)) {
      const port = field.known;
      if (port !== undefined && (port < 30000 || port > 32767))
        report(field, `node port ${port} is outside 30000 to 32767`);
    }
    for (const [first, second] of [
      [nodePorts.ingressHttp, nodePorts.ingressHttps],
      [nodePorts.controlPlane, nodePorts.konnectivity],
    ] as const) {
      if (first.known !== undefined && first.known === second.known) {
        report(second, `node port ${first.known} is already used by ${first.path}`, { related: [first] });
      }
    }
    const port = controlPlanePort.known;
    if (port !== undefined && (port < 1 || port > 65535))
      report(controlPlanePort, `port ${port} is outside 1 to 65535`);
  },
});
