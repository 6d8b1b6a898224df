import type { Platform } from "./resource-types";
import type { BlockShape } from "./shape";

export function values(...keys: string[]): BlockShape {
  return Object.fromEntries(keys.map((key) => [key, "value"]));
}

// What Google's own files have beyond the API's inputs. It goes into props under `native`, in the file's own spelling.
// Nothing else of a file is kept, so a password or the path of a key never reaches a rule, a report or an inventory.

const TOPOLOGY: BlockShape = { topologyDomains: "list" };
const CLOUD_SERVICE = values("projectID", "clusterLocation");
const ON_PREM_API = values("enabled", "location");
const METADATA = values("name", "namespace");
const CIDR = values("cidr", "perNodeMaskSize");

export const BMCTL_CLUSTER_SPEC: BlockShape = {
  ...values("type", "profile", "bypassPreflightCheck"),
  gkeConnect: values("projectID", "location"),
  gkeOnPremAPI: ON_PREM_API,
  clusterOperations: values("projectID", "location"),
  clusterNetwork: values("flatIPv4", "bundledIngress"),
  controlPlane: { loadBalancer: values("mode") },
  loadBalancer: {
    ...values("mode", "type"),
    vips: values("ingressVIP"),
    addressPools: [values("name")],
    nodePoolSpec: {},
  },
  clusterSecurity: values("startUIDRangeRootlessContainers"),
};
export const BMCTL_POOL_SPEC: BlockShape = {
  upgradeStrategy: { parallelUpgrade: values("concurrentNodes", "minimumAvailableNodes") },
  nodeConfigOverride: { podDensity: values("maxPodsPerNode") },
};
export const BMCTL_OIDC = values("issuerURL", "kubectlRedirectURL");
export const BMCTL_HEADER: BlockShape = { registryMirrors: [values("endpoint")], privateRegistries: [values("host")] };
/** Holds an object that configures a cluster from beside it. */
export const BMCTL_COMPANION: BlockShape = {
  kind: "value",
  metadata: METADATA,
  spec: { floatingIPs: "list", ipv4: CIDR, ipv6: CIDR },
};

export const GKECTL_BALANCERS = ["MetalLB", "ManualLB", "F5BigIP", "Seesaw"];
const GKECTL_MASTER: BlockShape = { ...TOPOLOGY, controlPlaneLoadBalancer: values("mode") };
export const GKECTL_CLUSTER: BlockShape = {
  ...values("infraConfigFilePath", "multipleNetworkInterfaces"),
  gkeConnect: values("projectID", "location"),
  gkeOnPremAPI: ON_PREM_API,
  stackdriver: CLOUD_SERVICE,
  cloudAuditLogging: CLOUD_SERVICE,
  network: {
    ipMode: values("type", "ipBlockFilePath"),
    hostConfig: {},
    controlPlaneIPBlock: {},
    additionalNodeInterfaces: [values("networkName", "type", "ipBlockFilePath")],
  },
  loadBalancer: { kind: "value", seesaw: values("ipBlockFilePath", "vrid") },
  masterNode: GKECTL_MASTER,
  adminMaster: GKECTL_MASTER,
  vCenter: { credentials: { fileRef: {} } },
  privateRegistry: {},
  preparedSecrets: values("namespace", "enabled"),
  usageMetering: {},
  secretsEncryption: {},
  clusterBackup: {},
  nodePools: [{}],
};

const MACHINES: BlockShape = {
  nodeConfigs: [values("k8sIp")],
  kubeletConfig: values("registryPullQps", "registryBurst"),
};
const BALANCER: BlockShape = { loadBalancerNodePoolConfig: { nodePoolConfig: MACHINES } };
const SEESAW: BlockShape = {
  seesawConfig: {
    ...values("masterIp", "enableHa"),
    ipBlocks: [{ ...values("gateway", "netmask"), ips: [values("ip", "hostname")] }],
  },
};

/** Holds all that the props of a file or a listing may have beyond the providers' inputs. */
export const CLUSTER_FILE_SHAPES: Readonly<Record<Platform, { cluster: BlockShape; pool: BlockShape }>> = {
  "bare-metal": {
    cluster: {
      disableBundledIngress: "value",
      controlPlane: { controlPlaneNodePoolConfig: { nodePoolConfig: MACHINES } },
      loadBalancer: { metalLbConfig: BALANCER, bgpLbConfig: BALANCER },
      native: {
        ...values("namespace", "keyPaths"),
        spec: BMCTL_CLUSTER_SPEC,
        oidc: [BMCTL_OIDC],
        header: BMCTL_HEADER,
        companions: [BMCTL_COMPANION],
      },
    },
    pool: {
      bareMetalVersion: "value",
      nodePoolConfig: MACHINES,
      native: { ...values("namespace", "clusterOfNamespace"), spec: BMCTL_POOL_SPEC },
    },
  },
  vmware: {
    cluster: {
      loadBalancer: SEESAW,
      privateRegistryConfig: values("address"),
      native: { ...GKECTL_CLUSTER, ...values("hasTopologyDomains", "hasTwoKeys") },
    },
    pool: { config: { vsphereConfig: values("storagePolicyName") }, native: TOPOLOGY },
  },
};
