import { servesIngress, usesMode } from "../../lib/model/load-balancer";
import { gapsIn } from "../../lib/net/free-range";
import { IpRange } from "../../lib/net/ip-range";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "ingress-vip-in-pool",
  summary: "The ingress VIP lies in one of the cluster's address pools.",
  why: "The bundled load balancer only announces addresses from its pools, so ingress would never come up.",
  fix: "Add the VIP to a pool as a /32, or pick a VIP from a pool.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareMetalLb, pages.bareMetalLayer2],
  example: {
    fails: { vmwareCluster: { "loadBalancer.vipConfig.ingressVip": "10.20.2.99" } },
    passes: { vmwareCluster: { "loadBalancer.vipConfig.ingressVip": "10.20.2.100" } },
  },

  cluster({ loadBalancer }, { report }) {
    if (!servesIngress(loadBalancer) || !(usesMode(loadBalancer, "MetalLB") || usesMode(loadBalancer, "BGP"))) return;
    const vip = loadBalancer.ingressVip.known;
    const pools = loadBalancer.poolRanges.all;
    // Having no address at all is a finding of address-pools.
    if (vip && pools?.length && !pools.some((pool) => pool.contains(vip))) {
      report(vip, `${vip.named} is in none of the pools (${list(pools)})`, {
        edits: [{ field: vip, search: (taken) => freeIn(pools, taken), because: "which is free in one of its pools" }],
      });
    }
  },
});

/** Gives the first free address of each stretch. Some networks drop one that ends in 0 or 255. */
function* freeIn(pools: readonly IpRange[], taken: readonly IpRange[]): Generator<IpRange> {
  const others = taken.filter((one) => !pools.includes(one));
  for (const { first, last } of gapsIn(pools, others)) {
    const free = [first, first + 1n, first + 2n].find((one) => one <= last && (one + 1n) % 256n > 1n);
    if (free !== undefined) yield new IpRange(free, free);
  }
}
