import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  changed,
  CONTROL_PLANE_NODES,
  CONTROL_PLANE_VIP,
  fails,
  INGRESS_VIP,
  machines,
  manyMachines,
  metalAdmin,
  metalPool,
  metalUser,
  passes,
  POOL_NODES,
  POOL_RANGE,
  stillFails,
  undecided,
  vmwareAdmin,
  vmwareUser,
  WORKER_BLOCK,
} from "../builders-network";

const NODE = `${CONTROL_PLANE_NODES}[0].nodeIp`;
const POOL_NODE = `${POOL_NODES}[0].nodeIp`;
const WORKER = `${WORKER_BLOCK}.ips[0].ip`;
const OTHER_SITE = { adminClusterMembership: "projects/acme-fleet/locations/global/memberships/other-admin" };
const SAME_VIP = { [CONTROL_PLANE_VIP]: "10.30.2.10" };

/** The sample user cluster, and a second one that differs in every address but those given. */
function twoClusters(second: Props = {}): Input {
  const own = {
    name: "metal-batch",
    [CONTROL_PLANE_NODES]: manyMachines(3),
    [CONTROL_PLANE_VIP]: "10.30.3.10",
    [INGRESS_VIP]: "10.30.3.100",
    [POOL_RANGE]: "10.30.3.100/32",
  };
  return changed("bareMetalCluster", {}, { ...own, ...second });
}

testRule(
  "address-conflict",
  {
    valid: [
      passes("two clusters with the same pod and service ranges", twoClusters()),
      passes("adjacent address pools", twoClusters({ [POOL_RANGE]: "10.30.2.120-10.30.2.129" })),
      passes("a shared gateway and DNS server", {
        ...vmwareAdmin({ [`${ADMIN_BLOCK}.gateway`]: "10.20.2.1" }),
        ...vmwareUser(),
      }),
      passes("one VIP in two sites", twoClusters({ ...SAME_VIP, ...OTHER_SITE })),
      passes("one VIP in two sites that are listed apart", {
        ...twoClusters({ ...SAME_VIP, ...OTHER_SITE }),
        fleet: { sites: [["metal-admin"], ["other-admin"]] },
      }),
      passes("a repeat within one cluster", { ...metalUser(), ...metalPool({ [POOL_NODE]: "10.30.2.11" }) }),
      undecided("an unknown VIP", twoClusters({ [CONTROL_PLANE_VIP]: unknown })),
      undecided("one VIP when a site is unknown", twoClusters({ ...SAME_VIP, adminClusterMembership: unknown })),
    ],
    invalid: [
      fails(
        "one VIP",
        twoClusters(SAME_VIP),
        CONTROL_PLANE_VIP,
        `conflicts with control plane VIP 10.30.2.10 (${CONTROL_PLANE_VIP}) of user cluster "metal-apps"`,
      ),
      fails(
        "one node",
        twoClusters({ [NODE]: "10.30.2.13" }),
        NODE,
        `node 10.30.2.13 (${CONTROL_PLANE_NODES}[2].nodeIp)`,
      ),
      fails(
        "pools that share one address",
        twoClusters({ [POOL_RANGE]: "10.30.2.119-10.30.2.129" }),
        POOL_RANGE,
        "10.30.2.119-10.30.2.129 conflicts with address pool 10.30.2.100-10.30.2.119",
      ),
      fails(
        "a node in another cluster's address pool",
        twoClusters({ [NODE]: "10.30.2.110" }),
        NODE,
        "node 10.30.2.110 conflicts with address pool",
      ),
      fails(
        "a worker on an admin node",
        { ...metalAdmin(), ...metalUser(), ...metalPool({ [POOL_NODE]: "10.30.1.11" }) },
        POOL_NODE,
        /node 10.30.1.11 .* of admin cluster "metal-admin"/,
      ),
      fails(
        "one worker in two clusters",
        {
          ...twoClusters(),
          ...changed(
            "bareMetalNodePool",
            {},
            { name: "batch", bareMetalCluster: "metal-batch", [POOL_NODES]: machines("10.30.2.22") },
          ),
        },
        POOL_NODE,
        /node 10.30.2.22 .* of node pool "metal-workers"/,
      ),
      fails(
        "an address pool over the admin VIP",
        { ...vmwareAdmin(), ...vmwareUser({ [POOL_RANGE]: "10.20.1.10/32" }) },
        POOL_RANGE,
        "control plane VIP 10.20.1.10",
      ),
      fails(
        "a CIDR entry over admin nodes, once",
        { ...vmwareAdmin(), ...vmwareUser({ [WORKER]: "10.20.1.12/30" }) },
        WORKER,
        /10.20.1.12\/30 conflicts with node 10.20.1.12 .* and node 10.20.1.13/,
      ),
      fails(
        "one VIP in two sites that share a network",
        { ...twoClusters({ ...SAME_VIP, ...OTHER_SITE }), fleet: { sites: [["metal-admin", "other-admin"]] } },
        CONTROL_PLANE_VIP,
        "10.30.2.10",
      ),
      stillFails(
        "a VIP beside an unknown node",
        twoClusters({ ...SAME_VIP, [NODE]: unknown }),
        CONTROL_PLANE_VIP,
        "10.30.2.10",
      ),
    ],
  },
  it,
);
