import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { checkFiles, InputError } from "../../lib";
import { bmctlSchema, gkectlSchema } from "../../scripts/generate/cluster-file-schemas";
import { folderWith, NOW } from "../cli/command";
import { FULL_FILES } from "./full-files";

type Path = (string | number)[];

const textOf = (documents: unknown[]) => documents.map((one) => stringify(one)).join("---\n");
const ajv = new Ajv({ strict: false });
const schemas = { bmctl: ajv.compile(bmctlSchema()), gkectl: ajv.compile(gkectlSchema()) };

/** Lists the way to every key, but for the user's own labels and the Namespace object, which is Kubernetes' to judge. */
function pathsIn(value: unknown, above: Path = []): Path[] {
  if (
    typeof value !== "object" ||
    value === null ||
    above.at(-1) === "labels" ||
    (value as { kind?: string }).kind === "Namespace"
  )
    return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    Array.isArray(value)
      ? pathsIn(inner, [...above, Number(key)])
      : [[...above, key], ...pathsIn(inner, [...above, key])],
  );
}

describe.each(Object.entries(FULL_FILES))("%s", (file, documents) => {
  const passesSchema = (some: unknown[]) =>
    some.every((one) => schemas[file === "shop.yaml" ? "bmctl" : "gkectl"](one));
  const paths = pathsIn(documents);

  function judge() {
    const { root, write } = folderWith(
      Object.fromEntries(Object.entries(FULL_FILES).map(([name, all]) => [name, textOf(all)])),
    );
    return async (path: Path, change: (holder: Record<string, unknown>, key: string) => void) => {
      const copy = structuredClone(documents);
      if (path.length > 0)
        change(
          path.slice(0, -1).reduce((part, key) => part[key], copy),
          String(path.at(-1)),
        );
      write(file, textOf(copy));
      const said = await checkFiles([file === "ips.yaml" ? "user.yaml" : file], { cwd: root, now: new Date(NOW) }).then(
        ({ findings, summary }) => [
          ...findings.map(({ path, message }) => `${path}: ${message}`),
          ...summary.notes.filter((note) => /^Not read|IP block/.test(note)),
        ],
        (error) => (error instanceof InputError ? [error.message] : Promise.reject(error)),
      );
      return { said: said.join("\n"), isValid: passesSchema(copy) };
    };
  }

  it("has no finding, and passes its schema", async () => {
    expect(await judge()([], () => undefined)).toEqual({ said: "", isValid: true });
  });

  it("names every key that is misspelt", async () => {
    const run = judge();
    const places = fc.sample(fc.nat(), { seed: 17, numRuns: paths.length });
    for (const [index, path] of paths.entries()) {
      const key = String(path.at(-1));
      const at = places[index] % key.length;
      const misspelt = `${key.slice(0, at)}q${key.slice(at)}`;
      const { said } = await run(path, (holder) => {
        holder[misspelt] = holder[key];
        delete holder[key];
      });
      expect.soft(said, path.join(".")).toMatch(new RegExp(`${misspelt}|${key}`));
    }
  });

  it("names every key that has a value of the wrong type", async () => {
    const run = judge();
    for (const path of paths) {
      const { said } = await run(
        path,
        (holder, key) => (holder[key] = typeof holder[key] === "string" ? { a: 1 } : "three"),
      );
      // These take a single text too.
      if (path.at(-1) !== "noProxy") expect.soft(said, path.join(".")).toContain(path.at(-1));
    }
  });

  it("stays valid without a key, or gets a finding", async () => {
    const run = judge();
    const named = [];
    for (const path of paths) {
      const { said, isValid } = await run(path, (holder, key) => delete holder[key]);
      if (said === "") expect.soft(isValid, path.join(".")).toBe(true);
      if (said.includes(String(path.at(-1)))) named.push(path.at(-1));
    }
    expect(named).toEqual(
      expect.arrayContaining(
        file === "ips.yaml" ? ["gateway", "netmask", "ip"] : ["controlPlaneVIP", "projectID", "kind"],
      ),
    );
  });
});

it.each([
  ["an unknown key", { podCDIR: "10.0.0.0/16" }],
  ["a wrong type", { hostConfig: { dnsServers: "10.0.0.1" } }],
  ["an unknown word", { ipMode: { type: "fixed" } }],
])("the schema refuses %s", (_, network) => {
  expect(schemas.gkectl({ ...FULL_FILES["user.yaml"][0], network })).toBe(false);
});
