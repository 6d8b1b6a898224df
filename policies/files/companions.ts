import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { poolOf, type Companion } from "../../lib/model/companion";
import type { Field } from "../../lib/model/field";
import { defineRule, type Report } from "../../lib/rule/rule";
import { duplicates } from "../../lib/util/objects";
import { quote } from "../../lib/util/printable";
import { companionsOfKind, ifNotWhole, showsCompanions } from "../shared/cluster-file-fields";

/** The server gives this label to the peers that it makes from the control plane's. */
const DEFAULT_PEER = "cluster.baremetal.gke.io/default-peer";

const group = (name: string, host: number): Record<string, unknown> => ({
  kind: "NetworkGatewayGroup",
  metadata: { name },
  spec: { floatingIPs: [`10.30.2.${host}`] },
});
const withGroups = (second: string): Record<string, unknown> => ({
  "spec.clusterNetwork.advancedNetworking": true,
  beside: [group("default", 50), group(second, 51)],
});

export default defineRule({
  id: "companions",
  summary: "The objects beside a bmctl cluster have what they need of each other and of their cluster.",
  finds: [
    "Two objects of one kind with one name.",
    "A `peerSelector` that picks no BGPPeer, or a ClusterCIDRConfig for a pool that the cluster lacks.",
    "A FlatIPMode that announces a family which is not flat, or that has no floating IP to do it from.",
    "A NetworkGatewayGroup without an address, or with an IPv6 one.",
    "As warnings: a peer that names no group in sight or has another ASN than its cluster, a BGPLoadBalancer without BGP, and advanced networking left off.",
  ],
  why: "These objects find each other by names and labels, and one that finds nothing leaves the cluster without routes. Something missing blocks only where the file holds more than the Cluster object, since otherwise the rest may be applied from elsewhere.",
  fix: "Make the names and labels agree.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal", ownFormats: true },
  sources: [
    pages.bareMetalBgp,
    docs.bareMetal("how-to/flat-bgp-network"),
    docs.bareMetal("how-to/flat-network"),
    docs.bareMetal("how-to/egress-nat"),
    docs.kubernetes("overview/working-with-objects/names"),
  ],
  example: { fails: { bmctlCluster: withGroups("default") }, passes: { bmctlCluster: withGroups("rack-b") } },

  cluster(cluster, { report }) {
    if (!showsCompanions(cluster) || cluster.companions.items.length === 0) return;
    checkNames(cluster, report);
    checkGroups(cluster, report);
    checkPeers(cluster, report);
    for (const mode of companionsOfKind(cluster, "FlatIPMode")) checkFlatMode(cluster, mode, report);
    for (const balancer of companionsOfKind(cluster, "BGPLoadBalancer")) {
      if (cluster.loadBalancer.bgp.block.present === false)
        report(balancer.name, "a BGPLoadBalancer does nothing without BGP load balancing", {
          fix: "Remove it, or give the load balancer the type bgp.",
          doubtful: "Google states no failure",
        });
      // Without any BGPPeer, Services use the control plane's peers.
      else if (companionsOfKind(cluster, "BGPPeer").length > 0) checkSelector(cluster, balancer, report);
    }
  },

  finalTotals(cluster, family, { report }) {
    if (!showsCompanions(cluster)) return;
    for (const config of companionsOfKind(cluster, "ClusterCIDRConfig")) {
      const [{ nodeSelector }, wanted] = [config, poolOf(config)];
      // The server names the pools of the control plane and of the load balancer after the cluster.
      if (wanted === undefined || [cluster.name.known, `${cluster.name.known}-lb`].includes(wanted)) continue;
      if (
        cluster.name.known &&
        family.sum(({ name }) => (name.gap ? undefined : Number(name.peek === wanted))).exact === 0
      )
        report(
          nodeSelector,
          `the ClusterCIDRConfig is for the pool ${quote(wanted)}, which the cluster does not have`,
          {
            fix: "Name one of its pools, or creation waits for such a node for ever.",
            doubtful: family.pools === 0 && "no pool of the cluster is in sight",
          },
        );
    }
  },
});

function checkNames({ companions }: Cluster, report: Report): void {
  const named = companions.known.filter(({ name }) => name.known !== undefined);
  const keyOf = ({ kind, name, namespace }: Companion): string => `${kind} ${name.peek} ${namespace.peek}`;
  for (const [first, ...others] of duplicates(named, keyOf)) {
    // A copy of the same object, as in a base and its rendered form, changes nothing.
    const second = others.find(({ spec }) => JSON.stringify(spec.raw) !== JSON.stringify(first.spec.raw));
    if (second)
      report(second.name, `two ${first.kind} objects are named ${first.name}, so one takes the place of the other`, {
        fix: "Give each a name of its own.",
        related: [first.name],
      });
  }
}

function checkGroups(cluster: Cluster, report: Report): void {
  const { advancedNetworking } = cluster.network;
  const groups = companionsOfKind(cluster, "NetworkGatewayGroup");
  const hasBgp = cluster.loadBalancer.bgp.block.present;
  for (const { floatingIps } of groups) {
    // `bgp-peers` reports a load balancer that has no floating IP at all.
    if (floatingIps.length === 0 && (hasBgp === false || groups.some((other) => other.floatingIps.length)))
      report(floatingIps.field, "the NetworkGatewayGroup has no floating IP", { fix: "Give it at least one." });
    for (const ip of floatingIps.known)
      if (ip.family === 6)
        report(ip, `${ip.named} is IPv6, and both BGP sessions and egress gateways use IPv4`, {
          fix: "Give an IPv4 address from a subnet of the nodes.",
        });
  }
  if (groups.length > 0 && hasBgp === false && advancedNetworking.known === false)
    report(advancedNetworking, "a NetworkGatewayGroup needs advanced networking", {
      fix: "Set it to true.",
      edits: [{ field: advancedNetworking, value: true }],
      doubtful: "Google states no failure",
    });
}

function checkPeers(cluster: Cluster, report: Report): void {
  const { asn } = cluster.loadBalancer.bgp;
  const groups = companionsOfKind(cluster, "NetworkGatewayGroup").map(({ name }) => name.known);
  for (const { localAsn, gatewayRefs } of companionsOfKind(cluster, "BGPPeer")) {
    const missing = groups.includes(undefined) ? undefined : gatewayRefs.peek?.find((name) => !groups.includes(name));
    if (missing !== undefined)
      report(gatewayRefs, `the peer names the NetworkGatewayGroup ${quote(missing)}, and there is none of that name`, {
        fix: "Name one of the cluster's groups.",
        doubtful: "a group may also be made in the running cluster",
      });
    if (asn.known !== undefined && localAsn.known !== undefined && localAsn.known !== asn.known)
      report(localAsn, `ASN ${localAsn} is not the cluster's, ${asn}`, {
        fix: "Give the peer the cluster's ASN as its local one.",
        related: [asn],
        doubtful: "Google states no failure",
      });
  }
}

function checkFlatMode(cluster: Cluster, mode: Companion, report: Report): void {
  const { isFlat, serviceRanges } = cluster.network;
  const { announcesIpv4, announcesIpv6 } = mode;
  const unfit = (field: Field<boolean>, why: string, fix: string): void =>
    report(field, `BGP cannot announce these pod ranges, since ${why}`, { fix });
  if (announcesIpv4.known && isFlat.known === false)
    unfit(announcesIpv4, "IPv4 is in island mode", "Set flatIPv4 to true, or this to false.");
  if (announcesIpv6.known && serviceRanges.all?.every(({ family }) => family === 4))
    unfit(announcesIpv6, "the cluster has no IPv6", "Give it an IPv6 service range, or set this to false.");
  if (!announcesIpv4.known && !announcesIpv6.known) return;
  checkSelector(cluster, mode, report);
  const isReported = cluster.loadBalancer.bgp.block.present !== false;
  if (!isReported && companionsOfKind(cluster, "NetworkGatewayGroup").length === 0)
    report(mode.name, "flat mode with BGP has no NetworkGatewayGroup to peer from", {
      fix: "Add one named default, with two floating IPs.",
      doubtful: ifNotWhole(cluster),
    });
}

function checkSelector(cluster: Cluster, { kind, peerSelector, name }: Companion, report: Report): void {
  const wanted = Object.entries(peerSelector.peek ?? {});
  if (peerSelector.gap || (!peerSelector.peek && peerSelector.raw !== undefined)) return;
  if (wanted.some(([key]) => key === DEFAULT_PEER) && cluster.loadBalancer.bgp.block.present !== false) return;
  const mayMatch = ({ labels }: Companion): boolean =>
    wanted.every(
      ([key, value]) =>
        !labels.all || labels.all.some((one) => one.key.known === key && (one.value.known ?? value) === value),
    );
  if (companionsOfKind(cluster, "BGPPeer").some(mayMatch)) return;
  report(wanted.length > 0 ? peerSelector : name, `the ${kind} picks no BGPPeer`, {
    fix: "Give a BGPPeer the labels that its peerSelector has.",
    doubtful: ifNotWhole(cluster),
  });
}
