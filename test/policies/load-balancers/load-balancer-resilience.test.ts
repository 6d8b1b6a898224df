import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import {
  BARE_METAL_CLUSTERS,
  bgp,
  BGP_POOL,
  cannotCheck,
  fails,
  machines,
  METAL_LB_POOL,
  onVersion,
  passes,
  VMWARE_MANUAL,
} from "../builders";

const METAL_LB = "loadBalancer.metalLbConfig";
const PEERS = "loadBalancer.bgpLbConfig.bgpPeerConfigs";
const pools = (...flags: unknown[]): Scenario => ({
  vmwareNodePool: flags.map((flag, index) => ({ name: `pool-${index}`, "config.enableLoadBalancer": flag })),
});
const advancedOn = (version: string): Scenario => onVersion("vmwareCluster", version, { enableAdvancedCluster: true });

testRule(
  "load-balancer-resilience",
  {
    valid: [
      passes("one of two pools with the flag", { vmwareCluster: {}, ...pools(false, true) }),
      passes("no pool in sight", { vmwareAdminCluster: {}, vmwareCluster: {} }),
      passes("manual mode", { vmwareCluster: VMWARE_MANUAL, ...pools(false) }),
      passes("an advanced 1.31 cluster, which ignores the flag", { ...advancedOn("1.31.0"), ...pools(false) }),
      passes("bare metal without a load balancer pool", { bareMetalCluster: {}, bareMetalNodePool: {} }),
      passes("two load balancer nodes", {
        bareMetalCluster: { [METAL_LB_POOL]: machines("10.30.2.31", "10.30.2.32") },
      }),
      ...BARE_METAL_CLUSTERS.map((kind) => passes(`two peers on a ${kind}`, { [kind]: bgp() })),
      cannotCheck("an unknown flag", { vmwareCluster: {}, ...pools(false, unknown) }),
      cannotCheck("unknown load balancer nodes", { bareMetalCluster: { [METAL_LB_POOL]: { nodeConfigs: unknown } } }),
      cannotCheck("unknown peers", { bareMetalCluster: bgp({ bgpPeerConfigs: unknown }) }),
    ],
    invalid: [
      fails(
        "two pools without the flag",
        { vmwareCluster: {}, ...pools(false, false) },
        METAL_LB,
        "has 2 node pools, and none enables it",
      ),
      fails("an omitted flag", { vmwareCluster: {}, ...pools(undefined) }, METAL_LB, "MetalLB has nowhere to run"),
      fails(
        "no flag on an advanced 1.32 cluster",
        { ...advancedOn("1.32.0"), ...pools(false) },
        METAL_LB,
        "has 1 node pool",
      ),
      fails(
        "one MetalLB node",
        { bareMetalCluster: { [METAL_LB_POOL]: machines("10.30.2.31") } },
        `${METAL_LB_POOL}.nodeConfigs`,
        "has 1 node",
      ),
      ...BARE_METAL_CLUSTERS.flatMap((kind) => [
        fails(
          `one BGP node on a ${kind}`,
          { [kind]: { ...bgp(), [BGP_POOL]: machines("10.30.2.31") } },
          `${BGP_POOL}.nodeConfigs`,
          "has 1 node",
        ),
        fails(
          `one peer on a ${kind}`,
          { [kind]: bgp({ bgpPeerConfigs: [{ asn: 65002, ipAddress: "10.30.0.1" }] }) },
          PEERS,
          "has 1 BGP peer",
        ),
      ]),
    ],
  },
  it,
);
