import { pages } from "../../lib/google/sources";
import { RFC_1918 } from "../../lib/net/free-range";
import { covers } from "../../lib/net/overlaps";
import { cidrSchema, option } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { freeRangeFor } from "../shared/free-range";

export default defineRule({
  id: "cidr-private",
  summary: "IPv4 pod and service ranges lie wholly inside private (RFC 1918) address space.",
  why: "Pods cannot reach the real owners of a public range that the cluster uses for itself, and the ranges cannot change later. Nodes and VIPs may be public.",
  fix: "Choose a range inside 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16.",
  level: "mandatory",
  severity: "high",
  basis: "practice",
  sources: [pages.vmwareAddressPlan, pages.bareMetalNetwork, "https://www.rfc-editor.org/rfc/rfc1918"],
  loosening: ["allowedRanges"],
  options: {
    allowedRanges: option("CIDRs to accept besides RFC 1918, such as 100.64.0.0/10.", (z) => z.array(cidrSchema()), []),
  },
  example: {
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/15"] } },
    passes: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["172.20.0.0/15"] } },
  },

  cluster({ ranges }, { report, options }) {
    const allowed = [...RFC_1918, ...options.allowedRanges];
    for (const range of ranges.known) {
      if (range.family === 4 && !covers(allowed, range)) {
        report(range, `${range.named} is not wholly inside the permitted ranges (${list(allowed, 6)})`, {
          edits: freeRangeFor(range),
        });
      }
    }
  },
});
