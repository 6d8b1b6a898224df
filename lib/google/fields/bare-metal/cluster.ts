import { pages } from "../../sources";
import {
  absolutePath,
  addresses,
  amount,
  flag,
  former,
  from,
  integer,
  listOf,
  map,
  matching,
  NO_STATED_FAILURE,
  oneOf,
  oneOrMore,
  projectId,
  region,
  section,
  text,
  type PageRows,
  type Requirement,
  type Type,
} from "../row";
import { needsAnnotation } from "./previews";

export const objectRows = from(pages.bmctlReference, {
  apiVersion: { type: text, about: "The object's API group and version." },
  kind: { type: text, about: "The object's kind." },
  "metadata.name": { type: text, about: "The object's name.", api: "name", required: { always: true }, rule: "names" },
  "metadata.namespace": {
    type: matching(/^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$|[A-Z]{3}/, "a Kubernetes namespace"),
    about: "The cluster's namespace, usually cluster-NAME.",
    change: "by rule",
  },
  "metadata.annotations": {
    type: map,
    about: "Kubernetes annotations, some of which turn features on.",
    feeds: ["annotations"],
    rule: "annotations",
  },
  "metadata.labels": { type: map, about: "Kubernetes labels of the object itself." },
  ...Object.fromEntries(
    [
      "uid",
      "resourceVersion",
      "generation",
      "creationTimestamp",
      "deletionTimestamp",
      "deletionGracePeriodSeconds",
      "finalizers",
      "managedFields",
      "ownerReferences",
      "selfLink",
    ].map((key) => [`metadata.${key}`, former()]),
  ),
  status: former(),
});

const ALWAYS = { always: true } as const;

export const clusterRows = from(pages.bmctlReference, {
  "spec.type": {
    type: oneOf("admin", "user", "hybrid", "standalone"),
    about: "What the cluster manages and runs.",
    change: "never",
    rule: "cluster-type",
  },
  "spec.profile": {
    type: oneOf("default", "edge"),
    about: "The edge profile needs fewer resources.",
    default: "default",
    change: "never",
    rule: "required-fields",
  },
  "spec.anthosBareMetalVersion": {
    type: text,
    about: "The cluster's release, in full.",
    api: "bareMetalVersion",
    rule: "version-format",
  },
  "spec.bypassPreflightCheck": { type: flag, about: "Applies changes although preflight fails.", default: false },

  "spec.gkeConnect.projectID": {
    type: projectId,
    about: "The fleet's host project.",
    feeds: ["project"],
    required: ALWAYS,
    change: "never",
  },
  "spec.gkeConnect.location": {
    type: region,
    about: "The region of the fleet membership.",
    versions: ">=1.28.0",
    default: "global",
    change: "never",
  },
  "spec.gkeConnect.connectServiceAccountSecret": former(),
  "spec.gkeConnect.registerServiceAccountSecret": former(),
  "spec.gkeOnPremAPI": { type: section, about: "Enrolment in the GKE On-Prem API.", change: "by rule" },
  "spec.gkeOnPremAPI.enabled": {
    type: flag,
    about: "Enrols the cluster.",
    default: true,
    required: { doubt: "the reference also gives it a default" },
  },
  "spec.gkeOnPremAPI.location": {
    type: region,
    about: "The region that keeps the cluster's metadata.",
    feeds: ["location"],
    inherited: "spec.clusterOperations.location",
    change: "never",
    changeableWhen: (it) => it.is("spec.gkeOnPremAPI.enabled", false),
  },

  "spec.clusterOperations.projectID": {
    type: projectId,
    about: "The project that takes the logs and metrics.",
    required: ALWAYS,
    change: "never",
  },
  "spec.clusterOperations.location": {
    type: region,
    about: "The region that stores the metrics.",
    required: ALWAYS,
    change: "never",
    source: pages.errorReference,
  },
  "spec.clusterOperations.enableApplication": {
    type: flag,
    about: "It no longer has an effect.",
    api: "clusterOperations.enableApplicationLogs",
  },
  "spec.clusterOperations.disableCloudAuditLogging": {
    type: flag,
    about: "Keeps the audit log out of Cloud Audit Logs.",
    default: false,
  },
  "spec.clusterOperations.enableVPC": former(flag),
  "spec.clusterOperations.serviceAccountSecret": former(),

  "spec.proxy": { type: section, about: "The proxy that the cluster's traffic takes.", api: "proxy" },
  "spec.proxy.url": {
    type: text,
    about: "The proxy's address, with its scheme and port.",
    api: ".uri",
    required: { doubt: NO_STATED_FAILURE },
    apiRequired: true,
    rule: "proxy",
  },
  "spec.proxy.noProxy": {
    type: oneOrMore(text),
    about: "The addresses, ranges and domains that bypass the proxy.",
    api: ".noProxies",
    apiKey: "noProxy",
    change: "by rule",
    called: "the proxy's bypass list",
  },
  "spec.maintenanceBlocks.cidrBlocks": {
    type: listOf(addresses),
    about: "The nodes to drain for maintenance.",
    api: "maintenanceConfig.maintenanceAddressCidrBlocks",
    rule: "address-syntax",
  },
  "spec.nodeAccess.loginUser": {
    type: text,
    about: "The user for SSH to the nodes.",
    api: "nodeAccessConfig.loginUser",
    default: "root",
  },
  "spec.osEnvironmentConfig.addPackageRepo": {
    type: flag,
    about: "Adds Docker's package repository to each node.",
    api: "osEnvironmentConfig.packageRepoExcluded",
    inverted: true,
    default: true,
    change: "never",
    called: "the package repository setting",
  },
  "spec.nodePoolUpgradeStrategy.concurrentNodePools": {
    type: integer(0, 1),
    about: "With 1 the pools are upgraded in turn, and with 0 all at once.",
    feeds: ["upgradePolicy"],
    default: 1,
  },
  "spec.nodePoolUpgradeStrategy.pause": {
    type: flag,
    about: "Pauses an upgrade that is under way.",
    versions: ">=1.28.0",
    limits: [{ ...needsAnnotation("upgrade-pause-and-resume", "<1.29.0"), doubt: NO_STATED_FAILURE }],
    default: false,
  },
  "spec.periodicHealthCheck.enable": { type: flag, about: "Runs the periodic health checks.", default: true },
  "spec.kubevirt": former(),
  "spec.credentials": former(),
  "spec.credential": former(),
  "spec.registryMirrors": former(),
  "spec.backup": former(),

  "spec.storage": { type: section, about: "The local persistent volumes.", api: "storage", required: ALWAYS },
  "spec.storage.lvpNodeMounts": {
    type: section,
    about: "Volumes on mounted disks.",
    api: ".lvpNodeMountsConfig",
    apiRequired: true,
  },
  "spec.storage.lvpNodeMounts.path": volume(absolutePath, "Where the disks are mounted.", ".path"),
  // Google's example of what `bmctl get config` writes has three keys of this section in lower case.
  "spec.storage.lvpNodeMounts.storageClassName": {
    ...volume(storageClass(), "The StorageClass of these volumes.", ".storageClass"),
    formerKey: "storageclassname",
  },
  "spec.storage.lvpShare": {
    type: section,
    about: "Volumes in folders of a shared file system.",
    api: ".lvpShareConfig",
    apiRequired: true,
  },
  "spec.storage.lvpShare.path": volume(absolutePath, "Where the folders are made.", ".lvpConfig.path"),
  "spec.storage.lvpShare.storageClassName": {
    ...volume(storageClass(), "The StorageClass of these volumes.", ".lvpConfig.storageClass"),
    formerKey: "storageclassname",
    required: undefined,
    default: "local-shared",
    apiDefault: null,
  },
  "spec.storage.lvpShare.numPVUnderSharedPath": {
    type: { ...amount, zeroIsUnset: true, mayBeQuoted: true },
    about: "How many folders are made.",
    api: ".sharedPathPvCount",
    formerKey: "numpvundersharedpath",
    default: 5,
    apiDefault: null,
    change: "never",
    called: "local storage",
  },
});

function storageClass(): Type {
  return matching(/^[a-z\d](?:[a-z\d.-]*[a-z\d])?$/, "a Kubernetes name");
}

function volume(type: Type, about: string, api: string): PageRows[string] {
  const required: Requirement = { when: (it) => it.has("spec.storage"), always: true };
  return {
    type,
    about,
    api,
    doubt: NO_STATED_FAILURE,
    required,
    apiRequired: true,
    change: "never",
    called: "local storage",
  };
}
