import { VmwareAdminCluster, VMwareCluster, VMwareNodePool } from "@pulumi/gcp/gkeonprem";
import type { Choices } from "./choices";
import { authorization, place, VERSION } from "./common";

interface IpBlock {
  gateway: string;
  netmask: string;
  ips: { ip: string; hostname: string }[];
}

function ipBlock(subnet: string, hostname: string, hosts: number[]): IpBlock {
  const ips = hosts.map((host, index) => ({ ip: `${subnet}.${host}`, hostname: `${hostname}-${index + 1}` }));
  return { gateway: `${subnet}.1`, netmask: "255.255.255.0", ips };
}

const hostConfig = { dnsServers: ["10.20.0.2"], ntpServers: ["ntp.example.com"] };

/** A data centre on vSphere: one user cluster with static workers, and one with DHCP and autoscaling. */
export function declareVmwareSite(choices: Choices): void {
  const admin = new VmwareAdminCluster("vsphere-admin", {
    name: "vsphere-admin",
    ...place,
    onPremVersion: VERSION,
    imageType: "ubuntu_cgv2",
    controlPlaneNode: { cpus: 4, memory: 16384, replicas: 3 },
    networkConfig: {
      podAddressCidrBlocks: ["192.168.0.0/16"],
      serviceAddressCidrBlocks: ["10.96.232.0/24"],
      vcenterNetwork: "vlan-201",
      dhcpIpConfig: { enabled: true },
      hostConfig,
      haControlPlaneConfig: { controlPlaneIpBlock: ipBlock("10.20.1", "admin-cp", [11, 12, 13]) },
    },
    loadBalancer: { vipConfig: { controlPlaneVip: "10.20.1.10" }, metalLbConfig: { enabled: true } },
    vcenter: { address: "vcenter.example.com", datacenter: "dc-1", cluster: "compute", datastore: "ssd-1" },
  });

  const userCluster = {
    ...place,
    adminClusterMembership: admin.fleets[0]!.membership,
    onPremVersion: VERSION,
    enableControlPlaneV2: true,
    controlPlaneNode: { cpus: 4, memory: 8192, replicas: 3 },
    authorization,
  };

  const apps = new VMwareCluster("vsphere-apps", {
    name: "vsphere-apps",
    ...userCluster,
    networkConfig: {
      podAddressCidrBlocks: ["192.168.0.0/16"],
      serviceAddressCidrBlocks: [choices.appsServiceRange],
      hostConfig,
      controlPlaneV2Config: { controlPlaneIpBlock: ipBlock("10.20.2", "apps-cp", [11, 12, 13]) },
      staticIpConfig: { ipBlocks: [ipBlock("10.20.2", "apps-worker", [21, 22, 23, 24])] },
    },
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.20.2.10", ingressVip: "10.20.2.100" },
      metalLbConfig: { addressPools: [{ pool: "services", addresses: ["10.20.2.100-10.20.2.119"] }] },
    },
  });
  new VMwareNodePool("vsphere-workers", {
    name: "vsphere-workers",
    ...place,
    vmwareCluster: apps.name,
    config: { imageType: "ubuntu_cgv2", replicas: 3, enableLoadBalancer: true },
  });

  const batch = new VMwareCluster("vsphere-batch", {
    name: "vsphere-batch",
    ...userCluster,
    antiAffinityGroups: { aagConfigDisabled: choices.batchAntiAffinityOff },
    networkConfig: {
      podAddressCidrBlocks: [choices.batchPodRange],
      serviceAddressCidrBlocks: ["10.96.0.0/20"],
      hostConfig,
      controlPlaneV2Config: { controlPlaneIpBlock: ipBlock("10.20.4", "batch-cp", [11, 12, 13]) },
      dhcpIpConfig: { enabled: true },
    },
    loadBalancer: {
      vipConfig: { controlPlaneVip: "10.20.4.10", ingressVip: "10.20.4.96" },
      metalLbConfig: { addressPools: [{ pool: "services", addresses: ["10.20.4.96/28"] }] },
    },
  });
  new VMwareNodePool("batch-general", {
    name: "general",
    ...place,
    vmwareCluster: batch.name,
    config: { imageType: "cos_cgv2", replicas: 3, enableLoadBalancer: true },
    nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 20 },
  });
  new VMwareNodePool("batch-gpu", {
    name: "gpu",
    ...place,
    vmwareCluster: batch.name,
    config: {
      imageType: "ubuntu_cgv2",
      replicas: 2,
      labels: { "example.com/accelerator": "gpu" },
      taints: [{ key: "dedicated", value: "gpu", effect: choices.gpuTaintEffect }],
    },
  });
}
