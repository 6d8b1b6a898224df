import { defineRule } from "../../lib/rule/rule";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "auto-repair",
  summary: "A VMware cluster repairs unhealthy nodes by itself.",
  why: "Otherwise a failed node stays down until someone notices. An omitted block means on.",
  fix: "Set it to true, or leave the block out.",
  level: "advisory",
  severity: "low",
  basis: "practice",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/node-auto-repair")],
  example: {
    fails: { vmwareCluster: { "autoRepairConfig.enabled": false } },
    passes: { vmwareCluster: { "autoRepairConfig.enabled": true } },
  },

  cluster({ autoRepair }, { report }) {
    if (autoRepair.known === false)
      report(autoRepair, "false turns automatic node repair off", { edits: [{ field: autoRepair, value: true }] });
  },
});
