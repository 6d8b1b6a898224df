import type { Cluster } from "../../lib/model/cluster";
import { isAdvancedPreview } from "../../lib/model/cluster-facts";
import type { NodePool } from "../../lib/model/node-pool";
import { covers } from "../../lib/net/overlaps";
import type { Report } from "../../lib/rule/rule";
import { quote, withoutUrlCredentials } from "../../lib/util/printable";
import { list } from "../../lib/util/words";
import { changeOf, removedFrom } from "../../lib/changes/compare";
import { ifStale } from "../shared/stale";
import { checkFixed, checkFixedPools, ofGkectl, type Update } from "./fixed-fields";

export function checkVmwareCluster(update: Update): void {
  const { before, after, report } = update;
  for (const [what, flagOf] of [
    ["Controlplane V2", ({ controlPlane }: Cluster) => controlPlane.v2],
    ["Dataplane V2", ({ network }: Cluster) => network.dataplaneV2],
    ["advanced mode", ({ advanced }: Cluster) => advanced],
  ] as const) {
    if (flagOf(after).known === false && flagOf(before).known)
      report(flagOf(after), `${what} cannot change from true to false`);
  }
  // A provider sends a flag that is left out as false. A file that leaves it out means the release's default.
  if (after.dialect.throughProvider && after.advanced.absent && before.advanced.known)
    checkFixed(update, "advanced mode", "enableAdvancedCluster", {
      doubtful: "Google may ignore the provider's request to clear it",
    });
  checkControlPlane(update);
  checkLoadBalancer(update);
  checkStaticAddresses(update);
  if (after.kind === "admin") checkAdmin(update);
}

function checkControlPlane(update: Update): void {
  const { before, after } = update;
  if (update.mayChange("network.controlPlaneIPBlock") === true) return;
  const doubtful = update.mayChange("network.controlPlaneIPBlock.ips");
  if (doubtful !== true)
    checkFixed(update, "the control plane addresses", ({ network }) => network.controlPlaneBlock.ips, { doubtful });
  checkFixed(update, "the control plane gateway", ({ network }) => network.controlPlaneBlock.gateway);
  checkFixed(update, "the control plane netmask", ({ network }) => network.controlPlaneBlock.netmask);
  if (after.controlPlane.autoResize.known && before.controlPlane.autoResize.known) {
    const details = { doubtful: ofGkectl(after), fix: "Turn automatic resizing off first, or leave the size to it." };
    checkFixed(
      update,
      "under automatic resizing, the control plane's CPUs",
      ({ controlPlane }) => controlPlane.cpus,
      details,
    );
    checkFixed(
      update,
      "under automatic resizing, the control plane's memory",
      ({ controlPlane }) => controlPlane.memoryMb,
      details,
    );
  }
}

function checkLoadBalancer(update: Update): void {
  const { before, after, report } = update;
  const { block } = after.loadBalancer;
  const [oldMode, mode] = [before, after].map(({ loadBalancer }) => loadBalancer.modes.all?.[0]);
  if (oldMode && mode && oldMode !== mode && update.mayChange("loadBalancer.kind") !== true) {
    report(block, `the load balancer cannot change from ${oldMode} to ${mode}`, { aspect: mode });
  }
  if (after.version.known?.atLeast("1.32") || isAdvancedPreview(after))
    checkFixedPools(update, true, before.version.known?.before("1.32") === true && ifStale(before));
}

function checkAdmin(update: Update): void {
  const { before, after, report } = update;
  for (const [what, read] of [
    ["proxy", ({ proxy }: Cluster) => proxy.url],
    ["registry", ({ registry }: Cluster) => registry.address],
  ] as const) {
    if (before.dialect.isOwnFormat && read(after).known && read(before).absent)
      report(read(after), `a ${what} cannot be added`, { doubtful: ofGkectl(after) });
    if (read(after).absent && read(before).known && (after.dialect.isOwnFormat || what === "proxy"))
      report(read(after), `the ${what} cannot be removed`, { doubtful: ofGkectl(after) });
  }
  const host = (address: string | undefined): string | undefined => address?.slice(address.lastIndexOf("@") + 1);
  for (const [what, fieldOf, textOf] of [
    ["the proxy", ({ proxy }: Cluster) => proxy.url, ({ proxy }: Cluster) => proxy.url.known?.withoutCredentials],
    [
      "the registry address",
      ({ registry }: Cluster) => registry.address,
      ({ registry }: Cluster) => host(registry.address.known),
    ],
  ] as const) {
    const current = textOf(after);
    const old = current && textOf(before);
    if (old && old !== current)
      report(
        fieldOf(after),
        `${what} cannot change from ${quote(withoutUrlCredentials(old))} to ${quote(withoutUrlCredentials(current))}`,
        {
          was: [fieldOf(before)],
        },
      );
  }
}

function checkStaticAddresses(update: Update): void {
  const { before, after, report } = update;
  const [old, network] = [before.network, after.network];
  const { workerBlocks: blocks, workerIps, dhcp } = network;
  if (blocks.length && old.dhcp.known) report(blocks.field, "the IP mode cannot change from DHCP to static");
  if (old.workerBlocks.length && dhcp.known) {
    report(dhcp, "the IP mode cannot change from static to DHCP");
    return;
  }
  const kept = workerIps.all;
  const lost = kept ? removedFrom(old.workerIps, workerIps).filter((ip) => !covers(kept, ip)) : [];
  // The guides to Controlplane V2 have the admin cluster give up the addresses of the old control planes.
  const mayGiveUp = after.kind === "admin" && after.dialect.isOwnFormat && after.version.peek?.atLeast("1.29");
  if (lost.length > 0 && !mayGiveUp)
    report(blocks.field, `static addresses can only be added, and this update removes ${list(lost)}`, {
      fix: after.dialect.throughProvider
        ? undefined
        : "Keep them, or follow Google's guide to removing static addresses.",
      aspect: lost.join(),
      extent: { of: "removed addresses", amount: lost.length },
      was: lost,
      doubtful: !after.dialect.throughProvider ? "Google's own tools can remove unused ones" : ifStale(before),
    });

  const blockOf = new Map(
    old.workerBlocks.known.flatMap((block) => block.ips.known.map((ip) => [ip.canonical, block])),
  );
  for (const block of blocks.known) {
    const same = block.ips.known.map((ip) => blockOf.get(ip.canonical)).find((one) => one !== undefined);
    for (const part of ["gateway", "netmask"] as const) {
      const change = same && changeOf(same[part], block[part]);
      if (change) report(block[part], `the ${part} cannot change ${change}`, { was: [same[part]] });
    }
  }
  const hostnames = new Map(old.hosts.known.map(({ ip, hostname }) => [ip.known?.canonical, hostname]));
  for (const { ip, hostname } of network.hosts.known) {
    const was = ip.known && hostnames.get(ip.known.canonical);
    const change = was && changeOf(was, hostname);
    if (change)
      report(hostname, `the hostname of ${ip.known} cannot change ${change}`, {
        was: [was],
        doubtful: before.version.peek?.before("1.16")
          ? "a known issue has duplicates renamed before 1.16"
          : ofGkectl(after),
      });
  }
}

export function checkVmwarePool(before: NodePool, after: NodePool, report: Report): void {
  const change = after.autoscaling.block.present && changeOf(before.replicas, after.replicas);
  if (change) {
    report(after.replicas, `with autoscaling on, the replicas cannot change ${change}`, {
      fix: "Change the autoscaler's minimum and maximum instead.",
      was: [before.replicas],
      doubtful: ofGkectl(after),
    });
  }
}
