import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check, rules } from "../../lib";
import type { SampleName } from "../../lib/rule/example";
import { Sensitive } from "../../lib/model/resource";
import { resourcesOf, samples, TEST_CLOCK, unknown } from "../../lib/testing";
import { holds } from "../seeded";

const KINDS = Object.keys(samples) as SampleName[];
const FLEET = Object.fromEntries(KINDS.map((kind) => [kind, {}]));
const now = new Date(TEST_CLOCK);

function placesIn(value: unknown, path = ""): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(
    ([key, item]) => [[path + key, item], ...placesIn(item, `${path}${key}.`)] as [string, unknown][],
  );
}
const judge = (kind: SampleName, changes: object) =>
  check(rules, resourcesOf({ ...FLEET, [kind]: changes }), { now }).findings;

describe.each(KINDS)("in every field of a valid %s", (kind) => {
  const places = placesIn(samples[kind]);

  it("an unknown causes no violation", () => {
    for (const [path] of places) {
      expect(
        judge(kind, { [path]: unknown }).filter(({ rule }) => rule !== "not-checked"),
        path,
      ).toEqual([]);
    }
  });

  it("a sensitive mark or a quoted scalar changes nothing", () => {
    for (const [path, value] of places) {
      expect(judge(kind, { [path]: new Sensitive(value) }), path).toEqual([]);
      if (typeof value !== "object") expect(judge(kind, { [path]: String(value) }), path).toEqual([]);
    }
  });

  it("any value at all gives readable findings, and no exception", () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(undefined, null, [], {}, [null], [[]], -1, 1.5, 1e21, "", unknown),
    );
    holds(
      fc.array(fc.tuple(fc.constantFrom(...places.map(([path]) => path)), odd), { minLength: 1, maxLength: 3 }),
      (changes) => {
        const previous = resourcesOf(FLEET);
        const resources = resourcesOf({ ...FLEET, [kind]: Object.fromEntries(changes) }).map((one, at) => ({
          ...one,
          previous: previous[at].props,
        }));
        for (const { message } of check(rules, resources, { now }).findings)
          expect(message).not.toMatch(/undefined|\[object |Symbol\(|NaN/);
      },
    );
  });
});
