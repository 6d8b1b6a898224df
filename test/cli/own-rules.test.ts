import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import * as library from "../../lib";
import { readPaths } from "../../lib/inputs/read-paths";
import { inventoryOf } from "../../lib/inventory/write";
import { formats } from "../../lib/report/formats";
import type { Props } from "../../lib/util/objects";
import { expectRefusal, folderWith, NOW } from "./command";
import { exportOf, OVERLAP, planOf, VALID } from "./documents";
import { moduleOf, ownRule, releaseModules } from "./rule-modules";

const { check, defineRule, readInput, renderReport, rules, sensitive } = library;

afterAll(releaseModules);

const owned = defineRule({
  ...ownRule({ cluster: () => undefined }),
  id: "owned",
  options: { prefix: z.string().default("team-").describe("How a description starts.") },
  cluster({ root }, { report, options: { prefix } }) {
    const description = root.text("description");
    if (description.known?.startsWith(prefix) === false) report(description, `${String(description)} names no team`);
  },
});
const ALL = [...rules, owned];
const UNOWNED = { ...VALID, vmwareCluster: { description: "nobody's" } };
const folder = (more: Props = {}) =>
  folderWith({ "rules.mjs": moduleOf({ rules: ALL }), "plan.json": planOf(UNOWNED), ...more });

describe("--rules", () => {
  it.each([
    ["rules.mjs", "export const rules = EXPORTS.rules;"],
    ["default.mjs", "export default EXPORTS;"],
    ["rules.cjs", "exports.rules = EXPORTS.rules;"],
    ["whole.cjs", "module.exports = EXPORTS;"],
  ])("loads %s", async (name, source) => {
    const { check } = folder({ [name]: moduleOf({ rules: ALL }, source) });
    expect(await check(`plan.json --rules ${name}`)).toMatchObject({ status: 1, verdicts: ["mandatory owned"] });
    expect(await check("plan.json")).toMatchObject({ status: 0, verdicts: [] });
  });

  it("takes the export as the whole list", async () => {
    const { check } = folder({ "only.mjs": moduleOf({ rules: [owned] }), "overlap.json": planOf(OVERLAP) });
    expect((await check("overlap.json --rules rules.mjs")).verdicts).toEqual(["mandatory cidr-overlap"]);
    expect((await check("overlap.json --rules only.mjs")).verdicts).toEqual([]);
  });

  it.each([
    ["is missing", undefined, "no such file"],
    ["has no such export", "export const policies = [];", "has no export `rules`"],
    ["exports an empty list", "export const rules = [];", "has no export `rules`"],
    ["exports a list of lists", "export const rules = [[]];", "is no rule"],
    ["exports a hole", "export const rules = [undefined];", "is no rule"],
    ["throws", 'throw new Error("no such site");', "no such site"],
  ])("refuses a module that %s, in every command", async (_, source, cause) => {
    const { run } = folder(source === undefined ? {} : { "bad.mjs": source });
    for (const command of ["check plan.json", "inventory plan.json", "rules", "config"])
      expectRefusal(await run(`${command} --rules bad.mjs`), "bad.mjs: ", cause);
  });

  it("lists and explains an own rule", async () => {
    const { run } = folder();
    expect((await run("rules --rules rules.mjs")).stdout).toMatch(/\nown\n {2}owned +mandatory/);
    expect((await run("rules owned --rules rules.mjs")).stdout).toContain("prefix: How a description starts.");
    expectRefusal(await run("rules owned"), '"owned" is no rule');
  });

  it("validates and applies its options", async () => {
    const { run, check } = folder({ "good.json": { owned: { prefix: "no" } }, "bad.json": { owned: { prefx: "" } } });
    expect((await run("config good.json --rules rules.mjs")).status).toBe(0);
    expect((await check("plan.json --rules rules.mjs --config good.json")).verdicts).toEqual([]);
    expectRefusal(await run("config bad.json --rules rules.mjs"), 'did you mean "prefix"?');
    expectRefusal(await run("check plan.json --config good.json"), '"owned" is no rule');
  });

  it("puts it in a baseline", async () => {
    const { check } = folder();
    await check("plan.json --rules rules.mjs --write-baseline baseline.json");
    expect(await check("plan.json --rules rules.mjs --config baseline.json")).toMatchObject({
      status: 0,
      findings: [{ rule: "owned", waiver: { reason: "In the baseline of 2026-12-01." } }],
    });
  });

  it("puts it and the ordinary policies in the schema", async () => {
    const { run } = folder({ "pack.mjs": moduleOf({ rules: ALL, policies: [{ name: "bucket-acl" }] }) });
    const schema: unknown = JSON.parse((await run("config --schema --rules pack.mjs")).stdout);
    expect(schema).toHaveProperty("properties.owned.anyOf.1.properties.prefix.type", "string");
    expect(schema).toHaveProperty("properties.bucket-acl");
    expect(schema).toHaveProperty("additionalProperties", false);
  });

  it.each([
    ["pack.mjs", "bucket-acl", 0],
    ["pack.mjs", "vm-size", 2],
    ["rules.mjs", "vm-size", 0],
    ["rules.mjs", "ownd", 2],
  ])("with %s, gives a config for %s the status %i", async (module, key, status) => {
    const pack = moduleOf({ rules: ALL, policies: [{ name: "bucket-acl" }] });
    const { run } = folder({ "pack.mjs": pack, "config.json": { [key]: { most: 1 } }, "valid.json": planOf(VALID) });
    expect((await run(`config config.json --rules ${module}`)).status).toBe(status);
    expect((await run(`check valid.json --config config.json --rules ${module}`)).status).toBe(status);
  });

  it.each(["check", "inventory"])("is not overwritten by %s", async (command) => {
    expectRefusal(await folder().run(`${command} plan.json --rules rules.mjs --output rules.mjs`), "overwritten");
  });
});

describe("the library", () => {
  const now = new Date(NOW);

  it.each(Object.keys(formats) as library.Format[])("writes the command's %s report", async (format) => {
    const { run, root } = folder();
    const { resources, notes } = readPaths(["plan.json"], { cwd: root });
    const { stdout } = await run(`check plan.json --rules rules.mjs --format ${format}`);
    expect(stdout).toContain("names no team");
    expect(renderReport(check(ALL, resources, { now }), format, { notes })).toBe(stdout);
  });

  it("reads text, writes the command's inventory, and refuses what is no input", async () => {
    const text = JSON.stringify(exportOf(VALID));
    const { stdout } = await folderWith({ "in.json": text }).run("inventory in.json");
    expect(JSON.parse(stdout)).toMatchObject({
      resources: inventoryOf(readInput(text).resources, now).resources.map(({ id, props }) => ({ id, props })),
    });
    expect(() => readInput("{}")).toThrow(library.InputError);
  });

  it("checks a value that is marked sensitive, and never prints it", () => {
    const [{ props, ...cluster }] = readInput(JSON.stringify(exportOf({ vmwareCluster: {} }))).resources;
    const result = check(ALL, [{ ...cluster, props: { ...props, description: sensitive("hunter2") } }], { now });
    expect(result.findings).toMatchObject([{ rule: "owned", level: "mandatory" }]);
    for (const format of Object.keys(formats) as library.Format[])
      expect(renderReport(result, format)).not.toContain("hunter2");
  });
});
