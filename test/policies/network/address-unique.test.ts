import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  changed,
  CONTROL_PLANE_NODES,
  CONTROL_PLANE_VIP,
  fails,
  hosts,
  INGRESS_VIP,
  machines,
  MANUAL,
  manyMachines,
  METAL_LB_POOL,
  metalAdmin,
  metalPool,
  metalUser,
  passes,
  POOL_NODES,
  stillFails,
  undecided,
  USER_BLOCK,
  vmwareAdmin,
  VMWARE_MANUAL,
  vmwareUser,
  WITH_LOAD_BALANCER_POOL,
  WORKER_BLOCK,
} from "../builders-network";

const worker = (index: number): string => `${WORKER_BLOCK}.ips[${index}].ip`;
const poolNode = (index: number): string => `${POOL_NODES}[${index}].nodeIp`;
const withPool = (ip: unknown, cluster?: Props): Input => ({
  ...metalUser(cluster),
  ...metalPool({ [poolNode(0)]: ip }),
});
const twoPools = (first: Props[], second: Props[]): Input =>
  changed("bareMetalNodePool", { [POOL_NODES]: first }, { name: "more", [POOL_NODES]: second });
const LOAD_BALANCER_NODE = `${METAL_LB_POOL}.nodeConfigs[0].nodeIp`;

testRule(
  "address-unique",
  {
    valid: [
      passes("blocks that share a gateway, and an ingress VIP in its pool", vmwareUser()),
      passes("a pool with its own addresses", withPool("10.30.2.21")),
      passes(
        "a CIDR entry between two nodes",
        vmwareUser({ [`${WORKER_BLOCK}.ips`]: hosts("10.20.2.31", "10.20.2.32/30", "10.20.2.36") }),
      ),
      passes("one address for both manual VIPs on bare metal", metalUser({ ...MANUAL, [INGRESS_VIP]: "10.30.2.10" })),
      passes("a manual VIP on a bare metal node", withPool("10.30.2.10", MANUAL)),
      passes("an address of another cluster", { ...metalAdmin(), ...withPool("10.30.1.11") }),
      passes("two pools in two subnets", twoPools(manyMachines(4), manyMachines(4, "10.30.4"))),
      undecided("two unknown nodes", metalPool({ [POOL_NODES]: machines(unknown, unknown) })),
      undecided("one malformed address twice", metalPool({ [POOL_NODES]: machines("node", "node") })),
      undecided(
        "equal VIPs in a mode that may be manual",
        metalUser({ ...MANUAL, "loadBalancer.manualLbConfig.enabled": unknown, [INGRESS_VIP]: "10.30.2.10" }),
      ),
    ],
    invalid: [
      fails(
        "two workers",
        vmwareUser({ [worker(1)]: "10.20.2.21" }),
        worker(1),
        `node 10.20.2.21 is also used as node 10.20.2.21 (${worker(0)})`,
      ),
      fails(
        "a worker on a control plane node",
        vmwareUser({ [worker(0)]: "10.20.2.11" }),
        worker(0),
        `10.20.2.11 (${USER_BLOCK}.ips[0].ip)`,
      ),
      fails(
        "a worker on the gateway",
        vmwareUser({ [worker(0)]: "10.20.2.1" }),
        worker(0),
        "node 10.20.2.1 is also used as gateway 10.20.2.1",
      ),
      fails(
        "a VIP on the gateway",
        vmwareAdmin({ [CONTROL_PLANE_VIP]: "10.20.1.1" }),
        CONTROL_PLANE_VIP,
        "VIP 10.20.1.1 is also used as gateway",
      ),
      fails(
        "the last address of a CIDR entry",
        vmwareUser({ [worker(0)]: "10.20.2.33/30", [worker(1)]: "10.20.2.35" }),
        worker(1),
        "node 10.20.2.35 is also used as node 10.20.2.33/30",
      ),
      fails(
        "equal manual VIPs on VMware",
        vmwareUser({ ...VMWARE_MANUAL, [INGRESS_VIP]: "10.20.2.10" }),
        INGRESS_VIP,
        "also used as control plane VIP 10.20.2.10",
      ),
      fails(
        "equal VIPs with MetalLB",
        metalUser({ [INGRESS_VIP]: "10.30.2.10" }),
        INGRESS_VIP,
        "also used as control plane VIP 10.30.2.10",
      ),
      fails(
        "equal VIPs with manual mode switched off",
        metalUser({ "loadBalancer.manualLbConfig.enabled": false, [INGRESS_VIP]: "10.30.2.10" }),
        INGRESS_VIP,
        "10.30.2.10",
      ),
      fails(
        "a VIP on an admin node",
        metalAdmin({ [CONTROL_PLANE_VIP]: "10.30.1.11" }),
        CONTROL_PLANE_VIP,
        "also used as node 10.30.1.11",
      ),
      fails(
        "a load balancer node on a control plane node",
        metalUser({ ...WITH_LOAD_BALANCER_POOL, [LOAD_BALANCER_NODE]: "10.30.2.11" }),
        LOAD_BALANCER_NODE,
        `10.30.2.11 (${CONTROL_PLANE_NODES}[0].nodeIp)`,
      ),
      fails(
        "one node three times, once",
        metalPool({ [POOL_NODES]: machines("10.30.2.21", "10.30.2.21", "10.30.2.21") }),
        poolNode(2),
        `(${poolNode(0)}) and node 10.30.2.21 (${poolNode(1)})`,
      ),
      fails(
        "a pool on its cluster's node",
        withPool("10.30.2.11", MANUAL),
        poolNode(0),
        /node 10.30.2.11 .* of user cluster "metal-apps"/,
      ),
      fails("a pool on its cluster's VIP", withPool("10.30.2.10"), poolNode(0), "control plane VIP 10.30.2.10"),
      fails(
        "two pools of a cluster declared elsewhere",
        changed("bareMetalNodePool", {}, { name: "more", [POOL_NODES]: machines("10.30.2.22") }),
        poolNode(0),
        /node 10.30.2.22 .* of node pool "metal-workers"/,
      ),
      {
        name: "three nodes of another pool, each by itself",
        ...twoPools(manyMachines(4), manyMachines(3)),
        findings: [0, 1, 2].map((index) => ({
          path: poolNode(index),
          message: `node 10.30.3.${index + 1} is also used`,
        })),
      },
      fails(
        "four nodes of another pool, once",
        twoPools(manyMachines(4), manyMachines(4)),
        poolNode(0),
        /10\.30\.3\.1\b.* are also used as .* of node pool "metal-workers"/,
      ),
      {
        name: "a VIP apart from four repeated nodes",
        ...metalUser({ [CONTROL_PLANE_NODES]: manyMachines(4) }),
        ...metalPool({ [POOL_NODES]: [...manyMachines(4), ...machines("10.30.2.10")] }),
        findings: [
          { path: poolNode(0), message: "are also used" },
          { path: poolNode(4), message: "control plane VIP 10.30.2.10" },
        ],
      },
      stillFails(
        "a repeat around an unknown",
        metalPool({ [POOL_NODES]: machines("10.30.2.21", unknown, "10.30.2.21") }),
        poolNode(2),
        "node 10.30.2.21",
      ),
    ],
  },
  it,
);
