import { pages } from "../../sources";
import {
  addresses,
  flag,
  former,
  from,
  GIVEN,
  host,
  integer,
  keyPath,
  listOf,
  NO_STATED_FAILURE,
  NOT_GIVEN,
  object,
  secret,
  section,
  text,
  type PageRows,
  type Type,
} from "../row";

const key = (what: string): PageRows[string] => ({
  type: keyPath,
  about: `The key file of the ${what} service account.`,
});

/** The first document of a file has no kind, and only bmctl reads it. */
export const headerRows = from(pages.bmctlReference, {
  sshPrivateKeyPath: { type: keyPath, about: "The private key for SSH to the nodes." },
  gcrKeyPath: key("registry"),
  gkeConnectAgentServiceAccountKeyPath: key("Connect agent's"),
  gkeConnectRegisterServiceAccountKeyPath: key("registering"),
  cloudOperationsServiceAccountKeyPath: {
    ...key("logging and monitoring"),
    required: { when: { role: { not: "user" }, ".gkeConnectRegisterServiceAccountKeyPath": GIVEN } },
  },
  gcpAccessToken: former(secret),

  registryMirrors: { type: listOf(section), about: "Mirrors of the system images." },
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
    about: "Private registries for the workloads of a hybrid or standalone cluster.",
    versions: ">=1.29.0",
    limits: [
      {
        when: { role: "user" },
        fault: "a user cluster lists its registries under spec.nodeConfig",
        doubt: NO_STATED_FAILURE,
      },
    ],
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

const family = (path: string, bits: number): PageRows => ({
  [`${path}.cidr`]: {
    type: addresses,
    about: "The range that nodes get their pod addresses from.",
    required: true,
    change: "by rule",
    rule: "pod-addressing",
  },
  [`${path}.perNodeMaskSize`]: {
    type: integer(0, bits),
    about: "The prefix length of each node's slice.",
    required: true,
    change: "by rule",
  },
});

const bgp = (type: Type, about: string): PageRows[string] => ({ type, about, source: pages.bareMetalBgp });

/** These are the fields of the objects that configure a cluster from beside it, of all five kinds together. */
export const companionRows = from(pages.bmctlReference, {
  "spec.ipv4": {
    type: section,
    about: "ClusterCIDRConfig: the IPv4 pod addresses.",
    required: { when: { "..kind": "ClusterCIDRConfig", ".ipv6": NOT_GIVEN } },
  },
  ...family("spec.ipv4", 32),
  ...family("spec.ipv6", 128),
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
  "spec.localASN": bgp(integer(1, 2 ** 32 - 1), "BGPPeer: the cluster's autonomous system."),
  "spec.peerASN": bgp(integer(1, 2 ** 32 - 1), "BGPPeer: the router's autonomous system."),
  "spec.peerIP": bgp(addresses, "BGPPeer: the router's address."),
  "spec.sessions": bgp(integer(1), "BGPPeer: how many sessions it holds."),
  "spec.selectors": bgp(object, "BGPPeer: which gateways hold them."),
  "spec.localIPs": former(),
});
