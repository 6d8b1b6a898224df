import type {
  Policies,
  ReportViolation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidation,
  StackValidationArgs,
} from "@pulumi/policy";
import { optionSchemas } from "../config/configured-rule";
import { isGkeonpremType } from "../model/resource-types";
import type { Rule } from "../rule/rule";
import { RuleSet } from "../engine/rule-set";
import { printable } from "../util/printable";
import { StackRun, type Answer } from "./stack-run";
import type { Violation } from "./violations";
import type { Watched } from "./watch-engine";

/** This is the form of `reportViolation` that sets one finding's whole message and its level. It has no typings. */
type ReportDetailed = (violation: { message: string; urn?: string; enforcementLevel?: "advisory" }) => void;

export function buildPolicies(ruleSet: RuleSet, order: readonly Rule[], watched: Watched): Policies {
  let started: { readonly run: StackRun; readonly urn: string } | undefined;
  const runFor = (rule: Rule, args: Pick<StackValidationArgs, "getConfig">, urn: string): StackRun =>
    (started ??= { run: new StackRun(ruleSet, { rule, args, urn }, watched), urn }).run;
  return order.map((rule) => {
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
        if (!isGkeonpremType(args.type)) return passOver(args);
        const find = (): Answer<Violation[]> => runFor(rule, args, args.urn).validate(rule, args);
        return reportAll(rule, find, report, () => {
          if (!started?.run.hasJudged(rule, args.urn)) passOver(args);
        });
      },
      remediateResource: (args) =>
        isGkeonpremType(args.type) ? runFor(rule, args, args.urn).remediate(rule, args) : undefined,
    };
    const validateStack: StackValidation = (args, report) => {
      const urn = started?.urn ?? (watched.listed ?? args.resources).find(({ type }) => isGkeonpremType(type))?.urn;
      return urn === undefined
        ? undefined
        : reportAll(rule, () => runFor(rule, args, urn).finish(rule, args, urn), report);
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

function reportAll(
  rule: Rule,
  find: () => Answer<Violation[]>,
  reportViolation: ReportViolation,
  ifNone?: () => void,
): Answer<void> {
  const report = reportViolation as unknown as ReportDetailed;
  const onFindings = (findings: readonly Violation[]): void => {
    for (const {
      message,
      finding: { level, resource },
    } of findings) {
      report({
        message: asText(message),
        urn: resource,
        enforcementLevel: level === "advisory" ? level : undefined,
      });
    }
    if (findings.length === 0) ifNone?.();
  };
  // An exception would end the whole preview with a stack trace, whatever the rule's level.
  const onError = (error: unknown): void =>
    report({ message: asText(printable(`The rule ${rule.id} failed, and checked nothing here: ${String(error)}`)) });
  let found: Answer<Violation[]>;
  try {
    found = find();
  } catch (error) {
    return onError(error);
  }
  return found instanceof Promise ? found.then(onFindings, onError) : onFindings(found);
}

/** Pulumi reads `<{%...%}>` in a message as a colour, and fails on one that it does not know. */
function asText(message: string): string {
  return message.replaceAll("<{%", "<{\\%");
}
