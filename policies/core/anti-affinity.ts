import { isAdvancedPreview } from "../../lib/model/cluster-facts";
import { defineRule } from "../../lib/rule/rule";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "anti-affinity",
  summary: "A VMware cluster's nodes are spread over physical hosts.",
  why: "Without anti-affinity, one ESXi host can take a whole control plane down with it. The field is inverted, and an omitted block means on. An advanced cluster on 1.31, or one with topology domains, must have it off, and is not reported.",
  fix: "Turn it on, or leave the block out. A site with fewer than three hosts, or without DRS, needs a waiver instead.",
  level: "mandatory",
  severity: "high",
  basis: "practice",
  only: { platform: "vmware" },
  sources: [pages.vmwareUserConfig, pages.vmwareAdminConfig],
  example: {
    fails: { vmwareCluster: { "antiAffinityGroups.aagConfigDisabled": true } },
    passes: { vmwareCluster: { "antiAffinityGroups.aagConfigDisabled": false } },
  },

  cluster(cluster, { report }) {
    const disabled = cluster.antiAffinityDisabled;
    if (disabled.known && isAdvancedPreview(cluster) === false && !cluster.hasTopologyDomains) {
      report(disabled, `${String(disabled.spell(true))} turns anti-affinity off, so all nodes may run on one host`, {
        fix: `Set it to ${String(disabled.spell(false))} or leave the block out. A site with fewer than three hosts, or without DRS, needs a waiver instead.`,
        edits: [{ field: disabled, value: false }],
      });
    }
  },
});
