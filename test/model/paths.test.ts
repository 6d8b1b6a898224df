import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { Block } from "../../lib/model/block";
import { readModel } from "../../lib/model/read";
import { isGkeonpremType, resourceType, resourceTypes, type ResourceType } from "../../lib/model/resource-types";
import { schemaFiles } from "../../scripts/generate/input-shapes";
import { sdkClasses, type Paths } from "../../scripts/generate/sdk-types";
import { fixtureJson } from "../inputs/fixtures";

// A wrong token or path reads as a field that was left out, and passes everything in silence.

/** For each type and path, its type and flags. `filled` is what a real plan marks unknown when it is left out. */
const schema = fixtureJson<Record<string, Record<string, string>>>("terraform/schema.json");
const classes = sdkClasses();

/** The types that fit each way of reading. */
const READERS = {
  block: ["block"],
  blocks: ["list(block)"],
  map: ["map(string)"],
  parsedList: ["list(string)"],
  parsed: ["string"],
  integer: ["number"],
  nonZero: ["number"],
  flag: ["bool"],
};
type Reader = keyof typeof READERS;

/** Every path that the model reads, without list positions, and how it reads it. */
function pathsRead({ token, provider }: ResourceType): [path: string, reader: Reader][] {
  const reads = new Map<string, [string, Reader]>();
  const readers: Reader[] = [];
  // The props hold whatever is asked of them, so that the model goes into every block and list.
  const everything = (prefix: string, without: string): object =>
    new Proxy(
      { present: true },
      {
        get(_target, key) {
          const [reader] = readers.slice(-1);
          if (typeof key !== "string" || !reader) return undefined;
          // `integer`, `nonZero` and `flag` read through `parsed`.
          const outer = readers.at(-2);
          const how = reader === "parsed" && outer && outer !== "blocks" ? outer : reader;
          reads.set(`${prefix}${key} ${how}`, [prefix + key, how]);
          if (key === without || !reader.startsWith("block")) return undefined;
          const block = everything(`${prefix}${key}.`, without);
          return reader === "blocks" || provider === "terraform" ? [block] : block;
        },
      },
    );

  const methods = Block.prototype as unknown as Record<Reader, (...args: unknown[]) => unknown>;
  for (const reader of Object.keys(READERS) as Reader[]) {
    const original = methods[reader];
    vi.spyOn(methods, reader).mockImplementation(function (this: Block, ...args) {
      readers.push(reader);
      const result = original.apply(this, args);
      readers.pop();
      return result;
    });
  }
  // BGP's pools are read only where there is no MetalLB.
  for (const without of ["", "metalLbConfig", "metal_lb_config"]) {
    readModel({ id: token, type: token, props: everything("", without) as Record<string, unknown> });
  }
  vi.restoreAllMocks();
  return [...reads.values()];
}

function pathsDeclared({ token, provider }: ResourceType): Paths | undefined {
  if (provider !== "terraform") return classes.find((one) => one.token === token)?.inputs();
  const inputs = Object.entries(schema[token] ?? {}).filter(([, facts]) => /required|optional/.test(facts));
  return new Map(inputs.map(([path, facts]) => [path, facts.split(" ")[0] ?? ""]));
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

describe.each(resourceTypes)("the model of $token", (type) => {
  it("reads only inputs that exist, each as its own type", () => {
    const [reads, declared] = [pathsRead(type), pathsDeclared(type)];
    // google-native writes a 64-bit integer as a string, which the model reads like a number.
    const fitting = (reader: Reader) =>
      READERS[reader].flatMap((one) => (one === "number" && type.provider === "google-native" ? [one, "string"] : one));
    const misfits = reads
      .filter(([path, reader]) => !fitting(reader).includes(declared?.get(path) ?? ""))
      .map(([path, reader]) => `${path} is read with ${reader}(), and is ${declared?.get(path) ?? "no input"}`);
    expect(misfits).toEqual([]);
    expect(reads.map(([path]) => path)).toContainEqual(expect.stringMatching(/taints\.effect$|\.ips\.hostname$/));
  });
});

it.each(Object.entries(schemaFiles()))("%s is what `npm run generate` writes", (path, text) => {
  expect(readFileSync(path, "utf8")).toBe(text);
});
