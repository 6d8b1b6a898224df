import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADDRESS_POOLS,
  BARE_METAL_CLUSTERS,
  bgp,
  BGP_POOL,
  cannotCheck,
  CLUSTERS,
  CONTROL_PLANE_POOL,
  CONTROL_PLANE_VIP,
  EVERY_KIND,
  F5,
  fails,
  INGRESS_VIP,
  inTerraform,
  machines,
  METAL_LB_POOL,
  passes,
  update,
  USER_CLUSTERS,
  VMWARE_CLUSTERS,
  VMWARE_MANUAL,
} from "../builders";

const PODS = "networkConfig.podAddressCidrBlocks";
const METAL_SERVICES = "networkConfig.islandModeCidr.serviceAddressCidrBlocks";
const REPLICAS = "controlPlaneNode.replicas";
const BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
const STATIC = "networkConfig.staticIpConfig.ipBlocks";
const DENSITY = "nodeConfig.maxPodsPerNode";
const ADDRESSES = `${ADDRESS_POOLS}[0].addresses`;
const DHCP = { "networkConfig.staticIpConfig": undefined, "networkConfig.dhcpIpConfig.enabled": true };
const KUBECEPTION = { enableControlPlaneV2: false, "networkConfig.controlPlaneV2Config": undefined };
const ADMIN = ["vmwareAdminCluster"] as const;
const USER = ["vmwareCluster"] as const;
const hosts = (...ips: unknown[]): Props[] => ips.map((ip) => ({ ip }));
const workers = (...ips: unknown[]): Props => ({ [`${STATIC}.0.ips`]: hosts(...ips) });
const pools = (named: Record<string, unknown[]>): Props => ({
  [ADDRESS_POOLS]: Object.entries(named).map(([pool, addresses]) => ({ pool, addresses })),
});
const [A, B] = ["10.40.0.0/28", "10.40.1.0/28"];
const balancers = (...ips: string[]): Props => ({ [METAL_LB_POOL]: machines(...ips) });
const services = (...ranges: string[]): Input => update("bareMetalCluster", {}, { [METAL_SERVICES]: ranges });
const losesPool = (changes: Props): Input =>
  update("vmwareCluster", { ...changes, ...pools({ a: [A], b: [B] }) }, { ...changes, ...pools({ a: [A] }) });
const ONE_NODE = { [REPLICAS]: 1, [`${BLOCK}.ips`]: hosts("10.20.2.11") };
const ADVANCED_NETWORKING = "networkConfig.advancedNetworking";
const MULTI_NIC = { "networkConfig.multipleNetworkInterfacesConfig.enabled": true };
/** The features for which the server turns advanced networking on by itself. */
const implying = BARE_METAL_CLUSTERS.flatMap((kind) =>
  Object.entries({ BGP: bgp(), "multi-NIC": MULTI_NIC }).map(([feature, changes]) => ({ kind, feature, changes })),
);
const bgpBalancers = { ...bgp(), [BGP_POOL]: machines("10.30.2.31") };

/** The kinds on which a field is fixed, its path, and two values. */
type Fixed = [kinds: readonly SampleName[], path: string, before: unknown, after: unknown];
const FIXED: Fixed[] = [
  [VMWARE_CLUSTERS, PODS, ["192.168.0.0/17"], ["192.168.0.0/16"]],
  [VMWARE_CLUSTERS, "networkConfig.serviceAddressCidrBlocks", ["10.96.0.0/20"], ["10.96.0.0/19"]],
  [BARE_METAL_CLUSTERS, "networkConfig.islandModeCidr.podAddressCidrBlocks", ["192.168.0.0/17"], ["192.168.0.0/16"]],
  [["bareMetalAdminCluster"], METAL_SERVICES, ["10.96.0.0/20"], ["10.96.0.0/19"]],
  [BARE_METAL_CLUSTERS, DENSITY, 110, 250],
  [BARE_METAL_CLUSTERS, "networkConfig.advancedNetworking", false, true],
  [CLUSTERS, CONTROL_PLANE_VIP, "10.40.0.1", "10.40.0.2"],
  [USER_CLUSTERS, INGRESS_VIP, "10.40.0.1", "10.40.0.2"],
  [VMWARE_CLUSTERS, "loadBalancer.manualLbConfig.controlPlaneNodePort", 30001, 30002],
  [VMWARE_CLUSTERS, REPLICAS, 1, 3],
  [VMWARE_CLUSTERS, "networkConfig.hostConfig.dnsServers", ["10.20.0.2"], ["10.20.0.3"]],
  [VMWARE_CLUSTERS, "networkConfig.hostConfig.ntpServers", ["a.example.com"], ["b.example.com"]],
  [VMWARE_CLUSTERS, "networkConfig.hostConfig.dnsSearchDomains", ["a.example.com"], ["b.example.com"]],
  ...["datacenter", "cluster", "resourcePool", "folder", "datastore"].map((key): Fixed => [
    VMWARE_CLUSTERS,
    `vcenter.${key}`,
    "old",
    "new",
  ]),
  [VMWARE_CLUSTERS, "enableAdvancedCluster", true, false],
  [USER, "enableControlPlaneV2", true, false],
  [USER, "dataplaneV2.dataplaneV2Enabled", true, false],
  [USER, "dataplaneV2.advancedNetworking", false, true],
  [USER, "vmTrackingEnabled", true, false],
  [USER, `${BLOCK}.gateway`, "10.20.2.1", "10.20.2.254"],
  [USER, `${BLOCK}.netmask`, "255.255.255.0", "255.255.252.0"],
  [USER, `${STATIC}.0.gateway`, "10.20.2.1", "10.20.2.254"],
  [USER, `${STATIC}.0.netmask`, "255.255.255.0", "255.255.252.0"],
  [ADMIN, "networkConfig.vcenterNetwork", "vlan-1", "vlan-2"],
  [ADMIN, "controlPlaneNode.cpus", 4, 8],
  [ADMIN, "controlPlaneNode.memory", 8192, 16384],
  [ADMIN, "privateRegistryConfig.address", "a.example.com", "b.example.com"],
  [ADMIN, "proxy.url", "http://a.example.com", "http://b.example.com"],
  [ADMIN, "proxy.noProxy", "a.example.com", "b.example.com"],
];
const fixed = FIXED.flatMap(([kinds, path, before, after]) => kinds.map((kind) => ({ kind, path, before, after })));
const shown = (value: unknown): string => JSON.stringify([value].flat()[0]);

testRule(
  "immutable-fields",
  {
    valid: [
      ...EVERY_KIND.map((kind) =>
        passes(`a new annotation for a ${kind}`, update(kind, {}, { annotations: { team: "storefront" } })),
      ),
      ...fixed
        .filter(({ before }) => before !== false)
        .map(({ kind, path, before }) =>
          cannotCheck(`an unknown ${path} on a ${kind}`, update(kind, { [path]: before }, { [path]: unknown })),
        ),
      passes("a new cluster", { vmwareCluster: {} }),
      passes("a replaced cluster", {
        ...update("vmwareCluster", {}, { [PODS]: ["172.20.0.0/16"] }),
        replacedBy: ["name"],
      }),
      passes("a field that is left to the server", update("vmwareCluster", { "vcenter.folder": "apps" }, {})),
      passes(
        "pods per node that the server had filled in",
        update("bareMetalCluster", { [DENSITY]: 250 }, { "nodeConfig.containerRuntime": "CONTAINERD" }),
      ),
      passes(
        "DNS servers in another order",
        update(
          "vmwareCluster",
          { "networkConfig.hostConfig.dnsServers": ["10.20.0.2", "10.20.0.3"] },
          { "networkConfig.hostConfig.dnsServers": ["10.20.0.3", "10.20.0.2"] },
        ),
      ),
      passes(
        "a larger user control plane",
        update("vmwareCluster", {}, { "controlPlaneNode.cpus": 8, "controlPlaneNode.memory": 16384 }),
      ),
      passes(
        "a control plane that grows during an upgrade",
        update("vmwareCluster", { ...ONE_NODE, onPremVersion: "1.32.0" }, { onPremVersion: "1.33.0" }),
      ),
      passes(
        "the migration to Controlplane V2, with its new VIP",
        update("vmwareCluster", { ...KUBECEPTION, [CONTROL_PLANE_VIP]: "10.20.1.50" }, {}),
      ),
      passes(
        "a control plane that grows as it moves to Controlplane V2",
        update("vmwareCluster", { ...KUBECEPTION, [REPLICAS]: 1 }, {}),
      ),
      ...implying.map(({ kind, feature, changes }) =>
        passes(
          `advanced networking that ${feature} keeps on for a ${kind}`,
          update(kind, { ...changes, [ADVANCED_NETWORKING]: true }, { ...changes, [ADVANCED_NETWORKING]: false }),
        ),
      ),
      passes("a load balancer pool added to an admin cluster", update("bareMetalAdminCluster", bgp(), bgpBalancers)),
      passes(
        "a load balancer pool removed from an admin cluster",
        update("bareMetalAdminCluster", bgpBalancers, bgp()),
      ),
      passes("the migration from F5 to manual mode", update("vmwareCluster", F5, VMWARE_MANUAL)),
      passes(
        "Dataplane V2 turned on",
        update(
          "vmwareCluster",
          { "dataplaneV2.dataplaneV2Enabled": false },
          { "dataplaneV2.dataplaneV2Enabled": true },
        ),
      ),
      passes(
        "an added static address",
        update("vmwareCluster", workers("10.20.2.21"), workers("10.20.2.21", "10.20.2.22")),
      ),
      passes(
        "static addresses merged into a CIDR",
        update("vmwareCluster", workers("10.20.2.21", "10.20.2.22"), workers("10.20.2.20/30")),
      ),
      passes("an address added to a VMware pool", update("vmwareCluster", pools({ a: [A] }), pools({ a: [A, B] }))),
      passes("a pool removed on 1.31", losesPool({ onPremVersion: "1.31.0" })),
      ...USER_CLUSTERS.flatMap((kind) => [
        passes(`an added pool on a ${kind}`, update(kind, pools({ a: [A] }), pools({ b: [B], a: [A] }))),
        passes(
          `a respelled pool on a ${kind}`,
          update(kind, pools({ a: [A] }), pools({ a: ["10.40.0.0-10.40.0.15"] })),
        ),
        passes(`a pool's flag on a ${kind}`, update(kind, {}, { [`${ADDRESS_POOLS}.0.manualAssign`]: true })),
        cannotCheck(`an unknown pool name on a ${kind}`, update(kind, {}, { [`${ADDRESS_POOLS}.0.pool`]: unknown })),
      ]),
      passes("a wider bare metal service range", services("10.96.0.0/19")),
      passes("an emptied service range list, which cidr-syntax blocks", services()),
      passes(
        "other load balancer nodes",
        update("bareMetalCluster", balancers("10.30.2.31"), balancers("10.30.2.32", "10.30.2.33")),
      ),
      passes(
        "other control plane nodes on bare metal",
        update("bareMetalCluster", {}, { [CONTROL_PLANE_POOL]: machines("10.30.2.14") }),
      ),
      cannotCheck(
        "a control plane that grows on an unknown version",
        update("vmwareCluster", ONE_NODE, { onPremVersion: unknown }),
      ),
      cannotCheck("an unknown static address", update("vmwareCluster", workers("10.20.2.21"), workers(unknown))),
    ],
    invalid: [
      ...fixed.map(({ kind, path, before, after }) =>
        fails(
          `another ${path} on a ${kind}`,
          update(kind, { [path]: before }, { [path]: after }),
          path.replace(".0.", "[0]."),
          `cannot change from ${shown(before)} to ${shown(after)}`,
        ),
      ),
      fails(
        "a control plane that shrinks during an upgrade",
        update("vmwareCluster", { onPremVersion: "1.35.500" }, { [REPLICAS]: 1 }),
        REPLICAS,
        "cannot change from 3 to 1",
      ),
      fails(
        "a control plane that shrinks as it moves to Controlplane V2",
        update("vmwareCluster", KUBECEPTION, ONE_NODE),
        REPLICAS,
        "cannot change from 3 to 1",
      ),
      fails(
        "a control plane that grows and stays on kubeception",
        update("vmwareCluster", { ...KUBECEPTION, [REPLICAS]: 1 }, KUBECEPTION),
        REPLICAS,
        "cannot change from 1 to 3",
      ),
      ...implying.flatMap(({ kind, feature, changes }) => {
        const [off, on] = [{ [ADVANCED_NETWORKING]: false }, { ...changes, [ADVANCED_NETWORKING]: true }];
        const findings = (change: string) => [
          { path: ADVANCED_NETWORKING, level: "mandatory" as const, message: `cannot change from ${change}` },
          {
            message:
              feature === "BGP" ? "the load balancer cannot change" : "multiple network interfaces cannot change",
          },
        ];
        return [
          {
            name: `advanced networking turned on with ${feature} on a ${kind}`,
            ...update(kind, off, on),
            findings: findings("false to true"),
          },
          {
            name: `advanced networking turned off with ${feature} on a ${kind}`,
            ...update(kind, on, off),
            findings: findings("true to false"),
          },
        ];
      }),
      fails(
        "a BGP load balancer pool added to a user cluster",
        update("bareMetalCluster", bgp(), bgpBalancers),
        BGP_POOL,
        "cannot be added",
      ),
      fails(
        "a BGP load balancer pool removed from a user cluster",
        update("bareMetalCluster", bgpBalancers, bgp()),
        BGP_POOL,
        "cannot be removed",
      ),
      ...["1.35.600-gke.141", "1.35.500"].map((onPremVersion) =>
        fails(
          `another control plane address, coming from ${onPremVersion}`,
          update("vmwareCluster", { onPremVersion }, { [`${BLOCK}.ips.2.ip`]: "10.20.2.14" }),
          `${BLOCK}.ips`,
          /addresses cannot change from .*10\.20\.2\.13.* to .*10\.20\.2\.14/,
        ),
      ),
      ...VMWARE_CLUSTERS.map((kind) =>
        fails(
          `another kind of load balancer on a ${kind}`,
          update(kind, VMWARE_MANUAL, {}),
          "loadBalancer",
          "cannot change from manual to MetalLB",
        ),
      ),
      fails(
        "static to DHCP, once",
        update("vmwareCluster", {}, DHCP),
        "networkConfig.dhcpIpConfig.enabled",
        "from static to DHCP",
      ),
      fails("DHCP to static", update("vmwareCluster", DHCP, {}), STATIC, "from DHCP to static"),
      fails(
        "an edited static address",
        update("vmwareCluster", workers("10.20.2.21", "10.20.2.22"), workers("10.20.2.21", "10.20.2.23")),
        STATIC,
        "can only be added, and this update removes 10.20.2.22",
      ),
      fails(
        "a pool removed on 1.32",
        losesPool({ onPremVersion: "1.32.0" }),
        ADDRESS_POOLS,
        'pool "b" cannot be removed',
      ),
      fails(
        "a pool removed on an advanced 1.31 cluster",
        losesPool({ onPremVersion: "1.31.0", enableAdvancedCluster: true }),
        ADDRESS_POOLS,
        'pool "b" cannot be removed',
      ),
      ...USER_CLUSTERS.flatMap((kind) => [
        fails(
          `a renamed pool on a ${kind}`,
          update(kind, pools({ a: [A] }), pools({ b: [A] })),
          ADDRESS_POOLS,
          'pool "a" cannot be removed or renamed',
        ),
        fails(
          `a smaller pool on a ${kind}`,
          update(kind, pools({ a: [A] }), pools({ a: ["10.40.0.0/29"] })),
          ADDRESSES,
          `from "${A}" to "10.40.0.0/29"`,
        ),
      ]),
      fails(
        "an address added to a bare metal pool",
        update("bareMetalCluster", pools({ a: [A] }), pools({ a: [A, B] })),
        ADDRESSES,
        `from "${A}" to "${A}" and "${B}"`,
      ),
      ...[["10.96.0.0/21"], ["10.97.0.0/19"], ["10.96.0.0/20", "fd00::/116"]].map((ranges) =>
        fails(
          `a bare metal service range of ${ranges}`,
          services(...ranges),
          METAL_SERVICES,
          `from 10.96.0.0/20 to ${ranges.join(" and ")}`,
        ),
      ),
      fails(
        "an added load balancer pool",
        update("bareMetalCluster", {}, balancers("10.30.2.31")),
        METAL_LB_POOL,
        "cannot be added",
      ),
      fails(
        "a removed load balancer pool",
        update("bareMetalCluster", balancers("10.30.2.31"), {}),
        METAL_LB_POOL,
        "cannot be removed",
      ),
      fails(
        "a smaller pod range in Terraform",
        inTerraform("vmwareCluster", { [PODS]: ["192.168.0.0/18"] }, {}),
        "network_config[0].pod_address_cidr_blocks",
        'from "192.168.0.0/16" to "192.168.0.0/18"',
      ),
    ],
  },
  it,
);
