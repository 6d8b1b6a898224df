import { docs, pages } from "../../lib/google/sources";
import { cidrSchema, option } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";
import { quote } from "../../lib/util/printable";
import { freeRangeFor } from "../shared/free-range";
import { named } from "../shared/phrases";

export default defineRule({
  id: "reserved-ranges",
  summary: "No pod range, service range, node, VIP or address pool touches a range that the organization has reserved.",
  why: "A declaration cannot show what else is on the network. This rule is silent until `ranges` says so. To say where nodes and VIPs must be, use `address-plan`.",
  fix: "Choose addresses outside the reserved range.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareAddressPlan, docs.bareMetal("how-to/plan-ip-addresses")],
  options: {
    ranges: option(
      "The ranges that are taken, each as {name, cidr}.",
      (z) => z.array(z.strictObject({ name: z.string(), cidr: cidrSchema() })),
      [],
    ),
  },
  example: {
    options: { ranges: [{ name: "office VPN", cidr: "10.96.0.0/16" }] },
    fails: { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": ["10.96.0.0/20"] } },
    passes: { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": ["10.97.0.0/20"] } },
  },

  addressSpace: (_cluster, _range, { ranges }) => ({ taken: ranges.map(({ cidr }) => cidr) }),

  resource({ ranges, held }, { report, options }) {
    for (const { name, cidr } of options.ranges) {
      const taken = `reserved range ${quote(name)} (${cidr})`;
      const inside = held.known.filter((address) => address.overlaps(cidr));
      const groups = [...ranges.known.filter((range) => range.overlaps(cidr)).map((range) => [range]), inside];
      for (const related of groups) {
        const [first] = related;
        const edits = first && related !== inside ? freeRangeFor(first) : [];
        if (first) report(first, `${taken} overlaps ${named(related)}`, { related, aspect: cidr.canonical, edits });
      }
    }
  },
});
