import { defineRule } from "../../lib/rule/rule";
import { freeRangeFor } from "../shared/free-range";
import { pages } from "../../lib/google/sources";

const PREFIXES = { pod: { widest: 8, narrowest: 18 }, service: { widest: 12, narrowest: 24 } };

export default defineRule({
  id: "cidr-size",
  summary: "An IPv4 pod range is between /8 and /18, and a service range between /12 and /24.",
  why: "Google refuses other sizes. It gives no widest size for a VMware user cluster, so none is enforced there.",
  fix: "Choose a prefix length within the limits; /16 for pods and /20 for services suit most clusters.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.bareMetalNetwork, pages.vmwareUserConfig, pages.vmwareAdminConfig],
  example: {
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/19"] } },
    passes: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/18"] } },
  },

  cluster({ platform, kind, ranges }, { report }) {
    const hasWidest = platform === "bare-metal" || kind === "admin";
    for (const range of ranges.known) {
      if (range.family !== 4 || range.prefix === undefined) continue;
      const { widest, narrowest } = range.role === "pod range" ? PREFIXES.pod : PREFIXES.service;
      if (range.prefix > narrowest)
        report(range, `${range.named} is smaller than the minimum, /${narrowest}`, {
          edits: freeRangeFor(range, narrowest),
        });
      if (range.prefix < widest && hasWidest)
        report(range, `${range.named} is larger than the maximum, /${widest}`, { edits: freeRangeFor(range) });
    }
  },
});
