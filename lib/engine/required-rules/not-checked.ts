import { draftOf, type DraftFinding, type Unchecked } from "../../findings/draft";
import { UNKNOWN } from "../../model/resource";
import { defineRule } from "../../rule/rule";
import { compareText, count, list } from "../../util/words";

const MOST_RULES_NAMED = 2;
const ROOM_FOR_CAUSES = 180;

const FIXES = {
  unknown: "Give plain values where you can.",
  "left-out": "Whoever keeps the inventory can write it again, from a state in which these values are plain.",
  undeclared: "Check this by other means, or remove the cause.",
};

export default defineRule({
  id: "not-checked",
  summary: "Every input that a rule needs can be read.",
  finds: [
    "Inputs that are unknown until apply, encrypted, or malformed where no syntax rule reports them.",
    "Inputs that an inventory entry does not store.",
    "A link to a parent that is unknown or could name more than one cluster.",
    "A resource that arrives without inputs, as under `--target`.",
    "A gkeonprem resource type that this pack does not know. IAM types are passed over.",
  ],
  why: "A rule that cannot read its input neither passes nor fails, and that must not look like a pass. Raise this rule to `mandatory` to fail closed.",
  fix: "Give plain values where you can. Pulumi checks again during the update, when unknown values are known.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: ["https://www.pulumi.com/docs/iac/concepts/inputs-outputs/"],
  isRequired: true,
  example: {
    fails: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": [UNKNOWN] } },
    passes: { vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168.0.0/16"] } },
  },
});

/** Gives the one finding about all that the rules could not read of a resource. */
export function draftOnUnchecked(inputs: readonly [Unchecked, ...Unchecked[]]): DraftFinding {
  const rules = [...new Set(inputs.flatMap((input) => [...input.rules]))].sort(compareText);
  const whys = inputs.map(({ why }) => why);
  let length = 0;
  const named = whys.filter((why, index) => (length += why.length + 2) <= ROOM_FOR_CAUSES || index === 0);
  const others = whys.length - named.length;
  // Causes that have commas of their own would run together in a list.
  const isPlain = others === 0 && !named.some((why) => why.includes(","));
  const rest = others > 0 ? [`${count(others, "other input")} cannot be read either`] : [];
  const causes = isPlain ? list(named, Infinity) : [...named, ...rest].join("; ");
  const by = rules.length > MOST_RULES_NAMED ? count(rules.length, "rule") : list(rules);
  const related = inputs.map(({ field }) => field);
  const cause = (["unknown", "left-out"] as const).find((one) => inputs.some(({ field }) => field.gap === one));
  return draftOf(inputs[0].field, rules.length > 0 ? `not checked by ${by}: ${causes}` : `not checked: ${causes}`, {
    related,
    rules,
    doubtful: inputs.every(({ doubtful }) => doubtful),
    // A reader's reason may end by saying what to check instead.
    fix: inputs.find(({ fix }) => fix)?.fix ?? (causes.includes("; check ") ? "" : FIXES[cause ?? "undeclared"]),
  });
}
