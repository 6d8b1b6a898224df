import { GIVEN, NO_STATED_FAILURE, NOT_GIVEN } from "../fields/row";
import { docs, pages } from "../sources";
import { A_PREPARATION, CLUSTERS, ONE_AFTER_THE_OTHER, WITH_GKECTL, type Operation } from "./row";

const BARE_METAL_GUIDE = docs.bareMetal("how-to/upgrade");
const VMWARE_FAILURES = docs.vmware("troubleshooting/create-upgrade");
const PREVIEW = "preview.baremetal.cluster.gke.io/";
const BY_BMCTL = { platform: "bare-metal", tool: "file" };
const BY_GKECTL = { platform: "vmware", tool: "file" };
const USER_THROUGH_API = { platform: "vmware", throughProvider: true, role: "user" };
const TOO_FAR = "which spans {minors} minors, and at most";

export const upgrades: readonly Operation[] = [
  {
    id: "downgrade",
    name: "Downgrade",
    how: "Never. Only a node pool can be rolled back.",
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
        source: docs.bareMetal("how-to/upgrade-on-prem-api"),
      },
      {
        id: "skip-annotation",
        when: {
          ...BY_BMCTL,
          minors: 2,
          version: ">=1.33.0",
          [`annotation ${PREVIEW}skip-minor-version-cluster-upgrade`]: NOT_GIVEN,
        },
        fault: "and Google offers a skipped minor only as a Preview feature",
        fix: `Add the annotation ${PREVIEW}skip-minor-version-cluster-upgrade.`,
        doubt: A_PREPARATION,
        source: BARE_METAL_GUIDE,
      },
      {
        id: "pools-first",
        when: { platform: "bare-metal", minors: 2, version: ">=1.33.0", "pool was minorsBehindCluster": { over: 0 } },
        fault: "while {pool} is on an earlier minor",
        fix: "Bring every pool to the cluster's minor first.",
        doubt: A_PREPARATION,
        source: BARE_METAL_GUIDE,
      },
    ],
    source: pages.bareMetalUpgrades,
  },
  {
    id: "upgrade",
    name: "Upgrade or patch",
    how: "With any tool, but no provider upgrades a VMware admin cluster, or a user cluster from 1.32 to 1.33.",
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
      {
        id: "while-paused",
        when: { platform: "bare-metal", "was spec.nodePoolUpgradeStrategy.pause": true },
        fault: "while an earlier upgrade is paused",
        fix: "Resume that one, and let it finish first.",
        source: BARE_METAL_GUIDE,
      },
      {
        id: "with-update",
        when: { ...BY_GKECTL, role: "user", version: ">=1.28.0", "changed autoRepairConfig.enabled": true },
        fault: "and changes auto repair, which gkectl refuses",
        fix: ONE_AFTER_THE_OTHER,
        source: VMWARE_FAILURES,
      },
      {
        id: "with-update",
        // An admin cluster's image moves to cgroup v2 during an upgrade.
        when: [
          { ...BY_GKECTL, role: "user", features: { over: 0 } },
          { ...BY_GKECTL, features: { over: 0 }, "changed imageType": false },
        ],
        fault: "and changes {features}",
        fix: ONE_AFTER_THE_OTHER,
        doubt: "gkectl may refuse that, or ignore it",
        source: VMWARE_FAILURES,
      },
      {
        id: "with-pool-update",
        when: { ...BY_GKECTL, "pool changed config.replicas": true },
        fault: "and resizes {pool}",
        fix: ONE_AFTER_THE_OTHER,
        doubt: "gkectl may refuse that, or ignore it",
        at: "pool config.replicas",
        source: VMWARE_FAILURES,
      },
      {
        id: "users-on-1.30",
        when: { platform: "vmware", "was version": "1.30", version: "1.31", "user version": "<1.30.0" },
        fault: "while one of its user clusters is not yet on 1.30",
        fix: "Upgrade every user cluster to 1.30 first.",
        doubt: A_PREPARATION,
      },
      {
        id: "tool",
        when: [
          { ...USER_THROUGH_API, "was enableAdvancedCluster": true, "was version": ">=1.32.0", version: "<1.33.0" },
          { ...USER_THROUGH_API, "was enableAdvancedCluster": false, "was version": "1.33", version: "1.33" },
        ],
        fault: "and the API upgrades an advanced cluster only from 1.33, and another only up to 1.32",
        fix: WITH_GKECTL,
        doubt: "Google states no refusal",
        source: docs.vmware("how-to/cluster-lifecycle-management-tools"),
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
    id: "pool-rollback",
    name: "Rollback of a node pool",
    how: "To the version that it had before. On bare metal from 1.30, and on 1.29 as a preview.",
    does: "rolls the pool back from {from} to {to}",
    kinds: ["pool"],
    when: { direction: "down" },
    at: "version",
    limits: [
      {
        id: "rollback",
        when: { minors: { under: -1 } },
        fault: "and a pool can return only to the version that it had before",
        fix: "Make sure that it ran that version, or create a new pool.",
        doubt: "its last upgrade may have skipped a minor",
      },
      {
        id: "rollback",
        when: { platform: "bare-metal", "was version": "<1.29.0" },
        fault: "which exists from 1.29",
        fix: "Keep the version, or create a new pool.",
        doubt: NO_STATED_FAILURE,
      },
    ],
    source: BARE_METAL_GUIDE,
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
    source: BARE_METAL_GUIDE,
  },
];
