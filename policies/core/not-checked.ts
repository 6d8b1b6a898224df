import { defineRule } from "../../lib/rule/rule";
import { UNKNOWN } from "../../lib/model/resource";
import { compareText, list } from "../../lib/util/words";
import { docs } from "../shared/sources";

export default defineRule({
  id: "not-checked",
  summary: "Every input that a rule needs can be read.",
  finds: [
    "Inputs that are unknown until apply, encrypted, or malformed where no syntax rule reports them.",
    "A link to a parent that is unknown or could name more than one cluster.",
    "A resource that arrives without inputs, as under `--target`.",
    "A gkeonprem resource type that this pack does not know. IAM types are passed over.",
  ],
  why: "A rule that cannot read its input neither passes nor fails, and that must not look like a pass. Raise this rule to `mandatory` to fail closed.",
  fix: "Give plain values where you can. Pulumi checks again during the update, when unknown values are known.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [docs.pulumi("iac/concepts/inputs-outputs")],
  example: {
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": [UNKNOWN] } },
    passes: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/16"] } },
  },

  unchecked(inputs, { report }) {
    const rules = [...new Set(inputs.flatMap((input) => [...input.rules]))].sort(compareText);
    const causes = list(
      inputs.map(({ why }) => why),
      20,
    );
    const related = inputs.map(({ field }) => field);
    const isUnknown = related.some(({ gap }) => gap === "unknown");
    report(
      inputs[0].field,
      rules.length > 0 ? `not checked by ${list(rules, 8)}: ${causes}` : `not checked: ${causes}`,
      {
        related,
        fix: isUnknown ? "Give plain values where you can." : "Check this by other means, or remove the cause.",
      },
    );
  },
});
