import type { Props } from "../../lib/util/objects";
import { BMCTL_ADMIN, guide } from "./guide";

const VERSION = "spec.anthosBareMetalVersion";
const PORT = "spec.loadBalancer.ports.controlPlaneLBPort";
const PODS = "spec.clusterNetwork.pods.cidrBlocks";
const SERVICES = "spec.clusterNetwork.services.cidrBlocks";
const DENSITY = "spec.nodeConfig.podDensity.maxPodsPerNode";
const CONTROL_PLANE = "spec.controlPlane.nodePoolSpec.nodes";
const POOL = "spec.loadBalancer.addressPools.0";

const nodes = (...hosts: number[]) => hosts.map((host) => ({ address: `10.30.2.${host}` }));
const manyNodes = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ address: `10.40.${Math.floor(at / 200)}.${(at % 200) + 1}` }));
const workers = (spec: Props = {}) => ({
  kind: "NodePool",
  metadata: { name: "workers" },
  spec: { clusterName: "metal-apps", nodes: nodes(21, 22), ...spec },
});

const KEYS = {
  gcrKeyPath: "keys/all.json",
  sshPrivateKeyPath: "keys/id_ed25519",
  gkeConnectAgentServiceAccountKeyPath: "keys/all.json",
  gkeConnectRegisterServiceAccountKeyPath: "keys/all.json",
  cloudOperationsServiceAccountKeyPath: "keys/all.json",
};
const HYBRID = { "spec.type": "hybrid", header: KEYS };
const MANUAL = { "spec.loadBalancer.mode": "manual", "spec.loadBalancer.addressPools": undefined };
const BALANCER_POOL = { "spec.loadBalancer.nodePoolSpec.nodes": nodes(31, 32) };
const OWN_MODE = { "spec.controlPlane.loadBalancer.mode": "bundled" };
const SEPARATED = { ...BALANCER_POOL, ...OWN_MODE };
const MULTI_NIC = { "spec.clusterNetwork.multipleNetworkInterfaces": true };

guide("bare-metal concepts/network-reqs", [
  {
    name: "an admin cluster at the highest density",
    bmctlCluster: { ...BMCTL_ADMIN, "spec.profile": "default", [DENSITY]: 250 },
  },
  { name: "the smallest ranges", bmctlCluster: { [PODS]: ["192.168.0.0/18"], [SERVICES]: ["10.96.0.0/24"] } },
  { name: "the largest service range", bmctlCluster: { [SERVICES]: ["10.96.0.0/12"] } },
  { name: "workers in another subnet", bmctlCluster: { beside: [workers({ nodes: manyNodes(2) })] } },
  { name: "a pod range of /19", bmctlCluster: { [PODS]: ["192.168.0.0/19"] }, gets: ["blocks cidr-size"] },
  { name: "a service range of /25", bmctlCluster: { [SERVICES]: ["10.96.0.0/25"] }, gets: ["blocks cidr-size"] },
  { name: "a service range of /11", bmctlCluster: { [SERVICES]: ["10.96.0.0/11"] }, gets: ["blocks cidr-size"] },
  { name: "a wider service range", before: { bmctlCluster: {} }, bmctlCluster: { [SERVICES]: ["10.96.0.0/18"] } },
  ...Object.entries({
    "a narrower service range": { [SERVICES]: ["10.96.0.0/22"] },
    "a service range that moves": { [SERVICES]: ["10.112.0.0/18"] },
    "another pod range": { [PODS]: ["192.168.0.0/17"] },
    "another density": { [DENSITY]: 200 },
  }).map(([name, bmctlCluster]) => ({
    name,
    before: { bmctlCluster: {} },
    bmctlCluster,
    gets: ["blocks immutable-fields"],
  })),
  {
    name: "128 nodes of 250 pods in a /16",
    bmctlCluster: { [DENSITY]: 250, beside: [workers({ nodes: manyNodes(125) })] },
  },
  {
    name: "129 nodes of 250 pods in a /16",
    bmctlCluster: { [DENSITY]: 250, beside: [workers({ nodes: manyNodes(126) })] },
    gets: ["blocks pod-capacity"],
  },

  { name: "the port 6443", bmctlCluster: { [PORT]: 6443 } },
  { name: "the port 8443 after 1.28", bmctlCluster: { [PORT]: 8443 } },
  { name: "the port 11001 on 1.28", bmctlCluster: { [PORT]: 11001, [VERSION]: "1.28.900-gke.112" } },
  { name: "the API server's port on a manual load balancer", bmctlCluster: { ...MANUAL, [PORT]: 6444 } },
  { name: "the API server's port on a load balancer pool", bmctlCluster: { ...BALANCER_POOL, [PORT]: 6444 } },
  { name: "MetalLB's port on a separated control plane", bmctlCluster: { ...SEPARATED, [PORT]: 7946 } },
  ...Object.entries({
    "the port of SSH": { ...BALANCER_POOL, [PORT]: 22 },
    "the port of HAProxy's metrics": { [PORT]: 11000 },
    "the identity service's port on 1.28": { [PORT]: 8443, [VERSION]: "1.28.900-gke.112" },
    "the identity service's port on the control plane": { [PORT]: 11002 },
    "MetalLB's port": { [PORT]: 7946 },
    "the API server's port": { [PORT]: 6444 },
    "etcd's port on a separated control plane": { ...SEPARATED, [PORT]: 2379 },
    "the scheduler's port on an admin cluster": { ...BMCTL_ADMIN, [PORT]: 10259 },
  }).map(([name, bmctlCluster]) => ({ name, bmctlCluster, gets: ["warns guide-requirements"] })),
  {
    name: "the API server's port on a provider's admin cluster",
    bareMetalAdminCluster: { "loadBalancer.portConfig.controlPlaneLoadBalancerPort": 6444 },
    gets: ["warns guide-requirements"],
  },
  {
    name: "the API server's port on a provider's admin cluster with a manual load balancer",
    bareMetalAdminCluster: {
      "loadBalancer.portConfig.controlPlaneLoadBalancerPort": 6444,
      "loadBalancer.manualLbConfig.enabled": true,
    },
  },
]);

guide("bare-metal installing/bundled-lb", [
  {
    name: "two pools, one in each notation",
    bmctlCluster: {
      "spec.loadBalancer.addressPools.1": {
        name: "reserved",
        addresses: ["10.30.2.128/28", "10.30.2.160-10.30.2.170"],
        avoidBuggyIPs: true,
        manualAssign: true,
      },
    },
  },
  {
    name: "a load balancer node of which only the Kubernetes address is in the subnet",
    bmctlCluster: {
      "spec.loadBalancer.nodePoolSpec.nodes": [{ address: "172.20.4.9", k8sIP: "10.30.2.31" }, ...nodes(32)],
    },
  },
  {
    name: "a load balancer pool that runs no workloads",
    bmctlCluster: {
      ...BALANCER_POOL,
      "spec.loadBalancer.nodePoolSpec.taints": [{ key: "node-role.kubernetes.io/load-balancer", effect: "NoSchedule" }],
      beside: [workers()],
    },
  },
  {
    name: "a pool's flags change",
    before: { bmctlCluster: {} },
    bmctlCluster: { [`${POOL}.avoidBuggyIPs`]: true, [`${POOL}.manualAssign`]: true },
  },
  {
    name: "a pool's name changes",
    before: { bmctlCluster: {} },
    bmctlCluster: { [`${POOL}.name`]: "public" },
    gets: ["blocks immutable-fields"],
  },
  {
    name: "a pool's addresses shrink",
    before: { bmctlCluster: {} },
    bmctlCluster: { [`${POOL}.addresses`]: ["10.30.2.100-10.30.2.109"] },
    gets: ["blocks immutable-fields"],
  },
  {
    name: "a pool's addresses grow",
    before: { bmctlCluster: {} },
    bmctlCluster: { [`${POOL}.addresses`]: ["10.30.2.100-10.30.2.129"] },
    gets: ["blocks immutable-fields"],
  },
  {
    name: "the control plane VIP in a pool",
    bmctlCluster: { "spec.loadBalancer.vips.controlPlaneVIP": "10.30.2.110" },
    gets: ["blocks address-pools"],
  },
  {
    name: "ranges that overlap",
    bmctlCluster: { [`${POOL}.addresses.1`]: "10.30.2.112/28" },
    gets: ["blocks address-pools"],
  },
  {
    name: "the ingress VIP in no pool",
    bmctlCluster: { "spec.loadBalancer.vips.ingressVIP": "10.30.2.99" },
    gets: ["blocks ingress-vip-in-pool"],
  },
  {
    name: "an ingress VIP on an admin cluster",
    bmctlCluster: { ...BMCTL_ADMIN, "spec.loadBalancer.vips.ingressVIP": "10.30.1.100" },
    gets: ["warns cluster-type"],
  },
  {
    name: "the control plane VIP in another subnet",
    bmctlCluster: { "spec.loadBalancer.vips.controlPlaneVIP": "10.50.0.10" },
    gets: ["warns vip-placement"],
  },
  {
    name: "a range in another subnet",
    bmctlCluster: { [`${POOL}.addresses.1`]: "10.50.0.0/28" },
    gets: ["warns vip-placement"],
  },
  {
    name: "a load balancer node that is a worker too",
    bmctlCluster: { ...BALANCER_POOL, beside: [workers({ nodes: nodes(21, 31) })] },
    gets: ["blocks address-unique"],
  },
  {
    name: "a load balancer node that is in the control plane too",
    bmctlCluster: { "spec.loadBalancer.nodePoolSpec.nodes": nodes(11, 31) },
    gets: ["blocks address-unique"],
  },

  { name: "separated load balancers", bmctlCluster: { ...HYBRID, ...SEPARATED } },
  {
    name: "separated load balancers before 1.32",
    bmctlCluster: { ...SEPARATED, [VERSION]: "1.31.300-gke.81" },
    gets: ["blocks version-features"],
  },
  { name: "the data plane moves to a pool", before: { bmctlCluster: {} }, bmctlCluster: SEPARATED },
  {
    name: "a hybrid cluster's data plane moves to a pool",
    before: { bmctlCluster: HYBRID },
    bmctlCluster: { ...HYBRID, ...SEPARATED },
  },
  {
    name: "a pool is added without the mode",
    before: { bmctlCluster: {} },
    bmctlCluster: BALANCER_POOL,
    gets: ["warns upgrade-path"],
  },
  {
    name: "a pool is added after the mode",
    before: { bmctlCluster: OWN_MODE },
    bmctlCluster: SEPARATED,
    gets: ["warns guide-requirements"],
  },
  {
    name: "the mode is set after the pool",
    before: { bmctlCluster: BALANCER_POOL },
    bmctlCluster: SEPARATED,
    gets: ["warns immutable-fields"],
  },
  {
    name: "a separated pool grows",
    before: { bmctlCluster: SEPARATED },
    bmctlCluster: { ...SEPARATED, "spec.loadBalancer.nodePoolSpec.nodes": nodes(31, 32, 33) },
  },
]);

guide("bare-metal installing/load-balance", [
  {
    name: "a manual load balancer before control plane nodes in three subnets",
    bmctlCluster: { ...MANUAL, [CONTROL_PLANE]: [40, 50, 60].map((net) => ({ address: `10.${net}.0.11` })) },
  },
]);

guide("bare-metal installing/manual-lb", [
  {
    name: "VIPs in any subnet",
    bmctlCluster: { ...MANUAL, "spec.loadBalancer.vips": { controlPlaneVIP: "10.50.0.10", ingressVIP: "10.60.0.10" } },
  },
  { name: "an admin cluster with one VIP", bmctlCluster: { ...BMCTL_ADMIN, ...MANUAL } },
  {
    name: "address pools that are left in",
    bmctlCluster: { "spec.loadBalancer.mode": "manual" },
    gets: ["blocks load-balancer-mode"],
  },
  {
    name: "no control plane VIP",
    bmctlCluster: { ...MANUAL, "spec.loadBalancer.vips.controlPlaneVIP": undefined },
    gets: ["blocks load-balancer-mode"],
  },
  {
    name: "a user cluster without an ingress VIP",
    bmctlCluster: { ...MANUAL, "spec.loadBalancer.vips.ingressVIP": undefined },
    gets: ["blocks load-balancer-mode"],
  },
  {
    name: "one address for both VIPs",
    bmctlCluster: { ...MANUAL, "spec.loadBalancer.vips.ingressVIP": "10.30.2.10" },
    gets: ["warns guide-requirements"],
  },
  {
    name: "one address for both VIPs, on different ports",
    bmctlCluster: { ...MANUAL, "spec.loadBalancer.vips.ingressVIP": "10.30.2.10", [PORT]: 6443 },
  },
]);

const PROXY_URL = "http://builder:open-sesame@proxy.example.com:3128";
const PROXY = { "spec.proxy": { url: PROXY_URL, noProxy: ["mirror.example.com", "10.30.0.9"] } };
const OIDC = { issuerURL: "https://id.example.com", clientID: "kube", kubectlRedirectURL: "http://localhost:9000" };

guide("bare-metal installing/proxy", [
  { name: "a proxy with a login", bmctlCluster: PROXY },
  { name: "a private package server", bmctlCluster: { ...PROXY, "spec.osEnvironmentConfig.addPackageRepo": false } },
  { name: "no scheme", bmctlCluster: { "spec.proxy.url": "proxy.example.com:3128" }, gets: ["blocks proxy"] },
  {
    name: "OIDC through the proxy",
    bmctlCluster: { ...PROXY, "spec.authentication.oidc": { ...OIDC, proxy: PROXY_URL } },
  },
  { name: "OIDC without any proxy", bmctlCluster: { "spec.authentication.oidc": OIDC } },
  {
    name: "OIDC that does not know of the proxy",
    bmctlCluster: { ...PROXY, "spec.authentication.oidc": OIDC },
    gets: ["warns guide-requirements"],
  },
]);

guide("bare-metal how-to/configure-egress-dscp-tagging", [
  {
    name: "tagging is turned on",
    before: { bmctlCluster: {} },
    bmctlCluster: { "metadata.annotations": { "preview.baremetal.cluster.gke.io/traffic-selector": "enable" } },
  },
]);

guide("bare-metal how-to/no-kube-proxy", [
  {
    name: "a new cluster without kube-proxy",
    bmctlCluster: { "metadata.annotations": { "preview.baremetal.cluster.gke.io/kube-proxy-free": "enable" } },
  },
]);

const NO_INGRESS = { "spec.clusterNetwork.bundledIngress": false };
const NO_INGRESS_VIP = { "spec.loadBalancer.vips.ingressVIP": undefined };

guide("bare-metal how-to/create-service-ingress", [
  { name: "a hybrid cluster without ingress", bmctlCluster: { ...HYBRID, ...NO_INGRESS, [CONTROL_PLANE]: nodes(11) } },
  { name: "ingress is turned off", before: { bmctlCluster: {} }, bmctlCluster: NO_INGRESS },
  { name: "ingress is turned on", before: { bmctlCluster: NO_INGRESS }, bmctlCluster: {} },
  {
    name: "ingress is turned on, with its VIP",
    before: { bmctlCluster: { ...NO_INGRESS, ...NO_INGRESS_VIP } },
    bmctlCluster: {},
  },
  { name: "ingress without a VIP", bmctlCluster: NO_INGRESS_VIP, gets: ["blocks load-balancer-mode"] },
  {
    name: "no ingress before 1.13",
    bmctlCluster: { ...NO_INGRESS, [VERSION]: "1.12.9" },
    gets: ["blocks version-features"],
  },
]);

const FORWARD = "spec.clusterNetwork.forwardMode";

guide("bare-metal how-to/lb-network-mode", [
  { name: "direct server return in island mode", bmctlCluster: { [FORWARD]: "dsr" } },
  { name: "the field on 1.28", bmctlCluster: { [FORWARD]: "dsr", [VERSION]: "1.28.900-gke.112" } },
  { name: "the default is written out", before: { bmctlCluster: {} }, bmctlCluster: { [FORWARD]: "snat" } },
  { name: "a third mode", bmctlCluster: { [FORWARD]: "hybrid" }, gets: ["blocks field-values"] },
  {
    name: "the mode changes",
    before: { bmctlCluster: {} },
    bmctlCluster: { [FORWARD]: "dsr" },
    gets: ["blocks immutable-fields"],
  },
  {
    name: "the field on 1.16",
    bmctlCluster: { [FORWARD]: "dsr", [VERSION]: "1.16.8" },
    gets: ["warns guide-requirements"],
  },
]);

guide("bare-metal how-to/multi-nic", [
  {
    name: "a user cluster with a network attachment",
    bmctlCluster: {
      ...MULTI_NIC,
      beside: [
        {
          apiVersion: "k8s.cni.cncf.io/v1",
          kind: "NetworkAttachmentDefinition",
          metadata: { name: "storage" },
          spec: { config: JSON.stringify({ type: "macvlan", master: "eno2", ipam: { type: "static" } }) },
        },
      ],
    },
  },
  { name: "an admin cluster on 1.34", bmctlCluster: { ...BMCTL_ADMIN, ...MULTI_NIC, [VERSION]: "1.34.0-gke.566" } },
  { name: "a hybrid cluster on 1.33", bmctlCluster: { ...HYBRID, ...MULTI_NIC, [VERSION]: "1.33.0-gke.799" } },
  { name: "through a provider", bareMetalCluster: { "networkConfig.multipleNetworkInterfacesConfig.enabled": true } },
  {
    name: "an admin cluster on 1.33",
    bmctlCluster: { ...BMCTL_ADMIN, ...MULTI_NIC, [VERSION]: "1.33.0-gke.799" },
    gets: ["blocks version-features"],
  },
]);

const SR_IOV = { ...MULTI_NIC, "spec.clusterNetwork.sriovOperator": true };

guide("bare-metal how-to/sriov", [
  { name: "both flags", bmctlCluster: { ...SR_IOV, beside: [workers()] } },
  { name: "the operator is turned on", before: { bmctlCluster: MULTI_NIC }, bmctlCluster: SR_IOV },
  { name: "the operator is turned off", before: { bmctlCluster: SR_IOV }, bmctlCluster: MULTI_NIC },
  {
    name: "the operator alone",
    bmctlCluster: { "spec.clusterNetwork.sriovOperator": true },
    gets: ["warns version-features"],
  },
  { name: "an admin cluster", bmctlCluster: { ...BMCTL_ADMIN, ...SR_IOV }, gets: ["warns version-features"] },
  {
    name: "both flags are turned on later",
    before: { bmctlCluster: {} },
    bmctlCluster: SR_IOV,
    gets: ["blocks immutable-fields"],
  },
]);

const site = (name: string, net: number, changes: Props = {}) => ({
  name,
  "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [2, 3, 4].map((host) => ({
    nodeIp: `10.30.${net}.${host}`,
  })),
  "loadBalancer.vipConfig": { controlPlaneVip: `10.30.${net}.40`, ingressVip: `10.30.${net}.41` },
  "loadBalancer.metalLbConfig.addressPools.0.addresses": [`10.30.${net}.41-10.30.${net}.50`],
  ...changes,
});
const serviceRange = (range: string) => ({ "networkConfig.islandModeCidr.serviceAddressCidrBlocks": [range] });

guide("bare-metal how-to/plan-ip-addresses", [
  {
    name: "three subnets that share their pod and service ranges",
    bareMetalAdminCluster: {},
    bareMetalCluster: [site("north", 2), site("south", 3)],
  },
  {
    name: "a service range over the admin cluster",
    bareMetalAdminCluster: {},
    bareMetalCluster: serviceRange("10.30.1.0/24"),
    gets: ["blocks cidr-overlap"],
  },
  {
    name: "a service range over another user cluster",
    bareMetalAdminCluster: {},
    bareMetalCluster: [site("north", 2, serviceRange("10.30.3.0/24")), site("south", 3)],
    gets: ["blocks cidr-overlap"],
  },
  {
    name: "a pod range over the load balancer's machines",
    bmctlCluster: { "spec.loadBalancer.nodePoolSpec.nodes": [{ address: "192.168.4.9" }, { address: "192.168.4.10" }] },
    gets: ["blocks cidr-overlap", "warns vip-placement"],
  },
]);

const FLAT = { "spec.clusterNetwork.flatIPv4": true };
const SKIP = { "baremetal.cluster.gke.io/skip-pod-cidr-size-check": "true" };
const dense = (maxPodsPerNode: number) => workers({ nodeConfigOverride: { podDensity: { maxPodsPerNode } } });
const FOR_ALL = { kind: "ClusterCIDRConfig", spec: { ipv4: { cidr: "10.31.0.0/16", perNodeMaskSize: 24 } } };
const FOR_POOL = {
  kind: "ClusterCIDRConfig",
  metadata: { name: "workers" },
  spec: {
    ipv4: { cidr: "10.32.0.0/20", perNodeMaskSize: 24 },
    nodeSelector: { matchLabels: { "baremetal.cluster.gke.io/node-pool": "workers" } },
  },
};
const flatMode = (enableBGPIPv4: boolean) => ({ kind: "FlatIPMode", spec: { enableBGPIPv4, enableBGPIPv6: false } });

guide("bare-metal how-to/pod-density-override", [
  { name: "a pool with a range of its own", bmctlCluster: { ...FLAT, beside: [FOR_ALL, FOR_POOL, dense(48)] } },
  {
    name: "a pool with a range of its own under dual stack",
    bmctlCluster: {
      [SERVICES]: ["10.96.0.0/20", "fd12::/116"],
      [`${POOL}.addresses.1`]: "fd30::100-fd30::119",
      beside: [
        ...[FOR_ALL, FOR_POOL].map((one, at) => ({
          ...one,
          spec: {
            ...one.spec,
            ipv4: { cidr: "192.168.0.0/16", perNodeMaskSize: 24 },
            ipv6: { cidr: `fd31:${at}::/112`, perNodeMaskSize: 120 },
          },
        })),
        dense(48),
      ],
    },
  },
  {
    name: "such a pool is added later",
    before: { bmctlCluster: { ...FLAT, beside: [FOR_ALL] } },
    bmctlCluster: { ...FLAT, beside: [FOR_ALL, FOR_POOL, dense(48)] },
  },
  { name: "island mode", bmctlCluster: { beside: [dense(48)] }, gets: ["blocks pod-addressing"] },
  {
    name: "before 1.33",
    bmctlCluster: { ...FLAT, [VERSION]: "1.32.400-gke.68", beside: [FOR_ALL, FOR_POOL, dense(48)] },
    gets: ["blocks pod-addressing"],
  },
  {
    name: "the density changes",
    before: { bmctlCluster: { ...FLAT, beside: [FOR_ALL, FOR_POOL, dense(48)] } },
    bmctlCluster: { ...FLAT, beside: [FOR_ALL, FOR_POOL, dense(64)] },
    gets: ["blocks immutable-fields"],
  },
  {
    name: "flat mode that says it has no BGP",
    bmctlCluster: { ...FLAT, beside: [FOR_ALL, FOR_POOL, flatMode(false), dense(48)] },
  },
  {
    name: "flat mode with BGP",
    bmctlCluster: {
      ...FLAT,
      "spec.clusterNetwork.advancedNetworking": true,
      beside: [
        FOR_ALL,
        FOR_POOL,
        flatMode(true),
        { kind: "NetworkGatewayGroup", spec: { floatingIPs: ["10.30.2.60", "10.30.2.61"] } },
        { kind: "BGPPeer", spec: { localASN: 64600, peerASN: 64700, peerIP: "10.30.0.1", sessions: 2 } },
        dense(48),
      ],
    },
    gets: ["blocks guide-requirements"],
  },
  {
    name: "no range selects the pool, and the cluster skips the check",
    bmctlCluster: { ...FLAT, "metadata.annotations": SKIP, beside: [FOR_ALL, dense(48)] },
  },
]);

const SANS = "spec.controlPlane.apiServerCertExtraSANs";

guide("bare-metal how-to/certificate-sans", [
  { name: "names and an address", bmctlCluster: { [SANS]: ["kube.example.com", "api-2.example.org", "10.50.0.7"] } },
  { name: "a name is added later", before: { bmctlCluster: {} }, bmctlCluster: { [SANS]: ["kube.example.com"] } },
  ...["kube_api.example.com", "https://kube.example.com", "-kube.example.com"].map((name) => ({
    name,
    bmctlCluster: { [SANS]: [name] },
    gets: ["blocks field-values"],
  })),
]);

guide("bare-metal how-to/scale", [
  {
    name: "parallel image pulls",
    before: { bmctlCluster: { beside: [workers()] } },
    bmctlCluster: { beside: [workers({ kubeletConfig: { serializeImagePulls: false } })] },
  },
  {
    name: "a hybrid cluster gets its workers later",
    before: { bmctlCluster: HYBRID },
    bmctlCluster: { ...HYBRID, beside: [workers({ nodes: manyNodes(20) })] },
  },
  {
    name: "65 nodes of 250 pods in a /17",
    bmctlCluster: { [PODS]: ["192.168.0.0/17"], [DENSITY]: 250, beside: [workers({ nodes: manyNodes(62) })] },
    gets: ["blocks pod-capacity"],
  },
]);

const ONE_NODE = { [CONTROL_PLANE]: nodes(11) };

guide("bare-metal limits", [
  { name: "a user cluster of one node at 32 pods", bmctlCluster: { ...ONE_NODE, [DENSITY]: 32 } },
  { name: "a hybrid cluster of three nodes at 32 pods", bmctlCluster: { ...HYBRID, [DENSITY]: 32 } },
  { name: "a hybrid cluster of one node at 64 pods", bmctlCluster: { ...HYBRID, ...ONE_NODE, [DENSITY]: 64 } },
  ...Object.entries({
    "31 pods": { [DENSITY]: 31 },
    "251 pods": { [DENSITY]: 251 },
    "a hybrid cluster of one node at 63 pods": { ...HYBRID, ...ONE_NODE, [DENSITY]: 63 },
    "a standalone cluster of one node at 63 pods": { ...HYBRID, ...ONE_NODE, "spec.type": "standalone", [DENSITY]: 63 },
  }).map(([name, bmctlCluster]) => ({ name, bmctlCluster, gets: ["blocks max-pods-per-node"] })),
  { name: "500 nodes", bmctlCluster: { [DENSITY]: 32, beside: [workers({ nodes: manyNodes(497) })] } },
  {
    name: "a hybrid cluster of 501 nodes",
    bmctlCluster: { ...HYBRID, [DENSITY]: 32, beside: [workers({ nodes: manyNodes(498) })] },
    gets: ["warns scale-limits"],
  },
  {
    name: "one name under two admin clusters of a project",
    bareMetalCluster: [
      site("north", 2),
      site("north", 3, { adminClusterMembership: "projects/acme-fleet/locations/global/memberships/other-admin" }),
    ],
    gets: ["blocks names"],
  },
]);

const SMALL_ADMIN = { ...BMCTL_ADMIN, header: KEYS, [CONTROL_PLANE]: [{ address: "10.30.1.11" }], [DENSITY]: 250 };
const SMALL_USER = {
  ...ONE_NODE,
  [DENSITY]: 250,
  "spec.profile": "default",
  "spec.storage.lvpShare.numPVUnderSharedPath": 5,
  "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts": ["platform@example.com"],
  beside: [{ apiVersion: "v1", kind: "Namespace", metadata: { name: "cluster-metal-apps" } }, workers()],
};

guide("bare-metal quickstart", [
  { name: "two files with one control plane node each", bmctlCluster: [SMALL_ADMIN, SMALL_USER] },
  {
    name: "a provider's cluster whose only pool assigns nothing by itself",
    bareMetalCluster: {
      "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig": {
        labels: {},
        operatingSystem: "LINUX",
        nodeConfigs: [{ labels: {}, nodeIp: "10.30.2.11" }],
      },
      "loadBalancer.metalLbConfig.addressPools.0.avoidBuggyIps": true,
      "loadBalancer.metalLbConfig.addressPools.0.manualAssign": true,
    },
    bareMetalNodePool: {},
  },
  {
    name: "a cluster leaves the API",
    before: { bmctlCluster: {} },
    bmctlCluster: { "spec.gkeOnPremAPI.enabled": false },
  },
  {
    name: "an admin cluster with workers",
    bmctlCluster: { ...SMALL_ADMIN, beside: [workers({ clusterName: "metal-admin" })] },
    gets: ["blocks references"],
  },
]);

guide("bare-metal try/gce-vms", [
  {
    name: "a hybrid cluster whose control plane pool names it",
    bmctlCluster: {
      ...HYBRID,
      "spec.controlPlane.nodePoolSpec.clusterName": "metal-apps",
      [SERVICES]: ["172.26.8.0/24"],
      [DENSITY]: 250,
      beside: [workers()],
    },
  },
]);

guide("bare-metal try/admin-user-gce-vms", [
  {
    name: "an admin cluster and a user cluster in one subnet, with a regional membership",
    bareMetalAdminCluster: {
      "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.2.5" }],
      "loadBalancer.vipConfig.controlPlaneVip": "10.30.2.9",
      "nodeConfig.maxPodsPerNode": 250,
    },
    bareMetalCluster: {
      adminClusterMembership: "projects/acme-fleet/locations/us-west1/memberships/metal-admin",
      "loadBalancer.metalLbConfig.addressPools.0.pool": "services_1",
    },
    bareMetalNodePool: {},
  },
]);
