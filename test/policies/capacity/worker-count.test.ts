import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, CLUSTERS, fails, machines, passes } from "../builders";

const vmware = (...pools: Props[]): Scenario => ({
  vmwareCluster: {},
  vmwareNodePool: pools.map((pool, index) => ({ name: `pool-${index}`, ...pool })),
});
const replicas = (count: unknown, effect?: unknown): Props => ({
  "config.replicas": count,
  "config.taints": effect ? [{ key: "dedicated", effect }] : [],
});
const scaled = (minReplicas: number): Props => ({
  "config.replicas": 5,
  nodePoolAutoscaling: { minReplicas, maxReplicas: 9 },
});
const bareMetal = (bareMetalNodePool: Props): Scenario => ({ bareMetalCluster: {}, bareMetalNodePool });
const ONE_MACHINE = bareMetal({ nodePoolConfig: machines("10.30.2.21") });

testRule(
  "worker-count",
  {
    valid: [
      passes("three workers over two pools", vmware(replicas(1), replicas(2))),
      passes("an autoscaler minimum of 3", vmware(scaled(3))),
      passes("a taint that is only a preference", vmware(replicas(3, "PREFER_NO_SCHEDULE"))),
      passes("two bare metal workers", bareMetal({})),
      passes("two bare metal workers of unknown address", bareMetal({ nodePoolConfig: machines(unknown, unknown) })),
      ...CLUSTERS.map((kind) => passes(`a ${kind} with no pool in sight`, { [kind]: {} })),
      passes("a pool with no cluster in sight", { vmwareNodePool: replicas(1) }),
      passes("a lower minWorkers", { ...vmware(replicas(1)), ...ONE_MACHINE, options: { minWorkers: 1 } }),
      cannotCheck("unknown replicas", vmware(replicas(1), replicas(unknown))),
      cannotCheck("an unknown taint effect", vmware(replicas(3, unknown))),
      cannotCheck("unknown machines", bareMetal({ "nodePoolConfig.nodeConfigs": unknown })),
    ],
    invalid: [
      fails(
        "two workers",
        vmware(replicas(1), replicas(1)),
        "",
        '2 untainted workers (1 in node pool "pool-0" + 1 in node pool "pool-1"), fewer than 3',
      ),
      fails("omitted replicas", vmware(replicas(undefined)), "", "has 1 untainted worker ("),
      fails("an autoscaler minimum of 2", vmware(scaled(2)), "", "has 2 untainted workers"),
      ...["NO_SCHEDULE", "NO_EXECUTE"].map((effect) =>
        fails(
          `workers under ${effect}`,
          vmware(replicas(2), replicas(5, effect)),
          "",
          '2 untainted workers (2 in node pool "pool-0"), fewer than 3',
        ),
      ),
      fails(
        "one bare metal worker",
        ONE_MACHINE,
        "",
        '1 untainted worker (1 in node pool "metal-workers"), fewer than 2',
      ),
      fails(
        "tainted bare metal workers",
        bareMetal({ "nodePoolConfig.taints": [{ key: "gpu", effect: "NO_EXECUTE" }] }),
        "",
        "0 untainted workers, fewer than 2",
      ),
      fails(
        "a higher minWorkers",
        { ...vmware(replicas(3)), options: { minWorkers: 4 } },
        "",
        /3 untainted workers .* fewer than 4/,
      ),
    ],
  },
  it,
);
