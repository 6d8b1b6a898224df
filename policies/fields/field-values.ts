import { docs, pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";
import { checkValues } from "../shared/apply-rows";

export default defineRule({
  id: "field-values",
  summary: "Every value is among those that Google's references allow for its field.",
  finds: [
    "A word that is not one of the field's, such as a forwarding mode other than `snat` or `dsr`.",
    "A number outside the field's bounds.",
    "A text of the wrong form, such as a region with capitals, or an API server flag with its leading dashes.",
  ],
  why: "Google refuses these late, at preflight or during creation. A field that has a rule of its own, such as an address or a version, is reported there.",
  fix: "Use a value that Google's reference allows.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    pages.bmctlReference,
    pages.errorReference,
    docs.api("bareMetalClusters"),
  ],
  example: {
    fails: { bareMetalCluster: { "upgradePolicy.policy": "PARALLEL" } },
    passes: { bareMetalCluster: { "upgradePolicy.policy": "CONCURRENT" } },
  },

  resource(model, { report }) {
    if (!model.dialect.isListed) checkValues(model, undefined, report);
  },
});
