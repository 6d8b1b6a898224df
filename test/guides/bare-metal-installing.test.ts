import { BMCTL_ADMIN, guide } from "./guide";

const WARNS = ["warns guide-requirements"];
const FIXED = ["blocks immutable-fields"];

const VERSION = "spec.anthosBareMetalVersion";
const CONTROL_PLANE = "spec.controlPlane.nodePoolSpec.nodes";
const DENSITY = "spec.nodeConfig.podDensity.maxPodsPerNode";
const API_CONTROL_PLANE = "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig";
const API_BALANCERS = "loadBalancer.metalLbConfig.loadBalancerNodePoolConfig.nodePoolConfig";
const API_POOLS = "loadBalancer.metalLbConfig.addressPools";
const API_PODS = "networkConfig.islandModeCidr.podAddressCidrBlocks";
const API_SERVICES = "networkConfig.islandModeCidr.serviceAddressCidrBlocks";

const SSH = { sshPrivateKeyPath: "keys/nodes" };
const KEYS = {
  ...SSH,
  gcrKeyPath: "keys/registry.json",
  gkeConnectAgentServiceAccountKeyPath: "keys/agent.json",
  gkeConnectRegisterServiceAccountKeyPath: "keys/register.json",
  cloudOperationsServiceAccountKeyPath: "keys/logging.json",
};
const ADMIN = { ...BMCTL_ADMIN, header: KEYS };
const HYBRID = { "spec.type": "hybrid", header: KEYS };
const STANDALONE = { "spec.type": "standalone", header: KEYS };

const nodes = (...hosts: number[]) => hosts.map((host) => ({ address: `10.30.2.${host}` }));
const machines = (...hosts: number[]) => hosts.map((host) => ({ nodeIp: `10.30.2.${host}` }));
const workers = (list: object[], clusterName = "metal-apps") => [
  { kind: "NodePool", metadata: { name: "workers" }, spec: { clusterName, nodes: list } },
];
const ONE_ADMIN_NODE = { [CONTROL_PLANE]: [{ address: "10.30.1.11" }] };

guide("bare-metal installing/creating-clusters/admin-cluster-creation", [
  { name: "three nodes with keys and the densest pods", bmctlCluster: { ...ADMIN, [DENSITY]: 250 } },
  { name: "a regional membership", bmctlCluster: { ...ADMIN, "spec.gkeConnect.location": "us-west1" } },
  { name: "no enrolment", bmctlCluster: { ...ADMIN, "spec.gkeOnPremAPI.enabled": false } },
  { name: "32 pods on three nodes", bmctlCluster: { ...ADMIN, [DENSITY]: 32 } },
  { name: "64 pods on one node", bmctlCluster: { ...ADMIN, ...ONE_ADMIN_NODE, [DENSITY]: 64 } },
  {
    name: "63 pods on one node",
    bmctlCluster: { ...ADMIN, ...ONE_ADMIN_NODE, [DENSITY]: 63 },
    gets: ["blocks max-pods-per-node"],
  },
  { name: "251 pods", bmctlCluster: { ...ADMIN, [DENSITY]: 251 }, gets: ["blocks max-pods-per-node"] },
  { name: "another density", before: { bmctlCluster: ADMIN }, bmctlCluster: { ...ADMIN, [DENSITY]: 200 }, gets: FIXED },
  {
    name: "a membership in another region than the logs",
    bmctlCluster: { ...ADMIN, "spec.gkeConnect.location": "asia-east1" },
    gets: ["blocks cloud-services"],
  },
  { name: "no fleet", bmctlCluster: { ...ADMIN, "spec.gkeConnect": undefined }, gets: ["blocks required-fields"] },
  { name: "no SSH key", bmctlCluster: { ...ADMIN, "header.sshPrivateKeyPath": undefined }, gets: WARNS },
  {
    name: "no key for the Connect agent",
    bmctlCluster: { ...ADMIN, "header.gkeConnectAgentServiceAccountKeyPath": undefined },
    gets: WARNS,
  },
  {
    name: "no key for registering",
    bmctlCluster: { ...ADMIN, "header.gkeConnectRegisterServiceAccountKeyPath": "" },
    gets: WARNS,
  },
]);

guide("bare-metal installing/creating-clusters/user-cluster-creation", [
  { name: "a file without keys under its admin cluster", bmctlCluster: [ADMIN, { beside: workers(nodes(21, 22)) }] },
  {
    name: "one key of its own",
    bmctlCluster: [ADMIN, { header: { gkeConnectRegisterServiceAccountKeyPath: "keys/apps.json" } }],
  },
  { name: "32 pods on one node", bmctlCluster: { [CONTROL_PLANE]: nodes(11), [DENSITY]: 32 } },
  { name: "31 pods", bmctlCluster: { [DENSITY]: 31 }, gets: ["blocks max-pods-per-node"] },
  {
    name: "the admin cluster's VIP in an address pool",
    bmctlCluster: [
      { ...ADMIN, "spec.loadBalancer.vips": { controlPlaneVIP: "10.30.2.110" }, [CONTROL_PLANE]: nodes(5, 6, 7) },
      {},
    ],
    gets: ["blocks address-conflict"],
  },
  {
    name: "a membership in another region than the logs",
    bmctlCluster: { "spec.gkeConnect.location": "asia-east1" },
    gets: ["blocks cloud-services"],
  },
]);

guide("bare-metal installing/creating-clusters/hybrid-cluster-creation", [
  { name: "three nodes and workers", bmctlCluster: { ...HYBRID, [DENSITY]: 250, beside: workers(nodes(21, 22)) } },
  {
    name: "48 pods on one node",
    bmctlCluster: { ...HYBRID, [CONTROL_PLANE]: nodes(11), [DENSITY]: 48 },
    gets: ["blocks max-pods-per-node"],
  },
  {
    name: "an even control plane",
    bmctlCluster: { ...HYBRID, [CONTROL_PLANE]: nodes(11, 12) },
    gets: ["blocks control-plane-ha"],
  },
  { name: "no SSH key", bmctlCluster: { ...HYBRID, "header.sshPrivateKeyPath": "" }, gets: WARNS },
]);

guide("bare-metal installing/creating-clusters/standalone-cluster-creation", [
  { name: "the default profile", bmctlCluster: { ...STANDALONE, beside: workers(nodes(21, 22)) } },
  {
    name: "the edge profile on one node",
    bmctlCluster: { ...STANDALONE, "spec.profile": "edge", [CONTROL_PLANE]: nodes(11) },
  },
  {
    name: "48 pods on one node",
    bmctlCluster: { ...STANDALONE, [CONTROL_PLANE]: nodes(11), [DENSITY]: 48 },
    gets: ["blocks max-pods-per-node"],
  },
  {
    name: "an ingress VIP outside the pool",
    bmctlCluster: { ...STANDALONE, "spec.loadBalancer.vips.ingressVIP": "10.30.2.99" },
    gets: ["blocks ingress-vip-in-pool"],
  },
  {
    name: "a node inside the pool",
    bmctlCluster: { ...STANDALONE, [CONTROL_PLANE]: nodes(11, 12, 105) },
    gets: ["blocks address-pools"],
  },
]);

guide("bare-metal installing/creating-clusters/create-clusters-overview", [
  {
    name: "another pod range",
    before: { bmctlCluster: {} },
    bmctlCluster: { "spec.clusterNetwork.pods.cidrBlocks": ["10.128.0.0/16"] },
    gets: FIXED,
  },
]);

guide("bare-metal installing/creating-clusters/create-admin-cluster-api", [
  {
    name: "the bundled load balancer and a labelled node",
    bareMetalAdminCluster: {
      "nodeConfig.maxPodsPerNode": 32,
      [`${API_CONTROL_PLANE}.nodeConfigs.0.labels`]: { "rack.row": "b.4" },
    },
  },
  { name: "a manual load balancer", bareMetalAdminCluster: { "loadBalancer.manualLbConfig.enabled": true } },
  {
    name: "40 pods on one node",
    bareMetalAdminCluster: {
      "nodeConfig.maxPodsPerNode": 40,
      [`${API_CONTROL_PLANE}.nodeConfigs`]: [{ nodeIp: "10.30.1.11" }],
    },
    gets: ["blocks max-pods-per-node"],
  },
  {
    name: "another density",
    before: { bareMetalAdminCluster: { "nodeConfig.maxPodsPerNode": 110 } },
    bareMetalAdminCluster: { "nodeConfig.maxPodsPerNode": 120 },
    gets: FIXED,
  },
  {
    name: "a service range of /25",
    bareMetalAdminCluster: { [API_SERVICES]: ["10.96.0.0/25"] },
    gets: ["blocks cidr-size"],
  },
  { name: "no storage", bareMetalAdminCluster: { storage: undefined }, gets: WARNS },
  { name: "a pod range of /19", bareMetalAdminCluster: { [API_PODS]: ["192.168.0.0/19"] }, gets: ["blocks cidr-size"] },
  {
    name: "a VIP in another subnet",
    bareMetalAdminCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.44.0.10" },
    gets: ["warns vip-placement"],
  },
]);

const REGIONAL = { adminClusterMembership: "projects/acme-fleet/locations/us-west1/memberships/metal-admin" };
const ON_1_16 = { bareMetalVersion: "1.16.8" };
const SOFT_TAINT = [{ key: "tier", value: "trial", effect: "PREFER_NO_SCHEDULE" }];

guide("bare-metal installing/creating-clusters/create-user-cluster-api", [
  {
    name: "MetalLB with nodes of its own, labels and taints",
    bareMetalAdminCluster: {},
    bareMetalCluster: {
      [API_POOLS]: [
        { pool: "shared_1", addresses: ["10.30.2.128/27", "10.30.2.170-10.30.2.179"], manualAssign: true },
        { pool: "ingress", addresses: ["10.30.2.100/32"], avoidBuggyIps: true },
      ],
      [API_BALANCERS]: { nodeConfigs: machines(31, 32, 33), labels: { duty: "balancing" }, taints: SOFT_TAINT },
      [`${API_CONTROL_PLANE}.taints`]: SOFT_TAINT,
      proxy: { uri: "http://egress.example.com:80", noProxies: ["10.30.0.0/16", ".example.com"] },
    },
    bareMetalNodePool: { "nodePoolConfig.labels": { duty: "work" }, "nodePoolConfig.taints": SOFT_TAINT },
  },
  {
    name: "a manual load balancer",
    bareMetalCluster: { "loadBalancer.metalLbConfig": undefined, "loadBalancer.manualLbConfig.enabled": true },
  },
  { name: "one minor behind", bareMetalAdminCluster: {}, bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135" } },
  {
    name: "a minor ahead",
    bareMetalAdminCluster: {},
    bareMetalCluster: { bareMetalVersion: "1.36.100-gke.144" },
    gets: ["blocks version-skew"],
  },
  { name: "another project", bareMetalCluster: { project: "acme-apps" }, gets: ["warns admin-cluster-match"] },
  { name: "a global membership", bmctlCluster: ADMIN, bareMetalCluster: {} },
  {
    name: "a regional membership",
    bmctlCluster: { ...ADMIN, "spec.gkeConnect.location": "us-west1" },
    bareMetalCluster: REGIONAL,
  },
  {
    name: "a regional membership of a global admin cluster",
    bmctlCluster: ADMIN,
    bareMetalCluster: REGIONAL,
    gets: WARNS,
  },
  {
    name: "a global membership of a regional admin cluster",
    bmctlCluster: { ...ADMIN, "spec.gkeConnect.location": "us-west1" },
    bareMetalCluster: {},
    gets: WARNS,
  },
  { name: "a regional membership from 1.28", bareMetalAdminCluster: {}, bareMetalCluster: REGIONAL },
  {
    name: "a regional membership before 1.28",
    bareMetalAdminCluster: ON_1_16,
    bareMetalCluster: { ...ON_1_16, ...REGIONAL },
    gets: WARNS,
  },
  { name: "a name of 41 characters", bareMetalCluster: { name: "a".repeat(41) }, gets: ["blocks names"] },
  { name: "a name with a digit first", bareMetalCluster: { name: "2.apps" }, gets: ["blocks names"] },
  { name: "a name with a dot", bareMetalCluster: { name: "apps.west" }, gets: WARNS },
  { name: "a pool's name of 40 characters", bareMetalNodePool: { name: "p".repeat(40) } },
  { name: "a pool's name of 41 characters", bareMetalNodePool: { name: "p".repeat(41) }, gets: WARNS },
  { name: "a pool's name of 64 characters", bareMetalNodePool: { name: "p".repeat(64) }, gets: ["blocks names"] },
  { name: "a pool's name with a digit last", bareMetalNodePool: { name: "rack-4" } },
  { name: "a pool's name with a digit first", bareMetalNodePool: { name: "4-rack" }, gets: WARNS },
  { name: "a pool's name with a hyphen last", bareMetalNodePool: { name: "rack-" }, gets: WARNS },
  {
    name: "a pool in another region",
    bareMetalCluster: {},
    bareMetalNodePool: { location: "us-east4" },
    gets: ["warns references"],
  },
  {
    name: "the control plane VIP in a pool",
    bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.30.2.110" },
    gets: ["blocks address-pools"],
  },
  {
    name: "ranges that overlap",
    bareMetalCluster: { [`${API_POOLS}.0.addresses`]: ["10.30.2.100-10.30.2.119", "10.30.2.112/29"] },
    gets: ["blocks address-pools"],
  },
  {
    name: "one address without /32",
    bareMetalCluster: { [`${API_POOLS}.0.addresses`]: ["10.30.2.100/32", "10.30.2.130"] },
    gets: ["blocks address-pools"],
  },
  {
    name: "a pool in another subnet",
    bareMetalCluster: { [`${API_POOLS}.0.addresses`]: ["10.30.2.100/32", "10.44.0.0/28"] },
    gets: ["warns vip-placement"],
  },
  {
    name: "an ingress VIP in no pool",
    bareMetalCluster: { "loadBalancer.vipConfig.ingressVip": "10.30.2.99" },
    gets: ["blocks ingress-vip-in-pool"],
  },
  {
    name: "services among the pods",
    bareMetalCluster: { [API_SERVICES]: ["192.168.16.0/20"] },
    gets: ["blocks cidr-overlap"],
  },
  {
    name: "a service range of /11",
    bareMetalCluster: { [API_SERVICES]: ["10.96.0.0/11"] },
    gets: ["blocks cidr-size"],
  },
  {
    name: "an IPv6 node",
    bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "fd00:30::21" },
    gets: ["blocks address-syntax"],
  },
  { name: "a proxy without a port", bareMetalCluster: { "proxy.uri": "http://egress.example.com" }, gets: WARNS },
  { name: "Docker", bareMetalCluster: { "nodeConfig.containerRuntime": "DOCKER" }, gets: ["blocks version-features"] },
  {
    name: "a further load balancer node",
    before: { bareMetalCluster: { [`${API_BALANCERS}.nodeConfigs`]: machines(31, 32) } },
    bareMetalCluster: { [`${API_BALANCERS}.nodeConfigs`]: machines(31, 32, 33) },
  },
  {
    name: "a load balancer pool after creation",
    before: { bareMetalCluster: {} },
    bareMetalCluster: { [`${API_BALANCERS}.nodeConfigs`]: machines(31, 32) },
    gets: FIXED,
  },
]);

guide("bare-metal installing/cluster-lifecycle-management-tools", [
  {
    name: "dual stack on a user cluster",
    bareMetalCluster: { [API_SERVICES]: ["10.96.0.0/20", "fd00:96::/116"] },
    gets: WARNS,
  },
  {
    name: "dual stack on an admin cluster",
    bareMetalAdminCluster: { [API_SERVICES]: ["10.96.0.0/20", "fd00:96::/116"] },
    gets: WARNS,
  },
]);

guide("bare-metal installing/install-prep", [
  { name: "the edge profile on three nodes without workers", bmctlCluster: { ...STANDALONE, "spec.profile": "edge" } },
  { name: "five control plane nodes", bmctlCluster: { [CONTROL_PLANE]: nodes(11, 12, 13, 14, 15) } },
  { name: "another type", before: { bmctlCluster: STANDALONE }, bmctlCluster: HYBRID, gets: FIXED },
  {
    name: "the edge profile after creation",
    before: { bmctlCluster: STANDALONE },
    bmctlCluster: { ...STANDALONE, "spec.profile": "edge" },
    gets: FIXED,
  },
  { name: "one worker under three nodes", bmctlCluster: { beside: workers(nodes(21)) }, gets: ["warns worker-count"] },
  {
    name: "workers in an admin cluster",
    bmctlCluster: { ...ADMIN, beside: workers(nodes(21, 22), "metal-admin") },
    gets: ["blocks references"],
  },
]);

guide("bare-metal installing/minimal-infrastructure", [
  {
    name: "two clusters of one node in one subnet, with the same ranges",
    bmctlCluster: [
      { ...ADMIN, [CONTROL_PLANE]: nodes(5), "spec.loadBalancer.vips": { controlPlaneVIP: "10.30.2.6" } },
      { [CONTROL_PLANE]: nodes(11), "spec.nodeAccess.loginUser": "deploy" },
    ],
  },
  {
    name: "a service range over the admin cluster",
    bmctlCluster: [ADMIN, { "spec.clusterNetwork.services.cidrBlocks": ["10.30.1.0/24"] }],
    gets: ["blocks cidr-overlap"],
  },
]);

guide("bare-metal installing/node-machine-prerequisites", [
  {
    name: "the edge profile on a user cluster",
    bmctlCluster: { "spec.profile": "edge" },
    gets: ["blocks cluster-type"],
  },
  {
    name: "the edge profile on an admin cluster",
    bmctlCluster: { ...ADMIN, "spec.profile": "edge" },
    gets: ["blocks cluster-type"],
  },
]);

guide("bare-metal installing/workstation-prerequisites", [
  {
    name: "a login user after creation",
    before: { bmctlCluster: {} },
    bmctlCluster: { "spec.nodeAccess.loginUser": "deploy" },
  },
]);

guide("bare-metal installing/configure-sa", [
  {
    name: "no logging",
    bmctlCluster: { ...ADMIN, "spec.clusterOperations": undefined },
    gets: ["blocks required-fields", "blocks required-fields"],
  },
  {
    name: "no key for logging",
    bmctlCluster: { ...ADMIN, "header.cloudOperationsServiceAccountKeyPath": undefined },
    gets: ["blocks required-fields"],
  },
]);

guide("bare-metal installing/configure-local-storage", [
  {
    name: "paths and classes of one's own",
    bmctlCluster: {
      "spec.storage": {
        lvpShare: { path: "/srv/shared", storageClassName: "shared", numPVUnderSharedPath: 12 },
        lvpNodeMounts: { path: "/srv/disks", storageClassName: "disks" },
      },
    },
  },
  { name: "the share's default class", bmctlCluster: { "spec.storage.lvpShare.storageClassName": undefined } },
]);

guide("bare-metal installing/storage", [
  {
    name: "the system's class for a share",
    bmctlCluster: { "spec.storage.lvpShare.storageClassName": "anthos-system" },
    gets: WARNS,
  },
  {
    name: "the system's class for disks",
    bareMetalCluster: { "storage.lvpNodeMountsConfig.storageClass": "anthos-system" },
    gets: WARNS,
  },
]);

guide("bare-metal installing/package-server", [
  { name: "a repository of one's own", bmctlCluster: { "spec.osEnvironmentConfig.addPackageRepo": false } },
]);

guide("bare-metal installing/identity-manage", [
  {
    name: "OIDC on an admin cluster",
    bmctlCluster: {
      ...ADMIN,
      "spec.authentication.oidc": {
        issuerURL: "https://id.example.com",
        kubectlRedirectURL: "http://localhost:9000/done",
        clientID: "clusters",
      },
    },
  },
]);

const UPGRADED = { bareMetalVersion: "1.36.100-gke.144" };
const MAINTENANCE = "maintenanceConfig.maintenanceAddressCidrBlocks";

guide("bare-metal installing/preflight", [
  { name: "checks bypassed", bmctlCluster: { "spec.bypassPreflightCheck": true } },
  {
    name: "pods over the nodes",
    bmctlCluster: { "spec.clusterNetwork.pods.cidrBlocks": ["10.30.0.0/16"] },
    gets: ["blocks cidr-overlap"],
  },
  {
    name: "an upgrade with a worker in maintenance",
    before: { bareMetalCluster: { [MAINTENANCE]: ["10.30.2.21/32"] } },
    bareMetalCluster: { ...UPGRADED, [MAINTENANCE]: ["10.30.2.21/32"] },
  },
  {
    name: "an upgrade with a control plane node in maintenance",
    before: { bareMetalCluster: { [MAINTENANCE]: ["10.30.2.11/32"] } },
    bareMetalCluster: { ...UPGRADED, [MAINTENANCE]: ["10.30.2.11/32"] },
    gets: ["warns upgrade-path"],
  },
]);

const EXTERNAL_CLOUD = { "metadata.annotations": { "baremetal.cluster.gke.io/external-cloud-provider": "true" } };

guide("bare-metal installing/openstack", [
  {
    name: "provider ids of one's own",
    bmctlCluster: {
      ...EXTERNAL_CLOUD,
      [`${CONTROL_PLANE}.0.providerID`]: "openstack://vm-11",
      beside: workers([21, 22].map((host) => ({ address: `10.30.2.${host}`, providerID: `openstack://vm-${host}` }))),
    },
  },
]);

guide("bare-metal installing/openstack-abm-install", [
  {
    name: "a hybrid cluster with one key for everything, in a namespace of any name",
    bmctlCluster: {
      ...EXTERNAL_CLOUD,
      "spec.type": "hybrid",
      header: { ...Object.fromEntries(Object.keys(KEYS).map((key) => [key, "keys/all.json"])), ...SSH },
      "metadata.namespace": "private-cloud",
      "spec.controlPlane.nodePoolSpec": { clusterName: "metal-apps", nodes: nodes(11) },
      "spec.loadBalancer.mode": "manual",
      "spec.loadBalancer.addressPools": undefined,
      "spec.nodeAccess.loginUser": "deploy",
      beside: workers(nodes(21, 22)),
    },
  },
]);

const ENDPOINT = "https://mirror.example.com:5443";
const MIRROR = { endpoint: ENDPOINT, hosts: ["quay.io"] };
const IN_HEADER = {
  "header.registryMirrors": [{ ...MIRROR, caCertPath: "mirror.pem", pullCredentialConfigPath: "pull.json" }],
};
const IN_SPEC = {
  "spec.nodeConfig.registryMirrors": [
    {
      ...MIRROR,
      caCertSecretRef: { name: "mirror-ca", namespace: "anthos-creds" },
      pullCredentialSecretRef: { name: "mirror-pull", namespace: "anthos-creds" },
    },
  ],
};
const IN_BOTH = { ...IN_HEADER, ...IN_SPEC };
const ON_1_34 = { [VERSION]: "1.34.900-gke.135" };
const REGISTRY = [{ host: "images.example.com:5443" }];

guide("bare-metal installing/registry-mirror", [
  {
    name: "an admin cluster's mirror",
    bmctlCluster: { ...ADMIN, ...IN_HEADER, "spec.nodeConfig.containerRuntime": "containerd" },
  },
  { name: "a mirror without a registry key", bmctlCluster: { ...ADMIN, ...IN_HEADER, "header.gcrKeyPath": undefined } },
  {
    name: "neither a mirror nor a registry key",
    bmctlCluster: { ...ADMIN, "header.gcrKeyPath": undefined },
    gets: WARNS,
  },
  { name: "a user cluster with its admin cluster's Secrets", bmctlCluster: { ...ON_1_34, ...IN_SPEC } },
  { name: "a user cluster without its admin cluster's mirror", bmctlCluster: [{ ...ADMIN, ...IN_HEADER }, {}] },
  { name: "a user cluster's header on 1.35", bmctlCluster: IN_HEADER },
  {
    name: "a user cluster's header on 1.34",
    bmctlCluster: { ...ON_1_34, ...IN_HEADER },
    gets: ["warns version-features"],
  },
  { name: "a namespace", bmctlCluster: { "header.registryMirrors": [{ endpoint: `${ENDPOINT}/v2/platform` }] } },
  {
    name: "a namespace without /v2",
    bmctlCluster: { "header.registryMirrors": [{ endpoint: `${ENDPOINT}/platform` }] },
    gets: ["blocks endpoints"],
  },
  {
    name: "/v2 without a namespace",
    bmctlCluster: { "spec.nodeConfig.registryMirrors": [{ endpoint: `${ENDPOINT}/v2` }] },
    gets: ["blocks field-values"],
  },
  { name: "a mirror added", before: { bmctlCluster: ADMIN }, bmctlCluster: { ...ADMIN, ...IN_HEADER } },
  { name: "a mirror moved into the header", before: { bmctlCluster: IN_SPEC }, bmctlCluster: IN_HEADER },
  { name: "a mirror moved out of the header", before: { bmctlCluster: IN_HEADER }, bmctlCluster: IN_SPEC },
  {
    name: "another endpoint in the header",
    before: { bmctlCluster: IN_BOTH },
    bmctlCluster: { ...IN_BOTH, "header.registryMirrors.0.endpoint": "https://spare.example.com" },
  },
  {
    name: "another endpoint that the header overrides",
    before: { bmctlCluster: IN_BOTH },
    bmctlCluster: { ...IN_BOTH, "spec.nodeConfig.registryMirrors.0.endpoint": "https://spare.example.com" },
    gets: WARNS,
  },
  {
    name: "another endpoint in both places",
    before: { bmctlCluster: IN_BOTH },
    bmctlCluster: {
      ...IN_BOTH,
      "header.registryMirrors.0.endpoint": "https://spare.example.com",
      "spec.nodeConfig.registryMirrors.0.endpoint": "https://spare.example.com",
    },
  },
  { name: "a mirror removed from both places", before: { bmctlCluster: IN_BOTH }, bmctlCluster: {} },
  { name: "a mirror left in the header", before: { bmctlCluster: IN_BOTH }, bmctlCluster: IN_HEADER, gets: WARNS },
  { name: "a mirror left in the spec", before: { bmctlCluster: IN_BOTH }, bmctlCluster: IN_SPEC, gets: WARNS },
  {
    name: "a private registry left in the spec",
    before: { bmctlCluster: { "header.privateRegistries": REGISTRY, "spec.nodeConfig.privateRegistries": REGISTRY } },
    bmctlCluster: { "spec.nodeConfig.privateRegistries": REGISTRY },
    gets: WARNS,
  },
]);

const KEYLESS = {
  ...BMCTL_ADMIN,
  header: { ...Object.fromEntries(Object.keys(KEYS).map((key) => [key, null])), ...SSH },
};
const PREVIEW = { [VERSION]: "1.32.1100-gke.84" };
const MODE = { "baremetal.cluster.gke.io/enable-workload-identity-cluster-authentication": "true" };
const account = (name: string) => ({
  [`baremetal.cluster.gke.io/${name}-service-account`]: `${name}@acme-fleet.iam.gserviceaccount.com`,
});

guide("bare-metal installing/wi-cluster-auth", [
  {
    name: "an admin and a user cluster",
    bmctlCluster: [
      { ...KEYLESS, "metadata.annotations": { ...MODE, ...account("gcr") } },
      { "metadata.annotations": MODE },
    ],
  },
  {
    name: "a mirror without the refresh of credentials",
    bmctlCluster: {
      ...KEYLESS,
      ...IN_HEADER,
      "metadata.annotations": { ...MODE, "baremetal.cluster.gke.io/enable-gcr-image-credential-refresh": "false" },
    },
  },
  {
    name: "the preview with accounts of one's own",
    bmctlCluster: {
      ...KEYLESS,
      ...PREVIEW,
      "metadata.annotations": { ...account("controller"), ...account("cloud-ops"), ...account("gcr") },
    },
  },
  {
    name: "the preview behind a proxy",
    bmctlCluster: { ...KEYLESS, ...PREVIEW, "spec.proxy.url": "http://egress.example.com:3128" },
    gets: ["warns cloud-services"],
  },
  {
    name: "the preview with a registry key",
    bmctlCluster: { ...KEYLESS, ...PREVIEW, "header.gcrKeyPath": "keys/registry.json" },
    gets: ["warns cloud-services"],
  },
  { name: "no keys on 1.30", bmctlCluster: { ...KEYLESS, [VERSION]: "1.30.1200-gke.63" } },
  { name: "no keys on 1.29", bmctlCluster: { ...KEYLESS, [VERSION]: "1.29.1200-gke.98" }, gets: WARNS },
  { name: "no keys for a user cluster on 1.29", bmctlCluster: { header: SSH, [VERSION]: "1.29.1200-gke.98" } },
  {
    name: "keys dropped",
    before: { bmctlCluster: { ...ADMIN, ...PREVIEW } },
    bmctlCluster: { ...KEYLESS, ...PREVIEW },
    gets: WARNS,
  },
  {
    name: "the whole header dropped for kubectl",
    before: { bmctlCluster: { ...ADMIN, ...PREVIEW } },
    bmctlCluster: { ...BMCTL_ADMIN, ...PREVIEW },
  },
]);
