import { docs, pages } from "../../sources";
import {
  addresses,
  CURRENT,
  domainName,
  flag,
  former,
  from,
  listOf,
  matching,
  NO_STATED_FAILURE,
  oneOf,
  section,
  text,
  type PageRows,
  type Rows,
} from "../row";
import { reference, isWithoutDomains, type FileKind } from "./shared";

/** A slash may stand in a full path, and a percent sign only in one of the three escapes. */
const networkName = matching(
  /^(?:[^\\%]|%(?:2f|5c|25))*$/i,
  "a network name with %5c for a backslash and %25 for a percent sign",
);

export function networkRows(kind: FileKind): Rows {
  const controlPlane = `networkConfig.${kind === "admin" ? "haControlPlaneConfig" : "controlPlaneV2Config"}.controlPlaneIpBlock`;
  return reference(kind, {
    network: { type: section, about: "The cluster's addresses.", api: "networkConfig" },
    "network.podCIDR": {
      type: addresses,
      about: "The range of the pods' addresses.",
      api: ".podAddressCidrBlocks",
      ...(kind === "user" && { default: "192.168.0.0/16", apiDefault: null }),
      change: "never",
      called: "the pod range",
      rule: "cidr-syntax",
    },
    "network.serviceCIDR": {
      type: addresses,
      about: "The range of the Services' addresses.",
      api: ".serviceAddressCidrBlocks",
      change: "never",
      called: "the service range",
      rule: "cidr-syntax",
    },
    "network.vCenter.networkName": {
      type: networkName,
      about: "The vSphere network of the nodes.",
      api: ".vcenterNetwork",
      ...(kind === "admin" ? { required: { when: isWithoutDomains, always: true } } : { inherited: true }),
      apiDefault: null,
      limits: [
        {
          when: (it) => it.isFile && it.matches("network.vCenter.networkName", /^[^/]+\//),
          fault: "a slash in a network's name is written %2f, and a full path starts with one",
          doubt: "it may be a relative path",
        },
      ],
      change: "never",
      called: "the vCenter network",
    },

    "network.hostConfig": {
      type: section,
      about: "What nodes with static addresses cannot learn from DHCP.",
      api: ".hostConfig",
      apiDefault: null,
    },
    "network.hostConfig.dnsServers": {
      type: listOf(addresses, 3),
      about: "Up to three DNS servers.",
      api: ".dnsServers",
      apiDefault: null,
      change: "never",
      called: "the DNS servers",
      rule: "dns-ntp",
    },
    "network.hostConfig.ntpServers": {
      type: listOf(domainName),
      about: "The time servers.",
      api: ".ntpServers",
      doubt: NO_STATED_FAILURE,
      apiDefault: null,
      change: "never",
      called: "the NTP servers",
    },
    "network.hostConfig.searchDomainsForDNS": {
      type: listOf(domainName),
      about: "The DNS search list.",
      api: ".dnsSearchDomains",
      doubt: NO_STATED_FAILURE,
      change: "never",
      called: "the DNS search domains",
    },

    "network.ipMode.type": {
      type: oneOf("dhcp", "static"),
      about: "Whether the nodes get their addresses from DHCP or from the IP block file.",
      feeds: ["networkConfig.dhcpIpConfig"],
      default: "dhcp",
      change: "by rule",
      rule: "required-fields",
    },
    "network.ipMode.ipBlockFilePath": {
      type: text,
      about: "The file that lists the static addresses.",
      feeds: ["networkConfig.staticIpConfig"],
      required:
        kind === "user"
          ? {
              when: (it) => it.is("network.ipMode.type", "static"),
              doubt: "Google's own example for an older release has none",
              certainWhen: (it) => it.isOn(CURRENT),
            }
          : { when: (it) => it.has("infraConfigFilePath"), always: true },
    },

    "network.controlPlaneIPBlock": {
      type: section,
      about: "The addresses of the control plane nodes.",
      api: controlPlane,
      rule: "control-plane-replicas",
    },
    "network.controlPlaneIPBlock.netmask": {
      type: text,
      about: "Their netmask, such as 255.255.255.0.",
      api: ".netmask",
      change: "by rule",
      rule: "address-syntax",
    },
    "network.controlPlaneIPBlock.gateway": {
      type: addresses,
      about: "Their default gateway.",
      api: ".gateway",
      change: "by rule",
      rule: "address-syntax",
    },
    "network.controlPlaneIPBlock.ips": {
      type: listOf(section),
      about: "One entry for each replica.",
      api: ".ips",
      change: "by rule",
    },
    "network.controlPlaneIPBlock.ips[].ip": {
      type: addresses,
      about: "The node's address.",
      api: ".ip",
      rule: "address-syntax",
    },
    "network.controlPlaneIPBlock.ips[].hostname": {
      type: hostname,
      about: "The node's name, which is unique within vCenter.",
      api: ".hostname",
      ...(kind === "admin" && {
        required: {
          when: (it) => isWithoutDomains(it) && it.controlPlaneNodes === 3,
          doubt: "the reference also calls it optional",
        },
      }),
      doubt: NO_STATED_FAILURE,
    },
    // The templates of 1.31.0 have it, where it means nothing.
    "network.controlPlaneIPBlock.ips[].isControlPlane": { ...former(), source: pages.vmwareKnownIssues },

    ...(kind === "user" && INTERFACES),
  });
}

const hostname = matching(/^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$|^[A-Z\d_]+$/i, "a host name");

const INTERFACES: PageRows = {
  "network.additionalNodeInterfaces": {
    type: listOf(section),
    about: "The nodes' further network interfaces.",
    required: { when: (it) => it.is("multipleNetworkInterfaces", true) },
    limits: [
      {
        when: (it) => it.isNot("multipleNetworkInterfaces", true),
        fault: "further interfaces count only with multipleNetworkInterfaces",
        doubt: NO_STATED_FAILURE,
      },
    ],
    change: "never",
  },
  "network.additionalNodeInterfaces[].networkName": {
    type: networkName,
    about: "The interface's vSphere network.",
    required: { when: (it) => it.is("multipleNetworkInterfaces", true) },
    change: "never",
  },
  "network.additionalNodeInterfaces[].type": {
    type: oneOf("dhcp", "static", "none"),
    about: "How the interface gets its address.",
    required: { when: (it) => it.is("multipleNetworkInterfaces", true) },
    change: "never",
  },
  "network.additionalNodeInterfaces[].ipBlockFilePath": {
    type: text,
    about: "The file that lists its static addresses.",
    required: {
      when: (it) =>
        it.is("multipleNetworkInterfaces", true) && it.is("network.additionalNodeInterfaces[].type", "static"),
    },
    change: "never",
    changeDoubt: "the other file may list the same addresses",
  },
};

export const ipBlockFileRows = from(docs.vmware("how-to/ip-block-file"), {
  blocks: { type: listOf(section), about: "One entry for each subnet." },
  "blocks[].netmask": { type: text, about: "The subnet's mask, such as 255.255.255.0.", rule: "address-syntax" },
  "blocks[].gateway": { type: addresses, about: "The subnet's default gateway.", rule: "address-syntax" },
  "blocks[].ips": { type: listOf(section), about: "The addresses that nodes may take." },
  "blocks[].ips[].ip": { type: addresses, about: "One address, or a CIDR.", rule: "address-syntax" },
  "blocks[].ips[].hostname": {
    type: hostname,
    about: "The name of the node that takes a single address.",
    doubt: NO_STATED_FAILURE,
  },
  "blocks[].ips[].isControlPlane": {
    type: flag,
    about: "With topology domains, keeps the address for a control plane node.",
    default: false,
  },
  "hostconfig.dns": former(text),
  "hostconfig.otherdns": former(listOf(text)),
  "hostconfig.tod": former(text),
  "hostconfig.othertod": former(listOf(text)),
  "hostconfig.searchdomainsfordns": former(listOf(text)),
});
