import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { FieldNode } from "../../lib/google/field-table";
import { differencesOf, isWithin } from "../../lib/google/providers";
import {
  isGkeonpremType,
  resourceType,
  resourceTypes,
  tableOf,
  type ResourceType,
} from "../../lib/model/resource-types";
import { camelCase } from "../../lib/util/words";
import { providersFile } from "../../scripts/generate/providers";
import { sdkClasses, type Paths } from "../../scripts/generate/sdk-types";
import { fixtureJson } from "../inputs/fixtures";

// A wrong token or path reads as a field that was left out, and passes everything in silence.

/** For each type and path, its type and flags. `filled` is what a real plan marks unknown when it is left out. */
const schema = fixtureJson<Record<string, Record<string, string>>>("terraform/schema.json");
const classes = sdkClasses();

function typeOf({ type }: FieldNode): string {
  const word = (kind: string) => ({ text: "string", integer: "number", flag: "bool", section: "block" })[kind] ?? kind;
  return type.kind === "map" ? "map(string)" : type.item ? `list(${word(type.item.kind)})` : word(type.kind);
}

function pathsDeclared({ token, provider }: ResourceType): Paths | undefined {
  if (provider !== "terraform") return classes.find((one) => one.token === token)?.inputs();
  const inputs = Object.entries(schema[token] ?? {}).filter(([, facts]) => /required|optional/.test(facts));
  return new Map(inputs.map(([path, facts]) => [camelCase(path), facts.split(" ")[0] ?? ""]));
}

describe("type tokens", () => {
  const tokens = [...classes.map(({ token }) => token), ...Object.keys(schema)];

  it("are exactly those of the SDKs and the Terraform provider, IAM aside", () => {
    const known = resourceTypes.map(({ token }) => token);
    expect(tokens.filter((token) => !/Iam|_iam_/.test(token)).sort()).toEqual(known.sort());
  });

  it("leave every IAM class to other packs", () => {
    expect(tokens.filter((token) => !isGkeonpremType(token))).toEqual(tokens.filter((token) => !resourceType(token)));
    expect(tokens).toContain("google-native:gkeonprem/v1:VmwareClusterIamPolicy");
  });

  it.each(resourceTypes)("give $token its platform and kind", ({ token, platform, kind }) => {
    expect(platform).toBe(/vmware/i.test(token) ? "vmware" : "bare-metal");
    expect(kind).toBe(/admin/i.test(token) ? "admin" : /pool/i.test(token) ? "pool" : "user");
  });
});

it.each(resourceTypes)("the field table gives each input of $token the type that its provider does", (type) => {
  const declared = pathsDeclared(type)!;
  const nodes = [...tableOf(type).api.byPath.values()].filter(
    ({ path }) => !isWithin(path, differencesOf(type.token).lacks),
  );
  // google-native writes a 64-bit integer as a string, which the model reads like a number.
  const fits = (own: string, theirs: string) =>
    own === theirs || (type.provider === "google-native" && own === "number" && theirs === "string");
  const misfits = nodes.flatMap((node) => {
    const path = node.path.replaceAll("[]", "");
    const theirs = declared.get(path) ?? declared.get(path.replace("noProxies", "noProxy")) ?? "no input";
    return fits(typeOf(node), theirs) ? [] : `${path} is ${typeOf(node)} in the table, and ${theirs}`;
  });
  expect(misfits).toEqual([]);
  expect(nodes.length).toBeGreaterThan(10);
});

it("lib/google/providers.json is what `npm run generate` writes", () => {
  expect(readFileSync("lib/google/providers.json", "utf8")).toBe(providersFile());
});
