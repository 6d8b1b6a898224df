import type { IssueRow } from "./row";

export const vmwareIssues: readonly IssueRow[] = [
  {
    versions: "1.12.7-gke.19",
    problem: "Google withdrew this release",
  },
  {
    versions: "1.12.0 - 1.12.4 || 1.13.0 - 1.13.3 || 1.14.0",
    when: { cidrAmongNodes: true },
    problem: "validation refuses a CIDR in an IP block, or counts too few addresses in it",
  },
  {
    kind: "admin",
    versions: "1.15.0 - 1.15.10 || 1.16.0 - 1.16.6 || 1.28.0 - 1.28.200",
    when: { controlPlaneNodes: 3, balancer: "manual", hasControlPlaneNodePort: true },
    problem: "an HA admin cluster is refused unless its control plane node port is 0",
  },
  {
    versions: "1.16.0 - 1.16.5 || 1.28.0 - 1.28.100",
    when: { twoMissingHostnames: true },
    problem: "preflight takes missing hostnames for duplicates",
  },
  {
    kind: "admin",
    versions: "1.29.0 - 1.29.1000 || 1.30.0 - 1.30.500 || 1.31.0 - 1.31.100",
    when: { "networkConfig.haControlPlaneConfig.controlPlaneIpBlock.ips[].hostname": { matches: "[A-Z]" } },
    problem: "a control plane node with an upper-case hostname reboots in a loop",
  },
];
