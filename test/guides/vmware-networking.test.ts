import { bundle, GKECTL_ADMIN, guide } from "./guide";

const [V28, V29, V30, V31] = ["1.28.1100-gke.91", "1.29.1300-gke.98", "1.30.1000-gke.83", "1.31.1000-gke.44"];
const [V32, V34] = ["1.32.1000-gke.57", "1.34.400-gke.88"];

const hosts = (first: number, count: number) => Array.from({ length: count }, (_, at) => first + at);
const block = (subnet: string, name: string, first: number, count: number) => ({
  netmask: "255.255.255.0",
  gateway: `${subnet}.1`,
  ips: hosts(first, count).map((host) => ({ ip: `${subnet}.${host}`, hostname: `${name}-${host}` })),
});
const workers = (...blocks: object[]) => ({
  blockFiles: { "workers.yaml": { blocks }, "seesaw.yaml": { blocks: [block("10.20.2", "apps-seesaw", 5, 2)] } },
});
const pool = (more: object = {}) => ({ name: "vsphere-workers", cpus: 4, memoryMB: 8192, replicas: 3, ...more });
const speakers = (more: object = {}) => pool({ enableLoadBalancer: true, ...more });
const offering = (...addresses: string[]) => ({
  "loadBalancer.metalLB.addressPools": [{ name: "services", addresses: ["10.20.2.100-10.20.2.119", ...addresses] }],
});

const HOST_CONFIG = { dnsServers: ["10.20.0.2"], ntpServers: ["ntp.example.com"] };
const DHCP = { "network.ipMode": { type: "dhcp" } };
const PREVIEW = { enableAdvancedCluster: true, "antiAffinityGroups.enabled": false };
const INGRESS_PORTS = { ingressHTTPNodePort: 31080, ingressHTTPSNodePort: 31443 };
const ALL_PORTS = { ...INGRESS_PORTS, controlPlaneNodePort: 31001, konnectivityServerNodePort: 31002 };
const ENCRYPTED = { mode: "GeneratedKey", generatedKey: { keyVersion: 1 } };

const NO_METALLB = { "loadBalancer.metalLB": undefined };
const manual = (manualLB?: object) => ({
  ...NO_METALLB,
  "loadBalancer.kind": "ManualLB",
  "loadBalancer.manualLB": manualLB,
});
const f5 = (partition: string) => ({
  ...NO_METALLB,
  "loadBalancer.kind": "F5BigIP",
  "loadBalancer.f5BigIP": {
    address: "10.20.0.9",
    partition,
    credentials: { fileRef: { path: "credential.yaml", entry: "f5" } },
  },
});
const seesaw = (subnet: string, vrid: number) => ({
  ...NO_METALLB,
  "loadBalancer.kind": "Seesaw",
  "loadBalancer.seesaw": {
    ipBlockFilePath: "seesaw.yaml",
    vrid,
    masterIP: `${subnet}.7`,
    cpus: 4,
    memoryMB: 3072,
    enableHA: true,
  },
});

const user = (version: string, more: object = {}) => ({
  gkeOnPremVersion: version,
  enableControlplaneV2: true,
  ...more,
});
const kubeception = (version: string, more: object = {}) => ({
  gkeOnPremVersion: version,
  enableControlplaneV2: false,
  "network.controlPlaneIPBlock": undefined,
  "loadBalancer.vips.controlPlaneVIP": "10.20.1.40",
  ...more,
});
const admin = (version: string, more: object = {}) => ({ ...GKECTL_ADMIN, bundlePath: bundle(version), ...more });
const adminAddresses = (count: number) => ({
  "network.ipMode": { type: "static", ipBlockFilePath: "admin.yaml" },
  blockFiles: {
    "admin.yaml": { blocks: [block("10.20.1", "admin-node", 21, count)] },
    "seesaw.yaml": { blocks: [block("10.20.1", "admin-seesaw", 5, 2)] },
  },
});
const haAdmin = (version: string, more: object = {}) => admin(version, { ...adminAddresses(8), ...more });
const singleAdmin = (version: string, more: object = {}) =>
  haAdmin(version, {
    "adminMaster.replicas": 1,
    "vCenter.dataDisk": "admin-disk.vmdk",
    "network.controlPlaneIPBlock": undefined,
    "loadBalancer.vips.controlPlaneVIP": "10.20.1.9",
    ...more,
  });

type Files = Record<string, unknown> | Record<string, unknown>[];
const is = (name: string, gkectlCluster: Files, ...gets: string[]) => ({ name, gkectlCluster, gets });
const becomes = (name: string, before: Files, after: Files, ...gets: string[]) => ({
  ...is(name, after, ...gets),
  before: { gkectlCluster: before },
});

guide("vmware how-to/bundled-load-balance-metallb", [
  is("an admin cluster and a user cluster in two subnets", [GKECTL_ADMIN, {}]),
  is(
    "one control plane node",
    user(V30, { "masterNode.replicas": 1, "network.controlPlaneIPBlock": block("10.20.2", "apps-cp", 11, 1) }),
  ),
  is("a CIDR, a range and a single address", offering("10.20.2.128/27", "10.20.2.170-10.20.2.175", "10.20.2.180/32")),
  is("pools that are assigned by hand, or avoid .0 and .255", {
    "loadBalancer.metalLB.addressPools": [
      { name: "services", addresses: ["10.20.2.100-10.20.2.119"], avoidBuggyIPs: true },
      { name: "reserved", addresses: ["10.20.2.130-10.20.2.139"], manualAssign: true },
    ],
  }),
  is("an address without /32", offering("10.20.2.180"), "blocks address-pools"),
  is("no address pool", { "loadBalancer.metalLB.addressPools": [] }, "blocks address-pools"),
  is(
    "an ingress VIP outside the pools",
    { "loadBalancer.vips.ingressVIP": "10.20.2.99" },
    "blocks ingress-vip-in-pool",
  ),
  is("a pool with the control plane VIP", offering("10.20.2.10/32"), "blocks address-pools"),
  is("a pool with a control plane node", offering("10.20.2.11/32"), "blocks address-pools"),
  is("a pool with a worker", offering("10.20.2.21/32"), "blocks address-pools"),
  is("a pool with the gateway", offering("10.20.2.1/32"), "blocks address-pools"),
  is("a pool in the service range", offering("10.96.0.64/28"), "blocks cidr-overlap"),
  is("a pool in the pod range", offering("192.168.9.0/28"), "blocks cidr-overlap"),
  is("a pool with a DNS server", { "network.hostConfig.dnsServers": ["10.20.2.110"] }, "blocks address-pools"),
  is("a pool with an NTP server", { "network.hostConfig.ntpServers": ["10.20.2.110"] }, "blocks address-pools"),
  is(
    "a pool with the admin cluster's vCenter",
    [{ ...GKECTL_ADMIN, "vCenter.address": "10.20.2.110" }, {}],
    "blocks address-pools",
  ),
  is("a pool with the admin cluster's VIP", [GKECTL_ADMIN, offering("10.20.1.10/32")], "blocks address-conflict"),
  is("a pool with a node of the admin cluster", [GKECTL_ADMIN, offering("10.20.1.11/32")], "blocks address-conflict"),
  is(
    "an ingress VIP outside the nodes' subnet",
    { ...offering("10.20.7.100/32"), "loadBalancer.vips.ingressVIP": "10.20.7.100" },
    "warns guide-requirements",
  ),
  is(
    "that VIP with workers on DHCP",
    { ...DHCP, ...offering("10.20.7.100/32"), "loadBalancer.vips.ingressVIP": "10.20.7.100" },
    "warns guide-requirements",
  ),
  is("that VIP under a manual load balancer", { ...manual(), "loadBalancer.vips.ingressVIP": "10.20.7.100" }),
  is("that VIP in the workers' second block", {
    ...workers(block("10.20.2", "apps-worker", 21, 2), block("10.20.7", "apps-edge", 21, 2)),
    ...offering("10.20.7.100/32"),
    "loadBalancer.vips.ingressVIP": "10.20.7.100",
  }),
  is(
    "a control plane VIP outside the nodes' subnet",
    { "loadBalancer.vips.controlPlaneVIP": "10.20.7.10" },
    "blocks vip-subnet",
  ),
  is("no node pool for the speakers", { nodePools: [pool()] }, "warns load-balancer-resilience"),
  is("no node pool for the speakers of an advanced 1.31", user(V31, { ...PREVIEW, nodePools: [pool()] })),
  is(
    "no node pool for the speakers of an advanced 1.32",
    user(V32, { enableAdvancedCluster: true, nodePools: [pool()] }),
    "warns load-balancer-resilience",
  ),
  becomes(
    "an upgrade that holds back the speakers' pool",
    user(V30),
    user(V31, { nodePools: [speakers({ gkeOnPremVersion: V30 })] }),
    "blocks version-skew",
  ),
  becomes(
    "an upgrade that holds back another pool",
    user(V30, { ...DHCP, nodePools: [speakers(), pool({ name: "batch" })] }),
    user(V31, { ...DHCP, nodePools: [speakers(), pool({ name: "batch", gkeOnPremVersion: V30 })] }),
  ),
  becomes("more addresses for Services", {}, offering("10.20.2.130-10.20.2.139")),
  becomes(
    "the speakers move to another pool",
    { ...DHCP, nodePools: [speakers(), pool({ name: "edge" })] },
    { ...DHCP, nodePools: [pool(), speakers({ name: "edge" })] },
  ),
  becomes(
    "an upgrade to 1.32 with Seesaw",
    kubeception(V31, seesaw("10.20.2", 2)),
    kubeception(V32, seesaw("10.20.2", 2)),
    "blocks version-features",
    "blocks version-features",
  ),
]);

const NO_INGRESS = { disableBundledIngress: true, "loadBalancer.vips.ingressVIP": undefined };

guide("vmware how-to/disable-bundled-ingress", [
  is("a new cluster without it", NO_INGRESS),
  is("an ingress VIP that is left empty", { ...NO_INGRESS, "loadBalancer.vips.ingressVIP": null }),
  is("manual load balancing with empty ports", {
    ...NO_INGRESS,
    ...manual({ ingressHTTPNodePort: null, ingressHTTPSNodePort: null }),
  }),
  is(
    "kubeception with the control plane's ports alone",
    kubeception(V29, { ...NO_INGRESS, ...manual({ controlPlaneNodePort: 31001, konnectivityServerNodePort: 31002 }) }),
  ),
  becomes("it is turned off", {}, NO_INGRESS),
  becomes("it is turned on", NO_INGRESS, {}),
  becomes(
    "it is turned off, and its node ports go",
    user(V30, manual(INGRESS_PORTS)),
    user(V30, { ...NO_INGRESS, ...manual() }),
  ),
  becomes(
    "it is turned on, and its node ports come",
    user(V30, { ...NO_INGRESS, ...manual() }),
    user(V30, manual(INGRESS_PORTS)),
  ),
  is("an ingress VIP that stays", { disableBundledIngress: true }, "warns guide-requirements"),
  is(
    "an HTTP port that stays",
    { ...NO_INGRESS, ...manual({ ingressHTTPNodePort: 31080 }) },
    "warns guide-requirements",
  ),
  is(
    "an HTTPS port that stays",
    { ...NO_INGRESS, ...manual({ ingressHTTPSNodePort: 31443 }) },
    "warns guide-requirements",
  ),
  is("the ingress without its VIP", { "loadBalancer.vips.ingressVIP": undefined }, "blocks load-balancer-mode"),
]);

guide("vmware how-to/egress-nat-gateway", [
  is("advanced networking on Dataplane V2", { advancedNetworking: true }),
  is(
    "advanced networking without Dataplane V2",
    kubeception(V29, { advancedNetworking: true, enableDataplaneV2: false }),
    "blocks version-features",
  ),
  becomes("advanced networking comes later", {}, { advancedNetworking: true }, "blocks immutable-fields"),
]);

const OTHER_USER = {
  name: "vsphere-batch",
  ...workers(block("10.20.3", "batch-worker", 21, 4)),
  "network.controlPlaneIPBlock": block("10.20.3", "batch-cp", 11, 3),
  "loadBalancer.vips": { controlPlaneVIP: "10.20.3.10", ingressVIP: "10.20.3.100" },
  "loadBalancer.metalLB": { addressPools: [{ name: "services", addresses: ["10.20.3.100-10.20.3.119"] }] },
};

guide("vmware how-to/f5-big-ip-manual", [
  is("a partition for each cluster", [haAdmin(V29, f5("admin")), kubeception(V29, f5("apps"))]),
  is(
    "the admin cluster's partition",
    [haAdmin(V29, f5("shared")), kubeception(V29, f5("shared"))],
    "warns guide-requirements",
  ),
  is("one partition's name on two F5s", [
    haAdmin(V29, f5("shared")),
    kubeception(V29, { ...f5("shared"), "loadBalancer.f5BigIP.address": "10.20.0.8" }),
  ]),
]);

const inDomains = (...blocks: object[]) =>
  user(V32, {
    ...manual(),
    ...workers(...blocks),
    ...PREVIEW,
    "storage.vSphereCSIDisabled": true,
    "network.hostConfig": undefined,
    "network.controlPlaneIPBlock": undefined,
    "masterNode.topologyDomains": ["rack-a"],
    nodePools: [pool({ topologyDomains: ["rack-b"] })],
  });
const withControlPlane = (subnet: string, count: number) => ({
  ...block(subnet, "unused", 1, 0),
  ips: [
    ...hosts(11, count).map((host) => ({
      ip: `${subnet}.${host}`,
      hostname: `cp-${subnet.at(-1)}-${host}`,
      isControlPlane: true,
    })),
    { ip: `${subnet}.44/28` },
  ],
});
const listing = (...ips: object[]) => workers({ netmask: "255.255.255.0", gateway: "10.20.2.1", ips });

guide("vmware how-to/ip-block-file", [
  is(
    "single addresses and a CIDR",
    listing({ ip: "10.20.2.21", hostname: "first" }, { ip: "10.20.2.22" }, { ip: "10.20.2.24/30" }),
  ),
  is("a hostname on a CIDR", listing({ ip: "10.20.2.24/30", hostname: "several" }), "blocks hostnames"),
  is("static addresses without a file", { "network.ipMode": { type: "static" } }, "blocks required-fields"),
  is(
    "a single admin node without a file",
    singleAdmin(V29, { "network.ipMode": { type: "static" } }),
    "warns guide-requirements",
  ),
  is(
    "topology domains with three subnets",
    inDomains(withControlPlane("10.20.2", 3), withControlPlane("10.20.3", 0), withControlPlane("10.20.4", 0)),
  ),
  is(
    "topology domains with two control plane addresses",
    inDomains(withControlPlane("10.20.2", 2)),
    "blocks control-plane-replicas",
  ),
  is(
    "topology domains with a control plane in two blocks",
    inDomains(withControlPlane("10.20.2", 2), withControlPlane("10.20.3", 1)),
    "blocks topology-domains",
  ),
  is(
    "an admin cluster in Docker's network",
    {
      ...admin("1.33.300-gke.60", { enableAdvancedCluster: true }),
      "network.controlPlaneIPBlock": block("172.17.0", "admin-cp", 11, 3),
      "loadBalancer.vips.controlPlaneVIP": "172.17.0.10",
    },
    "warns risky-ranges",
  ),
  is(
    "one file's addresses for two clusters",
    [GKECTL_ADMIN, {}, { ...OTHER_USER, ...workers(block("10.20.2", "batch-worker", 24, 4)) }],
    "blocks address-conflict",
  ),
]);

guide("vmware how-to/manage-node-ip-addresses", [
  is("workers on DHCP", DHCP),
  is("an HA admin cluster with addresses for kubeception and a spare", [
    haAdmin(V29, adminAddresses(4)),
    kubeception(V29),
  ]),
  is(
    "an HA admin cluster with too few addresses for kubeception",
    [haAdmin(V29, adminAddresses(2)), kubeception(V29)],
    "blocks static-ip-capacity",
  ),
  is(
    "an HA admin cluster with no spare address for kubeception",
    [haAdmin(V29, adminAddresses(3)), kubeception(V29)],
    "blocks static-ip-capacity",
  ),
  is(
    "a static admin cluster with no addresses for kubeception",
    [admin(V29, { "network.ipMode": { type: "static" } }), kubeception(V29)],
    "blocks guide-requirements",
  ),
  is("a static admin cluster with no addresses, under Controlplane V2", [
    admin(V29, { "network.ipMode": { type: "static" } }),
    user(V29),
  ]),
  is(
    "an admin cluster with two control plane addresses",
    { ...GKECTL_ADMIN, "network.controlPlaneIPBlock": block("10.20.1", "admin-cp", 11, 2) },
    "blocks control-plane-replicas",
  ),
  is(
    "three replicas with one address",
    { "network.controlPlaneIPBlock": block("10.20.2", "apps-cp", 11, 1) },
    "blocks control-plane-replicas",
  ),
  is("no spare address for the workers", workers(block("10.20.2", "apps-worker", 21, 3)), "blocks static-ip-capacity"),
  is(
    "a control plane address among the workers'",
    workers(block("10.20.2", "apps-worker", 13, 5)),
    "blocks address-unique",
  ),
  becomes(
    "more addresses for a user cluster",
    workers(block("10.20.2", "apps-worker", 21, 4)),
    workers(block("10.20.2", "apps-worker", 21, 6)),
  ),
  becomes("more addresses for an admin cluster", haAdmin(V29, adminAddresses(5)), haAdmin(V29)),
]);

guide("vmware how-to/manual-load-balance", [
  is("an HA admin cluster without ports", { ...GKECTL_ADMIN, ...manual() }),
  is("a single admin node with its port", singleAdmin("1.16.11-gke.25", manual({ controlPlaneNodePort: 31000 }))),
  is("a single admin node without its port", singleAdmin("1.16.11-gke.25", manual()), "warns guide-requirements"),
  is(
    "a single admin node whose port is 0",
    singleAdmin(V29, manual({ controlPlaneNodePort: 0 })),
    "warns guide-requirements",
  ),
  is(
    "a single admin node on DHCP",
    singleAdmin(V29, { ...manual({ controlPlaneNodePort: 31000 }), ...DHCP }),
    "warns guide-requirements",
  ),
  is(
    "an HA admin cluster on DHCP, with kubeception",
    [admin(V29, { ...manual(), ...DHCP }), kubeception(V29, manual(ALL_PORTS))],
    "warns guide-requirements",
  ),
  is("an HA admin cluster on DHCP, with Controlplane V2", [
    admin(V29, { ...manual(), ...DHCP }),
    user(V29, manual(INGRESS_PORTS)),
  ]),
  is("a user cluster on DHCP", user(V29, { ...manual(INGRESS_PORTS), ...DHCP }), "blocks load-balancer-mode"),
  is(
    "the add-ons of 1.15 without their port",
    singleAdmin("1.15.10-gke.32", {
      ...manual({ controlPlaneNodePort: 31000 }),
      "loadBalancer.vips.addonsVIP": "10.20.1.8",
    }),
    "warns guide-requirements",
  ),
  is(
    "the add-ons of 1.15",
    singleAdmin("1.15.10-gke.32", {
      ...manual({ controlPlaneNodePort: 31000, addonsNodePort: 31005 }),
      "loadBalancer.vips.addonsVIP": "10.20.1.8",
    }),
  ),
  is("Controlplane V2 with ingress ports", user(V29, manual(INGRESS_PORTS))),
  is(
    "Controlplane V2 without ingress ports on 1.29",
    user(V29, manual()),
    "warns load-balancer-ports",
    "warns load-balancer-ports",
  ),
  is("Controlplane V2 without ingress ports on 1.30", user(V30, manual())),
  is("an advanced cluster without ingress ports", manual()),
  is("kubeception with four ports", kubeception(V29, manual(ALL_PORTS))),
  is(
    "kubeception without the API server's port",
    kubeception(V29, manual({ ...ALL_PORTS, controlPlaneNodePort: undefined })),
    "warns load-balancer-ports",
  ),
  is(
    "kubeception without Konnectivity's port",
    kubeception(V29, manual({ ...ALL_PORTS, konnectivityServerNodePort: undefined })),
    "warns load-balancer-ports",
  ),
  is(
    "kubeception with the port of its admin cluster",
    [singleAdmin(V29, manual({ controlPlaneNodePort: 31001 })), kubeception(V29, manual(ALL_PORTS))],
    "warns guide-requirements",
  ),
  is("kubeception with other ports than its admin cluster's", [
    singleAdmin(V29, manual({ controlPlaneNodePort: 31000 })),
    kubeception(V29, manual(ALL_PORTS)),
  ]),
  is(
    "a port below the range",
    user(V29, manual({ ...INGRESS_PORTS, ingressHTTPNodePort: 8080 })),
    "blocks load-balancer-ports",
  ),
  is(
    "no control plane VIP",
    { ...manual(), "loadBalancer.vips.controlPlaneVIP": undefined },
    "blocks load-balancer-mode",
  ),
  is("no ingress VIP", { ...manual(), "loadBalancer.vips.ingressVIP": undefined }, "blocks load-balancer-mode"),
  is("a bundled balancer for the control plane alone", {
    ...manual(),
    "masterNode.controlPlaneLoadBalancer.mode": "bundled",
  }),
  is(
    "that balancer on 1.31",
    user(V31, { ...manual(), ...PREVIEW, "masterNode.controlPlaneLoadBalancer.mode": "bundled" }),
    "blocks version-features",
  ),
  is(
    "that balancer in a cluster that is not advanced",
    user(V32, { ...manual(), enableAdvancedCluster: false, "masterNode.controlPlaneLoadBalancer.mode": "bundled" }),
    "warns version-features",
  ),
  becomes(
    "that balancer comes later",
    manual(),
    { ...manual(), "masterNode.controlPlaneLoadBalancer.mode": "bundled" },
    "warns immutable-fields",
  ),
]);

guide("vmware how-to/manual-with-f5-controller-load-balance", [
  is("integrated F5 on 1.29", kubeception(V29, f5("apps"))),
  is(
    "integrated F5 on 1.30, which only an upgraded cluster may have",
    user(V30, f5("apps")),
    "warns version-deprecations",
  ),
]);

const PORT = manual({ controlPlaneNodePort: 31000 });
const NO_PORT = manual({ controlPlaneNodePort: 0 });

guide("vmware how-to/migrate-admin-cluster-ha", [
  becomes("with MetalLB", singleAdmin(V29), haAdmin(V29)),
  becomes("with the guide's smaller machines", singleAdmin(V29), haAdmin(V29, { "adminMaster.memoryMB": 8192 })),
  becomes(
    "from DHCP, with a new host configuration",
    singleAdmin(V29, { ...DHCP, "network.hostConfig": undefined }),
    haAdmin(V29, DHCP),
  ),
  becomes("with a manual load balancer", singleAdmin(V29, PORT), haAdmin(V29, NO_PORT)),
  becomes(
    "with a kubeception user cluster on 1.29",
    [singleAdmin(V29), kubeception(V29)],
    [haAdmin(V29), kubeception(V29)],
  ),
  becomes("on 1.28", singleAdmin(V28), haAdmin(V28), "blocks upgrade-path"),
  becomes("with Seesaw", singleAdmin(V29, seesaw("10.20.1", 1)), haAdmin(V29, seesaw("10.20.1", 1)), "blocks seesaw"),
  becomes(
    "with the old VIP",
    singleAdmin(V29),
    haAdmin(V29, { "loadBalancer.vips.controlPlaneVIP": "10.20.1.9" }),
    "warns upgrade-path",
  ),
  becomes("with the old node port", singleAdmin(V29, PORT), haAdmin(V29, PORT), "warns upgrade-path"),
  becomes(
    "without control plane addresses",
    singleAdmin(V29),
    haAdmin(V29, { "network.controlPlaneIPBlock": undefined }),
    "blocks control-plane-replicas",
  ),
  becomes(
    "without a hostname",
    singleAdmin(V29),
    haAdmin(V29, {
      "network.controlPlaneIPBlock.ips": [...block("10.20.1", "admin-cp", 11, 2).ips, { ip: "10.20.1.13" }],
    }),
    "warns required-fields",
  ),
  becomes(
    "without a host configuration",
    singleAdmin(V29, { ...DHCP, "network.hostConfig": undefined }),
    haAdmin(V29, { ...DHCP, "network.hostConfig": undefined }),
    "blocks dns-ntp",
    "blocks dns-ntp",
  ),
  becomes(
    "with encrypted Secrets on an early patch",
    singleAdmin("1.29.500-gke.162", { secretsEncryption: ENCRYPTED }),
    haAdmin("1.29.500-gke.162", { secretsEncryption: ENCRYPTED }),
    "warns known-issues",
  ),
  becomes(
    "back to one node",
    haAdmin(V29),
    haAdmin(V29, { "adminMaster.replicas": 1, "network.controlPlaneIPBlock": undefined }),
    "blocks immutable-fields",
    "blocks immutable-fields",
  ),
]);

guide("vmware how-to/migrate-admin-cluster-recommended-features", [
  becomes("an HA cluster leaves F5", haAdmin(V30, f5("admin")), haAdmin(V30, manual())),
  becomes("a single node leaves F5 and becomes HA", singleAdmin(V30, f5("admin")), haAdmin(V30, manual())),
  becomes("a single node leaves Seesaw and becomes HA", singleAdmin(V30, seesaw("10.20.1", 1)), haAdmin(V30)),
  becomes("after its user cluster", [singleAdmin(V30), user(V30)], [haAdmin(V30), user(V30)]),
  becomes(
    "before a user cluster on kubeception",
    [singleAdmin(V30), kubeception(V30)],
    [haAdmin(V30), kubeception(V30)],
    "warns upgrade-path",
  ),
  becomes(
    "an HA cluster leaves F5 with a new VIP",
    haAdmin(V30, f5("admin")),
    haAdmin(V30, { ...manual(), "loadBalancer.vips.controlPlaneVIP": "10.20.1.50" }),
    "blocks immutable-fields",
  ),
  becomes(
    "the F5 section stays",
    haAdmin(V30, f5("admin")),
    haAdmin(V30, { ...f5("admin"), ...manual() }),
    "warns version-features",
  ),
  becomes(
    "the Seesaw section stays",
    singleAdmin(V30, seesaw("10.20.1", 1)),
    haAdmin(V30, { ...seesaw("10.20.1", 1), "loadBalancer.kind": "MetalLB" }),
    "warns version-features",
  ),
  becomes("F5 gives way to MetalLB", haAdmin(V30, f5("admin")), haAdmin(V30), "blocks immutable-fields"),
  becomes(
    "a control plane in another subnet than the old nodes",
    singleAdmin(V30),
    haAdmin(V30, {
      "network.controlPlaneIPBlock": block("10.20.7", "admin-cp", 11, 3),
      "loadBalancer.vips.controlPlaneVIP": "10.20.7.10",
    }),
    "warns guide-requirements",
  ),
  becomes(
    "a control plane on the address of an old node",
    singleAdmin(V30),
    haAdmin(V30, { "network.controlPlaneIPBlock": block("10.20.1", "admin-node", 19, 3) }),
    "blocks address-unique",
    "blocks hostnames",
  ),
]);

const [STORE, POLICY] = [{ datastore: "ssd-1" }, { storagePolicyName: "gold" }];
const stored = (version: string, vCenter: object, controlPlane?: object, nodes?: object) =>
  user(version, { vCenter, "masterNode.vsphere": controlPlane, nodePools: [speakers({ vsphere: nodes })] });
const ADMIN_POLICY = { "vCenter.datastore": undefined, "vCenter.storagePolicyName": "gold" };

guide("vmware how-to/migrate-datastore-spbm", [
  becomes("the whole cluster", stored(V30, STORE), stored(V30, POLICY)),
  becomes("the whole cluster, with a datastore at each level", stored(V30, STORE, STORE, STORE), stored(V30, POLICY)),
  becomes("the control plane first", stored(V29, STORE, STORE, STORE), stored(V29, STORE, POLICY, STORE)),
  becomes("then the pools", stored(V29, STORE, POLICY, STORE), stored(V29, STORE, POLICY, POLICY)),
  becomes("then the cluster's default", stored(V29, STORE, POLICY, POLICY), stored(V29, POLICY, POLICY, POLICY)),
  becomes("an HA admin cluster", admin(V30), admin(V30, ADMIN_POLICY)),
  becomes("a single admin node", singleAdmin(V30), singleAdmin(V30, ADMIN_POLICY), "blocks version-features"),
  becomes(
    "under a single admin node",
    [singleAdmin(V30), stored(V30, STORE)],
    [singleAdmin(V30), stored(V30, POLICY)],
    "warns upgrade-path",
  ),
  becomes("on 1.28", stored(V28, STORE), stored(V28, POLICY), "blocks upgrade-path"),
  becomes("the whole cluster on 1.29", stored(V29, STORE), stored(V29, POLICY), "warns upgrade-path"),
  is("the datastore stays beside the policy", stored(V30, { ...STORE, ...POLICY }), "blocks vcenter"),
  becomes(
    "the whole cluster, but the control plane keeps its datastore",
    stored(V30, STORE, STORE),
    stored(V30, POLICY, STORE),
    "warns guide-requirements",
  ),
  becomes(
    "the whole cluster, but a pool keeps its datastore",
    stored(V30, STORE, undefined, STORE),
    stored(V30, POLICY, undefined, STORE),
    "warns guide-requirements",
  ),
  becomes(
    "the control plane and the pools at once",
    stored(V30, STORE, STORE, STORE),
    stored(V30, STORE, POLICY, POLICY),
    "warns guide-requirements",
  ),
  becomes("the cluster goes back", stored(V30, POLICY), stored(V30, STORE), "blocks immutable-fields"),
  becomes(
    "the control plane goes back",
    stored(V30, STORE, POLICY),
    stored(V30, STORE, STORE),
    "warns immutable-fields",
  ),
  becomes(
    "a pool goes back",
    stored(V30, STORE, POLICY, POLICY),
    stored(V30, STORE, POLICY, STORE),
    "warns guide-requirements",
  ),
]);

guide("vmware how-to/migrate-f5-manual", [
  becomes("a user cluster, with its four ports", kubeception(V29, f5("apps")), kubeception(V29, manual(ALL_PORTS))),
  becomes(
    "a single admin node, with its ports",
    singleAdmin(V29, f5("admin")),
    singleAdmin(V29, manual({ controlPlaneNodePort: 31000, addonsNodePort: 31005 })),
  ),
  becomes("an HA admin cluster", haAdmin(V29, f5("admin")), haAdmin(V29, manual())),
  becomes(
    "a user cluster before its admin cluster",
    [haAdmin(V29, f5("admin")), kubeception(V29, f5("apps"))],
    [haAdmin(V29, f5("admin")), kubeception(V29, manual(ALL_PORTS))],
  ),
  becomes("on 1.28", kubeception(V28, f5("apps")), kubeception(V28, manual(ALL_PORTS)), "blocks immutable-fields"),
  becomes(
    "a user cluster on DHCP",
    kubeception(V29, { ...f5("apps"), ...DHCP }),
    kubeception(V29, { ...manual(ALL_PORTS), ...DHCP }),
    "blocks load-balancer-mode",
  ),
  becomes(
    "an admin cluster on DHCP",
    singleAdmin(V29, { ...f5("admin"), ...DHCP }),
    singleAdmin(V29, { ...PORT, ...DHCP }),
    "warns guide-requirements",
  ),
  becomes(
    "a user cluster whose admin cluster is on DHCP",
    [singleAdmin(V29, { ...f5("admin"), ...DHCP }), kubeception(V29, f5("apps"))],
    [singleAdmin(V29, { ...f5("admin"), ...DHCP }), kubeception(V29, manual(ALL_PORTS))],
    "blocks guide-requirements",
  ),
  becomes(
    "with a new ingress VIP",
    kubeception(V29, f5("apps")),
    kubeception(V29, { ...manual(ALL_PORTS), "loadBalancer.vips.ingressVIP": "10.20.2.101" }),
    "blocks immutable-fields",
  ),
  becomes(
    "with a new control plane VIP",
    kubeception(V29, f5("apps")),
    kubeception(V29, { ...manual(ALL_PORTS), "loadBalancer.vips.controlPlaneVIP": "10.20.1.41" }),
    "blocks immutable-fields",
  ),
  becomes(
    "without the control plane's port",
    kubeception(V29, f5("apps")),
    kubeception(V29, manual({ ...ALL_PORTS, controlPlaneNodePort: undefined })),
    "warns load-balancer-ports",
  ),
]);

const ZERO_PORTS = manual({ ...INGRESS_PORTS, controlPlaneNodePort: 0, konnectivityServerNodePort: 0 });
const NO_REPAIR = { "autoRepair.enabled": false };
const DECRYPTED = { secretsEncryption: { ...ENCRYPTED, generatedKey: { keyVersion: 1, disabled: true } } };

guide("vmware how-to/migrate-kubeception-controlplane-v2", [
  becomes("with MetalLB", kubeception(V29), user(V29)),
  becomes("from one node to three", kubeception(V29, { "masterNode.replicas": 1 }), user(V29)),
  becomes(
    "from DHCP, with a new host configuration",
    kubeception(V29, { ...DHCP, "network.hostConfig": undefined }),
    user(V29, { ...DHCP, "network.hostConfig": HOST_CONFIG }),
  ),
  becomes("with a manual load balancer", kubeception(V29, manual(ALL_PORTS)), user(V29, ZERO_PORTS)),
  becomes(
    "with a pool that is a minor behind",
    kubeception(V29, { ...DHCP, nodePools: [speakers(), pool({ name: "batch", gkeOnPremVersion: V28 })] }),
    user(V29, { ...DHCP, nodePools: [speakers(), pool({ name: "batch", gkeOnPremVersion: V28 })] }),
  ),
  becomes("with encryption turned off", kubeception(V29, DECRYPTED), user(V29, DECRYPTED)),
  becomes(
    "encryption is turned on again",
    user(V29, DECRYPTED),
    user(V29, { secretsEncryption: { ...ENCRYPTED, generatedKey: { keyVersion: 1, disabled: false } } }),
  ),
  becomes("on 1.28", kubeception(V28), user(V28), "blocks immutable-fields"),
  becomes(
    "without Dataplane V2",
    kubeception(V29, { enableDataplaneV2: false }),
    user(V29, { enableDataplaneV2: false }),
    "blocks version-features",
  ),
  becomes(
    "with encrypted Secrets",
    kubeception(V29, { secretsEncryption: ENCRYPTED }),
    user(V29, { secretsEncryption: ENCRYPTED }),
    "blocks known-failures",
  ),
  becomes(
    "with encryption turned off in the same step",
    kubeception(V29, { secretsEncryption: ENCRYPTED }),
    user(V29, DECRYPTED),
    "blocks known-failures",
  ),
  becomes(
    "with the old node ports",
    kubeception(V29, manual(ALL_PORTS)),
    user(V29, manual(ALL_PORTS)),
    "warns upgrade-path",
  ),
  becomes(
    "with the old VIP",
    kubeception(V29, { "loadBalancer.vips.controlPlaneVIP": "10.20.2.10" }),
    user(V29),
    "warns upgrade-path",
  ),
  becomes(
    "with a VIP outside the control plane's subnet",
    kubeception(V29),
    user(V29, { "loadBalancer.vips.controlPlaneVIP": "10.20.1.41" }),
    "blocks vip-subnet",
  ),
  becomes(
    "with a control plane outside the workers' subnet",
    kubeception(V29),
    user(V29, {
      "network.controlPlaneIPBlock": block("10.20.7", "apps-cp", 11, 3),
      "loadBalancer.vips.controlPlaneVIP": "10.20.7.10",
    }),
    "warns guide-requirements",
  ),
  becomes(
    "without a hostname",
    kubeception(V29),
    user(V29, { "network.controlPlaneIPBlock.ips": [...block("10.20.2", "apps-cp", 11, 2).ips, { ip: "10.20.2.13" }] }),
    "warns upgrade-path",
  ),
  becomes(
    "without a gateway",
    kubeception(V29),
    user(V29, { "network.controlPlaneIPBlock.gateway": undefined }),
    "blocks address-syntax",
  ),
  becomes(
    "from three nodes to one",
    kubeception(V29),
    user(V29, { "masterNode.replicas": 1, "network.controlPlaneIPBlock": block("10.20.2", "apps-cp", 11, 1) }),
    "blocks immutable-fields",
  ),
]);

const SEESAW = seesaw("10.20.2", 2);

guide("vmware how-to/migrate-seesaw-metallb", [
  becomes("a pool is enabled first", kubeception(V29, { ...SEESAW, nodePools: [pool()] }), kubeception(V29, SEESAW)),
  becomes(
    "static addresses, and a range with spaces",
    kubeception(V29, SEESAW),
    kubeception(V29, offering("10.20.2.130 - 10.20.2.139")),
  ),
  becomes(
    "kubeception on DHCP drops its host configuration",
    kubeception(V29, { ...SEESAW, ...DHCP }),
    kubeception(V29, { ...DHCP, "network.hostConfig": undefined }),
  ),
  becomes("Controlplane V2 on DHCP keeps it", user(V29, { ...SEESAW, ...DHCP }), user(V29, DHCP)),
  becomes("an admin cluster with static addresses", singleAdmin(V29, seesaw("10.20.1", 1)), singleAdmin(V29)),
  becomes(
    "an admin cluster on DHCP",
    singleAdmin(V29, { ...seesaw("10.20.1", 1), ...DHCP }),
    singleAdmin(V29, { ...DHCP, "network.hostConfig": undefined }),
  ),
  becomes("on 1.16", kubeception("1.16.11-gke.25", SEESAW), kubeception("1.16.11-gke.25")),
  becomes("on 1.15", kubeception("1.15.10-gke.32", SEESAW), kubeception("1.15.10-gke.32"), "warns guide-requirements"),
  becomes(
    "the pool is enabled in the same step",
    kubeception(V29, { ...SEESAW, nodePools: [pool()] }),
    kubeception(V29),
    "warns upgrade-path",
  ),
  becomes(
    "static addresses drop the host configuration",
    kubeception(V29, SEESAW),
    kubeception(V29, { "network.hostConfig": undefined }),
    "blocks dns-ntp",
    "blocks dns-ntp",
  ),
  becomes(
    "Controlplane V2 drops the host configuration",
    user(V29, { ...SEESAW, ...DHCP }),
    user(V29, { ...DHCP, "network.hostConfig": undefined }),
    "blocks dns-ntp",
    "blocks dns-ntp",
  ),
  becomes("the way back", kubeception(V29), kubeception(V29, SEESAW), "blocks immutable-fields"),
]);

const V35 = "1.35.600-gke.141";
const running = (version: string, osImageType: string) => user(version, { nodePools: [speakers({ osImageType })] });

guide("vmware how-to/migrate-to-cgroupv2", [
  becomes(
    "a pool changes its image before the upgrade",
    running(V34, "ubuntu_containerd"),
    running(V34, "ubuntu_cgv2"),
  ),
  becomes("a pool changes its image in the upgrade", running(V34, "cos"), running(V35, "cos_cgv2")),
  becomes(
    "an admin cluster changes its image in the upgrade",
    admin(V34, { osImageType: "ubuntu_containerd" }),
    admin(V35, { osImageType: "ubuntu_cgv2" }),
  ),
  becomes(
    "a pool keeps cgroup v1",
    running(V34, "ubuntu_containerd"),
    running(V35, "ubuntu_containerd"),
    "blocks image-type",
  ),
  is("a new pool on cos", running(V35, "cos"), "blocks image-type"),
  is("a new admin cluster on ubuntu", admin(V35, { osImageType: "ubuntu" }), "blocks image-type"),
]);

const CALICO = { enableDataplaneV2: false };

guide("vmware how-to/migrate-user-cluster-recommended-features", [
  becomes("encryption is turned off", kubeception(V30, { secretsEncryption: ENCRYPTED }), kubeception(V30, DECRYPTED)),
  becomes("Dataplane V2 as an update", kubeception(V30, CALICO), kubeception(V30)),
  becomes("Dataplane V2 in the upgrade", kubeception(V30, CALICO), kubeception(V31)),
  becomes("F5 and kubeception go at once, without ports", kubeception(V30, f5("apps")), user(V30, manual())),
  becomes("Seesaw and kubeception go at once", kubeception(V30, SEESAW), user(V30)),
  becomes(
    "with auto repair off in the admin cluster",
    [haAdmin(V30, NO_REPAIR), kubeception(V30)],
    [haAdmin(V30, NO_REPAIR), user(V30)],
  ),
  becomes(
    "with auto repair on by default",
    [haAdmin(V30), kubeception(V30)],
    [haAdmin(V30), user(V30)],
    "warns upgrade-path",
  ),
  becomes("both planes at once", kubeception(V30, CALICO), user(V30), "warns upgrade-path"),
  becomes("without Dataplane V2", kubeception(V30, CALICO), user(V30, CALICO), "blocks version-features"),
  becomes(
    "Dataplane V2 and the load balancer at once",
    kubeception(V30, { ...SEESAW, ...CALICO }),
    kubeception(V30),
    "warns guide-requirements",
  ),
  becomes(
    "with a pool that is a minor behind",
    kubeception(V30, { ...DHCP, nodePools: [speakers(), pool({ name: "batch", gkeOnPremVersion: V29 })] }),
    user(V30, { ...DHCP, nodePools: [speakers(), pool({ name: "batch", gkeOnPremVersion: V29 })] }),
    "warns upgrade-path",
  ),
  becomes(
    "with encrypted Secrets on 1.31",
    kubeception(V31, { secretsEncryption: ENCRYPTED }),
    user(V31, { secretsEncryption: ENCRYPTED }),
    "warns upgrade-path",
  ),
  becomes(
    "with encryption turned off in the same step on 1.31",
    kubeception(V31, { secretsEncryption: ENCRYPTED }),
    user(V31, DECRYPTED),
    "warns guide-requirements",
  ),
  becomes(
    "with new ingress ports",
    kubeception(V30, manual(ALL_PORTS)),
    user(V30, manual({ ingressHTTPNodePort: 32080, ingressHTTPSNodePort: 32443 })),
    "warns guide-requirements",
  ),
]);

const nic = (more: object = {}) => ({
  multipleNetworkInterfaces: true,
  "network.additionalNodeInterfaces": [
    { networkName: "vlan-310", type: "static", ipBlockFilePath: "storage.yaml", ...more },
  ],
  blockFiles: {
    "workers.yaml": { blocks: [block("10.20.2", "apps-worker", 21, 4)] },
    "storage.yaml": { blocks: [block("10.31.0", "apps-storage", 21, 8)] },
  },
});

guide("vmware how-to/multi-nic", [
  is("a static interface", user(V30, nic())),
  is("a static interface in a current release", nic()),
  is("without Dataplane V2", user(V29, { ...nic(), ...CALICO }), "blocks version-features"),
  is("without its file", user(V30, nic({ ipBlockFilePath: undefined })), "blocks required-fields"),
  is("without the switch", user(V30, { ...nic(), multipleNetworkInterfaces: false }), "warns version-features"),
  is("in an admin cluster", { ...GKECTL_ADMIN, multipleNetworkInterfaces: true }, "warns unknown-keys"),
]);

guide("vmware how-to/network", [is("one NTP server for both clusters", [GKECTL_ADMIN, {}])]);

guide("vmware how-to/plan-ip-addresses", [
  is("three subnets, with one pod range for all", [GKECTL_ADMIN, {}, OTHER_USER]),
  is(
    "an admin VIP outside its nodes' subnet",
    { ...GKECTL_ADMIN, "loadBalancer.vips.controlPlaneVIP": "10.20.7.10" },
    "blocks vip-subnet",
  ),
  is("pod and service ranges that overlap", { "network.serviceCIDR": "192.168.16.0/20" }, "blocks cidr-overlap"),
  is("a DNS server in the service range", { "network.hostConfig.dnsServers": ["10.96.0.53"] }, "blocks cidr-overlap"),
  is("an NTP server in the pod range", { "network.hostConfig.ntpServers": ["192.168.0.123"] }, "blocks cidr-overlap"),
  is("vCenter in the pod range", { ...GKECTL_ADMIN, "vCenter.address": "192.168.0.5" }, "blocks cidr-overlap"),
  is(
    "the admin cluster's vCenter in a user cluster's range",
    [{ ...GKECTL_ADMIN, "vCenter.address": "10.128.0.5" }, { "network.podCIDR": "10.128.0.0/16" }],
    "blocks cidr-overlap",
  ),
  is(
    "the admin cluster's nodes in a user cluster's range",
    [GKECTL_ADMIN, { "network.serviceCIDR": "10.20.1.0/24" }],
    "blocks cidr-overlap",
  ),
  is(
    "a user cluster's nodes in the admin cluster's range",
    [{ ...GKECTL_ADMIN, "network.serviceCIDR": "10.20.2.0/24" }, {}],
    "blocks cidr-overlap",
    "warns address-pools",
  ),
  is(
    "another user cluster's nodes in the range",
    [GKECTL_ADMIN, { "network.serviceCIDR": "10.20.3.0/24" }, OTHER_USER],
    "blocks cidr-overlap",
  ),
  is("no DNS server", { "network.hostConfig.dnsServers": undefined }, "blocks dns-ntp"),
]);

guide("vmware how-to/plan-ip-addresses-kubeception", [
  is("a control plane VIP in the admin cluster's subnet", [singleAdmin(V28, adminAddresses(7)), kubeception(V28)]),
  is(
    "a control plane VIP in the workers' subnet",
    [singleAdmin(V28), kubeception(V28, { "loadBalancer.vips.controlPlaneVIP": "10.20.2.10" })],
    "warns guide-requirements",
  ),
  is(
    "that VIP under an HA admin cluster on DHCP",
    [admin(V28, DHCP), kubeception(V28, { "loadBalancer.vips.controlPlaneVIP": "10.20.2.10" })],
    "warns guide-requirements",
  ),
  is("that VIP under a manual load balancer", [
    haAdmin(V28, manual()),
    kubeception(V28, { ...manual(ALL_PORTS), "loadBalancer.vips.controlPlaneVIP": "10.20.2.10" }),
  ]),
  is(
    "the admin cluster's own VIP",
    [singleAdmin(V28), kubeception(V28, { "loadBalancer.vips.controlPlaneVIP": "10.20.1.9" })],
    "blocks address-conflict",
  ),
  is(
    "no spare address in the admin cluster",
    [singleAdmin(V28, adminAddresses(6)), kubeception(V28)],
    "warns static-ip-capacity",
  ),
]);

guide("vmware how-to/remove-static-ip-addresses", [
  is("a single admin node with its add-on nodes and a spare", singleAdmin(V28, adminAddresses(4))),
  is("a single admin node without a spare", singleAdmin(V28, adminAddresses(3)), "warns static-ip-capacity"),
]);
