import type { IssueRow } from "./row";

export const bareMetalIssues: readonly IssueRow[] = [
  {
    versions: "1.10 - 1.12",
    when: {
      "networkConfig.multipleNetworkInterfacesConfig.enabled": true,
      "proxy.uri": { given: true },
      "nodeConfig.containerRuntime": { not: "DOCKER" },
    },
    problem: "creation fails with multiple network interfaces, containerd and a proxy",
  },
  {
    versions: "1.15.0",
    when: { name: { over: 48 } },
    problem: "creation and upgrades fail for a name of more than 48 characters",
  },
  {
    versions: "1.15.1 - 1.15.2",
    when: { name: { over: 45 } },
    problem: "creation and upgrades fail for a name of more than 45 characters",
  },
  {
    kind: "user",
    versions: "1.28.0-gke.435",
    when: { balancer: "MetalLB" },
    problem: "MetalLB address pools are renamed, which breaks Services that pick one by name",
  },
  {
    versions: "<1.29.0 || 1.29.0 - 1.29.700 || 1.30.0 - 1.30.300",
    when: { balancer: "MetalLB" },
    problem: "the control plane load balancers restart every week, with about a minute of outage",
  },
  {
    versions: "1.29",
    when: { "binaryAuthorization.evaluationMode": "PROJECT_SINGLETON_POLICY_ENFORCE", balancerNodes: { over: 0 } },
    problem: "installation can fail with Binary Authorization and a separate load balancer pool",
  },
  {
    kind: "user",
    versions: "1.30.100 - 1.30.300",
    when: [{ tool: "provider" }, { state: true }],
    problem: "creating or upgrading a user cluster through the API can hang",
  },
  {
    versions: "1.30.500-gke.126 || 1.30.600-gke.68 || 1.31.100-gke.136 || 1.31.200-gke.58",
    problem: "control plane upgrades can fail on a missing super-admin.conf",
  },
  {
    versions: "1.32.0",
    problem: "ClusterIP traffic between nodes can fail",
  },
  {
    versions: "1.32.0 - 1.32.100",
    when: { balancer: "MetalLB" },
    problem: "the control plane VIP does not move when HAProxy fails",
  },
  {
    versions: "1.32.0 - 1.32.700 || 1.33.0 - 1.33.300 || 1.34.0",
    when: { "pool annotations": { given: false } },
    problem: "the cluster operator can crash on a node pool that has no annotations",
  },
  {
    versions: "1.34.0 - 1.34.900",
    when: { "networkConfig.multipleNetworkInterfacesConfig.enabled": true },
    problem: "pods can get duplicate secondary addresses from Whereabouts",
  },
  {
    versions: ">=1.34.0 <1.34.900 || >=1.35.0 <1.35.600 || 1.36.0",
    when: { otherPodDensity: true },
    problem: "a user cluster keeps reconciling when its pods per node differ from its admin cluster's",
  },
  {
    versions: "1.34.400 || 1.34.500 || 1.34.700 || 1.34.800 || 1.35.400 || 1.35.600 || 1.36.0",
    when: { minors: 2 },
    problem: "an upgrade that skips a minor fails, for want of the release in between",
  },
];
