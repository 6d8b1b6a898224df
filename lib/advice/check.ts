import type { Config, Profile } from "../config/config";
import { withObjectRead } from "../inputs/kubernetes";
import type { Resource } from "../model/resource";
import type { Rule } from "../rule/rule";
import { runBatch, type CheckResult } from "../run/batch";
import { RuleSet } from "../run/rule-set";
import { Advisor } from "./advisor";

export interface CheckOptions {
  readonly config?: Config;
  readonly profile?: Profile;
  readonly now?: Date;
}

/** Judges a whole fleet at once. Resources of other providers are passed over. */
export function check(rules: readonly Rule[], resources: readonly Resource[], options: CheckOptions = {}): CheckResult {
  const { config, profile, now = new Date() } = options;
  return withAdvice(runBatch(new RuleSet(rules).configure(config, profile), resources.flatMap(withObjectRead), now));
}

export function advisorOf({ settings, behind, now }: CheckResult): Advisor {
  return new Advisor(() => settings, behind, now);
}

export function withAdvice(result: CheckResult, advisor = advisorOf(result)): CheckResult {
  // What blocks comes first, should the budget run out.
  const findings = result.findings
    .map((finding) => (finding.level === "mandatory" ? advisor.advised(finding) : finding))
    .map((finding) => (finding.level === "advisory" ? advisor.advised(finding) : finding));
  const note = "Values that pass were worked out for the first findings only; mend those to get more.";
  return { ...result, findings, notes: advisor.budget.ranOut ? [...result.notes, note] : result.notes };
}
