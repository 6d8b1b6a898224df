import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { BARE_METAL_CLUSTERS, cannotCheck, F5, fails, machines, passes, VMWARE_CLUSTERS } from "../builders";

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));
const workers = (replicas: unknown, vmwareCluster: Props = {}): Scenario => ({
  vmwareCluster,
  vmwareNodePool: { "config.replicas": replicas },
});
const scaled = (maxReplicas: number): Scenario => ({
  vmwareCluster: {},
  vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 3, maxReplicas } },
});
const bareMetal = (count: number): Scenario => ({
  bareMetalCluster: {},
  bareMetalNodePool: { nodePoolConfig: machines(...times(count, (index) => `10.31.${index >> 8}.${index % 256}`)) },
});
const SITES = [VMWARE_CLUSTERS, BARE_METAL_CLUSTERS];
const site = ([admin, user]: readonly [SampleName, SampleName], count: number): Scenario => ({
  [admin]: {},
  [user]: times(count, (index) => ({ name: `apps-${index}` })),
});

testRule(
  "scale-limits",
  {
    valid: [
      passes("500 VMware nodes", workers(497)),
      passes("500 nodes at the autoscaler maximum", scaled(497)),
      passes(
        "500 workers with kubeception, whose control plane is elsewhere",
        workers(500, { enableControlPlaneV2: false }),
      ),
      passes("250 nodes with integrated F5", workers(247, F5)),
      passes("500 bare metal nodes", bareMetal(497)),
      ...SITES.map((kinds) => passes(`100 user clusters under a ${kinds[0]}`, site(kinds, 100))),
      cannotCheck("unknown replicas", workers(unknown)),
      passes("250 nodes with an unknown load balancer", workers(247, { loadBalancer: unknown })),
      cannotCheck("251 nodes with an unknown load balancer", workers(248, { loadBalancer: unknown })),
    ],
    invalid: [
      fails(
        "501 VMware nodes",
        workers(498),
        "",
        '501 nodes (498 in node pool "vsphere-workers" + 3 of its own), more than 500',
      ),
      fails("501 nodes at the autoscaler maximum", scaled(498), "", "may have 501 nodes"),
      fails(
        "501 nodes over two pools",
        { vmwareCluster: {}, vmwareNodePool: ["a", "b"].map((name) => ({ name, "config.replicas": 249 })) },
        "",
        '249 in node pool "a" + 249 in node pool "b"',
      ),
      fails("251 nodes with integrated F5", workers(248, F5), "", /251 nodes .* more than 250/),
      fails("501 bare metal nodes", bareMetal(498), "", /501 nodes .* more than 500/),
      ...SITES.map((kinds) =>
        fails(`101 user clusters under a ${kinds[0]}`, site(kinds, 101), "", "101 user clusters, more than 100"),
      ),
    ],
  },
  it,
);
