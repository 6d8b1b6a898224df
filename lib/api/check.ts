import type { Config, Profile } from "../config/config";
import type { CheckResult } from "../engine/batch";
import { RuleSet } from "../engine/rule-set";
import { Advisor } from "../fixes/advisor";
import { withObjectRead } from "../inputs/kubernetes";
import type { Resource } from "../model/resource";
import type { Rule } from "../rule/rule";
import { planRoutes, type Routes } from "../upgrade/route";
import { evaluatorFor } from "./evaluator";

export interface CheckOptions {
  readonly config?: Config;
  readonly profile?: Profile;
  readonly now?: Date;
}

/** Judges a whole fleet at once. Resources of other providers are passed over. */
export function check(rules: readonly Rule[], resources: readonly Resource[], options: CheckOptions = {}): CheckResult {
  const { config, profile, now = new Date() } = options;
  return withAdvice(
    evaluatorFor(new RuleSet(rules).configure(config, profile), now).evaluate(resources.flatMap(withObjectRead)),
  );
}

export function advisorOf({ settings, behind, now }: CheckResult): Advisor {
  const evaluator = evaluatorFor(settings, now);
  return new Advisor(() => evaluator, behind);
}

export function withAdvice(result: CheckResult, advisor = advisorOf(result)): CheckResult {
  // What blocks comes first, should the budget run out.
  const findings = result.findings
    .map((finding) => (finding.level === "mandatory" ? advisor.advised(finding) : finding))
    .map((finding) => (finding.level === "advisory" ? advisor.advised(finding) : finding));
  const note = "Values that pass were worked out for the first findings only; mend those to get more.";
  return { ...result, findings, notes: advisor.budget.ranOut ? [...result.notes, note] : result.notes };
}

/** Gives each site the fewest steps to a minor release, by default the oldest that is supported. */
export function upgradeRoutes({ settings, behind, now }: CheckResult, to?: string): Routes {
  return planRoutes(evaluatorFor(settings, now), behind.fleet, to);
}
