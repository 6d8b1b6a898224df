import { forms, type Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import { inheritedVcenter } from "../../lib/model/cluster-facts";
import type { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import { servesIngress, usesMode } from "../../lib/model/load-balancer";
import { label } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";
import { parseIp, parseSpan } from "../../lib/net/ip-range";
import { overlappingGroups, overlapsBetween } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { duplicates, textAt } from "../../lib/util/objects";
import { isNot, located } from "../shared/phrases";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "address-pools",
  summary: "Address pools are well-formed, and hold only addresses that a Service may be given.",
  finds: [
    "No pool, a pool without a name or addresses, or one name twice.",
    "An entry that is neither a CIDR nor `first-last`, or is reversed. IPv6 and spaces around the dash are fine.",
    "Entries that overlap.",
    "A pool that holds its own cluster's control plane VIP, a node or gateway, or its DNS, NTP or vCenter address.",
  ],
  why: "MetalLB refuses a malformed configuration, and gives any address in a pool to a Service, whoever else uses it.",
  fix: "Keep the pool to addresses that nothing else uses; its addresses cannot be removed after creation.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareMetalLb, pages.bareMetalLayer2],
  example: {
    fails: { vmwareCluster: { "loadBalancer.metalLbConfig.addressPools.0.addresses": ["10.20.2.0/25"] } },
    passes: { vmwareCluster: { "loadBalancer.metalLbConfig.addressPools.0.addresses": ["10.20.2.96/27"] } },
  },

  cluster(cluster, { report }) {
    const { root, kind, loadBalancer, nodes, gateways, network, otherAddresses, vcenter } = cluster;
    if (kind !== "user") return;
    checkForm(cluster, report);
    for (const [first, ...related] of overlappingGroups(loadBalancer.poolRanges.known)) {
      report(first, `${first.named} overlaps ${located(related)}`, { fix: "List each address once.", related });
    }
    if (loadBalancer.poolRanges.items.length === 0) return;
    const taken = [
      loadBalancer.controlPlaneVip,
      nodes,
      gateways,
      network.dnsServers,
      network.ntpAddresses,
      otherAddresses,
      vcenter.ip,
    ];
    reportTaken(cluster, List.join(root, taken).known, report);
  },

  userOf(user, admin, { report }) {
    const vcenter = inheritedVcenter(user, admin);
    if (vcenter) reportTaken(user, [vcenter], report, admin);
    if (user.platform !== "vmware" || user.loadBalancer.poolRanges.items.length === 0) return;
    // What both clusters use is reported of the user cluster itself.
    const usedBy = ({ root, gateways, network }: Cluster): Address[] =>
      List.join(root, [
        gateways,
        network.dnsServers,
        network.ntpAddresses,
        network.podRanges,
        network.serviceRanges,
      ]).items.flatMap(({ peek }) => peek ?? []);
    const own = new Set(usedBy(user).map(({ canonical }) => canonical));
    const doubt: Report = (subject, message, details) =>
      report(subject, message, { ...details, doubtful: "Google states no failure" });
    reportTaken(
      user,
      usedBy(admin).filter(({ canonical }) => !own.has(canonical)),
      doubt,
      admin,
    );
  },

  clash({ later, earlier, sameCluster }, { report }) {
    const [cluster, pool] = later.kind === "pool" ? [earlier, later] : [later, earlier];
    if (sameCluster && cluster.kind !== "pool") reportTaken(cluster, pool.held.known, report, pool);
  },
});

function checkForm({ loadBalancer, dialect }: Cluster, report: Report): void {
  const { pools, poolRanges } = loadBalancer;
  const fix = "Give at least one pool, each with its own name and its addresses.";
  if (pools.length === 0 && (usesMode(loadBalancer, "MetalLB") || usesMode(loadBalancer, "BGP"))) {
    report(pools.field, "the load balancer has no address pool", {
      fix,
      doubtful:
        dialect.isOwnFormat &&
        (!servesIngress(loadBalancer) || loadBalancer.ingressVip.absent) &&
        "nothing needs one without an ingress VIP",
    });
  }
  for (const { name, ranges } of pools.known) {
    if (name.absent) report(name, "the address pool has no name", { fix });
    if (ranges.length === 0) report(ranges.field, "the address pool has no addresses", { fix, related: [name] });
  }
  const names = pools.known.map(({ name }) => name);
  for (const [first, second = first] of duplicates(names, ({ known }) => known)) {
    report(second, `pool name ${second} is already used at ${first.path}`, { fix, related: [first] });
  }
  for (const entry of poolRanges.entries) if (entry.malformed) reportMalformed(entry, report);
}

function reportMalformed(entry: Field<Address>, report: Report): void {
  const text = textAt(entry.raw) ?? "";
  const single = parseIp(text);
  const turned = parseSpan(text.split("-").reverse().join("-").trim());
  let fix = "Write a CIDR such as 10.0.0.96/28, or a range such as 10.0.0.100-10.0.0.119.";
  if (single) fix = `Write one address as ${single}/${single.family === 4 ? 32 : 128}.`;
  const dash = /[\u2010-\u2015\u2212]/.exec(text)?.[0];
  if (dash) fix = `Replace the typographic dash "${dash}" with a hyphen.`;
  if (text.length === 1) fix = "A range may have been split into its characters: write it as one entry.";
  const meant =
    turned?.toString() ?? (dash ? text.replace(dash, "-") : single && `${single}/${single.family === 4 ? 32 : 128}`);
  const edits = meant !== undefined && forms.cidrOrSpan(meant) ? [{ field: entry, value: meant }] : [];
  if (turned) report(entry, `address range ${entry} is reversed`, { fix: `Write it as ${turned}.`, edits });
  else report(entry, isNot(entry, "pool entry", "a CIDR or a range"), { fix, edits });
}

function reportTaken({ loadBalancer }: Cluster, taken: Address[], report: Report, owner?: Model): void {
  for (const [range, related] of overlapsBetween(loadBalancer.poolRanges.known, taken)) {
    report(range, `${range.named} holds ${located(related)}${owner ? ` of ${label(owner)}` : ""}`, { related });
  }
}
