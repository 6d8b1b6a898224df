import type { Policies } from "@pulumi/policy";
import { needsState, type Rule } from "../rule/rule";
import { RuleSet } from "../engine/rule-set";
import { buildPolicies } from "./policies";
import { installedSdk } from "./sdk";
import { watchEngine } from "./watch-engine";

export { startPack, type PackOptions } from "./start-pack";

/**
 * Gives one Pulumi policy for each rule, for a `PolicyPack` of your own; `startPack` is faster. Give all rules in one
 * call, since they share what they have seen. `fleet` and `not-checked` are added where they are missing.
 */
export function toPolicies(rules: readonly Rule[]): Policies {
  const ruleSet = new RuleSet(rules);
  const { all, fleet } = ruleSet;
  // An added `fleet` leaves the given rules their positions, unless one of them needs its settings first.
  const isFleetFirst = rules.includes(fleet) || all.some(needsState);
  const order = isFleetFirst ? all : [...all.slice(1, -1), fleet, ruleSet.notChecked];
  return buildPolicies(ruleSet, order, watchEngine(installedSdk()));
}
