import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { bmctlSpec } from "../shared/cluster-file-fields";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "skipped-preflight",
  summary: "None of Google's preflight checks is skipped.",
  why: "Preflight sees the real network and vSphere, which no policy can. Google prescribes some skips as workarounds, so this rule warns.",
  fix: "Remove the skip once its cause is gone.",
  level: "advisory",
  severity: "medium",
  basis: "practice",
  sources: [docs.provider("vmware_cluster"), pages.vmwareKnownIssues],
  example: {
    fails: { vmwareCluster: { skipValidations: ["ALL"] } },
    passes: { vmwareCluster: { skipValidations: [] } },
  },

  cluster(cluster, { report }) {
    const bypass = bmctlSpec(cluster).flag("bypassPreflightCheck");
    if (bypass.known)
      report(bypass, "the cluster skips its preflight checks", { edits: [{ field: bypass, value: false }] });
    const { field, entries } = cluster.skipValidations;
    const skipped = entries.filter(({ known }) => known !== undefined && known !== "VALIDATION_SKIP_UNSPECIFIED");
    if (skipped.length > 0) report(field, `the cluster skips preflight checks: ${list(skipped)}`, { related: skipped });
  },
});
