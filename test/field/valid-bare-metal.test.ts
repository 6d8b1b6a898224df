import { describe, expect, it } from "vitest";
import {
  CONTROL_PLANE_VIP,
  INGRESS_VIP,
  MANUAL_LB,
  membership,
  metal,
  METAL_LB,
  objectionsTo,
  POOLS,
  type Props,
  type Scenario,
} from "./fleets";

const { BALANCER_POOL, CONTROL_PLANE, PODS, SERVICES } = metal;
const CONTROL_PLANE_NODES = `${CONTROL_PLANE}.nodeConfigs`;
const PORT = "loadBalancer.portConfig.controlPlaneLoadBalancerPort";
const BGP = "loadBalancer.bgpLbConfig";

interface Changes {
  readonly admin?: Props;
  readonly user?: Props | Props[];
  readonly pool?: Props | Props[];
}

/** An admin cluster, a user cluster and a pool, so that the rules across resources take part in every case. */
function site({ admin = {}, user = {}, pool = {} }: Changes): Scenario {
  return { bareMetalAdminCluster: admin, bareMetalCluster: user, bareMetalNodePool: pool };
}

function versions(admin: string, user: string): Scenario {
  return site({ admin: { bareMetalVersion: admin }, user: { bareMetalVersion: user } });
}

function peers(asn: number, ...addresses: string[]): Props[] {
  return addresses.map((ipAddress) => ({ asn, ipAddress }));
}

/** A user cluster that announces VIPs outside its nodes' subnet through BGP. */
function bgp(changes: Props = {}): Props {
  return {
    [METAL_LB]: undefined,
    [CONTROL_PLANE_VIP]: "10.40.2.10",
    [INGRESS_VIP]: "10.40.2.100",
    [BGP]: {
      asn: 65001,
      bgpPeerConfigs: peers(65000, "10.30.2.2", "10.30.2.3"),
      addressPools: [{ pool: "services", addresses: ["10.40.2.100-10.40.2.119"] }],
      ...changes,
    },
  };
}

function kubelet(kubeletConfig: Props): Props {
  const nodePoolConfig = { nodeConfigs: metal.nodes("10.30.2", 31, 32), kubeletConfig };
  return bgp({ loadBalancerNodePoolConfig: { nodePoolConfig } });
}

const manual = { [METAL_LB]: undefined, [MANUAL_LB]: { enabled: true } };
const sharedRanges = { [PODS]: ["10.200.0.0/16"], [SERVICES]: ["10.201.0.0/20"] };
const bootstrapRanges = { [PODS]: ["192.168.0.0/16"], [SERVICES]: ["10.96.0.0/20"] };

const cases: Record<string, Record<string, Scenario>> = {
  "pod and service ranges": {
    "one pod range and one service range in six clusters": site({
      admin: sharedRanges,
      user: [
        sharedRanges,
        ...[3, 4, 5, 6].map((n) => ({ name: `store-${n}`, ...metal.userIn(`10.30.${n}`), ...sharedRanges })),
      ],
    }),
    "pod and service ranges outside RFC 1918": site({
      user: { [PODS]: ["100.64.0.0/16"], [SERVICES]: ["198.18.0.0/20"] },
    }),
    "ranges with host bits set": site({ user: { [PODS]: ["192.168.3.0/16"], [SERVICES]: ["192.0.2.0/14"] } }),
    "ranges that contain those of the bootstrap cluster": site({
      admin: { ...bootstrapRanges, bareMetalVersion: "1.34.900-gke.135" },
      user: { ...bootstrapRanges, bareMetalVersion: "1.34.900-gke.135" },
    }),
  },

  nodes: {
    "public nodes and VIPs": site({
      admin: metal.adminIn("198.51.100"),
      user: metal.userIn("203.0.113"),
      pool: metal.poolIn("203.0.113"),
    }),
    "nodes and VIPs in 100.64.0.0/10": site({
      admin: metal.adminIn("100.115.1"),
      user: metal.userIn("100.115.2"),
      pool: metal.poolIn("100.115.2"),
    }),
    "two control plane nodes, as while one is replaced": site({
      admin: { [CONTROL_PLANE_NODES]: metal.nodes("10.30.1", 11, 12) },
      user: { [CONTROL_PLANE_NODES]: metal.nodes("10.30.2", 11, 12) },
    }),
    "five and seven control plane nodes": site({
      admin: { [CONTROL_PLANE_NODES]: metal.nodes("10.30.1", 11, 12, 13, 14, 15) },
      user: { [CONTROL_PLANE_NODES]: metal.nodes("10.30.2", 11, 12, 13, 14, 15, 16, 17) },
    }),
    "control plane nodes, VIPs and workers in different /24s": site({
      user: { [CONTROL_PLANE_NODES]: ["10.30.4", "10.30.5", "10.30.6"].flatMap((subnet) => metal.nodes(subnet, 11)) },
      pool: metal.poolIn("172.20.9"),
    }),
    "a user cluster without a node pool": site({ pool: [] }),
    "a single-node edge cluster without a node pool or an admin cluster in sight": {
      bareMetalCluster: { [CONTROL_PLANE_NODES]: metal.nodes("10.30.2", 11) },
    },
    "maintenance entries as a single address, a range and a CIDR": site({
      user: {
        "maintenanceConfig.maintenanceAddressCidrBlocks": ["10.30.2.21", "10.30.2.40-10.30.2.45", "10.30.2.48/29"],
      },
    }),
  },

  "load balancers": {
    "an ingress VIP inside an address pool, and the control plane VIP just outside it": site({
      user: {
        [CONTROL_PLANE_VIP]: "10.30.2.99",
        [INGRESS_VIP]: "10.30.2.110",
        [`${POOLS}.0.addresses`]: ["10.30.2.100-10.30.2.119"],
      },
    }),
    "an ingress VIP in no pool with a manual load balancer": site({ user: { ...manual, [INGRESS_VIP]: "10.30.2.90" } }),
    "VIPs outside the nodes' subnet with a manual load balancer": site({
      user: { ...manual, [CONTROL_PLANE_VIP]: "172.20.1.10", [INGRESS_VIP]: "172.20.2.10" },
    }),
    "an ingress VIP in a manually assigned pool": site({
      user: {
        [INGRESS_VIP]: "10.30.2.90",
        [`${POOLS}.1`]: { pool: "ingress", addresses: ["10.30.2.90/32"], manualAssign: true },
      },
    }),
    "an address pool name with an underscore": site({ user: { [`${POOLS}.0.pool`]: "lbpool_1" } }),
    "IPv6 pool entries in a cluster with IPv4 ranges only": site({
      user: {
        [SERVICES]: ["10.96.0.0/20"],
        [`${POOLS}.0.addresses`]: ["10.30.2.100-10.30.2.119", "fd00:30::10/128", "fd00:30::20-fd00:30::2f"],
      },
    }),
    "pool entries with spaces around the dash, and as a /32": site({
      user: { [`${POOLS}.0.addresses`]: ["10.30.2.100 - 10.30.2.119", "10.30.2.130/32"] },
    }),
    "pools that hold addresses ending in .0 and .255": site({
      user: {
        [`${POOLS}.1`]: { pool: "wide", addresses: ["10.30.3.0/24", "10.30.4.250-10.30.5.5"], avoidBuggyIps: false },
      },
    }),
    "an admin cluster without a load balancer mode or an ingress VIP": site({
      admin: {
        loadBalancer: {
          vipConfig: { controlPlaneVip: "10.30.1.10" },
          portConfig: { controlPlaneLoadBalancerPort: 443 },
        },
      },
    }),
    "control plane ports other than 443": site({ admin: { [PORT]: 6443 }, user: { [PORT]: 8443 } }),
  },

  BGP: {
    "VIPs outside the nodes' subnet, and advanced networking left to the server": site({
      user: { ...bgp(), "networkConfig.advancedNetworking": undefined },
    }),
    "a 32-bit ASN": site({ user: bgp({ asn: 4273481989 }) }),
    "ASNs outside the private ranges": site({
      user: bgp({ asn: 64500, bgpPeerConfigs: peers(65550, "10.30.2.2", "10.30.2.3") }),
    }),
    "peers outside the nodes' subnet": site({
      user: bgp({ bgpPeerConfigs: peers(65000, "172.20.0.1", "172.21.0.1") }),
    }),
    "an admin cluster without address pools": site({
      admin: {
        [CONTROL_PLANE_VIP]: "10.40.1.10",
        [BGP]: { asn: 65001, bgpPeerConfigs: peers(65000, "10.30.1.2", "10.30.1.3") },
      },
    }),
  },

  versions: {
    "a user cluster one minor behind its admin cluster": versions("1.35.600-gke.141", "1.34.900-gke.135"),
    "a user cluster two minors behind an admin cluster on 1.30": versions("1.30.1200-gke.63", "1.28.1400-gke.79"),
    "a user cluster on 1.16, without -gke.N, under an admin cluster on 1.28": versions("1.28.1400-gke.79", "1.16.12"),
    "a user cluster on 1.16 under an admin cluster on 1.29, two minors on": versions("1.29.1200-gke.98", "1.16.12"),
    "a user cluster on patch 0 under an admin cluster on patch 1200": versions("1.33.1200-gke.83", "1.33.0-gke.799"),
    "builds that the version history leaves out": versions("1.29.600-gke.105", "1.28.300-gke.136"),
    "a minor that is newer than the pack": versions("1.45.100-gke.12", "1.45.100-gke.12"),
  },

  "names and references": {
    "a global membership for a regional cluster": site({
      user: { location: "us-west1", ...membership("metal-admin", "global") },
    }),
    "user clusters in two regions under one regional membership": site({
      admin: { location: "us-west1" },
      user: [
        membership("metal-admin", "us-west1"),
        {
          name: "metal-east",
          location: "us-east4",
          ...metal.userIn("10.30.3"),
          ...membership("metal-admin", "us-west1"),
        },
      ],
    }),
    "a project number in the membership": site({ user: membership("metal-admin", "global", "123456789012") }),
    "a node pool name with digits": site({ pool: { name: "rack42-pool-1" } }),
  },

  "proxy and access": {
    "a proxy without a bypass list": site({ user: { proxy: { uri: "http://proxy.example.com:3128" } } }),
    "a bypass list without the VIPs, nodes or pod range": site({
      user: { proxy: { uri: "http://proxy.example.com:3128", noProxies: ["registry.example.com"] } },
    }),
    "an http proxy and an https proxy": site({
      admin: { "proxy.uri": "http://proxy.example.com:3128" },
      user: { "proxy.uri": "https://proxy.example.com:3129" },
    }),
    "root as the login user": site({
      admin: { "nodeAccessConfig.loginUser": "root" },
      user: { "nodeAccessConfig.loginUser": "root" },
    }),
    "no administrators": site({ admin: { securityConfig: undefined }, user: { securityConfig: undefined } }),
  },

  "node settings": {
    "a registry pull rate of 0, which is unlimited": site({ user: kubelet({ registryPullQps: 0, registryBurst: 10 }) }),
    "a registry burst below the pull rate": site({ user: kubelet({ registryPullQps: 20, registryBurst: 5 }) }),
    "taints without a value": site({
      pool: {
        "nodePoolConfig.taints": [
          { key: "example.com/gpu", effect: "NO_EXECUTE" },
          { key: "example.com/spot", value: "", effect: "PREFER_NO_SCHEDULE" },
        ],
      },
    }),
    "one taint key with two effects": site({
      pool: {
        "nodePoolConfig.taints": ["PREFER_NO_SCHEDULE", "NO_EXECUTE"].map((effect) => ({
          key: "dedicated",
          value: "batch",
          effect,
        })),
      },
    }),
    "a node's label that overrides its pool's": site({
      pool: { "nodePoolConfig.labels": { disk: "hdd" }, "nodePoolConfig.nodeConfigs.0.labels": { disk: "ssd" } },
    }),
    "upper-case label names and values": site({
      pool: { "nodePoolConfig.labels": { CostCenter: "Retail", "example.com/Rack": "B12" } },
    }),
    "annotations under gke.io": site({
      user: {
        annotations: {
          "baremetal.cluster.gke.io/prevent-deletion": "true",
          "preview.baremetal.cluster.gke.io/skip-minor-version-cluster-upgrade": "enable",
        },
      },
    }),
    "taints under node-role.kubernetes.io": site({
      user: {
        [`${CONTROL_PLANE}.taints`]: [{ key: "node-role.kubernetes.io/control-plane", effect: "PREFER_NO_SCHEDULE" }],
        [BALANCER_POOL]: {
          nodeConfigs: metal.nodes("10.30.2", 31, 32),
          taints: [{ key: "node-role.kubernetes.io/load-balancer", effect: "PREFER_NO_SCHEDULE" }],
        },
      },
    }),
  },
};

for (const [topic, ofTopic] of Object.entries(cases)) {
  describe(`valid on bare metal: ${topic}`, () => {
    for (const [name, scenario] of Object.entries(ofTopic)) {
      it(name, () => {
        expect(objectionsTo(scenario)).toEqual([]);
      });
    }
  });
}
