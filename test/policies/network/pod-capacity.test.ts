import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  CONTROL_PLANE_NODES,
  fails,
  fixedPool,
  machines,
  manyMachines,
  METAL_LB_POOL,
  metalAdmin,
  metalPool,
  metalUser,
  passes,
  podsOf,
  POOL_NODES,
  scalingPool,
  stillFails,
  undecided,
  vmwareAdmin,
  vmwarePools,
  vmwareUser,
} from "../builders-network";

const PODS = `${podsOf("vmwareCluster")}[0]`;
const METAL_PODS = `${podsOf("bareMetalCluster")}[0]`;
const SKIP = { annotations: { "baremetal.cluster.gke.io/skip-pod-cidr-size-check": "true" } };
const KUBECEPTION = { enableControlPlaneV2: false };

// A /18 has 64 slices of /24, and each sample cluster has three nodes of its own.
const vmware = (pools: Props[], cluster: Props = {}): Input => ({
  ...vmwareUser({ [PODS]: "192.168.0.0/18", ...cluster }),
  ...vmwarePools(...pools),
});
const metal = (maxPods: unknown, workers: number, cluster: Props = {}, pool: Props = {}): Input => ({
  ...metalUser({ [METAL_PODS]: "192.168.0.0/18", "nodeConfig.maxPodsPerNode": maxPods, ...cluster }),
  ...metalPool({ [POOL_NODES]: manyMachines(workers), ...pool }),
});
const admin = (nodes: number): Input =>
  metalAdmin({ [METAL_PODS]: "192.168.0.0/22", [CONTROL_PLANE_NODES]: manyMachines(nodes) });
const SLICES = [
  [32, 26, 256],
  [33, 25, 128],
  [64, 25, 128],
  [65, 24, 64],
  [undefined, 24, 64],
  [128, 24, 64],
  ["129", 23, 32],
  [250, 23, 32],
] as const;

testRule(
  "pod-capacity",
  {
    valid: [
      passes("a full range", vmware([fixedPool(30), scalingPool(1, 31)])),
      passes("kubeception, whose control plane takes no slice", vmware([fixedPool(64)], KUBECEPTION)),
      passes("a pool of another cluster", vmware([{ ...fixedPool(99), vmwareCluster: "other" }])),
      ...SLICES.map(([pods, , room]) =>
        passes(`${room} nodes at ${pods ?? "the default"} pods`, metal(pods, room - 3)),
      ),
      passes("a full admin cluster", admin(4)),
      passes("a cluster that skips the check", metal(110, 99, SKIP)),
      passes("a pool that skips the check", metal(110, 99, {}, SKIP)),
      undecided("an unknown maximum", vmware([scalingPool(1, unknown)])),
      undecided("an unknown range", vmware([fixedPool(999)], { [PODS]: unknown })),
      undecided("unknown pods per node", metal(unknown, 99)),
    ],
    invalid: [
      fails(
        "one node too many",
        vmware([fixedPool(30), scalingPool(1, 32)]),
        PODS,
        /192.168.0.0\/18 has room for 64 nodes .* 65 \((?=.*30 in node pool "pool-1")(?=.*32 in node pool "pool-2").* 3 of its own\)/,
      ),
      fails("a quoted maximum", vmware([scalingPool("1", "62")]), PODS, "may have 65"),
      fails("a pool at its default of one", vmware([fixedPool(61), fixedPool(undefined)]), PODS, "may have 65"),
      fails("kubeception", vmware([fixedPool(65)], KUBECEPTION), PODS, 'may have 65 (65 in node pool "pool-1")'),
      fails("the bare metal annotation on VMware", vmware([fixedPool(62)], SKIP), PODS, "may have 65"),
      ...SLICES.map(([pods, slice, room]) =>
        fails(
          `${room + 1} nodes at ${pods ?? "the default"} pods`,
          metal(pods, room - 2),
          METAL_PODS,
          `room for ${room} nodes at a /${slice} each, but the cluster may have ${room + 1}`,
        ),
      ),
      fails(
        "a load balancer node too many",
        metal(110, 61, { [`${METAL_LB_POOL}.nodeConfigs`]: machines("10.30.2.31") }),
        METAL_PODS,
        "4 of its own",
      ),
      fails("a bare metal admin cluster", admin(5), METAL_PODS, /room for 4 nodes .* may have 5/),
      fails(
        "a VMware admin cluster",
        vmwareAdmin({ [PODS]: "192.168.0.0/23" }),
        PODS,
        /room for 2 nodes .* may have 3/,
      ),
      stillFails(
        "a pool beside one of unknown size",
        vmware([fixedPool(unknown), fixedPool(62)]),
        PODS,
        '62 in node pool "pool-2"',
      ),
    ],
  },
  it,
);
