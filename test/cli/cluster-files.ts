// bmctl and gkectl files as their owners type them, and what gcloud and kubectl list. None has a finding.

export const VERSION = "1.35.600-gke.141";

/** A cluster on `NET.x`, with a pool unless it is an admin cluster. */
export function bmctlFile({ name = "shop", type = "standalone", net = "10.40.1", pods = "192.168.0.0/16" } = {}) {
  const ingress = `
      ingressVIP: ${net}.100
    addressPools:
      - name: services
        addresses:
          - ${net}.100-${net}.119`;
  const pool = `---
apiVersion: baremetal.cluster.gke.io/v1
kind: NodePool
metadata:
  name: workers
  namespace: cluster-${name}
spec:
  clusterName: ${name}
  nodes:
    - address: ${net}.21
    - address: ${net}.22
`;
  return `sshPrivateKeyPath: keys/ssh.yaml
gcrKeyPath: keys/registry.json
gkeConnectAgentServiceAccountKeyPath: keys/connect.json
gkeConnectRegisterServiceAccountKeyPath: keys/register.json
cloudOperationsServiceAccountKeyPath: keys/operations.json
---
apiVersion: v1
kind: Namespace
metadata:
  name: cluster-${name}
---
apiVersion: baremetal.cluster.gke.io/v1
kind: Cluster
metadata:
  name: ${name}
  namespace: cluster-${name}
spec:
  type: ${type}
  anthosBareMetalVersion: ${VERSION}
  gkeConnect:
    projectID: acme-fleet
  clusterOperations:
    projectID: acme-fleet
    location: us-west1
  controlPlane:
    nodePoolSpec:
      nodes:
        - address: ${net}.11
        - address: ${net}.12
        - address: ${net}.13
  clusterNetwork:
    pods:
      cidrBlocks:
        - ${pods}
    services:
      cidrBlocks:
        - 10.96.0.0/20
  loadBalancer:
    mode: bundled
    ports:
      controlPlaneLBPort: 443
    vips:
      controlPlaneVIP: ${net}.10${type === "admin" ? "" : ingress}
  storage:
    lvpNodeMounts:
      path: /mnt/localpv-disk
      storageClassName: local-disks
    lvpShare:
      path: /mnt/localpv-share
      storageClassName: local-shared
${type === "admin" ? "" : pool}`;
}

const hosts = (indent: string, net: string, prefix: string, numbers: number[]) =>
  numbers.map((host) => `${indent}- ip: ${net}.${host}\n${indent}  hostname: ${prefix}-${host}`).join("\n");

const common = (name: string, net: string) => `name: ${name}
gkeConnect:
  projectID: acme-fleet
  registerServiceAccountKeyPath: keys/register.json
stackdriver:
  projectID: acme-fleet
  serviceAccountKeyPath: keys/logging.json
  clusterLocation: us-west1
network:
  hostConfig:
    dnsServers: [10.20.0.2]
    ntpServers: [ntp.example.com]
  controlPlaneIPBlock:
    netmask: 255.255.255.0
    gateway: ${net}.1
    ips:
${hosts("      ", net, `${name}-cp`, [11, 12, 13])}
  podCIDR: 192.168.0.0/16
  serviceCIDR: 10.96.0.0/20`;

export function gkectlAdminFile({ name = "vsphere-admin", net = "10.20.1", version = VERSION } = {}) {
  return `apiVersion: v1
kind: AdminCluster
bundlePath: /var/lib/gke/bundles/gke-onprem-vsphere-${version}-full.tgz
${common(name, net)}
  vCenter:
    networkName: vlan-201
vCenter:
  address: vcenter.example.com
  datacenter: dc-1
  cluster: compute
  resourcePool: gke
  datastore: ssd-1
  caCertPath: keys/vcenter.pem
  credentials:
    fileRef:
      path: keys/credential.yaml
      entry: vCenter
componentAccessServiceAccountKeyPath: keys/registry.json
loadBalancer:
  kind: MetalLB
  vips:
    controlPlaneVIP: ${net}.10
adminMaster:
  cpus: 4
  memoryMB: 16384
  replicas: 3
`;
}

/** Its workers are in `blockFile`. */
export function gkectlUserFile({ name = "apps", net = "10.20.2", version = VERSION, blockFile = "ips.yaml" } = {}) {
  return `apiVersion: v1
kind: UserCluster
gkeOnPremVersion: ${version}
enableDataplaneV2: true
${common(name, net)}
  ipMode:
    type: static
    ipBlockFilePath: ${blockFile}
loadBalancer:
  kind: MetalLB
  vips:
    controlPlaneVIP: ${net}.10
    ingressVIP: ${net}.100
  metalLB:
    addressPools:
      - name: services
        addresses:
          - ${net}.100-${net}.119
masterNode:
  cpus: 4
  memoryMB: 8192
  replicas: 3
nodePools:
  - name: workers
    cpus: 4
    memoryMB: 8192
    replicas: 3
    enableLoadBalancer: true
`;
}

export function ipBlockFile(numbers = [21, 22, 23, 24], net = "10.20.2") {
  return `blocks:
  - netmask: 255.255.255.0
    gateway: ${net}.1
    ips:
${hosts("      ", net, "worker", numbers)}
`;
}
