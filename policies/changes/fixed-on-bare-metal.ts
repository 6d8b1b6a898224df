import type { Cluster } from "../../lib/model/cluster";
import { list } from "../../lib/util/words";
import { ifStale } from "../shared/stale";
import { balancerOf } from "../../lib/model/cluster-facts";
import { checkFixed, checkFixedPools, type Update } from "./fixed-fields";

export function checkBareMetalCluster(update: Update): void {
  const { before, after, report } = update;
  if (!impliesAdvancedNetworking(before) || !impliesAdvancedNetworking(after))
    checkFixed(update, "advanced networking", "networkConfig.advancedNetworking");
  checkReferenceFields(update);
  checkFixedPools(update, false);
  // The API calls an admin cluster's service range fixed, and the file's reference lets any cluster widen its own.
  if (after.kind === "admin" && !(after.dialect.isOwnFormat && widens(before, after)))
    checkFixed(update, "the service range", ({ network }) => network.serviceRanges);
  if (after.kind === "admin") return;
  checkServiceRange(update);
  const [had, has] = [before, after].map(({ loadBalancer }) => loadBalancer.nodeGroup.nodes.length);
  if (
    had !== undefined &&
    has !== undefined &&
    had > 0 !== has > 0 &&
    !update.mayChange("spec.loadBalancer.nodePoolSpec")
  ) {
    report(after.loadBalancer.nodeGroup.block, `a load balancer node pool cannot be ${has > 0 ? "added" : "removed"}`, {
      // From 1.32 bmctl can add one.
      doubtful: has > 0 && ifStale(before),
    });
  }
}

/**
 * Checks what the reference of the cluster resource calls immutable. The guide to updates, for any client, defers to
 * it.
 */
function checkReferenceFields(update: Update): void {
  const { before, after, report } = update;
  const [oldMode, mode] = [before, after].map((one) =>
    one.kind === "admin" ? balancerOf(one) : one.loadBalancer.modes.all?.[0],
  );
  if (oldMode && mode && oldMode !== mode)
    report(after.loadBalancer.block, `the load balancer cannot change from ${oldMode} to ${mode}`, {
      aspect: mode,
    });
  checkFixed(update, "the proxy's bypass list", "proxy.noProxies");
}

/** The server turns the flag on for these, whatever the declaration says. */
function impliesAdvancedNetworking({ network, loadBalancer }: Cluster): boolean {
  return network.multiNic.peek === true || loadBalancer.bgp.block.peek === true;
}

function widens(before: Cluster, after: Cluster): boolean {
  const [old, ranges] = [before.network.serviceRanges.all, after.network.serviceRanges.all];
  return old?.length === ranges?.length && old?.every((one) => ranges?.some((range) => range.contains(one))) === true;
}

function checkServiceRange({ before, after, report }: Update): void {
  const [old, current] = [before.network.serviceRanges.all, after.network.serviceRanges];
  const ranges = current.all;
  if (old?.length && ranges?.length && !widens(before, after)) {
    report(current.field, `the service range can widen, but not change from ${list(old)} to ${list(ranges)}`, {
      related: ranges,
      was: old,
    });
  }
}
