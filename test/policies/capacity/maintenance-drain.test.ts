import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { bgp, BGP_POOL, cannotCheck, CONTROL_PLANE_POOL, fails, machines, METAL_LB_POOL, passes } from "../builders";

const RANGES = "maintenanceConfig.maintenanceAddressCidrBlocks";
const SUBNETS = [
  ["bareMetalAdminCluster", "10.30.1"],
  ["bareMetalCluster", "10.30.2"],
] as const;
const drains = (...ranges: unknown[]): Props => ({ [RANGES]: ranges });
const BALANCERS = machines("10.30.2.31", "10.30.2.32");

testRule(
  "maintenance-drain",
  {
    valid: [
      ...SUBNETS.flatMap(([kind, subnet]) => [
        passes(`no maintenance on a ${kind}`, { [kind]: {} }),
        passes(`one of three control plane nodes on a ${kind}`, { [kind]: drains(`${subnet}.13-${subnet}.99`) }),
        passes(`one node named twice on a ${kind}`, { [kind]: drains(`${subnet}.11`, `${subnet}.11/32`) }),
        cannotCheck(`an unknown range on a ${kind}`, { [kind]: drains(`${subnet}.11`, unknown) }),
      ]),
      passes("one of two load balancer nodes", {
        bareMetalCluster: { ...drains("10.30.2.31"), [METAL_LB_POOL]: BALANCERS },
      }),
      passes("all workers", { bareMetalCluster: drains("10.30.2.20/30"), bareMetalNodePool: {} }),
      cannotCheck("an unknown load balancer node", {
        bareMetalCluster: { ...drains("10.30.2.31"), [METAL_LB_POOL]: machines("10.30.2.31", unknown) },
      }),
      passes("half of the control plane, which is no majority", {
        bareMetalCluster: {
          ...drains("10.30.2.12/31"),
          [CONTROL_PLANE_POOL]: machines("10.30.2.11", "10.30.2.12", "10.30.2.13", "10.30.2.14"),
        },
      }),
    ],
    invalid: [
      ...SUBNETS.flatMap(([kind, subnet]) =>
        [[`${subnet}.12/31`], [`${subnet}.12-${subnet}.13`], [`${subnet}.12`, `${subnet}.13`]].map((ranges) =>
          fails(
            `${ranges} on a ${kind}`,
            { [kind]: drains(...ranges) },
            RANGES,
            `on ${ranges.join(" and ")} drains 2 of 3 control plane nodes (${subnet}.12 and ${subnet}.13)`,
          ),
        ),
      ),
      fails(
        "every MetalLB node",
        { bareMetalCluster: { ...drains("10.30.2.31-10.30.2.32"), [METAL_LB_POOL]: BALANCERS } },
        RANGES,
        "2 of 2 load balancer nodes (10.30.2.31 and 10.30.2.32)",
      ),
      fails(
        "every BGP node",
        { bareMetalAdminCluster: { ...bgp(), ...drains("10.30.2.0/24"), [BGP_POOL]: BALANCERS } },
        RANGES,
        "10.30.2.0/24 drains 2 of 2 load balancer nodes",
      ),
    ],
  },
  it,
);
