import { parseVersion, type Version } from "../google/version";
import { address, forms, hostAddress, type Address } from "./address";
import type { Block } from "./block";
import { readCommon, type Common } from "./common";
import { readCompanion, type Companion } from "./companion";
import { Field } from "./field";
import { List } from "./list";
import { readLoadBalancer, type LoadBalancer } from "./load-balancer";
import { readNetwork, type Network } from "./network";
import { readNodeGroup, type NodeGroup } from "./node-group";
import { readProxy, type Proxy } from "./proxy";
import type { ResourceType } from "./resource-types";
import { readVcenter, type Vcenter } from "./vcenter";

const ROLES = ["admin", "user", "hybrid", "standalone"] as const;
export type ClusterRole = (typeof ROLES)[number];

export interface ControlPlane {
  readonly replicas: Field<number>;
  readonly cpus: Field<number>;
  readonly memoryMb: Field<number>;
  readonly autoResize: Field<boolean>;
  /**
   * Says whether Controlplane V2 is on. Without it a VMware user cluster's control plane runs in the admin cluster,
   * which is called kubeception.
   */
  readonly v2: Field<boolean>;
  /** Holds the machines of a bare metal control plane. */
  readonly nodeGroup: NodeGroup;
}

/**
 * This is an admin or user cluster on either platform. A field that its kind does not have is lacking, and never known.
 */
export interface Cluster extends Common {
  readonly kind: "admin" | "user";
  /** A hybrid cluster also manages user clusters, and a standalone one only itself. Both are of the kind `user`. */
  readonly role: Field<ClusterRole>;
  readonly network: Network;
  readonly controlPlane: ControlPlane;
  readonly loadBalancer: LoadBalancer;
  readonly vcenter: Vcenter;
  readonly proxy: Proxy;
  readonly registry: { readonly address: Field<string>; readonly ip: Field<Address> };
  readonly requiredPlatformVersion: Field<Version>;
  readonly advanced: Field<boolean>;
  readonly imageType: Field<string>;
  readonly antiAffinityDisabled: Field<boolean>;
  readonly autoRepair: Field<boolean>;
  readonly vmTracking: Field<boolean>;
  readonly skipValidations: List<string>;
  readonly containerRuntime: Field<string>;
  readonly maintenanceRanges: List<Address>;
  readonly administrators: List<string>;
  readonly viewers: List<string>;
  readonly binaryAuthorization: Field<string>;
  readonly loginUser: Field<string>;
  readonly nodeGroups: readonly NodeGroup[];
  /** Holds the pod and service ranges. */
  readonly ranges: List<Address>;
  /** Holds the addresses of the machines that the cluster itself declares. */
  readonly nodes: List<Address>;
  readonly gateways: List<Address>;
  /** Holds nodes' second addresses, Seesaw's, BGP's floating ones and the pod ranges of flat mode. */
  readonly otherAddresses: List<Address>;
  /** @internal */
  readonly hasTopologyDomains: boolean;
  /** @internal Holds the objects beside a bmctl cluster that configure it. */
  readonly companions: List<Companion>;
  /** Holds what the cluster takes from its network: nodes, VIPs, address pools and its other addresses. */
  readonly held: List<Address>;
}

export function readCluster(root: Block, type: ResourceType, kind: Cluster["kind"]): Cluster {
  const [vmware, bareMetal] = [root.when(type.platform === "vmware"), root.when(type.platform === "bare-metal")];
  const [vmwareAdmin, vmwareUser] = [vmware.when(kind === "admin"), vmware.when(kind === "user")];
  const native = type.provider === "google-native";
  const network = readNetwork(root, type);
  const controlPlane = readControlPlane(root, type);
  const loadBalancer = readLoadBalancer(root, type);
  const common = readCommon(root, type);
  const { isOwnFormat, hasAllApiFields } = common.dialect;
  const ofBmctl = common.native.when(type.platform === "bare-metal");
  const companions = ofBmctl.blocks("companions", readCompanion);
  const otherAddresses = List.join(root, [
    controlPlane.nodeGroup.secondAddresses,
    loadBalancer.nodeGroup.secondAddresses,
    loadBalancer.seesaw.vip,
    loadBalancer.seesaw.blocks.flatMap(({ ips }) => ips),
    companions.flatMap(({ floatingIps }) => floatingIps),
    // IPv6 is always flat.
    companions.flatMap(({ ipv6, isForPods }) => (isForPods ? ipv6.range : List.join<Address>(root, []))),
    ...(network.isFlat.peek
      ? [companions.flatMap(({ ipv4, isForPods }) => (isForPods ? ipv4.range : List.join<Address>(root, [])))]
      : []),
  ]);
  const registry = vmware.when(kind === "admin" || isOwnFormat).block("privateRegistryConfig");
  const access = (type.platform === "vmware" ? root : root.block("securityConfig")).block("authorization");
  const hasViewers = type.platform === "vmware" && kind === "admin";
  const nodes = List.join(root, [
    network.controlPlaneBlock.ips,
    network.workerIps,
    controlPlane.nodeGroup.nodes,
    loadBalancer.nodeGroup.nodes,
  ]);
  return {
    kind,
    role:
      ofBmctl.state === "lacking"
        ? new Field(root, "known", kind)
        : ofBmctl
            .block("spec")
            .parsed("type", (text) => ROLES.find((role) => role === text))
            .required(),
    network,
    controlPlane,
    loadBalancer,
    vcenter: readVcenter(root, type),
    proxy: readProxy(root, type),
    registry: { address: registry.text("address"), ip: registry.parsed("address", hostAddress("registry")) },
    requiredPlatformVersion: vmwareAdmin.block("platformConfig").parsed("requiredPlatformVersion", parseVersion),
    advanced: vmware.when(!native).flag("enableAdvancedCluster"),
    imageType: vmwareAdmin.text("imageType"),
    antiAffinityDisabled: vmware.block("antiAffinityGroups").orDefault("aagConfigDisabled"),
    autoRepair: vmware.block("autoRepairConfig").orDefault("enabled"),
    vmTracking: vmwareUser.flag("vmTrackingEnabled"),
    skipValidations: vmwareUser.when(!native).texts("skipValidations"),
    containerRuntime: bareMetal
      .when(kind === "user" || isOwnFormat)
      .block("nodeConfig")
      .text("containerRuntime"),
    maintenanceRanges: bareMetal
      .block("maintenanceConfig")
      .parsedList("maintenanceAddressCidrBlocks", address("maintenance range", forms.anyIpv4)),
    administrators: readUsers(access.when(!hasViewers), "adminUsers"),
    viewers: readUsers(access.when(hasViewers), "viewerUsers"),
    binaryAuthorization: bareMetal
      .when(kind === "user" || hasAllApiFields)
      .block("binaryAuthorization")
      .orDefault("evaluationMode"),
    loginUser: bareMetal.block("nodeAccessConfig").orDefault("loginUser"),
    nodeGroups: type.platform === "vmware" ? [] : [controlPlane.nodeGroup, loadBalancer.nodeGroup],
    ranges: List.join(root, [network.podRanges, network.serviceRanges]),
    nodes,
    gateways: network.ipBlocks.flatMap(({ gateway }) => gateway),
    otherAddresses,
    hasTopologyDomains: common.native.when(type.platform === "vmware").flag("hasTopologyDomains").peek === true,
    companions,
    held: List.join(root, [nodes, loadBalancer.vips, loadBalancer.poolRanges, otherAddresses]),
    ...common,
  };
}

function readControlPlane(root: Block, type: ResourceType): ControlPlane {
  const [vmware, user] = [type.platform === "vmware", type.kind === "user"];
  const node = root.when(vmware).block("controlPlaneNode");
  const machines = root.when(!vmware).block("controlPlane").expected(!user);
  return {
    replicas: node.orDefault("replicas"),
    cpus: node.orDefault("cpus"),
    memoryMb: node.orDefault("memory"),
    autoResize: node.when(user).block("autoResizeConfig").flag("enabled"),
    v2: root.when(vmware && user).orDefault("enableControlPlaneV2"),
    nodeGroup: readNodeGroup(machines.block("controlPlaneNodePoolConfig").block("nodePoolConfig"), type),
  };
}

function readUsers(block: Block, key: string): List<string> {
  return block.blocks(key, (user) => user.text("username")).flatMap((username) => username);
}
