import { ALWAYS } from "../../condition";
import type { Values } from "../paths";
import {
  addresses,
  CURRENT,
  flag,
  former,
  integer,
  listOf,
  NO_STATED_FAILURE,
  oneOf,
  section,
  text,
  type PageRows,
  type Row,
  type Rows,
} from "../row";
import { retired } from "./gates";
import { credentials, reference, namesItsKeyFiles, type FileKind } from "./shared";

type Kind = Values["loadBalancer.kind"];

const whenKindIs = (kind: Kind, more = ALWAYS): Row["required"] => ({
  when: (it) => it.isOn(CURRENT) && it.is("loadBalancer.kind", kind) && more(it),
  always: true,
});

/** The kind decides, so a section of another kind is only a leftover. */
const onlyFor = (kind: Kind): Row["limits"] => [
  {
    when: (it) => it.isOn(CURRENT) && it.isFile && it.has("loadBalancer.kind") && it.isNot("loadBalancer.kind", kind),
    fault: `this section counts only for the kind ${kind}`,
    doubt: NO_STATED_FAILURE,
  },
];

const nodePort = (api: string, what: string): PageRows[string] => ({
  type: { ...integer(30000, 32767), zeroIsUnset: true },
  about: `The node port of ${what}.`,
  api,
  apiDefault: null,
  change: "never",
  called: "a node port",
  rule: "load-balancer-ports",
});

/** The template of an admin cluster lists these ports too, each as 0. */
const userNodePort = (
  kind: FileKind,
  key: "ingressHTTPNodePort" | "ingressHTTPSNodePort" | "konnectivityServerNodePort",
  api: string,
  what: string,
): PageRows => ({
  [`loadBalancer.manualLB.${key}`]: {
    ...nodePort(api, what),
    ...(kind === "admin" && {
      limits: [
        {
          when: (it) =>
            it.isOn(CURRENT) && it.is("loadBalancer.kind", "ManualLB") && it.exceeds(`loadBalancer.manualLB.${key}`, 0),
          fault: "an admin cluster does not use this node port",
          doubt: NO_STATED_FAILURE,
        },
      ],
    }),
  },
});

export const loadBalancerRows = (kind: FileKind): Rows =>
  reference(kind, {
    loadBalancer: { type: section, about: "How the API server and Services are reached.", api: "loadBalancer" },
    "loadBalancer.kind": {
      type: oneOf("MetalLB", "ManualLB", "F5BigIP", "Seesaw"),
      about: "Which load balancer the cluster uses.",
      feeds: ["loadBalancer.metalLbConfig"],
      required: { always: true },
      change: "by rule",
      rule: "required-fields",
    },
    "loadBalancer.vips": { type: section, about: "The virtual addresses.", api: ".vipConfig" },
    "loadBalancer.vips.controlPlaneVIP": {
      type: addresses,
      about: "The address of the API server.",
      api: ".controlPlaneVip",
      apiDefault: null,
      change: "never",
      called: "the control plane VIP",
      rule: "address-syntax",
    },
    "loadBalancer.vips.ingressVIP":
      kind === "user"
        ? {
            type: addresses,
            about: "The address of the bundled ingress.",
            api: ".ingressVip",
            apiDefault: null,
            change: "never",
            changeableWhen: (it) => it.is("disableBundledIngress", true),
            called: "the ingress VIP",
            rule: "address-syntax",
          }
        : former(text),
    "loadBalancer.vips.addonsVIP": { ...former(addresses), ...(kind === "admin" && { api: ".addonsVip" }) },

    "loadBalancer.manualLB": {
      type: section,
      about: "The node ports that your own load balancer forwards to.",
      api: ".manualLbConfig",
      limits: onlyFor("ManualLB"),
    },
    ...userNodePort(kind, "ingressHTTPNodePort", ".ingressHttpNodePort", "the ingress for HTTP"),
    ...userNodePort(kind, "ingressHTTPSNodePort", ".ingressHttpsNodePort", "the ingress for HTTPS"),
    "loadBalancer.manualLB.controlPlaneNodePort": nodePort(
      ".controlPlaneNodePort",
      "a control plane that runs in the admin cluster",
    ),
    ...userNodePort(
      kind,
      "konnectivityServerNodePort",
      ".konnectivityServerNodePort",
      "that control plane's Konnectivity server",
    ),
    "loadBalancer.manualLB.addonsNodePort":
      kind === "admin" ? { ...nodePort(".addonsNodePort", "the add-ons"), hidden: true } : former(),

    "loadBalancer.f5BigIP": {
      type: section,
      about: "The integrated F5 load balancer, which new clusters cannot have.",
      api: ".f5Config",
      limits: onlyFor("F5BigIP"),
      gates: retired(
        "integrated F5",
        undefined,
        ["1.30", "1.32"],
        "Use the F5 as a manual load balancer, or use MetalLB.",
      ),
    },
    "loadBalancer.f5BigIP.address": {
      type: text,
      about: "The F5's address.",
      api: ".address",
      ...ofAdmin(kind, "the F5 address"),
      rule: "load-balancer-mode",
    },
    "loadBalancer.f5BigIP.partition": {
      type: text,
      about: "The cluster's partition.",
      api: ".partition",
      ...ofAdmin(kind, "the F5 partition"),
      rule: "load-balancer-mode",
    },
    "loadBalancer.f5BigIP.snatPoolName": {
      type: text,
      about: "The SNAT pool, if there is one.",
      api: ".snatPool",
      ...ofAdmin(kind, "the SNAT pool"),
    },
    ...credentials("loadBalancer.f5BigIP", "the F5 account", whenKindIs("F5BigIP", namesItsKeyFiles)),

    "loadBalancer.seesaw": {
      type: section,
      about: "The Seesaw load balancer, which new clusters cannot have.",
      api: ".seesawConfig",
      limits: onlyFor("Seesaw"),
      gates: retired("Seesaw", undefined, [kind === "admin" ? "1.28" : "1.30", "1.32"], "Migrate to MetalLB."),
    },
    "loadBalancer.seesaw.ipBlockFilePath": {
      type: text,
      about: "The file that lists the addresses of Seesaw's machines.",
      feeds: ["loadBalancer.seesawConfig.ipBlocks"],
      rule: "seesaw",
    },
    "loadBalancer.seesaw.vrid": {
      type: integer(1, 255),
      about: "The virtual router's number, which is unique in its VLAN.",
      ...OF_SEESAW,
      called: "Seesaw's vrid",
      rule: "seesaw",
    },
    "loadBalancer.seesaw.masterIP": {
      type: addresses,
      about: "The address of the active machine.",
      api: ".masterIp",
      ...OF_SEESAW,
      called: "Seesaw's master IP",
      rule: "seesaw",
    },
    "loadBalancer.seesaw.cpus": {
      type: integer(),
      about: "The vCPUs of each machine.",
      required: whenKindIs("Seesaw"),
    },
    "loadBalancer.seesaw.memoryMB": {
      type: integer(),
      about: "The memory of each machine, in MiB.",
      required: whenKindIs("Seesaw"),
    },
    "loadBalancer.seesaw.vCenter.networkName": {
      type: text,
      about: "The machines' vSphere network.",
      inherited: true,
      ...OF_SEESAW,
    },
    "loadBalancer.seesaw.enableHA": {
      type: flag,
      about: "Runs two machines in place of one.",
      api: ".enableHa",
      default: false,
      ...OF_SEESAW,
    },
    "loadBalancer.seesaw.disableVRRPMAC": {
      type: flag,
      about: "Fails over by gratuitous ARP in place of MAC learning.",
      default: true,
      limits: [
        {
          when: (it) =>
            it.isOn(CURRENT) && it.is("loadBalancer.kind", "Seesaw") && it.is("loadBalancer.seesaw.enableHA", true),
          fault: "a pair of Seesaw machines needs this on from vSphere 7",
          doubt: "the file does not show the vSphere version",
        },
      ],
      ...OF_SEESAW,
    },
    "loadBalancer.seesaw.antiAffinityGroups": former(),

    ...(kind === "user" ? METAL_LB : { "loadBalancer.metalLB": former() }),
  });

const OF_SEESAW: Partial<Row> = { change: "never", changeableWhen: (it) => it.isNot("loadBalancer.kind", "Seesaw") };

const ofAdmin = (kind: FileKind, called: string): Partial<Row> =>
  kind === "admin" ? { change: "never in files", apiDefault: null, called } : {};

const METAL_LB: PageRows = {
  "loadBalancer.metalLB": {
    type: section,
    about: "The bundled load balancer.",
    api: ".metalLbConfig",
    limits: onlyFor("MetalLB"),
  },
  "loadBalancer.metalLB.addressPools": {
    type: listOf(section),
    about: "The addresses that Services may be given.",
    api: ".addressPools",
    change: "by rule",
    rule: "address-pools",
  },
  "loadBalancer.metalLB.addressPools[].name": {
    type: text,
    about: "The pool's name.",
    api: ".pool",
    rule: "address-pools",
  },
  "loadBalancer.metalLB.addressPools[].addresses": {
    type: listOf(addresses),
    about: "CIDRs, or ranges as first-last.",
    api: ".addresses",
    rule: "address-pools",
  },
  "loadBalancer.metalLB.addressPools[].avoidBuggyIPs": {
    type: flag,
    about: "Gives out no address that ends in .0 or .255.",
    api: ".avoidBuggyIps",
    default: false,
  },
  "loadBalancer.metalLB.addressPools[].manualAssign": {
    type: flag,
    about: "Gives an address only to a Service that asks for it.",
    api: ".manualAssign",
    default: false,
  },
};
