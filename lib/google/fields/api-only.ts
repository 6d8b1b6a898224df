import { docs } from "../sources";
import {
  addresses,
  email,
  flag,
  from,
  listOf,
  map,
  matching,
  NO_STATED_FAILURE,
  oneOf,
  secret,
  section,
  text,
  type PageRows,
  type Type,
} from "./row";

// These fields of the API have no place in a cluster file, or another shape there. Their keys are pulumi-gcp's paths.

const plain = (type: Type, about: string): PageRows[string] => ({ type, about });

const COMMON: PageRows = {
  project: plain(text, "The project."),
  location: plain(
    matching(/^(?!.*\d-[a-z]$)(?:[a-z][a-z\d-]*|[A-Z_]+)$/, "a region in lower case, such as us-west1"),
    "The region that keeps the metadata, and not a zone.",
  ),
  annotations: { ...plain(map, "Annotations."), rule: "annotations" },
  deletionPolicy: plain(oneOf("DELETE", "PREVENT", "ABANDON"), "What the provider does in place of a deletion."),
};

const CLUSTER: PageRows = { ...COMMON, description: plain(text, "A description.") };
const POOL: PageRows = { ...COMMON, displayName: plain(text, "A name for people.") };
const MEMBERSHIP: PageRows = {
  adminClusterMembership: { ...plain(text, "The admin cluster's membership."), change: "by rule", rule: "references" },
};

const users = (path: string): PageRows => ({
  [path]: plain(listOf(section), "The accounts."),
  [`${path}[].username`]: {
    ...plain(email, "The account's e-mail address."),
    doubt: NO_STATED_FAILURE,
    apiRequired: true,
  },
});

const ipBlocks = (path: string): PageRows => ({
  [`${path}.gateway`]: plain(addresses, "The subnet's default gateway."),
  [`${path}.netmask`]: plain(text, "The subnet's mask."),
  [`${path}.ips`]: plain(listOf(section), "Its addresses."),
  [`${path}.ips[].ip`]: plain(addresses, "One address, or a CIDR."),
  [`${path}.ips[].hostname`]: plain(text, "The name of the machine that takes it."),
});

const VMWARE_CLUSTER: PageRows = {
  ...CLUSTER,
  "networkConfig.podAddressCidrBlocks": plain(listOf(addresses), "The pod range."),
  "networkConfig.serviceAddressCidrBlocks": plain(listOf(addresses), "The service range."),
  "networkConfig.dhcpIpConfig.enabled": plain(flag, "Takes the nodes' addresses from DHCP."),
  "networkConfig.staticIpConfig": {
    ...plain(section, "The nodes' static addresses."),
    limits: [
      {
        when: (it) =>
          it.is("networkConfig.dhcpIpConfig.enabled", true) && it.has("networkConfig.staticIpConfig.ipBlocks"),
        fault: "static addresses are given and DHCP is on, and the API takes only one of the two",
      },
    ],
  },
  "networkConfig.staticIpConfig.ipBlocks": {
    ...plain(listOf(section), "One entry for each subnet."),
    apiRequired: { doubt: NO_STATED_FAILURE },
  },
  ...ipBlocks("networkConfig.staticIpConfig.ipBlocks[]"),
  "networkConfig.staticIpConfig.ipBlocks[].ips": {
    ...plain(listOf(section), "The addresses that nodes may take."),
    apiRequired: { doubt: NO_STATED_FAILURE },
  },
  "loadBalancer.seesawConfig.ipBlocks": plain(listOf(section), "The subnets of Seesaw's machines."),
  ...ipBlocks("loadBalancer.seesawConfig.ipBlocks[]"),
  "vcenter.caCertData": { ...plain(text, "The certificate of vCenter's authority."), rule: "vcenter" },
};

export const vmwareApiRows = {
  admin: from(docs.api("vmwareAdminClusters"), {
    ...VMWARE_CLUSTER,
    ...users("authorization.viewerUsers"),
    onPremVersion: { ...plain(text, "The release."), rule: "version-format" },
    bootstrapClusterMembership: {
      ...plain(
        matching(
          /^projects\/[^/]+\/locations\/[^/]+\/memberships\/[^/]+$/,
          "of the form projects/P/locations/L/memberships/N",
        ),
        "The bootstrap cluster's membership.",
      ),
      doubt: NO_STATED_FAILURE,
    },
    "loadBalancer.metalLbConfig.enabled": plain(flag, "Turns MetalLB on."),
    "platformConfig.requiredPlatformVersion": {
      ...plain(text, "The newest release that user clusters need."),
      rule: "version-format",
    },
    "privateRegistryConfig.caCert": plain(text, "The certificate of the registry's authority."),
  }),
  user: from(docs.api("vmwareClusters"), {
    ...VMWARE_CLUSTER,
    ...MEMBERSHIP,
    ...users("authorization.adminUsers"),
    skipValidations: {
      ...plain(
        listOf(
          oneOf(
            "VALIDATION_SKIP_UNSPECIFIED",
            "ALL",
            "WORKSTATION",
            "CONFIG",
            "DOCKER",
            "INFRA",
            "LOAD_BALANCER",
            "VIPS",
            "NODE_IPS",
            "DNS",
            "TOD",
            "NET_CONFIG",
            "STORAGE_DRIVER",
            "PROXY",
            "INTERNET",
            "GCP",
            "GKEHUB",
            "RESERVED_IPS",
            "STACKDRIVER",
            "NODEPOOL_AUTOSCALING",
            "OS_IMAGES",
            "CLUSTER_VERSION",
            "CLUSTER_HEALTH",
            "WINDOWS",
            "HSM_SECRET_ENCRYPTION",
            "BACKUP_ADMIN",
            "CONNECTIVITY",
            "CLUSTER_SECRETS_CONFIG",
            "CSI_WORKLOAD",
            "VSPHERE_VERSION",
            "MIGRATION",
          ),
        ),
        "The preflight checks to skip.",
      ),
      doubt: "Google adds checks",
    },
    "upgradePolicy.controlPlaneOnly": plain(flag, "Upgrades the control plane without the pools."),
  }),
  pool: from(docs.api("vmwareClusters.vmwareNodePools"), {
    ...POOL,
    vmwareCluster: { ...plain(text, "The pool's cluster."), change: "by rule", rule: "references" },
  }),
};

const BARE_METAL_CLUSTER: PageRows = {
  ...CLUSTER,
  ...users("securityConfig.authorization.adminUsers"),
  "controlPlane.apiServerArgs": plain(listOf(section), "Flags for the API server."),
  "controlPlane.apiServerArgs[].argument": {
    ...plain(matching(/^[^-]/, "a flag's name without its leading dashes"), "The flag's name."),
    apiRequired: true,
  },
  "controlPlane.apiServerArgs[].value": { ...plain(secret, "The flag's value."), apiRequired: true },
  "loadBalancer.manualLbConfig.enabled": plain(flag, "Uses your own load balancer."),
  "loadBalancer.portConfig": { ...plain(section, "The load balancer's ports."), apiRequired: true },
  "storage.lvpShareConfig.lvpConfig": {
    ...plain(section, "The shared folder and its StorageClass."),
    apiRequired: true,
  },
  "nodeConfig.containerRuntime": plain(
    oneOf("CONTAINER_RUNTIME_UNSPECIFIED", "DOCKER", "CONTAINERD"),
    "The container runtime.",
  ),
  "binaryAuthorization.evaluationMode": plain(
    oneOf("EVALUATION_MODE_UNSPECIFIED", "DISABLED", "PROJECT_SINGLETON_POLICY_ENFORCE"),
    "Whether images must pass the project's policy.",
  ),
};

export const bareMetalApiRows = {
  admin: from(docs.api("bareMetalAdminClusters"), {
    ...BARE_METAL_CLUSTER,
    "loadBalancer.bgpLbConfig": {
      ...plain(section, "The bundled load balancer with BGP."),
      gates: [
        {
          rule: "version-features",
          when: (it) => it.throughProvider && it.isOn("<1.34.0"),
          fault: "an admin cluster has BGP from 1.34, and this one is on {version}",
        },
      ],
    },
  }),
  user: from(docs.api("bareMetalClusters"), {
    ...BARE_METAL_CLUSTER,
    ...MEMBERSHIP,
    storage: { ...plain(section, "The local persistent volumes."), apiRequired: true },
    "upgradePolicy.policy": plain(
      oneOf("NODE_POOL_POLICY_UNSPECIFIED", "SERIAL", "CONCURRENT"),
      "Whether the pools are upgraded in turn.",
    ),
  }),
  pool: from(docs.api("bareMetalClusters.bareMetalNodePools"), {
    ...POOL,
    "nodePoolConfig.nodeConfigs": {
      ...plain(listOf(section), "The machines."),
      apiRequired: { doubt: "a cluster file may leave them out" },
    },
  }),
};
