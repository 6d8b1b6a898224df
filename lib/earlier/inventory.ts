import { isWithin } from "../google/providers";
import type { Place } from "../model/field";
import { objectAt, type Props } from "../util/objects";

// Earlier releases stored less of each resource. What their entries could not hold reads as left out, and not as omitted.

const under = (start: string, ...paths: string[]): string[] => paths.map((path) => `${start}.${path}`);
const RANGES = ["podAddressCidrBlocks", "serviceAddressCidrBlocks"];
const HOSTS = ["ips[].ip", "ips[].hostname"];
const MACHINES = "nodePoolConfig.nodeConfigs[].nodeIp";
const BUNDLED = ["enabled", "addressPools[].addresses", `loadBalancerNodePoolConfig.${MACHINES}`];

/** A file of version 1 has one annotation at most, so annotations count as left out. */
const VERSION_1 = [
  ..."name project location onPremVersion bareMetalVersion adminClusterMembership vmwareCluster bareMetalCluster".split(
    " ",
  ),
  ..."enableAdvancedCluster enableControlPlaneV2 platformConfig.requiredPlatformVersion vcenter.address".split(" "),
  ...["controlPlaneNode.replicas", `controlPlane.controlPlaneNodePoolConfig.${MACHINES}`, "nodeConfig.maxPodsPerNode"],
  ...under(
    "networkConfig",
    ...RANGES,
    ...under("islandModeCidr", ...RANGES),
    ...under("staticIpConfig.ipBlocks[]", ...HOSTS),
  ),
  ...under("networkConfig.haControlPlaneConfig.controlPlaneIpBlock", ...HOSTS),
  ...under("networkConfig.controlPlaneV2Config.controlPlaneIpBlock", ...HOSTS),
  ...under("loadBalancer.vipConfig", "controlPlaneVip", "ingressVip", "addonsVip"),
  ...under("loadBalancer", ...under("metalLbConfig", ...BUNDLED), ...under("bgpLbConfig", ...BUNDLED)),
  ...under("loadBalancer", "manualLbConfig.enabled", "f5Config.enabled"),
  ...under("config", "replicas", "imageType", "enableLoadBalancer", "taints[].effect"),
  ...["nodePoolAutoscaling.minReplicas", "nodePoolAutoscaling.maxReplicas", MACHINES, "nodePoolConfig.taints[].effect"],
];

/** The first entries of cluster files hold these fixed fields, and none of the others that the API lacks. */
const FIRST_OF_FILES = /(?:\.type|profile|flatIPv4|gkeConnect\.location)$/;

/** Gives the test of whether an entry could hold a field, if an earlier release wrote it. */
export function earlierLimitOf(source: string | undefined, props: Props): ((place: Place) => boolean) | undefined {
  if (source === "version-1")
    return ({ node }) => node !== undefined && VERSION_1.some((path) => isWithin(path, [node.path]));
  if (props.native === undefined || objectAt(props.native).hasAllFields === true) return undefined;
  return ({ node, parent }) =>
    parent?.keys[0] !== "native" ||
    !node?.row?.change ||
    node.row.change === "by rule" ||
    FIRST_OF_FILES.test(node.path);
}

/** Earlier releases also stored these, which the field table has no row for. */
export const EARLIER_KEYS =
  /^(?:etag|\w+Id|native\..*|proxy\.noProxy|platformConfig\.\w+|controlPlaneNode\.vsphereConfigs|loadBalancer\..*\.enabled|adminClusterMembership|upgradePolicy\..*)$/;
