import { defineRule } from "../../lib/rule/rule";
import { count, list } from "../../lib/util/words";
import { isNot } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "cidr-syntax",
  summary: "Pod and service ranges are well-formed CIDRs.",
  finds: [
    "An entry that is not a CIDR. Short, octal and hex forms such as `10.1/16` are malformed; host bits may be set.",
    "An empty list.",
    "On VMware, more than one range, or an IPv6 range.",
  ],
  why: "The API requires both lists, and the providers pass any text on to it.",
  fix: "Write each range as four decimal numbers and a prefix length, such as 10.96.0.0/20.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.api("vmwareClusters"), pages.bareMetalUserGuide, docs.bareMetal("how-to/dual-stack-networking")],
  example: {
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168/16"] } },
    passes: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/16"] } },
  },

  cluster({ platform, network }, { report }) {
    for (const [what, ranges] of [
      ["pod range", network.podRanges],
      ["service range", network.serviceRanges],
    ] as const) {
      if (ranges.field.state === "lacking") continue;
      // Flat mode, which a placeholder may stand for, needs no pod range.
      if (ranges === network.podRanges && ranges.length === 0 && network.isFlat.gap === "unknown") continue;
      if (ranges.field.malformed) report(ranges.field, `${ranges.field} is not a list of CIDRs`);
      if (ranges.length === 0) report(ranges.field, `the cluster has no ${what}`, { fix: "Add one CIDR." });
      for (const entry of ranges.entries) if (entry.malformed) report(entry, isNot(entry, what, "a CIDR"));
      if (platform !== "vmware") continue;

      const fix = "Give exactly one IPv4 range.";
      const [first] = ranges.known;
      if (ranges.entries.length > 1) {
        const found = `${count(ranges.entries.length, what)} (${list(ranges.entries)})`;
        report(ranges.field, `the cluster has ${found}, and VMware takes one`, { fix, related: ranges.entries });
      } else if (first?.family === 6) {
        report(first, `${first.named} is IPv6, and VMware takes IPv4 only`, { fix });
      }
    }
  },
});
