import { pages } from "../../lib/google/sources";
import type { Address } from "../../lib/model/address";
import { label } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";
import { overlappingGroups } from "../../lib/net/overlaps";
import { defineRule } from "../../lib/rule/rule";
import { duplicates } from "../../lib/util/objects";
import { located, named } from "../shared/phrases";
import { sharedAddresses } from "../shared/shared-addresses";

export default defineRule({
  id: "address-unique",
  summary: "Within a cluster and its pools, no two nodes, VIPs or gateways have one address.",
  why: "Two machines cannot answer on one address. A CIDR entry stands for all its addresses. IP blocks may share a gateway, and the VIPs of a bare metal manual load balancer are exempt.",
  fix: "Give each its own address.",
  level: "mandatory",
  severity: "critical",
  basis: "platform",
  sources: [pages.bareMetalLayer2, pages.vmwareAddressPlan],
  example: {
    fails: { bareMetalCluster: {}, bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.2.11" } },
    passes: { bareMetalCluster: {}, bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.2.21" } },
  },

  resource(resource, { report }) {
    const placeholders = resource.resource.spelled
      ? resource.held.items.filter(({ gap, written }) => gap === "unknown" && typeof written === "string")
      : [];
    for (const [first, second = first] of duplicates(placeholders, ({ written }) => String(written)))
      if (first.path !== second.path && second.parent?.key !== "addresses")
        report(second, `the same placeholder stands at ${first.path}`, {
          related: [first],
          doubtful: "the template may fill in each by itself",
        });
    for (const group of overlappingGroups(exclusiveAddresses(resource))) {
      const subject = group.findLast(({ role }) => role !== "gateway" && role !== "flat pod range");
      const related = group.filter((address) => address !== subject);
      if (subject) report(subject, `${subject.named} is also used as ${located(related)}`, { related });
    }
  },

  clash({ later, earlier, sameCluster }, { report }) {
    if (!sameCluster) return;
    for (const { ours, theirs } of sharedAddresses(exclusiveAddresses(later), exclusiveAddresses(earlier))) {
      const related = [...ours, ...theirs];
      report(
        ours[0],
        `${named(ours)} ${ours.length > 1 ? "are" : "is"} also used as ${located(theirs)} of ${label(earlier)}`,
        { related },
      );
    }
  },
});

function exclusiveAddresses(resource: Model): Address[] {
  if (resource.kind === "pool") return resource.held.known;
  const { platform, nodes, otherAddresses, gateways, loadBalancer } = resource;
  // An outside load balancer may serve several ports on one address, even on a node.
  const vipsCount = platform === "vmware" || loadBalancer.modes.all?.includes("manual") === false;
  return [...gateways.known, ...nodes.known, ...otherAddresses.known, ...(vipsCount ? loadBalancer.vips.known : [])];
}
