import Ajv from "ajv";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { rules } from "../../lib";
import { generatedFiles } from "../../scripts/generate/files";

const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));

it.each(Object.entries(generatedFiles()).map(([path, content]) => ({ path, content })))(
  "$path is current",
  ({ path, content }) => {
    expect(readFileSync(path, "utf8"), "Run `npm run generate`.").toBe(content);
  },
);

it("has profiles that follow from each rule's level and basis", () => {
  const levels = (id: string) =>
    ["production", "lab", "audit"].map((name) => read(`profiles/${name}.json`)[id].enforcementLevel);
  expect(levels("cidr-overlap")).toEqual(["mandatory", "mandatory", "advisory"]);
  expect(levels("control-plane-ha")).toEqual(["mandatory", "advisory", "advisory"]);
  expect(levels("known-issues")).toEqual(["advisory", "advisory", "advisory"]);
  expect(levels("non-root-login")).toEqual(["disabled", "disabled", "disabled"]);
  expect(Object.keys(read("profiles/lab.json"))).toHaveLength(rules.length);
});

describe("the config schema", () => {
  const isValid = new Ajv({ strict: false }).compile(read("config.schema.json"));

  it.each(["profiles/lab.json", "examples/config/organization.json"])("accepts %s", (path) =>
    expect(isValid(read(path))).toBe(true),
  );

  it.each([
    { "cidr-overlaps": "advisory" },
    { "cidr-overlap": "blocking" },
    { "cidr-private": { allowedRange: [] } },
    { "cidr-overlap": { waivers: [{ resource: "*" }] } },
  ])("refuses %j", (config) => expect(isValid(config)).toBe(false));
});
