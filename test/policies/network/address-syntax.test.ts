import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  BARE_METAL_CLUSTERS,
  BGP,
  changed,
  CLUSTERS,
  CONTROL_PLANE_NODES,
  CONTROL_PLANE_VIP,
  DNS,
  fails,
  INGRESS_VIP,
  machines,
  METAL_LB_POOL,
  metalPool,
  metalUser,
  passes,
  POOL_NODES,
  stillFails,
  undecided,
  USER_BLOCK,
  VMWARE_CLUSTERS,
  vmwareUser,
  WITH_LOAD_BALANCER_POOL,
  WORKER_BLOCK,
  WORKER_BLOCKS,
} from "../builders-network";

const WORKER = `${WORKER_BLOCK}.ips[0].ip`;
const NETMASK = `${WORKER_BLOCK}.netmask`;
const GATEWAY = `${WORKER_BLOCK}.gateway`;
const POOL_NODE = `${POOL_NODES}[0].nodeIp`;
const PEER = "loadBalancer.bgpLbConfig.bgpPeerConfigs[0].ipAddress";
const MAINTENANCE = "maintenanceConfig.maintenanceAddressCidrBlocks[0]";
const WITH_PEERS = { ...BGP, "loadBalancer.bgpLbConfig.bgpPeerConfigs": [] };
const WITH_MAINTENANCE = { "maintenanceConfig.maintenanceAddressCidrBlocks": [] };

type Place = [kind: SampleName, path: string, what: string, changes?: Props];
const PLACES: Place[] = [
  ["vmwareCluster", WORKER, "node address"],
  ["vmwareCluster", `${USER_BLOCK}.ips[0].ip`, "node address"],
  ["vmwareCluster", GATEWAY, "gateway"],
  ["vmwareCluster", `${USER_BLOCK}.netmask`, "netmask"],
  ["vmwareCluster", INGRESS_VIP, "VIP"],
  ["vmwareAdminCluster", `${ADMIN_BLOCK}.ips[0].ip`, "node address"],
  ["vmwareAdminCluster", `${ADMIN_BLOCK}.gateway`, "gateway"],
  ["vmwareAdminCluster", `${ADMIN_BLOCK}.netmask`, "netmask"],
  ["vmwareAdminCluster", "loadBalancer.vipConfig.addonsVip", "VIP"],
  ["bareMetalCluster", `${METAL_LB_POOL}.nodeConfigs[0].nodeIp`, "node address", WITH_LOAD_BALANCER_POOL],
  ["bareMetalCluster", INGRESS_VIP, "VIP"],
  ["bareMetalNodePool", POOL_NODE, "node address"],
  ...CLUSTERS.map((kind): Place => [kind, CONTROL_PLANE_VIP, "VIP"]),
  ...VMWARE_CLUSTERS.map((kind): Place => [kind, `${DNS}[0]`, "DNS server"]),
  ...BARE_METAL_CLUSTERS.flatMap((kind): Place[] => [
    [kind, `${CONTROL_PLANE_NODES}[0].nodeIp`, "node address"],
    [kind, PEER, "BGP peer address", WITH_PEERS],
    [kind, MAINTENANCE, "maintenance range", WITH_MAINTENANCE],
  ]),
];

testRule(
  "address-syntax",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`an ordinary ${kind}`, changed(kind, {}))),
      passes("a VMware CIDR entry with host bits", vmwareUser({ [WORKER]: "10.20.2.220/28" })),
      passes("a /22 netmask", vmwareUser({ [NETMASK]: "255.255.252.0" })),
      passes("an IPv6 DNS server", vmwareUser({ [DNS]: ["2001:db8::53"] })),
      passes(
        "an IPv6 VIP and peer with BGP",
        metalUser({ ...WITH_PEERS, [CONTROL_PLANE_VIP]: "2001:db8::1", [PEER]: "2001:db8::2" }),
      ),
      passes("an omitted VIP", vmwareUser({ [INGRESS_VIP]: undefined })),
      passes("an empty control plane block", vmwareUser({ [USER_BLOCK]: {} })),
      ...["10.30.2.21", "10.30.2.0/28", "10.30.2.21-10.30.2.22"].map((range) =>
        passes(`maintenance range ${range}`, metalUser({ ...WITH_MAINTENANCE, [MAINTENANCE]: range })),
      ),
      ...[WORKER, NETMASK, WORKER_BLOCKS, CONTROL_PLANE_VIP].map((path) =>
        undecided(`an unknown ${path}`, vmwareUser({ [path]: unknown })),
      ),
    ],
    invalid: [
      ...PLACES.map(([kind, path, what, more]) =>
        fails(
          `a host name in ${path} on ${kind}`,
          changed(kind, { ...more, [path]: "host.example.com" }),
          path,
          `${what} "host.example.com" is not`,
        ),
      ),
      ...["10.30.2", "10.30.2.256", "010.30.2.21", "0xa.30.2.21", "10.30.2.21/32", "10.30.2.21 ", "fd00::1"].map((ip) =>
        fails(`bare metal node "${ip}"`, metalPool({ [POOL_NODE]: ip }), POOL_NODE, `"${ip}" is not one IPv4 address`),
      ),
      ...["24", "10.0.0.1/32", "255.255.252.1", "0.0.0.255"].map((mask) =>
        fails(`netmask ${mask}`, vmwareUser({ [NETMASK]: mask }), NETMASK, `"${mask}" is not a dotted netmask`),
      ),
      ...[WORKER, GATEWAY, NETMASK].map((path) =>
        fails(`an omitted ${path}`, vmwareUser({ [path]: undefined }), path, "is missing"),
      ),
      fails(
        "a machine without an address",
        metalPool({ [POOL_NODE]: undefined }),
        POOL_NODE,
        "node address is missing",
      ),
      fails("a CIDR for a gateway", vmwareUser({ [GATEWAY]: "10.20.2.1/24" }), GATEWAY, '"10.20.2.1/24"'),
      fails(
        "an IPv6 VIP with MetalLB",
        metalUser({ [CONTROL_PLANE_VIP]: "2001:db8::1" }),
        CONTROL_PLANE_VIP,
        '"2001:db8::1" is not one IPv4 address',
      ),
      fails(
        "an IPv6 maintenance range",
        metalUser({ ...WITH_MAINTENANCE, [MAINTENANCE]: "fd00::/120" }),
        MAINTENANCE,
        '"fd00::/120"',
      ),
      stillFails(
        "a fault beside an unknown",
        metalPool({ [POOL_NODES]: machines("node-1", unknown) }),
        POOL_NODE,
        '"node-1"',
      ),
    ],
  },
  it,
);
