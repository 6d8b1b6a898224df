import { BareMetalAdminCluster, BareMetalCluster, BareMetalNodePool } from "@pulumi/gcp/gkeonprem";
import type { Choices } from "./choices";
import { authorization, place, VERSION } from "./common";

function machines(addresses: readonly string[]): { operatingSystem: string; nodeConfigs: { nodeIp: string }[] } {
  return { operatingSystem: "LINUX", nodeConfigs: addresses.map((nodeIp) => ({ nodeIp })) };
}

const portConfig = { controlPlaneLoadBalancerPort: 443 };

// In island mode every cluster may use the same pod and service ranges.
const everyCluster = {
  ...place,
  bareMetalVersion: VERSION,
  networkConfig: {
    islandModeCidr: { podAddressCidrBlocks: ["192.168.0.0/16"], serviceAddressCidrBlocks: ["10.96.0.0/20"] },
  },
  storage: {
    lvpShareConfig: { lvpConfig: { path: "/mnt/localpv-share", storageClass: "local-shared" } },
    lvpNodeMountsConfig: { path: "/mnt/localpv-disk", storageClass: "local-disks" },
  },
  securityConfig: { authorization },
};

/** A site on bare metal: one user cluster with MetalLB, and one that announces its VIPs over BGP. */
export function declareBareMetalSite(choices: Choices): void {
  const admin = new BareMetalAdminCluster("metal-admin", {
    name: "metal-admin",
    ...everyCluster,
    controlPlane: {
      controlPlaneNodePoolConfig: { nodePoolConfig: machines(["10.30.1.11", "10.30.1.12", "10.30.1.13"]) },
    },
    loadBalancer: { vipConfig: { controlPlaneVip: "10.30.1.10" }, portConfig },
  });

  const apps = new BareMetalCluster("metal-apps", {
    name: "metal-apps",
    ...everyCluster,
    adminClusterMembership: admin.fleets[0]!.membership,
    controlPlane: {
      controlPlaneNodePoolConfig: { nodePoolConfig: machines(["10.30.2.11", "10.30.2.12", "10.30.2.13"]) },
    },
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.30.2.10", ingressVip: "10.30.2.100" },
      portConfig,
      metalLbConfig: { addressPools: [{ pool: "services", addresses: ["10.30.2.100-10.30.2.119"] }] },
    },
  });
  new BareMetalNodePool("metal-workers", {
    name: "metal-workers",
    ...place,
    bareMetalCluster: apps.name,
    nodePoolConfig: machines(["10.30.2.21", "10.30.2.22"]),
  });

  const edge = new BareMetalCluster("metal-edge", {
    name: "metal-edge",
    ...everyCluster,
    bareMetalVersion: choices.edgeVersion,
    adminClusterMembership: admin.fleets[0]!.membership,
    controlPlane: { controlPlaneNodePoolConfig: { nodePoolConfig: machines(choices.edgeControlPlane) } },
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.30.9.1", ingressVip: "10.30.9.16" },
      portConfig,
      bgpLbConfig: {
        asn: 65001,
        bgpPeerConfigs: [
          { asn: 65000, ipAddress: "10.30.3.253" },
          { asn: 65000, ipAddress: "10.30.3.254" },
        ],
        addressPools: [{ pool: "services", addresses: ["10.30.9.16/28"] }],
      },
    },
  });
  new BareMetalNodePool("edge-general", {
    name: "general",
    ...place,
    bareMetalCluster: edge.name,
    nodePoolConfig: machines(choices.edgeWorkers),
  });
}
