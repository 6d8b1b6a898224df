import type { SampleName } from "../../lib/rule/example";
import type { Input, InvalidCase, ValidCase } from "../../lib/testing";
import type { Props } from "../../lib/util/objects";

export const VMWARE_CLUSTERS = ["vmwareAdminCluster", "vmwareCluster"] as const;
export const BARE_METAL_CLUSTERS = ["bareMetalAdminCluster", "bareMetalCluster"] as const;
export const CLUSTERS = [...VMWARE_CLUSTERS, ...BARE_METAL_CLUSTERS] as const;

export const REPLICAS = "controlPlaneNode.replicas";
export const CONTROL_PLANE_VIP = "loadBalancer.vipConfig.controlPlaneVip";
export const INGRESS_VIP = "loadBalancer.vipConfig.ingressVip";
export const POOL_RANGE = "loadBalancer.metalLbConfig.addressPools[0].addresses[0]";
export const DNS = "networkConfig.hostConfig.dnsServers";
export const NTP = "networkConfig.hostConfig.ntpServers";
export const WORKER_BLOCKS = "networkConfig.staticIpConfig.ipBlocks";
export const WORKER_BLOCK = `${WORKER_BLOCKS}[0]`;
export const ADMIN_BLOCK = "networkConfig.haControlPlaneConfig.controlPlaneIpBlock";
export const USER_BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
export const CONTROL_PLANE_POOL = "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig";
export const CONTROL_PLANE_NODES = `${CONTROL_PLANE_POOL}.nodeConfigs`;
export const METAL_LB_POOL = "loadBalancer.metalLbConfig.loadBalancerNodePoolConfig.nodePoolConfig";
export const BGP_POOL = "loadBalancer.bgpLbConfig.loadBalancerNodePoolConfig.nodePoolConfig";
export const POOL_NODES = "nodePoolConfig.nodeConfigs";

/** The samples lack this list, and a path can set a position only in a list that is there. */
export const WITH_LOAD_BALANCER_POOL = { [`${METAL_LB_POOL}.nodeConfigs`]: [] };
export const DHCP = { "networkConfig.staticIpConfig": undefined, "networkConfig.dhcpIpConfig.enabled": true };
export const MANUAL = { "loadBalancer.metalLbConfig": undefined, "loadBalancer.manualLbConfig": { enabled: true } };
export const VMWARE_MANUAL = { ...MANUAL, "loadBalancer.manualLbConfig": {} };
export const BGP = { "loadBalancer.metalLbConfig": undefined, "loadBalancer.bgpLbConfig.asn": 65001 };

/** Every list of taints, with the changes that bring its pool into use. */
export const TAINT_LISTS: readonly [kind: SampleName, path: string, changes?: Props][] = [
  ["vmwareNodePool", "config.taints"],
  ["bareMetalNodePool", "nodePoolConfig.taints"],
  ["bareMetalAdminCluster", `${CONTROL_PLANE_POOL}.taints`],
  ["bareMetalAdminCluster", `${BGP_POOL}.taints`, BGP],
  ["bareMetalCluster", `${CONTROL_PLANE_POOL}.taints`],
  ["bareMetalCluster", `${METAL_LB_POOL}.taints`],
  ["bareMetalCluster", `${BGP_POOL}.taints`, BGP],
];

export const VERSION_FIELDS: readonly [kind: SampleName, path: string][] = [
  ["vmwareAdminCluster", "onPremVersion"],
  ["vmwareAdminCluster", "platformConfig.requiredPlatformVersion"],
  ["vmwareCluster", "onPremVersion"],
  ["vmwareNodePool", "onPremVersion"],
  ["bareMetalAdminCluster", "bareMetalVersion"],
  ["bareMetalCluster", "bareMetalVersion"],
];

const rangesOf = (kind: SampleName): string =>
  kind.startsWith("vmware") ? "networkConfig" : "networkConfig.islandModeCidr";
export const podsOf = (kind: SampleName): string => `${rangesOf(kind)}.podAddressCidrBlocks`;
export const servicesOf = (kind: SampleName): string => `${rangesOf(kind)}.serviceAddressCidrBlocks`;

/** Changed samples of one kind. A key is a path as a finding shows it, with list positions in brackets. */
export function changed(kind: SampleName, ...changes: Props[]): Input {
  const dotted = (one: Props): Props =>
    Object.fromEntries(Object.entries(one).map(([path, value]) => [path.replace(/\[(\d+)]/g, ".$1"), value]));
  return { [kind]: changes.map(dotted) };
}

export const vmwareAdmin = (changes: Props = {}): Input => changed("vmwareAdminCluster", changes);
export const vmwareUser = (changes: Props = {}): Input => changed("vmwareCluster", changes);
export const metalAdmin = (changes: Props = {}): Input => changed("bareMetalAdminCluster", changes);
export const metalUser = (changes: Props = {}): Input => changed("bareMetalCluster", changes);
export const metalPool = (changes: Props = {}): Input => changed("bareMetalNodePool", changes);

/** VMware node pools named `pool-1`, `pool-2` and so on. */
export function vmwarePools(...pools: Props[]): Input {
  return changed("vmwareNodePool", ...pools.map((pool, index) => ({ name: `pool-${index + 1}`, ...pool })));
}

export const fixedPool = (replicas: unknown): Props => ({ "config.replicas": replicas });
export function scalingPool(minReplicas: unknown, maxReplicas: unknown, replicas = minReplicas): Props {
  return { ...fixedPool(replicas), nodePoolAutoscaling: { minReplicas, maxReplicas } };
}

export const hosts = (...addresses: unknown[]): Props[] => addresses.map((ip) => ({ ip }));
export const machines = (...addresses: unknown[]): Props[] => addresses.map((nodeIp) => ({ nodeIp }));

/** Bare metal machines with consecutive addresses. */
export function manyMachines(amount: number, subnet = "10.30.3"): Props[] {
  return machines(...Array.from({ length: amount }, (_, index) => `${subnet}.${index + 1}`));
}

export const passes = (name: string, input: Input): ValidCase => ({ name, ...input });

/** No finding, and `not-checked` says that the rule could not tell. */
export const undecided = (name: string, input: Input): ValidCase => ({ name, ...input, notChecked: true });

/** Exactly one finding. */
export function fails(name: string, input: Input, path: string, message: string | RegExp): InvalidCase {
  return { name, ...input, findings: [{ path, message }] };
}

/** Exactly one finding, although another input is unknown. */
export function stillFails(...given: Parameters<typeof fails>): InvalidCase {
  return { ...fails(...given), notChecked: true };
}
