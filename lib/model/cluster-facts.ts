import { Address } from "./address";
import type { Cluster } from "./cluster";
import type { Field } from "./field";
import type { Mode } from "./load-balancer";
import type { Model } from "./read";

/** Gives the number of control plane nodes, and the field that sets it. */
export function controlPlaneSize({ platform, controlPlane }: Cluster): { size?: number; field: Field<unknown> } {
  const { replicas, nodeGroup } = controlPlane;
  return platform === "vmware"
    ? { size: replicas.known, field: replicas }
    : { size: nodeGroup.nodes.length, field: nodeGroup.nodes.field };
}

/**
 * Tells whether a VMware cluster certainly has control plane nodes of its own, addressed by its control plane IP block.
 */
export function needsControlPlaneBlock({ kind, controlPlane }: Cluster): boolean {
  return kind === "admin" ? controlPlane.replicas.known === 3 : controlPlane.v2.known === true;
}

/**
 * Tells whether a cluster is certainly advanced. From 1.34 all VMware clusters are; on 1.33 an upgraded one may not be.
 */
export function isAdvanced({ platform, advanced, version }: Cluster): boolean {
  return platform === "vmware" && (version.known?.atLeast("1.34") === true || advanced.known === true);
}

/** Gives undefined for a cluster that does not say, since it is advanced if it was created where that is the default. */
export function isAdvancedOrNot(cluster: Cluster): boolean | undefined {
  const { advanced, version, platform, dialect } = cluster;
  if (isAdvanced(cluster)) return true;
  const isOld = advanced.absent && version.known?.before(dialect.advancedFrom);
  return platform !== "vmware" || advanced.known === false || isOld ? false : undefined;
}

/** Gives its load balancer's mode. A bare metal admin cluster has no block for MetalLB. */
export function balancerOf({ loadBalancer: { modes }, platform }: Cluster): Mode | undefined {
  return modes.all && (modes.all[0] ?? (platform === "bare-metal" ? "MetalLB" : undefined));
}

/** Advanced clusters were a preview on 1.31, with limits of their own. This gives undefined where it cannot tell. */
export function isAdvancedPreview({ advanced, version }: Cluster): boolean | undefined {
  if (advanced.peek !== true && !advanced.gap) return false;
  const onPreview = !version.absent && version.known?.isOn("1.31");
  return onPreview && advanced.known;
}

/** Says how many nodes the cluster certainly has before any node pool. */
export function ownNodeCount(cluster: Cluster): number {
  if (cluster.platform === "bare-metal") return cluster.nodes.entries.length;
  const { v2, replicas } = cluster.controlPlane;
  return cluster.kind === "admin" || v2.known ? (replicas.known ?? 0) : 0;
}

/** Tells whether user clusters may have it as their admin cluster. */
export function manages(model: Model): boolean {
  return model.kind === "admin" || (model.kind === "user" && model.role.peek === "hybrid");
}

/** Tells whether it certainly has an admin cluster. */
export function isManaged(model: Model): boolean {
  return model.kind === "user" && model.role.peek === "user";
}

/** Gives the admin cluster's vCenter, unless the user cluster's file names one of its own. */
export function inheritedVcenter(user: Cluster, admin: Cluster): Address | undefined {
  return user.vcenter.ip.raw === undefined ? admin.vcenter.ip.known : undefined;
}

/**
 * Gives `bundled` or `manual`, where a gkectl file says who serves the control plane VIP, whatever the load balancer's
 * kind.
 */
export function controlPlaneMode(cluster: Cluster): string | undefined {
  const master = cluster.native
    .when(cluster.platform === "vmware")
    .block(cluster.kind === "admin" ? "adminMaster" : "masterNode");
  return (
    master.block("controlPlaneLoadBalancer").text("mode").known ?? (cluster.hasTopologyDomains ? "manual" : undefined)
  );
}
