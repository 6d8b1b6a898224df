import type { Field } from "../../lib/model/field";
import { fullLabel } from "../../lib/model/naming";
import { nodeNameOf } from "../../lib/model/network";
import type { Model } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { groupBy } from "../../lib/util/objects";
import { list } from "../../lib/util/words";
import { fewOrOne } from "../shared/shared-addresses";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "hostnames",
  summary: "No hostname is used twice in a site, or given to a CIDR entry.",
  finds: ["As a warning: two hostnames that differ only after the first dot, and so name one node."],
  why: "From 1.16 vCenter finds a node's VM by its hostname, so a duplicate times out creation and upgrades. Case does not count, and hostnames may be left out.",
  fix: "Give each node its own hostname.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [pages.vmwareUserConfig, pages.vmwareKnownIssues, docs.vmware("how-to/ip-block-file")],
  example: {
    fails: {
      vmwareAdminCluster: {},
      vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname": "admin-cp-1" },
    },
    passes: {
      vmwareAdminCluster: {},
      vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname": "apps-worker-1" },
    },
  },

  cluster(cluster, { report }) {
    for (const { ip, hostname } of cluster.network.hosts.known) {
      if (hostname.known !== undefined && ip.known && ip.known.size > 1) {
        const fix = "Remove the hostname, or list the addresses one by one.";
        report(hostname, `hostname ${hostname} is given to ${ip.known}, which is several addresses`, {
          fix,
          related: [ip],
        });
      }
    }
    if (toleratesDuplicates(cluster)) return;
    for (const related of hostnamesOf(cluster).values()) {
      const [first, second] = related;
      if (second) report(second, `hostname ${second} is already used at ${first.path}`, { related });
    }
    for (const [first, second] of byNodeName(cluster).values()) if (second) reportAlike(second, first, "", report);
  },

  clash({ later, earlier }, { report }) {
    if (toleratesDuplicates(later) && toleratesDuplicates(earlier)) return;
    const taken = hostnamesOf(earlier);
    const shared = [...hostnamesOf(later)].filter(([name]) => taken.has(name));
    for (const related of fewOrOne(shared.map(([name, ours]) => [...ours, ...(taken.get(name) ?? [])]))) {
      const theirs = related.filter(({ resource }) => resource === earlier.resource);
      const names = [...new Set(related.filter(({ resource }) => resource === later.resource).map(String))];
      const what = names.length > 1 ? `hostnames ${list(names)} are` : `hostname ${list(names)} is`;
      report(related[0], `${what} also used by ${fullLabel(earlier)} (${theirs[0]?.path})`, { related });
    }
    const nodes = byNodeName(earlier);
    for (const [name, ours] of byNodeName(later)) {
      const [theirs] = nodes.get(name) ?? [];
      if (theirs && !ours.some(({ peek }) => taken.has(peek?.toLowerCase())))
        reportAlike(ours[0], theirs, ` of ${fullLabel(earlier)}`, report);
    }
  },
});

function hostnamesOf(resource: Model): Map<string | undefined, [Field<string>, ...Field<string>[]]> {
  const hosts = resource.kind === "pool" ? [] : resource.network.hosts.known;
  const given = hosts.map(({ hostname }) => hostname).filter(({ known }) => known !== undefined);
  return groupBy(given, ({ known }) => known?.toLowerCase());
}

/** Gives the different hostnames by the node that each names. */
function byNodeName(resource: Model): Map<string, [Field<string>, ...Field<string>[]]> {
  const different = [...hostnamesOf(resource).values()].map(([first]) => first);
  return groupBy(different, ({ peek = "" }) => nodeNameOf(peek));
}

function reportAlike(hostname: Field<string>, other: Field<string>, whose: string, report: Report): void {
  report(hostname, `hostname ${hostname} names the same node as ${other} (${other.path}${whose})`, {
    fix: "Make them differ before the first dot.",
    related: [other],
    link: pages.vmwareKnownIssues,
    doubtful: "only a known issue says that the rest is cut off",
  });
}

function toleratesDuplicates({ version }: Model): boolean {
  return version.peek?.before("1.16") === true;
}
