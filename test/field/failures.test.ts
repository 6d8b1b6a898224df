import { describe, expect, it } from "vitest";
import type { Finding } from "../../lib";
import {
  CONTROL_PLANE_VIP,
  findingsOf,
  INGRESS_VIP,
  MANUAL_LB,
  metal,
  METAL_LB,
  POOLS,
  vmware,
  type Fleet,
  type Props,
} from "./fleets";

const { ADMIN_BLOCK, USER_BLOCK, WORKER_BLOCKS } = vmware;
const CONTROL_PLANE_NODES = `${metal.CONTROL_PLANE}.nodeConfigs`;
const MULTI_NIC = "networkConfig.multipleNetworkInterfacesConfig.enabled";

interface Wanted {
  readonly level: Finding["level"];
  readonly rule: string;
  /** The name of the resource that the finding is shown on. */
  readonly on: string;
  readonly path: string;
  /** What the message must hold. */
  readonly values: readonly string[];
}

interface Failure {
  readonly fleet: Fleet;
  /** Every finding of the rules named here, in report order. Other rules may add theirs, as for an old release. */
  readonly finds: readonly [Wanted, ...Wanted[]];
}

const wanted =
  (level: Finding["level"]) =>
  (rule: string, on: string, path: string, ...values: string[]): Wanted => ({ level, rule, on, path, values });
const [blocks, warns] = [wanted("mandatory"), wanted("advisory")];

const secondVmwareCluster = { name: "vsphere-batch", ...vmware.userIn("10.20.3") };

function manualAdmin(ports: Props): Fleet {
  return { vmwareAdminCluster: { onPremVersion: "1.28.200-gke.111", [METAL_LB]: undefined, [MANUAL_LB]: ports } };
}

function proxiedAdmin(onPremVersion: string, proxy: Props): Fleet {
  return { vmwareAdminCluster: { onPremVersion, enableAdvancedCluster: true, proxy } };
}

/** Every layer 2 bare metal cluster before 1.29 has this issue as well. */
function weeklyRestarts(on: string): Wanted {
  return warns("known-issues", on, "bareMetalVersion", "restart every week");
}

const cases: Record<string, Record<string, Failure>> = {
  "reported failures on VMware": {
    "two user clusters share a control plane VIP": {
      fleet: {
        vmwareCluster: [
          { ...vmware.userIn("10.251.133"), [CONTROL_PLANE_VIP]: "10.251.133.132" },
          {
            name: "vsphere-batch",
            [USER_BLOCK]: vmware.blockIn("10.251.133", 41, 42, 43),
            [WORKER_BLOCKS]: [vmware.blockIn("10.251.133", 51, 52, 53, 54)],
            [CONTROL_PLANE_VIP]: "10.251.133.132",
            [INGRESS_VIP]: "10.251.133.200",
            [`${POOLS}.0.addresses`]: ["10.251.133.200-10.251.133.219"],
          },
        ],
      },
      finds: [blocks("address-conflict", "vsphere-batch", CONTROL_PLANE_VIP, "10.251.133.132", "vsphere-apps")],
    },
    "a Controlplane V2 cluster's VIP is outside its nodes' subnet": {
      fleet: {
        vmwareCluster: {
          onPremVersion: "1.29.1000-gke.94",
          ...vmware.userIn("172.16.21"),
          [CONTROL_PLANE_VIP]: "172.16.20.40",
        },
      },
      finds: [blocks("vip-subnet", "vsphere-apps", CONTROL_PLANE_VIP, "172.16.20.40", "172.16.21.0/24")],
    },
    "an HA admin cluster's VIP is outside its nodes' subnet": {
      fleet: {
        vmwareAdminCluster: {
          onPremVersion: "1.29.1000-gke.94",
          ...vmware.adminIn("172.16.21"),
          [CONTROL_PLANE_VIP]: "172.16.20.40",
        },
      },
      finds: [blocks("vip-subnet", "vsphere-admin", CONTROL_PLANE_VIP, "172.16.20.40", "172.16.21.0/24")],
    },
    "an admin control plane node with an upper-case hostname reboots in a loop": {
      fleet: {
        vmwareAdminCluster: { onPremVersion: "1.30.500-gke.126", [`${ADMIN_BLOCK}.ips.0.hostname`]: "Admin-CP-1" },
      },
      finds: [
        warns("known-issues", "vsphere-admin", `${ADMIN_BLOCK}.ips[0].hostname`, "1.30.500-gke.126", "upper-case"),
      ],
    },
    "two clusters give a node the same hostname": {
      fleet: {
        vmwareCluster: [{}, secondVmwareCluster].map((cluster) => ({
          ...cluster,
          onPremVersion: "1.16.10-gke.36",
          [`${WORKER_BLOCKS}.0.ips.1.hostname`]: "admin-vm-2",
        })),
      },
      finds: [
        blocks("hostnames", "vsphere-batch", `${WORKER_BLOCKS}[0].ips[1].hostname`, "admin-vm-2", "vsphere-apps"),
      ],
    },
    "preflight on 1.28.100 takes two missing hostnames for duplicates": {
      fleet: {
        vmwareCluster: {
          onPremVersion: "1.28.100-gke.131",
          [WORKER_BLOCKS]: [vmware.block("10.20.2.1", ["10.20.2.21", "10.20.2.22"])],
        },
      },
      finds: [
        warns(
          "known-issues",
          "vsphere-apps",
          `${WORKER_BLOCKS}[0].ips[1].hostname`,
          "1.28.100-gke.131",
          "missing hostnames",
        ),
      ],
    },
    "an advanced cluster's proxy bypass list has a space after a comma": {
      fleet: proxiedAdmin("1.33.500-gke.63", {
        url: "http://proxy.example.com:3128",
        noProxy: "a.example.com, b.example.com",
      }),
      finds: [blocks("proxy", "vsphere-admin", "proxy.noProxy", "a.example.com, b.example.com", "whitespace")],
    },
    "an advanced cluster's proxy address ends in a space": {
      fleet: proxiedAdmin("1.32.900-gke.60", { url: "http://proxy.example.com:3128 " }),
      finds: [blocks("proxy", "vsphere-admin", "proxy.url", "http://proxy.example.com:3128 ", "whitespace")],
    },
    "COS control plane nodes on 1.29.0 are in the Docker bridge's range": {
      fleet: {
        vmwareAdminCluster: { onPremVersion: "1.29.0-gke.1456", imageType: "cos", ...vmware.adminIn("172.17.0") },
      },
      finds: [warns("risky-ranges", "vsphere-admin", `${ADMIN_BLOCK}.ips[0].ip`, "172.17.0.0/16", "172.17.0.11")],
    },
    "a COS control plane on 1.29.0 has its DNS server in the Docker bridge's range": {
      fleet: {
        vmwareAdminCluster: {
          onPremVersion: "1.29.0-gke.1456",
          imageType: "cos",
          "networkConfig.hostConfig.dnsServers": ["172.17.0.10"],
        },
      },
      finds: [
        warns(
          "risky-ranges",
          "vsphere-admin",
          "networkConfig.hostConfig.dnsServers[0]",
          "172.17.0.0/16",
          "172.17.0.10",
        ),
      ],
    },
    "validation on 1.14.0 refuses a CIDR in an IP block": {
      fleet: {
        vmwareCluster: { onPremVersion: "1.14.0", [WORKER_BLOCKS]: [vmware.block("172.16.20.1", ["172.16.20.12/30"])] },
      },
      finds: [warns("known-issues", "vsphere-apps", `${WORKER_BLOCKS}[0].ips[0].ip`, "on 1.14.0", "CIDR")],
    },
    "an HA admin cluster on 1.28.200 sets a control plane node port": {
      fleet: manualAdmin({ controlPlaneNodePort: 30968 }),
      finds: [
        warns("known-issues", "vsphere-admin", `${MANUAL_LB}.controlPlaneNodePort`, "1.28.200-gke.111", "node port"),
      ],
    },
    "an HA admin cluster on 1.28.200 has an empty manual block, which gets a control plane node port by default": {
      fleet: manualAdmin({}),
      finds: [
        warns("known-issues", "vsphere-admin", `${MANUAL_LB}.controlPlaneNodePort`, "1.28.200-gke.111", "node port"),
      ],
    },
    "a cluster runs a withdrawn release": {
      fleet: { vmwareCluster: { onPremVersion: "1.12.7-gke.19" } },
      finds: [warns("known-issues", "vsphere-apps", "onPremVersion", "1.12.7-gke.19", "withdrew")],
    },
    "a withdrawn release is above the organization's minimum, and on its deny list": {
      fleet: {
        vmwareCluster: { onPremVersion: "1.12.7-gke.19" },
        config: { "version-allowed": { range: ">=1.12.0", deny: ["1.12.7-gke.19"] } },
      },
      finds: [blocks("version-allowed", "vsphere-apps", "onPremVersion", "1.12.7-gke.19", "deny list")],
    },
  },

  "reported failures on bare metal": {
    "a name of 46 characters is too long for 1.15.1": {
      fleet: { bareMetalAdminCluster: { name: "a".repeat(46), bareMetalVersion: "1.15.1" } },
      finds: [
        weeklyRestarts("a".repeat(46)),
        warns("known-issues", "a".repeat(46), "name", "on 1.15.1", "45 characters"),
      ],
    },
    "a name of 49 characters is too long for 1.15.0": {
      fleet: { bareMetalAdminCluster: { name: "a".repeat(49), bareMetalVersion: "1.15.0" } },
      finds: [
        weeklyRestarts("a".repeat(49)),
        warns("known-issues", "a".repeat(49), "name", "on 1.15.0", "48 characters"),
      ],
    },
    "an admin node is in the bootstrap cluster's pod range": {
      fleet: {
        bareMetalAdminCluster: {
          bareMetalVersion: "1.34.900-gke.135",
          [metal.PODS]: ["10.200.0.0/16"],
          [CONTROL_PLANE_NODES]: metal.nodes("192.168.122", 10),
        },
      },
      finds: [
        warns("risky-ranges", "metal-admin", `${CONTROL_PLANE_NODES}[0].nodeIp`, "192.168.122.0/24", "192.168.122.10"),
      ],
    },
    "an admin node is in the bootstrap cluster's service range": {
      fleet: {
        bareMetalAdminCluster: {
          bareMetalVersion: "1.34.900-gke.135",
          [metal.SERVICES]: ["10.201.0.0/20"],
          [CONTROL_PLANE_NODES]: metal.nodes("10.96.0", 10),
        },
      },
      finds: [warns("risky-ranges", "metal-admin", `${CONTROL_PLANE_NODES}[0].nodeIp`, "10.96.0.0/27", "10.96.0.10")],
    },
    "the usual pod range covers the LAN of a control plane node": {
      fleet: {
        bareMetalCluster: { [metal.PODS]: ["192.168.0.0/16"], [CONTROL_PLANE_NODES]: metal.nodes("192.168.86", 51) },
      },
      finds: [blocks("cidr-overlap", "metal-apps", `${metal.PODS}[0]`, "192.168.0.0/16", "192.168.86.51")],
    },
    "the usual pod range covers the LAN of a worker": {
      fleet: {
        bareMetalCluster: { [metal.PODS]: ["192.168.0.0/16"] },
        bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "192.168.86.51" },
      },
      finds: [blocks("cidr-overlap", "metal-apps", `${metal.PODS}[0]`, "192.168.0.0/16", "192.168.86.51")],
    },
    "Binary Authorization on 1.29 blocks the pods of a separate load balancer pool": {
      fleet: {
        bareMetalCluster: {
          bareMetalVersion: "1.29.1200-gke.98",
          "binaryAuthorization.evaluationMode": "PROJECT_SINGLETON_POLICY_ENFORCE",
          [`${metal.BALANCER_POOL}.nodeConfigs`]: metal.nodes("10.30.2", 31, 32),
        },
      },
      finds: [
        warns(
          "known-issues",
          "metal-apps",
          "binaryAuthorization.evaluationMode",
          "1.29.1200-gke.98",
          "load balancer pool",
        ),
      ],
    },
    "multiple network interfaces with containerd and a proxy fail on 1.12": {
      fleet: {
        bareMetalCluster: {
          bareMetalVersion: "1.12.9",
          [MULTI_NIC]: true,
          "nodeConfig.containerRuntime": "CONTAINERD",
          "proxy.uri": "https://proxy.example.com:3129",
        },
      },
      finds: [weeklyRestarts("metal-apps"), warns("known-issues", "metal-apps", MULTI_NIC, "on 1.12.9", "proxy")],
    },
    "the control plane VIP is a node's own address": {
      fleet: {
        bareMetalCluster: {
          ...metal.userIn("10.10.100"),
          [CONTROL_PLANE_NODES]: metal.nodes("10.10.100", 41, 42, 43),
          [CONTROL_PLANE_VIP]: "10.10.100.41",
        },
      },
      finds: [
        blocks("address-unique", "metal-apps", CONTROL_PLANE_VIP, "10.10.100.41", `${CONTROL_PLANE_NODES}[0].nodeIp`),
      ],
    },
  },

  "mistakes in published configurations": {
    "a module's default pod range holds every node, VIP and gateway": {
      fleet: { vmwareCluster: { [vmware.PODS]: ["192.168.0.0/16"], ...vmware.userIn("192.168.1") } },
      finds: [
        blocks("cidr-overlap", "vsphere-apps", `${vmware.PODS}[0]`, "192.168.0.0/16", "node 192.168.1.11", "9 more"),
      ],
    },
    "one worker is in two clusters": {
      fleet: {
        bareMetalCluster: [{ name: "dc1a" }, { name: "dc1b", ...metal.userIn("10.30.3") }],
        bareMetalNodePool: [
          {
            name: "dc1a-workers",
            bareMetalCluster: "dc1a",
            "nodePoolConfig.nodeConfigs": metal.nodes("10.185.1", 21, 22),
          },
          {
            name: "dc1b-workers",
            bareMetalCluster: "dc1b",
            "nodePoolConfig.nodeConfigs": metal.nodes("10.185.1", 22, 23),
          },
        ],
      },
      finds: [
        blocks(
          "address-conflict",
          "dc1b-workers",
          "nodePoolConfig.nodeConfigs[0].nodeIp",
          "10.185.1.22",
          "dc1a-workers",
        ),
      ],
    },
    "an address pool ends on a control plane node": {
      fleet: {
        bareMetalCluster: {
          [CONTROL_PLANE_NODES]: metal.nodes("10.185.1", 10, 11, 12),
          [CONTROL_PLANE_VIP]: "10.185.1.2",
          [INGRESS_VIP]: "10.185.1.3",
          [`${POOLS}.0.addresses`]: ["10.185.1.3-10.185.1.10"],
        },
      },
      finds: [
        blocks("address-pools", "metal-apps", `${POOLS}[0].addresses[0]`, "10.185.1.3-10.185.1.10", "node 10.185.1.10"),
      ],
    },
    "four static addresses serve two pools of three to four nodes": {
      fleet: {
        vmwareCluster: { [WORKER_BLOCKS]: [vmware.blockIn("10.20.2", 21, 22, 23, 24)] },
        vmwareNodePool: ["web", "jobs"].map((name) => ({
          name,
          "config.replicas": 3,
          nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 4 },
        })),
      },
      finds: [blocks("static-ip-capacity", "vsphere-apps", WORKER_BLOCKS, "4 static addresses", "needs 7", "1 spare")],
    },
    "a copied cluster keeps the original's nodes and VIPs": {
      fleet: { vmwareCluster: [{ name: "uc1" }, { name: "uc2" }] },
      finds: [
        blocks("address-conflict", "uc2", CONTROL_PLANE_VIP, "10.20.2.10", "uc1"),
        blocks("address-conflict", "uc2", INGRESS_VIP, "ingress VIP 10.20.2.100", "10.20.2.100-10.20.2.119", "uc1"),
        blocks("address-conflict", "uc2", `${USER_BLOCK}.ips[0].ip`, "10.20.2.11", "10.20.2.21 and 3 more", "uc1"),
      ],
    },
    "a gateway is outside its nodes' subnet": {
      fleet: {
        vmwareCluster: {
          [WORKER_BLOCKS]: [vmware.block("100.115.223.254", ["100.115.222.205", "100.115.222.206", "100.115.222.207"])],
        },
      },
      finds: [
        warns(
          "node-subnet",
          "vsphere-apps",
          `${WORKER_BLOCKS}[0].ips[0].ip`,
          "100.115.223.0/24",
          "100.115.223.254",
          "100.115.222.205",
        ),
      ],
    },
  },

  "reported failures of a change": {
    "a non-advanced control plane goes from 1.32 to 1.33 and leaves its pool behind": {
      fleet: {
        before: {
          vmwareCluster: { onPremVersion: "1.32.1100-gke.84", enableAdvancedCluster: false },
          vmwareNodePool: { onPremVersion: "1.32.1100-gke.84" },
        },
        vmwareCluster: { onPremVersion: "1.33.700-gke.71", "upgradePolicy.controlPlaneOnly": true },
        vmwareNodePool: { onPremVersion: "1.32.1100-gke.84" },
      },
      finds: [blocks("upgrade-path", "vsphere-apps", "onPremVersion", "1.32.1100-gke.84", "1.33.700-gke.71", "gkectl")],
    },
    "a control plane grows from one replica to three without an upgrade": {
      fleet: {
        before: {
          vmwareCluster: {
            onPremVersion: "1.32.600-gke.53",
            "controlPlaneNode.replicas": 1,
            [`${USER_BLOCK}.ips`]: [{ ip: "10.20.2.11", hostname: "apps-cp-1" }],
          },
        },
        vmwareCluster: { onPremVersion: "1.32.600-gke.53", "controlPlaneNode.replicas": 3 },
      },
      finds: [
        blocks("immutable-fields", "vsphere-apps", "controlPlaneNode.replicas", "from 1 to 3"),
        blocks("immutable-fields", "vsphere-apps", `${USER_BLOCK}.ips`, "10.20.2.12", "10.20.2.13"),
      ],
    },
    "a bare metal cluster skips from 1.34 to 1.36.0, for which the release in between is missing": {
      fleet: {
        before: { bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135" } },
        bareMetalCluster: { bareMetalVersion: "1.36.0-gke.532" },
      },
      finds: [warns("known-issues", "metal-apps", "bareMetalVersion", "1.36.0-gke.532", "skips a minor")],
    },
  },
};

for (const [topic, ofTopic] of Object.entries(cases)) {
  describe(topic, () => {
    for (const [name, { fleet, finds }] of Object.entries(ofTopic)) {
      it(name, () => {
        const found = findingsOf(fleet, "production").filter(({ rule }) => finds.some((one) => one.rule === rule));
        expect(
          found.map(({ level, rule, resource, path }) => ({ level, rule, on: resource.split("::").at(-1), path })),
        ).toEqual(finds.map(({ level, rule, on, path }) => ({ level, rule, on, path })));
        finds.forEach(({ values }, index) => {
          for (const value of values) expect(found[index]?.message).toContain(value);
        });
      });
    }
  });
}
