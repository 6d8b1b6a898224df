import { docs } from "../../sources";
import {
  amount,
  effect,
  flag,
  integer,
  listOf,
  map,
  NO_STATED_FAILURE,
  oneOf,
  oneOrMore,
  section,
  text,
  type Limit,
  type Row,
  type Rows,
} from "../row";
import { imageType } from "./gates";
import { reference, type FileKind } from "./shared";

const WITH_DOMAINS: Limit[] = [
  {
    when: (it) => it.hasTopologyDomains,
    fault: "with topology domains this is set in the infrastructure file",
    doubt: NO_STATED_FAILURE,
  },
];

export function controlPlaneRows(kind: FileKind): Rows {
  const master = kind === "admin" ? "adminMaster" : "masterNode";
  const fixedOnAdmin = (called: string): Partial<Row> =>
    kind === "admin" ? { change: "never", called } : { change: "by rule" };
  return reference(kind, {
    [master]: { type: section, about: "The control plane nodes.", api: "controlPlaneNode" },
    [`${master}.cpus`]: {
      type: integer(),
      about: "The vCPUs of each node.",
      api: ".cpus",
      default: 4,
      ...fixedOnAdmin("the control plane's CPUs"),
      rule: "machine-size",
    },
    [`${master}.memoryMB`]: {
      type: integer(),
      about: "The memory of each node, in MiB.",
      api: ".memory",
      default: kind === "admin" ? 16384 : 8192,
      apiDefault: 8192,
      ...fixedOnAdmin("the control plane's memory"),
      rule: "machine-size",
    },
    [`${master}.replicas`]: {
      type: integer(),
      about: "The number of nodes, which is 1 or 3.",
      api: ".replicas",
      default: 1,
      ...(kind === "admin" && {
        required: { when: (it) => it.isOn(">=1.30.0"), always: true, doubt: "only a new cluster must give it" },
      }),
      change: "never",
      called: "the number of control plane replicas",
      gates: [
        {
          rule: "new-cluster",
          value: 1,
          // A new user cluster that does not say otherwise is advanced, and gkectl made it so a minor before the API did.
          when: (it) =>
            kind === "admin"
              ? it.isOn(">=1.28.0 <1.32.0")
              : it.isOn(it.isFile ? "1.32 - 1.33" : "1.33") && it.lacks("enableAdvancedCluster"),
          fault: `1 replica{default} is refused for a new ${kind} cluster on {version}`,
          fix: "Set 3 replicas.",
        },
      ],
      rule: "control-plane-replicas",
    },
    [`${master}.topologyDomains`]: {
      type: oneOrMore(text),
      about: "One domain for all nodes or, from 1.32, one for each.",
      versions: ">=1.31.0",
      inherited: true,
      ...(kind === "admin" && {
        limits: [
          {
            when: (it) => it.lacks("infraConfigFilePath"),
            fault: "topology domains count only with infraConfigFilePath",
            doubt: "only gkectl's template demands it",
          },
        ],
      }),
      change: "never",
      called: "the topology domains",
      rule: "topology-domains",
    },
    [`${master}.controlPlaneLoadBalancer.mode`]: {
      type: oneOf("bundled", "manual"),
      about: "Who serves the control plane VIP of an advanced cluster.",
      versions: ">=1.32.0",
      inherited: true,
      limits: [
        {
          when: (it) => it.isOn(">=1.32.0") && it.advanced === false,
          fault: "only an advanced cluster has a load balancer for its control plane",
          doubt: "only gkectl's template says so",
        },
        {
          when: (it) => it.hasTopologyDomains && it.is(`${master}.controlPlaneLoadBalancer.mode`, "bundled"),
          fault: "topology domains need the mode manual",
        },
      ],
      change: "never",
      rule: "required-fields",
    },
    ...(kind === "user" && {
      "masterNode.autoResize.enabled": {
        type: flag,
        about: "Resizes the nodes with the cluster.",
        api: ".autoResizeConfig.enabled",
        default: false,
        gates: [
          {
            rule: "version-features",
            value: true,
            when: (it) => it.is("enableAdvancedCluster", true) && it.isOn("1.31 - 1.32"),
            fault: "advanced clusters resize automatically from 1.33, and the cluster is on {version}",
          },
        ],
      },
      "masterNode.vsphere": {
        type: section,
        about: "Storage that differs from the cluster's.",
        api: ".vsphereConfig",
        limits: WITH_DOMAINS,
      },
      "masterNode.vsphere.datastore": {
        type: text,
        about: "The datastore's name.",
        api: ".datastore",
        inherited: true,
        inheritedFrom: "vcenter.datastore",
        change: "never in files",
        called: "the control plane's storage",
        rule: "vcenter",
      },
      "masterNode.vsphere.storagePolicyName": {
        type: text,
        about: "The storage policy's name.",
        api: ".storagePolicyName",
        inherited: true,
        inheritedFrom: "vcenter.storagePolicyName",
        change: "never in files",
        called: "the control plane's storage",
      },
    }),
  });
}

/** These paths start at an item of a user cluster's `nodePools`. */
export const nodePoolRows = reference("user", {
  name: { type: text, about: "The pool's name.", api: "name", required: true, rule: "names" },
  gkeOnPremVersion: {
    type: text,
    about: "Holds the pool at a release other than the cluster's.",
    api: "onPremVersion",
    rule: "version-format",
  },
  cpus: { type: integer(1), about: "The vCPUs of each node.", api: "config.cpus", apiDefault: 4, required: true },
  memoryMB: {
    type: integer(),
    about: "The memory of each node, in MiB.",
    api: "config.memoryMb",
    apiDefault: 8192,
    required: true,
    rule: "machine-size",
  },
  replicas: {
    type: amount,
    about: "The number of nodes.",
    api: "config.replicas",
    apiDefault: 1,
    required: true,
    change: "by rule",
  },
  bootDiskSizeGB: {
    type: { ...integer(40), zeroIsUnset: true },
    about: "The boot disk of each node, in GiB.",
    api: "config.bootDiskSizeGb",
    default: 40,
    rule: "machine-size",
  },
  osImageType: { ...imageType("pool"), about: "The nodes' operating system image.", api: "config.imageType" },
  osImage: {
    type: text,
    about: "The VM template of a Windows pool.",
    api: "config.image",
    required: { when: (it) => it.is("osImageType", "windows") },
    limits: [
      {
        when: (it) => it.isNot("config.imageType", "windows"),
        fault: "only a Windows pool takes an image of its own",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },
  enableLoadBalancer: {
    type: flag,
    about: "Lets MetalLB run on the pool's nodes.",
    api: "config.enableLoadBalancer",
    default: false,
  },
  labels: { type: map, about: "The nodes' Kubernetes labels.", api: "config.labels", rule: "labels" },
  taints: { type: listOf(section), about: "The nodes' Kubernetes taints.", api: "config.taints" },
  "taints[].key": { type: text, about: "The taint's key.", api: ".key", rule: "taint-syntax" },
  "taints[].value": { type: text, about: "The taint's value.", api: ".value", rule: "taint-syntax" },
  "taints[].effect": {
    type: effect,
    about: "What the taint does to a pod that does not tolerate it.",
    api: ".effect",
    rule: "taint-effect",
  },
  vsphere: { type: section, about: "vSphere settings that differ from the cluster's.", api: "config.vsphereConfig" },
  "vsphere.datastore": {
    type: text,
    about: "The datastore's name.",
    api: ".datastore",
    limits: WITH_DOMAINS,
    rule: "vcenter",
  },
  "vsphere.storagePolicyName": {
    type: text,
    about: "The storage policy's name.",
    api: ".storagePolicyName",
    limits: WITH_DOMAINS,
  },
  "vsphere.hostgroups": {
    type: listOf(text, 1),
    about: "The one DRS host group that the nodes run on.",
    api: ".hostGroups",
    limits: [
      { when: (it) => it.isOn("<1.32.200") && it.advanced, fault: "an advanced cluster has host groups from 1.32.200" },
      ...WITH_DOMAINS,
    ],
    source: docs.vmware("concepts/advanced-clusters"),
    rule: "node-settings",
  },
  "vsphere.tags": { type: listOf(section), about: "vSphere tags for the machines.", api: ".tags" },
  "vsphere.tags[].category": {
    type: text,
    about: "The tag's category.",
    api: ".category",
    required: { doubt: NO_STATED_FAILURE },
  },
  "vsphere.tags[].name": { type: text, about: "The tag's name.", api: ".tag", required: { doubt: NO_STATED_FAILURE } },
  autoscaling: { type: section, about: "Lets the autoscaler size the pool.", api: "nodePoolAutoscaling" },
  "autoscaling.minReplicas": {
    type: integer(1),
    about: "The fewest nodes.",
    api: ".minReplicas",
    apiDefault: 0,
    rule: "autoscaling",
  },
  "autoscaling.maxReplicas": {
    type: integer(),
    about: "The most nodes.",
    api: ".maxReplicas",
    apiDefault: 0,
    rule: "autoscaling",
  },
  "updateStrategy.rollingUpdate.maxSurge": {
    type: { ...amount, mayBeQuoted: true },
    about: "How many machines are updated at once.",
    default: 1,
  },
  topologyDomains: {
    type: oneOrMore(text),
    about: "The one domain that the nodes run in.",
    versions: ">=1.31.0",
    inherited: true,
    change: "never",
    called: "the topology domain",
    rule: "topology-domains",
  },
});
