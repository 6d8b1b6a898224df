import { docs, pages } from "../sources";
import { A_PREPARATION, CLUSTERS, UPGRADE_FIRST, WITH_GKECTL, type Operation } from "./row";

export const conversions: readonly Operation[] = [
  {
    id: "conversion",
    name: "Conversion to an advanced cluster",
    how: "With gkectl: as an update from 1.32, or in an upgrade from 1.31.100. The admin cluster goes first.",
    does: "converts the cluster to an advanced cluster",
    platform: "vmware",
    kinds: CLUSTERS,
    onChange: [
      (it, was) => was.isOn("<1.34.0") && was.is("enableAdvancedCluster", false) && it.advanced,
      (it, was) => was.isOn("<1.33.0") && was.lacks("enableAdvancedCluster") && it.advanced,
      (it, was) =>
        it.isOn("1.33") &&
        was.isOn("<1.33.0") &&
        was.isNot("enableAdvancedCluster", true) &&
        it.lacks("enableAdvancedCluster"),
      (it, was) =>
        was.controlPlaneNodes === 1 && was.isNot("enableAdvancedCluster", true) && was.isOn("1.33") && it.advanced,
    ],
    at: "enableAdvancedCluster",
    mayChange: [
      {
        paths: ["masterNode.replicas", "network.controlPlaneIPBlock.ips"],
        when: (_, was) => was.controlPlaneNodes === 1,
      },
    ],
    limits: [
      {
        // Where the upgrade itself is beyond the API, that is the one finding.
        onChange: [
          (it) => it.throughProvider && it.direction === "none",
          (it) => it.throughProvider && it.role === "user" && it.minors === 0 && it.direction === "up",
          (it) => it.isOn("<1.33.0 || >=1.34.0") && it.throughProvider && it.role === "user" && it.minors === 1,
        ],
        fault: "which this API cannot do",
        fix: WITH_GKECTL,
      },
      {
        id: "too-early",
        onChange: (it) => it.isOn("1.31") && !it.throughProvider,
        fault: "which needs 1.32 or later",
        fix: UPGRADE_FIRST,
      },
      {
        id: "too-early",
        onChange: (it, was) => it.isOn(">=1.32.0") && !it.throughProvider && was.isOn("1.31.0"),
        fault: "which an upgrade can do only from 1.31.100",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "too-early",
        onChange: (it, was) =>
          !it.throughProvider && was.isOn("1.31") && it.role === "admin" && it.is("imageType", "cos", "cos_cgv2"),
        withPool: (it, pool) =>
          !it.throughProvider && it.was?.isOn("1.31") && pool.is("config.imageType", "cos", "cos_cgv2"),
        fault: "which with a COS image an upgrade can do only from 1.32",
        fix: "Upgrade to 1.32 first, and convert it afterwards.",
      },
      {
        id: "pool-held",
        // On 1.33 the same fault is a known failure.
        withPool: (it, pool) => it.isOn("<1.33.0 || >=1.34.0") && it.direction === "up" && pool.minorsBehindCluster > 0,
        fault: "and holds {pool} back, which that upgrade does not allow",
        fix: "Upgrade every pool with the cluster.",
        at: { pool: "version" },
        source: pages.vmwareUpgrades,
      },
      {
        id: "admin-first",
        withAdmin: (it, admin) =>
          it.isOn("1.33") && it.lacks("enableAdvancedCluster") && admin.is("enableAdvancedCluster", false),
        fault: "as an upgrade to 1.33 does by default, while its admin cluster is not advanced",
        fix: "Convert the admin cluster first, or set enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
      {
        id: "three-replicas",
        onChange: (it) => it.isOn("1.33") && it.controlPlaneNodes === 1 && it.lacks("enableAdvancedCluster"),
        fault: "as an upgrade to 1.33 does by default, and an advanced cluster has three control plane nodes",
        fix: "Set the replicas to 3, or enableAdvancedCluster to false.",
        doubt: A_PREPARATION,
      },
    ],
    source: docs.vmware("how-to/update-or-upgrade-to-adv-cluster"),
  },
];
