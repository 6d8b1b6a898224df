import { ALWAYS, type Condition, type Path } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { docs, pages } from "../sources";
import { A_PREPARATION, CLUSTERS, ONE_AFTER_THE_OTHER, ONLY_AGAINST_A_FILE, WITH_GKECTL, type Operation } from "./row";

const BARE_METAL_GUIDE = docs.bareMetal("how-to/upgrade");
const VMWARE_FAILURES = docs.vmware("troubleshooting/create-upgrade");
const PREVIEW = "preview.baremetal.cluster.gke.io/";
const isByBmctl: Condition = (it) => it.platform === "bare-metal" && it.isFile;
const isByGkectl: Condition = (it) => it.platform === "vmware" && it.isFile;
const isUserThroughApi: Condition = (it) => it.platform === "vmware" && it.throughProvider && it.role === "user";

/** The API changes none of these, nor the taints, together with a VMware pool's version. */
export const CHANGED_APART: readonly Path[] = [
  "displayName",
  "config.vsphereConfig.datastore",
  "config.image",
  "config.replicas",
  "config.cpus",
  "config.memoryMb",
  "config.bootDiskSizeGb",
  "config.imageType",
  "config.enableLoadBalancer",
  "nodePoolAutoscaling.minReplicas",
  "nodePoolAutoscaling.maxReplicas",
  "config.labels",
  "annotations",
  "config.vsphereConfig.hostGroups",
];
/** These govern how an upgrade replaces nodes, so gkectl may take them with it. */
const FOR_AN_UPGRADE = ["static addresses", "the pools' update policy"];
const changesUserFeature: Condition = (it) => isByGkectl(it) && it.role === "user" && it.features.length > 0;
const WITH_UPDATE = {
  id: "with-update",
  fault: "and changes {features}",
  fix: ONE_AFTER_THE_OTHER,
  source: VMWARE_FAILURES,
};

const NO_WINDOWS_ROLLBACK = {
  id: "rollback",
  fault: "and a Windows pool cannot be rolled back",
  fix: "Keep the pool on its cluster's version.",
  source: VMWARE_FAILURES,
};

const TOO_FAR = "which spans {minors} minors, and at most";

export const upgrades: readonly Operation[] = [
  {
    id: "downgrade",
    name: "Downgrade",
    how: "Never. Only a node pool can be rolled back.",
    does: "takes the cluster from {from} back to {to}",
    kinds: CLUSTERS,
    onChange: (it) => it.direction === "down",
    at: "version",
    limits: [
      {
        onChange: ALWAYS,
        fault: "and a cluster cannot be downgraded",
        fix: "Keep the version, or choose a later one.",
      },
    ],
    source: pages.vmwareUpgrades,
  },
  {
    id: "skip",
    name: "Skipped minor",
    how: "On bare metal to 1.33 or later, with bmctl. Never on VMware.",
    does: "upgrades the cluster from {from} to {to}",
    kinds: CLUSTERS,
    onChange: (it) => it.minors > 1,
    at: "version",
    limits: [
      {
        onChange: [(it) => it.platform === "vmware", (it) => it.isOn("<1.33.0")],
        fault: `${TOO_FAR} 1 may be taken at once`,
        fix: "Upgrade one minor at a time.",
      },
      {
        onChange: (it) => it.minors > 2,
        fault: `${TOO_FAR} 2 may be taken at once`,
        fix: "Upgrade at most 2 minors at a time.",
      },
      {
        id: "skip-through-api",
        onChange: (it) => it.isOn(">=1.33.0") && it.platform === "bare-metal" && it.minors === 2 && it.throughProvider,
        fault: "and the guide for API clients allows no skipped minor",
        fix: "Upgrade one minor at a time.",
        doubt: "the pages on bmctl allow it",
        shapesRoutes: true,
        source: docs.bareMetal("how-to/upgrade-on-prem-api"),
      },
      {
        id: "skip-annotation",
        onChange: (it) =>
          it.isOn(">=1.33.0") &&
          isByBmctl(it) &&
          it.minors === 2 &&
          it.lacksAnnotation(`${PREVIEW}skip-minor-version-cluster-upgrade`),
        fault: "and Google offers a skipped minor only as a Preview feature",
        fix: `Add the annotation ${PREVIEW}skip-minor-version-cluster-upgrade.`,
        doubt: A_PREPARATION,
        source: BARE_METAL_GUIDE,
      },
      {
        id: "pools-first",
        withPool: (it, pool) =>
          it.isOn(">=1.33.0") &&
          it.platform === "bare-metal" &&
          it.minors === 2 &&
          (pool.was?.minorsBehindCluster ?? 0) > 0,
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
    onChange: (it) => it.direction === "up",
    at: "version",
    limits: [
      {
        onChange: [
          (it) => it.platform === "vmware" && it.throughProvider && it.role === "admin",
          (it, was) => it.isOn("1.33") && it.platform === "vmware" && it.throughProvider && was.isOn("1.32"),
        ],
        fault: "which this API cannot do",
        fix: WITH_GKECTL,
        source: docs.vmware("how-to/cluster-lifecycle-management-tools"),
      },
      {
        onChange: (it, was) =>
          it.isOn(">=1.32.0") && it.platform === "vmware" && was.is("enableAdvancedCluster", true) && was.isOn("1.31"),
        fault: "and a cluster that was created advanced on 1.31 cannot be upgraded",
        fix: "Create a new cluster on a later release.",
        onlyOfFiles: true,
        source: docs.vmware("concepts/advanced-clusters"),
      },
      {
        id: "paused",
        onChange: (it) => it.platform === "bare-metal" && it.hasAnnotation("cluster.x-k8s.io/paused"),
        fault: "while the annotation cluster.x-k8s.io/paused holds it still",
        fix: "Remove the annotation first.",
        doubt: "bmctl has a flag that skips this check",
        source: pages.errorReference,
      },
      {
        id: "while-paused",
        onChange: (it, was) => it.platform === "bare-metal" && was.is("spec.nodePoolUpgradeStrategy.pause", true),
        fault: "while an earlier upgrade is paused",
        fix: "Resume that one, and let it finish first.",
        source: BARE_METAL_GUIDE,
      },
      {
        id: "with-update",
        onChange: (it) =>
          it.isOn(">=1.28.0") && isByGkectl(it) && it.role === "user" && it.changes("autoRepairConfig.enabled"),
        fault: "and changes auto repair, which gkectl refuses",
        fix: ONE_AFTER_THE_OTHER,
        source: VMWARE_FAILURES,
      },
      {
        ...WITH_UPDATE,
        // An admin cluster's image moves to cgroup v2 during an upgrade.
        onChange: [
          (it) => it.isOn("<1.28.0") && changesUserFeature(it),
          (it) => isByGkectl(it) && it.role === "admin" && it.features.some((feature) => feature !== "the image type"),
        ],
        doubt: "this upgrade goes on, and ignores most such changes",
      },
      {
        ...WITH_UPDATE,
        onChange: [
          (it) => changesUserFeature(it) && it.features.every((feature) => FOR_AN_UPGRADE.includes(feature)),
          (it) => changesUserFeature(it) && it.makes("conversion"),
        ],
        doubt: "gkectl may take that as a part of the upgrade",
      },
      { ...WITH_UPDATE, onChange: (it, was) => !was.isFile && changesUserFeature(it), doubt: ONLY_AGAINST_A_FILE },
      {
        ...WITH_UPDATE,
        onChange: (it) => it.isOn(">=1.28.0") && changesUserFeature(it),
        fault: "and changes {features}, which gkectl refuses",
      },
      {
        id: "with-pool-update",
        withPool: (it, pool) => isByGkectl(it) && pool.changes("config.replicas"),
        fault: "and resizes {pool}",
        fix: ONE_AFTER_THE_OTHER,
        doubt: "gkectl may refuse that, or ignore it",
        at: { pool: "config.replicas" },
        source: VMWARE_FAILURES,
      },
      {
        id: "users-on-1.30",
        withUser: (it, user) =>
          it.isOn("1.31") && it.platform === "vmware" && it.was?.isOn("1.30") && user.isOn("<1.30.0"),
        fault: "while one of its user clusters is not yet on 1.30",
        fix: "Upgrade every user cluster to 1.30 first.",
        doubt: A_PREPARATION,
      },
      {
        id: "tool",
        onChange: [
          (it, was) =>
            it.isOn("<1.33.0") && isUserThroughApi(it) && was.is("enableAdvancedCluster", true) && was.isOn(">=1.32.0"),
          (it, was) =>
            it.isOn("1.33") && isUserThroughApi(it) && was.is("enableAdvancedCluster", false) && was.isOn("1.33"),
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
    onChange: (it) => it.direction === "up",
    at: "version",
    limits: [
      {
        onChange: (it) => it.isOn("<1.28.0") && it.minors > 1,
        fault: `${TOO_FAR} 1 may be taken at once`,
        fix: "Upgrade one minor at a time.",
      },
      {
        onChange: (it) => it.minors > 2,
        fault: `${TOO_FAR} 2 may be taken at once`,
        fix: "Upgrade at most 2 minors at a time.",
      },
    ],
    source: docs.vmware("how-to/upgrade-node-pools"),
  },
  {
    id: "pool-rollback",
    name: "Rollback of a node pool",
    how: "To the version that it had before. On bare metal from 1.30, and on 1.29 as a preview. Never a Windows pool.",
    does: "rolls the pool back from {from} to {to}",
    kinds: ["pool"],
    onChange: (it) => it.direction === "down",
    at: "version",
    limits: [
      { ...NO_WINDOWS_ROLLBACK, onChange: (it) => it.is("config.imageType", "windows") },
      {
        id: "rollback",
        onChange: (it) => it.minors < -1,
        fault: "and a pool can return only to the version that it had before",
        fix: "Make sure that it ran that version, or create a new pool.",
        doubt: "its last upgrade may have skipped a minor",
      },
      {
        id: "rollback",
        onChange: (it, was) => it.platform === "bare-metal" && was.isOn("<1.29.0"),
        fault: "which exists from 1.29",
        fix: "Keep the version, or create a new pool.",
        doubt: NO_STATED_FAILURE,
      },
    ],
    source: BARE_METAL_GUIDE,
  },
  // Only its cluster shows which version such a pool had.
  {
    id: "pool-rollback",
    name: "Rollback of a pool without a version",
    how: "With gkectl, by giving it the version that it had before. Never a Windows pool.",
    does: "rolls {pool} back from {from}",
    platform: "vmware",
    kinds: ["user"],
    withPool: (it, pool) =>
      pool.was?.isFile &&
      pool.was.lacks("onPremVersion") &&
      pool.isHeld &&
      pool.minorsBehindCluster >= 0 &&
      it.direction === "none",
    at: { pool: "version" },
    limits: [{ ...NO_WINDOWS_ROLLBACK, withPool: (_, pool) => pool.is("config.imageType", "windows") }],
    source: VMWARE_FAILURES,
  },
  {
    id: "pause",
    name: "Pausing an upgrade",
    how: "On bare metal from 1.28, with bmctl.",
    does: "pauses the upgrade",
    platform: "bare-metal",
    kinds: CLUSTERS,
    onChange: (it) => it.is("spec.nodePoolUpgradeStrategy.pause", true),
    at: "spec.nodePoolUpgradeStrategy.pause",
    source: BARE_METAL_GUIDE,
  },
];
