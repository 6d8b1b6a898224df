import { NOT_GIVEN } from "../fields/row";
import { docs, pages } from "../sources";
import { GROWS } from "./migration-limits";
import { A_PREPARATION, CLUSTERS, UPGRADE_FIRST, WITH_GKECTL, type Operation } from "./row";

export const conversions: readonly Operation[] = [
  {
    id: "conversion",
    name: "Conversion to an advanced cluster",
    how: "With gkectl: as an update from 1.32, or in an upgrade from 1.31.100. The admin cluster goes first.",
    does: "converts the cluster to an advanced cluster",
    platform: "vmware",
    kinds: CLUSTERS,
    when: [
      { "was version": "<1.34.0", "was enableAdvancedCluster": false, advanced: true },
      { "was version": "<1.33.0", "was enableAdvancedCluster": NOT_GIVEN, advanced: true },
      // An upgrade to 1.33 converts a cluster unless its file says otherwise, and an advanced cluster has three replicas.
      {
        "was version": "<1.33.0",
        "was enableAdvancedCluster": { not: true },
        version: "1.33",
        enableAdvancedCluster: NOT_GIVEN,
      },
      { ...GROWS, "was enableAdvancedCluster": { not: true }, "was version": "1.33", advanced: true },
    ],
    at: "enableAdvancedCluster",
    mayChange: [{ paths: ["masterNode.replicas", "network.controlPlaneIPBlock.ips"], when: GROWS }],
    limits: [
      {
        // Where the upgrade itself is beyond the API, that is the one finding.
        when: [
          { throughProvider: true, direction: "none" },
          { throughProvider: true, role: "user", minors: 0, direction: "up" },
          { throughProvider: true, role: "user", minors: 1, version: "<1.33.0 || >=1.34.0" },
        ],
        fault: "which this API cannot do",
        fix: WITH_GKECTL,
      },
      {
        id: "too-early",
        when: { throughProvider: false, version: "1.31" },
        fault: "which needs 1.32 or later",
        fix: UPGRADE_FIRST,
      },
      {
        id: "too-early",
        when: { throughProvider: false, "was version": "1.31.0", version: ">=1.32.0" },
        fault: "which an upgrade can do only from 1.31.100",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "too-early",
        when: [
          { throughProvider: false, "was version": "1.31", role: "admin", imageType: ["cos", "cos_cgv2"] },
          { throughProvider: false, "was version": "1.31", "pool config.imageType": ["cos", "cos_cgv2"] },
        ],
        fault: "which with a COS image an upgrade can do only from 1.32",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "pool-held",
        // On 1.33 the same fault is a known failure.
        when: { direction: "up", version: "<1.33.0 || >=1.34.0", "pool minorsBehindCluster": { over: 0 } },
        fault: "and holds {pool} back, which that upgrade does not allow",
        fix: "Upgrade every pool with the cluster.",
        at: "pool version",
        source: pages.vmwareUpgrades,
      },
      {
        id: "admin-first",
        when: { enableAdvancedCluster: NOT_GIVEN, version: "1.33", "admin enableAdvancedCluster": false },
        fault: "as an upgrade to 1.33 does by default, while its admin cluster is not advanced",
        fix: "Convert the admin cluster first, or set enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
      {
        id: "three-replicas",
        when: { controlPlaneNodes: 1, enableAdvancedCluster: NOT_GIVEN, version: "1.33" },
        fault: "as an upgrade to 1.33 does by default, and an advanced cluster has three control plane nodes",
        fix: "Set the replicas to 3, or enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
    ],
    source: docs.vmware("how-to/update-or-upgrade-to-adv-cluster"),
  },
];
