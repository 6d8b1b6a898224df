import type { Surroundings } from "../inputs/cluster-files";
import { readText } from "../inputs/read-input";
import { UNKNOWN, type Resource } from "../model/resource";
import type { FileSampleName } from "../rule/example";
import { listAt, objectAt, type Props } from "../util/objects";

const VERSION = "1.35.600-gke.141";
const nodes = (...hosts: number[]): Props[] => hosts.map((host) => ({ address: `10.30.2.${host}` }));
const ipBlock = (hostname: string, ...hosts: number[]): Props => ({
  netmask: "255.255.255.0",
  gateway: "10.20.2.1",
  ips: hosts.map((host, index) => ({ ip: `10.20.2.${host}`, hostname: `${hostname}-${index + 1}` })),
});

/** Holds a valid user cluster for bmctl and one for gkectl, as their files spell them. */
export const fileSamples: Readonly<Record<FileSampleName, Props>> = {
  bmctlCluster: {
    apiVersion: "baremetal.cluster.gke.io/v1",
    kind: "Cluster",
    metadata: { name: "metal-apps", namespace: "cluster-metal-apps" },
    spec: {
      type: "user",
      anthosBareMetalVersion: VERSION,
      gkeConnect: { projectID: "acme-fleet" },
      clusterOperations: { projectID: "acme-fleet", location: "us-west1" },
      controlPlane: { nodePoolSpec: { nodes: nodes(11, 12, 13) } },
      clusterNetwork: { pods: { cidrBlocks: ["192.168.0.0/16"] }, services: { cidrBlocks: ["10.96.0.0/20"] } },
      loadBalancer: {
        mode: "bundled",
        ports: { controlPlaneLBPort: 443 },
        vips: { controlPlaneVIP: "10.30.2.10", ingressVIP: "10.30.2.100" },
        addressPools: [{ name: "services", addresses: ["10.30.2.100-10.30.2.119"] }],
      },
      storage: {
        lvpNodeMounts: { path: "/mnt/localpv-disk", storageClassName: "local-disks" },
        lvpShare: { path: "/mnt/localpv-share", storageClassName: "local-shared" },
      },
    },
  },
  gkectlCluster: {
    apiVersion: "v1",
    kind: "UserCluster",
    name: "vsphere-apps",
    gkeOnPremVersion: VERSION,
    enableDataplaneV2: true,
    gkeConnect: { projectID: "acme-fleet", registerServiceAccountKeyPath: "register.json" },
    stackdriver: { projectID: "acme-fleet", clusterLocation: "us-west1", serviceAccountKeyPath: "logging.json" },
    masterNode: { cpus: 4, memoryMB: 8192, replicas: 3 },
    network: {
      serviceCIDR: "10.96.0.0/20",
      podCIDR: "192.168.0.0/16",
      hostConfig: { dnsServers: ["10.20.0.2"], ntpServers: ["ntp.example.com"] },
      ipMode: { type: "static", ipBlockFilePath: "workers.yaml" },
      controlPlaneIPBlock: ipBlock("apps-cp", 11, 12, 13),
    },
    loadBalancer: {
      kind: "MetalLB",
      vips: { controlPlaneVIP: "10.20.2.10", ingressVIP: "10.20.2.100" },
      metalLB: { addressPools: [{ name: "services", addresses: ["10.20.2.100-10.20.2.119"] }] },
    },
    nodePools: [{ name: "vsphere-workers", cpus: 4, memoryMB: 8192, replicas: 3, enableLoadBalancer: true }],
    blockFiles: {
      "workers.yaml": { blocks: [ipBlock("apps-worker", 21, 22, 23, 24)] },
      "seesaw.yaml": { blocks: [ipBlock("apps-seesaw", 5, 6)] },
    },
  },
};

/**
 * Reads a sample as the file that it stands for. Three keys are the tester's own: `header` is a bmctl file's first document, `beside` lists further objects in the
 * cluster's namespace, and `blockFiles` holds the IP block files by name.
 */
export function readFileSample({ header, beside, blockFiles, ...cluster }: Props): Resource[] {
  const namespace = objectAt(cluster.metadata).namespace;
  const others = listAt(beside)
    .map(objectAt)
    .map((one) => ({
      apiVersion: cluster.apiVersion,
      ...one,
      metadata: { name: "default", namespace, ...objectAt(one.metadata) },
    }));
  const open: Surroundings["open"] = (file) => {
    const content = objectAt(blockFiles)[file];
    return content === undefined
      ? undefined
      : { file, bytes: Buffer.from(JSON.stringify(content)), isElsewhere: false };
  };
  const textOf = (object: unknown): string =>
    JSON.stringify(object, (_key, value: unknown) => (value === UNKNOWN ? "${UNKNOWN}" : value));
  return readText([...(header ? [header] : []), cluster, ...others].map((one) => `---\n${textOf(one)}\n`).join(""), {
    open,
  }).resources;
}
