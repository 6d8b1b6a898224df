import { docs, pages } from "../../sources";
import {
  addresses,
  amount,
  flag,
  former,
  from,
  host,
  integer,
  keyPath,
  listOf,
  matching,
  NO_STATED_FAILURE,
  object,
  oneOf,
  secret,
  section,
  text,
  type Limit,
  type PageRows,
  type Type,
} from "../row";
import { needsAnnotation } from "./previews";

const key = (what: string): PageRows[string] => ({
  type: keyPath,
  about: `The key file of the ${what} service account.`,
});

const authority = (name: "cluster" | "etcd" | "frontProxy", what: string): PageRows =>
  from(docs.bareMetal("how-to/custom-cluster-ca"), {
    [`${name}CACertPath`]: { type: keyPath, about: `The certificate of your own authority for ${what}.` },
    [`${name}CAPrivateKeyPath`]: {
      type: keyPath,
      about: `The private key of your own authority for ${what}.`,
      required: { when: (it) => it.has(`header.${name}CACertPath`), doubt: NO_STATED_FAILURE },
    },
  });

const nodeAgent = (name: string, what: string): PageRows =>
  from(docs.bareMetal("how-to/node-agent"), {
    [`nodeAgent${name}CertificatePath`]: {
      type: keyPath,
      about: `The certificate of Node Agent's ${what}.`,
      versions: ">=1.33.0",
    },
    [`nodeAgent${name}PrivateKeyPath`]: {
      type: keyPath,
      about: `The private key of Node Agent's ${what}.`,
      versions: ">=1.33.0",
    },
  });

const NOT_IN_A_USER_HEADER: Limit = {
  when: (it) => it.isOn("<1.35.0") && it.role === "user",
  fault: "before 1.35 a user cluster lists its registries under spec.nodeConfig",
  doubt: "Google says only that an update loses them here",
};

/** The first document of a file has no kind, and only bmctl reads it. */
export const headerRows = from(pages.bmctlReference, {
  sshPrivateKeyPath: { type: keyPath, about: "The private key for SSH to the nodes." },
  gcrKeyPath: key("registry"),
  gkeConnectAgentServiceAccountKeyPath: key("Connect agent's"),
  gkeConnectRegisterServiceAccountKeyPath: key("registering"),
  cloudOperationsServiceAccountKeyPath: {
    ...key("logging and monitoring"),
    required: {
      when: (it) =>
        it.role !== undefined && it.role !== "user" && it.has("header.gkeConnectRegisterServiceAccountKeyPath"),
    },
  },
  gcpAccessToken: former(secret),
  ...authority("cluster", "the API server's clients"),
  ...authority("etcd", "etcd"),
  ...authority("frontProxy", "aggregated APIs"),
  ...nodeAgent("ServerCA", "authority for servers"),
  ...nodeAgent("ClientCA", "authority for clients"),
  ...nodeAgent("Client", "client"),

  registryMirrors: { type: listOf(section), about: "Mirrors of the system images.", limits: [NOT_IN_A_USER_HEADER] },
  "registryMirrors[].endpoint": {
    type: text,
    about: "The mirror's URL, with /v2 before any namespace.",
    required: true,
    rule: "endpoints",
  },
  "registryMirrors[].caCertPath": { type: keyPath, about: "The certificate of the mirror's authority." },
  "registryMirrors[].pullCredentialConfigPath": {
    type: keyPath,
    about: "The Docker config that holds the mirror's credentials.",
  },
  "registryMirrors[].hosts": {
    type: listOf(host),
    about: "The registries that it stands in for.",
    doubt: NO_STATED_FAILURE,
  },

  privateRegistries: {
    type: listOf(section),
    about: "Private registries for the workloads. A user cluster takes them here from 1.35.",
    versions: ">=1.29.0",
    limits: [needsAnnotation("private-registry", "<1.30.0"), NOT_IN_A_USER_HEADER],
  },
  "privateRegistries[].host": {
    type: text,
    about: "The registry's host and port, without a scheme.",
    required: true,
    rule: "endpoints",
  },
  "privateRegistries[].caCertPath": { type: keyPath, about: "The certificate of the registry's authority." },
  "privateRegistries[].pullCredentialConfigPath": {
    type: keyPath,
    about: "The Docker config that holds the registry's credentials.",
  },
});

const family = (path: string): PageRows => ({
  [`${path}.cidr`]: {
    type: addresses,
    about: "The range that nodes get their pod addresses from.",
    required: true,
    change: "by rule",
    rule: "pod-addressing",
  },
  [`${path}.perNodeMaskSize`]: {
    // `pod-addressing` reports one that is too long.
    type: amount,
    about: "The prefix length of each node's slice.",
    required: true,
    change: "by rule",
  },
});

const bgp = (type: Type, about: string): PageRows[string] => ({ type, about, source: pages.bareMetalBgp });
const ofPeer = (type: Type, about: string): PageRows[string] => ({
  ...bgp(type, about),
  required: { when: (it) => it.is("companions[].kind", "BGPPeer"), doubt: NO_STATED_FAILURE },
});
/** A word in capitals is a placeholder. */
const ipv4 = matching(/^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}$|^[A-Z][A-Z_\d]*$/, "an IPv4 address");

/** These are the fields of the objects that configure a cluster from beside it, of all five kinds together. */
export const companionRows = from(pages.bmctlReference, {
  kind: {
    type: oneOf("ClusterCIDRConfig", "FlatIPMode", "NetworkGatewayGroup", "BGPPeer", "BGPLoadBalancer"),
    about: "The object's kind.",
  },
  "spec.ipv4": {
    type: section,
    about: "ClusterCIDRConfig: the IPv4 pod addresses.",
    required: { when: (it) => it.is("companions[].kind", "ClusterCIDRConfig") && it.lacks("companions[].spec.ipv6") },
  },
  ...family("spec.ipv4"),
  ...family("spec.ipv6"),
  "spec.nodeSelector": { type: object, about: "Which nodes the object applies to." },
  "spec.network": {
    type: text,
    about: "ClusterCIDRConfig: another network than the pods' own, whose addresses these are.",
  },
  "spec.enableBGPIPv4": bgp(flag, "FlatIPMode: announces the IPv4 pod ranges."),
  "spec.enableBGPIPv6": bgp(flag, "FlatIPMode: announces the IPv6 pod ranges."),
  "spec.peerSelector": bgp(object, "Which BGPPeer objects to use."),
  "spec.floatingIPs": {
    ...bgp(listOf(addresses), "NetworkGatewayGroup: the addresses that gateway nodes share."),
    rule: "address-syntax",
  },
  "spec.localASN": ofPeer(integer(1, 2 ** 32 - 1), "BGPPeer: the cluster's autonomous system."),
  "spec.peerASN": ofPeer(integer(1, 2 ** 32 - 1), "BGPPeer: the router's autonomous system."),
  "spec.peerIP": ofPeer(ipv4, "BGPPeer: the router's IPv4 address."),
  "spec.sessions": bgp(integer(1), "BGPPeer: how many sessions it holds."),
  "spec.selectors": bgp(object, "BGPPeer: which gateways hold them."),
  "spec.localIPs": former(),
});
