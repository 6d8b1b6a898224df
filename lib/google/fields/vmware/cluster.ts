import { docs, pages } from "../../sources";
import {
  amount,
  CURRENT,
  flag,
  former,
  host,
  keyPath,
  listOf,
  NO_STATED_FAILURE,
  object,
  oneOf,
  section,
  spelt,
  text,
  type Limit,
  type PageRows,
  type Rows,
} from "../row";
import { imageType, retired } from "./gates";
import { credentials, KEY_FILE, reference, serviceAccountKey, namesItsKeyFiles, type FileKind } from "./shared";

export const clusterRows = (kind: FileKind): Rows =>
  reference(kind, {
    apiVersion: { type: oneOf("v1"), about: "The version of the file's format.", doubt: NO_STATED_FAILURE },
    kind: { type: text, about: "AdminCluster or UserCluster." },
    name: {
      type: text,
      about: "The cluster's name.",
      api: "name",
      ...(kind === "user" && { required: true }),
      rule: "names",
    },
    enableAdvancedCluster: {
      type: flag,
      about: "Makes it an advanced cluster. From 1.33 every new cluster is one.",
      api: "enableAdvancedCluster",
      gates: [
        ...retired("advanced mode off", false, ["1.33", "1.34"], "Set it to true, or leave it out."),
        {
          rule: "version-features",
          value: true,
          when: (it) => it.isOn("<1.31.0"),
          fault: "advanced clusters exist from 1.31, and the cluster is on {version}",
        },
      ],
      change: "by rule",
    },
    "antiAffinityGroups.enabled": {
      type: flag,
      about: "Spreads the nodes over at least three hosts with DRS rules.",
      api: "antiAffinityGroups.aagConfigDisabled",
      inverted: true,
      default: true,
      gates: [
        {
          rule: "version-features",
          value: false,
          when: (it) => it.is("enableAdvancedCluster", true) && it.isOn("1.31"),
          fault: "anti-affinity is on{default}, which an advanced cluster on {version} lacks",
          fix: "Set it to {opposite}, or use 1.32 or later.",
          doubt: kind === "admin" ? "Google states no default for an admin cluster" : undefined,
        },
      ],
    },
    "autoRepair.enabled": {
      type: flag,
      about: "Recreates unhealthy nodes.",
      api: "autoRepairConfig.enabled",
      default: true,
    },
    ...serviceAccountKey(
      "componentAccessServiceAccountKey",
      "component access",
      kind === "admin" ? KEY_FILE : undefined,
    ),
    gcrKeyPath: former(keyPath),

    "privateRegistry.address": {
      type: host,
      about: "The registry that holds the system images.",
      api: "privateRegistryConfig.address",
      ...(kind === "admin"
        ? { required: { when: (it) => it.isOn(CURRENT) }, change: "by rule" }
        : { inherited: true, change: "never" }),
      called: "the registry address",
    },
    ...credentials(
      "privateRegistry",
      "the registry's account",
      kind === "admin" ? { when: (it) => namesItsKeyFiles(it) && it.has("privateRegistry"), always: true } : undefined,
    ),
    "privateRegistry.caCertPath": {
      type: keyPath,
      about: "The certificate of the authority that signed the registry's own.",
      ...(kind === "admin" && {
        required: { when: (it) => it.isOn(CURRENT), doubt: "a registry with a public certificate may do without" },
      }),
    },

    secretsEncryption: {
      type: section,
      about: "Encrypts Secrets at rest, without an outside key service.",
      // The references exclude it on any advanced cluster, but this guide and the page on advanced clusters do not.
      source: docs.vmware("how-to/always-on-secrets-encryption"),
      limits: [
        {
          when: (it) => it.isOn("1.31") && it.advanced && it.isNot("secretsEncryption.generatedKey.disabled", true),
          fault: "an advanced cluster encrypts its Secrets from 1.32",
        },
      ],
    },
    "secretsEncryption.mode": { type: oneOf("GeneratedKey"), about: "Where the key comes from.", required: true },
    "secretsEncryption.generatedKey.keyVersion": {
      type: amount,
      about: "Raise it to rotate the key.",
      required: {
        always: true,
        when: (it) => it.has("secretsEncryption") && it.isNot("secretsEncryption.generatedKey.disabled", true),
      },
    },
    "secretsEncryption.generatedKey.disabled": { type: flag, about: "Turns the encryption off again.", default: false },

    ...(kind === "admin" ? ADMIN : USER),
  });

const PREPARED_IN_PREVIEW: Limit = {
  when: (it) => it.isOn("1.31") && it.advanced && it.hasTopologyDomains === false,
  fault: "an advanced cluster takes prepared secrets from 1.32",
};

const FULL_BUNDLE = /-full\.tgz$/;

const ADMIN: PageRows = {
  bundlePath: {
    type: text,
    about: "The bundle of the release, whose file name gives the cluster's version.",
    feeds: ["onPremVersion"],
    limits: [
      {
        when: (it) =>
          it.isOn("1.31") && it.matches("bundlePath", FULL_BUNDLE) && it.has("privateRegistry") && it.advanced,
        fault: "an advanced cluster with a private registry takes the full bundle from 1.32",
        fix: "Use the regular bundle.",
      },
    ],
    source: docs.vmware("how-to/private-registry"),
  },
  infraConfigFilePath: {
    type: keyPath,
    about: "The vSphere infrastructure file, which turns topology domains on.",
    versions: ">=1.31.0",
  },
  "preparedSecrets.enabled": {
    type: flag,
    about: "Takes credentials from prepared secrets.",
    default: false,
    limits: [PREPARED_IN_PREVIEW],
    source: docs.vmware("how-to/prepared-credentials-admin"),
    change: "never",
  },
  osImageType: {
    ...imageType("admin"),
    about: "The nodes' operating system image.",
    api: "imageType",
    limits: [
      {
        when: (it) =>
          it.isOn("<1.33.0") &&
          it.is("osImageType", "ubuntu_cgv2", "cos_cgv2") &&
          it.matches("bundlePath", FULL_BUNDLE),
        fault: "the full bundle has no image with cgroup v2 before 1.33, so this needs the regular bundle",
        doubt: "Google's tools fill in both this image type and the full bundle",
      },
    ],
  },
  "addonNode.autoResize.enabled": {
    type: flag,
    about: "Resizes the add-on nodes automatically.",
    api: "addonNode.autoResizeConfig.enabled",
    default: false,
    limits: [
      {
        when: (it) => it.isOn(CURRENT) && it.is("controlPlaneNode.replicas", 3) && it.isFile,
        fault: "an HA admin cluster has no add-on nodes from 1.28",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },
  proxy: { type: section, about: "The proxy of this cluster and of its user clusters.", api: "proxy" },
  "proxy.url": {
    type: text,
    about: "The proxy's address, with its scheme and port.",
    api: ".url",
    required: true,
    apiRequired: true,
    change: "by rule",
    rule: "proxy",
  },
  "proxy.noProxy": {
    type: text,
    about: "The addresses, ranges and domains that bypass the proxy, with commas between them.",
    api: ".noProxy",
    required: { when: (it) => it.isOn(CURRENT), doubt: "the reference also calls it optional" },
    change: "never",
    called: "the proxy's bypass list",
  },
  "clusterBackup.datastore": {
    type: text,
    about: "The datastore that takes the cluster's backups.",
    limits: [
      {
        when: (it) => it.isOn("1.31") && it.advanced,
        fault: "an advanced cluster is backed up to a datastore from 1.32",
      },
    ],
  },
  connectivity: former(text),
};

/** No reference has such a key, but a known issue tells users to add it. */
const workaround = (about: string): PageRows[string] => ({
  type: flag,
  about,
  hidden: true,
  source: pages.vmwareKnownIssues,
});

const USER: PageRows = {
  gkeOnPremVersion: {
    type: text,
    about: "The cluster's release, in full.",
    api: "onPremVersion",
    rule: "version-format",
  },
  "preparedSecrets.namespace": {
    type: text,
    about: "The admin cluster's namespace that holds this cluster's prepared secrets.",
    limits: [PREPARED_IN_PREVIEW],
    source: docs.vmware("how-to/prepared-credentials"),
    change: "never",
  },
  enableControlplaneV2: {
    type: flag,
    about: "Runs the control plane on nodes of the cluster's own.",
    api: "enableControlPlaneV2",
    apiDefault: false,
    gates: retired(
      "kubeception (Controlplane V2 off){default}",
      false,
      ["1.30", "1.32"],
      "Enable Controlplane V2, with a control plane IP block.",
    ),
    change: "by rule",
  },
  enableDataplaneV2: {
    type: flag,
    about: "Uses Dataplane V2 in place of Calico.",
    api: "dataplaneV2.dataplaneV2Enabled",
    gates: retired("Dataplane V2 off{default}", false, ["1.30", "1.31"], "Enable Dataplane V2."),
    default: false,
    apiDefault: null,
    change: "by rule",
  },
  enableWindowsDataplaneV2: { ...former(flag), api: "dataplaneV2.windowsDataplaneV2Enabled" },
  "dataplaneV2.forwardMode": {
    type: oneOf("snat", "dsr"),
    about: "How a load balancer node forwards a packet to a pod.",
    default: "snat",
    limits: [
      {
        when: (it) => it.is("dataplaneV2.dataplaneV2Enabled", false),
        fault: "the forwarding mode applies only with Dataplane V2",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },
  advancedNetworking: {
    type: flag,
    about: "Allows egress NAT gateways.",
    api: "dataplaneV2.advancedNetworking",
    default: false,
    change: "never",
    called: "advanced networking",
  },
  multipleNetworkInterfaces: {
    type: flag,
    about: "Gives pods further network interfaces.",
    default: false,
    limits: [
      {
        // With Controlplane V2, or from 1.31, Dataplane V2 is demanded anyway.
        when: (it) =>
          it.isOn("<1.31.0") && it.is("dataplaneV2.dataplaneV2Enabled", false) && it.is("enableControlPlaneV2", false),
        fault: "multiple network interfaces need Dataplane V2",
        doubt: NO_STATED_FAILURE,
      },
    ],
    change: "never",
  },
  disableBundledIngress: {
    type: flag,
    about: "Leaves Google's ingress out.",
    api: "disableBundledIngress",
    default: false,
  },
  "storage.vSphereCSIDisabled": {
    type: flag,
    about: "Leaves the vSphere CSI driver out.",
    api: "storage.vsphereCsiDisabled",
    default: false,
  },
  enableVMTracking: {
    type: flag,
    about: "Tags the cluster's machines in vCenter.",
    api: "vmTrackingEnabled",
    default: false,
    apiDefault: null,
    limits: [
      {
        when: (it) => it.isOn(">=1.31.0 <1.33.0") && it.is("vmTrackingEnabled", true) && it.advanced,
        fault: "an advanced cluster has VM tracking from 1.33",
      },
    ],
    source: docs.vmware("how-to/vm-track-tags"),
    change: "never",
    called: "VM tracking",
  },
  "binaryAuthorization.evaluationMode": {
    type: spelt({ disabled: "DISABLED", project_singleton_policy_enforce: "PROJECT_SINGLETON_POLICY_ENFORCE" }),
    about: "Whether images must pass the project's Binary Authorization policy.",
    api: "binaryAuthorization.evaluationMode",
  },

  nodePools: { type: listOf(section), about: "The pools of worker nodes.", required: true },
  nodePoolUpdatePolicy: {
    type: section,
    about: "How the pools are updated.",
    limits: [
      { when: (it) => it.isOn("1.31") && it.advanced, fault: "an advanced cluster has an update policy from 1.32" },
    ],
  },
  "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": {
    type: amount,
    about: "How many pools are updated at once, where 0 is all of them.",
    default: 0,
    // The reference gives a cluster that is not advanced only 0 or 1, but this guide allows any number.
    source: docs.vmware("how-to/node-pool-update-policy"),
  },
  "nodePoolUpdatePolicy.updateStrategy.rollingUpdate.maxSurge": {
    type: { ...amount, mayBeQuoted: true },
    about: "How many machines of a pool are updated at once.",
    default: 1,
  },
  schedulerConfiguration: {
    type: section,
    about: "Settings for kube-scheduler.",
    versions: ">=1.32.0",
    limits: [{ when: (it) => it.advanced === false, fault: "only an advanced cluster takes scheduler settings" }],
  },
  "schedulerConfiguration.defaultTopologySpreadConstraint": {
    type: object,
    about: "Kubernetes' default constraints for spreading pods.",
    change: "never",
  },
  disableNodeIDVerification: workaround("Lets a node join although its name is not its machine's hostname."),
  disableNodeIDVerificationCSRSigning: workaround("Turns off the signing of certificates by node ID verification."),
  cloudRun: former(),
  enableAnthosNetworkGateway: former(flag),
};
