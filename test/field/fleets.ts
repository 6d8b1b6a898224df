import { check, rules, type Config, type Finding, type Profile } from "../../lib";
import { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";
import { Props } from "../../lib/util/objects";

export type { Props, Scenario };

export interface Fleet extends Scenario {
  /** The previous state of the same resources. */
  readonly before?: Scenario;
  readonly config?: Config;
}

/** What the whole pack says about a fleet. */
export function findingsOf(fleet: Fleet, profile: Profile): readonly Finding[] {
  const previous = new Map(resourcesOf(fleet.before ?? {}).map(({ id, props }) => [id, props]));
  const resources = resourcesOf(fleet).map((one) =>
    previous.has(one.id) ? { ...one, previous: previous.get(one.id) } : one,
  );
  if (resources.length === 0) throw new Error("The fleet is empty, so any rule would pass it.");
  return check(rules, resources, { profile, config: fleet.config, now: new Date(TEST_CLOCK) }).findings;
}

/** What would stop a fleet in the lab profile, and what went unread, since that would prove nothing. */
export function objectionsTo(scenario: Scenario): string[] {
  return findingsOf(scenario, "lab")
    .filter(({ level, rule }) => level === "mandatory" || rule === "not-checked")
    .map(({ rule, resource, path, message }) => `${rule}: ${resource} ${path}: ${message}`);
}

export const CONTROL_PLANE_VIP = "loadBalancer.vipConfig.controlPlaneVip";
export const INGRESS_VIP = "loadBalancer.vipConfig.ingressVip";
export const METAL_LB = "loadBalancer.metalLbConfig";
export const MANUAL_LB = "loadBalancer.manualLbConfig";
export const POOLS = `${METAL_LB}.addressPools`;

export function membership(name: string, location = "global", project = "acme-fleet"): Props {
  return { adminClusterMembership: `projects/${project}/locations/${location}/memberships/${name}` };
}

/** VIPs at .10 and .100 of a /24, and an address pool that starts at the second. */
function balancedIn(subnet: string): Props {
  return {
    [CONTROL_PLANE_VIP]: `${subnet}.10`,
    [INGRESS_VIP]: `${subnet}.100`,
    [`${POOLS}.0.addresses`]: [`${subnet}.100-${subnet}.119`],
  };
}

/** Paths into the VMware samples, and changes to them. */
export const vmware = {
  PODS: "networkConfig.podAddressCidrBlocks",
  SERVICES: "networkConfig.serviceAddressCidrBlocks",
  ADMIN_BLOCK: "networkConfig.haControlPlaneConfig.controlPlaneIpBlock",
  USER_BLOCK: "networkConfig.controlPlaneV2Config.controlPlaneIpBlock",
  WORKER_BLOCKS: "networkConfig.staticIpConfig.ipBlocks",

  /** An IP block without hostnames. */
  block(gateway: string, ips: readonly string[], netmask = "255.255.255.0"): Props {
    return { gateway, netmask, ips: ips.map((ip) => ({ ip })) };
  },

  /** A block in a /24, with the gateway at .1 and a hostname made from each address. */
  blockIn(subnet: string, ...hosts: number[]): Props {
    const ips = hosts.map((host) => ({
      ip: `${subnet}.${host}`,
      hostname: `vm-${subnet.replaceAll(".", "-")}-${host}`,
    }));
    return { gateway: `${subnet}.1`, netmask: "255.255.255.0", ips };
  },

  adminIn(subnet: string): Props {
    return { [vmware.ADMIN_BLOCK]: vmware.blockIn(subnet, 11, 12, 13), [CONTROL_PLANE_VIP]: `${subnet}.10` };
  },

  userIn(subnet: string): Props {
    return {
      [vmware.USER_BLOCK]: vmware.blockIn(subnet, 11, 12, 13),
      [vmware.WORKER_BLOCKS]: [vmware.blockIn(subnet, 21, 22, 23, 24)],
      ...balancedIn(subnet),
    };
  },
};

/** Paths into the bare metal samples, and changes to them. */
export const metal = {
  PODS: "networkConfig.islandModeCidr.podAddressCidrBlocks",
  SERVICES: "networkConfig.islandModeCidr.serviceAddressCidrBlocks",
  CONTROL_PLANE: "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig",
  BALANCER_POOL: `${METAL_LB}.loadBalancerNodePoolConfig.nodePoolConfig`,

  nodes(subnet: string, ...hosts: number[]): Props[] {
    return hosts.map((host) => ({ nodeIp: `${subnet}.${host}` }));
  },

  adminIn(subnet: string): Props {
    return {
      [`${metal.CONTROL_PLANE}.nodeConfigs`]: metal.nodes(subnet, 11, 12, 13),
      [CONTROL_PLANE_VIP]: `${subnet}.10`,
    };
  },

  userIn(subnet: string): Props {
    return { ...metal.adminIn(subnet), ...balancedIn(subnet) };
  },

  poolIn(subnet: string): Props {
    return { "nodePoolConfig.nodeConfigs": metal.nodes(subnet, 21, 22) };
  },
};
