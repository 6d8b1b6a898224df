import { parseAllDocuments } from "yaml";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "../cli/cluster-files";

// These files use nearly every section of their references, and have no finding.

const services = `cloudAuditLogging:
  projectID: acme-fleet
  clusterLocation: us-west1
  serviceAccountKeyPath: keys/logging.json
gkeOnPremAPI: { enabled: true, location: us-west1 }
autoRepair: { enabled: true }
antiAffinityGroups: { enabled: true }
enableAdvancedCluster: true
`;

const admin = `${gkectlAdminFile()}${services}osImageType: ubuntu_cgv2
proxy: { url: "http://proxy.example.com:3128", noProxy: "10.20.0.0/16,example.com" }
privateRegistry:
  address: registry.example.com
  caCertPath: keys/registry.pem
  credentials: { fileRef: { path: keys/credential.yaml, entry: registry } }
clusterBackup: { datastore: backups }
`;

const user = `${gkectlUserFile()}    bootDiskSizeGB: 60
    osImageType: ubuntu_cgv2
    labels: { tier: web }
    vsphere: { datastore: ssd-2, tags: [{ category: team, name: web }] }
    updateStrategy: { rollingUpdate: { maxSurge: 1 } }
${services}enableControlplaneV2: true
dataplaneV2: { forwardMode: dsr }
storage: { vSphereCSIDisabled: false }
disableBundledIngress: false
nodePoolUpdatePolicy: { maximumConcurrentNodePoolUpdate: 1 }
authentication:
  sni: { certPath: keys/api.pem, keyPath: keys/api.key }
`;

const bareMetal = bmctlFile()
  .replace(
    "---",
    `registryMirrors:\n  - { endpoint: "https://mirror.example.com/v2/gke", caCertPath: keys/mirror.pem, hosts: [gcr.io] }\n---`,
  )
  .replace(
    "  storage:",
    `  profile: default
  bypassPreflightCheck: false
  gkeOnPremAPI: { enabled: false }
  proxy: { url: "http://proxy.example.com:3128", noProxy: [10.40.0.0/16] }
  nodeAccess: { loginUser: deploy }
  nodeConfig: { containerRuntime: containerd, podDensity: { maxPodsPerNode: 110 } }
  osEnvironmentConfig: { addPackageRepo: true }
  nodePoolUpgradeStrategy: { concurrentNodePools: 1 }
  periodicHealthCheck: { enable: true }
  clusterSecurity:
    enableSeccomp: true
    startUIDRangeRootlessContainers: 2000
    authorization: { clusterAdmin: { gcpAccounts: [ops@example.com] } }
  authentication:
    oidc: { issuerURL: "https://login.example.com", clientID: gke, proxy: "http://proxy.example.com:3128", kubectlRedirectURL: "http://localhost:9879/callback" }
  storage:`,
  )
  .concat(
    "  labels: { tier: web }\n  kubeletConfig: { registryPullQPS: 5, serializeImagePulls: true }\n  upgradeStrategy: { parallelUpgrade: { concurrentNodes: 1 } }\n",
  );

const documentsOf = (text: string) => parseAllDocuments(text).map((document) => document.toJS());

export const FULL_FILES = {
  "admin.yaml": documentsOf(admin),
  "user.yaml": documentsOf(user),
  "ips.yaml": documentsOf(ipBlockFile()),
  "shop.yaml": documentsOf(bareMetal),
};
