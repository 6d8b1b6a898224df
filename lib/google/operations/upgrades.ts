import { GIVEN } from "../fields/row";
import { docs, pages } from "../sources";
import { CLUSTERS, WITH_GKECTL, type Operation } from "./row";

const TOO_FAR = "which spans {minors} minors, and at most";

export const upgrades: readonly Operation[] = [
  {
    id: "downgrade",
    name: "Downgrade",
    how: "Only a VMware node pool can be rolled back.",
    does: "takes the cluster from {from} back to {to}",
    kinds: CLUSTERS,
    when: { direction: "down" },
    at: "version",
    limits: [
      { when: {}, fault: "and a cluster cannot be downgraded", fix: "Keep the version, or choose a later one." },
    ],
    source: pages.vmwareUpgrades,
  },
  {
    id: "skip",
    name: "Skipped minor",
    how: "On bare metal to 1.33 or later, with bmctl. Never on VMware.",
    does: "upgrades the cluster from {from} to {to}",
    kinds: CLUSTERS,
    when: { minors: { over: 1 } },
    at: "version",
    limits: [
      {
        when: [{ platform: "vmware" }, { version: "<1.33.0" }],
        fault: `${TOO_FAR} 1 may be taken at once`,
        fix: "Upgrade one minor at a time.",
      },
      {
        when: { minors: { over: 2 } },
        fault: `${TOO_FAR} 2 may be taken at once`,
        fix: "Upgrade at most 2 minors at a time.",
      },
      {
        id: "skip-through-api",
        when: { platform: "bare-metal", minors: 2, version: ">=1.33.0", throughProvider: true },
        fault: "and the guide for API clients allows no skipped minor",
        fix: "Upgrade one minor at a time.",
        doubt: "the pages on bmctl allow it",
        shapesRoutes: true,
        source: docs.bareMetal("how-to/upgrade-console-gcloud"),
      },
    ],
    source: pages.bareMetalUpgrades,
  },
  {
    id: "upgrade",
    name: "Upgrade or patch",
    how: "With any tool. A VMware admin cluster, and the step from 1.32 to 1.33, need gkectl.",
    does: "upgrades the cluster from {from} to {to}",
    kinds: CLUSTERS,
    when: { direction: "up" },
    at: "version",
    limits: [
      {
        when: [
          { platform: "vmware", throughProvider: true, role: "admin" },
          { platform: "vmware", throughProvider: true, "was version": "1.32", version: "1.33" },
        ],
        fault: "which this API cannot do",
        fix: WITH_GKECTL,
        source: docs.vmware("how-to/cluster-lifecycle-management-tools"),
      },
      {
        when: { platform: "vmware", "was enableAdvancedCluster": true, "was version": "1.31", version: ">=1.32.0" },
        fault: "and a cluster that was created advanced on 1.31 cannot be upgraded",
        fix: "Create a new cluster on a later release.",
        onlyOfFiles: true,
        source: docs.vmware("concepts/advanced-clusters"),
      },
      {
        id: "paused",
        when: { platform: "bare-metal", "annotation cluster.x-k8s.io/paused": GIVEN },
        fault: "while the annotation cluster.x-k8s.io/paused holds it still",
        fix: "Remove the annotation first.",
        doubt: "bmctl has a flag that skips this check",
        source: pages.errorReference,
      },
    ],
    source: pages.vmwareUpgrades,
  },
  {
    id: "pool-upgrade",
    name: "Upgrade of a node pool",
    how: "With any tool, by two minors at once from 1.28.",
    does: "upgrades the pool from {from} to {to}",
    kinds: ["pool"],
    when: { direction: "up" },
    at: "version",
    limits: [
      {
        when: { minors: { over: 1 }, version: "<1.28.0" },
        fault: `${TOO_FAR} 1 may be taken at once`,
        fix: "Upgrade one minor at a time.",
      },
      {
        when: { minors: { over: 2 } },
        fault: `${TOO_FAR} 2 may be taken at once`,
        fix: "Upgrade at most 2 minors at a time.",
      },
    ],
    source: docs.vmware("how-to/upgrade-node-pools"),
  },
  {
    id: "pause",
    name: "Pausing an upgrade",
    how: "On bare metal from 1.28, with bmctl.",
    does: "pauses the upgrade",
    platform: "bare-metal",
    kinds: CLUSTERS,
    when: { "spec.nodePoolUpgradeStrategy.pause": true },
    at: "spec.nodePoolUpgradeStrategy.pause",
    source: docs.bareMetal("how-to/upgrade"),
  },
];
