import type { IssueRow } from "./row";

/** An id that ends in `-unmended` continues a row of `bare-metal.ts` on the minors where no patch has the fix. */
export const bareMetalIssuesInRoutes: readonly IssueRow[] = [
  {
    id: "interleaved-arp",
    versions: "1.10 - 1.31",
    problem:
      "a failover of the layer 2 load balancer can make switches block ARP, and the control plane VIP with it, for up to 30 minutes",
    workaround: "Give each load balancer node its own priority in keepalived.conf, and set the weight to -253.",
    onlyInRoutes: true,
  },
  {
    id: "audit-allowlist",
    versions: "1.15 - 1.16 || >=1.28.0 <1.28.1000 || >=1.29.0 <1.29.500 || >=1.30.0 <1.30.200",
    problem: "audit logs can be refused if the clusters of one admin cluster are in different projects",
    workaround: "Delete the fleet feature cloudauditlogging, and create it again.",
    onlyInRoutes: true,
  },
  {
    id: "stale-health-checks",
    versions: "1.15 - 1.30 || >=1.31.0 <1.31.900 || >=1.32.0 <1.32.400",
    problem: "the periodic health checks can miss a change of the cluster, and then fail",
    workaround: "Turn the periodic health checks off and on again.",
    onlyInRoutes: true,
  },
  {
    id: "stale-preflight",
    versions: "1.16 - 1.29",
    problem: "a preflight check that once failed can block a creation or an upgrade even after its cause is gone",
    workaround: "Delete the failed PreflightCheck from the admin cluster.",
    onlyInRoutes: true,
  },
  {
    id: "preflight-crash-unmended",
    versions: "<1.30.0",
    problem: "lifecycle-controllers-manager can crash on a preflight check, which stalls a creation or an upgrade",
    workaround: "Use 1.30.500 or later, or set spec.bypassPreflightCheck for the operation.",
    onlyInRoutes: true,
  },
  {
    id: "network-definitions-unmended",
    versions: "1.28",
    problem: "an upgrade can fail because the Network resource definitions still store v1alpha1",
    workaround: "Set status.storedVersions to v1 alone on the definitions of networks and networkinterfaces.",
    onlyInRoutes: true,
  },
  {
    id: "node-leases",
    versions: ">=1.28.0 <1.28.1100 || >=1.29.0 <1.29.600 || >=1.30.0 <1.30.300",
    problem: "nodes can turn NotReady about once a week, when the kubelet fails to renew its lease",
    workaround:
      "Set HTTP2_READ_IDLE_TIMEOUT_SECONDS=10 and HTTP2_PING_TIMEOUT_SECONDS=5 for the kubelet, and restart it.",
    onlyInRoutes: true,
  },
  {
    id: "frozen-cgroups-unmended",
    versions: "1.28 - 1.29",
    problem: "a frozen cgroup can keep a pod terminating, which stalls a drain and with it an upgrade",
    workaround: "Write THAWED to freezer.state in the cgroup that the kubelet's log names.",
    onlyInRoutes: true,
  },
  {
    id: "slow-drains",
    versions: "1.28 - 1.30",
    problem: "an upgrade can take far longer, since each stage of a node's drain may wait 20 minutes",
    workaround: "Allow for the time, or go back to draining by taints, which ignores disruption budgets.",
    onlyInRoutes: true,
  },
  {
    id: "host-port",
    versions: "1.28 - 1.30",
    problem: "a pod's hostPort cannot be reached from its own node, unless the cluster runs without kube-proxy",
    workaround: "Have such pods use the CNI plugin portmap.",
    onlyInRoutes: true,
  },
  {
    id: "ca-bundle",
    versions: "1.31",
    problem: "custom resources can be refused if their definition's caBundle is set back to a placeholder",
    workaround: "Remove the invalid caBundle from the definition.",
    onlyInRoutes: true,
  },
  {
    id: "containerd-restart-unmended",
    versions: "1.32 - 1.33",
    problem: "a restart of containerd can leave finished pods running, which stalls a drain and with it an upgrade",
    workaround: "Use 1.34.500 or later, or restart containerd on that node once more and delete the pod.",
    onlyInRoutes: true,
  },
];
