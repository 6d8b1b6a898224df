import type {
  Policies,
  ReportViolation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
} from "@pulumi/policy";
import { optionSchemas } from "../config/configured-rule";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { runsInPulumi, type Rule } from "../rule/rule";
import { RuleSet } from "../engine/rule-set";
import { printable } from "../util/printable";
import type { FastPath } from "./fast-path";
import { installedSdk } from "./sdk";
import { StackRun } from "./stack-run";
import { watchEngine } from "./watch-engine";

/** This is the form of `reportViolation` that sets one finding's whole message and its level. It has no typings. */
type ReportDetailed = (violation: { message: string; urn?: string; enforcementLevel?: "advisory" }) => void;

export function buildPolicies(ruleSet: RuleSet, order: readonly Rule[], fast?: FastPath): Policies {
  const watched = watchEngine(installedSdk());
  let run: StackRun | undefined;
  const stackRun = (): StackRun => (run ??= new StackRun(ruleSet, watched, fast));
  return order.filter(runsInPulumi).map((rule) => {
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
        const isOurs = isGkeonpremType(args.type);
        const found = isOurs ? reportAll(rule, () => stackRun().judge(rule, args), report) : 0;
        if (found === 0 && !(isOurs && stackRun().hasJudged(rule, args.urn))) passOver(args);
      },
      remediateResource: (args) => (isGkeonpremType(args.type) ? stackRun().remediate(rule, args) : undefined),
    };
    const validateStack: StackValidation = (args, report) => {
      reportAll(rule, () => stackRun().finish(rule, args), report);
    };
    // Any rule may have a resource left to judge, whose link only the end of the stack shows.
    return { ...policy, validateStack };
  });
}

/** A policy that merely returns counts as passed. The SDK's call throws, and a stack trace would be most of its cost. */
function passOver({ notApplicable }: Partial<ResourceValidationArgs>): void {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    notApplicable?.();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Gives how many violations it reported. */
function reportAll(rule: Rule, find: () => Finding[], reportViolation: ReportViolation): number {
  const report = reportViolation as unknown as ReportDetailed;
  try {
    const findings = find();
    for (const { path, message, fingerprint, level, resource } of findings) {
      report({
        message: asText(`${path && `${path}: `}${message} [finding ${fingerprint}]`),
        urn: resource,
        enforcementLevel: level === "advisory" ? level : undefined,
      });
    }
    return findings.length;
  } catch (error) {
    // An exception would end the whole preview with a stack trace, whatever the rule's level.
    report({ message: asText(printable(`The rule ${rule.id} failed, and checked nothing here: ${String(error)}`)) });
    return 1;
  }
}

/** Pulumi reads `<{%...%}>` in a message as a colour, and fails on one that it does not know. */
function asText(message: string): string {
  return message.replaceAll("<{%", "<{\\%");
}
