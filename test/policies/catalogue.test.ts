import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { check, rules } from "../../lib";
import { exampleCases, resourcesOf, samples, TEST_CLOCK, testRule } from "../../lib/testing";

describe.each(rules)("$id", (rule) => {
  it("is documented, with public sources", () => {
    for (const text of [rule.summary, rule.why, rule.fix]) expect(text).toMatch(/^\S.*\.$/);
    // The general fix is all that is left of a finding whose values are withheld.
    expect(rule.fix).not.toContain("the finding names");
    expect(rule.sources.length).toBeGreaterThan(0);
    for (const source of rule.sources) expect(source).toMatch(/^https:\/\//);
    expect(rule.example).toBeDefined();
  });

  it("has a file named after it, and a table of cases", () => {
    const folder = rule.isRequired ? "lib/engine/required-rules" : `policies/${rule.topic}`;
    expect(existsSync(`${folder}/${rule.id}.ts`)).toBe(true);
    expect(readFileSync(`test/policies/${rule.topic}/${rule.id}.test.ts`, "utf8")).toContain(`"${rule.id}"`);
  });

  if (rule.example) testRule(rule, exampleCases(rule.example), it);
});

it("passes the samples in silence", () => {
  const all = Object.fromEntries(Object.keys(samples).map((name) => [name, {}]));
  const { findings, resources } = check(rules, resourcesOf(all), { now: new Date(TEST_CLOCK) });
  expect(resources).toHaveLength(6);
  expect(findings).toEqual([]);
});
