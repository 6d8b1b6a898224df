import { defineRule } from "gkeonprem-policy";

export const applicationLogs = defineRule({
  id: "application-logs",
  summary: "Bare metal user clusters send their workloads' logs to Cloud Logging.",
  why: "Nobody is on site to read them from a node.",
  fix: "Set clusterOperations.enableApplicationLogs to true.",
  level: "mandatory",
  severity: "medium",
  basis: "practice",
  sources: ["https://wiki.example.com/logging"],
  only: { platform: "bare-metal" },

  cluster({ kind, root }, { report }) {
    if (kind !== "user") return;
    // The model has no such field. `root` reads any input by its pulumi-gcp name, whichever tool declared it.
    const enabled = root.block("clusterOperations").flag("enableApplicationLogs", false);
    if (enabled.known === false) report(enabled, "application logs are off");
  },
});
