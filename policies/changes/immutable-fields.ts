import { defineRule, type Report } from "../../lib/rule/rule";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvancedPreview } from "../../lib/model/cluster-facts";
import type { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import { covers } from "../../lib/net/overlaps";
import { quote } from "../../lib/util/printable";
import { list } from "../../lib/util/words";
import { changeOf, listChangeOf, removedFrom } from "../shared/differences";
import { docs, pages } from "../shared/sources";

export default defineRule({
  id: "immutable-fields",
  summary: "An update changes no field that is fixed at creation.",
  finds: [
    "On both platforms: pod and service ranges, VIPs and advanced networking. A bare metal user cluster's service range may widen.",
    "On VMware: the load balancer's kind and node ports, control plane replicas and addresses, the IP mode, DNS and NTP settings, vCenter placement and VM tracking; on an admin cluster also the vCenter network, the proxy, the registry and the control plane's size.",
    "On VMware: a removed static address or a changed gateway or netmask; a removed pool address from 1.32; Controlplane V2, Dataplane V2 or advanced mode turned off.",
    "On bare metal: pods per node, a removed or edited address pool, and an added or removed load balancer pool.",
  ],
  why: "The providers plan these as ordinary updates, and the server refuses them during apply. A field is compared only where both states give it.",
  fix: "Restore the previous value. If Google documents a migration, make it with its own tools and then refresh; otherwise create a new cluster.",
  level: "mandatory",
  severity: "critical",
  basis: "platform",
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    docs.bareMetal("how-to/update-clusters"),
    pages.bareMetalLayer2,
    pages.bareMetalUserGuide,
  ],
  example: {
    before: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/16"] } },
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/17"] } },
    passes: { vmwareCluster: { description: "Storefront workloads" } },
  },

  change(after, before, { report }) {
    if (after.kind === "pool" || before.kind === "pool" || after.resource.replacedBy) return;
    const [olds, currents] = [before, after].map((cluster) => fixedFields(cluster, before, after));
    currents?.forEach(([what, current], index) => {
      const old = olds?.[index]?.[1];
      if (current instanceof List && old instanceof List) {
        const change = listChangeOf(old, current);
        if (change) report(current.field, `${what} cannot change ${change}`, { related: current.entries });
      } else if (!(current instanceof List) && old && !(old instanceof List)) {
        const change = changeOf(old, current);
        if (change) report(current, `${what} cannot change ${change}`);
      }
    });
    if (after.platform === "vmware") checkVmware(before, after, report);
    else checkBareMetal(before, after, report);
  },
});

type Fixed = readonly [what: string, Field<unknown> | List<unknown>];

/** The fields of one state that this change must leave as they are. */
function fixedFields(cluster: Cluster, before: Cluster, after: Cluster): Fixed[] {
  const { platform, kind, network, loadBalancer, controlPlane, vcenter } = cluster;
  const when = (condition: boolean, ...fields: Fixed[]): Fixed[] => (condition ? fields : []);
  const { gateway, netmask, ips } = network.controlPlaneBlock;
  const migratesToV2 = before.controlPlane.v2.value === false && after.controlPlane.v2.value === true;
  const mayUpgrade = changeOf(before.version, after.version) !== undefined || after.version.gap !== undefined;
  const mayGrow =
    (mayUpgrade || migratesToV2) && before.controlPlane.replicas.value === 1 && after.controlPlane.replicas.value !== 1;
  const setsDensity = !before.network.maxPodsPerNode.defaulted && !after.network.maxPodsPerNode.defaulted;
  return [
    ["the pod range", network.podRanges],
    ...when(platform === "vmware" || kind === "admin", ["the service range", network.serviceRanges]),
    ...when(setsDensity, ["pods per node", network.maxPodsPerNode]),
    ...when(!impliesAdvancedNetworking(before) || !impliesAdvancedNetworking(after), [
      "advanced networking",
      network.advancedNetworking,
    ]),
    ["the ingress VIP", loadBalancer.ingressVip],
    ...when(
      !migratesToV2,
      ["the control plane VIP", loadBalancer.controlPlaneVip],
      ...Object.values(loadBalancer.nodePorts).map((port): Fixed => ["a node port", port]),
    ),
    // A control plane may grow only as it moves to Controlplane V2, or is upgraded to an advanced cluster.
    ...when(
      !mayGrow,
      ["the number of control plane replicas", controlPlane.replicas],
      ["the control plane addresses", ips],
    ),
    ["the control plane gateway", gateway],
    ["the control plane netmask", netmask],
    ["the DNS servers", network.dnsServers],
    ["the NTP servers", network.ntpServers],
    ["the DNS search domains", network.dnsSearchDomains],
    ["VM tracking", cluster.vmTracking],
    ...[...vcenter.placement, vcenter.datastore].map((field): Fixed => ["vCenter placement", field]),
    ...when(
      platform === "vmware" && kind === "admin",
      ["the control plane's CPUs", controlPlane.cpus],
      ["the control plane's memory", controlPlane.memoryMb],
      ["the vCenter network", network.vcenterNetwork],
      ["the registry address", cluster.registry.address],
      ["the proxy's bypass list", cluster.proxy.bypass],
    ),
  ];
}

/** The server turns the flag on for these, whatever the declaration says. */
function impliesAdvancedNetworking({ network, loadBalancer }: Cluster): boolean {
  return network.multiNic.value === true || loadBalancer.bgp.block.value === true;
}

function checkVmware(before: Cluster, after: Cluster, report: Report): void {
  const [oldMode, mode] = [before, after].map(({ loadBalancer }) => loadBalancer.modes.all?.[0]);
  if (oldMode && mode && oldMode !== mode && !(oldMode === "F5" && mode === "manual")) {
    report(after.loadBalancer.block, `the load balancer cannot change from ${oldMode} to ${mode}`, { aspect: mode });
  }
  const [oldProxy, proxy] = [before, after].map((cluster) => cluster.proxy.url.known?.withoutCredentials);
  if (oldProxy && proxy && oldProxy !== proxy) {
    report(after.proxy.url, `the proxy cannot change from ${quote(oldProxy)} to ${quote(proxy)}`);
  }
  for (const [what, flagOf] of [
    ["Controlplane V2", ({ controlPlane }: Cluster) => controlPlane.v2],
    ["Dataplane V2", ({ network }: Cluster) => network.dataplaneV2],
    ["advanced mode", ({ advanced }: Cluster) => advanced],
  ] as const) {
    if (flagOf(before).known && flagOf(after).known === false)
      report(flagOf(after), `${what} cannot change from true to false`);
  }
  checkStaticAddresses(before, after, report);
  if (after.version.known?.atLeast("1.32") || isAdvancedPreview(after)) checkPools(before, after, report);
}

function checkStaticAddresses({ network: old }: Cluster, { network }: Cluster, report: Report): void {
  const { workerBlocks: blocks, workerIps, dhcp } = network;
  if (old.dhcp.known && blocks.length) report(blocks.field, "the IP mode cannot change from DHCP to static");
  if (old.workerBlocks.length && dhcp.known) {
    report(dhcp, "the IP mode cannot change from static to DHCP");
    return;
  }
  const kept = workerIps.all;
  const lost = kept ? removedFrom(old.workerIps, workerIps).filter((ip) => !covers(kept, ip)) : [];
  if (lost.length > 0)
    report(blocks.field, `static addresses can only be added, and this update removes ${list(lost)}`, {
      aspect: lost.join(),
    });

  const blockOf = new Map(
    old.workerBlocks.known.flatMap((block) => block.ips.known.map((ip) => [ip.canonical, block])),
  );
  for (const block of blocks.known) {
    const same = block.ips.known.map((ip) => blockOf.get(ip.canonical)).find((one) => one !== undefined);
    for (const part of ["gateway", "netmask"] as const) {
      const change = same && changeOf<unknown>(same[part], block[part]);
      if (change) report(block[part], `the ${part} cannot change ${change}`);
    }
  }
}

function checkBareMetal(before: Cluster, after: Cluster, report: Report): void {
  const [old, current] = [before.network.serviceRanges.all, after.network.serviceRanges];
  const ranges = current.all;
  if (after.kind === "user" && old?.length && ranges?.length) {
    const widens = old.length === ranges.length && old.every((one) => ranges.some((range) => range.contains(one)));
    if (!widens)
      report(current.field, `the service range can widen, but not change from ${list(old)} to ${list(ranges)}`, {
        related: ranges,
      });
  }
  const [had, has] = [before, after].map(({ loadBalancer }) => loadBalancer.nodeGroup.nodes.length);
  if (after.kind === "user" && had !== undefined && has !== undefined && had > 0 !== has > 0) {
    report(after.loadBalancer.nodeGroup.block, `a load balancer node pool cannot be ${has > 0 ? "added" : "removed"}`);
  }
  checkPools(before, after, report);
}

function checkPools(before: Cluster, { platform, loadBalancer: { pools } }: Cluster, report: Report): void {
  const byName = new Map(pools.known.map((pool) => [pool.name.known, pool]));
  for (const old of before.loadBalancer.pools.known) {
    const name = old.name.known;
    const pool = byName.get(name);
    if (name === undefined || (!pool && (!pools.all || byName.has(undefined)))) continue;
    if (!pool) {
      report(pools.field, `address pool ${old.name} cannot be removed or renamed`, { aspect: name });
      continue;
    }
    const kept = pool.ranges.all;
    const onlyGrows = platform === "vmware" && kept && old.ranges.known.every((range) => covers(kept, range));
    const change = onlyGrows ? undefined : listChangeOf(old.ranges, pool.ranges);
    if (change) {
      const fix = "Restore its addresses, and put new ones in a new pool.";
      report(pool.ranges.field, `address pool ${old.name} cannot change ${change}`, {
        fix,
        related: pool.ranges.entries,
      });
    }
  }
}
