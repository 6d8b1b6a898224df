/** Holds what a fleet must declare, beyond the version, to meet an issue. The `known-issues` rule tests for each. */
export type Setting =
  | "upper-case control plane hostname"
  | "missing hostnames"
  | "CIDR in an IP block"
  | "node port on an HA admin cluster"
  | "name over 48 characters"
  | "name over 45 characters"
  | "Binary Authorization with a load balancer pool"
  | "multiple network interfaces"
  | "multiple network interfaces behind a proxy"
  | "layer 2 load balancing"
  | "pool without annotations"
  | "other pod density than the admin cluster"
  | "managed through the API"
  | "skip-minor upgrade";

export interface KnownIssue {
  readonly platform: "vmware" | "bare-metal";
  /** It is left out where admin and user clusters are both affected. */
  readonly kind?: "admin" | "user";
  /** Holds a semver range. A version with `-gke.N` stands for that build alone. */
  readonly versions: string;
  readonly setting?: Setting;
  readonly problem: string;
}

const DOCS = "https://docs.cloud.google.com/kubernetes-engine/distributed-cloud";

export const knownIssues: { readonly asOf: string; readonly sources: string[]; readonly rows: KnownIssue[] } = {
  asOf: "2026-10-22",
  sources: [
    `${DOCS}/vmware/docs/troubleshooting/known-issues`,
    `${DOCS}/bare-metal/docs/troubleshooting/known-issues`,
    `${DOCS}/bare-metal/docs/release-notes`,
  ],
  rows: [
    { platform: "vmware", versions: "1.12.7-gke.19", problem: "Google withdrew this release" },
    {
      platform: "vmware",
      versions: "1.12.0 - 1.12.4 || 1.13.0 - 1.13.3 || 1.14.0",
      setting: "CIDR in an IP block",
      problem: "validation refuses a CIDR in an IP block, or counts too few addresses in it",
    },
    {
      platform: "vmware",
      kind: "admin",
      versions: "1.15.0 - 1.15.10 || 1.16.0 - 1.16.6 || 1.28.0 - 1.28.200",
      setting: "node port on an HA admin cluster",
      problem: "an HA admin cluster is refused unless its control plane node port is 0",
    },
    {
      platform: "vmware",
      versions: "1.16.0 - 1.16.5 || 1.28.0 - 1.28.100",
      setting: "missing hostnames",
      problem: "preflight takes missing hostnames for duplicates",
    },
    {
      platform: "vmware",
      kind: "admin",
      versions: "1.29.0 - 1.29.1000 || 1.30.0 - 1.30.500 || 1.31.0 - 1.31.100",
      setting: "upper-case control plane hostname",
      problem: "a control plane node with an upper-case hostname reboots in a loop",
    },
    {
      platform: "bare-metal",
      versions: "1.10 - 1.12",
      setting: "multiple network interfaces behind a proxy",
      problem: "creation fails with multiple network interfaces, containerd and a proxy",
    },
    {
      platform: "bare-metal",
      versions: "1.15.0",
      setting: "name over 48 characters",
      problem: "creation and upgrades fail for a name of more than 48 characters",
    },
    {
      platform: "bare-metal",
      versions: "1.15.1 - 1.15.2",
      setting: "name over 45 characters",
      problem: "creation and upgrades fail for a name of more than 45 characters",
    },
    {
      platform: "bare-metal",
      kind: "user",
      versions: "1.28.0-gke.435",
      setting: "layer 2 load balancing",
      problem: "MetalLB address pools are renamed, which breaks Services that pick one by name",
    },
    {
      platform: "bare-metal",
      versions: "<1.29.0 || 1.29.0 - 1.29.700 || 1.30.0 - 1.30.300",
      setting: "layer 2 load balancing",
      problem: "the control plane load balancers restart every week, with about a minute of outage",
    },
    {
      platform: "bare-metal",
      versions: "1.29",
      setting: "Binary Authorization with a load balancer pool",
      problem: "installation can fail with Binary Authorization and a separate load balancer pool",
    },
    {
      platform: "bare-metal",
      kind: "user",
      versions: "1.30.100 - 1.30.300",
      setting: "managed through the API",
      problem: "creating or upgrading a user cluster through the API can hang",
    },
    {
      platform: "bare-metal",
      versions: "1.30.500-gke.126 || 1.30.600-gke.68 || 1.31.100-gke.136 || 1.31.200-gke.58",
      problem: "control plane upgrades can fail on a missing super-admin.conf",
    },
    { platform: "bare-metal", versions: "1.32.0", problem: "ClusterIP traffic between nodes can fail" },
    {
      platform: "bare-metal",
      versions: "1.32.0 - 1.32.100",
      setting: "layer 2 load balancing",
      problem: "the control plane VIP does not move when HAProxy fails",
    },
    {
      platform: "bare-metal",
      versions: "1.32.0 - 1.32.700 || 1.33.0 - 1.33.300 || 1.34.0",
      setting: "pool without annotations",
      problem: "the cluster operator can crash on a node pool that has no annotations",
    },
    {
      platform: "bare-metal",
      versions: "1.34.0 - 1.34.900",
      setting: "multiple network interfaces",
      problem: "pods can get duplicate secondary addresses from Whereabouts",
    },
    {
      platform: "bare-metal",
      versions: ">=1.34.0 <1.34.900 || >=1.35.0 <1.35.600 || 1.36.0",
      setting: "other pod density than the admin cluster",
      problem: "a user cluster keeps reconciling when its pods per node differ from its admin cluster's",
    },
    {
      platform: "bare-metal",
      versions: "1.34.400 || 1.34.500 || 1.34.700 || 1.34.800 || 1.35.400 || 1.35.600 || 1.36.0",
      setting: "skip-minor upgrade",
      problem: "an upgrade that skips a minor fails, for want of the release in between",
    },
  ],
};
