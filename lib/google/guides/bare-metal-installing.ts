import type { Facts } from "../condition";
import { NO_STATED_FAILURE } from "../fields/row";
import { docs, pages } from "../sources";
import { differ, type Requirement } from "./row";

const ADMIN_GUIDE = docs.bareMetal("installing/creating-clusters/admin-cluster-creation");
const KEYLESS_GUIDE = docs.bareMetal("installing/wi-cluster-auth");
const MIRROR_GUIDE = docs.bareMetal("installing/registry-mirror");

const SSH_KEY = "header.sshPrivateKeyPath";
const REGISTRY_KEY = "header.gcrKeyPath";
const AGENT_KEY = "header.gkeConnectAgentServiceAccountKeyPath";
const REGISTER_KEY = "header.gkeConnectRegisterServiceAccountKeyPath";
const LOGGING_KEY = "header.cloudOperationsServiceAccountKeyPath";
const REGISTRY_LISTS = [
  { list: "registryMirrors", address: "registryMirrors[].endpoint" },
  { list: "privateRegistries", address: "privateRegistries[].host" },
] as const;

const ONLY_AT_CREATION = "a cluster that exists already keeps its keys in Secrets";
const REFERENCE_ALLOWS = "the API's reference allows it";

/** A user cluster inherits whichever keys its file leaves out. */
const managesItself = ({ role }: Facts): boolean | undefined =>
  role === "admin" || role === "hybrid" || role === "standalone";

/** The SSH key shows that the head of the file is there, and that the other keys were left out on purpose. */
const namesNoAccountKey = (it: Facts): boolean | undefined =>
  it.has(SSH_KEY) && it.lacks(AGENT_KEY) && it.lacks(REGISTER_KEY) && it.lacks(LOGGING_KEY) && managesItself(it);

function membershipLocation(it: Facts): string | undefined {
  return /^projects\/[^/]+\/locations\/([^/]+)\//.exec(String(it.valueAt("adminClusterMembership")))?.[1];
}

export const requirements: Requirement[] = [
  {
    id: "dual-stack-through-api",
    when: (it) => it.throughProvider && it.isDualStack && !it.exists,
    at: "networkConfig.islandModeCidr.serviceAddressCidrBlocks",
    fault: "the On-Prem API does not support dual stack, and a service range is IPv6",
    fix: "Remove the IPv6 range, or manage the cluster with bmctl.",
    doubt: "a cluster that bmctl made may be imported with it",
    source: docs.bareMetal("installing/cluster-lifecycle-management-tools"),
  },
  {
    id: "system-storage-class",
    when: [
      (it) => it.is("storage.lvpShareConfig.lvpConfig.storageClass", "anthos-system"),
      (it) => it.is("storage.lvpNodeMountsConfig.storageClass", "anthos-system"),
    ],
    fault: "the StorageClass anthos-system is reserved for the system's own pods",
    fix: "Give the local volumes a StorageClass of their own.",
    doubt: "Google forbids it without stating a failure",
    source: docs.bareMetal("installing/storage"),
  },
  {
    id: "admin-storage-through-api",
    kinds: ["admin"],
    when: (it) => it.throughProvider && it.lacks("storage"),
    fault: "the guide requires local storage on an admin cluster",
    fix: "Set storage.lvpShareConfig and storage.lvpNodeMountsConfig.",
    doubt: "the provider takes an admin cluster without it",
    source: docs.bareMetal("installing/creating-clusters/create-admin-cluster-api"),
  },
  {
    id: "proxy-port-through-api",
    when: (it) => it.throughProvider && it.matches("proxy.uri", /^https?:\/\/[\w.-]+\/?$/),
    fault: "the proxy's address has no port",
    fix: "Add the port, even if it is the scheme's default.",
    doubt: NO_STATED_FAILURE,
    source: pages.bareMetalUserGuide,
  },

  // The patterns leave out every name that the rule `names` reports.
  {
    id: "dot-in-user-cluster-name",
    kinds: ["user"],
    when: (it) => it.throughProvider && it.matches("name", /^(?=.*\.)[a-z][a-z\d.-]{0,38}[a-z\d]$/),
    fault: "the guide allows no dot in a user cluster's name",
    fix: "Use hyphens in the name of a new cluster.",
    doubt: REFERENCE_ALLOWS,
    source: pages.bareMetalUserGuide,
  },
  {
    id: "pool-name-length",
    kinds: ["pool"],
    when: (it) => it.throughProvider && it.matches("name", /^[a-z\d-]{41,63}$/),
    fault: "the guide allows a pool's name at most 40 characters",
    fix: "Give a new pool a shorter name.",
    doubt: REFERENCE_ALLOWS,
    source: pages.bareMetalUserGuide,
  },
  {
    id: "pool-name-ends",
    kinds: ["pool"],
    when: (it) =>
      it.throughProvider &&
      it.matches("name", /^(?=[\d-]|.*-$)(?![\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$)[a-z\d-]{1,40}$/),
    fault: "the guide requires a letter first in a pool's name, and a letter or digit last",
    fix: "Give a new pool a name of that form.",
    doubt: REFERENCE_ALLOWS,
    source: pages.bareMetalUserGuide,
  },
  {
    id: "admin-membership-location",
    kinds: ["user"],
    withAdmin: [
      (it, admin) =>
        it.throughProvider && admin.isFile && differ(admin.valueAt("spec.gkeConnect.location"), membershipLocation(it)),
      // Regional memberships came with 1.28.
      (it, admin) =>
        it.throughProvider &&
        admin.throughProvider &&
        admin.isOn("<1.28.0") &&
        differ("global", membershipLocation(it)),
    ],
    at: "adminClusterMembership",
    fault: "the membership is not in the location where the admin cluster is registered",
    fix: "Take the location from `gcloud container fleet memberships list`.",
    doubt: "it may be that of another admin cluster of the same name",
    source: pages.bareMetalUserGuide,
  },

  {
    id: "ssh-key",
    // Node Agent can take the place of SSH.
    when: (it) =>
      (it.has(REGISTER_KEY) || it.has(REGISTRY_KEY)) &&
      it.lacks(SSH_KEY) &&
      it.lacks("header.nodeAgentClientCertificatePath") &&
      it.lacks("header.nodeAgentClientCACertificatePath") &&
      managesItself(it),
    at: SSH_KEY,
    fault: "the file names service account keys, and no key for SSH to the nodes",
    fix: "Set sshPrivateKeyPath.",
    doubt: ONLY_AT_CREATION,
    source: ADMIN_GUIDE,
  },
  {
    id: "connect-keys",
    when: [
      (it) => it.has(REGISTER_KEY) && it.lacks(AGENT_KEY) && managesItself(it),
      (it) => (it.has(AGENT_KEY) || it.has(LOGGING_KEY)) && it.lacks(REGISTER_KEY) && managesItself(it),
    ],
    fault: "a cluster with service account keys needs one for the Connect agent and one for registering",
    fix: "Set both gkeConnectAgentServiceAccountKeyPath and gkeConnectRegisterServiceAccountKeyPath.",
    doubt: ONLY_AT_CREATION,
    source: ADMIN_GUIDE,
  },
  {
    id: "registry-key",
    when: (it) =>
      it.has(REGISTER_KEY) &&
      it.lacks(REGISTRY_KEY) &&
      it.lacks("header.registryMirrors") &&
      it.lacks("spec.nodeConfig.registryMirrors") &&
      managesItself(it),
    at: REGISTRY_KEY,
    fault: "a cluster with service account keys needs one for Artifact Registry, unless it has a registry mirror",
    fix: "Set gcrKeyPath.",
    doubt: ONLY_AT_CREATION,
    source: MIRROR_GUIDE,
  },
  {
    id: "keyless-before-preview",
    when: (it) => namesNoAccountKey(it) && it.isOn("<1.30.0"),
    fault: "the file names no keys for Connect or logging, and only a cluster from 1.30 can do without them",
    fix: "Name the key files, or create the cluster on 1.30 or later.",
    doubt: ONLY_AT_CREATION,
    source: KEYLESS_GUIDE,
  },
  {
    id: "keys-dropped",
    // From 1.33 an annotation turns the mode on.
    onChange: (it, was) => was.has(REGISTER_KEY) && namesNoAccountKey(it) && it.isOn(">=1.30.0 <1.33.0"),
    at: REGISTER_KEY,
    fault: "a cluster with service account keys cannot move to Workload Identity cluster authentication",
    fix: "Keep the keys, or create a new cluster.",
    doubt: "the file shows that mode only by the keys that it lacks",
    source: KEYLESS_GUIDE,
  },

  {
    id: "registries-overridden",
    onChange: REGISTRY_LISTS.map(
      ({ list, address }) =>
        (it, was) =>
          was.has(`header.${list}`) &&
          was.has(`spec.nodeConfig.${list}`) &&
          (it.changes(`spec.nodeConfig.${list}`) || it.changes(`spec.nodeConfig.${address}`)) &&
          it.keeps(`header.${list}`) &&
          it.keeps(`header.${address}`) &&
          it.isOn(">=1.35.0"),
    ),
    fault: "the registries change under spec.nodeConfig, and those at the head of the file override them",
    fix: "Make the same change at the head of the file.",
    doubt: "the registries at the head may be meant to stay",
    source: MIRROR_GUIDE,
  },
  {
    id: "registries-half-removed",
    onChange: REGISTRY_LISTS.map(
      ({ list, address }) =>
        (it, was) =>
          was.has(`header.${list}`) &&
          it.has(`spec.nodeConfig.${list}`) &&
          it.lacks(`header.${list}`) &&
          it.keeps(`spec.nodeConfig.${list}`) &&
          it.keeps(`spec.nodeConfig.${address}`) &&
          it.isOn(">=1.35.0"),
    ),
    fault: "the registries are gone from the head of the file, and stay in use while spec.nodeConfig lists them",
    fix: "To stop using them, remove them here too.",
    doubt: "they may be meant to stay",
    source: MIRROR_GUIDE,
  },
];
