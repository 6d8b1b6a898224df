import type { Props } from "../../lib/util/objects";
import { bundle, GKECTL_ADMIN, guide } from "./guide";

const edit = (before: Props, after: Props) => ({
  before: { gkectlCluster: before },
  gkectlCluster: { ...before, ...after },
});
const plain = (gkeOnPremVersion: string) => ({ gkeOnPremVersion, enableAdvancedCluster: false });
const advanced = (gkeOnPremVersion: string) => ({ gkeOnPremVersion, enableAdvancedCluster: true });

const REFUSED = ["blocks upgrade-path"];
const DOUBTED = ["warns upgrade-path"];
const UNSUPPORTED = ["blocks version-features"];
const LARGER = { "masterNode.cpus": 8 };
const UNSPREAD = { "antiAffinityGroups.enabled": false };
const PATCH = { gkeOnPremVersion: "1.35.700-gke.1" };
const OLD = { gkeOnPremVersion: "1.16.8-gke.19", enableControlplaneV2: true };
const PREVIEW = { ...advanced("1.31.900-gke.1"), ...UNSPREAD };
const ENCRYPTED = { secretsEncryption: { mode: "GeneratedKey", generatedKey: { keyVersion: 1 } } };

guide("vmware troubleshooting/updates", [
  { name: "one feature", ...edit({}, { ...LARGER, "masterNode.memoryMB": 16384 }) },
  { name: "two features", ...edit({}, { ...LARGER, ...UNSPREAD }), gets: REFUSED },
  {
    name: "two features of an admin cluster",
    ...edit(GKECTL_ADMIN, { ...UNSPREAD, "autoRepair.enabled": false }),
    gets: REFUSED,
  },
  {
    name: "two features through a provider",
    before: { vmwareCluster: {} },
    vmwareCluster: { "controlPlaneNode.cpus": 8, "antiAffinityGroups.aagConfigDisabled": true },
    gets: DOUBTED,
  },
  {
    name: "a size that takes over from automatic resizing",
    ...edit({ "masterNode.autoResize.enabled": true }, { ...LARGER, "masterNode.autoResize.enabled": false }),
    gets: DOUBTED,
  },
  {
    name: "two features with a conversion",
    ...edit(plain("1.32.1100-gke.1"), { enableAdvancedCluster: true, ...LARGER, ...UNSPREAD }),
    gets: DOUBTED,
  },
  {
    name: "a feature, and a default that is written out",
    ...edit({}, { ...LARGER, "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 0 }),
  },
  { name: "a feature and a pool", ...edit({}, { ...LARGER, "nodePools.0.cpus": 8 }), gets: REFUSED },
  {
    name: "a feature, and a pool's default that is written out",
    ...edit({}, { ...LARGER, "nodePools.0.bootDiskSizeGB": 40 }),
    gets: DOUBTED,
  },
]);

const [EARLIER, LATER] = ["1.29.1300-gke.98", "1.30.900-gke.1"];
const withPool = (more: Props) => ({
  gkeOnPremVersion: LATER,
  "network.ipMode": { type: "dhcp" },
  "nodePools.1": { name: "second", cpus: 4, memoryMB: 8192, replicas: 1, ...more },
});
const WINDOWS = { osImageType: "windows", osImage: "windows-template", bootDiskSizeGB: 100 };
const BACK = { "nodePools.1.gkeOnPremVersion": EARLIER };

guide("vmware troubleshooting/create-upgrade", [
  { name: "a user cluster's upgrade with a feature", ...edit({}, { ...PATCH, ...LARGER }), gets: REFUSED },
  { name: "the same before 1.28", ...edit(OLD, { gkeOnPremVersion: "1.16.9-gke.40", ...LARGER }), gets: DOUBTED },
  {
    name: "an admin cluster's upgrade with a feature",
    ...edit(GKECTL_ADMIN, { bundlePath: bundle(PATCH.gkeOnPremVersion), ...UNSPREAD }),
    gets: DOUBTED,
  },
  {
    name: "an upgrade with its update policy",
    ...edit({}, { ...PATCH, "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 1 }),
    gets: DOUBTED,
  },
  {
    name: "a converting upgrade with a feature",
    ...edit(plain("1.32.1100-gke.1"), { ...advanced("1.33.900-gke.1"), ...LARGER }),
    gets: DOUBTED,
  },
  { name: "a Linux pool's rollback", ...edit(withPool({}), BACK) },
  {
    name: "a Windows pool's rollback",
    ...edit(withPool({ ...WINDOWS, gkeOnPremVersion: LATER }), BACK),
    gets: [...REFUSED],
  },
  {
    name: "the same for a pool that had no version of its own",
    ...edit(withPool(WINDOWS), BACK),
    gets: [...REFUSED],
  },
]);

const SNI = { "authentication.sni": { certPath: "api.pem", keyPath: "api.key" } };
const UNMARKED = Object.fromEntries(
  [0, 1, 2].map((at) => [`network.controlPlaneIPBlock.ips.${at}.isControlPlane`, false]),
);
const KUBECEPTION = {
  gkeOnPremVersion: LATER,
  enableControlplaneV2: false,
  "network.controlPlaneIPBlock": undefined,
  "loadBalancer.vips.controlPlaneVIP": "10.20.1.50",
  "vCenter.datastore": "ssd-1",
  "masterNode.vsphere.datastore": "ssd-2",
};

guide("vmware troubleshooting/known-issues", [
  {
    name: "node ID verification turned off",
    gkectlCluster: { ...OLD, disableNodeIDVerification: true, disableNodeIDVerificationCSRSigning: true },
  },
  { name: "the marks of the user template of 1.31.0", gkectlCluster: { ...plain("1.31.0-gke.889"), ...UNMARKED } },
  {
    name: "those of the admin template",
    gkectlCluster: { ...GKECTL_ADMIN, bundlePath: bundle("1.31.0-gke.889"), ...UNMARKED },
  },
  { name: "the gateway's key in an older template", gkectlCluster: { ...OLD, enableAnthosNetworkGateway: false } },
  {
    name: "a pool's name among its labels",
    gkectlCluster: { "nodePools.0.labels": { "cloud.google.com/gke-nodepool": "vsphere-workers" } },
  },
  { name: "SNI with Controlplane V2 on 1.16", gkectlCluster: { ...OLD, ...SNI }, gets: UNSUPPORTED },
  { name: "the same on 1.28", gkectlCluster: { ...OLD, ...SNI, gkeOnPremVersion: "1.28.900-gke.1" } },
  {
    name: "a scheme before vCenter's address",
    gkectlCluster: { ...GKECTL_ADMIN, vCenter: { ...GKECTL_ADMIN.vCenter, address: "https://vcenter.example.com" } },
    gets: ["warns field-values"],
  },
  {
    name: "the control plane's datastore removed in the migration to Controlplane V2",
    before: { gkectlCluster: KUBECEPTION },
    gkectlCluster: { gkeOnPremVersion: LATER, enableControlplaneV2: true, "vCenter.datastore": "ssd-1" },
    gets: ["warns immutable-fields"],
  },
]);

const ADMIN_PREVIEW = {
  ...GKECTL_ADMIN,
  bundlePath: bundle("1.31.900-gke.1"),
  enableAdvancedCluster: true,
  ...UNSPREAD,
};
const REGISTRY = {
  privateRegistry: {
    address: "registry.example.com",
    caCertPath: "registry.pem",
    credentials: { fileRef: { path: "credential.yaml", entry: "registry" } },
  },
};
const PREPARED = {
  "preparedSecrets.namespace": "gke-onprem-secrets-apps",
  "gkeConnect.registerServiceAccountKeyPath": undefined,
  "stackdriver.serviceAccountKeyPath": undefined,
};

guide("vmware concepts/advanced-clusters", [
  { name: "secrets encryption on 1.31", gkectlCluster: { ...PREVIEW, ...ENCRYPTED }, gets: UNSUPPORTED },
  { name: "secrets encryption on 1.32", gkectlCluster: { ...advanced("1.32.700-gke.1"), ...ENCRYPTED } },
  { name: "secrets encryption of an admin cluster", gkectlCluster: { ...GKECTL_ADMIN, ...ENCRYPTED } },
  { name: "prepared secrets on 1.31", gkectlCluster: { ...PREVIEW, ...PREPARED }, gets: UNSUPPORTED },
  { name: "prepared secrets on 1.32", gkectlCluster: { ...advanced("1.32.700-gke.1"), ...PREPARED } },
  {
    name: "a private registry with the full bundle on 1.31",
    gkectlCluster: { ...ADMIN_PREVIEW, ...REGISTRY, bundlePath: bundle("1.31.900-gke.1-full") },
    gets: UNSUPPORTED,
  },
  { name: "the same with the regular bundle", gkectlCluster: { ...ADMIN_PREVIEW, ...REGISTRY } },
  {
    name: "VM tracking on 1.32",
    gkectlCluster: { ...advanced("1.32.700-gke.1"), enableVMTracking: true },
    gets: UNSUPPORTED,
  },
  { name: "VM tracking on 1.33", gkectlCluster: { ...advanced("1.33.900-gke.1"), enableVMTracking: true } },
  {
    name: "three pools at once on a cluster that is not advanced",
    gkectlCluster: { ...plain("1.32.700-gke.1"), "nodePoolUpdatePolicy.maximumConcurrentNodePoolUpdate": 3 },
  },
]);

guide("bare-metal troubleshooting/get-cluster-info", [
  {
    name: "storage keys in lower case",
    bmctlCluster: {
      "spec.storage": {
        lvpNodeMounts: { path: "/mnt/disks", storageclassname: "disks" },
        lvpShare: { path: "/mnt/share", storageclassname: "shared", numpvundersharedpath: 8 },
      },
    },
  },
]);
