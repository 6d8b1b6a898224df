import { list } from "../../lib/util/words";
import { ifStale } from "../shared/differences";
import { Update } from "./update";

const STORAGE = [
  ["storage.lvpNodeMountsConfig", "path"],
  ["storage.lvpNodeMountsConfig", "storageClass"],
  ["storage.lvpShareConfig.lvpConfig", "path"],
  ["storage.lvpShareConfig.lvpConfig", "storageClass"],
] as const;

export function checkBareMetalCluster(update: Update): void {
  const { before, after, report } = update;
  update.fixed("the control plane VIP", ({ loadBalancer }) => loadBalancer.controlPlaneVip);
  if (
    after.dialect.isOwnFormat ||
    (!before.network.maxPodsPerNode.defaulted && !after.network.maxPodsPerNode.defaulted)
  )
    update.fixed("pods per node", ({ network }) => network.maxPodsPerNode);
  checkReferenceFields(update);
  update.fixedPools(false);
  if (after.kind === "admin") {
    update.fixed("the service range", ({ network }) => network.serviceRanges);
    return;
  }
  checkServiceRange(update);
  const [had, has] = [before, after].map(({ loadBalancer }) => loadBalancer.nodeGroup.nodes.length);
  if (
    had !== undefined &&
    has !== undefined &&
    had > 0 !== has > 0 &&
    !(has > 0 && update.mayMigrate && after.version.known?.atLeast("1.32"))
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
  const [oldMode, mode] = [before, after].map(
    ({ kind, loadBalancer: { modes } }) => modes.all && (modes.all[0] ?? (kind === "admin" ? "MetalLB" : undefined)),
  );
  if (oldMode && mode && oldMode !== mode)
    report(after.loadBalancer.block, `the load balancer cannot change from ${oldMode} to ${mode}`, {
      aspect: mode,
    });
  update.fixed("the control plane port", ({ loadBalancer }) => loadBalancer.controlPlanePort);
  update.fixed("multiple network interfaces", ({ network }) => network.multiNic);
  for (const [block, key] of STORAGE) update.fixed("local storage", ({ root }) => root.at(block).text(key));
  update.fixed("local storage", ({ root }) => root.at("storage.lvpShareConfig").nonZero("sharedPathPvCount"));
  update.fixed("the proxy's bypass list", ({ proxy }) => proxy.bypassList);
  update.fixed("the package repository setting", ({ root, kind, dialect }) =>
    root
      .when(kind === "user" || dialect.isOwnFormat)
      .block("osEnvironmentConfig")
      .flag("packageRepoExcluded"),
  );
}

function checkServiceRange({ before, after, report }: Update): void {
  const [old, current] = [before.network.serviceRanges.all, after.network.serviceRanges];
  const ranges = current.all;
  if (!old?.length || !ranges?.length) return;
  if (old.length !== ranges.length || !old.every((one) => ranges.some((range) => range.contains(one)))) {
    report(current.field, `the service range can widen, but not change from ${list(old)} to ${list(ranges)}`, {
      related: ranges,
      was: old,
    });
  }
}
