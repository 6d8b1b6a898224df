import type { Props } from "../../lib/util/objects";
import { bundle, GKECTL_ADMIN, guide } from "./guide";

const V12 = "1.12.7-gke.19";
const V13 = "1.13.10-gke.42";
const V16 = "1.16.11-gke.25";
const V29 = "1.29.1200-gke.98";
const V30 = "1.30.1200-gke.63";
const V31 = "1.31.1000-gke.44";
const V32 = "1.32.1100-gke.84";
const V33 = "1.33.700-gke.71";
const V34 = "1.34.900-gke.135";
const V35 = "1.35.600-gke.141";

const BLOCKS = ["blocks guide-requirements"];
const WARNS = ["warns guide-requirements"];
const PEM = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n";

const admin = (changes: Props = {}): Props => ({ ...GKECTL_ADMIN, ...changes });
const adminOn = (version: string, changes: Props = {}) => admin({ bundlePath: bundle(version), ...changes });
const fullBundle = (version: string) => bundle(`${version}-full`);
const on = (version: string, changes: Props = {}): Props => ({ gkeOnPremVersion: version, ...changes });
const pool = (name: string, changes: Props = {}): Props => ({ name, cpus: 4, memoryMB: 8192, replicas: 3, ...changes });
const block = (subnet: string, hosts: number[], more: Props = {}): Props => ({
  netmask: "255.255.255.0",
  gateway: `${subnet}.1`,
  ips: hosts.map((host) => ({ ip: `${subnet}.${host}`, ...more })),
});
const fileRef = (entry: string) => ({ fileRef: { path: "credential.yaml", entry } });
const secretRef = (version: string) => ({ secretRef: { version } });
const encrypted = (keyVersion: number, more: Props = {}): Props => ({
  secretsEncryption: { mode: "GeneratedKey", generatedKey: { keyVersion, ...more } },
});

const IS_ADVANCED = { enableAdvancedCluster: true };
const NOT_ADVANCED = { enableAdvancedCluster: false };
const PREVIEW = { ...IS_ADVANCED, "antiAffinityGroups.enabled": false };
const DHCP = { "network.ipMode": { type: "dhcp" } };
const AUDIT = {
  cloudAuditLogging: { projectID: "acme-fleet", clusterLocation: "us-west1", serviceAccountKeyPath: "logging.json" },
};
const KUBECEPTION = {
  enableControlplaneV2: false,
  "network.controlPlaneIPBlock": undefined,
  "loadBalancer.vips.controlPlaneVIP": "10.20.1.30",
};
const ONE_REPLICA = {
  "masterNode.replicas": 1,
  "network.controlPlaneIPBlock.ips": [{ ip: "10.20.2.11", hostname: "apps-cp-1" }],
};
const WINDOWS = { osImageType: "windows", osImage: "windows-2019" };
const WITH_WINDOWS = { ...DHCP, "nodePools.1": pool("windows", WINDOWS) };
const REGISTRY = { address: "registry.example.com:5000", credentials: fileRef("registry"), caCertPath: "registry.pem" };
const API_DHCP = { "networkConfig.staticIpConfig": undefined, "networkConfig.dhcpIpConfig": { enabled: true } };
const API_MANUAL = {
  "loadBalancer.metalLbConfig": undefined,
  "loadBalancer.manualLbConfig": { ingressHttpNodePort: 30080, ingressHttpsNodePort: 30443 },
};
const OWN_DATACENTER = {
  vCenter: { datacenter: "dc-2", cluster: "edge", datastore: "ssd-2" },
  "network.vCenter.networkName": "vlan-202",
};
const OWN_VCENTER = {
  ...OWN_DATACENTER,
  "vCenter.address": "edge.example.com",
  "vCenter.resourcePool": "apps",
  "vCenter.folder": "apps",
  "vCenter.caCertPath": "edge.pem",
  "vCenter.credentials": fileRef("edge"),
};

const IN_DOMAINS = {
  ...PREVIEW,
  "network.hostConfig": undefined,
  "network.controlPlaneIPBlock": undefined,
  "network.ipMode": { type: "static", ipBlockFilePath: "nodes.yaml" },
  "loadBalancer.kind": "ManualLB",
};
const ADMIN_IN_DOMAINS = admin({
  ...IN_DOMAINS,
  infraConfigFilePath: "/etc/gke/infra.yaml",
  vCenter: undefined,
  "network.vCenter": undefined,
  "adminMaster.topologyDomains": "rack-a",
  osImageType: "ubuntu_cgv2",
  blockFiles: { "nodes.yaml": { blocks: [block("10.20.1", [11, 12, 13], { isControlPlane: true })] } },
});
const USER_IN_DOMAINS = {
  ...IN_DOMAINS,
  "loadBalancer.metalLB": undefined,
  "loadBalancer.manualLB": { ingressHTTPNodePort: 30080, ingressHTTPSNodePort: 30443 },
  "loadBalancer.vips.ingressVIP": "10.20.3.100",
  "storage.vSphereCSIDisabled": true,
  "masterNode.topologyDomains": ["rack-a"],
  nodePools: [pool("workers", { osImageType: "ubuntu_cgv2", topologyDomains: ["rack-b"] })],
  blockFiles: {
    "nodes.yaml": {
      blocks: [block("10.20.3", [21, 22, 23, 24]), block("10.20.2", [11, 12, 13], { isControlPlane: true })],
    },
  },
};

const TAGS = { "nodePools.0.vsphere.tags": [{ category: "team", name: "shop" }] };

guide("vmware concepts/advanced-clusters", [
  { name: "the preview on 1.31", gkectlCluster: [adminOn(V31, PREVIEW), on(V31, PREVIEW)] },
  { name: "not advanced on 1.32", gkectlCluster: [adminOn(V32, NOT_ADVANCED), on(V32, NOT_ADVANCED)] },
  {
    name: "an upgrade that stays as it is",
    before: { gkectlCluster: on(V32, NOT_ADVANCED) },
    gkectlCluster: on(V33, NOT_ADVANCED),
  },
  {
    name: "an upgrade that converts",
    before: { gkectlCluster: on(V33, NOT_ADVANCED) },
    gkectlCluster: on(V34, IS_ADVANCED),
  },
  { name: "advanced before 1.31", gkectlCluster: on(V30, IS_ADVANCED), gets: ["blocks version-features"] },
  { name: "not advanced on 1.34", gkectlCluster: on(V34, NOT_ADVANCED), gets: ["blocks version-features"] },
  { name: "not advanced on 1.33", gkectlCluster: on(V33, NOT_ADVANCED), gets: ["warns version-deprecations"] },
  {
    name: "a conversion on 1.31",
    before: { gkectlCluster: on(V31, { ...PREVIEW, ...NOT_ADVANCED }) },
    gkectlCluster: on(V31, PREVIEW),
    gets: ["blocks upgrade-path"],
  },
  {
    name: "an upgrade of the preview",
    before: { gkectlCluster: on(V31, PREVIEW) },
    gkectlCluster: on(V32, PREVIEW),
    gets: ["blocks upgrade-path"],
  },
  { name: "anti-affinity in the preview", gkectlCluster: on(V31, IS_ADVANCED), gets: ["blocks version-features"] },
  {
    name: "COS in the preview",
    gkectlCluster: on(V31, { ...PREVIEW, "nodePools.0.osImageType": "cos_cgv2" }),
    gets: ["blocks version-features"],
  },
  {
    name: "an update policy in the preview",
    gkectlCluster: on(V31, { ...PREVIEW, "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 1 }),
    gets: ["blocks version-features"],
  },
  {
    name: "a backup in the preview",
    gkectlCluster: adminOn(V31, { ...PREVIEW, "clusterBackup.datastore": "backups" }),
    gets: ["blocks version-features"],
  },
  {
    name: "automatic resizing on 1.32",
    gkectlCluster: on(V32, { ...IS_ADVANCED, "masterNode.autoResize.enabled": true }),
    gets: ["blocks version-features"],
  },
  {
    name: "automatic resizing on 1.33",
    gkectlCluster: on(V33, { ...IS_ADVANCED, "masterNode.autoResize.enabled": true }),
  },
  {
    name: "VM tracking on 1.32",
    gkectlCluster: on(V32, { ...IS_ADVANCED, enableVMTracking: true }),
    gets: ["blocks version-features"],
  },
  { name: "tags on 1.32", gkectlCluster: on(V32, { ...IS_ADVANCED, ...TAGS }), gets: WARNS },
  { name: "tags on 1.32, not advanced", gkectlCluster: on(V32, { ...NOT_ADVANCED, ...TAGS }) },
  { name: "tags and VM tracking on 1.33", gkectlCluster: on(V33, { ...IS_ADVANCED, ...TAGS, enableVMTracking: true }) },
  { name: "a Windows pool", gkectlCluster: on(V32, { ...IS_ADVANCED, ...WITH_WINDOWS }), gets: ["blocks image-type"] },
  { name: "Dataplane V2 for Windows", gkectlCluster: { enableWindowsDataplaneV2: true }, gets: WARNS },
  {
    name: "Dataplane V2 for Windows, not advanced",
    gkectlCluster: on(V31, { ...WITH_WINDOWS, enableWindowsDataplaneV2: true }),
  },
  {
    name: "one control plane node",
    gkectlCluster: on(V32, { ...IS_ADVANCED, ...ONE_REPLICA }),
    gets: ["blocks control-plane-replicas"],
  },
  { name: "one control plane node, not advanced", gkectlCluster: on(V32, { ...NOT_ADVANCED, ...ONE_REPLICA }) },
  {
    name: "Binary Authorization under kubeception",
    gkectlCluster: on(V29, {
      ...KUBECEPTION,
      "binaryAuthorization.evaluationMode": "project_singleton_policy_enforce",
    }),
    gets: WARNS,
  },
]);

guide("vmware concepts/bundles", [
  {
    name: "cgroup v2 from the full bundle on 1.33",
    gkectlCluster: admin({ bundlePath: fullBundle(V33), osImageType: "ubuntu_cgv2" }),
  },
  {
    name: "cgroup v1 from the full bundle on 1.33",
    gkectlCluster: admin({ bundlePath: fullBundle(V33), osImageType: "ubuntu_containerd" }),
    gets: WARNS,
  },
  { name: "cgroup v1 from the regular bundle on 1.33", gkectlCluster: adminOn(V33, { osImageType: "cos" }) },
  {
    name: "cgroup v1 from the full bundle on 1.32",
    gkectlCluster: admin({ bundlePath: fullBundle(V32), osImageType: "ubuntu_containerd" }),
  },
  {
    name: "cgroup v2 from the full bundle on 1.32",
    gkectlCluster: admin({ bundlePath: fullBundle(V32), osImageType: "ubuntu_cgv2" }),
    gets: ["warns version-features"],
  },
]);

guide("vmware concepts/high-availability-disaster-recovery", [
  {
    name: "pools on separate datastores",
    gkectlCluster: [
      admin({ "antiAffinityGroups.enabled": true }),
      { ...DHCP, "nodePools.1": pool("second", { vsphere: { datastore: "ssd-2" }, labels: { storage: "second" } }) },
    ],
  },
]);

const F5 = {
  "loadBalancer.kind": "F5BigIP",
  "loadBalancer.metalLB": undefined,
  "loadBalancer.f5BigIP": { address: "10.20.0.9", partition: "apps", credentials: fileRef("f5") },
  "nodePools.0.enableLoadBalancer": undefined,
};
const CALICO = { ...KUBECEPTION, enableDataplaneV2: false };

guide("vmware concepts/migrate-recommended-features", [
  { name: "the original features on 1.29", gkectlCluster: on(V29, { ...CALICO, ...F5 }) },
  {
    name: "their upgrade to 1.30",
    before: { gkectlCluster: on(V29, { ...CALICO, ...F5 }) },
    gkectlCluster: on(V30, { ...CALICO, ...F5 }),
  },
  { name: "to Dataplane V2 on 1.30", before: { gkectlCluster: on(V30, CALICO) }, gkectlCluster: on(V30, KUBECEPTION) },
  {
    name: "to Dataplane V2 on 1.29",
    before: { gkectlCluster: on(V29, CALICO) },
    gkectlCluster: on(V29, KUBECEPTION),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "the load balancer and the control plane together",
    before: { gkectlCluster: on(V30, { ...KUBECEPTION, ...F5 }) },
    gkectlCluster: on(V30, {
      enableControlplaneV2: true,
      "loadBalancer.kind": "ManualLB",
      "loadBalancer.metalLB": undefined,
      "loadBalancer.manualLB": { ingressHTTPNodePort: 30080, ingressHTTPSNodePort: 30443 },
      "nodePools.0.enableLoadBalancer": undefined,
    }),
  },
  {
    name: "the control plane and the dataplane together",
    before: { gkectlCluster: on(V30, CALICO) },
    gkectlCluster: on(V30, { enableControlplaneV2: true }),
    gets: ["warns upgrade-path"],
  },
  { name: "kubeception on 1.30", gkectlCluster: on(V30, KUBECEPTION), gets: ["warns version-deprecations"] },
  { name: "kubeception on 1.32", gkectlCluster: on(V32, KUBECEPTION), gets: ["blocks version-features"] },
  { name: "integrated F5 on 1.32", gkectlCluster: on(V32, F5), gets: ["blocks version-features"] },
  {
    name: "one admin replica on 1.32",
    gkectlCluster: adminOn(V32, { "adminMaster.replicas": 1, "network.controlPlaneIPBlock": undefined }),
    gets: ["blocks control-plane-replicas"],
  },
  {
    name: "advanced networking on Calico",
    gkectlCluster: on(V29, { ...CALICO, advancedNetworking: true }),
    gets: ["blocks version-features"],
  },
]);

guide("vmware concepts/node-image", [
  { name: "cgroup v2 on 1.35", gkectlCluster: { "nodePools.0.osImageType": "cos_cgv2" } },
  { name: "cgroup v1 on 1.35", gkectlCluster: { "nodePools.0.osImageType": "cos" }, gets: ["blocks image-type"] },
  {
    name: "cgroup v2 on 1.16",
    gkectlCluster: on(V16, { "nodePools.0.osImageType": "ubuntu_cgv2" }),
    gets: ["blocks image-type"],
  },
]);

const sized = (replicas: number, cpus: number, memoryMB: number): Props => ({
  ...DHCP,
  "network.podCIDR": "172.24.0.0/14",
  "nodePools.1": pool("many", { replicas }),
  masterNode: { cpus, memoryMB, replicas: 3 },
});

guide("vmware concepts/scalability", [
  { name: "the smallest control plane", gkectlCluster: sized(10, 3, 5120) },
  { name: "30 nodes on 5 GiB", gkectlCluster: sized(30, 3, 5120), gets: WARNS },
  { name: "30 nodes on 6 GiB", gkectlCluster: sized(30, 3, 6144) },
  { name: "100 nodes on 3 vCPUs", gkectlCluster: sized(100, 3, 8192), gets: WARNS },
  { name: "100 nodes on 6 GiB", gkectlCluster: sized(100, 4, 6144), gets: WARNS },
  { name: "100 nodes on 8 GiB", gkectlCluster: sized(100, 4, 8192) },
  { name: "300 nodes on 8 GiB", gkectlCluster: sized(300, 4, 8192), gets: WARNS },
  {
    name: "300 nodes with automatic resizing",
    gkectlCluster: { ...sized(300, 4, 8192), "masterNode.autoResize.enabled": true },
  },
  { name: "300 nodes on 16 GiB", gkectlCluster: sized(300, 4, 16384) },
  {
    name: "300 nodes in a /16",
    gkectlCluster: { ...sized(300, 4, 16384), "network.podCIDR": "192.168.0.0/16" },
    gets: ["blocks pod-capacity"],
  },
  { name: "more than 500 nodes", gkectlCluster: sized(510, 4, 16384), gets: ["warns scale-limits"] },
  {
    name: "a pool for observability",
    gkectlCluster: {
      ...DHCP,
      "nodePools.1": pool("metrics", { taints: [{ key: "node-role.gke.io/observability", effect: "NoSchedule" }] }),
    },
  },
]);

const held = (version: string, ofPool: string, changes: Props = {}) =>
  on(version, { ...DHCP, "nodePools.1": pool("held", { gkeOnPremVersion: ofPool, ...changes }) });

guide("vmware concepts/skip-version-upgrade", [
  { name: "the control plane alone", before: { gkectlCluster: held(V29, V29) }, gkectlCluster: held(V30, V29) },
  { name: "then everything", before: { gkectlCluster: held(V30, V29) }, gkectlCluster: held(V31, "") },
  { name: "a pool over two minors", before: { gkectlCluster: held(V30, V29) }, gkectlCluster: held(V31, V31) },
  {
    name: "a Windows pool over two minors",
    before: { gkectlCluster: held(V30, V29, WINDOWS) },
    gkectlCluster: held(V31, V31, WINDOWS),
    gets: BLOCKS,
  },
  {
    name: "a load balancer pool over two minors",
    before: { gkectlCluster: held(V30, V29, { enableLoadBalancer: true }) },
    gkectlCluster: held(V31, V31, { enableLoadBalancer: true }),
    gets: BLOCKS,
  },
  {
    name: "a load balancer pool held back",
    before: { gkectlCluster: held(V29, V29, { enableLoadBalancer: true }) },
    gkectlCluster: held(V30, V29, { enableLoadBalancer: true }),
    gets: ["blocks version-skew"],
  },
  {
    name: "the control plane over two minors",
    before: { gkectlCluster: on(V29) },
    gkectlCluster: on(V31),
    gets: ["blocks upgrade-path"],
  },
  { name: "a pool three minors behind", gkectlCluster: held(V32, V29), gets: ["blocks version-skew"] },
  { name: "ahead of an admin cluster on 1.29", gkectlCluster: [adminOn(V29), on(V30)] },
  { name: "behind an admin cluster on 1.30", gkectlCluster: [adminOn(V30), on(V29)], gets: ["blocks version-skew"] },
  {
    name: "a patch ahead of an admin cluster on 1.32",
    gkectlCluster: [adminOn("1.32.700-gke.64"), on(V32)],
    gets: ["blocks version-skew"],
  },
]);

guide("vmware concepts/storage", [
  {
    name: "a driver of one's own",
    gkectlCluster: { "storage.vSphereCSIDisabled": true, "vCenter.datastore": "ssd-2" },
  },
]);

const oldWith = (version: string, enableWindowsDataplaneV2: boolean) =>
  on(version, { ...KUBECEPTION, enableWindowsDataplaneV2 });

guide("vmware concepts/using-containerd", [
  {
    name: "Docker Engine on 1.13",
    gkectlCluster: on(V13, { ...KUBECEPTION, "nodePools.0.osImageType": "ubuntu" }),
    gets: ["blocks image-type"],
  },
  {
    name: "Windows nodes move to containerd",
    before: { gkectlCluster: oldWith(V12, false) },
    gkectlCluster: oldWith(V12, true),
  },
  { name: "the upgrade after that", before: { gkectlCluster: oldWith(V12, true) }, gkectlCluster: oldWith(V13, true) },
  {
    name: "the upgrade without it",
    before: { gkectlCluster: oldWith(V12, false) },
    gkectlCluster: oldWith(V13, false),
    gets: BLOCKS,
  },
  {
    name: "a Windows pool on Docker Engine",
    gkectlCluster: on(V30, { ...WITH_WINDOWS, enableWindowsDataplaneV2: false }),
    gets: WARNS,
  },
  { name: "the flag off without a Windows pool", gkectlCluster: on(V30, { enableWindowsDataplaneV2: false }) },
]);

guide("vmware how-to/admin-cluster-console", [
  {
    name: "viewers and a storage policy",
    vmwareAdminCluster: {
      "authorization.viewerUsers": [{ username: "audit@example.com" }],
      "vcenter.datastore": undefined,
      "vcenter.storagePolicyName": "gold",
    },
  },
  {
    name: "a service range under /24",
    vmwareAdminCluster: { "networkConfig.serviceAddressCidrBlocks": ["10.96.232.0/25"] },
    gets: ["blocks cidr-size"],
  },
  {
    name: "a pod range under /18",
    vmwareAdminCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/19"] },
    gets: ["blocks cidr-size"],
  },
  {
    name: "another DNS server",
    before: { vmwareAdminCluster: {} },
    vmwareAdminCluster: { "networkConfig.hostConfig.dnsServers": ["10.20.0.3"] },
    gets: ["blocks immutable-fields"],
  },
]);

guide("vmware how-to/always-on-secrets-encryption", [
  { name: "turned on later", before: { gkectlCluster: on(V31) }, gkectlCluster: on(V31, encrypted(1)) },
  {
    name: "turned on later in an admin cluster",
    before: { gkectlCluster: adminOn(V31) },
    gkectlCluster: adminOn(V31, encrypted(1)),
  },
  { name: "a rotation", before: { gkectlCluster: on(V31, encrypted(1)) }, gkectlCluster: on(V31, encrypted(2)) },
  {
    name: "a lower key version",
    before: { gkectlCluster: on(V31, encrypted(2)) },
    gkectlCluster: on(V31, encrypted(1)),
    gets: WARNS,
  },
  {
    name: "turned off",
    before: { gkectlCluster: on(V31, encrypted(1)) },
    gkectlCluster: on(V31, encrypted(1, { disabled: true })),
  },
  {
    name: "the section removed",
    before: { gkectlCluster: on(V31, encrypted(1)) },
    gkectlCluster: on(V31),
    gets: WARNS,
  },
  {
    name: "the section removed once it is off",
    before: { gkectlCluster: on(V31, encrypted(1, { disabled: true })) },
    gkectlCluster: on(V31),
  },
  {
    name: "in the preview",
    gkectlCluster: on(V31, { ...PREVIEW, ...encrypted(1) }),
    gets: ["blocks version-features"],
  },
  { name: "on an advanced cluster", gkectlCluster: encrypted(1) },
]);

const ARTIFACT_REGISTRY = admin({
  privateRegistry: { ...REGISTRY, address: "us-west1-docker.pkg.dev/acme-fleet/images" },
});

guide("vmware how-to/artifact-registry", [
  { name: "a repository as the address", gkectlCluster: ARTIFACT_REGISTRY },
  {
    name: "another certificate",
    before: { gkectlCluster: ARTIFACT_REGISTRY },
    gkectlCluster: { ...ARTIFACT_REGISTRY, "privateRegistry.caCertPath": "renewed.pem" },
  },
  {
    name: "another address",
    before: { gkectlCluster: ARTIFACT_REGISTRY },
    gkectlCluster: admin({ privateRegistry: REGISTRY }),
    gets: ["blocks immutable-fields"],
  },
  {
    name: "added later",
    before: { gkectlCluster: admin() },
    gkectlCluster: ARTIFACT_REGISTRY,
    gets: ["blocks immutable-fields"],
  },
  {
    name: "no credential file",
    gkectlCluster: { ...ARTIFACT_REGISTRY, "privateRegistry.credentials.fileRef.path": undefined },
    gets: ["blocks required-fields"],
  },
]);

const ENFORCED = { "binaryAuthorization.evaluationMode": "project_singleton_policy_enforce" };

guide("vmware how-to/binary-authorization-policy", [
  { name: "at creation", gkectlCluster: on(V29, ENFORCED) },
  { name: "turned on later", before: { gkectlCluster: {} }, gkectlCluster: ENFORCED },
  {
    name: "turned off",
    before: { gkectlCluster: ENFORCED },
    gkectlCluster: { "binaryAuthorization.evaluationMode": "disabled" },
  },
  { name: "removed", before: { gkectlCluster: ENFORCED }, gkectlCluster: {} },
  { name: "before 1.28", gkectlCluster: on(V16, ENFORCED), gets: WARNS },
]);

const EARLY_33 = { onPremVersion: "1.33.100-gke.89" };
const API_WINDOWS = {
  name: "windows",
  "config.imageType": "windows",
  "config.image": "windows-2019",
  "config.enableLoadBalancer": false,
};

guide("vmware how-to/cluster-lifecycle-management-tools", [
  { name: "an advanced cluster from 1.33.200", vmwareCluster: { onPremVersion: V33 } },
  { name: "an advanced cluster on 1.32", vmwareCluster: { onPremVersion: V32, ...IS_ADVANCED } },
  { name: "an advanced cluster on 1.33.100", vmwareCluster: EARLY_33, gets: WARNS },
  {
    name: "one that is there already",
    before: { vmwareCluster: EARLY_33 },
    vmwareCluster: { ...EARLY_33, description: "Shop" },
  },
  {
    name: "an upgrade to 1.33.100",
    before: { vmwareCluster: { onPremVersion: "1.33.0-gke.799" } },
    vmwareCluster: EARLY_33,
    gets: WARNS,
  },
  { name: "an upgrade past 1.33.200", before: { vmwareCluster: EARLY_33 }, vmwareCluster: { onPremVersion: V33 } },
  {
    name: "an upgrade from 1.32 to 1.33",
    before: { vmwareCluster: { onPremVersion: V32, ...IS_ADVANCED } },
    vmwareCluster: { onPremVersion: V33, ...IS_ADVANCED },
    gets: ["blocks upgrade-path"],
  },
  {
    name: "a conversion",
    before: { vmwareCluster: { onPremVersion: V32 } },
    vmwareCluster: { onPremVersion: V32, ...IS_ADVANCED },
    gets: ["blocks upgrade-path"],
  },
  {
    name: "an upgrade of an admin cluster",
    before: { vmwareAdminCluster: { onPremVersion: V34 } },
    vmwareAdminCluster: { onPremVersion: V35 },
    gets: ["blocks upgrade-path"],
  },
  {
    name: "advanced networking",
    vmwareCluster: { dataplaneV2: { dataplaneV2Enabled: true, advancedNetworking: true } },
  },
  { name: "advanced networking with gkectl", gkectlCluster: { advancedNetworking: true } },
  {
    name: "a Windows pool",
    vmwareCluster: { onPremVersion: V31, ...API_DHCP },
    vmwareNodePool: [{}, API_WINDOWS],
    gets: WARNS,
  },
  {
    name: "two kinds of load balancer",
    vmwareAdminCluster: {},
    vmwareCluster: API_MANUAL,
    gets: ["warns admin-cluster-match"],
  },
  { name: "two kinds with gkectl", gkectlCluster: [admin({ "loadBalancer.kind": "ManualLB" }), {}] },
]);

const POLICY = {
  "vCenter.storagePolicyName": "gold",
  "nodePools.1": pool("second", { vsphere: { datastore: "ssd-2" } }),
  blockFiles: { "workers.yaml": { blocks: [block("10.20.2", [21, 22, 23, 24, 25, 26, 27])] } },
};

guide("vmware how-to/configure-storage-policy", [
  { name: "a policy, and a pool with a datastore", gkectlCluster: [admin(), POLICY] },
  {
    name: "in another vCenter",
    gkectlCluster: [admin(), { ...OWN_VCENTER, "vCenter.datastore": undefined, ...POLICY }],
  },
  { name: "a control plane with a datastore", gkectlCluster: { ...POLICY, "masterNode.vsphere.datastore": "ssd-3" } },
  {
    name: "both for the cluster",
    gkectlCluster: { ...POLICY, "vCenter.datastore": "ssd-1" },
    gets: ["blocks vcenter"],
  },
  {
    name: "both for the control plane",
    gkectlCluster: { "masterNode.vsphere": { datastore: "ssd-1", storagePolicyName: "gold" } },
    gets: ["blocks vcenter"],
  },
  {
    name: "both for a pool",
    gkectlCluster: { ...POLICY, "nodePools.1.vsphere.storagePolicyName": "gold" },
    gets: ["blocks vcenter"],
  },
  {
    name: "an HA admin cluster",
    gkectlCluster: admin({ "vCenter.datastore": undefined, "vCenter.storagePolicyName": "gold" }),
  },
  {
    name: "an admin cluster of one node",
    gkectlCluster: adminOn(V16, {
      "vCenter.datastore": undefined,
      "vCenter.storagePolicyName": "gold",
      "adminMaster.replicas": 1,
      "network.controlPlaneIPBlock": undefined,
    }),
    gets: ["blocks version-features"],
  },
]);

const HOST_GROUP = { "nodePools.0.vsphere.hostgroups": ["rack-a"], "nodePools.0.labels": { failuredomain: "rack-a" } };

guide("vmware how-to/configure-vm-host-affinity", [
  { name: "a host group", gkectlCluster: on(V32, { ...IS_ADVANCED, ...HOST_GROUP }) },
  {
    name: "before 1.32.200",
    gkectlCluster: on("1.32.100-gke.106", { ...IS_ADVANCED, ...HOST_GROUP }),
    gets: ["blocks version-features"],
  },
  {
    name: "beside topology domains",
    gkectlCluster: { ...USER_IN_DOMAINS, ...HOST_GROUP },
    gets: ["warns version-features"],
  },
]);

const adminSized = (version: string, cpus: number, memoryMB: number) =>
  adminOn(version, { adminMaster: { cpus, memoryMB, replicas: 3 } });

guide("vmware how-to/cpu-ram-storage", [
  { name: "the smallest admin cluster", gkectlCluster: adminSized(V31, 2, 4096) },
  { name: "the smallest advanced one", gkectlCluster: adminSized(V35, 3, 7168) },
  { name: "an advanced one with 2 vCPUs", gkectlCluster: adminSized(V35, 2, 7168), gets: WARNS },
  { name: "an advanced one with 6 GiB", gkectlCluster: adminSized(V35, 3, 6144), gets: WARNS },
  { name: "an admin cluster with 1 vCPU", gkectlCluster: adminSized(V35, 1, 7168), gets: ["blocks machine-size"] },
  {
    name: "a user control plane with 4 GiB",
    gkectlCluster: { "masterNode.memoryMB": 4096 },
    gets: ["blocks machine-size"],
  },
]);

guide("vmware how-to/cpu-ram-storage-kubeception", [
  {
    name: "the smallest control plane",
    gkectlCluster: on(V29, { ...KUBECEPTION, masterNode: { cpus: 3, memoryMB: 5120, replicas: 1 } }),
  },
  { name: "a small boot disk", gkectlCluster: { "nodePools.0.bootDiskSizeGB": 30 }, gets: ["blocks machine-size"] },
]);

guide("vmware how-to/create-admin-cluster-gkectl", [
  {
    name: "the filled-in file",
    gkectlCluster: admin({
      ...IS_ADVANCED,
      ...AUDIT,
      bundlePath: fullBundle(V35),
      "vCenter.folder": "gke",
      "antiAffinityGroups.enabled": true,
      "autoRepair.enabled": true,
      osImageType: "ubuntu_cgv2",
    }),
  },
  { name: "a manual load balancer without its section", gkectlCluster: admin({ "loadBalancer.kind": "ManualLB" }) },
  {
    name: "no host configuration",
    gkectlCluster: admin({ "network.hostConfig": undefined }),
    gets: ["blocks dns-ntp", "blocks dns-ntp"],
  },
  {
    name: "no control plane addresses",
    gkectlCluster: admin({ "network.controlPlaneIPBlock": undefined }),
    gets: ["blocks control-plane-replicas"],
  },
  {
    name: "two projects",
    gkectlCluster: admin({ "stackdriver.projectID": "acme-logs" }),
    gets: ["warns cloud-services"],
  },
  { name: "two regions", gkectlCluster: admin({ "gkeConnect.location": "us-east1" }), gets: ["warns cloud-services"] },
  {
    name: "two keys",
    gkectlCluster: admin({ ...AUDIT, "cloudAuditLogging.serviceAccountKeyPath": "audit.json" }),
    gets: ["warns cloud-services"],
  },
  { name: "no logging", gkectlCluster: admin({ stackdriver: undefined }), gets: ["warns required-fields"] },
]);

guide("vmware how-to/create-admin-cluster-terraform", [
  {
    name: "the filled-in resource",
    vmwareAdminCluster: {
      bootstrapClusterMembership: "projects/acme-fleet/locations/us-west1/memberships/bootstrap-vsphere-admin",
      "vcenter.resourcePool": "compute/Resources/gke",
      "vcenter.caCertData": PEM,
      "controlPlaneNode.memory": 8192,
    },
  },
  {
    name: "no hostnames",
    vmwareAdminCluster: { "networkConfig.haControlPlaneConfig.controlPlaneIpBlock": block("10.20.1", [11, 12, 13]) },
  },
  { name: "3 vCPUs", vmwareAdminCluster: { "controlPlaneNode.cpus": 3 }, gets: WARNS },
  { name: "7 GiB", vmwareAdminCluster: { "controlPlaneNode.memory": 7168 }, gets: WARNS },
  { name: "no storage", vmwareAdminCluster: { "vcenter.datastore": undefined }, gets: WARNS },
  {
    name: "both kinds of storage",
    vmwareAdminCluster: { "vcenter.storagePolicyName": "gold" },
    gets: ["blocks vcenter"],
  },
  {
    name: "a datastore by its path",
    vmwareAdminCluster: { "vcenter.datastore": "fast/ssd-1" },
    gets: ["blocks vcenter"],
  },
  {
    name: "a certificate by its path",
    vmwareAdminCluster: { "vcenter.caCertData": "vcenter.pem" },
    gets: ["blocks vcenter"],
  },
  {
    name: "a long name",
    vmwareAdminCluster: { name: "vsphere-admin-production" },
    gets: ["warns version-deprecations"],
  },
]);

guide("vmware how-to/create-admin-cluster-topology-domains", [
  { name: "the filled-in file", gkectlCluster: ADMIN_IN_DOMAINS },
  { name: "the default domain", gkectlCluster: { ...ADMIN_IN_DOMAINS, "adminMaster.topologyDomains": undefined } },
  {
    name: "not advanced",
    gkectlCluster: { ...ADMIN_IN_DOMAINS, bundlePath: bundle(V32), ...NOT_ADVANCED },
    gets: ["blocks topology-domains"],
  },
  {
    name: "MetalLB",
    gkectlCluster: { ...ADMIN_IN_DOMAINS, "loadBalancer.kind": "MetalLB" },
    gets: ["blocks topology-domains"],
  },
  { name: "DHCP", gkectlCluster: { ...ADMIN_IN_DOMAINS, "network.ipMode.type": "dhcp" }, gets: WARNS },
  {
    name: "a vCenter section",
    gkectlCluster: { ...ADMIN_IN_DOMAINS, vCenter: GKECTL_ADMIN.vCenter },
    gets: ["warns topology-domains"],
  },
  { name: "a backup", gkectlCluster: { ...ADMIN_IN_DOMAINS, "clusterBackup.datastore": "backups" }, gets: WARNS },
  { name: "a backup without domains", gkectlCluster: admin({ "clusterBackup.datastore": "backups" }) },
  { name: "COS", gkectlCluster: { ...ADMIN_IN_DOMAINS, osImageType: "cos_cgv2" }, gets: WARNS },
]);

guide("vmware how-to/create-admin-workstation", [
  {
    name: "a provider's cluster under an admin cluster with audit logging",
    gkectlCluster: admin(AUDIT),
    vmwareCluster: {},
  },
  { name: "under one without", gkectlCluster: admin(), vmwareCluster: {} },
]);

guide("vmware how-to/create-user-cluster", [
  {
    name: "the filled-in file",
    gkectlCluster: [
      admin(),
      {
        ...IS_ADVANCED,
        ...AUDIT,
        enableControlplaneV2: true,
        "gkeConnect.location": "us-west1",
        "nodePools.0.osImageType": "ubuntu_cgv2",
      },
    ],
  },
  { name: "its own datacenter", gkectlCluster: [admin(), OWN_DATACENTER] },
  { name: "its own vCenter account", gkectlCluster: [admin(), { "vCenter.credentials": fileRef("apps") }] },
  { name: "its own vCenter", gkectlCluster: [admin(), OWN_VCENTER] },
  {
    name: "a datacenter without a network",
    gkectlCluster: { ...OWN_DATACENTER, "network.vCenter": undefined },
    gets: ["blocks vcenter"],
  },
  {
    name: "a datacenter without storage",
    gkectlCluster: { ...OWN_DATACENTER, "vCenter.datastore": undefined },
    gets: ["blocks vcenter"],
  },
  {
    name: "a datacenter without a vSphere cluster",
    gkectlCluster: { ...OWN_DATACENTER, "vCenter.cluster": undefined },
    gets: ["blocks vcenter"],
  },
  { name: "not advanced under the preview", gkectlCluster: [adminOn(V31, PREVIEW), on(V31)], gets: BLOCKS },
  {
    name: "not yet advanced under a converted admin cluster",
    gkectlCluster: [adminOn(V32, IS_ADVANCED), on(V32, NOT_ADVANCED)],
  },
  {
    name: "kubeception with control plane addresses",
    gkectlCluster: on(V29, { enableControlplaneV2: false }),
    gets: ["blocks version-features"],
  },
  { name: "no pool", gkectlCluster: { nodePools: undefined }, gets: ["blocks required-fields"] },
  { name: "no spare address", gkectlCluster: { "nodePools.0.replicas": 4 }, gets: ["blocks static-ip-capacity"] },
  {
    name: "the ingress VIP outside the pools",
    gkectlCluster: { "loadBalancer.vips.ingressVIP": "10.20.2.99" },
    gets: ["blocks ingress-vip-in-pool"],
  },
  {
    name: "the control plane VIP in a pool",
    gkectlCluster: { "loadBalancer.vips.controlPlaneVIP": "10.20.2.110" },
    gets: ["blocks address-pools"],
  },
  { name: "no fleet", gkectlCluster: { gkeConnect: undefined }, gets: ["blocks required-fields"] },
  {
    name: "Terraform with DHCP",
    vmwareCluster: {
      ...API_DHCP,
      "networkConfig.hostConfig": undefined,
      "networkConfig.serviceAddressCidrBlocks": ["10.96.0.0/12"],
    },
    vmwareNodePool: {},
  },
  { name: "a manual load balancer", vmwareCluster: API_MANUAL },
  {
    name: "a manual load balancer with DHCP",
    vmwareCluster: { ...API_MANUAL, ...API_DHCP },
    gets: ["blocks load-balancer-mode"],
  },
  { name: "the admin cluster's region", vmwareAdminCluster: {}, vmwareCluster: {} },
  { name: "another region", vmwareAdminCluster: {}, vmwareCluster: { location: "us-east1" }, gets: WARNS },
  {
    name: "another region under an admin cluster that is not enrolled",
    gkectlCluster: admin({ ...AUDIT, "gkeOnPremAPI.enabled": false }),
    vmwareCluster: { location: "us-east1" },
  },
  { name: "a control plane of 3 vCPUs", vmwareCluster: { "controlPlaneNode.cpus": 3 }, gets: WARNS },
  { name: "a control plane of 6 GiB", vmwareCluster: { "controlPlaneNode.memory": 6144 }, gets: WARNS },
  { name: "workers of 2 vCPUs", vmwareNodePool: { "config.cpus": 2 }, gets: WARNS },
  { name: "workers of 4 GiB", vmwareNodePool: { "config.memoryMb": 4096 }, gets: WARNS },
  { name: "small workers with gkectl", gkectlCluster: { "nodePools.0.cpus": 2, "nodePools.0.memoryMB": 4096 } },
  { name: "memory that 4 does not divide", vmwareNodePool: { "config.memoryMb": 8194 }, gets: ["blocks machine-size"] },
  { name: "a name of 41 characters", vmwareCluster: { name: "a".repeat(41) }, gets: ["blocks names"] },
  { name: "a digit first", vmwareCluster: { name: "1-apps" }, gets: WARNS },
]);

guide("vmware how-to/create-user-cluster-topology-domains", [
  { name: "the filled-in files", gkectlCluster: [ADMIN_IN_DOMAINS, USER_IN_DOMAINS] },
  { name: "workers under DHCP", gkectlCluster: { ...USER_IN_DOMAINS, "network.ipMode.type": "dhcp" } },
  { name: "tags on 1.32", gkectlCluster: on(V32, { ...USER_IN_DOMAINS, ...TAGS }) },
  {
    name: "under an admin cluster without domains",
    gkectlCluster: [admin(), USER_IN_DOMAINS],
    gets: ["blocks topology-domains"],
  },
  {
    name: "through a provider",
    gkectlCluster: { ...ADMIN_IN_DOMAINS, ...AUDIT },
    vmwareCluster: API_MANUAL,
    gets: ["blocks topology-domains"],
  },
  {
    name: "the CSI driver",
    gkectlCluster: { ...USER_IN_DOMAINS, storage: undefined },
    gets: ["warns topology-domains"],
  },
  {
    name: "a datastore for the control plane",
    gkectlCluster: { ...USER_IN_DOMAINS, "masterNode.vsphere.datastore": "ssd-2" },
    gets: ["warns version-features"],
  },
  { name: "a COS pool", gkectlCluster: { ...USER_IN_DOMAINS, "nodePools.0.osImageType": "cos_cgv2" }, gets: WARNS },
  {
    name: "one replica",
    gkectlCluster: { ...USER_IN_DOMAINS, "masterNode.replicas": 1 },
    gets: ["blocks control-plane-replicas"],
  },
  {
    name: "a node port for the control plane",
    gkectlCluster: { ...USER_IN_DOMAINS, "loadBalancer.manualLB.controlPlaneNodePort": 30968 },
  },
]);

guide("vmware how-to/credentials-configuration-file", [
  { name: "several entries of one file", gkectlCluster: admin({ privateRegistry: REGISTRY }) },
  {
    name: "a file without an entry",
    gkectlCluster: admin({ "vCenter.credentials.fileRef.entry": undefined }),
    gets: ["blocks required-fields"],
  },
]);

const enrolled = (location: string) => ({ gkeOnPremAPI: { enabled: true, location } });

guide("vmware how-to/enroll-cluster", [
  { name: "a user cluster", before: { gkectlCluster: {} }, gkectlCluster: enrolled("us-west1") },
  { name: "an admin cluster", before: { gkectlCluster: admin() }, gkectlCluster: admin(enrolled("us-west1")) },
  {
    name: "a move to another region",
    before: { gkectlCluster: enrolled("us-east1") },
    gkectlCluster: enrolled("us-west1"),
    gets: ["blocks immutable-fields"],
  },
  { name: "a user cluster on 1.12", gkectlCluster: on(V12, { ...KUBECEPTION, ...enrolled("us-west1") }) },
  {
    name: "an admin cluster on 1.12",
    gkectlCluster: adminOn(V12, {
      "adminMaster.replicas": 1,
      "network.controlPlaneIPBlock": undefined,
      ...enrolled("us-west1"),
    }),
    gets: BLOCKS,
  },
]);

guide("vmware how-to/minimal-create-clusters", [
  {
    name: "single addresses as pools, on one host",
    gkectlCluster: [
      admin({
        "antiAffinityGroups.enabled": false,
        "stackdriver.enableVPC": false,
        name: "proof-of-concept-admin-cluster",
      }),
      {
        "antiAffinityGroups.enabled": false,
        "loadBalancer.metalLB.addressPools.0.addresses": ["10.20.2.100/32", "10.20.2.101/32"],
      },
    ],
  },
]);

guide("vmware how-to/minimal-infrastructure", [
  { name: "one pod range for both clusters", gkectlCluster: [admin({ "network.serviceCIDR": "10.96.232.0/24" }), {}] },
  {
    name: "a DNS server in the service range",
    gkectlCluster: { "network.hostConfig.dnsServers": ["10.96.0.53"] },
    gets: ["blocks cidr-overlap"],
  },
  {
    name: "vCenter in the pod range",
    gkectlCluster: admin({ "vCenter.address": "192.168.4.4" }),
    gets: ["blocks cidr-overlap"],
  },
]);

guide("vmware how-to/multiple-gcp-projects", [
  {
    name: "another fleet than the admin cluster's",
    vmwareAdminCluster: {},
    vmwareCluster: { project: "acme-apps" },
    gets: ["warns admin-cluster-match"],
  },
  {
    name: "an admin cluster without a fleet",
    gkectlCluster: admin({ gkeConnect: undefined }),
    gets: ["blocks required-fields"],
  },
]);

const WITHOUT_KEYS = {
  "gkeConnect.registerServiceAccountKeyPath": undefined,
  "stackdriver.serviceAccountKeyPath": undefined,
};
const PREPARED = { ...WITHOUT_KEYS, "preparedSecrets.namespace": "gke-onprem-secrets-apps" };
const loggingAt = (version: string) => ({ ...PREPARED, "stackdriver.serviceAccountKey": secretRef(version) });

guide("vmware how-to/prepared-credentials", [
  {
    name: "versions of the secrets",
    gkectlCluster: {
      ...loggingAt("latest"),
      "vCenter.credentials": secretRef("1"),
      componentAccessServiceAccountKey: secretRef("1"),
      "gkeConnect.registerServiceAccountKey": secretRef(""),
    },
  },
  { name: "a rotation", before: { gkectlCluster: loggingAt("1") }, gkectlCluster: loggingAt("2") },
  {
    name: "a rotation to an empty version",
    before: { gkectlCluster: loggingAt("1") },
    gkectlCluster: loggingAt(""),
    gets: WARNS,
  },
  { name: "a version that is no number", gkectlCluster: loggingAt("newest"), gets: ["blocks field-values"] },
  {
    name: "another namespace",
    gkectlCluster: { ...PREPARED, "preparedSecrets.namespace": "apps" },
    gets: ["blocks cloud-services"],
  },
  {
    name: "a key file as well",
    gkectlCluster: { ...PREPARED, "stackdriver.serviceAccountKeyPath": "logging.json" },
    gets: ["warns version-features"],
  },
  { name: "in the preview", gkectlCluster: on(V31, { ...PREVIEW, ...PREPARED }), gets: ["blocks version-features"] },
]);

const ADMIN_WITHOUT_KEYS = admin({
  ...WITHOUT_KEYS,
  componentAccessServiceAccountKeyPath: undefined,
  "vCenter.credentials": undefined,
});

guide("vmware how-to/prepared-credentials-admin", [
  { name: "no key file", gkectlCluster: { ...ADMIN_WITHOUT_KEYS, "preparedSecrets.enabled": true } },
  {
    name: "a credential file as well",
    gkectlCluster: {
      ...ADMIN_WITHOUT_KEYS,
      "preparedSecrets.enabled": true,
      "vCenter.credentials": fileRef("vCenter"),
    },
    gets: ["warns version-features"],
  },
]);

guide("vmware how-to/private-registry", [
  {
    name: "behind a proxy, with the full bundle",
    gkectlCluster: admin({
      bundlePath: fullBundle(V35),
      privateRegistry: REGISTRY,
      proxy: { url: "http://proxy.example.com:3128", noProxy: "10.20.0.0/16,gcr.io" },
    }),
  },
  {
    name: "through a provider",
    vmwareAdminCluster: {
      privateRegistryConfig: { address: "registry.example.com", caCert: PEM },
      proxy: { url: "http://proxy.example.com:80", noProxy: "10.20.0.0/16" },
    },
  },
  {
    name: "a certificate by its path",
    vmwareAdminCluster: { privateRegistryConfig: { address: "registry.example.com", caCert: "registry.pem" } },
    gets: WARNS,
  },
  {
    name: "an unsecured registry",
    gkectlCluster: admin({ privateRegistry: { ...REGISTRY, address: "http://registry.example.com" } }),
    gets: ["blocks field-values"],
  },
  { name: "the regular bundle in the preview", gkectlCluster: adminOn(V31, { ...PREVIEW, privateRegistry: REGISTRY }) },
  {
    name: "the full bundle in the preview",
    gkectlCluster: admin({ ...PREVIEW, bundlePath: fullBundle(V31), privateRegistry: REGISTRY }),
    gets: ["blocks version-features"],
  },
]);
