import { List } from "../../lib/model/list";
import { defineRule, type Report } from "../../lib/rule/rule";
import { isNot } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "address-syntax",
  summary: "Node addresses, gateways, netmasks, VIPs, DNS servers, BGP peers and maintenance ranges are well-formed.",
  why: "The providers take any text for these. A VMware node entry may be a CIDR, a VIP may be IPv6 with BGP, and a maintenance range may be an address, a CIDR or `first-last`.",
  fix: "Write an IPv4 address like 10.0.0.21, and a netmask like 255.255.255.0.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.vmware("how-to/ip-block-file"), pages.bareMetalUserGuide, docs.bareMetal("how-to/maintenance-mode")],
  example: {
    fails: { vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.netmask": "24" } },
    passes: { vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.netmask": "255.255.255.0" } },
  },

  resource({ platform, nodes, otherAddresses }, { report }) {
    const form = platform === "vmware" ? "an IPv4 address or CIDR" : "one IPv4 address";
    reportMalformed(nodes, "node address", form, "10.0.0.21", report);
    const others = otherAddresses.items.filter(({ key }) => key !== "cidr" && key !== "masterIp");
    reportMalformed(new List(otherAddresses.field, others), "address", form, "10.0.0.21", report);
  },

  cluster({ network, gateways, loadBalancer, maintenanceRanges }, { report }) {
    const netmasks = network.ipBlocks.flatMap(({ netmask }) => netmask);
    const peers = loadBalancer.bgp.peers.flatMap(({ address }) => address);
    reportMalformed(gateways, "gateway", "one IPv4 address", "10.0.0.1", report);
    reportMalformed(netmasks, "netmask", "a dotted netmask", "255.255.255.0", report);
    reportMalformed(loadBalancer.vips, "VIP", "one IPv4 address", "10.0.0.10", report);
    reportMalformed(network.dnsServers, "DNS server", "an IP address", "10.0.0.2", report);
    reportMalformed(peers, "BGP peer address", "an IP address", "10.0.0.254", report);
    reportMalformed(maintenanceRanges, "maintenance range", "an IPv4 address, CIDR or range", "10.0.0.21/32", report);
  },
});

function reportMalformed(fields: List<unknown>, what: string, form: string, sample: string, report: Report): void {
  for (const field of fields.entries) {
    if (field.malformed) report(field, isNot(field, what, form), { fix: `Write it like ${sample}.` });
  }
}
