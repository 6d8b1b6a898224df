import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import {
  changed,
  CLUSTERS,
  CONTROL_PLANE_VIP,
  fails,
  machines,
  metalAdmin,
  metalPool,
  metalUser,
  passes,
  podsOf,
  POOL_NODES,
  POOL_RANGE,
  servicesOf,
  stillFails,
  undecided,
  vmwareUser,
  WORKER_BLOCK,
} from "../builders-network";

const reserving = (input: Input, ...cidrs: string[]): Input => ({
  ...input,
  options: { ranges: cidrs.map((cidr) => ({ name: "office", cidr })) },
});
const SERVICES = `${servicesOf("bareMetalCluster")}[0]`;

testRule(
  "reserved-ranges",
  {
    valid: [
      passes("anything until it is configured", vmwareUser({ [podsOf("vmwareCluster")]: unknown })),
      passes("ranges on both sides of the pod range", reserving(vmwareUser(), "192.167.255.255/32", "192.169.0.0/16")),
      passes("ranges on both sides of the nodes", reserving(metalPool(), "10.30.2.20/32", "10.30.2.23/32")),
      passes("a DNS server, which the cluster only uses", reserving(vmwareUser(), "10.20.0.0/24")),
      undecided("an unknown node", reserving(metalPool({ [POOL_NODES]: machines(unknown) }), "10.0.0.0/8")),
    ],
    invalid: [
      ...CLUSTERS.map((kind) =>
        fails(
          `the last pod address on ${kind}`,
          reserving(changed(kind, {}), "192.168.255.255/32"),
          `${podsOf(kind)}[0]`,
          '"office" (192.168.255.255/32) overlaps pod range 192.168.0.0/16',
        ),
      ),
      fails("a service range", reserving(metalUser(), "10.96.0.0/12"), SERVICES, "service range 10.96.0.0/20"),
      fails(
        "an IPv6 range",
        reserving(metalUser({ [SERVICES]: "fd00::/116" }), "fd00::/8"),
        SERVICES,
        "service range fd00::/116",
      ),
      fails(
        "a static address",
        reserving(vmwareUser(), "10.20.2.21/32"),
        `${WORKER_BLOCK}.ips[0].ip`,
        "node 10.20.2.21",
      ),
      fails("a VIP", reserving(metalAdmin(), "10.30.1.10/32"), CONTROL_PLANE_VIP, "control plane VIP 10.30.1.10"),
      fails(
        "the end of an address pool",
        reserving(vmwareUser(), "10.20.2.119/32"),
        POOL_RANGE,
        "10.20.2.100-10.20.2.119",
      ),
      fails(
        "the nodes of a pool once",
        reserving(metalPool(), "10.30.2.0/24"),
        `${POOL_NODES}[0].nodeIp`,
        "node 10.30.2.21 and node 10.30.2.22",
      ),
      {
        name: "each reserved range",
        ...reserving(vmwareUser(), "192.168.1.0/24", "192.168.2.0/24"),
        findings: ["(192.168.1.0/24)", "(192.168.2.0/24)"],
      },
      fails("a malformed option", reserving(vmwareUser(), "10.1/16"), "", '"10.1/16" is not a CIDR'),
      stillFails(
        "a fault beside an unknown",
        reserving(metalPool({ [POOL_NODES]: machines(unknown, "10.30.2.22") }), "10.30.2.0/24"),
        `${POOL_NODES}[1].nodeIp`,
        "node 10.30.2.22",
      ),
    ],
  },
  it,
);
