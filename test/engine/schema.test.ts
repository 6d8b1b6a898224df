import Ajv from "ajv";
import { describe, expect, it } from "vitest";
import { ruleById } from "../../lib";
import { entryProblems, type OrdinaryPolicies } from "../../lib/config/config";
import { configSchema } from "../../lib/config/schema";
import { RuleSet } from "../../lib/engine/rule-set";

// Pulumi does not run the last.
const RULES = ["cidr-private", "proxy", "cluster-deletion"].map(ruleById);
const accepts = (config: object, policies?: OrdinaryPolicies) =>
  new Ajv({ strict: false }).validate(configSchema(RULES, policies), config);

describe("the config's schema", () => {
  it.each([
    {},
    { all: "advisory" },
    { all: { enforcementLevel: "disabled" } },
    { proxy: "remediate" },
    { proxy: { waivers: [{ resource: "a", reason: "Agreed." }] } },
    { "cidr-private": { allowedRanges: ["100.64.0.0/10"] } },
    { "cluster-deletion": { enforcementLevel: "advisory", waivers: [] } },
    { environments: ["org/base"] },
  ])("accepts %j", (config) => expect(accepts(config)).toBe(true));

  it.each([
    [[]],
    [{ proxi: "advisory" }],
    [{ proxy: "warn" }],
    [{ proxy: { enforcementLevel: "warn" } }],
    [{ proxy: { allowedRanges: [] } }],
    [{ proxy: { waivers: [{ resource: "a" }] } }],
    [{ all: { waivers: [] } }],
    [{ "cidr-private": { allowedRanges: "100.64.0.0/10" } }],
    [{ environments: "org/base" }],
    [{ environments: [1] }],
  ])("refuses %j", (config) => expect(accepts(config)).toBe(false));

  it("describes every key to an editor", () => {
    const { properties } = configSchema(RULES) as { properties: Record<string, { description: string }> };
    expect(Object.keys(properties)).toEqual(["all", "environments", ...RULES.map(({ id }) => id)]);
    expect(Object.values(properties).filter(({ description }) => !description)).toEqual([]);
    expect(properties.proxy.description).toBe(ruleById("proxy").summary);
  });
});

describe("a pack's ordinary policies", () => {
  it.each<[OrdinaryPolicies, string, boolean]>([
    [[], "bucket-labels", false],
    [["bucket-labels"], "bucket-labels", true],
    [["bucket-labels"], "disk-size", false],
    ["any", "disk-size", true],
  ])("given as %j, allow an entry for %s: %s", (policies, id, isAllowed) => {
    expect(accepts({ [id]: { labels: ["team"] } }, policies)).toBe(isAllowed);
    expect(accepts({ [id]: "advisory" }, policies)).toBe(isAllowed);
    expect(accepts({ [id]: "warn" }, policies)).toBe(false);
    expect(entryProblems({ [id]: "advisory" }, RULES, policies)).toEqual(isAllowed ? [] : [`"${id}" is no rule`]);
  });

  it("do not hide a misspelt rule where their names are not known", () => {
    expect(entryProblems({ proxi: "advisory" }, RULES, "any")).toEqual(['"proxi" is no rule; did you mean "proxy"?']);
  });
});

it("takes environments as a list only", () => {
  expect(entryProblems({ environments: ["org/base"] }, RULES, [])).toEqual([]);
  expect(entryProblems({ environments: "org/base" }, RULES, [])).toEqual(["environments: must be a list of names"]);
});

it("finds a rule by its id, and suggests one for a misspelt id", () => {
  const rules = new RuleSet(RULES);
  expect(rules.byId("proxy")).toBe(ruleById("proxy"));
  expect(() => rules.byId("proxi")).toThrow('"proxi" is no rule; did you mean "proxy"?');
});
