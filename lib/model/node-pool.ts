import type { Address } from "./address";
import type { Block } from "./block";
import { readCommon, type Common } from "./common";
import { DIALECTS } from "./dialect";
import type { Field } from "./field";
import { List } from "./list";
import { readNodeGroup, type NodeGroup } from "./node-group";
import type { ResourceType } from "./resource-types";

/** This is a user cluster's worker pool on either platform. */
export interface NodePool extends Common {
  readonly kind: "pool";
  readonly nodeGroup: NodeGroup;
  readonly replicas: Field<number>;
  readonly autoscaling: { readonly block: Block; readonly min: Field<number>; readonly max: Field<number> };
  readonly cpus: Field<number>;
  readonly memoryMb: Field<number>;
  readonly bootDiskGb: Field<number>;
  readonly imageType: Field<string>;
  readonly runsLoadBalancer: Field<boolean>;
  readonly datastore: Field<string>;
  readonly storagePolicy: Field<string>;
  readonly hostGroups: List<string>;
  readonly nodeGroups: readonly NodeGroup[];
  /** This is always empty, since only a cluster has pod and service ranges. */
  readonly ranges: List<Address>;
  readonly nodes: List<Address>;
  readonly otherAddresses: List<Address>;
  readonly held: List<Address>;
}

export function readNodePool(root: Block, type: ResourceType): NodePool {
  const vmware = root.when(type.platform === "vmware");
  const { throughProvider, isOwnFormat } = DIALECTS[type.provider];
  const config = vmware.block("config");
  const vsphere = config.block("vsphereConfig");
  const autoscaling = vmware.block("nodePoolAutoscaling");
  const nodeGroup = readNodeGroup(type.platform === "vmware" ? config : root.block("nodePoolConfig"), type);
  return {
    kind: "pool",
    nodeGroup,
    replicas: config.orDefault("replicas"),
    autoscaling: {
      block: autoscaling,
      min: autoscaling.orDefault("minReplicas"),
      max: autoscaling.orDefault("maxReplicas"),
    },
    cpus: config.orDefault("cpus"),
    memoryMb: config.orDefault("memoryMb"),
    bootDiskGb: config.orDefault("bootDiskSizeGb"),
    imageType: config.text("imageType").required(throughProvider),
    runsLoadBalancer: config.orDefault("enableLoadBalancer"),
    datastore: vsphere.text("datastore"),
    storagePolicy: vsphere.when(isOwnFormat).text("storagePolicyName"),
    hostGroups: vsphere.texts("hostGroups"),
    nodeGroups: [nodeGroup],
    ranges: List.empty(root),
    nodes: nodeGroup.nodes,
    otherAddresses: nodeGroup.secondAddresses,
    held: isOwnFormat
      ? List.join(nodeGroup.nodes.field, [nodeGroup.nodes, nodeGroup.secondAddresses])
      : nodeGroup.nodes,
    ...readCommon(root, type),
  };
}

/** Gives the nodes that a pool starts with: its replicas, or its autoscaler's minimum if that is more. */
export function startingSize({ platform, nodes, replicas, autoscaling }: NodePool): number | undefined {
  if (platform === "bare-metal") return nodes.length;
  const [declared, min] = [replicas.known, autoscaling.min.known];
  return declared === undefined || min === undefined ? undefined : Math.max(declared, min);
}

/** Gives the fewest nodes that a pool may shrink to. */
export function smallestSize(pool: NodePool): number | undefined {
  return pool.autoscaling.block.present ? pool.autoscaling.min.known : startingSize(pool);
}

/** Gives the most nodes that a pool may grow to. */
export function largestSize(pool: NodePool): number | undefined {
  return pool.autoscaling.block.present ? pool.autoscaling.max.known : startingSize(pool);
}

/** Counts a pool that runs MetalLB, for a sum over a cluster's pools. */
export function balancerPools({ runsLoadBalancer: { known } }: NodePool): number | undefined {
  return known === undefined ? undefined : Number(known);
}
