import type { SampleName, Scenario } from "../../lib/rule/example";
import { sample, type Input, type InvalidCase, type ValidCase } from "../../lib/testing";
import { isObject, type Props } from "../../lib/util/objects";

export const VMWARE_CLUSTERS = ["vmwareAdminCluster", "vmwareCluster"] as const;
export const BARE_METAL_CLUSTERS = ["bareMetalAdminCluster", "bareMetalCluster"] as const;
export const USER_CLUSTERS = ["vmwareCluster", "bareMetalCluster"] as const;
export const CLUSTERS = [...VMWARE_CLUSTERS, ...BARE_METAL_CLUSTERS] as const;
export const NODE_POOLS = ["vmwareNodePool", "bareMetalNodePool"] as const;
export const EVERY_KIND = [...CLUSTERS, ...NODE_POOLS] as const;

export const CONTROL_PLANE_VIP = "loadBalancer.vipConfig.controlPlaneVip";
export const INGRESS_VIP = "loadBalancer.vipConfig.ingressVip";
export const ADDRESS_POOLS = "loadBalancer.metalLbConfig.addressPools";
export const CONTROL_PLANE_POOL = "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig";
export const METAL_LB_POOL = "loadBalancer.metalLbConfig.loadBalancerNodePoolConfig.nodePoolConfig";
export const BGP_POOL = "loadBalancer.bgpLbConfig.loadBalancerNodePoolConfig.nodePoolConfig";

/** A case without a finding. */
export function passes(name: string, input: Input): ValidCase {
  return { name, ...input };
}

/** A case without a finding, in which the rule says that it could not read an input. */
export function cannotCheck(name: string, input: Input): ValidCase {
  return { name, ...input, notChecked: true };
}

/** A case with exactly one finding. */
export function fails(name: string, input: Input, path: string, message: string | RegExp): InvalidCase {
  return { name, ...input, findings: [{ path, message }] };
}

/** A case with exactly one finding, which blocks. */
export function blocks(name: string, input: Input, path: string, message: string | RegExp): InvalidCase {
  return { name, ...input, findings: [{ path, message, level: "mandatory" }] };
}

/** A case with exactly one finding, which only warns. */
export function warns(name: string, input: Input, path: string, message: string | RegExp): InvalidCase {
  return { name: `${name}, as a warning`, ...input, findings: [{ path, message, level: "advisory" }] };
}

/** The changes that put a sample on a version, in its platform's field. */
export function versioned(kind: SampleName, version: unknown): Props {
  return { [versionField(kind)]: version };
}

export function versionField(kind: SampleName): string {
  return kind.startsWith("vmware") ? "onPremVersion" : "bareMetalVersion";
}

/** One sample on a version, with further changes. */
export function onVersion(kind: SampleName, version: unknown, changes: Props = {}): Scenario {
  return { [kind]: { ...versioned(kind, version), ...changes } };
}

/** An update of one sample. */
export function update(kind: SampleName, before: Props, after: Props): Input {
  return { before: { [kind]: before }, [kind]: after };
}

export function machines(...addresses: unknown[]): Props {
  return { nodeConfigs: addresses.map((nodeIp) => ({ nodeIp })) };
}

/** The changes that replace a sample's MetalLB with another mode. */
export function withMode(key: "manualLbConfig" | "f5Config" | "bgpLbConfig", config: unknown): Props {
  return { "loadBalancer.metalLbConfig": undefined, [`loadBalancer.${key}`]: config };
}

export const VMWARE_MANUAL = withMode("manualLbConfig", {});
export const BARE_METAL_MANUAL = withMode("manualLbConfig", { enabled: true });
export const F5 = withMode("f5Config", { address: "10.20.0.5", partition: "apps" });

/** A valid BGP load balancer for a bare metal sample, with some of its fields replaced. */
export function bgp(fields: Props = {}): Props {
  return withMode("bgpLbConfig", {
    asn: 65001,
    bgpPeerConfigs: ["10.30.0.1", "10.30.0.2"].map((ipAddress) => ({ asn: 65002, ipAddress })),
    addressPools: [{ pool: "services", addresses: ["10.30.2.100-10.30.2.119"] }],
    ...fields,
  });
}

/** A sample as a Terraform plan holds it: in snake case, with each block a list of one. */
export function inTerraform(kind: SampleName, changes: Props, previous?: Props): Input {
  const props = (edits: Props): Props => planned(sample(kind, edits));
  const type = `google_gkeonprem_${snakeCase(kind)}`;
  return { resources: [{ type, props: props(changes), previous: previous && props(previous) }] };
}

/** A sample under google-native's type. */
export function inGoogleNative(kind: SampleName, changes: Props): Input {
  const type = `google-native:gkeonprem/v1:${kind.replace(/^./, (first) => first.toUpperCase())}`;
  return { resources: [{ type, props: sample(kind, changes) }] };
}

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function planned(block: Props): Props {
  const entries = Object.entries(block).map(([key, value]) => {
    if (key === "labels" || key === "annotations") return [key, value];
    const items: unknown = isObject(value) ? [value] : value;
    return [
      snakeCase(key),
      Array.isArray(items) ? items.map((item) => (isObject(item) ? planned(item) : item)) : items,
    ];
  });
  return Object.fromEntries(entries) as Props;
}
