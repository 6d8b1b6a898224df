import { pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";
import { issueChecks } from "../shared/issue-checks";

export default defineRule({
  id: "known-failures",
  summary: "A change meets no known issue that makes it fail.",
  why: "Google says that these operations fail with this setting on this release, often halfway. The issues that may or may not strike are those of `known-issues`.",
  fix: "Use a release that has the fix, or follow the workaround in Google's known issues.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareKnownIssues, pages.bareMetalKnownIssues],
  example: {
    before: { gkectlCluster: { gkeOnPremVersion: "1.32.700-gke.64", enableAdvancedCluster: false } },
    fails: {
      gkectlCluster: {
        gkeOnPremVersion: "1.33.300-gke.60",
        enableAdvancedCluster: true,
        "stackdriver.enableVPC": true,
      },
    },
    passes: { gkectlCluster: { gkeOnPremVersion: "1.33.300-gke.60", enableAdvancedCluster: true } },
  },

  ...issueChecks(({ fails }) => fails === true),
});
