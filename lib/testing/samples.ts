import type { SampleName } from "../rule/example";
import type { Props } from "../util/objects";

const VERSION = "1.35.600-gke.141";
const PLACE = { project: "acme-fleet", location: "us-west1" };
const ADMINISTRATORS = { adminUsers: [{ username: "platform@example.com" }] };
const HOST_CONFIG = { dnsServers: ["10.20.0.2"], ntpServers: ["ntp.example.com"] };
const STORAGE = {
  lvpShareConfig: { lvpConfig: { path: "/mnt/localpv-share", storageClass: "local-shared" } },
  lvpNodeMountsConfig: { path: "/mnt/localpv-disk", storageClass: "local-disks" },
};

function ipBlock(subnet: string, hostname: string, ...hosts: number[]): Props {
  const ips = hosts.map((host, index) => ({ ip: `${subnet}.${host}`, hostname: `${hostname}-${index + 1}` }));
  return { gateway: `${subnet}.1`, netmask: "255.255.255.0", ips };
}

function machines(...addresses: string[]): Props {
  return { operatingSystem: "LINUX", nodeConfigs: addresses.map((nodeIp) => ({ nodeIp })) };
}

function bareMetalCluster(subnet: string): Props {
  const nodePoolConfig = machines(`${subnet}.11`, `${subnet}.12`, `${subnet}.13`);
  return {
    ...PLACE,
    bareMetalVersion: VERSION,
    networkConfig: {
      islandModeCidr: { podAddressCidrBlocks: ["192.168.0.0/16"], serviceAddressCidrBlocks: ["10.96.0.0/20"] },
    },
    controlPlane: { controlPlaneNodePoolConfig: { nodePoolConfig } },
    storage: STORAGE,
    securityConfig: { authorization: ADMINISTRATORS },
  };
}

/**
 * Holds two valid sites, one on each platform, in pulumi-gcp's spelling. No rule that is on by default reports them.
 */
export const samples: Readonly<Record<SampleName, Props>> = {
  vmwareAdminCluster: {
    name: "vsphere-admin",
    ...PLACE,
    onPremVersion: VERSION,
    imageType: "ubuntu_cgv2",
    controlPlaneNode: { cpus: 4, memory: 16384, replicas: 3 },
    networkConfig: {
      podAddressCidrBlocks: ["192.168.0.0/16"],
      serviceAddressCidrBlocks: ["10.96.232.0/24"],
      vcenterNetwork: "vlan-201",
      dhcpIpConfig: { enabled: true },
      hostConfig: HOST_CONFIG,
      haControlPlaneConfig: { controlPlaneIpBlock: ipBlock("10.20.1", "admin-cp", 11, 12, 13) },
    },
    loadBalancer: { vipConfig: { controlPlaneVip: "10.20.1.10" }, metalLbConfig: { enabled: true } },
    vcenter: { address: "vcenter.example.com", datacenter: "dc-1", cluster: "compute", datastore: "ssd-1" },
  },
  vmwareCluster: {
    name: "vsphere-apps",
    ...PLACE,
    adminClusterMembership: "projects/acme-fleet/locations/global/memberships/vsphere-admin",
    onPremVersion: VERSION,
    enableControlPlaneV2: true,
    controlPlaneNode: { cpus: 4, memory: 8192, replicas: 3 },
    networkConfig: {
      podAddressCidrBlocks: ["192.168.0.0/16"],
      serviceAddressCidrBlocks: ["10.96.0.0/20"],
      hostConfig: HOST_CONFIG,
      controlPlaneV2Config: { controlPlaneIpBlock: ipBlock("10.20.2", "apps-cp", 11, 12, 13) },
      staticIpConfig: { ipBlocks: [ipBlock("10.20.2", "apps-worker", 21, 22, 23, 24)] },
    },
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.20.2.10", ingressVip: "10.20.2.100" },
      metalLbConfig: { addressPools: [{ pool: "services", addresses: ["10.20.2.100-10.20.2.119"] }] },
    },
    authorization: ADMINISTRATORS,
  },
  vmwareNodePool: {
    name: "vsphere-workers",
    ...PLACE,
    vmwareCluster: "vsphere-apps",
    config: { imageType: "ubuntu_cgv2", replicas: 3, enableLoadBalancer: true },
  },
  bareMetalAdminCluster: {
    name: "metal-admin",
    ...bareMetalCluster("10.30.1"),
    loadBalancer: { vipConfig: { controlPlaneVip: "10.30.1.10" }, portConfig: { controlPlaneLoadBalancerPort: 443 } },
  },
  bareMetalCluster: {
    name: "metal-apps",
    ...bareMetalCluster("10.30.2"),
    adminClusterMembership: "projects/acme-fleet/locations/global/memberships/metal-admin",
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.30.2.10", ingressVip: "10.30.2.100" },
      portConfig: { controlPlaneLoadBalancerPort: 443 },
      metalLbConfig: { addressPools: [{ pool: "services", addresses: ["10.30.2.100-10.30.2.119"] }] },
    },
  },
  bareMetalNodePool: {
    name: "metal-workers",
    ...PLACE,
    bareMetalCluster: "metal-apps",
    nodePoolConfig: machines("10.30.2.21", "10.30.2.22"),
  },
};
