import type { Condition } from "../condition";
import { isEncrypted, turnsEncryptionOff, turnsEncryptionOn } from "./encryption-conditions";
import type { IssueRow } from "./row";

/** An upgrade to 1.33 converts a cluster whose file does not say that it is advanced. */
const upgradesWhenAdvanced: Condition = (it) =>
  (it.makes("upgrade") && it.advanced) || (it.makes("conversion") && it.direction === "up");

/** These concern an advanced cluster, or the conversion to one. */
export const advancedClusterIssues: readonly IssueRow[] = [
  {
    id: "conversion-without-stackdriver",
    versions: "1.32.0 - 1.32.500 || 1.33.0",
    onChange: (it, was) => it.makes("conversion") && was.isFile && was.lacks("stackdriver"),
    problem: "the conversion to an advanced cluster may stall if the cluster had no stackdriver section before it",
    workaround: "Add the section in an update of its own first.",
  },
  {
    id: "ha-conversion-by-update",
    kind: "user",
    versions: "1.32.0 - 1.32.600 || 1.33.0 - 1.33.100",
    onChange: (it, was) =>
      it.makes("conversion") &&
      it.direction === "none" &&
      was.controlPlaneNodes === 1 &&
      it.is("controlPlaneNode.replicas", 3),
    problem:
      "an update that converts the cluster to an advanced one is refused for going from one control plane node to three",
    workaround: "Convert the cluster in an upgrade instead.",
    fails: true,
  },
  {
    id: "pool-labels-in-conversion",
    kind: "user",
    versions: "1.32.0 - 1.32.800 || 1.33.0 - 1.33.400 || 1.34.0",
    withPool: (it, pool) => it.makes("conversion") && pool.has("config.labels"),
    problem: "the conversion to an advanced cluster may stall at a pool with labels",
    workaround: "Use a later patch, or create the pool's NodePoolConfig in the admin cluster yourself.",
  },
  {
    id: "vpc-in-conversion",
    versions: "1.32.0 - 1.32.900 || 1.33.0 - 1.33.500 || 1.34.0 - 1.34.200",
    onChange: (it) => it.makes("conversion") && it.is("stackdriver.enableVPC", true),
    problem: "the conversion to an advanced cluster is refused while stackdriver.enableVPC is on",
    workaround: "Turn it off first, with gkectl update and --force.",
    fails: true,
  },
  {
    id: "pool-label-suffix",
    kind: "user",
    versions: "1.32.0 - 1.32.900 || 1.33.0 - 1.33.500 || 1.34.0 - 1.34.200",
    onChange: (it) => it.makes("conversion"),
    problem:
      "the conversion adds -np to the node label cloud.google.com/gke-nodepool, so pods that select it may find no node",
    workaround: "Set that label to the pool's name among each pool's labels.",
  },
  {
    id: "admin-retry-conflicts",
    kind: "admin",
    versions: "1.32.0 - 1.32.900 || 1.33.0 - 1.33.500 || 1.34.0 - 1.34.200",
    onChange: upgradesWhenAdvanced,
    problem: "a second run of an advanced upgrade may fail on what the first left in the bootstrap cluster",
    workaround: "Before a retry, delete the namespace anthos-creds and the Secret google-cloud-credentials there.",
  },
  // Google's range takes in 1.32.1000, but its text names that patch as the first with the fix.
  {
    id: "bootstrap-lost-in-retry",
    kind: "admin",
    versions: "1.32.0 - 1.32.900 || 1.33.0 - 1.33.600 || 1.34.0 - 1.34.200",
    onChange: (it) => it.makes("conversion") && it.direction === "up",
    problem:
      "a second run of a converting upgrade may delete the bootstrap cluster, and with it the state needed to resume",
    workaround: "Use the newest gkectl of that minor.",
  },
  {
    id: "membership-in-upgrade",
    versions: "1.32.0 - 1.32.1000 || 1.33.0 - 1.33.600 || 1.34.0 - 1.34.300",
    onChange: upgradesWhenAdvanced,
    problem: "an advanced upgrade can stall because the fleet membership cannot be updated",
    workaround: "If it does, unregister the cluster from its fleet, and it registers itself again.",
  },
  {
    id: "encryption-switched",
    versions: "1.32.0 - 1.32.1200 || 1.33.0 - 1.33.800 || 1.34.0 - 1.34.500 || 1.35.0 - 1.35.100",
    onChange: (it, was) => was.advanced && (turnsEncryptionOn(it, was) || turnsEncryptionOff(it, was)),
    problem: "turning secrets encryption on or off may fail or loop on an advanced cluster",
    workaround: "Upgrade to a later patch first.",
  },
  {
    id: "key-lost-in-retry",
    versions: "1.32.0 - 1.32.1200 || 1.33.0 - 1.33.1000 || 1.34.0 - 1.34.700 || 1.35.0 - 1.35.300",
    onChange: (it) => it.makes("conversion") && isEncrypted(it),
    problem:
      "a second run of the conversion to an advanced cluster may replace the encryption key, which leaves Secrets unreadable",
    workaround: "If it does, restore the key in the Secret generated-key-kms-plugin-config as Google describes.",
  },
  {
    id: "gateway-in-conversion",
    kind: "user",
    versions: "1.32 - 1.34",
    onChange: (it) => it.makes("conversion") && it.is("dataplaneV2.advancedNetworking", true),
    problem:
      "the conversion to an advanced cluster may stall on the network gateway, whose selectors cannot be changed",
    workaround: "Recreate the gateway's workloads with Google's script first, which briefly stops their traffic.",
  },
  // A user cluster has its admin cluster's proxy.
  {
    id: "empty-bypass-list",
    versions: "1.33.0 - 1.33.600 || 1.34.0 - 1.34.200",
    onChange: (it) =>
      upgradesWhenAdvanced(it) && it.role === "admin" && it.lacks("proxy.noProxy") && it.has("proxy.url"),
    withAdmin: (it, admin) => upgradesWhenAdvanced(it) && admin.lacks("proxy.noProxy") && admin.has("proxy.url"),
    problem: "an advanced upgrade can stall because a webhook takes the proxy's empty bypass list for a change",
    workaround: "Use a later patch, or lift the webhook's check of updates during the upgrade, as Google describes.",
  },
  // On these releases a cluster is advanced, or becomes so in its upgrade, unless its file says otherwise.
  {
    id: "vsphere-metrics-off",
    kind: "user",
    versions: "1.33.0 - 1.33.800 || 1.34.0 - 1.34.400 || 1.35.0",
    when: (it) => it.is("stackdriver.disableVsphereResourceMetrics", true) && it.isNot("enableAdvancedCluster", false),
    problem: "an advanced cluster's creation or upgrade can stall while vSphere metrics are off",
    workaround: "Set stackdriver.disableVsphereResourceMetrics to false first.",
  },
  {
    id: "pool-held-in-conversion",
    kind: "user",
    versions: "1.33",
    withPool: (it, pool) => it.makes("conversion") && it.was?.isOn("1.32") && pool.isHeld && pool.isOn("<1.33.0"),
    problem: "the upgrade that converts the cluster to an advanced one fails while a pool is held on an earlier minor",
    workaround: "Give every pool the cluster's new version, so that all are upgraded together.",
    fails: true,
  },
  {
    id: "rotated-ca-in-conversion",
    versions: ">=1.34.0 <1.34.1000",
    onChange: (it) => it.makes("conversion"),
    problem: "the conversion to an advanced cluster fails if its certificate authorities were ever rotated",
    workaround: "Use 1.34.1000 or later, or first copy the active CA Secrets to their names without a version.",
  },
  {
    id: "reused-name",
    kind: "user",
    versions: "1.32 || 1.33.0 - 1.33.800 || 1.34.0 - 1.34.400",
    when: (it) => it.isRecreated && it.advanced,
    problem: "creation can stall since a deleted cluster had the same name",
    workaround: "Create the ServiceAccount k8s-health-check in the cluster's namespace on the admin cluster.",
  },
];
