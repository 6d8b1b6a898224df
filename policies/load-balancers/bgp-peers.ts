import { pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { touching } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { count, list } from "../../lib/util/words";
import { checkValues } from "../shared/apply-rows";
import { ifNotWhole, showsCompanions } from "../shared/cluster-file-fields";
import { isNot, named } from "../shared/phrases";

const withBgp = (peerAsn: number): Record<string, unknown> => ({
  "loadBalancer.bgpLbConfig": { asn: 65001, bgpPeerConfigs: [{ asn: peerAsn, ipAddress: "10.30.0.1" }] },
});

export default defineRule({
  id: "bgp-peers",
  summary: "A BGP load balancer has valid ASNs, and an external peer for every control plane node.",
  finds: [
    "No peer, or no ASN.",
    "An ASN outside 1 to 4294967295, or a peer with the cluster's own ASN.",
    "A peer or a control plane VIP with an IPv6 address.",
    "A control plane node that no peer covers. A peer without `controlPlaneNodes` covers them all.",
    "A `controlPlaneNodes` entry that is no address.",
    "In a bmctl file: Services without a floating IP; as warnings, a single one, and advanced networking left off.",
  ],
  why: "Only external BGP is supported, and a control plane node without a session cannot advertise the VIP.",
  fix: "Give the cluster an ASN, and at least one peer in another autonomous system.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal" },
  sources: [pages.bareMetalBgp],
  example: { fails: { bareMetalAdminCluster: withBgp(65001) }, passes: { bareMetalAdminCluster: withBgp(65002) } },

  cluster(cluster, { report }) {
    const { block, asn, peers } = cluster.loadBalancer.bgp;
    if (!block.present) return;
    if (peers.length === 0) report(peers.field, "the BGP load balancer has no peer");
    const peerAsns = peers.known.map((peer) => peer.asn);
    for (const field of [asn, ...peerAsns])
      if (field.absent || field.malformed) report(field, isNot(field, "ASN", "a whole number"));
    checkValues(cluster, "bgp-peers", report);
    for (const peer of peers.flatMap(({ address }) => address).known)
      if (peer.family === 6)
        report(peer, `${peer.named} is IPv6, and the sessions run over IPv4`, { fix: "Give its IPv4 address." });
    for (const vip of cluster.loadBalancer.vips.known)
      if (vip.family === 6 && vip.role === "control plane VIP")
        report(vip, `${vip.named} is IPv6, which BGP load balancing does not support`, { fix: "Give it an IPv4 one." });
    const internal = peerAsns.filter(({ known }) => known && known === asn.known);
    if (internal[0]) {
      const where = list(internal.map(({ path }) => path));
      report(internal[0], `ASN ${asn} at ${where} is the cluster's own (${asn.path}), and only external BGP works`, {
        related: [asn, ...internal],
      });
    }
    checkCoverage(cluster, report);
    if (cluster.dialect.isOwnFormat) checkFile(cluster, report);
  },
});

function checkCoverage({ loadBalancer: { bgp }, controlPlane }: Cluster, report: Report): void {
  const listed = bgp.peers.flatMap(({ controlPlaneNodes }) => controlPlaneNodes);
  for (const entry of listed.entries) {
    if (entry.malformed) report(entry, isNot(entry, "node", "an IP address"), { fix: "Name the node by its address." });
  }
  const covered = listed.all;
  if (!covered?.length || bgp.peers.known.some(({ controlPlaneNodes }) => controlPlaneNodes.length === 0)) return;
  const nodes = controlPlane.nodeGroup.nodes.known;
  const peered = new Set(touching(nodes, covered));
  const alone = nodes.filter((node) => !peered.has(node));
  if (alone[0]) {
    const fix = "Add it to a peer's list of control plane nodes, or leave that list out.";
    report(bgp.peers.field, `no BGP peer covers control plane ${named(alone)}`, { fix, related: alone });
  }
}

/** Checks in a cluster file what the API sets up by itself. */
function checkFile(cluster: Cluster, report: Report): void {
  const { network, loadBalancer, companions } = cluster;
  if (network.advancedNetworking.known === false)
    report(network.advancedNetworking, "BGP needs advanced networking", {
      fix: "Set it to true.",
      edits: [{ field: network.advancedNetworking, value: true }],
      doubtful: "Google states no failure",
    });
  for (const { localAsn, peerAsn } of companions.known)
    if (peerAsn.known !== undefined && peerAsn.known === localAsn.known)
      report(peerAsn, `ASN ${peerAsn} is the cluster's own, and only external BGP works`, { related: [localAsn] });
  const floating =
    showsCompanions(cluster) && loadBalancer.pools.length
      ? companions.flatMap(({ floatingIps }) => floatingIps).length
      : undefined;
  if (floating === undefined || floating > 1) return;
  report(loadBalancer.bgp.block, `BGP for Services has ${count(floating, "floating IP")}`, {
    fix: "Give the cluster a NetworkGatewayGroup with two.",
    aspect: String(floating),
    doubtful: floating === 1 ? "two are only recommended" : ifNotWhole(cluster),
  });
}
