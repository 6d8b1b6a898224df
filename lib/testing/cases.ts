import assert from "node:assert/strict";
import { inspect, isDeepStrictEqual } from "node:util";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import type { Example } from "../rule/example";
import { describe, run, type Input } from "./run";
import { stepsIn } from "./spelling";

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
  /** Holds the end of the resource's URN or address, such as its name. */
  readonly resource?: string;
  /** Holds the values of its edits, in order. An empty list asks for none. */
  readonly edits?: readonly unknown[];
}

export interface InvalidCase extends ValidCase {
  /**
   * Exactly these must be found, in any order. A string stands for `{ message }`. If it is left out, any finding will
   * do.
   */
  readonly findings?: readonly (Expected | string)[];
}

export interface Cases {
  readonly valid?: readonly ValidCase[];
  readonly invalid?: readonly InvalidCase[];
}

/** This is the `it` or `test` of any runner. */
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

/** Gives a rule's documented example as two cases. */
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
  // A sample's URN holds its type.
  const stepsTo = (one: string): unknown => stepsIn(resource.split("::")[2] ?? "", one);
  const text = expected.message ?? "";
  return (
    (typeof text === "string" ? message.includes(text) : text.test(message)) &&
    isDeepStrictEqual(stepsTo(expected.path ?? path), stepsTo(path)) &&
    (expected.level ?? level) === level &&
    (!expected.edits ||
      isDeepStrictEqual(
        expected.edits,
        edits.map(({ value }) => value),
      )) &&
    resource.endsWith(expected.resource ?? "")
  );
}
