import { bundle, GKECTL_ADMIN, guide } from "./guide";

// On these points a guide says more than the references, or something else.

const nodes = (...addresses: string[]) => addresses.map((address) => ({ address }));
const CONTROL_PLANE = "spec.controlPlane.nodePoolSpec.nodes";
const BALANCERS = "spec.loadBalancer.nodePoolSpec.nodes";
const VERSION = "spec.anthosBareMetalVersion";
const preview = (name: string) => ({
  "metadata.annotations": { [`preview.baremetal.cluster.gke.io/${name}`]: "enable" },
});
const withPool = (cluster: string, pool: string, more = {}) => ({
  bmctlCluster: {
    [VERSION]: cluster,
    beside: [
      {
        kind: "NodePool",
        spec: { clusterName: "metal-apps", anthosBareMetalVersion: pool, nodes: nodes("10.30.2.21", "10.30.2.22") },
      },
    ],
    ...more,
  },
});

guide("bare-metal installing/bundled-lb, on subnets", [
  { name: "load balancer nodes beside the VIPs", bmctlCluster: { [BALANCERS]: nodes("10.30.2.31", "10.30.2.32") } },
  {
    name: "load balancer nodes far from them",
    bmctlCluster: { [BALANCERS]: nodes("10.50.0.1", "10.50.0.2") },
    gets: ["warns vip-placement"],
  },
  {
    name: "load balancer nodes in two subnets",
    bmctlCluster: { [BALANCERS]: nodes("10.30.2.31", "10.50.0.2") },
    gets: ["warns vip-placement"],
  },
  {
    name: "a control plane that balances load from two subnets",
    bmctlCluster: { [`${CONTROL_PLANE}.2.address`]: "10.50.0.2" },
    gets: ["warns vip-placement"],
  },
]);

const FOUR = { bmctlCluster: { [`${CONTROL_PLANE}.3.address`]: "10.30.2.14" } };

guide("bare-metal installing/creating-clusters, on the control plane", [
  { name: "a fourth node for a while", before: { bmctlCluster: {} }, ...FOUR, gets: ["warns control-plane-ha"] },
  { name: "four nodes for good", before: FOUR, ...FOUR, gets: ["blocks control-plane-ha"] },
  {
    name: "an identity provider is added",
    before: { bmctlCluster: {} },
    bmctlCluster: { "spec.authentication": [{ name: "dir", ldap: { host: "a" } }] },
  },
]);

const ROLLBACK = preview("worker-node-pool-upgrade-rollback");
const HYBRID = { "spec.type": "hybrid" };

guide("bare-metal how-to/upgrade, on previews", [
  { name: "a pool two minors behind 1.28", ...withPool("1.28.0", "1.15.0", preview("two-minor-version-node-pool")) },
  {
    name: "a rollback on 1.29",
    before: withPool("1.29.100", "1.29.100", ROLLBACK),
    ...withPool("1.29.100", "1.29.0", ROLLBACK),
  },
  {
    name: "the same without its annotation",
    before: withPool("1.29.100", "1.29.100"),
    ...withPool("1.29.100", "1.29.0"),
    gets: ["blocks guide-requirements"],
  },
  {
    name: "a hybrid cluster leaves a pool on 1.16",
    before: withPool("1.28.0", "1.16.0", HYBRID),
    ...withPool("1.29.0", "1.16.0", HYBRID),
    gets: ["blocks guide-requirements"],
  },
]);

guide("vmware how-to/enroll-cluster and how-to/create-user-cluster", [
  {
    name: "a cluster is enrolled in another region than that of its logs",
    before: { gkectlCluster: {} },
    gkectlCluster: { gkeOnPremAPI: { enabled: true, location: "us-east1" } },
    gets: ["warns cloud-services"],
  },
  {
    name: "a vSphere cluster alone",
    gkectlCluster: [GKECTL_ADMIN, { "vCenter.cluster": "edge" }],
    gets: Array(3).fill("warns vcenter"),
  },
]);

const holding = (...hosts: number[]) => ({
  gkectlCluster: {
    ...GKECTL_ADMIN,
    bundlePath: bundle("1.29.1200-gke.99"),
    "network.ipMode": { type: "static", ipBlockFilePath: "admin.yaml" },
    blockFiles: {
      "admin.yaml": {
        blocks: [
          { netmask: "255.255.255.0", gateway: "10.20.1.1", ips: hosts.map((host) => ({ ip: `10.20.1.${host}` })) },
        ],
      },
    },
  },
});

guide("vmware how-to/migrate-kubeception-controlplane-v2 and how-to/bundled-load-balance-metallb", [
  {
    name: "the admin cluster gives up the old control plane's addresses",
    before: holding(21, 22, 23, 24),
    ...holding(21),
  },
  {
    name: "an address pool holds the admin cluster's DNS server",
    gkectlCluster: [{ ...GKECTL_ADMIN, "network.hostConfig.dnsServers": ["10.20.2.110"] }, {}],
    gets: ["warns address-pools"],
  },
]);
