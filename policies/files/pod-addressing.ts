import { docs } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { poolOf, type Companion } from "../../lib/model/companion";
import type { Field } from "../../lib/model/field";
import type { NodePool } from "../../lib/model/node-pool";
import { subnetOf } from "../../lib/net/ip-range";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { bmctlSpec, companionsOfKind, ifNotWhole, showsCompanions } from "../shared/cluster-file-fields";
import { skipsCheck } from "../shared/pod-range-check";
import { isNot } from "../shared/phrases";

export default defineRule({
  id: "pod-addressing",
  summary: "A bmctl cluster in flat mode or with dual stack has a ClusterCIDRConfig that fits it.",
  finds: [
    "Flat mode or dual stack without a ClusterCIDRConfig, or with a malformed range in it.",
    "In island mode, an IPv4 range there that is not the cluster's pod range.",
    "A slice that is too small for the pods per node, or larger than its range.",
    "No IPv4 pod range, a flat family that no ClusterCIDRConfig has, or a range under the other family's key.",
    "A pool's own pod density before 1.33, or outside flat mode and dual stack.",
    "As warnings: a flat range without BGP that cannot be in the nodes' subnet, an IPv6 range without dual stack, IPv4 and IPv6 slices of different sizes, an IPv6 entry among the pod ranges, and no address pool with both families.",
  ],
  why: "Nodes get their pod addresses from that object, and none of it can change after creation. A `kubectl` listing of clusters does not show the object, so it is not asked for there.",
  fix: "Give the cluster a ClusterCIDRConfig in its namespace, with a range for each family.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal", ownFormats: true },
  sources: [
    docs.bareMetal("how-to/flat-network"),
    docs.bareMetal("how-to/dual-stack-networking"),
    docs.bareMetal("how-to/pod-density-override"),
  ],
  example: {
    fails: { bmctlCluster: { "spec.clusterNetwork.flatIPv4": true, header: { sshPrivateKeyPath: "id_rsa" } } },
    passes: {
      bmctlCluster: {
        "spec.clusterNetwork.flatIPv4": true,
        beside: [{ kind: "ClusterCIDRConfig", spec: { ipv4: { cidr: "10.31.0.0/16", perNodeMaskSize: 24 } } }],
      },
    },
  },

  cluster(cluster, { report }) {
    if (!showsCompanions(cluster)) return;
    const { isFlat, serviceRanges } = cluster.network;
    const configs = companionsOfKind(cluster, "ClusterCIDRConfig");
    const ipv6 = serviceRanges.known.find(({ family }) => family === 6);
    const cause = isFlat.known ? isFlat : ipv6;
    if (cause && configs.length === 0)
      report(cause, `${isFlat.known ? "flat mode" : "dual stack"} needs a ClusterCIDRConfig, and there is none`, {
        doubtful: ifNotWhole(cluster),
      });
    else checkFamilies(cluster, configs, report);
    for (const config of configs) checkConfig(cluster, config, report);
    const pods = cluster.network.podRanges;
    if (pods.all?.length && pods.all.every(({ family }) => family === 6))
      report(pods.field, "the cluster has no IPv4 pod range", { fix: "Give it one, with dual stack too." });
    else if (ipv6) checkDualStack(cluster, report);
  },

  poolOf(pool, cluster, { report }) {
    const density = bmctlSpec(pool).at("nodeConfigOverride.podDensity").integer("maxPodsPerNode");
    if (density.absent && showsCompanions(cluster) && mayHaveOwnDensity(cluster))
      for (const config of configsOf(pool, cluster)) checkSlices(cluster, config, false, report);
    if (density.known === undefined) return;
    const { version, network } = cluster;
    const fix = "Remove the override.";
    if (version.known?.before("1.33"))
      report(density, `a pool has a pod density of its own from 1.33, and its cluster is on ${version.known}`, { fix });
    else if (network.isFlat.known === false && network.serviceRanges.all?.every(({ family }) => family === 4))
      report(density, "a pool has a pod density of its own only in flat mode or with dual stack", { fix });
    else if (showsCompanions(cluster) && !skipsCheck(pool) && !skipsCheck(cluster))
      checkRoomFor(density, pool, cluster, report);
  },
});

/** No subnet is this large. */
const WIDEST_SUBNET = 8;

function checkFamilies(cluster: Cluster, configs: readonly Companion[], report: Report): void {
  const { isFlat, serviceRanges } = cluster.network;
  const [first] = configs;
  if (!first) return;
  const ipv6 = serviceRanges.known.find(({ family }) => family === 6);
  for (const [key, family, cause] of [
    ["ipv4", 4, isFlat.known ? isFlat : undefined],
    ["ipv6", 6, ipv6],
  ] as const) {
    if (cause && configs.every((config) => config.spec.block(key).absent))
      report(cause, `no ClusterCIDRConfig gives the pods an IPv${family} range`, { doubtful: ifNotWhole(cluster) });
    for (const range of configs.flatMap((config) => config[key].range.known ?? []))
      if (range.family !== family)
        report(range, `${range} is no IPv${family} range`, { fix: `Move it out of ${key}.` });
      else if (family === 6 && serviceRanges.all && !ipv6)
        report(range, `${range.named} is IPv6, and the cluster is not dual stack`, {
          fix: "Give the cluster an IPv6 service range too, or remove this.",
          doubtful: "Google states no failure",
        });
  }
  const hasBgp = companionsOfKind(cluster, "FlatIPMode").some(({ announcesIpv4 }) => announcesIpv4.known !== false);
  const node = isFlat.known && !hasBgp && cluster.controlPlane.nodeGroup.nodes.known.find(({ family }) => family === 4);
  for (const range of node ? configs.flatMap(({ ipv4 }) => ipv4.range.known ?? []) : [])
    if (node && range.family === 4 && !subnetOf(node, WIDEST_SUBNET).overlaps(range))
      report(range, `without BGP, ${range.named} must be in the subnet of ${node.named}`, {
        fix: "Take the range from the nodes' subnet, or announce it with a FlatIPMode.",
        related: [node],
        doubtful: "the nodes may have a second network in that range",
      });
}

/** Gives the ClusterCIDRConfigs that select the pool by its name. */
function configsOf({ name }: NodePool, cluster: Cluster): Companion[] {
  const configs = companionsOfKind(cluster, "ClusterCIDRConfig");
  return configs.filter((config) => name.peek !== undefined && poolOf(config) === name.peek);
}

function checkRoomFor(density: Field<number>, pool: NodePool, cluster: Cluster, report: Report): void {
  const configs = companionsOfKind(cluster, "ClusterCIDRConfig");
  const own = configsOf(pool, cluster);
  const slices = (own.length > 0 ? own : configs).flatMap(({ ipv4 }) => (ipv4.slice.absent ? [] : ipv4.slice));
  if (slices.length > 0 && slices.every(({ known }) => known !== undefined && 2 ** (32 - known) < (density.known ?? 0)))
    report(
      density,
      `no ClusterCIDRConfig${own.length > 0 ? " of this pool" : ""} gives a node room for ${density} pods`,
      {
        fix: "Give this pool one with a shorter prefix.",
        related: slices,
      },
    );
}

const mayHaveOwnDensity = ({ version }: Cluster): boolean => version.known?.atLeast("1.33") === true;

function checkSlices(cluster: Cluster, { ipv4, ipv6 }: Companion, mayBeForOthers: boolean, report: Report): void {
  const { maxPodsPerNode } = cluster.network;
  const pods = maxPodsPerNode.known;
  for (const [{ slice }, bits] of [
    [ipv4, 32],
    [ipv6, 128],
  ] as const)
    if (slice.known !== undefined && pods !== undefined && 2 ** (bits - slice.known) < pods && !skipsCheck(cluster))
      report(slice, `a /${slice.known} for each node cannot hold ${pods} pods`, {
        fix: "Use a shorter prefix.",
        related: [maxPodsPerNode],
        doubtful: mayBeForOthers && "the pool that it selects may have a pod density of its own",
      });
}

function checkConfig(cluster: Cluster, config: Companion, report: Report): void {
  const [{ network, name }, { ipv4, ipv6, isForSomeNodes }] = [cluster, config];
  // A config that names a worker pool is held against that pool's density.
  const isOfPool = ![undefined, name.peek, `${name.peek}-lb`].includes(poolOf(config));
  if (!isOfPool || !mayHaveOwnDensity(cluster))
    checkSlices(cluster, config, isForSomeNodes && mayHaveOwnDensity(cluster), report);
  for (const { range, slice } of [ipv4, ipv6]) {
    if (range.malformed) report(range, isNot(range, "the range", "a CIDR"));
    if (slice.known !== undefined && slice.known < (range.known?.prefix ?? 0))
      report(slice, `a /${slice.known} for each node is larger than the whole range, ${range}`, {
        fix: "Use a longer prefix.",
        related: [range],
      });
  }
  const island =
    network.isFlat.known === false ? network.podRanges.all?.filter(({ family }) => family === 4) : undefined;
  const range = ipv4.range.known;
  if (range && island?.length && !island.some(({ canonical }) => canonical === range.canonical))
    report(range, `in island mode range ${range} must be the pod range ${list(island)}`, {
      fix: "Give both one range.",
      related: island,
    });
  if (
    ipv4.slice.known !== undefined &&
    ipv6.slice.known !== undefined &&
    32 - ipv4.slice.known !== 128 - ipv6.slice.known
  ) {
    report(ipv6.slice, `a /${ipv6.slice.known} is not as large as the IPv4 slice, a /${ipv4.slice.known}`, {
      fix: `Use ${ipv4.slice.known + 96}.`,
      related: [ipv4.slice],
      doubtful: "one of Google's examples has it",
    });
  }
}

function checkDualStack({ network, loadBalancer }: Cluster, report: Report): void {
  const doubtful = "Google states no failure";
  for (const range of network.podRanges.known)
    if (range.family === 6)
      report(range, `${range.named} is IPv6, which belongs in the ClusterCIDRConfig`, {
        fix: "Remove it here.",
        doubtful,
      });
  const families = loadBalancer.pools.all?.map(
    ({ ranges }) => ranges.all && new Set(ranges.all.map(({ family }) => family)).size,
  );
  if (families?.length && families.every((count) => count === 1))
    report(loadBalancer.pools.field, "no address pool has both IPv4 and IPv6 addresses", {
      fix: "Give one pool both.",
      doubtful,
    });
}
