import { docs, pages } from "../../sources";
import {
  addresses,
  flag,
  from,
  integer,
  listOf,
  NO_STATED_FAILURE,
  oneOf,
  section,
  text,
  type Limit,
  type Type,
} from "../row";
import { ownPoolRows } from "./nodes";

const BUNDLED = ["loadBalancer.metalLbConfig", "loadBalancer.bgpLbConfig"];
const inBundled = (path: string): string[] => BUNDLED.map((block) => `${block}.${path}`);

const asn: Type = { ...integer(1, 2 ** 32 - 1), mayBeQuoted: true };
const ONLY_WITH_BGP: Limit[] = [
  {
    when: (it) => it.isFile && it.isNot("spec.loadBalancer.type", "bgp"),
    fault: "this counts only with the type bgp",
    doubt: NO_STATED_FAILURE,
  },
];

export const networkRows = from(pages.bmctlReference, {
  "spec.clusterNetwork": { type: section, about: "The cluster's own addresses.", api: "networkConfig" },
  "spec.clusterNetwork.pods.cidrBlocks": {
    type: listOf(addresses),
    about: "The range of the pods' addresses.",
    api: ".islandModeCidr.podAddressCidrBlocks",
    apiDefault: null,
    change: "never",
    changeableWhen: (it) => it.is("spec.clusterNetwork.flatIPv4", true),
    called: "the pod range",
    rule: "cidr-syntax",
  },
  "spec.clusterNetwork.services.cidrBlocks": {
    type: listOf(addresses),
    about: "The range of the Services' addresses. An IPv6 range turns dual stack on.",
    api: ".islandModeCidr.serviceAddressCidrBlocks",
    change: "by rule",
    rule: "cidr-syntax",
  },
  "spec.clusterNetwork.advancedNetworking": {
    type: flag,
    about: "Runs the network gateway, which BGP and egress NAT need.",
    api: ".advancedNetworking",
    default: false,
    change: "by rule",
    called: "advanced networking",
  },
  "spec.clusterNetwork.bundledIngress": {
    type: flag,
    about: "Runs Google's ingress.",
    api: "disableBundledIngress",
    inverted: true,
    versions: ">=1.13.0",
    default: true,
  },
  "spec.clusterNetwork.flatIPv4": {
    type: flag,
    about: "Gives pods addresses of the network itself.",
    default: false,
    change: "never",
  },
  "spec.clusterNetwork.forwardMode": {
    type: oneOf("snat", "dsr"),
    about: "How a load balancer node forwards a packet to a pod.",
    default: "snat",
    change: "never",
    // The upgrade to 1.28 turns the preview's annotation into this field.
    changeableWhen: (it) =>
      it.isOn("<1.28.0") && it.hasAnnotation("preview.baremetal.cluster.gke.io/dpv2-lbmode-dsr", "enable"),
    source: docs.bareMetal("how-to/lb-network-mode"),
  },
  "spec.clusterNetwork.multipleNetworkInterfaces": {
    type: flag,
    about: "Gives pods further network interfaces.",
    api: ".multipleNetworkInterfacesConfig.enabled",
    default: false,
    change: "never",
    called: "multiple network interfaces",
    gates: [
      {
        rule: "version-features",
        value: true,
        when: (it) => it.role === "admin" && it.isOn("<1.34.0"),
        fault: "an admin cluster has multiple network interfaces from 1.34, and this one is on {version}",
      },
    ],
  },
  "spec.clusterNetwork.sriovOperator": {
    type: flag,
    about: "Runs the operator for SR-IOV.",
    api: ".srIovConfig.enabled",
    default: false,
    limits: [
      {
        when: (it) => it.role === "admin",
        fault: "SR-IOV is for clusters that run workloads",
        doubt: NO_STATED_FAILURE,
      },
      {
        when: (it) => it.isNot("networkConfig.multipleNetworkInterfacesConfig.enabled", true),
        fault: "SR-IOV works through multiple network interfaces, which are off",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },

  "spec.loadBalancer": { type: section, about: "How the API server and Services are reached.", api: "loadBalancer" },
  "spec.loadBalancer.mode": {
    type: oneOf("bundled", "manual"),
    about: "Whether the load balancer is Google's or your own.",
    feeds: ["loadBalancer.manualLbConfig"],
    required: { always: true },
    change: "by rule",
    rule: "required-fields",
  },
  "spec.loadBalancer.type": {
    type: oneOf("layer2", "bgp"),
    about: "How the bundled load balancer announces addresses.",
    default: "layer2",
    limits: [
      {
        when: (it) => it.is("spec.loadBalancer.mode", "manual"),
        fault: "this counts only with the mode bundled",
        doubt: NO_STATED_FAILURE,
      },
    ],
    change: "by rule",
    rule: "required-fields",
  },
  "spec.loadBalancer.ports.controlPlaneLBPort": {
    type: integer(1, 65535),
    about: "The port of the control plane VIP.",
    api: ".portConfig.controlPlaneLoadBalancerPort",
    required: { always: true },
    apiRequired: true,
    change: "never",
    called: "the control plane port",
    rule: "load-balancer-ports",
  },
  "spec.loadBalancer.vips": { type: section, about: "The virtual addresses.", api: ".vipConfig" },
  "spec.loadBalancer.vips.controlPlaneVIP": {
    type: addresses,
    about: "The address of the API server.",
    api: ".controlPlaneVip",
    apiDefault: null,
    change: "never",
    called: "the control plane VIP",
    rule: "address-syntax",
  },
  "spec.loadBalancer.vips.ingressVIP": {
    type: addresses,
    about: "The address of the bundled ingress.",
    api: ".ingressVip",
    apiDefault: null,
    change: "never",
    changeableWhen: (it) => it.is("disableBundledIngress", true),
    called: "the ingress VIP",
    rule: "address-syntax",
  },

  "spec.loadBalancer.addressPools": {
    type: listOf(section),
    about: "The addresses that Services may be given.",
    api: inBundled("addressPools"),
    change: "by rule",
    rule: "address-pools",
  },
  "spec.loadBalancer.addressPools[].name": {
    type: text,
    about: "The pool's name.",
    api: ".pool",
    rule: "address-pools",
  },
  "spec.loadBalancer.addressPools[].addresses": {
    type: listOf(addresses),
    about: "CIDRs, or ranges as first-last.",
    api: ".addresses",
    rule: "address-pools",
  },
  "spec.loadBalancer.addressPools[].avoidBuggyIPs": {
    type: flag,
    about: "Gives out no address that ends in .0 or .255.",
    api: ".avoidBuggyIps",
    default: false,
  },
  "spec.loadBalancer.addressPools[].manualAssign": {
    type: flag,
    about: "Gives an address only to a Service that asks for it.",
    api: ".manualAssign",
    default: false,
  },

  "spec.loadBalancer.localASN": {
    type: asn,
    about: "The cluster's autonomous system.",
    api: ".bgpLbConfig.asn",
    limits: ONLY_WITH_BGP,
    rule: "bgp-peers",
  },
  "spec.loadBalancer.bgpPeers": {
    type: listOf(section),
    about: "The routers that the control plane peers with.",
    api: ".bgpLbConfig.bgpPeerConfigs",
    limits: ONLY_WITH_BGP,
    rule: "bgp-peers",
  },
  "spec.loadBalancer.bgpPeers[].ip": {
    type: addresses,
    about: "The router's IPv4 address.",
    api: ".ipAddress",
    rule: "address-syntax",
  },
  "spec.loadBalancer.bgpPeers[].asn": {
    type: asn,
    about: "The router's autonomous system.",
    api: ".asn",
    rule: "bgp-peers",
  },
  "spec.loadBalancer.bgpPeers[].controlPlaneNodes": {
    type: listOf(addresses),
    about: "The nodes that peer with it. Left out, all do.",
    api: ".controlPlaneNodes",
    inherited: true,
    rule: "bgp-peers",
  },

  "spec.loadBalancer.nodePoolSpec": {
    type: section,
    about: "Nodes for the load balancer. Left out, it runs on the control plane.",
    api: inBundled("loadBalancerNodePoolConfig.nodePoolConfig"),
    change: "by rule",
  },
  ...ownPoolRows("spec.loadBalancer.nodePoolSpec"),
});
