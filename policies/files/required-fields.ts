import { pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";
import { checkRequired, checkValues } from "../shared/apply-rows";
import { isNot } from "../shared/phrases";

export default defineRule({
  id: "required-fields",
  summary: "A declaration has the fields that Google requires, and its modes and types are among those listed.",
  finds: [
    "A field that Google's reference requires, always or together with another, such as `vCenter` in an admin cluster's file or a path under `storage`.",
    "bmctl: a missing or unknown `type` or load balancer `mode`, or an unknown `profile` or load balancer `type`.",
    "gkectl: a missing or unknown load balancer `kind`, or an unknown IP mode. A `kind` in another case only warns.",
    "As warnings, what one page requires and another does without, such as `stackdriver`.",
  ],
  why: "No provider's schema stands between these files and Google's tools, which refuse them only on the admin workstation.",
  fix: "Set it as Google's reference describes.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.bmctlReference, pages.vmwareUserConfig, pages.vmwareAdminConfig],
  example: {
    fails: { bareMetalCluster: { "storage.lvpShareConfig.lvpConfig": undefined } },
    passes: { bareMetalCluster: {} },
  },

  resource(model, { report }) {
    checkRequired(model, report);
    checkValues(model, "required-fields", report);
    if (model.kind !== "pool" && model.role.malformed)
      report(model.role, isNot(model.role, "the cluster's type", "admin, user, hybrid or standalone"));
  },
});
