import { describe, expect, it } from "vitest";
import {
  CONTROL_PLANE_VIP,
  INGRESS_VIP,
  MANUAL_LB,
  membership,
  METAL_LB,
  objectionsTo,
  POOLS,
  vmware,
  type Props,
  type Scenario,
} from "./fleets";

const { ADMIN_BLOCK, PODS, SERVICES, USER_BLOCK, WORKER_BLOCKS } = vmware;

const V1_16 = "1.16.10-gke.36";
const V1_28 = "1.28.700-gke.151";
const V1_29 = "1.29.1000-gke.94";
const V1_30 = "1.30.1200-gke.63";
const V1_31 = "1.31.1200-gke.60";
const V1_32 = "1.32.1100-gke.84";
const V1_33 = "1.33.1200-gke.83";
const V1_34 = "1.34.900-gke.135";
const V1_35 = "1.35.600-gke.141";

interface Changes {
  readonly admin?: Props;
  readonly user?: Props | Props[];
  readonly pool?: Props | Props[];
}

/** An admin cluster, a user cluster and a pool, so that the rules across resources take part in every case. */
function site({ admin = {}, user = {}, pool = {} }: Changes): Scenario {
  return { vmwareAdminCluster: admin, vmwareCluster: user, vmwareNodePool: pool };
}

/** A site whose clusters run one release. */
function siteOn(onPremVersion: string, { admin, user, pool }: Changes & { readonly user?: Props } = {}): Scenario {
  return site({ admin: { onPremVersion, ...admin }, user: { onPremVersion, ...user }, pool });
}

/** A site on two releases, with an image type that every release from 1.13 to 1.34 has. */
function skewed(admin: string, user: string, pool?: string): Scenario {
  return site({
    admin: { onPremVersion: admin, imageType: "ubuntu_containerd" },
    user: { onPremVersion: user },
    pool: { onPremVersion: pool, "config.imageType": "ubuntu_containerd" },
  });
}

function images(version: string, imageType: string): Scenario {
  return siteOn(version, { admin: { imageType }, pool: { "config.imageType": imageType } });
}

function manual(ports: Props = {}): Props {
  return { [METAL_LB]: undefined, [MANUAL_LB]: ports };
}

const second = (subnet: string): Props => ({ name: "vsphere-batch", ...vmware.userIn(subnet) });
const dhcpWorkers = { "networkConfig.staticIpConfig": undefined, "networkConfig.dhcpIpConfig": { enabled: true } };
const kubeception = { enableControlPlaneV2: false, "networkConfig.controlPlaneV2Config": undefined };
const oneNodeAdmin = { "controlPlaneNode.replicas": 1, "networkConfig.haControlPlaneConfig": undefined };
const noAntiAffinity = { antiAffinityGroups: { aagConfigDisabled: true } };
const [advanced, notAdvanced] = [{ enableAdvancedCluster: true }, { enableAdvancedCluster: false }];
const f5 = { [METAL_LB]: undefined, "loadBalancer.f5Config": { address: "10.20.0.9", partition: "kubernetes" } };
const noIngress = { disableBundledIngress: true, [INGRESS_VIP]: undefined };

const cases: Record<string, Record<string, Scenario>> = {
  "pod and service ranges": {
    "one pod range in the admin cluster and two user clusters": site({
      admin: { [PODS]: ["10.200.0.0/16"] },
      user: [{ [PODS]: ["10.200.0.0/16"] }, { ...second("10.20.3"), [PODS]: ["10.200.0.0/16"] }],
    }),
    "a user cluster's service range that swallows the admin cluster's": site({
      admin: { [SERVICES]: ["10.96.232.0/24"] },
      user: { [SERVICES]: ["10.96.0.0/12"] },
    }),
    "pod and service ranges outside RFC 1918": site({
      user: { [PODS]: ["100.64.0.0/16"], [SERVICES]: ["198.18.0.0/20"] },
    }),
    "172.16.0.0/16 and 172.17.0.0/16 as pod and service ranges": site({
      user: { [PODS]: ["172.16.0.0/16"], [SERVICES]: ["172.17.0.0/16"] },
    }),
  },

  "node addresses": {
    "public nodes, VIPs, DNS and NTP servers": site({
      admin: vmware.adminIn("198.51.100"),
      user: {
        ...vmware.userIn("203.0.113"),
        "networkConfig.hostConfig": { dnsServers: ["192.0.2.53"], ntpServers: ["192.0.2.123"] },
      },
    }),
    "nodes and VIPs in 100.64.0.0/10": site({ admin: vmware.adminIn("100.115.1"), user: vmware.userIn("100.115.2") }),
    "nodes in 172.16.0.0/16 and 172.17.0.0/16": site({
      admin: vmware.adminIn("172.16.20"),
      user: vmware.userIn("172.17.20"),
    }),
    "nodes in 172.17.0.0/16 on a release that still has Docker's bridge there": siteOn("1.34.100-gke.93", {
      user: vmware.userIn("172.17.20"),
    }),
    "no spare address on an HA admin cluster": site({
      admin: { "controlPlaneNode.replicas": 3, [ADMIN_BLOCK]: vmware.blockIn("10.20.1", 11, 12, 13) },
    }),
    "no spare address in a Controlplane V2 block, and one for the workers": site({
      user: {
        "controlPlaneNode.replicas": 3,
        [USER_BLOCK]: vmware.blockIn("10.20.2", 11, 12, 13),
        [WORKER_BLOCKS]: [vmware.blockIn("10.20.2", 21, 22, 23, 24)],
      },
      pool: { "config.replicas": 3 },
    }),
    "one spare address for three pools": site({
      user: { [WORKER_BLOCKS]: [vmware.blockIn("10.20.2", 21, 22, 23, 24, 25, 26, 27)] },
      pool: ["web", "jobs", "cache"].map((name) => ({ name, "config.replicas": 2 })),
    }),
    "DHCP beside a static control plane block and a host config": site({ admin: dhcpWorkers, user: dhcpWorkers }),
    "a CIDR entry with host bits set, which stands for the sixteen addresses around it": site({
      user: { [WORKER_BLOCKS]: [vmware.block("10.20.2.1", ["10.20.2.220/28"])] },
      pool: { "config.replicas": 15 },
    }),
    "static addresses without hostnames": site({
      admin: { [ADMIN_BLOCK]: vmware.block("10.20.1.1", ["10.20.1.11", "10.20.1.12", "10.20.1.13"]) },
      user: {
        [USER_BLOCK]: vmware.block("10.20.2.1", ["10.20.2.11", "10.20.2.12", "10.20.2.13"]),
        [WORKER_BLOCKS]: [vmware.block("10.20.2.1", ["10.20.2.21", "10.20.2.22", "10.20.2.23", "10.20.2.24"])],
      },
    }),
    "one gateway and netmask for two worker blocks, the control plane block and the admin cluster": site({
      admin: { [ADMIN_BLOCK]: vmware.blockIn("10.20.2", 5, 6, 7), [CONTROL_PLANE_VIP]: "10.20.2.4" },
      user: {
        [USER_BLOCK]: vmware.blockIn("10.20.2", 11, 12, 13),
        [WORKER_BLOCKS]: [vmware.blockIn("10.20.2", 21, 22), vmware.blockIn("10.20.2", 31, 32)],
      },
    }),
    "a gateway at the end of a /22, with nodes across its /24s": site({
      user: {
        ...vmware.userIn("10.20.4"),
        [USER_BLOCK]: vmware.block("10.20.7.254", ["10.20.5.11", "10.20.6.11", "10.20.7.11"], "255.255.252.0"),
        [WORKER_BLOCKS]: [
          vmware.block("10.20.7.254", ["10.20.4.21", "10.20.5.21", "10.20.6.21", "10.20.7.21"], "255.255.252.0"),
        ],
      },
    }),
    "workers outside their gateway's subnet": site({ user: { [`${WORKER_BLOCKS}.0.gateway`]: "10.20.9.254" } }),
  },

  "load balancers": {
    "an ingress VIP inside an address pool, and the control plane VIP just outside it": site({
      user: {
        [CONTROL_PLANE_VIP]: "10.20.2.99",
        [INGRESS_VIP]: "10.20.2.110",
        [`${POOLS}.0.addresses`]: ["10.20.2.100-10.20.2.119"],
      },
    }),
    "an ingress VIP in a manually assigned /32 pool": site({
      user: {
        [INGRESS_VIP]: "10.20.2.90",
        [`${POOLS}.1`]: { pool: "ingress", addresses: ["10.20.2.90/32"], manualAssign: true },
      },
    }),
    "pool entries with spaces around the dash, as a /32 and as an IPv6 /128": site({
      user: { [`${POOLS}.0.addresses`]: ["10.20.2.100 - 10.20.2.119", "10.20.2.130/32", "fd00:20::10/128"] },
    }),
    "an address pool name with an underscore": site({ user: { [`${POOLS}.0.pool`]: "lbpool_1" } }),
    "a kubeception control plane VIP on the admin cluster's network": siteOn(V1_29, {
      user: { ...kubeception, [CONTROL_PLANE_VIP]: "10.20.1.50" },
    }),
    "control plane VIPs outside the nodes' subnet with a manual load balancer": siteOn(V1_30, {
      admin: { ...manual(), [CONTROL_PLANE_VIP]: "10.20.9.10" },
      user: { ...manual(), [CONTROL_PLANE_VIP]: "10.20.9.11" },
    }),
    "control plane VIPs outside the nodes' subnet with a manual load balancer on non-advanced 1.32": siteOn(V1_32, {
      admin: { ...manual(), ...notAdvanced, [CONTROL_PLANE_VIP]: "10.20.9.10" },
      user: { ...manual(), ...notAdvanced, [CONTROL_PLANE_VIP]: "10.20.9.11" },
    }),
    "DHCP with a manual load balancer on an HA admin cluster": site({
      admin: { ...manual(), ...dhcpWorkers, "controlPlaneNode.replicas": 3 },
      user: manual(),
    }),
    "a manual load balancer without node ports on Controlplane V2 from 1.30": siteOn(V1_30, {
      admin: manual(),
      user: { ...manual(), enableControlPlaneV2: true },
    }),
    "MetalLB without address pools on an admin cluster": site({ admin: { [METAL_LB]: { enabled: true } } }),
    "an admin cluster without an add-ons VIP": site({
      admin: { "loadBalancer.vipConfig": { controlPlaneVip: "10.20.1.10" } },
    }),
    "no ingress VIP when bundled ingress is off": site({ user: noIngress }),
    "no ingress VIP or ingress node ports on 1.29 when bundled ingress is off": siteOn(V1_29, {
      admin: manual(),
      user: { ...manual(), ...noIngress },
    }),
  },

  "machines and pools": {
    "pools of one and two nodes": site({
      pool: [
        { name: "web", "config.replicas": 2 },
        { name: "jobs", "config.replicas": 1 },
      ],
    }),
    "memory that is a multiple of 4 but not of 1024": site({
      admin: { "controlPlaneNode.memory": 16388 },
      user: { "controlPlaneNode.memory": 8196 },
      pool: { "config.memoryMb": 8196 },
    }),
    "taints and labels with empty values": site({
      pool: {
        "config.taints": [{ key: "example.com/monitoring", value: "", effect: "NO_SCHEDULE" }],
        "config.labels": { "example.com/monitoring": "" },
      },
    }),
    "labels under Google's and the kubelet's own prefixes": site({
      pool: {
        "config.labels": {
          "cloud.google.com/gke-nodepool": "vsphere-workers",
          "onprem.gke.io/tier": "web",
          "node.kubernetes.io/instance-type": "large",
          "topology.kubernetes.io/zone": "rack-1",
        },
      },
    }),
    "anti-affinity turned off, as a site with fewer than three hosts needs": site({
      admin: noAntiAffinity,
      user: noAntiAffinity,
    }),
    "anti-affinity turned off on advanced 1.31 clusters": siteOn(V1_31, {
      admin: { ...advanced, ...noAntiAffinity },
      user: { ...advanced, ...noAntiAffinity },
    }),
    "ubuntu_containerd images on 1.34": images(V1_34, "ubuntu_containerd"),
    "cos images on 1.34": images(V1_34, "cos"),
    "ubuntu_cgv2 images on 1.29": images(V1_29, "ubuntu_cgv2"),
    "cos_cgv2 images on 1.29": images(V1_29, "cos_cgv2"),
    "ubuntu_cgv2 images on 1.34": images(V1_34, "ubuntu_cgv2"),
    "cos_cgv2 images on 1.34": images(V1_34, "cos_cgv2"),
  },

  versions: {
    "a user cluster one minor ahead of an admin cluster on 1.29": skewed(V1_29, V1_30),
    "a user cluster two minors ahead of an admin cluster on 1.28": skewed(V1_28, V1_30),
    "a user cluster on a later patch than an admin cluster on 1.30": skewed("1.30.600-gke.68", V1_30),
    "a user cluster one minor behind an admin cluster on 1.31": skewed(V1_31, V1_30),
    "a user cluster two minors behind an admin cluster on 1.34": skewed(V1_34, V1_32),
    "a pool two minors behind its control plane": skewed(V1_31, V1_31, V1_29),
    "a user cluster on 1.28 under an admin cluster on 1.16, the minor before it": skewed(V1_16, V1_28),
    "a pool on 1.16 under a control plane on 1.28": skewed(V1_28, V1_28, V1_16),
    "a user cluster on patch 700 under an admin cluster on patch 1200": skewed(V1_33, "1.33.700-gke.71"),
    "a user cluster on patch 0 under an admin cluster on patch 100": skewed("1.34.100-gke.93", "1.34.0-gke.566"),
    "two builds of one respun patch": skewed("1.33.600-gke.40", "1.33.600-gke.39"),
    "a build that no release list holds": siteOn("1.35.600-gke.977"),
    "a minor that is newer than the pack": siteOn("1.45.100-gke.12"),
    "a required platform version without -gke.N": site({
      admin: { onPremVersion: V1_35, "platformConfig.requiredPlatformVersion": "1.35.600" },
    }),
    "a required platform version ahead of the admin cluster's own": site({
      admin: { onPremVersion: V1_29, "platformConfig.requiredPlatformVersion": V1_30 },
      user: { onPremVersion: V1_30 },
    }),
  },

  "what an upgraded cluster may keep": {
    "integrated F5 on 1.30": siteOn(V1_30, { admin: f5, user: f5 }),
    "integrated F5 on 1.31": siteOn(V1_31, { admin: f5, user: f5 }),
    "kubeception on 1.30": siteOn(V1_30, { user: { ...kubeception, [CONTROL_PLANE_VIP]: "10.20.1.50" } }),
    "kubeception on 1.31": siteOn(V1_31, { user: { ...kubeception, [CONTROL_PLANE_VIP]: "10.20.1.50" } }),
    "a one-node admin cluster on 1.30": siteOn(V1_30, { admin: oneNodeAdmin }),
    "a one-node admin cluster on 1.31": siteOn(V1_31, { admin: oneNodeAdmin }),
    "non-advanced clusters on 1.33": siteOn(V1_33, { admin: notAdvanced, user: notAdvanced }),
  },

  "defaults, references and vCenter": {
    "no advanced flag, Dataplane V2, auto repair or anti-affinity block, and no vCenter on a user cluster": site({
      admin: { enableAdvancedCluster: undefined, autoRepairConfig: undefined, antiAffinityGroups: undefined },
      user: {
        enableAdvancedCluster: undefined,
        dataplaneV2: undefined,
        autoRepairConfig: undefined,
        antiAffinityGroups: undefined,
        vcenter: undefined,
      },
    }),
    "a global membership for a regional cluster": site({
      user: { location: "us-west1", ...membership("vsphere-admin", "global") },
    }),
    "a membership in another region than the user cluster": site({
      user: { location: "us-east4", ...membership("vsphere-admin", "us-west1") },
      pool: { location: "us-east4" },
    }),
    "a project number in the membership": site({ user: membership("vsphere-admin", "global", "123456789012") }),
    "host names for vCenter, the registry and NTP": site({
      admin: {
        "vcenter.address": "vcenter.example.com",
        "privateRegistryConfig.address": "registry.example.com:5000",
        "networkConfig.hostConfig.ntpServers": ["time.example.com"],
      },
    }),
    "paths for the datacenter, cluster, resource pool, folder and network": site({
      admin: {
        "vcenter.datacenter": "west/dc-1",
        "vcenter.cluster": "/west/dc-1/host/compute",
        "vcenter.resourcePool": "compute/Resources/kubernetes",
        "vcenter.folder": "/west/dc-1/vm/kubernetes",
        "networkConfig.vcenterNetwork": "/west/dc-1/network/vlan-201",
      },
      user: {
        "vcenter.resourcePool": "compute/Resources/apps",
        "vcenter.folder": "kubernetes/apps",
        "networkConfig.vcenterNetwork": "switch-1/vlan-202",
      },
    }),
  },
};

for (const [topic, ofTopic] of Object.entries(cases)) {
  describe(`valid on VMware: ${topic}`, () => {
    for (const [name, scenario] of Object.entries(ofTopic)) {
      it(name, () => {
        expect(objectionsTo(scenario)).toEqual([]);
      });
    }
  });
}
