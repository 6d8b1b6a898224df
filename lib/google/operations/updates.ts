import type { Condition, PairCondition, Path } from "../condition";
import { docs, pages } from "../sources";
import { A_PREPARATION, CLUSTERS, ONLY_AGAINST_A_FILE, type Operation } from "./row";

const BARE_METAL_UPDATES = docs.bareMetal("how-to/update-clusters");
const VMWARE_UPDATES = docs.vmware("how-to/updating-general");
const VMWARE_REFUSALS = docs.vmware("troubleshooting/updates");

/** On VMware, Google updates one of these features at a time. Each has the fields that belong to it. */
export const FEATURES: Readonly<Record<string, readonly Path[]>> = {
  "static addresses": ["networkConfig.staticIpConfig.ipBlocks[].ips"],
  "the control plane's size": ["controlPlaneNode.cpus", "controlPlaneNode.memory"],
  "automatic resizing": ["controlPlaneNode.autoResizeConfig.enabled", "addonNode.autoResizeConfig.enabled"],
  "vSphere metrics": ["stackdriver.disableVsphereResourceMetrics"],
  "the vSphere CSI driver": ["storage.vsphereCsiDisabled"],
  "auto repair": ["autoRepairConfig.enabled"],
  "audit logging": ["cloudAuditLogging"],
  "logging and monitoring": ["stackdriver"],
  "enrolment in the API": ["gkeOnPremAPI.enabled"],
  "address pools": ["loadBalancer.metalLbConfig.addressPools", "loadBalancer.metalLbConfig.addressPools[].addresses"],
  "the pools' update policy": ["nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate"],
  "anti-affinity": ["antiAffinityGroups.aagConfigDisabled"],
  "secrets encryption": [
    "secretsEncryption",
    "secretsEncryption.generatedKey.keyVersion",
    "secretsEncryption.generatedKey.disabled",
  ],
  "the forwarding mode": ["dataplaneV2.forwardMode"],
  "the image type": ["imageType"],
  "cluster backup": ["clusterBackup.datastore"],
};

const migrates: Condition = (it) =>
  it.changes("loadBalancer.kind") || it.changes("enableControlPlaneV2") || it.changes("controlPlaneNode.replicas");

/** The second feature of each pair comes with the first, or takes effect through it. */
const RELATED = [
  ["logging and monitoring", "vSphere metrics"],
  ["automatic resizing", "the control plane's size"],
];
const mayBeOne: Condition = (it) =>
  it.features.length === 2 && RELATED.some((pair) => pair.every((feature) => it.features.includes(feature)));
const MAY_BE_ONE = "gkectl may count them as one change";

/** A pool can also be edited without a change, as by writing a default out. */
const POOL_SETTINGS: readonly Path[] = [
  "config.replicas",
  "config.cpus",
  "config.memoryMb",
  "config.bootDiskSizeGb",
  "config.imageType",
  "config.enableLoadBalancer",
  "config.labels",
  "config.taints",
  "nodePoolAutoscaling.minReplicas",
  "nodePoolAutoscaling.maxReplicas",
];
const changesPool: PairCondition = (it, pool) => it.isFile && POOL_SETTINGS.some((path) => pool.changes(path));

const ONE_AT_A_TIME = {
  id: "one-at-a-time",
  fault: "and Google updates one feature at a time",
  fix: "Make an update of each.",
  source: VMWARE_REFUSALS,
};
const WITH_POOL = {
  ...ONE_AT_A_TIME,
  id: "with-pool",
  fault: "and {pool}, and Google updates one feature at a time",
  at: { pool: "name" },
} as const;

export const updates: readonly Operation[] = [
  {
    id: "replace-control-plane-node",
    name: "Replacing a control plane node",
    how: "On bare metal, with any tool: remove one node, update, add its successor, and update again.",
    does: "removes control plane nodes",
    platform: "bare-metal",
    kinds: CLUSTERS,
    onChange: (it) => it.controlPlaneChange.removed > 0,
    at: "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs",
    limits: [
      {
        id: "order",
        onChange: (it) => it.controlPlaneChange.kept === 0,
        fault: "and keeps none, so no etcd member survives",
        fix: "Replace one node at a time.",
        doubt: A_PREPARATION,
      },
      {
        id: "order",
        onChange: (it) => it.controlPlaneChange.removed > 1,
        fault: "more than one at once, which can cost etcd its majority",
        fix: "Remove one node at a time.",
        doubt: A_PREPARATION,
      },
      {
        id: "order",
        onChange: (it) => it.controlPlaneChange.added > 0,
        fault: "and adds their successors in the same step",
        fix: "Remove the node first, and add the new one once the cluster is ready.",
        doubt: A_PREPARATION,
      },
    ],
    source: BARE_METAL_UPDATES,
  },
  {
    id: "add-balancer-pool",
    name: "Adding a load balancer pool",
    how: "On bare metal from 1.32, with bmctl.",
    does: "adds a load balancer node pool",
    platform: "bare-metal",
    kinds: ["user"],
    onChange: (it, was) => was.balancerNodes === 0 && it.balancerNodes > 0,
    at: "loadBalancer",
    mayChange: [
      {
        paths: ["spec.loadBalancer.nodePoolSpec", "spec.controlPlane.loadBalancer.mode"],
        when: (it) => it.isOn(">=1.32.0") && !it.throughProvider,
      },
    ],
    limits: [
      {
        id: "mode",
        onChange: (it) =>
          it.isOn(">=1.32.0") && it.isFile && it.isNot("spec.controlPlane.loadBalancer.mode", "bundled"),
        fault: "and does not keep the control plane's load balancer on its own nodes",
        fix: "Set spec.controlPlane.loadBalancer.mode to bundled.",
        doubt: A_PREPARATION,
      },
    ],
    source: pages.bareMetalLayer2,
  },
  {
    id: "resize",
    name: "Resizing a node pool",
    how: "With any tool. Under autoscaling, change its bounds instead.",
    does: "resizes the pool",
    kinds: ["pool"],
    onChange: [(it) => it.changes("config.replicas"), (it) => it.changes("nodePoolConfig.nodeConfigs")],
    at: "name",
    source: docs.vmware("how-to/resizing-a-user-cluster"),
  },
  {
    id: "remove-pool",
    name: "Adding or removing a node pool",
    how: "With any tool. A VMware cluster keeps one pool, and under MetalLB one that runs the load balancer.",
    does: "deletes {pool}",
    platform: "vmware",
    kinds: ["user"],
    withPool: (_, pool) => pool.isDeleted,
    at: { pool: "name" },
    limits: [
      {
        id: "last-pool",
        withPool: (it, pool) => pool.isDeleted && it.pools === 0 && !it.isFile,
        fault: "which is the cluster's last",
        fix: "Add another pool first.",
      },
      {
        id: "last-pool",
        withPool: (it, pool) =>
          pool.isDeleted &&
          pool.is("config.enableLoadBalancer", true) &&
          it.balancer === "MetalLB" &&
          it.pools > 0 &&
          it.balancerPools === 0,
        fault: "which is the last that runs MetalLB",
        fix: "Enable the load balancer on another pool first.",
      },
    ],
    source: docs.vmware("how-to/managing-node-pools"),
  },
  {
    id: "update",
    name: "Plain update",
    how: "With any tool. On VMware, one feature at a time.",
    does: "changes {features}",
    platform: "vmware",
    kinds: CLUSTERS,
    onChange: (it) => it.direction === "none" && it.features.length > 0 && !migrates(it),
    at: "name",
    limits: [
      {
        ...ONE_AT_A_TIME,
        onChange: [mayBeOne, (it) => it.features.length > 1 && it.makes("conversion")],
        doubt: MAY_BE_ONE,
      },
      {
        ...ONE_AT_A_TIME,
        onChange: (it, was) => it.isFile && !was.isFile && it.features.length > 1,
        doubt: ONLY_AGAINST_A_FILE,
      },
      { ...ONE_AT_A_TIME, onChange: (it) => it.features.length > 1, onlyOfFiles: true },
      { ...WITH_POOL, withPool: (it, pool) => changesPool(it, pool) && it.makes("conversion"), doubt: MAY_BE_ONE },
      { ...WITH_POOL, withPool: (it, pool) => it.was?.isFile && changesPool(it, pool) },
      {
        ...WITH_POOL,
        withPool: (it, pool) => it.isFile && pool.isEdited,
        doubt: "the edit may leave the pool as it is",
      },
    ],
    source: VMWARE_UPDATES,
  },
];
