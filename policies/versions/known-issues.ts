import { knownIssues } from "../../lib/google/known-issues";
import { defineRule } from "../../lib/rule/rule";
import { issueChecks } from "../shared/issue-checks";

export default defineRule({
  id: "known-issues",
  summary: "A cluster's release has no known issue that its declaration reveals.",
  why: "Google lists these releases as broken, some of them only with a certain setting.",
  fix: "Use a release that has the fix, or follow the workaround in Google's known issues.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  readsAddedRows: true,
  sources: knownIssues.sources,
  example: {
    fails: { bareMetalCluster: { bareMetalVersion: "1.30.200-gke.101" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.30.1200-gke.63" } },
  },

  ...issueChecks(({ fails, onlyInRoutes }) => !fails && !onlyInRoutes),
});
