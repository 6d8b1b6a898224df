import { docs, pages } from "../../sources";
import {
  addresses,
  amount,
  effect,
  flag,
  former,
  from,
  host,
  integer,
  listOf,
  map,
  matching,
  NO_STATED_FAILURE,
  object,
  oneOf,
  section,
  spelt,
  text,
  type PageRows,
} from "../row";
import { needsAnnotation } from "./previews";

/** A worker pool, the control plane and the load balancer pool all describe their machines like this. */
function machineRows(path: string): PageRows {
  return {
    [`${path}.nodes`]: { type: listOf(section), about: "The machines.", api: ".nodeConfigs" },
    [`${path}.nodes[].address`]: {
      type: addresses,
      about: "The machine's IPv4 address for SSH, and by default for all traffic.",
      api: ".nodeIp",
      rule: "address-syntax",
    },
    [`${path}.nodes[].k8sIP`]: {
      type: addresses,
      about: "A second IPv4 address, for the cluster's own traffic.",
      api: ".k8sIp",
      change: "by rule",
      rule: "address-syntax",
    },
    [`${path}.nodes[].labels`]: { type: map, about: "This node's Kubernetes labels.", api: ".labels", rule: "labels" },
    [`${path}.nodes[].providerID`]: { type: text, about: "The machine's id at its cloud provider." },
    [`${path}.operatingSystem`]: {
      type: spelt({ linux: "LINUX" }),
      about: "The machines' operating system.",
      api: ".operatingSystem",
      rule: "node-settings",
      checkedByHand: true,
    },
    [`${path}.labels`]: { type: map, about: "The nodes' Kubernetes labels.", api: ".labels", rule: "labels" },
    [`${path}.taints`]: { type: listOf(section), about: "The nodes' Kubernetes taints.", api: ".taints" },
    [`${path}.taints[].key`]: { type: text, about: "The taint's key.", api: ".key", rule: "taint-syntax" },
    [`${path}.taints[].value`]: { type: text, about: "The taint's value.", api: ".value", rule: "taint-syntax" },
    [`${path}.taints[].effect`]: {
      type: effect,
      about: "What the taint does to a pod that does not tolerate it.",
      api: ".effect",
      rule: "taint-effect",
    },
    [`${path}.kubeletConfig`]: { type: section, about: "How the kubelet pulls images.", api: ".kubeletConfig" },
    [`${path}.kubeletConfig.registryPullQPS`]: {
      type: amount,
      about: "Pulls per second, where 0 is no limit.",
      api: ".registryPullQps",
      default: 5,
      rule: "node-settings",
    },
    [`${path}.kubeletConfig.registryBurst`]: {
      type: amount,
      about: "How many pulls may wait in a burst.",
      api: ".registryBurst",
      default: 10,
      rule: "node-settings",
    },
    [`${path}.kubeletConfig.serializeImagePulls`]: {
      type: flag,
      about: "Pulls one image at a time.",
      api: ".serializeImagePullsDisabled",
      inverted: true,
      default: true,
    },
    [`${path}.kubeletConfig.featureGates`]: {
      type: map,
      about: "The kubelet's feature gates, such as DynamicResourceAllocation.",
      source: docs.bareMetal("how-to/update-clusters"),
    },
    [`${path}.kubeletConfig.cpuManagerPolicy`]: former(text),
  };
}

export function ownPoolRows(path: string): PageRows {
  return {
    ...machineRows(path),
    [`${path}.clusterName`]: former(text),
    [`${path}.upgradeStrategy`]: {
      type: object,
      about: "Only a worker pool takes this.",
      hidden: true,
      limits: [
        { when: (it) => !it.isState, fault: "only a worker pool takes an upgrade strategy", doubt: NO_STATED_FAILURE },
      ],
    },
  };
}

const secretName = (path: string, what: string): PageRows => ({
  [`${path}.name`]: { type: text, about: `The Secret that holds ${what}.` },
  [`${path}.namespace`]: { type: text, about: "That Secret's namespace." },
});

export const nodeRows = from(pages.bmctlReference, {
  "spec.controlPlane": { type: section, about: "The control plane.", api: "controlPlane" },
  "spec.controlPlane.nodePoolSpec": {
    type: section,
    about: "Its machines.",
    api: ".controlPlaneNodePoolConfig.nodePoolConfig",
  },
  ...ownPoolRows("spec.controlPlane.nodePoolSpec"),
  "spec.controlPlane.apiServerCertExtraSANs": {
    type: listOf(
      matching(
        /^(?:\*\.)?(?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?(?:\.|$))+$|^[\da-f:.]+$/i,
        "an address, or a domain name by RFC 1035",
      ),
    ),
    about: "Further names and addresses for the API server's certificate.",
  },
  "spec.controlPlane.apiServerArgs": former(),
  "spec.controlPlane.loadBalancer": {
    type: section,
    about: "The control plane's own load balancer.",
    versions: ">=1.32.0",
  },
  "spec.controlPlane.loadBalancer.mode": {
    type: oneOf("bundled", "manual"),
    about: "With bundled, it runs on the control plane nodes even beside a load balancer pool.",
    inherited: true,
    change: "never",
    rule: "required-fields",
  },
  "spec.controlPlane.loadBalancer.keepalivedVRRPGARPMasterRepeat": {
    type: amount,
    about: "How many gratuitous ARP messages a new master sends at once.",
    default: 5,
  },
  "spec.controlPlane.schedulerConfiguration": {
    type: section,
    about: "Settings of the Kubernetes scheduler.",
    limits: [needsAnnotation("custom-scheduler-configuration")],
    source: docs.bareMetal("how-to/cluster-scheduling"),
  },
  "spec.controlPlane.schedulerConfiguration.defaultTopologySpreadConstraint": {
    type: object,
    about: "Kubernetes' default constraints for spreading pods.",
  },

  "spec.nodeConfig": { type: section, about: "Settings of every node.", api: "nodeConfig" },
  "spec.nodeConfig.containerRuntime": {
    type: spelt({ containerd: "CONTAINERD", docker: "DOCKER" }),
    about: "Only containerd is supported from 1.13.",
    api: ".containerRuntime",
    gates: [
      {
        rule: "version-features",
        value: "DOCKER",
        when: (it) => it.isOn(">=1.13.0"),
        fault: "container runtime {value} is not supported",
        fix: "Use {successor}.",
        successor: { value: "CONTAINERD" },
        doubtInFiles: "the guide says that this field is ignored",
      },
    ],
  },
  "spec.nodeConfig.podDensity.maxPodsPerNode": {
    type: { ...integer(32, 250), zeroIsUnset: true },
    about: "The most pods on one node.",
    api: ".maxPodsPerNode",
    default: 110,
    apiDefault: null,
    change: "never",
    called: "pods per node",
    rule: "max-pods-per-node",
  },
  "spec.nodeConfig.privateRegistries": {
    type: listOf(section),
    about: "Private registries for a user cluster's workloads.",
    versions: ">=1.29.0",
    limits: [needsAnnotation("private-registry", "<1.30.0")],
  },
  "spec.nodeConfig.privateRegistries[].host": {
    type: host,
    about: "The registry's host and port.",
    doubt: NO_STATED_FAILURE,
    required: true,
  },
  ...secretName("spec.nodeConfig.privateRegistries[].caCertSecretRef", "the certificate of the registry's authority"),
  ...secretName("spec.nodeConfig.privateRegistries[].pullCredentialSecretRef", "the registry's credentials"),
  "spec.nodeConfig.registryMirrors": {
    type: listOf(section),
    about: "Mirrors of the system images, for a user cluster.",
    source: docs.bareMetal("installing/registry-mirror"),
  },
  "spec.nodeConfig.registryMirrors[].endpoint": {
    type: matching(/^(?:\w+:\/\/)?[^/]+(?:\/|\/v2\/.+)?$/, "a registry's address, alone or followed by /v2/NAMESPACE"),
    about: "The mirror's URL, with /v2 before any namespace.",
    required: true,
    source: docs.bareMetal("installing/registry-mirror"),
  },
  "spec.nodeConfig.registryMirrors[].hosts": {
    type: listOf(host),
    about: "The registries that it stands in for.",
    doubt: NO_STATED_FAILURE,
  },
  ...secretName("spec.nodeConfig.registryMirrors[].caCertSecretRef", "the certificate of the mirror's authority"),
  ...secretName("spec.nodeConfig.registryMirrors[].pullCredentialSecretRef", "the mirror's credentials"),
});

export const nodePoolRows = from(pages.bmctlReference, {
  spec: { type: section, about: "The pool.", api: "nodePoolConfig", apiRequired: true },
  "spec.clusterName": {
    type: text,
    about: "The pool's cluster, which is in the same namespace.",
    api: "bareMetalCluster",
    change: "by rule",
    rule: "references",
  },
  "spec.anthosBareMetalVersion": {
    type: text,
    about: "Holds the pool at a release other than the cluster's.",
    api: "bareMetalVersion",
    rule: "version-format",
  },
  ...machineRows("spec"),
  "spec.upgradeStrategy.parallelUpgrade.concurrentNodes": {
    type: integer(1, 15),
    about: "How many nodes are upgraded at once, up to half the pool.",
    api: "upgradePolicy.parallelUpgradeConfig.concurrentNodes",
    default: 1,
    rule: "node-settings",
  },
  "spec.upgradeStrategy.parallelUpgrade.minimumAvailableNodes": {
    type: amount,
    about: "How many nodes stay available meanwhile.",
    api: "upgradePolicy.parallelUpgradeConfig.minimumAvailableNodes",
  },
  "spec.nodeConfigOverride.podDensity.maxPodsPerNode": {
    type: integer(32, 250),
    about: "The most pods on one node of this pool.",
    inherited: true,
    change: "never",
    doubt: "Google states these bounds only for a whole cluster",
    source: docs.bareMetal("how-to/pod-density-override"),
  },
});
