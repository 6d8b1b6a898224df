import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { docs, pages } from "../shared/sources";

export default defineRule({
  id: "node-settings",
  summary: "Node settings have values that the platform supports.",
  finds: [
    "More than one vSphere host group on a pool.",
    "A bare metal operating system other than `LINUX`.",
    "A negative kubelet registry pull rate or burst.",
  ],
  why: "The providers accept these. The API refuses the first two, and a negative rate makes update jobs fail.",
  fix: "Use a supported value, or leave the field out.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [pages.vmwareUserConfig, docs.api("bareMetalClusters"), docs.bareMetal("how-to/update-clusters")],
  example: {
    fails: { bareMetalNodePool: { "nodePoolConfig.operatingSystem": "UBUNTU" } },
    passes: { bareMetalNodePool: { "nodePoolConfig.operatingSystem": "LINUX" } },
  },

  resource({ nodeGroups }, { report }) {
    for (const { operatingSystem, registryPullQps, registryBurst } of nodeGroups) {
      if (!["LINUX", "OPERATING_SYSTEM_UNSPECIFIED", undefined].includes(operatingSystem.known)) {
        report(operatingSystem, `operating system ${operatingSystem} does not exist in this API`, {
          fix: "Use LINUX.",
        });
      }
      for (const [what, rate] of [
        ["pull rate", registryPullQps],
        ["burst", registryBurst],
      ] as const) {
        if ((rate.known ?? 0) < 0) report(rate, `registry ${what} ${rate} is negative`, { fix: "Use 0 or more." });
      }
    }
  },

  pool({ hostGroups: { field, entries } }, { report }) {
    if (entries.length > 1) {
      const fix = "Make one pool for each host group.";
      report(field, `the pool has ${entries.length} host groups (${list(entries)}), and may have 1`, {
        fix,
        related: entries,
      });
    }
  },
});
