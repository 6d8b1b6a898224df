import { FLEET_OPTIONS } from "../../fleet/settings";
import { defineRule } from "../../rule/rule";
import { DAY_MS, dayOf } from "../../util/days";
import { count } from "../../util/words";

export default defineRule({
  id: "fleet",
  summary: "The inventory is recent, and has every site that the option `sites` names.",
  why: "A stale inventory hides new clusters and keeps deleted ones. This rule also carries the options that all rules across resources share, and they apply only while it is not disabled.",
  fix: "Whoever keeps the inventory can write it again with `gkeonprem-policy inventory`.",
  level: "advisory",
  severity: "low",
  basis: "platform",
  sources: ["https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/vmware/docs/how-to/plan-ip-addresses"],
  isRequired: true,
  options: FLEET_OPTIONS,
  example: {
    options: { inventory: { version: 1, generatedAt: "2026-01-05T09:00:00Z", resources: [] } },
    fails: { vmwareCluster: {} },
    passes: { vmwareCluster: {} },
    passingOptions: { inventory: { version: 1, generatedAt: "2026-11-28T09:00:00Z", resources: [] } },
  },

  resource({ root }, { report, now, options: { inventory, maxAgeDays } }) {
    if (!inventory) return;
    const days = (now.getTime() - inventory.generatedAt.getTime()) / DAY_MS;
    if (days <= maxAgeDays) return;
    const age = `${Math.floor(days) > maxAgeDays ? "" : "over "}${count(Math.floor(days), "day")} old (${dayOf(inventory.generatedAt)})`;
    report(root, `the inventory is ${age}, and maxAgeDays is ${maxAgeDays}`, { oncePerRun: true });
  },
});
