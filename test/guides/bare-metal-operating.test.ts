import type { Props } from "../../lib/util/objects";
import { BMCTL_ADMIN, guide } from "./guide";

const BLOCKS = ["blocks guide-requirements"];
const WARNS = ["warns guide-requirements"];
const FIXED = ["blocks immutable-fields"];

const V = {
  12: "1.12.9",
  15: "1.15.11",
  16: "1.16.12",
  28: "1.28.1400-gke.79",
  29: "1.29.1200-gke.98",
  30: "1.30.1200-gke.63",
  31: "1.31.1200-gke.60",
  32: "1.32.1100-gke.84",
  33: "1.33.1200-gke.83",
  34: "1.34.900-gke.135",
  35: "1.35.500-gke.142",
  36: "1.36.100-gke.144",
};
const LATER_PATCH = "1.35.600-gke.141";

const on = (version: string) => ({ "spec.anthosBareMetalVersion": version });
const nodes = (...hosts: number[]) => hosts.map((host) => ({ address: `10.30.2.${host}` }));
const workers = (count: number) => nodes(...Array.from({ length: count }, (_, at) => 21 + at));
const preview = (name: string, value = "enable") => ({
  "metadata.annotations": { [`preview.baremetal.cluster.gke.io/${name}`]: value },
});
const poolObject = (spec: Props = {}, metadata: Props = {}) => ({
  kind: "NodePool",
  metadata: { name: "racks", ...metadata },
  spec: { clusterName: "metal-apps", nodes: workers(2), ...spec },
});
const pool = (spec: Props = {}, metadata: Props = {}) => ({ beside: [poolObject(spec, metadata)] });
const poolOn = (anthosBareMetalVersion: string) => pool({ anthosBareMetalVersion });

const file = (name: string, bmctlCluster: Props | Props[], gets?: string[]) => ({ name, bmctlCluster, gets });
const edit = (name: string, from: Props | Props[], to: Props | Props[], gets?: string[]) => ({
  ...file(name, to, gets),
  before: { bmctlCluster: from },
});

const HYBRID = { "spec.type": "hybrid" };
const CONTROL_PLANE = "spec.controlPlane.nodePoolSpec";
const MANUAL = { "spec.loadBalancer.mode": "manual", "spec.loadBalancer.addressPools": undefined };
const BALANCER_POOL = { "spec.loadBalancer.nodePoolSpec.nodes": nodes(5, 6) };

guide("bare-metal how-to/add-remove-node-pools", [
  edit("a new pool with taints and labels", pool(), {
    beside: [
      poolObject(),
      poolObject(
        {
          nodes: nodes(31, 32),
          taints: [{ key: "gpu", value: "true", effect: "NoSchedule" }],
          labels: { tier: "batch" },
        },
        { name: "training" },
      ),
    ],
  }),
  edit("a removed pool", pool(), {}),
  {
    name: "a pool through the API, with labels on its nodes",
    bareMetalCluster: {},
    bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.labels": { disk: "nvme" } },
  },
  file("a pool of an admin cluster", { ...BMCTL_ADMIN, ...pool({ clusterName: "metal-admin" }) }, [
    "blocks references",
  ]),
  file("a pool in another namespace", pool({}, { namespace: "pools" }), ["blocks references"]),
  file("a pool that names another cluster", pool({ clusterName: "metal-shop" }), ["blocks references"]),
  file("an unknown effect", pool({ taints: [{ key: "gpu", effect: "Never" }] }), ["blocks taint-effect"]),
  { name: "a name of 40 characters", bareMetalNodePool: { name: "p".repeat(40) } },
  { name: "a name of 41 characters", bareMetalNodePool: { name: "p".repeat(41) }, gets: WARNS },
  { name: "a name that starts with a digit", bareMetalNodePool: { name: "1st" }, gets: WARNS },
  edit("a removed load balancer pool", BALANCER_POOL, {}, FIXED),
]);

const accounts = (...names: string[]) => ({
  "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts": names.map((name) => `${name}@example.com`),
});

guide("bare-metal how-to/anthos-ui", [
  edit("administrators for a user cluster", {}, accounts("ada", "lin")),
  file("administrators for an admin cluster", { ...BMCTL_ADMIN, ...accounts("ada") }, ["blocks cluster-type"]),
]);

guide("bare-metal how-to/audit-logging", [
  file("logs on disk", { "spec.clusterOperations.disableCloudAuditLogging": true }),
]);

const policy = (mode = "PROJECT_SINGLETON_POLICY_ENFORCE") => ({ "spec.binaryAuthorization.evaluationMode": mode });

guide("bare-metal how-to/binary-authorization-policy", [
  file("at creation", policy()),
  file("on an admin cluster", { ...BMCTL_ADMIN, ...policy() }),
  edit("turned on later", {}, policy()),
  edit("turned off with DISABLE", policy(), policy("DISABLE")),
  edit("turned off with DISABLED", policy(), policy("DISABLED")),
  edit("turned off by removal", policy(), {}),
  file("on 1.16", { ...on(V[16]), ...policy() }),
  file("on 1.15", { ...on(V[15]), ...policy() }, WARNS),
  file("an unknown mode", policy("ENFORCE"), ["blocks field-values"]),
]);

const SPREAD = {
  [`${CONTROL_PLANE}.labels`]: { "topology.k8s.io/rack": "north" },
  "spec.controlPlane.schedulerConfiguration.defaultTopologySpreadConstraint": {
    defaultConstraints: [{ topologyKey: "topology.k8s.io/rack", whenUnsatisfiable: "ScheduleAnyway", maxSkew: 2 }],
    defaultingType: "List",
  },
  ...pool({ labels: { "topology.k8s.io/rack": "south" } }),
};

guide("bare-metal how-to/cluster-scheduling", [
  edit("a spread over racks", pool(), { ...SPREAD, ...preview("custom-scheduler-configuration") }),
  file("a spread without its annotation", SPREAD, ["warns version-features"]),
]);

const IN_HEADER = {
  "header.privateRegistries": [
    { host: "10.30.0.9:5443", caCertPath: "registry.pem", pullCredentialConfigPath: "docker.json" },
  ],
};
const IN_SPEC = {
  "spec.nodeConfig.privateRegistries": [
    {
      host: "registry.example.com:5443",
      caCertSecretRef: { name: "registry-ca", namespace: "cluster-metal-apps" },
      pullCredentialSecretRef: { name: "registry-login", namespace: "cluster-metal-apps" },
    },
  ],
};

guide("bare-metal how-to/configure-node-private-reg", [
  edit("a hybrid cluster", HYBRID, { ...HYBRID, ...IN_HEADER }),
  edit("a user cluster", {}, IN_SPEC),
  edit("turned off", IN_SPEC, {}),
  file("a registry that needs no Secret", { "spec.nodeConfig.privateRegistries": [{ host: "10.30.0.9:5443" }] }),
  file("the preview on 1.29", { ...on(V[29]), ...IN_SPEC, ...preview("private-registry") }),
  file("1.29 without the annotation", { ...on(V[29]), ...IN_SPEC }, ["blocks version-features"]),
  file("1.28", { ...on(V[28]), ...IN_SPEC, ...preview("private-registry") }, ["blocks version-features"]),
  file("an admin cluster", { ...BMCTL_ADMIN, ...IN_HEADER }),
  file("a pool on 1.29", { ...on(V[30]), ...IN_SPEC, ...poolOn(V[29]) }),
  file("a pool on 1.28", { ...on(V[30]), ...IN_SPEC, ...poolOn(V[28]) }, WARNS),
]);

const KEYS = {
  "header.clusterCAPrivateKeyPath": "ca/root.key",
  "header.etcdCAPrivateKeyPath": "ca/root.key",
  "header.frontProxyCAPrivateKeyPath": "ca/root.key",
};
const CERTIFICATES = {
  "header.clusterCACertPath": "ca/root.pem",
  "header.etcdCACertPath": "ca/root.pem",
  "header.frontProxyCACertPath": "ca/root.pem",
};
const NO_ETCD_KEY = { "header.etcdCAPrivateKeyPath": undefined };

guide("bare-metal how-to/custom-cluster-ca", [
  file("keys and certificates", { ...BMCTL_ADMIN, ...KEYS, ...CERTIFICATES }),
  file("keys alone, for a user cluster", KEYS),
  file("a certificate without its key", { ...KEYS, ...CERTIFICATES, ...NO_ETCD_KEY }, ["warns required-fields"]),
  file("two authorities of three", { ...KEYS, ...NO_ETCD_KEY }, WARNS),
  edit("an update that keeps them", KEYS, { ...KEYS, ...accounts("ada") }),
  edit("an update that adds them", {}, KEYS, WARNS),
]);

const enrolled = (location = "us-west1") => ({ "spec.gkeOnPremAPI": { enabled: true, location } });
const NOT_ENROLLED = { "spec.gkeOnPremAPI": { enabled: false } };
const OWN_NAMESPACE = { "metadata.namespace": "cluster-apps" };

guide("bare-metal how-to/enroll-cluster", [
  edit("a user cluster", {}, enrolled()),
  edit("a user cluster that had opted out", NOT_ENROLLED, enrolled()),
  edit("an admin cluster", BMCTL_ADMIN, { ...BMCTL_ADMIN, ...enrolled() }),
  edit("another region", enrolled(), enrolled("us-east4"), FIXED),
  file("a hybrid cluster", { ...HYBRID, ...enrolled() }, WARNS),
  file("a standalone cluster", { "spec.type": "standalone", ...enrolled() }, WARNS),
  file("a hybrid cluster that opts out", { ...HYBRID, ...NOT_ENROLLED }),
  file("a namespace of its own", { ...OWN_NAMESPACE, ...enrolled() }, BLOCKS),
  file("a namespace of its own, without enrolment", OWN_NAMESPACE),
  file("a namespace of its own, opted out", { ...OWN_NAMESPACE, ...NOT_ENROLLED }),
  file("an admin cluster in a namespace of its own", { ...BMCTL_ADMIN, ...OWN_NAMESPACE, ...enrolled() }),
  file("on 1.13", { ...on("1.13.10"), ...enrolled() }),
  file("on 1.12", { ...on(V[12]), ...enrolled() }, BLOCKS),
]);

const NO_SECCOMP = { "spec.clusterSecurity.enableSeccomp": false };
const AS_ROOT = { "spec.clusterSecurity.enableRootlessContainers": false };
const firstUser = (id: number) => ({ "spec.clusterSecurity.startUIDRangeRootlessContainers": id });

guide("bare-metal how-to/hardening-your-cluster", [
  file("no seccomp at creation", NO_SECCOMP),
  edit("all three settings in an upgrade", on(V[34]), { ...on(V[35]), ...NO_SECCOMP, ...AS_ROOT, ...firstUser(8000) }),
  edit("no seccomp in an update", {}, NO_SECCOMP, FIXED),
  edit("root in an update", {}, AS_ROOT, FIXED),
  edit("other user ids in an update", {}, firstUser(8000), FIXED),
  file("a first user id below 1000", firstUser(999), ["blocks node-settings"]),
  file("a first user id above 57000", firstUser(57001), ["blocks node-settings"]),
]);

const ADAPTER = {
  "spec.metricsAdapter.prometheus.url": "http://metrics.observe.svc.cluster.local:9090",
  "spec.metricsAdapter.rules.configMapKeyRefs": [{ name: "queue-rules", key: "rules.yaml" }],
};
const ADAPTER_ON = { ...ADAPTER, ...preview("metrics-adapter", "true") };

guide("bare-metal how-to/horizontalpodautoscale", [
  edit("custom metrics", {}, ADAPTER_ON),
  file("with a tenant and credentials", {
    ...ADAPTER_ON,
    "spec.metricsAdapter.prometheus.orgID": "shop",
    "spec.metricsAdapter.prometheus.auth.configSecretRef": { name: "metrics-login", key: "kubeconfig" },
  }),
  edit("turned off", ADAPTER_ON, preview("metrics-adapter", "true")),
  file("without the annotation", ADAPTER, ["warns version-features"]),
  file("without rules", { ...ADAPTER_ON, "spec.metricsAdapter.rules": undefined }, ["blocks required-fields"]),
]);

guide("bare-metal how-to/log-monitoring", [
  file("no logging", { "spec.clusterOperations.projectID": undefined }, ["blocks required-fields"]),
  edit("another region", {}, { "spec.clusterOperations.location": "us-east4" }, FIXED),
  edit("another project", {}, { "spec.clusterOperations.projectID": "acme-logs" }, FIXED),
]);

const draining = (...ranges: string[]) => ({ "spec.maintenanceBlocks.cidrBlocks": ranges });

guide("bare-metal how-to/maintenance-mode", [
  edit("a range of workers", pool(), { ...pool(), ...draining("10.30.2.21-10.30.2.30") }),
  edit("a single address", pool(), { ...pool(), ...draining("10.30.2.21") }),
  edit("the end of maintenance", { ...pool(), ...draining("10.30.2.21") }, pool()),
  file("a deadline, and no regard for budgets", {
    "metadata.annotations": {
      "baremetal.cluster.gke.io/maintenance-mode-deadline-seconds": "900",
      "baremetal.cluster.gke.io/maintenance-mode-ignore-pdb": "",
    },
  }),
  file("a malformed range", draining("10.30.2.21-"), ["blocks address-syntax"]),
]);

const AGENT = {
  ...BMCTL_ADMIN,
  "metadata.annotations": {
    "baremetal.cluster.gke.io/enable-node-agent": "",
    "baremetal.cluster.gke.io/node-agent-port": "9300",
  },
  header: {
    nodeAgentServerCACertificatePath: "agent/servers.crt",
    nodeAgentServerCAPrivateKeyPath: "agent/servers.key",
    nodeAgentClientCACertificatePath: "agent/clients.crt",
    nodeAgentClientCAPrivateKeyPath: "agent/clients.key",
    nodeAgentClientCertificatePath: "agent/client.crt",
    nodeAgentClientPrivateKeyPath: "agent/client.key",
  },
};
const NO_CLIENT_KEY = { "header.nodeAgentClientPrivateKeyPath": undefined };

guide("bare-metal how-to/node-agent", [
  file("a new admin cluster", AGENT),
  edit("an existing cluster", {}, { "metadata.annotations": { "baremetal.cluster.gke.io/enable-node-agent": "" } }),
  file("five credentials of six", { ...AGENT, ...NO_CLIENT_KEY, "header.sshPrivateKeyPath": "id" }, [
    "warns annotation-modes",
  ]),
  file(
    "five of six on a hybrid cluster",
    { ...HYBRID, "metadata.annotations": AGENT["metadata.annotations"], header: AGENT.header, ...NO_CLIENT_KEY },
    WARNS,
  ),
  file("a credential on 1.32", { ...BMCTL_ADMIN, ...on(V[32]), "header.nodeAgentClientPrivateKeyPath": "client.key" }, [
    "blocks version-features",
  ]),
]);

const controlPlane = (...hosts: number[]) => ({ [`${CONTROL_PLANE}.nodes`]: nodes(...hosts) });
const SECOND_RANGE = { "spec.loadBalancer.addressPools.1": { name: "spare", addresses: ["10.30.2.128/28"] } };
const BY_HAND = { "spec.loadBalancer.addressPools.0.manualAssign": true };
const services = (prefix: number) => ({ "spec.clusterNetwork.services.cidrBlocks": [`10.96.0.0/${prefix}`] });
const PULLS = { registryBurst: 20, registryPullQPS: 10, serializeImagePulls: false };
const GARP = { "spec.controlPlane.loadBalancer.keepalivedVRRPGARPMasterRepeat": 2 };
const GATES = { featureGates: { DynamicResourceAllocation: true } };
const ALLOCATION = { ...preview("dynamic-resource-allocation"), ...pool({ kubeletConfig: GATES }) };

guide("bare-metal how-to/update-clusters", [
  edit("another namespace", {}, OWN_NAMESPACE, FIXED),
  edit("a worker less", pool({ nodes: workers(3) }), pool()),
  edit("a load balancer node more", BALANCER_POOL, { "spec.loadBalancer.nodePoolSpec.nodes": nodes(5, 6, 7) }),
  edit("a control plane node leaves", {}, controlPlane(11, 12)),
  edit("its successor joins", controlPlane(11, 12), controlPlane(11, 12, 14)),
  edit("both in one step", {}, controlPlane(11, 12, 14), ["warns upgrade-path"]),
  edit("an address pool more", {}, SECOND_RANGE),
  edit("an address pool less", SECOND_RANGE, {}, FIXED),
  edit("a pool's flag on 1.16", on(V[16]), { ...on(V[16]), ...BY_HAND }),
  edit("a pool's flag on 1.15", on(V[15]), { ...on(V[15]), ...BY_HAND }, WARNS),
  edit("protection", {}, { "metadata.annotations": { "baremetal.cluster.gke.io/prevent-deletion": "true" } }),
  edit("no preflight", {}, { "spec.bypassPreflightCheck": true }),
  edit("other administrators", accounts("ada", "lin"), accounts("lin", "sam")),
  edit("a login user", {}, { "spec.nodeAccess.loginUser": "deploy" }),
  edit("advanced networking later", {}, { "spec.clusterNetwork.advancedNetworking": true }, FIXED),
  edit("a wider service range", {}, services(16)),
  edit("a narrower service range", {}, services(22), FIXED),
  edit(
    "image pulls on all three kinds of pool",
    { ...BALANCER_POOL, ...pool() },
    {
      ...BALANCER_POOL,
      ...preview("custom-kubelet"),
      [`${CONTROL_PLANE}.kubeletConfig`]: PULLS,
      "spec.loadBalancer.nodePoolSpec.kubeletConfig": PULLS,
      ...pool({ kubeletConfig: PULLS }),
    },
  ),
  file("a negative burst", { ...preview("custom-kubelet"), ...pool({ kubeletConfig: { registryBurst: -1 } }) }, [
    "blocks node-settings",
  ]),
  edit("fewer ARP messages", HYBRID, { ...HYBRID, ...GARP }),
  file("ARP messages on 1.31", { ...on(V[31]), ...GARP }, ["blocks version-features"]),
  file("ARP messages with a manual load balancer", { ...MANUAL, ...GARP }, WARNS),
  edit("the GPU operator installed", pool(), { ...pool(), ...preview("nvidia-gpu-operator") }),
  edit("the GPU operator removed", { ...pool(), ...preview("nvidia-gpu-operator") }, pool()),
  edit("dynamic resource allocation", pool(), { ...ALLOCATION, [`${CONTROL_PLANE}.kubeletConfig`]: GATES }),
  file("its gate on a pool alone", ALLOCATION, ["warns annotation-modes"]),
]);

guide("bare-metal how-to/update-secrets", [
  edit(
    "another SSH key",
    { ...BMCTL_ADMIN, "header.sshPrivateKeyPath": "keys/old" },
    { ...BMCTL_ADMIN, "header.sshPrivateKeyPath": "keys/new" },
  ),
]);

const SKIP = preview("skip-minor-version-cluster-upgrade");
const ROLLBACK = preview("worker-node-pool-upgrade-rollback");
const admin = (version: string) => ({ ...BMCTL_ADMIN, ...on(version) });
const held = (cluster: string, own: string) => ({ ...on(cluster), ...poolOn(own) });
const parallel = (size: number, concurrentNodes: number, minimumAvailableNodes?: number) =>
  pool({ nodes: workers(size), upgradeStrategy: { parallelUpgrade: { concurrentNodes, minimumAvailableNodes } } });
const PAUSED = { "spec.nodePoolUpgradeStrategy.pause": true };

guide("bare-metal how-to/upgrade", [
  edit("a minor", on(V[34]), on(V[35])),
  edit("a downgrade", on(V[35]), on(V[34]), ["blocks upgrade-path"]),
  edit("a skipped minor", [admin(V[35]), on(V[33])], [admin(V[35]), { ...on(V[35]), ...SKIP }]),
  edit("a skipped minor without its annotation", on(V[33]), on(V[35]), ["warns upgrade-path"]),
  edit("a skip to 1.32", on(V[30]), on(V[32]), ["blocks upgrade-path"]),
  edit(
    "a skip past the admin cluster",
    [admin(V[34]), on(V[33])],
    [admin(V[34]), { ...on(V[35]), ...SKIP }],
    ["blocks version-skew"],
  ),
  edit(
    "an admin cluster's skip above an older user cluster",
    [admin(V[33]), on(V[32])],
    [{ ...admin(V[35]), ...SKIP }, on(V[32])],
    ["blocks version-skew"],
  ),
  edit("a skip above an older pool", held(V[33], V[32]), { ...held(V[35], V[33]), ...SKIP }, ["warns upgrade-path"]),
  edit("a pool held back", { ...on(V[35]), ...pool() }, held(V[36], V[35])),
  edit("a pool released by an empty version", held(V[36], V[35]), held(V[36], "")),
  edit("a pool that skips a minor", held(V[36], V[34]), held(V[36], V[36])),
  edit("a pool left three minors behind", held(V[35], V[33]), held(V[36], V[33]), ["blocks version-skew"]),
  edit("a trailing pool moved with the cluster", held(V[35], V[33]), held(V[36], V[35]), BLOCKS),
  edit("a trailing pool released with the cluster", held(V[35], V[33]), held(V[36], ""), BLOCKS),
  edit("a pool one minor behind, moved with the cluster", held(V[35], V[34]), held(V[36], V[36])),
  edit("a rollback", held(V[36], V[36]), held(V[36], V[35])),
  edit(
    "a rollback on 1.29, as a preview",
    { ...held(V[29], V[29]), ...ROLLBACK },
    { ...held(V[29], V[28]), ...ROLLBACK },
  ),
  edit("a rollback on 1.28", held(V[28], V[28]), held(V[28], V[16]), ["warns upgrade-path"]),
  edit("a rollback in an upgrade", held(V[35], V[35]), held(V[36], V[34]), WARNS),
  edit(
    "strategies set with the version",
    { ...on(V[35]), ...pool({ nodes: workers(8) }) },
    { ...on(V[36]), ...parallel(8, 4, 4), "spec.nodePoolUpgradeStrategy.concurrentNodePools": 0 },
  ),
  file("more than half a pool at once", parallel(8, 5), ["blocks node-settings"]),
  file("more than 15 nodes at once", parallel(40, 16), ["blocks node-settings"]),
  file("more nodes than the pool has", parallel(8, 3, 6), ["blocks node-settings"]),
  file("two pools at once", { "spec.nodePoolUpgradeStrategy.concurrentNodePools": 2 }, ["blocks field-values"]),
  file(
    "a strategy for the control plane",
    { [`${CONTROL_PLANE}.upgradeStrategy.parallelUpgrade.concurrentNodes`]: 1 },
    ["warns version-features"],
  ),
  edit("an update with the version", on(V[35]), { ...on(V[36]), ...SECOND_RANGE }, WARNS),
  edit(
    "a resize with the version",
    { ...on(V[35]), ...pool() },
    { ...on(V[36]), ...pool({ nodes: workers(3) }) },
    WARNS,
  ),
  edit("a pause", {}, PAUSED),
  edit("a resumption", PAUSED, {}),
  edit(
    "nodes and a wider service range during a pause",
    { ...PAUSED, ...pool() },
    { ...PAUSED, ...pool({ nodes: workers(3) }), ...services(16) },
  ),
  edit("another upgrade during a pause", PAUSED, { ...PAUSED, ...on(V[36]) }, ["blocks upgrade-path"]),
  file("a pause on 1.28", { ...on(V[28]), ...PAUSED, ...preview("upgrade-pause-and-resume") }),
  file("a pause on 1.28 without its annotation", { ...on(V[28]), ...PAUSED }, ["warns version-features"]),
]);

const ADMIN_NODE_DRAINED = draining("10.30.1.11/32");

guide("bare-metal how-to/upgrade-best-practices", [
  edit("another pod density", on(V[35]), { ...on(V[36]), "spec.nodeConfig.podDensity.maxPodsPerNode": 120 }, FIXED),
  edit(
    "a control plane node in maintenance",
    { ...admin(V[35]), ...ADMIN_NODE_DRAINED },
    { ...admin(V[36]), ...ADMIN_NODE_DRAINED },
    ["blocks upgrade-path"],
  ),
  edit("maintenance without an upgrade", admin(V[35]), { ...admin(V[35]), ...ADMIN_NODE_DRAINED }),
  edit(
    "a worker in maintenance",
    { ...on(V[35]), ...pool(), ...draining("10.30.2.21/32") },
    { ...on(V[36]), ...pool(), ...draining("10.30.2.21/32") },
  ),
]);

const site = (above: string, own: string) => ({
  bareMetalAdminCluster: { bareMetalVersion: above },
  bareMetalCluster: { bareMetalVersion: own },
});
const SKEW = ["blocks version-skew"];

guide("bare-metal how-to/upgrade-lifecycle", [
  edit("a patch", on(V[35]), on(LATER_PATCH)),
  edit("an earlier patch", on(LATER_PATCH), on(V[35]), ["blocks upgrade-path"]),
  edit("an admin cluster that goes two minors ahead", [admin(V[35]), on(V[34])], [admin(V[36]), on(V[34])]),
  { name: "a user cluster three minors behind", ...site(V[36], V[33]), gets: SKEW },
  { name: "a user cluster two minors behind 1.28", ...site(V[28], V[15]), gets: SKEW },
  { name: "a user cluster on a later minor", ...site(V[35], V[36]), gets: SKEW },
  { name: "a user cluster on an earlier patch", ...site(LATER_PATCH, V[35]) },
  { name: "a user cluster on a later patch", ...site(V[35], LATER_PATCH), gets: WARNS },
  file("a user cluster's file on a later patch", [admin(V[35]), on(LATER_PATCH)], WARNS),
  file(
    "a user cluster on a later minor than its hybrid cluster",
    [
      {
        ...admin(V[35]),
        ...HYBRID,
        "spec.loadBalancer.vips.ingressVIP": "10.30.1.100",
        "spec.loadBalancer.addressPools": [{ name: "ingress", addresses: ["10.30.1.100/32"] }],
      },
      on(V[36]),
    ],
    SKEW,
  ),
  file("a pool on a later minor", held(V[35], V[36]), SKEW),
  file("a pool on an earlier patch", held(LATER_PATCH, V[35])),
  file("a pool on a later build", held("1.35.600-gke.140", LATER_PATCH)),
  file("a pool on a later patch", held(V[35], LATER_PATCH), BLOCKS),
  file("a pool two minors behind 1.28", held(V[28], V[15]), ["warns version-skew"]),
  file("a pool two minors behind 1.16", held(V[16], "1.14.11"), SKEW),
  file("a pool that came out before its cluster", held("1.29.300-gke.185", "1.28.700-gke.150")),
  file("a pool that came out after its cluster", held("1.29.300-gke.185", "1.28.800-gke.111"), WARNS),
  file("a pool that came out after a cluster on 1.30", held("1.30.0-gke.1930", V[29])),
]);

guide("bare-metal how-to/upgrade-on-prem-api", [
  { name: "an admin cluster", before: site(V[35], V[35]), ...site(V[36], V[35]) },
  { name: "a user cluster", before: site(V[36], V[35]), ...site(V[36], V[36]) },
  { name: "a skipped minor", before: site(V[36], V[34]), ...site(V[36], V[36]), gets: ["warns upgrade-path"] },
  {
    name: "an admin cluster above an older user cluster",
    before: site(V[35], V[34]),
    ...site(V[36], V[34]),
    gets: WARNS,
  },
]);

const VERTICAL = "spec.verticalPodAutoscaling";
const UPDATER = { [VERTICAL]: { enableUpdater: true, enableMemorySaver: true } };
const SCALING = { ...UPDATER, ...preview("vertical-pod-autoscaler") };
const history = (auth?: Props) => ({
  ...SCALING,
  [`${VERTICAL}.prometheus`]: { url: "http://metrics.observe.svc.cluster.local:9090", auth },
});
const password = (name: string) => ({
  basicAuth: { usernameRef: { name: "metrics-login", key: "user" }, passwordRef: { name, key: "pass" } },
});
const TOKEN = { bearerTokenAuth: { name: "metrics-token", key: "token" } };

guide("bare-metal how-to/verticalpodautoscale", [
  edit("turned on", {}, SCALING),
  edit("turned off", SCALING, {}),
  file("without the annotation", UPDATER, ["warns version-features"]),
  edit("a history without a login", SCALING, history()),
  file("a history with a password", history(password("metrics-login"))),
  file("a history with a token", history(TOKEN)),
  edit("no more history", history(TOKEN), SCALING),
  file("a history on 1.33", { ...on(V[33]), ...history() }, ["blocks version-features"]),
  file("a history without a URL", { ...history(TOKEN), [`${VERTICAL}.prometheus.url`]: undefined }, [
    "blocks required-fields",
  ]),
  file("a password in another Secret", history(password("metrics-password")), BLOCKS),
  file("a password and a token", history({ ...password("metrics-login"), ...TOKEN }), WARNS),
]);
