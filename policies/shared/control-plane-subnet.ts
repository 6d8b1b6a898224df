import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import { controlPlaneMode, isAdvanced, needsControlPlaneBlock } from "../../lib/model/cluster-facts";
import { usesMode } from "../../lib/model/load-balancer";
import { subnetOf, type IpRange } from "../../lib/net/ip-range";

/** Gives a VMware control plane VIP that is in the subnet of no control plane node, with the subnet that it misses. */
export function strayControlPlaneVip(cluster: Cluster): { vip: Address; subnet: IpRange } | undefined {
  if (cluster.platform !== "vmware" || !needsControlPlaneBlock(cluster)) return undefined;
  const { gateway, netmask, ips } = cluster.network.controlPlaneBlock;
  const [vip, router, prefix] = [cluster.loadBalancer.controlPlaneVip.known, gateway.known, netmask.known];
  if (!vip || !router || prefix === undefined || subnetOf(router, prefix).contains(vip)) return undefined;
  // Some of Google's own examples put the gateway in another subnet than the nodes.
  const nodes = ips.all;
  if (!nodes || nodes.some((node) => subnetOf(node, prefix).contains(vip))) return undefined;
  return { vip, subnet: subnetOf(nodes[0] ?? router, prefix) };
}

/** Tells whether the control plane nodes announce the VIP themselves, which only works within their subnet. */
export function announcesOwnVip(cluster: Cluster): boolean {
  const { loadBalancer, version } = cluster;
  if (usesMode(loadBalancer, "MetalLB") || controlPlaneMode(cluster) === "bundled") return true;
  return usesMode(loadBalancer, "manual") && isAdvanced(cluster) && version.known?.atLeast("1.32") === true;
}
