import type { Condition, PairCondition, Path } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { A_PREPARATION, ONE_AFTER_THE_OTHER } from "../operations/row";
import { docs, pages } from "../sources";
import type { Requirement } from "./row";

const WINDOWS = docs.vmware("how-to/user-guide-for-windows-server-os-node-pools");
const UPGRADING = docs.vmware("how-to/upgrading");
const UPDATING = docs.vmware("how-to/updating-general");
const REFUSED_OR_IGNORED = "gkectl may refuse that, or ignore it";

/** From 1.33 the image type itself is the fault. */
const isWindows: Condition = (pool) => pool.is("config.imageType", "windows") && pool.isOn("<1.33.0");
const upgradesWithGkectl: Condition = (it) => it.isFile && it.direction === "up";
const registers: PairCondition = (it, was) => was.isFile && was.lacks("gkeConnect") && it.has("gkeConnect");

/** Other guides change a pool's image and its surge during an upgrade, so they are left out. */
const POOL_SETTINGS: readonly Path[] = [
  "config.cpus",
  "config.memoryMb",
  "config.bootDiskSizeGb",
  "config.labels",
  "config.taints[].key",
  "config.taints[].value",
  "config.taints[].effect",
  "config.enableLoadBalancer",
  "config.vsphereConfig.datastore",
  "nodePoolAutoscaling.minReplicas",
  "nodePoolAutoscaling.maxReplicas",
];

const POOL_SECTIONS: readonly Path[] = ["config.labels", "config.taints", "nodePoolAutoscaling"];
const changesSettings: Condition = (pool) =>
  POOL_SETTINGS.some((path) => pool.changes(path)) ||
  POOL_SECTIONS.some((path) => (pool.was?.lacks(path) && pool.has(path)) || (pool.was?.has(path) && pool.lacks(path)));

/** Any other name that starts with a digit has a finding already, as does one shaped like a UUID. */
const DIGIT_FIRST = /^(?![\da-f]{8}-[\da-f-]{27}$)\d(?:[a-z\d-]{0,38}[a-z\d])?$/;

/** These can be updated, and are not among the features that the operations count. */
const CLUSTER_SETTINGS: readonly Path[] = ["disableBundledIngress", "binaryAuthorization.evaluationMode"];

export const requirements: Requirement[] = [
  {
    id: "pool-name-starts-with-digit",
    kinds: ["pool"],
    when: (it) => it.throughProvider && it.matches("name", DIGIT_FIRST),
    fault: "a pool's name must start with a letter",
    fix: "Put a letter first.",
    doubt: "the API's reference allows a digit there",
    source: docs.vmware("how-to/managing-node-pools"),
  },
  {
    id: "windows-through-api",
    kinds: ["user"],
    // On an advanced cluster the image type itself is the fault.
    withPool: (it, pool) => pool.throughProvider && isWindows(pool) && it.advanced === false,
    fault: "a Windows pool is configured with gkectl, and not through the API",
    fix: "Add the pool with gkectl, or use a Linux image.",
    doubt: "the API's reference lists the image type",
    source: docs.vmware("how-to/managing-node-pools"),
  },
  {
    id: "windows-without-dataplane-v2",
    kinds: ["user"],
    // With Controlplane V2, or from 1.31, Dataplane V2 is demanded anyway.
    withPool: (it, pool) =>
      isWindows(pool) &&
      it.isOn("<1.31.0") &&
      it.is("dataplaneV2.dataplaneV2Enabled", false) &&
      it.isNot("enableControlPlaneV2", true),
    fault: "a Windows pool needs Dataplane V2 on its cluster",
    fix: "Enable Dataplane V2, or use a Linux image.",
    source: WINDOWS,
  },
  {
    id: "windows-without-linux",
    kinds: ["user"],
    withPool: (it, pool) => isWindows(pool) && it.valueAt("nodePools") === 1,
    fault: "the cluster's only pool runs Windows, and its add-ons need Linux nodes",
    fix: "Add a Linux pool.",
    source: WINDOWS,
  },
  {
    id: "windows-template-in-upgrade",
    kinds: ["user"],
    withPool: (it, pool) =>
      isWindows(pool) && upgradesWithGkectl(it) && pool.keeps("config.image") && pool.lacks("onPremVersion"),
    fault: "the cluster is upgraded, and a Windows pool keeps the VM template of the earlier release",
    fix: "Run gkectl prepare windows with the new bundle, and put the new template's name in osImage.",
    doubt: "a new template may have been given the old name",
    source: WINDOWS,
  },
  {
    id: "pool-behind-before-upgrade",
    kinds: ["user"],
    // A pool that stays three minors behind, or is told to take three at once, has a finding already.
    withPool: (it, pool) =>
      it.minors === 1 &&
      pool.was?.minorsBehindCluster === 2 &&
      (pool.lacks("onPremVersion") || pool.minors === 1 || pool.minors === 2),
    fault: "the control plane cannot go to the next minor while a pool starts out two minors behind it",
    fix: "Upgrade the pool first, in a change of its own.",
    doubt: "the pool may have been upgraded since the previous state",
    at: "onPremVersion",
    source: pages.vmwareUpgrades,
  },
  {
    id: "surge-before-1.28",
    kinds: ["user"],
    when: (it) => it.has("nodePoolUpdatePolicy.updateStrategy.rollingUpdate.maxSurge") && it.isOn("<1.28.0"),
    withPool: (it, pool) => pool.has("updateStrategy.rollingUpdate.maxSurge") && it.isOn("<1.28.0"),
    fault: "maxSurge exists from 1.28",
    fix: "Remove it, or upgrade first.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/upgrade-best-practices"),
  },
  {
    id: "pool-settings-in-upgrade",
    kinds: ["user"],
    // A pool that is resized as well has a finding already.
    withPool: (it, pool) => upgradesWithGkectl(it) && changesSettings(pool) && pool.keeps("config.replicas"),
    fault: "an upgrade should change only versions, and this one also changes a pool's settings",
    fix: ONE_AFTER_THE_OTHER,
    doubt: REFUSED_OR_IGNORED,
    source: UPGRADING,
  },
  {
    id: "settings-in-upgrade",
    onChange: (it) =>
      upgradesWithGkectl(it) && CLUSTER_SETTINGS.some((path) => it.changes(path)) && it.features.length === 0,
    fault: "an upgrade should change only versions, and this one also changes this setting",
    fix: ONE_AFTER_THE_OTHER,
    doubt: REFUSED_OR_IGNORED,
    source: UPGRADING,
  },
  {
    id: "registration-in-upgrade",
    kinds: ["admin"],
    onChange: (it, was) => upgradesWithGkectl(it) && registers(it, was) && it.isOn(">=1.13.0"),
    fault: "an admin cluster must be registered before it is upgraded, and this upgrade adds gkeConnect",
    fix: "Register it with gkectl update admin, and then upgrade.",
    doubt: "it may have been registered since the previous state",
    source: UPGRADING,
  },
  {
    id: "registration-with-update",
    // With two features or more there is a finding already.
    onChange: (it, was) => it.direction === "none" && registers(it, was) && it.features.length === 1,
    fault: "this update registers the cluster and changes another feature, and Google updates one feature at a time",
    fix: "Make an update of each.",
    doubt: A_PREPARATION,
    source: UPDATING,
  },
  {
    id: "update-in-conversion",
    onChange: (it) => it.isFile && it.direction === "none" && it.features.length === 1 && it.makes("conversion"),
    fault: "the update that converts the cluster to an advanced cluster also changes another feature",
    fix: "Change that feature first, and convert the cluster afterwards.",
    doubt: A_PREPARATION,
    at: "enableAdvancedCluster",
    source: docs.vmware("how-to/update-or-upgrade-to-adv-cluster"),
  },
];
