import { defineRule } from "../../lib/rule/rule";
import { byDefault } from "../shared/phrases";
import { docs } from "../../lib/google/sources";

const ENFORCE = "PROJECT_SINGLETON_POLICY_ENFORCE";

export default defineRule({
  id: "binary-authorization",
  summary: "Binary Authorization is enforced, where the provider has the field.",
  why: "It keeps unsigned images out. It needs an API and an IAM grant outside these resources, so this rule is off until you turn it on.",
  fix: `Set the evaluation mode to ${ENFORCE}.`,
  level: "disabled",
  severity: "medium",
  basis: "practice",
  only: { platform: "bare-metal" },
  sources: [docs.bareMetal("how-to/binary-authorization-policy")],
  example: {
    fails: { bareMetalCluster: { "binaryAuthorization.evaluationMode": "DISABLED" } },
    passes: { bareMetalCluster: { "binaryAuthorization.evaluationMode": ENFORCE } },
  },

  cluster({ binaryAuthorization: mode }, { report }) {
    if (mode.known !== undefined && mode.known !== ENFORCE) {
      report(mode, `evaluation mode ${mode}${byDefault(mode)} does not enforce Binary Authorization`, {
        edits: [{ field: mode, value: ENFORCE, isSwitch: true }],
      });
    }
  },
});
