import type { Policies, ReportViolation, ResourceValidationPolicy, StackValidation } from "@pulumi/policy";
import { optionSchemas } from "../config/setup";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { looksAcross, runsInPulumi, type Rule } from "../rule/rule";
import { RuleSet } from "../run/rule-set";
import { printable } from "../util/printable";
import { StackRun } from "./stack-run";

/** The form of `reportViolation` that sets one finding's whole message and its level. It has no typings. */
type ReportDetailed = (violation: { message: string; urn?: string; enforcementLevel?: "advisory" }) => void;

/** `decoded` holds the resources that the fast path has already read, by URN. */
export function buildPolicies(rules: readonly Rule[], decoded?: ReadonlyMap<string, Resource>): Policies {
  const ruleSet = new RuleSet(rules);
  let run: StackRun | undefined;
  const stackRun = (): StackRun => (run ??= new StackRun(ruleSet, decoded));
  return inPolicyOrder(ruleSet, rules).map((rule) => {
    const policy: ResourceValidationPolicy = {
      name: rule.id,
      description: rule.summary,
      enforcementLevel: rule.level,
      severity: rule.severity,
      tags: ["gkeonprem", rule.basis, ...(rule.topic ? [rule.topic] : [])],
      remediationSteps: rule.fix,
      url: rule.sources[0],
      configSchema: { properties: optionSchemas(rule) },
      validateResource(args, report) {
        if (isGkeonpremType(args.type)) reportAll(rule, () => stackRun().judge(rule, args), report);
      },
    };
    const validateStack: StackValidation = (args, report) => {
      reportAll(rule, () => stackRun().finish(rule, args), report);
    };
    return looksAcross(rule) || rule === ruleSet.notChecked ? { ...policy, validateStack } : policy;
  });
}

/** An added `fleet` leaves the given rules their positions, unless one of them needs its settings first. */
function inPolicyOrder({ all, fleet, notChecked }: RuleSet, given: readonly Rule[]): Rule[] {
  const rules = all.filter(runsInPulumi);
  if (given.includes(fleet) || rules.some((rule) => looksAcross(rule) || rule.change)) return rules;
  return [...rules.slice(1, -1), fleet, notChecked];
}

function reportAll(rule: Rule, find: () => Finding[], reportViolation: ReportViolation): void {
  const report = reportViolation as unknown as ReportDetailed;
  try {
    for (const { path, message, fingerprint, level, resource } of find()) {
      report({
        message: asText(`${path && `${path}: `}${message} [finding ${fingerprint}]`),
        urn: resource,
        enforcementLevel: level === "advisory" ? level : undefined,
      });
    }
  } catch (error) {
    // An exception would end the whole preview with a stack trace, whatever the rule's level.
    report({ message: asText(printable(`The rule ${rule.id} failed, and checked nothing here: ${String(error)}`)) });
  }
}

/** Pulumi reads `<{%...%}>` in a message as a colour, and fails on one that it does not know. */
function asText(message: string): string {
  return message.replaceAll("<{%", "<{\\%");
}
