import { stringify } from "yaml";
import { check, rules, type Config, type Resource } from "../../lib";
import { readInput } from "../../lib/inputs/read-input";
import { resourcesOf, TEST_CLOCK, type Input } from "../../lib/testing";
import { fileSamples } from "../../lib/testing/file-samples";
import { withChanges } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";

export const VERSION = "1.35.600-gke.141";
export const bmctl = (changes: Props = {}, ...beside: Props[]): Input => ({ bmctlCluster: { beside, ...changes } });
export const gkectl = (changes: Props = {}): Input => ({ gkectlCluster: changes });
export const metalOn = (minor: string) => ({ "spec.anthosBareMetalVersion": `${minor}.100-gke.1` });
export const vsphereOn = (minor: string) => ({ gkeOnPremVersion: `${minor}.100-gke.1` });
export const bundleOf = (minor: string) => ({
  bundlePath: `/var/lib/gke/gke-onprem-vsphere-${minor}.100-gke.1-full.tgz`,
});
export const nodes = (...addresses: string[]) => addresses.map((address) => ({ address }));

export const ipBlock = (subnet: string, ...hosts: number[]) => ({
  netmask: "255.255.255.0",
  gateway: `${subnet}.1`,
  ips: hosts.map((host) => ({ ip: `${subnet}.${host}` })),
});

// Objects beside the bmctl sample.

export const nodePool = (spec: Props = {}, metadata: Props = {}) => ({
  kind: "NodePool",
  metadata: { name: "workers", ...metadata },
  spec: { clusterName: "metal-apps", nodes: nodes("10.30.2.21", "10.30.2.22"), ...spec },
});
export const cidrConfig = (cidr: string, perNodeMaskSize = 24, more: Props = {}) => ({
  kind: "ClusterCIDRConfig",
  spec: { ipv4: { cidr, perNodeMaskSize }, ...more },
});
export const gateways = (...floatingIPs: string[]) => ({ kind: "NetworkGatewayGroup", spec: { floatingIPs } });

// Changes to the bmctl sample.

export const FLAT = { "spec.clusterNetwork.flatIPv4": true };
export const BGP = {
  "spec.clusterNetwork.advancedNetworking": true,
  "spec.loadBalancer.type": "bgp",
  "spec.loadBalancer.localASN": 65001,
  "spec.loadBalancer.bgpPeers": ["10.30.0.1", "10.30.0.2"].map((ip) => ({ ip, asn: "65002" })),
};
export const METAL_ADMIN = {
  metadata: { name: "metal-admin", namespace: "cluster-metal-admin" },
  "spec.type": "admin",
  "spec.controlPlane.nodePoolSpec.nodes": nodes("10.30.1.11", "10.30.1.12", "10.30.1.13"),
  "spec.loadBalancer.vips": { controlPlaneVIP: "10.30.1.10" },
  "spec.loadBalancer.addressPools": undefined,
};
/** A cluster that has a subnet to itself. */
export const metalCluster = (name: string, type: string, subnet: number) => ({
  metadata: { name, namespace: `cluster-${name}` },
  "spec.type": type,
  "spec.controlPlane.nodePoolSpec.nodes": nodes(...[11, 12, 13].map((host) => `10.30.${subnet}.${host}`)),
  "spec.loadBalancer.vips": { controlPlaneVIP: `10.30.${subnet}.10`, ingressVIP: `10.30.${subnet}.100` },
  "spec.loadBalancer.addressPools.0.addresses": [`10.30.${subnet}.100-10.30.${subnet}.119`],
});

// Changes to the gkectl sample.

export const VSPHERE_ADMIN = {
  kind: "AdminCluster",
  name: "vsphere-admin",
  bundlePath: `/var/lib/gke/gke-onprem-vsphere-${VERSION}-full.tgz`,
  gkeOnPremVersion: undefined,
  enableDataplaneV2: undefined,
  masterNode: undefined,
  nodePools: undefined,
  adminMaster: { replicas: 3 },
  vCenter: {
    address: "10.20.0.9",
    datacenter: "dc-1",
    cluster: "compute",
    datastore: "ssd-1",
    resourcePool: "gke",
    caCertPath: "vcenter.pem",
    credentials: { fileRef: { path: "credential.yaml", entry: "vCenter" } },
  },
  componentAccessServiceAccountKeyPath: "access.json",
  "network.vCenter.networkName": "vlan-201",
  "network.ipMode": undefined,
  "network.controlPlaneIPBlock": {
    ...ipBlock("10.20.1"),
    ips: [11, 12, 13].map((host) => ({ ip: `10.20.1.${host}`, hostname: `admin-${host}` })),
  },
  loadBalancer: { kind: "MetalLB", vips: { controlPlaneVIP: "10.20.1.10" } },
};
export const KUBECEPTION = {
  ...vsphereOn("1.29"),
  enableControlplaneV2: false,
  "network.controlPlaneIPBlock": undefined,
};
export const SEESAW = {
  ...KUBECEPTION,
  "loadBalancer.kind": "Seesaw",
  "loadBalancer.vips.controlPlaneVIP": "10.20.1.50",
  "loadBalancer.seesaw": { ipBlockFilePath: "seesaw.yaml", vrid: 20, masterIP: "10.20.2.7", cpus: 4, memoryMB: 3072 },
};
export const seesawAdmin = (subnet = "10.20.1", vrid = 10) => ({
  ...VSPHERE_ADMIN,
  ...bundleOf("1.29"),
  adminMaster: { replicas: 1 },
  "network.controlPlaneIPBlock": undefined,
  loadBalancer: {
    kind: "Seesaw",
    vips: { controlPlaneVIP: `${subnet}.60` },
    seesaw: { ipBlockFilePath: "seesaw", vrid, masterIP: `${subnet}.61`, cpus: 4, memoryMB: 3072 },
  },
  blockFiles: { seesaw: { blocks: [ipBlock(subnet, 62)] } },
});
export const controlPlaneHosts = (...hosts: number[]) =>
  hosts.map((host) => ({ ip: `10.20.2.${host}`, isControlPlane: true }));
export const DOMAINS = {
  "loadBalancer.kind": "ManualLB",
  "storage.vSphereCSIDisabled": true,
  "antiAffinityGroups.enabled": false,
  "network.hostConfig": undefined,
  "network.controlPlaneIPBlock": undefined,
  "network.ipMode": { type: "dhcp", ipBlockFilePath: "domains" },
  "masterNode.topologyDomains": ["rack-a"],
  blockFiles: { domains: { blocks: [{ ...ipBlock("10.20.2"), ips: controlPlaneHosts(11, 12, 13) }] } },
};

export const metalObject = (changes: Props = {}) => withChanges(fileSamples.bmctlCluster, changes);
export const yamlOf = (...documents: unknown[]) =>
  documents.map((one) => stringify(one, { aliasDuplicateObjects: false })).join("---\n");

export function read(content: unknown, file = "input"): Resource[] {
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  return readInput(bytes, { file }).resources.map((one) => ({ ...one, file }));
}

/** The bmctl sample under a header. */
export const withHeader = (header: Props, changes: Props = {}): Input => ({
  resources: read(yamlOf(header, metalObject(changes))),
});

/** Runs the whole pack. */
export function checked(input: Input | readonly Resource[], config: Config = {}) {
  const resources = Array.isArray(input) ? input : resourcesOf(input as Input);
  return check(rules, resources, { config, now: new Date(TEST_CLOCK) });
}

/** What the whole pack finds, less its advice on which release to run. */
export function found(input: Input | readonly Resource[], config: Config = {}): string[] {
  return checked(input, config)
    .findings.filter(({ rule }) => rule !== "version-supported" && rule !== "known-issues")
    .map(({ level, rule, path }) => `${level} ${rule} ${path}`);
}
