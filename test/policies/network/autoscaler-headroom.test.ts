import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  DHCP,
  fails,
  fixedPool,
  hosts,
  passes,
  scalingPool,
  stillFails,
  undecided,
  vmwarePools,
  vmwareUser,
  WORKER_BLOCK,
  WORKER_BLOCKS,
} from "../builders-network";

// The sample cluster has four worker addresses.
const cluster = (pools: Props[], changes?: Props): Input => ({ ...vmwareUser(changes), ...vmwarePools(...pools) });

testRule(
  "autoscaler-headroom",
  {
    valid: [
      passes("a spare at full scale", cluster([scalingPool(1, 2), fixedPool(1)])),
      passes(
        "a CIDR entry that is large enough",
        cluster([scalingPool(1, 15)], { [`${WORKER_BLOCK}.ips`]: hosts("10.20.2.32/28") }),
      ),
      passes("too few for today, which static-ip-capacity blocks", cluster([scalingPool(4, 9)])),
      passes("DHCP", cluster([scalingPool(1, 99)], DHCP)),
      passes("a cluster without pools in sight", cluster([])),
      undecided("an unknown maximum", cluster([scalingPool(1, unknown)])),
      undecided("unknown addresses", cluster([scalingPool(1, 99)], { [WORKER_BLOCKS]: unknown })),
      passes("unknown addresses without pools in sight", cluster([], { [WORKER_BLOCKS]: unknown })),
    ],
    invalid: [
      fails(
        "no spare at full scale",
        cluster([scalingPool(3, 4)]),
        WORKER_BLOCKS,
        'has 4 static addresses and at full scale needs 5 (4 in node pool "pool-1" + 1 spare)',
      ),
      fails(
        "a quoted maximum beside a fixed pool",
        cluster([scalingPool("1", "3"), fixedPool(undefined)]),
        WORKER_BLOCKS,
        'needs 5 (3 in node pool "pool-1" + 1 in node pool "pool-2" + 1 spare)',
      ),
      fails(
        "a single address",
        cluster([scalingPool(0, 1)], { [`${WORKER_BLOCK}.ips`]: hosts("10.20.2.21") }),
        WORKER_BLOCKS,
        "has 1 static address and",
      ),
      stillFails(
        "a pool beside an unknown maximum",
        cluster([scalingPool(1, unknown), scalingPool(1, 4)]),
        WORKER_BLOCKS,
        '4 in node pool "pool-2"',
      ),
    ],
  },
  it,
);
