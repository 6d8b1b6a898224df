import { releases } from "../../lib/google/releases";
import { defineRule } from "../../lib/rule/rule";
import { dayOf } from "../../lib/util/days";

export default defineRule({
  id: "version-supported",
  summary: "Clusters and pools run a minor release that Google still supports.",
  why: "An unsupported minor gets no security patches. There is no finding while its last day still depends on a release that has not shipped.",
  fix: "Upgrade to a supported minor; `gkeonprem-policy upgrade` gives the route.",
  level: "advisory",
  severity: "medium",
  basis: "practice",
  readsAddedRows: true,
  sharedFault: "old version",
  sources: releases.sources,
  example: {
    fails: { bareMetalCluster: { bareMetalVersion: "1.32.1100-gke.84" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.35.600-gke.141" } },
  },

  resource({ version: field }, { report, now, tables }) {
    const version = field.known;
    const lastDay = version && tables.endOfSupport(version);
    if (lastDay && lastDay < dayOf(now)) {
      report(field, `version ${version} is unsupported: support for ${version.series} ended by ${lastDay}`, {
        fix: `Upgrade to a supported minor (${tables.supportedMinors(dayOf(now)).join(", ")}); \`gkeonprem-policy upgrade\` gives the route.`,
        cause: version.series,
      });
    }
  },
});
