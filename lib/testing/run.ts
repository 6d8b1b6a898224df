import assert from "node:assert/strict";
import { ruleById } from "../../policies";
import { advisorOf, withAdvice } from "../api/check";
import { evaluatorFor } from "../api/evaluator";
import { RuleSet } from "../engine/rule-set";
import type { Fate, Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import type { Scenario } from "../rule/example";
import type { Props } from "../util/objects";
import { assertPathsExist } from "./paths";
import { resourcesOf } from "./scenario";

/** Holds the clock of every case that sets none, so that no test starts to fail on some later day. */
export const TEST_CLOCK = "2026-12-01T00:00:00Z";

/** This is a resource in any provider's spelling. */
export type PlainResource = Omit<Resource, "id"> & { readonly id?: string };

/** Holds what a rule runs on: changed samples, plain resources, or both. */
export interface Input extends Scenario {
  readonly resources?: readonly PlainResource[];
  /** Holds the previous state of the samples, for a rule about changes. */
  readonly before?: Scenario;
  /** Holds the paths for which the change replaces the samples. */
  readonly replacedBy?: readonly string[];
  /** Holds what the change does to the samples, for a rule about creation or deletion. */
  readonly fate?: Fate;
  readonly options?: Props;
  /** Holds the options of the `fleet` rule: `sites` and `inventory`. */
  readonly fleet?: Props;
  readonly now?: Date | string;
  /** Set it for a field of a newer provider. Otherwise a path that no type has fails the case. */
  readonly allowUnknownPaths?: boolean;
}

export interface Outcome {
  readonly findings: readonly Finding[];
  /** Holds what the rule needed and could not read, as the findings of `not-checked`. */
  readonly notChecked: readonly Finding[];
}

/** Runs one rule, given by itself or by the id of one of this pack's. */
export function runRule(ruleOrId: Rule | string, input: Input): Outcome {
  const { findings, notChecked } = run(ruleOrId, input);
  return { findings, notChecked };
}

export function run(ruleOrId: Rule | string, input: Input): Outcome & { readonly isAllAboutOptions: boolean } {
  if (!input.allowUnknownPaths) {
    assertPathsExist(input, input.resources);
    assertPathsExist(input.before ?? {});
  }
  const rule = typeof ruleOrId === "string" ? ruleById(ruleOrId) : ruleOrId;
  const isNotChecked = rule.id === "not-checked";
  // Alone, `not-checked` would have no rule's needs to report.
  const rules = new RuleSet(isNotChecked ? [rule, ruleById("cidr-overlap")] : [rule]);
  const enforcementLevel = rule.level === "disabled" ? "advisory" : rule.level;
  const config = { [rules.fleet.id]: input.fleet ?? {}, [rule.id]: { ...input.options, enforcementLevel } };
  const result = evaluatorFor(rules.configure(config), new Date(input.now ?? TEST_CLOCK)).evaluate(resourcesIn(input));
  const advisor = advisorOf(result);
  const { findings: all, behind } = withAdvice(result, advisor);
  assert(advisor.unmended.length === 0, `With its edits made, a finding stays: ${describe(advisor.unmended)}`);
  const drafts = new Map(all.filter((finding) => finding.rule === rule.id).map((one) => [one, behind.draftOf(one)]));
  for (const [finding, draft] of drafts) {
    if (draft?.thrown) throw draft.thrown as Error;
    assert(!draft?.isStrayRead || input.allowUnknownPaths, `The case proves nothing, since ${finding.message}`);
    if (draft?.isStrayRead) drafts.delete(finding);
  }
  return {
    findings: [...drafts.keys()],
    isAllAboutOptions: [...drafts.values()].every((draft) => draft?.unwaivable),
    notChecked: isNotChecked ? [] : all.filter((finding) => finding.rule === "not-checked"),
  };
}

function resourcesIn(input: Input): Resource[] {
  const previous = resourcesOf(input.before ?? {});
  const changed = resourcesOf(input).map((resource, index) => {
    const before = previous[index];
    if (before && resource.spelled && before.id === resource.id)
      return { ...resource, predecessor: before, fate: input.fate ?? "updated" };
    const change = before?.type === resource.type &&
      !resource.spelled && { previous: before.props, replacedBy: input.replacedBy };
    return { ...resource, ...change, fate: input.fate };
  });
  const plain = (input.resources ?? []).map((one, index) => ({
    ...one,
    id: one.id ?? one.name ?? `resource-${index + 1}`,
  }));
  const resources = [...changed, ...plain];
  assert(
    resources.some(({ type }) => isGkeonpremType(type)),
    "The case holds no gkeonprem resource, so any rule would pass it.",
  );
  return resources;
}

export function describe(findings: readonly Finding[]): string {
  return (
    findings.map(({ resource, path, message }) => `\n  ${resource}\n    ${path}: ${message}`).join("") || "nothing"
  );
}
