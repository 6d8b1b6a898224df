import type { Props } from "../../lib/util/objects";
import { bundle, GKECTL_ADMIN, guide } from "./guide";

const V15 = "1.15.11-gke.17";
const V16 = "1.16.11-gke.25";
const V28 = "1.28.1200-gke.83";
const V29 = "1.29.1200-gke.99";
const V30 = "1.30.1200-gke.63";
const V31 = "1.31.1200-gke.60";
const V32 = "1.32.1100-gke.84";
const V33 = "1.33.800-gke.75";
const V34 = "1.34.900-gke.135";
const V35 = "1.35.600-gke.141";
const V36 = "1.36.100-gke.144";

const BLOCKS = ["blocks guide-requirements"];
const WARNS = ["warns guide-requirements"];

const addresses = (hostname: string, first: number, count: number) =>
  Array.from({ length: count }, (_, at) => ({ ip: `10.20.2.${first + at}`, hostname: `${hostname}-${at + 1}` }));
const workers = (count: number, more: Props = {}): Props => ({
  blockFiles: {
    "workers.yaml": {
      ...more,
      blocks: [{ netmask: "255.255.255.0", gateway: "10.20.2.1", ips: addresses("apps-worker", 21, count) }],
    },
  },
});
const API_WORKERS = { "networkConfig.staticIpConfig.ipBlocks.0.ips": addresses("apps-worker", 21, 7) };
const user = (gkeOnPremVersion: string, more: Props = {}): Props => ({ gkeOnPremVersion, ...workers(30), ...more });
const admin = (version: string, more: Props = {}): Props => ({ ...GKECTL_ADMIN, bundlePath: bundle(version), ...more });
const batch = (more: Props = {}): Props => ({
  "nodePools.1": { name: "batch", cpus: 4, memoryMB: 8192, replicas: 3, ...more },
});
const files = (...gkectlCluster: Props[]) => ({ gkectlCluster });
const change = (before: Props, after: Props) => ({ before: files(before), ...files(after) });
const update = (after: Props, before: Props = {}) => change(user(V35, before), user(V35, { ...before, ...after }));
const upgrade = (after: Props, before: Props = {}) => change(user(V34, before), user(V35, { ...before, ...after }));

const PLAIN = { enableAdvancedCluster: false };
const ADVANCED = { enableAdvancedCluster: true };
const KUBECEPTION = { enableControlplaneV2: false, "network.controlPlaneIPBlock": undefined };
const CALICO = { ...KUBECEPTION, enableDataplaneV2: false };
const ONE_NODE = { "masterNode.replicas": 1, "network.controlPlaneIPBlock.ips": addresses("apps-cp", 11, 1) };
const RESIZING = { "masterNode.autoResize.enabled": true };
const NO_METRICS = { "stackdriver.disableVsphereResourceMetrics": true };
const NEW_CERTIFICATE = { "vCenter.caCertPath": "vcenter-2.pem" };
const MANUAL = {
  "loadBalancer.kind": "ManualLB",
  "loadBalancer.metalLB": undefined,
  "loadBalancer.manualLB": { ingressHTTPNodePort: 30080, ingressHTTPSNodePort: 30443 },
  "nodePools.0.enableLoadBalancer": undefined,
};
const scaling = (minReplicas: number, maxReplicas: number) => ({ autoscaling: { minReplicas, maxReplicas } });
const windows = (version: string) => ({
  cpus: 8,
  memoryMB: 16384,
  bootDiskSizeGB: 120,
  osImageType: "windows",
  osImage: `gke-on-prem-windows-server-2019-${version}`,
});

guide("vmware how-to/cluster-autoscaler", [
  { name: "a new cluster with an autoscaled pool", ...files(user(V35, batch(scaling(1, 7)))) },
  { name: "an autoscaled pool is added", ...update(batch(scaling(2, 7))) },
  { name: "autoscaling is turned on", ...update(batch(scaling(1, 7)), batch()) },
  { name: "autoscaling is turned off", ...update(batch(), batch(scaling(1, 7))) },
  { name: "a minimum of 0", ...files(user(V35, batch(scaling(0, 7)))), gets: ["blocks autoscaling"] },
  {
    name: "fewer than three workers at the minimum",
    ...files(user(V35, { "nodePools.0.autoscaling": { minReplicas: 2, maxReplicas: 7 } })),
    gets: ["warns worker-count"],
  },
  {
    name: "the replicas change as autoscaling is turned on",
    ...update(batch({ replicas: 4, ...scaling(1, 7) }), batch()),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "the replicas change under autoscaling",
    ...update(batch({ replicas: 4, ...scaling(1, 7) }), batch(scaling(1, 7))),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "an autoscaled Windows pool",
    ...files(user(V31, batch({ ...windows(V31), ...scaling(1, 7) }))),
    gets: ["blocks autoscaling"],
  },
]);

guide("vmware how-to/managing-node-pools", [
  {
    name: "a pool with every optional field is added",
    ...update(
      batch({
        osImageType: "cos_cgv2",
        bootDiskSizeGB: 60,
        labels: { tier: "batch" },
        taints: [{ key: "batch", effect: "NoSchedule" }],
        vsphere: { datastore: "ssd-2", tags: [{ category: "team", name: "data" }] },
      }),
    ),
  },
  { name: "a pool's machines and size change", ...update(batch({ cpus: 12, replicas: 5 }), batch()) },
  { name: "a pool's image changes", ...update(batch({ osImageType: "cos_cgv2" }), batch()) },
  { name: "a pool is deleted", ...change(user(V35, batch()), user(V35)) },
  { name: "a pool without cpus", ...files(user(V35, batch({ cpus: undefined }))), gets: ["blocks required-fields"] },
  { name: "a name of 41 characters", vmwareNodePool: { name: "p".repeat(41) }, gets: ["blocks names"] },
  { name: "a name that starts with a digit", vmwareNodePool: { name: "1st-pool" }, gets: WARNS },
  { name: "a digit later in the name", vmwareNodePool: { name: "pool-1st" } },
  { name: "a digit first in a gkectl file", ...files(user(V35, batch({ name: "1st-pool" }))), gets: ["blocks names"] },
  {
    name: "a Windows pool through the API",
    vmwareCluster: { onPremVersion: V31, ...API_WORKERS },
    vmwareNodePool: [{}, { name: "windows", config: { imageType: "windows", image: "windows-2019", replicas: 3 } }],
    gets: WARNS,
  },
  { name: "a small boot disk", vmwareNodePool: { "config.bootDiskSizeGb": 30 }, gets: ["blocks machine-size"] },
  { name: "memory that 4 does not divide", vmwareNodePool: { "config.memoryMb": 8194 }, gets: ["blocks machine-size"] },
  {
    name: "no pool runs MetalLB",
    ...files(user(V35, { "nodePools.0.enableLoadBalancer": false })),
    gets: ["warns load-balancer-resilience"],
  },
  {
    name: "the last pool is deleted",
    before: { vmwareCluster: {}, vmwareNodePool: {} },
    vmwareCluster: {},
    gets: ["blocks upgrade-path"],
  },
]);

guide("vmware how-to/node-auto-repair", [
  { name: "turned off on a user cluster", ...update({ "autoRepair.enabled": false }) },
  { name: "turned on on an admin cluster", ...change(admin(V35, { "autoRepair.enabled": false }), admin(V35)) },
  { name: "no spare address", ...files(user(V35, workers(3))), gets: ["blocks static-ip-capacity"] },
]);

guide("vmware how-to/node-auto-resize", [
  { name: "turned on", ...update(RESIZING) },
  { name: "turned off", ...update({ "masterNode.autoResize.enabled": false }, RESIZING) },
  { name: "on 1.32, not advanced", ...files(user(V32, { ...PLAIN, ...RESIZING })) },
  { name: "on 1.33, advanced", ...files(user(V33, { ...ADVANCED, ...RESIZING })) },
  {
    name: "the add-on nodes of an HA admin cluster on 1.16",
    ...files(admin(V16, { "addonNode.autoResize.enabled": true })),
  },
  { name: "on 1.32, advanced", ...files(user(V32, { ...ADVANCED, ...RESIZING })), gets: ["blocks version-features"] },
  {
    name: "an admin cluster without add-on nodes",
    ...files(admin(V35, { "addonNode.autoResize.enabled": true })),
    gets: ["warns version-features"],
  },
]);

guide("vmware how-to/node-pool-update-policy", [
  { name: "one pool at a time", ...update({ "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 1 }) },
  { name: "three pools at a time", ...update({ "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 3 }) },
  { name: "one spare address for two pools", ...files(user(V35, { ...batch(), ...workers(7) })) },
  {
    name: "on 1.31, advanced",
    ...files(
      user(V31, {
        ...ADVANCED,
        "antiAffinityGroups.enabled": false,
        "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 1,
      }),
    ),
    gets: ["blocks version-features"],
  },
]);

guide("vmware how-to/node-taints", [
  {
    name: "a pool is tainted",
    ...update(batch({ taints: [{ key: "batch", value: "true", effect: "NoExecute" }] }), batch()),
  },
  {
    name: "an effect that does not exist",
    ...files(user(V35, batch({ taints: [{ key: "batch", effect: "NoRun" }] }))),
    gets: ["blocks taint-effect"],
  },
]);

guide("vmware how-to/resizing-a-user-cluster", [
  { name: "addresses are added", ...update(workers(6), workers(4)) },
  { name: "the pool grows into them", ...update({ "nodePools.0.replicas": 5 }, workers(6)) },
  {
    name: "the pool takes the last address",
    ...update({ "nodePools.0.replicas": 6 }, workers(6)),
    gets: ["blocks static-ip-capacity"],
  },
  {
    name: "a block file with the former host settings",
    ...files(user(V35, workers(4, { hostconfig: { dns: "10.20.0.2", tod: "10.20.0.3" } }))),
  },
]);

guide("vmware how-to/resizing-the-control-plane-node-for-user-cluster", [
  { name: "more vCPUs and memory", ...update({ "masterNode.cpus": 8, "masterNode.memoryMB": 16384 }) },
  {
    name: "under automatic resizing",
    ...update({ "masterNode.cpus": 8 }, RESIZING),
    gets: ["blocks immutable-fields"],
  },
]);

const audit = (serviceAccountKeyPath: string) => ({
  cloudAuditLogging: { projectID: "acme-fleet", clusterLocation: "us-west1", serviceAccountKeyPath },
});

guide("vmware how-to/rotating-service-account-keys", [
  {
    name: "every key of a user cluster at once",
    ...update(
      {
        componentAccessServiceAccountKeyPath: "access-2.json",
        "gkeConnect.registerServiceAccountKeyPath": "register-2.json",
        "stackdriver.serviceAccountKeyPath": "logging-2.json",
        ...audit("logging-2.json"),
      },
      { componentAccessServiceAccountKeyPath: "access.json", ...audit("logging.json") },
    ),
  },
  {
    name: "an admin cluster's component access key",
    ...change(admin(V35), admin(V35, { componentAccessServiceAccountKeyPath: "access-2.json" })),
  },
]);

guide("vmware how-to/service-accounts", [
  { name: "a key of its own for audit logging", ...files(user(V32, { ...PLAIN, ...audit("audit.json") })) },
  {
    name: "the same on an advanced cluster",
    ...files(user(V35, audit("audit.json"))),
    gets: ["warns cloud-services"],
  },
  {
    name: "no component access key",
    ...files(admin(V35, { componentAccessServiceAccountKeyPath: undefined })),
    gets: ["blocks required-fields"],
  },
]);

const DHCP = { "network.ipMode": { type: "dhcp" } };

guide("vmware how-to/setup-load-balance", [
  { name: "MetalLB with DHCP", ...files(user(V35, DHCP)) },
  { name: "with gkectl, another kind than the admin cluster's", ...files(admin(V35), user(V35, MANUAL)) },
  {
    name: "a manual load balancer with DHCP",
    ...files(user(V35, { ...MANUAL, ...DHCP })),
    gets: ["blocks load-balancer-mode"],
  },
  {
    name: "through the API, another kind than the admin cluster's",
    vmwareAdminCluster: {},
    vmwareCluster: {
      "loadBalancer.metalLbConfig": undefined,
      "loadBalancer.manualLbConfig": { ingressHttpNodePort: 30080, ingressHttpsNodePort: 30443 },
    },
    gets: ["warns admin-cluster-match"],
  },
]);

const IN_DOMAINS = {
  ...MANUAL,
  "storage.vSphereCSIDisabled": true,
  "antiAffinityGroups.enabled": false,
  "network.hostConfig": undefined,
  "network.controlPlaneIPBlock": undefined,
  "masterNode.topologyDomains": ["rack-1"],
  "nodePools.0.topologyDomains": ["rack-1"],
  blockFiles: {
    "workers.yaml": {
      blocks: [
        {
          netmask: "255.255.255.0",
          gateway: "10.20.2.1",
          ips: [
            ...addresses("apps-cp", 11, 3).map((one) => ({ ...one, isControlPlane: true })),
            ...addresses("apps-worker", 21, 4),
          ],
        },
      ],
    },
  },
};

guide("vmware how-to/topology-domains-set-up", [
  { name: "on an advanced cluster", ...files(user(V32, { ...IN_DOMAINS, ...ADVANCED })) },
  { name: "on another", ...files(user(V32, { ...IN_DOMAINS, ...PLAIN })), gets: ["blocks topology-domains"] },
  {
    name: "from the preview to 1.32",
    ...change(user(V31, { ...IN_DOMAINS, ...ADVANCED }), user(V32, { ...IN_DOMAINS, ...ADVANCED })),
    gets: ["blocks upgrade-path"],
  },
]);

guide("vmware how-to/update-or-upgrade-to-adv-cluster", [
  { name: "an admin cluster, by update", ...change(admin(V32, PLAIN), admin(V32, ADVANCED)) },
  { name: "an admin cluster, by upgrade", ...change(admin(V31), admin(V32, ADVANCED)) },
  { name: "a user cluster, by update", ...change(user(V32, PLAIN), user(V32, ADVANCED)) },
  { name: "a user cluster, by upgrade", ...change(user(V32, PLAIN), user(V33, ADVANCED)) },
  {
    name: "one control plane node becomes three",
    ...change(user(V32, { ...PLAIN, ...ONE_NODE }), user(V32, ADVANCED)),
  },
  {
    name: "a user cluster stays as it is under a converted admin cluster",
    before: files(admin(V32, PLAIN), user(V32, PLAIN)),
    ...files(admin(V32, ADVANCED), user(V32, PLAIN)),
  },
  {
    name: "the user cluster goes first",
    before: files(admin(V32, PLAIN), user(V32, PLAIN)),
    ...files(admin(V32, PLAIN), user(V32, ADVANCED)),
    gets: ["blocks version-features"],
  },
  {
    name: "one control plane node stays one",
    ...change(user(V32, { ...PLAIN, ...ONE_NODE }), user(V32, { ...ADVANCED, ...ONE_NODE })),
    gets: ["blocks control-plane-replicas"],
  },
  { name: "from 1.31.0", ...change(user("1.31.0-gke.889"), user(V32, ADVANCED)), gets: ["blocks upgrade-path"] },
  {
    name: "from 1.31 with COS",
    ...change(
      user(V31, batch({ osImageType: "cos_cgv2" })),
      user(V32, { ...ADVANCED, ...batch({ osImageType: "cos_cgv2" }) }),
    ),
    gets: ["blocks upgrade-path"],
  },
  {
    name: "an unsupported feature is turned off in the same update",
    ...change(user(V32, { ...PLAIN, ...RESIZING }), user(V32, ADVANCED)),
    gets: WARNS,
  },
]);

guide("vmware how-to/update-vcenter-certificate", [
  { name: "an admin cluster", ...change(admin(V35), admin(V35, NEW_CERTIFICATE)) },
  { name: "a user cluster", ...update(NEW_CERTIFICATE) },
]);

const registry = (address: string, caCertPath = "registry.pem") => ({
  privateRegistry: { address, caCertPath, credentials: { fileRef: { path: "credential.yaml", entry: "registry" } } },
});

guide("vmware how-to/updating-cluster-credentials", [
  {
    name: "another credentials file",
    ...change(admin(V35), admin(V35, { "vCenter.credentials.fileRef.path": "credential-2.yaml" })),
  },
  {
    name: "the registry's certificate",
    ...change(admin(V35, registry("a.example.com")), admin(V35, registry("a.example.com", "registry-2.pem"))),
  },
  {
    name: "another registry",
    ...change(admin(V35, registry("a.example.com")), admin(V35, registry("b.example.com"))),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "an admin cluster leaves Artifact Registry",
    ...change(admin(V35), admin(V35, registry("a.example.com"))),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "a user cluster leaves Artifact Registry",
    ...update(registry("a.example.com")),
    gets: ["warns immutable-fields"],
  },
]);

const UNREGISTERED = { gkeConnect: undefined };

guide("vmware how-to/updating-general", [
  {
    name: "an admin cluster is enrolled",
    ...change(admin(V35, { "gkeOnPremAPI.enabled": false }), admin(V35, { "gkeOnPremAPI.enabled": true })),
  },
  { name: "an admin cluster is registered", ...change(admin(V15, UNREGISTERED), admin(V15)) },
  { name: "an admin cluster's image", ...change(admin(V35), admin(V35, { osImageType: "cos_cgv2" })) },
  { name: "an admin cluster's backup", ...change(admin(V35), admin(V35, { "clusterBackup.datastore": "backups" })) },
  { name: "vSphere metrics", ...update(NO_METRICS) },
  { name: "audit logging is turned on", ...update(audit("logging.json")) },
  { name: "audit logging is turned off", ...change(user(V35, audit("logging.json")), user(V35)) },
  { name: "anti-affinity", ...update({ "antiAffinityGroups.enabled": false }) },
  { name: "the forwarding mode", ...update({ "dataplaneV2.forwardMode": "dsr" }) },
  {
    name: "a second administrator",
    before: { vmwareCluster: {} },
    vmwareCluster: { "authorization.adminUsers.1": { username: "oncall@example.com" } },
  },
  {
    name: "two features",
    ...update({ "masterNode.cpus": 8, "autoRepair.enabled": false }),
    gets: ["blocks upgrade-path"],
  },
  { name: "a feature and a pool", ...update({ ...NO_METRICS, "nodePools.0.cpus": 8 }), gets: ["blocks upgrade-path"] },
  { name: "a feature and the registration", ...change(admin(V15, UNREGISTERED), admin(V15, NO_METRICS)), gets: WARNS },
]);

const POOL_SURGE = { updateStrategy: { rollingUpdate: { maxSurge: 3 } } };

guide("vmware how-to/upgrade-best-practices", [
  { name: "a pool's surge on 1.28", ...files(user(V28, batch(POOL_SURGE))) },
  { name: "a pool's surge on 1.16", ...files(user(V16, batch(POOL_SURGE))), gets: WARNS },
  { name: "the cluster's surge on 1.16", ...files(user(V16, { nodePoolUpdatePolicy: POOL_SURGE })), gets: WARNS },
]);

guide("vmware how-to/upgrade-maintain-non-advanced-cluster", [
  { name: "the admin cluster", before: files(admin(V32), user(V32)), ...files(admin(V33, PLAIN), user(V32)) },
  {
    name: "then the user cluster",
    before: files(admin(V33, PLAIN), user(V32)),
    ...files(admin(V33, PLAIN), user(V33, PLAIN)),
  },
  {
    name: "the user cluster first",
    before: files(admin(V32), user(V32)),
    ...files(admin(V32), user(V33, PLAIN)),
    gets: ["blocks version-skew"],
  },
  { name: "on to 1.34", ...change(user(V33, PLAIN), user(V34, PLAIN)), gets: ["blocks version-features"] },
]);

const held = (gkeOnPremVersion: string) => batch({ gkeOnPremVersion });
const throughApi = (cluster: string, pool: string, more: Props = {}) => ({
  vmwareCluster: { onPremVersion: cluster, ...API_WORKERS, upgradePolicy: { controlPlaneOnly: true } },
  vmwareNodePool: [{}, { name: "batch", onPremVersion: pool, "config.enableLoadBalancer": false, ...more }],
});

guide("vmware how-to/upgrade-node-pools", [
  { name: "one pool is held back", ...upgrade({ "nodePools.0.gkeOnPremVersion": "", ...held(V34) }, batch()) },
  { name: "and follows", ...update(held(""), held(V34)) },
  { name: "the surge is raised for the upgrade", ...upgrade(batch(POOL_SURGE), batch()) },
  { name: "a pool is rolled back", ...update(held(V34), held("")) },
  { name: "through the API, the control plane", before: throughApi(V34, V34), ...throughApi(V35, V34) },
  { name: "through the API, the pool", before: throughApi(V35, V34), ...throughApi(V35, V35) },
  {
    name: "through the API, the pool and its labels",
    before: throughApi(V35, V34, { "config.labels": { tier: "web" } }),
    ...throughApi(V35, V35, { "config.labels": { tier: "batch" } }),
    gets: ["blocks upgrade-path"],
  },
  {
    name: "the load balancer's pool is held back",
    ...upgrade({ "nodePools.0.gkeOnPremVersion": V34 }),
    gets: ["blocks version-skew"],
  },
  {
    name: "a Windows pool is held back",
    ...change(user(V30, batch(windows(V30))), user(V31, batch({ ...windows(V30), gkeOnPremVersion: V30 }))),
    gets: ["blocks version-skew"],
  },
  {
    name: "a pool is held back in a conversion",
    ...change(user(V33, { ...PLAIN, ...batch() }), user(V34, { ...ADVANCED, ...held(V33) })),
    gets: ["blocks upgrade-path"],
  },
]);

guide("vmware how-to/upgrade-overview", [
  { name: "a user cluster two minors behind", ...files(admin(V36), user(V34)) },
  { name: "up to 1.30, a user cluster two minors ahead", ...files(admin(V28), user(V30)) },
  { name: "a pool skips a minor", ...change(user(V36, held(V34)), user(V36, held(V36))) },
  { name: "a pool falls two minors behind", ...change(user(V35, held(V34)), user(V36, held(V34))) },
  { name: "a pool one minor behind catches up with the upgrade", ...change(user(V35, held(V34)), user(V36, held(""))) },
  {
    name: "a patch while a pool is two minors behind",
    ...change(user("1.36.0-gke.527", held(V34)), user(V36, held(V34))),
  },
  {
    name: "a user cluster on a later patch",
    ...files(admin("1.35.300-gke.87"), user(V35)),
    gets: ["blocks version-skew"],
  },
  { name: "a user cluster three minors behind", ...files(admin(V36), user(V33)), gets: ["blocks version-skew"] },
  { name: "up to 1.30, a user cluster behind", ...files(admin(V30), user(V29)), gets: ["blocks version-skew"] },
  { name: "a skipped minor", ...change(user(V34), user(V36)), gets: ["blocks upgrade-path"] },
  {
    name: "a pool falls three minors behind",
    ...change(user(V35, held(V33)), user(V36, held(V33))),
    gets: ["blocks version-skew"],
  },
  { name: "a pool two minors behind is let go", ...change(user(V35, held(V33)), user(V36, held(""))), gets: WARNS },
  { name: "a pool two minors behind moves along", ...change(user(V35, held(V33)), user(V36, held(V34))), gets: WARNS },
  {
    name: "the admin cluster goes to 1.31 over a user cluster on 1.29",
    before: files(admin(V30), user(V29)),
    ...files(admin(V31), user(V29)),
    gets: ["warns upgrade-path"],
  },
  {
    name: "from 1.32 to 1.33 through the API",
    before: { vmwareCluster: { onPremVersion: V32 } },
    vmwareCluster: { onPremVersion: V33 },
    gets: ["blocks upgrade-path"],
  },
]);

guide("vmware how-to/upgrading", [
  { name: "an admin cluster", ...change(admin(V34), admin(V35)) },
  { name: "a user cluster", ...upgrade({}) },
  { name: "a user cluster through the API", before: { vmwareCluster: { onPremVersion: V34 } }, vmwareCluster: {} },
  { name: "Dataplane V2 comes with the upgrade to 1.31", ...change(user(V30, CALICO), user(V31, KUBECEPTION)) },
  { name: "Calico on 1.31", ...change(user(V30, CALICO), user(V31, CALICO)), gets: ["blocks version-features"] },
  {
    name: "kubeception on 1.32",
    ...change(user(V31, KUBECEPTION), user(V32, KUBECEPTION)),
    gets: ["blocks version-features"],
  },
  { name: "without stackdriver", ...upgrade({}, { stackdriver: undefined }), gets: ["warns required-fields"] },
  {
    name: "stackdriver comes with the upgrade",
    ...change(user(V34, { stackdriver: undefined }), user(V35)),
    gets: ["blocks upgrade-path"],
  },
  { name: "the registration comes with the upgrade", ...change(admin(V15, UNREGISTERED), admin(V16)), gets: WARNS },
  { name: "with a feature", ...upgrade(NO_METRICS), gets: ["blocks upgrade-path"] },
  {
    name: "with Binary Authorization",
    ...upgrade(
      { "binaryAuthorization.evaluationMode": "project_singleton_policy_enforce" },
      { "binaryAuthorization.evaluationMode": "disabled" },
    ),
    gets: WARNS,
  },
  { name: "with a pool's memory", ...upgrade({ "nodePools.0.memoryMB": 16384 }), gets: WARNS },
  { name: "with a pool's labels", ...upgrade(batch({ labels: { tier: "batch" } }), batch()), gets: WARNS },
  {
    name: "with a pool's taints",
    ...upgrade(batch({ taints: [{ key: "batch", effect: "NoSchedule" }] }), batch()),
    gets: WARNS,
  },
  { name: "with a pool's autoscaling removed", ...upgrade(batch(), batch(scaling(1, 7))), gets: WARNS },
  {
    name: "with a pool whose settings stay",
    ...upgrade(
      {},
      batch({ labels: { tier: "batch" }, taints: [{ key: "batch", effect: "NoSchedule" }], ...scaling(1, 7) }),
    ),
  },
  { name: "with a pool's autoscaling", ...upgrade(batch(scaling(1, 7)), batch()), gets: WARNS },
  {
    name: "with a pool's memory and size",
    ...upgrade(batch({ memoryMB: 16384, replicas: 4 }), batch()),
    gets: ["warns upgrade-path"],
  },
]);

guide("vmware how-to/user-guide-for-windows-server-os-node-pools", [
  { name: "beside a Linux pool", ...files(user(V32, { ...PLAIN, ...batch(windows(V32)) })) },
  { name: "under kubeception", ...files(user(V29, { ...KUBECEPTION, ...batch(windows(V29)) })) },
  { name: "an upgrade with a new template", ...change(user(V30, batch(windows(V30))), user(V31, batch(windows(V31)))) },
  {
    name: "a security patch",
    ...change(user(V31, batch(windows(V31))), user(V31, batch(windows(`${V31}-patched`)))),
  },
  {
    name: "an upgrade with the old template",
    ...change(user(V30, batch(windows(V30))), user(V31, batch(windows(V30)))),
    gets: WARNS,
  },
  { name: "without Dataplane V2", ...files(user(V29, { ...CALICO, ...batch(windows(V29)) })), gets: BLOCKS },
  {
    name: "without Dataplane V2, which Controlplane V2 needs too",
    ...files(user(V29, { enableControlplaneV2: true, enableDataplaneV2: false, ...batch(windows(V29)) })),
    gets: ["blocks version-features"],
  },
  {
    name: "without a Linux pool",
    ...files(user(V31, { ...MANUAL, nodePools: [{ name: "windows", replicas: 3, ...windows(V31) }] })),
    gets: BLOCKS,
  },
  {
    name: "without a template",
    ...files(user(V31, batch({ ...windows(V31), osImage: undefined }))),
    gets: ["blocks required-fields"],
  },
  {
    name: "on an advanced cluster",
    ...files(user(V32, { ...ADVANCED, ...batch(windows(V32)) })),
    gets: ["blocks image-type"],
  },
  { name: "on 1.33", ...files(user(V33, batch(windows(V33)))), gets: ["blocks image-type"] },
  { name: "on an admin cluster", ...files(admin(V31, { osImageType: "windows" })), gets: ["blocks image-type"] },
]);

guide("vmware how-to/using-vsphere-csi-driver", [
  { name: "the driver is removed", ...update({ "storage.vSphereCSIDisabled": true }) },
]);

guide("vmware how-to/vm-track-tags", [
  { name: "on 1.32, not advanced", ...files(user(V32, { ...PLAIN, enableVMTracking: true })) },
  { name: "on 1.33, advanced", ...files(user(V33, { ...ADVANCED, enableVMTracking: true })) },
  {
    name: "on 1.32, advanced",
    ...files(user(V32, { ...ADVANCED, enableVMTracking: true })),
    gets: ["blocks version-features"],
  },
  { name: "turned on later", ...update({ enableVMTracking: true }), gets: ["blocks immutable-fields"] },
]);
