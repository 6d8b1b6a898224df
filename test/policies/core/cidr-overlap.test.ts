import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  changed,
  CLUSTERS,
  CONTROL_PLANE_NODES,
  CONTROL_PLANE_VIP,
  DNS,
  fails,
  INGRESS_VIP,
  machines,
  manyMachines,
  METAL_LB_POOL,
  metalAdmin,
  metalPool,
  metalUser,
  NTP,
  passes,
  podsOf,
  POOL_NODES,
  POOL_RANGE,
  servicesOf,
  stillFails,
  undecided,
  USER_BLOCK,
  vmwareAdmin,
  vmwareUser,
  WITH_LOAD_BALANCER_POOL,
  WORKER_BLOCK,
} from "../builders-network";

const PODS = `${podsOf("vmwareCluster")}[0]`;
const SERVICES = `${servicesOf("vmwareCluster")}[0]`;
const METAL_PODS = `${podsOf("bareMetalCluster")}[0]`;
const METAL_SERVICES = `${servicesOf("bareMetalCluster")}[0]`;
const NODE = `${CONTROL_PLANE_NODES}[0].nodeIp`;
const WORKER = `${WORKER_BLOCK}.ips[0].ip`;
const OTHER_SITE = { adminClusterMembership: "projects/acme-fleet/locations/global/memberships/other-admin" };
const overAdminNodes = { [METAL_SERVICES]: "10.30.1.0/24" };

const REACHED: [kind: SampleName, path: string, role: string, changes?: Props][] = [
  ["vmwareCluster", WORKER, "node"],
  ["vmwareCluster", `${USER_BLOCK}.ips[0].ip`, "node"],
  ["vmwareCluster", `${WORKER_BLOCK}.gateway`, "gateway"],
  ["vmwareCluster", CONTROL_PLANE_VIP, "control plane VIP"],
  ["vmwareCluster", INGRESS_VIP, "ingress VIP"],
  ["vmwareCluster", `${DNS}[0]`, "DNS server"],
  ["vmwareCluster", `${NTP}[0]`, "NTP server"],
  ["vmwareCluster", "loadBalancer.f5Config.address", "F5 load balancer"],
  ["vmwareAdminCluster", `${ADMIN_BLOCK}.ips[0].ip`, "node"],
  ["vmwareAdminCluster", `${ADMIN_BLOCK}.gateway`, "gateway"],
  ["vmwareAdminCluster", "loadBalancer.vipConfig.addonsVip", "add-ons VIP"],
  ["vmwareAdminCluster", "vcenter.address", "vCenter"],
  ["bareMetalAdminCluster", NODE, "node"],
  ["bareMetalAdminCluster", CONTROL_PLANE_VIP, "control plane VIP"],
  ["bareMetalCluster", NODE, "node"],
  ["bareMetalCluster", `${METAL_LB_POOL}.nodeConfigs[0].nodeIp`, "node", WITH_LOAD_BALANCER_POOL],
  ["bareMetalCluster", INGRESS_VIP, "ingress VIP"],
];

testRule(
  "cidr-overlap",
  {
    valid: [
      passes("a site whose clusters share both ranges", { ...metalAdmin(), ...metalUser(), ...metalPool() }),
      passes("host names for NTP and vCenter", { ...vmwareAdmin(), ...vmwareUser() }),
      ...["192.167.255.0/24", "192.169.0.0/24"].map((range) =>
        passes(`adjacent service range ${range}`, vmwareUser({ [SERVICES]: range })),
      ),
      ...["10.95.255.255", "10.96.16.0"].map((ip) => passes(`adjacent node ${ip}`, metalUser({ [NODE]: ip }))),
      passes("an IPv6 range beside IPv4 addresses", metalUser({ [METAL_SERVICES]: "::/64" })),
      passes("the nodes of another site", { ...metalAdmin(), ...metalUser({ ...overAdminNodes, ...OTHER_SITE }) }),
      passes("the address pool of another cluster", {
        ...metalAdmin({ [METAL_SERVICES]: "10.40.0.0/24" }),
        ...metalUser({ [POOL_RANGE]: "10.40.0.0/28" }),
      }),
      undecided("an unknown range", vmwareUser({ [PODS]: unknown })),
      undecided("an unknown node of a pool", { ...metalUser(), ...metalPool({ [POOL_NODES]: machines(unknown) }) }),
      undecided("a malformed range", vmwareUser({ [SERVICES]: "192.168/24" })),
    ],
    invalid: [
      ...CLUSTERS.map((kind) =>
        fails(
          `services inside pods on ${kind}`,
          changed(kind, { [servicesOf(kind)]: ["192.168.255.0/24"] }),
          `${servicesOf(kind)}[0]`,
          `service range 192.168.255.0/24 overlaps pod range 192.168.0.0/16 (${podsOf(kind)}[0])`,
        ),
      ),
      fails(
        "pods inside services",
        vmwareUser({ [SERVICES]: "192.160.0.0/12" }),
        SERVICES,
        "192.160.0.0/12 overlaps pod range",
      ),
      ...REACHED.map(([kind, path, role, more]) =>
        fails(
          `pods over ${path} on ${kind}`,
          changed(kind, { ...more, [path]: "192.168.1.5" }),
          `${podsOf(kind)}[0]`,
          `pod range 192.168.0.0/16 overlaps ${role} 192.168.1.5 (${path})`,
        ),
      ),
      ...["10.96.0.0", "10.96.15.255"].map((ip) =>
        fails(
          `services that end at node ${ip}`,
          metalUser({ [NODE]: ip }),
          METAL_SERVICES,
          `10.96.0.0/20 overlaps node ${ip}`,
        ),
      ),
      fails(
        "a pool that reaches in by one address",
        metalUser({ [POOL_RANGE]: "10.95.255.250-10.96.0.0" }),
        METAL_SERVICES,
        "address pool 10.95.255.250-10.96.0.0",
      ),
      fails("a CIDR entry around the range", vmwareUser({ [WORKER]: "10.96.0.0/16" }), SERVICES, "node 10.96.0.0/16"),
      fails(
        "many nodes once",
        metalUser({ [CONTROL_PLANE_NODES]: manyMachines(40, "192.168.1") }),
        METAL_PODS,
        /node 192.168.1.1 .* and 37 more/,
      ),
      fails(
        "a node of a pool",
        { ...metalUser(), ...metalPool({ [POOL_NODES]: machines("192.168.1.5") }) },
        METAL_PODS,
        /node 192.168.1.5 .* of node pool "metal-workers"/,
      ),
      fails(
        "user ranges over the admin cluster",
        { ...metalAdmin(), ...metalUser(overAdminNodes) },
        METAL_SERVICES,
        /node 10.30.1.11 .* of admin cluster "metal-admin"/,
      ),
      fails(
        "admin ranges over a user VIP",
        { ...vmwareAdmin({ [SERVICES]: "10.40.0.0/24" }), ...vmwareUser({ [INGRESS_VIP]: "10.40.0.9" }) },
        SERVICES,
        /ingress VIP 10.40.0.9 .* of user cluster "vsphere-apps"/,
      ),
      fails(
        "the admin cluster's vCenter",
        { ...vmwareAdmin({ "vcenter.address": "10.96.0.9" }), ...vmwareUser() },
        SERVICES,
        /vCenter 10.96.0.9 .* of admin cluster "vsphere-admin"/,
      ),
      fails(
        "the nodes of a joined site",
        {
          ...metalAdmin(),
          ...metalUser({ ...overAdminNodes, ...OTHER_SITE }),
          fleet: { sites: [["metal-admin", "other-admin"]] },
        },
        METAL_SERVICES,
        "node 10.30.1.11",
      ),
      stillFails(
        "a node beside an unknown one",
        metalUser({ [CONTROL_PLANE_NODES]: machines(unknown, "192.168.1.5") }),
        METAL_PODS,
        "node 192.168.1.5",
      ),
      stillFails(
        "pods beside unknown services",
        vmwareUser({ [SERVICES]: unknown, [WORKER]: "192.168.1.5" }),
        PODS,
        "node 192.168.1.5",
      ),
    ],
  },
  it,
);
