import type { Address } from "../../lib/model/address";
import { inheritedVcenter } from "../../lib/model/cluster-facts";
import { List } from "../../lib/model/list";
import { label } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";
import { overlapsBetween } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { freeRangeFor } from "../shared/free-range";
import { located } from "../shared/phrases";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "cidr-overlap",
  summary: "Pod and service ranges overlap neither each other nor any address that the cluster must reach.",
  finds: [
    "A pod range that overlaps the service range.",
    "Either range over the cluster's nodes, gateways, VIPs or address pools, or its DNS, NTP, vCenter or F5 address.",
    "Either range over a node of the cluster's pools, or a node or VIP of another cluster of its site.",
  ],
  why: "Traffic to an address in either range never leaves the cluster. Pod and service ranges are not compared between clusters, and Google's own address plans reuse them.",
  fix: "Choose ranges that share no address; neither can change after creation.",
  level: "mandatory",
  severity: "critical",
  basis: "platform",
  sources: [pages.vmwareAddressPlan, pages.vmwareUserConfig, pages.bareMetalNetwork],
  example: {
    fails: { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": ["192.168.240.0/24"] } },
    passes: { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": ["10.96.0.0/20"] } },
  },

  cluster({ root, network, ranges, held, gateways, vcenter, loadBalancer }, { report }) {
    const reached = [held, gateways, network.dnsServers, network.ntpAddresses, vcenter.ip, loadBalancer.f5.ip];
    reportOverlaps(network.serviceRanges.known, network.podRanges.known, report);
    reportOverlaps(ranges.known, List.join(root, reached).known, report);
  },

  userOf(user, admin, { report }) {
    const vcenter = inheritedVcenter(user, admin);
    if (vcenter) reportOverlaps(user.ranges.known, [vcenter], report, admin);
  },

  clash({ later, earlier }, { report }) {
    reportOverlaps(later.ranges.known, nodesAndVips(earlier), report, earlier);
    reportOverlaps(earlier.ranges.known, nodesAndVips(later), report, later);
  },
});

function nodesAndVips({ held }: Model): Address[] {
  return held.known.filter(({ role }) => role !== "address pool");
}

function reportOverlaps(ranges: Address[], addresses: Address[], report: Report, owner?: Model): void {
  for (const [range, related] of overlapsBetween(ranges, addresses)) {
    report(range, `${range.named} overlaps ${located(related)}${owner ? ` of ${label(owner)}` : ""}`, {
      related,
      edits: freeRangeFor(range),
    });
  }
}
