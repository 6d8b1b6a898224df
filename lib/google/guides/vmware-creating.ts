import type { Condition, Facts, Path } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { docs } from "../sources";
import { differ, type Requirement } from "./row";

const ADVANCED = docs.vmware("concepts/advanced-clusters");
const ADMIN_BY_TERRAFORM = docs.vmware("how-to/create-admin-cluster-terraform");
const ADMIN_IN_DOMAINS = docs.vmware("how-to/create-admin-cluster-topology-domains");
const CONTAINERD = docs.vmware("concepts/using-containerd");
const ENCRYPTION = docs.vmware("how-to/always-on-secrets-encryption");
const TOOLS = docs.vmware("how-to/cluster-lifecycle-management-tools");
const USER_CLUSTER = docs.vmware("how-to/create-user-cluster");

const KEY_VERSION = "secretsEncryption.generatedKey.keyVersion";
const WITH_PREPARED_SECRET = [
  "vCenter.credentials",
  "componentAccessServiceAccountKey",
  "gkeConnect.registerServiceAccountKey",
  "stackdriver.serviceAccountKey",
  "cloudAuditLogging.serviceAccountKey",
] as const;

const numberAt = (it: Facts, path: Path): number => Number(it.valueAt(path));

/** What lies under `least` is already a finding of `machine-size`. */
function fallsShort(it: Facts, path: Path, least: number, needed: number): boolean {
  const amount = numberAt(it, path);
  return amount >= least && amount < needed;
}

const mayBeNewThroughApi: Condition = (it) => it.throughProvider && !it.exists;

/** Where the release refuses the image outright, that is the one finding. */
const hasOtherImage = (it: Facts, path: "imageType" | "config.imageType"): boolean =>
  (it.is(path, "cos_cgv2") && it.isOn(">=1.32.0")) ||
  (it.is(path, "cos") && it.isOn("1.32 - 1.34")) ||
  (it.is(path, "ubuntu_containerd") && it.isOn("1.31 - 1.34"));

const sizes: Requirement[] = [
  {
    id: "advanced-admin-size",
    kinds: ["admin"],
    // A provider's resource has the higher minimum of the API.
    when: [
      (it) => it.isFile && fallsShort(it, "controlPlaneNode.cpus", 2, 3) && it.advanced,
      (it) => it.isFile && fallsShort(it, "controlPlaneNode.memory", 4096, 7168) && it.advanced,
    ],
    fault: "a control plane node of an advanced admin cluster needs 3 vCPUs and 7168 MiB",
    fix: "Raise the size before creation.",
    doubt: "a converted cluster keeps the size that it had",
    source: docs.vmware("how-to/cpu-ram-storage"),
  },
  {
    id: "api-admin-size",
    kinds: ["admin"],
    when: [
      (it) => fallsShort(it, "controlPlaneNode.cpus", 2, 4) && mayBeNewThroughApi(it),
      (it) => fallsShort(it, "controlPlaneNode.memory", 4096, 8192) && mayBeNewThroughApi(it),
    ],
    fault: "an admin cluster that the API creates needs control plane nodes of 4 vCPUs and 8192 MiB",
    fix: "Raise the size before creation.",
    doubt: "the page on hardware gives a lower minimum",
    source: ADMIN_BY_TERRAFORM,
  },
  {
    id: "api-control-plane-size",
    kinds: ["user"],
    when: [
      (it) => fallsShort(it, "controlPlaneNode.cpus", 3, 4) && mayBeNewThroughApi(it),
      (it) => fallsShort(it, "controlPlaneNode.memory", 5120, 8192) && mayBeNewThroughApi(it),
    ],
    fault: "a user cluster that the API creates needs control plane nodes of 4 vCPUs and 8192 MiB",
    fix: "Raise the size.",
    doubt: "the page on hardware gives a lower minimum",
    source: USER_CLUSTER,
  },
  {
    id: "api-worker-size",
    kinds: ["pool"],
    when: [
      (it) => fallsShort(it, "config.cpus", 1, 4) && mayBeNewThroughApi(it),
      (it) => fallsShort(it, "config.memoryMb", 1024, 8192) && mayBeNewThroughApi(it),
    ],
    fault: "a pool that the API creates needs workers of 4 vCPUs and 8192 MiB",
    fix: "Raise the size.",
    doubt: "the page on hardware calls that size only a default",
    source: USER_CLUSTER,
  },
  {
    id: "control-plane-size-for-nodes",
    kinds: ["user"],
    withPool: (
      [
        [250, "controlPlaneNode.memory", 5120, 16384],
        [75, "controlPlaneNode.memory", 5120, 8192],
        [75, "controlPlaneNode.cpus", 3, 4],
        [20, "controlPlaneNode.memory", 5120, 6144],
      ] as const
    ).map(
      ([nodes, path, least, needed]) =>
        (it: Facts, pool: Facts) =>
          fallsShort(it, path, least, needed) &&
          pool.exceeds("config.replicas", nodes) &&
          it.is("controlPlaneNode.autoResizeConfig.enabled", false),
    ),
    fault: "the control plane is too small for this many nodes",
    fix: "Give it 6144 MiB for more than 20 nodes, 4 vCPUs and 8192 MiB for more than 75, and 16384 MiB for more than 250.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("concepts/scalability"),
  },
];

const throughTheApi: Requirement[] = [
  {
    id: "api-advanced-patch",
    when: (it) =>
      it.throughProvider && it.isOn(">=1.33.0 <1.33.200") && it.isNot("enableAdvancedCluster", false) && !it.exists,
    onChange: (it, was) =>
      it.direction === "up" &&
      it.throughProvider &&
      it.role === "user" &&
      it.isOn("<1.33.200") &&
      was.isOn("1.33") &&
      was.isNot("enableAdvancedCluster", false),
    fault: "on 1.33 the API creates and upgrades advanced clusters only from 1.33.200",
    fix: "Use 1.33.200 or later, or use gkectl.",
    doubt: "the same page has Terraform create one on 1.32",
    at: "onPremVersion",
    source: TOOLS,
  },
  {
    id: "api-cluster-name",
    kinds: ["user"],
    // Any other fault of the name is a finding of `names`.
    when: (it) => it.matches("name", /^\d(?:[a-z\d-]{0,38}[a-z\d])?$/) && mayBeNewThroughApi(it),
    fault: "a user cluster's name must start with a letter",
    fix: "Put a letter first.",
    doubt: "the API's reference allows a digit there",
    source: USER_CLUSTER,
  },
  {
    id: "api-admin-region",
    kinds: ["user"],
    withAdmin: (it, admin) =>
      it.throughProvider &&
      differ(it.valueAt("location"), admin.valueAt("location")) &&
      admin.isNot("gkeOnPremAPI.enabled", false) &&
      !it.exists,
    fault: "the cluster is in another region than the one in which its admin cluster is enrolled",
    fix: "Give it the admin cluster's location.",
    doubt: NO_STATED_FAILURE,
    source: USER_CLUSTER,
  },
  {
    id: "api-admin-storage",
    kinds: ["admin"],
    when: (it) =>
      it.throughProvider && it.lacks("vcenter.datastore") && it.lacks("vcenter.storagePolicyName") && !it.exists,
    fault: "a new admin cluster needs a datastore or a storage policy",
    fix: "Name one of the two.",
    doubt: "an imported cluster keeps what it has",
    source: ADMIN_BY_TERRAFORM,
  },
  {
    id: "api-registry-certificate",
    kinds: ["admin"],
    when: (it) => it.throughProvider && it.matches("privateRegistryConfig.caCert", /^(?!.*-----BEGIN )./s),
    fault: "the registry's CA data is not a PEM certificate",
    fix: "Give the certificate's text, not a path.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/private-registry"),
  },
  {
    id: "enrolment-release",
    when: (it) =>
      it.has("gkeOnPremAPI.enabled") &&
      it.is("gkeOnPremAPI.enabled", true) &&
      it.isOn(it.role === "admin" ? "<1.13.0" : "<1.11.0"),
    fault: "the API enrols user clusters from 1.11, and admin clusters from 1.13",
    fix: "Upgrade the cluster first.",
    source: docs.vmware("how-to/enroll-cluster"),
  },
];

const advancedClusters: Requirement[] = [
  {
    id: "advanced-preview-users",
    kinds: ["user"],
    // From 1.32 an admin cluster is converted before its user clusters.
    withAdmin: (it, admin) => admin.isAdvancedPreview && it.advanced === false,
    fault: "an advanced admin cluster on 1.31 manages only advanced user clusters",
    fix: "Create the cluster on 1.31 with enableAdvancedCluster set to true.",
    at: "enableAdvancedCluster",
    source: USER_CLUSTER,
  },
  {
    id: "new-under-advanced-admin",
    kinds: ["user"],
    withAdmin: (it, admin) =>
      it.advanced === false && admin.advanced && admin.isOn(">=1.32.0") && it.isOn("<1.33.0") && it.isCreated,
    fault: "under an advanced admin cluster a new user cluster must be advanced",
    fix: "Set enableAdvancedCluster to true.",
    at: "enableAdvancedCluster",
    source: docs.vmware("how-to/update-or-upgrade-to-adv-cluster"),
  },
  {
    id: "advanced-windows-dataplane",
    kinds: ["user"],
    when: (it) => it.is("dataplaneV2.windowsDataplaneV2Enabled", true) && it.advanced,
    fault: "an advanced cluster does not support Dataplane V2 for Windows",
    fix: "Remove the field.",
    doubt: "without a Windows pool it may be ignored",
    source: ADVANCED,
  },
  {
    id: "advanced-pool-tags",
    kinds: ["user"],
    // The guide to topology domains tells the user to keep the tags.
    withPool: (it, pool) =>
      pool.has("config.vsphereConfig.tags") && it.isOn("1.31 - 1.32") && it.advanced && it.hasTopologyDomains === false,
    fault: "an advanced cluster has vSphere tags from 1.33",
    fix: "Remove the tags, or use 1.33 or later.",
    doubt: NO_STATED_FAILURE,
    source: ADVANCED,
  },
  {
    id: "domains-admin-static",
    kinds: ["admin"],
    when: (it) => it.hasTopologyDomains && it.is("network.ipMode.type", "dhcp"),
    fault: "an admin cluster with topology domains takes static addresses",
    fix: "Set the type to static.",
    doubt: NO_STATED_FAILURE,
    source: ADMIN_IN_DOMAINS,
  },
  {
    id: "domains-backup",
    kinds: ["admin"],
    // On 1.31 no advanced cluster has it, which the field table says.
    when: (it) => it.hasTopologyDomains && it.has("clusterBackup.datastore") && it.isOn(">=1.32.0"),
    fault: "an admin cluster with topology domains is not backed up to a datastore",
    fix: "Remove clusterBackup.",
    doubt: "the page on advanced clusters has backups from 1.32",
    source: ADMIN_IN_DOMAINS,
  },
  {
    id: "domains-image",
    when: (it) => it.hasTopologyDomains && hasOtherImage(it, "imageType"),
    withPool: (it, pool) => it.hasTopologyDomains && hasOtherImage(pool, "config.imageType"),
    fault: "the guides to topology domains ask for the image type ubuntu_cgv2",
    fix: "Use ubuntu_cgv2.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/create-user-cluster-topology-domains"),
  },
];

const images: Requirement[] = [
  {
    id: "full-bundle-cgroup-v1",
    kinds: ["admin"],
    when: (it) =>
      it.is("imageType", "ubuntu_containerd", "cos") &&
      it.matches("bundlePath", /-full\.tgz$/) &&
      it.isOn("1.33 - 1.34"),
    fault: "the full bundle has no image with cgroup v1 from 1.33",
    fix: "Use the regular bundle, or an image type with cgroup v2.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("concepts/bundles"),
  },
  {
    id: "windows-on-docker",
    kinds: ["user"],
    withPool: (it, pool) =>
      pool.is("config.imageType", "windows") &&
      it.is("enableWindowsDataplaneV2", false) &&
      it.isOn("1.14 - 1.32") &&
      it.advanced === false,
    fault: "without Dataplane V2 for Windows its nodes run Docker Engine, which ended with 1.12",
    fix: "Set enableWindowsDataplaneV2 to true.",
    doubt: "later references no longer have the field",
    at: "enableWindowsDataplaneV2",
    source: CONTAINERD,
  },
  {
    id: "docker-upgrade",
    kinds: ["user"],
    onChange: (it, was) => it.minors === 1 && was.is("dataplaneV2.windowsDataplaneV2Enabled", false) && it.isOn("1.13"),
    fault: "a cluster with Dataplane V2 for Windows turned off cannot be upgraded to 1.13",
    fix: "Turn it on in an update first, even without a Windows pool.",
    source: CONTAINERD,
  },
  {
    id: "tied-pool-skip",
    kinds: ["user"],
    // A cluster that skips a minor itself has its own finding.
    withPool: [
      (it, pool) => pool.minors === 2 && it.minors < 2 && pool.is("config.imageType", "windows"),
      (it, pool) =>
        pool.minors === 2 &&
        it.minors < 2 &&
        pool.is("config.enableLoadBalancer", true) &&
        pool.was?.is("config.enableLoadBalancer", true),
    ],
    fault: "neither a Windows pool nor one that runs the load balancer may skip a minor",
    fix: "Upgrade the pool one minor at a time.",
    source: docs.vmware("concepts/skip-version-upgrade"),
  },
];

const security: Requirement[] = [
  {
    id: "binary-authorization-release",
    kinds: ["user"],
    when: (it) => it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE") && it.isOn("<1.28.0"),
    fault: "this setting enforces Binary Authorization from 1.28",
    fix: "Upgrade the cluster first.",
    doubt: NO_STATED_FAILURE,
    source: docs.vmware("how-to/binary-authorization-policy"),
  },
  {
    id: "binary-authorization-kubeception",
    kinds: ["user"],
    when: (it) =>
      it.is("binaryAuthorization.evaluationMode", "PROJECT_SINGLETON_POLICY_ENFORCE") &&
      it.is("enableControlPlaneV2", false) &&
      it.isOn("1.28 - 1.31"),
    fault: "Google lists Binary Authorization only for clusters with Controlplane V2",
    fix: "Migrate to Controlplane V2 first.",
    doubt: "the guide to the feature does not ask for it",
    source: ADVANCED,
  },
  {
    id: "encryption-key-lowered",
    onChange: (it, was) =>
      numberAt(it, KEY_VERSION) < numberAt(was, KEY_VERSION) &&
      it.isNot("secretsEncryption.generatedKey.disabled", true) &&
      was.isNot("secretsEncryption.generatedKey.disabled", true),
    fault: "the key version goes down, and a key is rotated by raising it",
    fix: "Keep the version, or raise it.",
    doubt: NO_STATED_FAILURE,
    source: ENCRYPTION,
  },
  {
    id: "encryption-section-removed",
    onChange: (it, was) =>
      was.has("secretsEncryption") &&
      it.isFile &&
      it.lacks("secretsEncryption") &&
      was.isNot("secretsEncryption.generatedKey.disabled", true),
    fault: "the section is removed while the Secrets are encrypted",
    fix: "Keep it, and set generatedKey.disabled to true to decrypt them.",
    doubt: NO_STATED_FAILURE,
    source: ENCRYPTION,
  },
  {
    id: "prepared-secret-version-dropped",
    kinds: ["user"],
    onChange: WITH_PREPARED_SECRET.map(
      (owner) => (it: Facts, was: Facts) =>
        was.matches(`${owner}.secretRef.version`, /^\d+$/) &&
        it.lacks(`${owner}.secretRef.version`) &&
        it.has("preparedSecrets.namespace"),
    ),
    fault: "the version of a prepared secret is dropped, and an update of credentials needs one",
    fix: 'Give a number, or "latest".',
    doubt: "only gkectl update credentials needs it",
    source: docs.vmware("how-to/prepared-credentials"),
  },
];

export const requirements: Requirement[] = [...sizes, ...throughTheApi, ...advancedClusters, ...images, ...security];
