import assert from "node:assert/strict";
import { inspect, isDeepStrictEqual } from "node:util";
import { ruleById } from "../../policies";
import { advisorOf, withAdvice } from "../advice/check";
import { UNKNOWN, type Fate, type Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Example, Rule, Scenario } from "../rule/rule";
import { runBatch } from "../run/batch";
import { RuleSet } from "../run/rule-set";
import type { Props } from "../util/objects";
import { assertPathsExist } from "./paths";
import { resourcesOf } from "./scenario";

export { sensitive } from "../model/resource";
export { fileSamples } from "./file-samples";
export { samples } from "./samples";
export { resourcesOf, sample, typeOf } from "./scenario";

/** Put it anywhere in props for a value that is known only after apply. */
export const unknown: typeof UNKNOWN = UNKNOWN;

/** The clock of every case that sets none, so that no test starts to fail on some later day. */
export const TEST_CLOCK = "2026-12-01T00:00:00Z";

/** A resource in any provider's spelling. */
export type PlainResource = Omit<Resource, "id"> & { readonly id?: string };

/** What a rule runs on: changed samples, plain resources, or both. */
export interface Input extends Scenario {
  readonly resources?: readonly PlainResource[];
  /** The previous state of the samples, for a rule about changes. */
  readonly before?: Scenario;
  /** The paths for which the change replaces the samples. */
  readonly replacedBy?: readonly string[];
  /** What the change does to the samples, for a rule about creation or deletion. */
  readonly fate?: Fate;
  readonly options?: Props;
  /** The options of the `fleet` rule: `sites` and `inventory`. */
  readonly fleet?: Props;
  readonly now?: Date | string;
  /** Set it for a field of a newer provider. Otherwise a path that no type has fails the case. */
  readonly allowUnknownPaths?: boolean;
}

export interface Outcome {
  readonly findings: readonly Finding[];
  /** What the rule needed and could not read, as the findings of `not-checked`. */
  readonly notChecked: readonly Finding[];
}

/** Runs one rule, given by itself or by the id of one of this pack's. */
export function runRule(ruleOrId: Rule | string, input: Input): Outcome {
  const { findings, notChecked } = run(ruleOrId, input);
  return { findings, notChecked };
}

function run(ruleOrId: Rule | string, input: Input): Outcome & { readonly isAllAboutOptions: boolean } {
  if (!input.allowUnknownPaths) {
    assertPathsExist(input, input.resources);
    assertPathsExist(input.before ?? {});
  }
  const rule = typeof ruleOrId === "string" ? ruleById(ruleOrId) : ruleOrId;
  // Alone, `not-checked` would have no rule's needs to report.
  const rules = new RuleSet(rule.unchecked ? [rule, ruleById("cidr-overlap")] : [rule]);
  const enforcementLevel = rule.level === "disabled" ? "advisory" : rule.level;
  const config = { [rules.fleet.id]: input.fleet ?? {}, [rule.id]: { ...input.options, enforcementLevel } };
  const result = runBatch(rules.configure(config), resourcesIn(input), new Date(input.now ?? TEST_CLOCK));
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
    notChecked: rule.unchecked ? [] : all.filter((finding) => finding.rule === "not-checked"),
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

export interface ValidCase extends Input {
  readonly name: string;
  /** Set it when the rule cannot read an input. Otherwise that fails the case, since nothing was proved. */
  readonly notChecked?: boolean;
}

/** Each part that is given must hold. A string matches a message that contains it. */
export interface Expected {
  readonly path?: string;
  readonly message?: string | RegExp;
  readonly level?: Finding["level"];
  /** The end of the resource's URN or address, such as its name. */
  readonly resource?: string;
  /** The values of its edits, in order. An empty list asks for none. */
  readonly edits?: readonly unknown[];
}

export interface InvalidCase extends ValidCase {
  /** Exactly these, in any order. A string stands for `{ message }`. Left out, any finding will do. */
  readonly findings?: readonly (Expected | string)[];
}

export interface Cases {
  readonly valid?: readonly ValidCase[];
  readonly invalid?: readonly InvalidCase[];
}

/** The `it` or `test` of any runner. */
export type DefineTest = (name: string, run: () => void) => unknown;

/** Defines one test for each case. Without a runner's `it`, the cases run at once and the first failure throws. */
export function testRule(
  rule: Rule | string,
  { valid = [], invalid = [] }: Cases,
  it: DefineTest = (_, test) => test(),
): void {
  const id = typeof rule === "string" ? rule : rule.id;
  const define = (
    title: string,
    one: ValidCase,
    verify: (findings: readonly Finding[], found: string) => void,
  ): void => {
    it(title, () => {
      const { findings, notChecked, isAllAboutOptions } = run(rule, one);
      // A case may be about the options, if it says which message it expects.
      const expected = (one as InvalidCase).findings;
      const expectsWords = expected?.every((part) => typeof part === "string" || part.message);
      assert(
        findings.length === 0 || !isAllAboutOptions || expectsWords,
        `${title}. The case proves nothing, since only its options were reported: ${describe(findings)}`,
      );
      verify(findings, `${title}. Found: ${describe(findings)}`);
      const wanted = one.notChecked ?? (findings.length > 0 ? undefined : false);
      assert(
        wanted === undefined || wanted === notChecked.length > 0,
        `${title}. Not checked: ${describe(notChecked)}`,
      );
    });
  };
  for (const one of valid)
    define(`${id} passes ${one.name}`, one, (findings, found) => assert(findings.length === 0, found));
  for (const one of invalid) {
    define(`${id} reports ${one.name}`, one, (findings, found) => {
      assert(findings.length > 0 && findings.length === (one.findings ?? findings).length, found);
      const left = [...findings];
      for (const expected of one.findings ?? []) {
        const index = left.findIndex((finding) =>
          matches(finding, typeof expected === "string" ? { message: expected } : expected),
        );
        assert(index >= 0, `${found}\nNone matches ${inspect(expected)}`);
        left.splice(index, 1);
      }
    });
  }
}

/** A rule's documented example as two cases. */
export function exampleCases({
  options,
  passingOptions = options,
  before,
  replacedBy,
  fate,
  passingFate = fate,
  fails,
  passes,
}: Example): Required<Cases> {
  return {
    valid: [{ name: "its passing example", ...passes, options: passingOptions, before, fate: passingFate }],
    invalid: [{ name: "its failing example", ...fails, options, before, replacedBy, fate }],
  };
}

function matches({ path, message, level, resource, edits = [] }: Finding, expected: Expected): boolean {
  const text = expected.message ?? "";
  return (
    (typeof text === "string" ? message.includes(text) : text.test(message)) &&
    (expected.path ?? path) === path &&
    (expected.level ?? level) === level &&
    (!expected.edits ||
      isDeepStrictEqual(
        expected.edits,
        edits.map(({ value }) => value),
      )) &&
    resource.endsWith(expected.resource ?? "")
  );
}

function describe(findings: readonly Finding[]): string {
  return (
    findings.map(({ resource, path, message }) => `\n  ${resource}\n    ${path}: ${message}`).join("") || "nothing"
  );
}
