import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  DHCP,
  fails,
  fixedPool,
  hosts,
  metalPool,
  metalUser,
  passes,
  scalingPool,
  stillFails,
  undecided,
  vmwareAdmin,
  vmwarePools,
  vmwareUser,
  WORKER_BLOCK,
  WORKER_BLOCKS,
} from "../builders-network";

const IPS = `${WORKER_BLOCK}.ips`;
// The sample cluster has four worker addresses.
const cluster = (pools: Props[], changes?: Props): Input => ({ ...vmwareUser(changes), ...vmwarePools(...pools) });
const SECOND_BLOCK = {
  [`${WORKER_BLOCKS}[1]`]: { gateway: "10.20.2.1", netmask: "255.255.255.0", ips: hosts("10.20.2.32/30") },
};

testRule(
  "static-ip-capacity",
  {
    valid: [
      passes("one spare for two pools", cluster([fixedPool(2), fixedPool(1)])),
      passes("a maximum beyond the addresses", cluster([scalingPool(3, 99)])),
      passes("a CIDR entry in a second block", cluster([fixedPool(7)], SECOND_BLOCK)),
      passes("DHCP", cluster([fixedPool(99)], DHCP)),
      passes("a cluster without pools in sight", cluster([], { [IPS]: [] })),
      passes("a pool of another cluster", cluster([{ ...fixedPool(99), vmwareCluster: "other" }])),
      passes("an admin cluster without a spare", vmwareAdmin()),
      passes("bare metal", { ...metalUser(), ...metalPool() }),
      undecided("unknown replicas", cluster([fixedPool(unknown)])),
      undecided("an unknown entry, which may be a CIDR", cluster([fixedPool(9)], { [`${IPS}[0].ip`]: unknown })),
    ],
    invalid: [
      fails(
        "no spare",
        cluster([fixedPool(4)]),
        WORKER_BLOCKS,
        'has 4 static addresses and needs 5 (4 in node pool "pool-1" + 1 spare)',
      ),
      fails(
        "quoted counts over two pools",
        cluster([fixedPool("2"), fixedPool("2")]),
        WORKER_BLOCKS,
        'needs 5 (2 in node pool "pool-1" + 2 in node pool "pool-2" + 1 spare)',
      ),
      fails("a minimum above the replicas", cluster([scalingPool(4, 9, 1)]), WORKER_BLOCKS, "needs 5"),
      fails("replicas above the minimum", cluster([scalingPool(1, 9, 4)]), WORKER_BLOCKS, "needs 5"),
      fails(
        "the default of one replica",
        cluster([fixedPool(undefined)], { [IPS]: hosts("10.20.2.21") }),
        WORKER_BLOCKS,
        "has 1 static address and needs 2",
      ),
      fails(
        "a CIDR entry that is too small",
        cluster([fixedPool(8)], SECOND_BLOCK),
        WORKER_BLOCKS,
        "has 8 static addresses and needs 9",
      ),
      stillFails(
        "a pool beside one of unknown size",
        cluster([fixedPool(unknown), fixedPool(4)]),
        WORKER_BLOCKS,
        '4 in node pool "pool-2"',
      ),
    ],
  },
  it,
);
