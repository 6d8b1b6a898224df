import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { describe, expect, it } from "vitest";
import * as library from "../../lib";
import * as pulumi from "../../lib/pulumi";
import * as testing from "../../lib/testing";
import { readModel } from "../../lib/model/read";
import { objectAt } from "../../lib/util/objects";
import { folderWith } from "../cli/command";
import second from "../fixtures/stored/4f3d82b/released.json";
import config from "../fixtures/stored/config-lab.json";
import first from "../fixtures/stored/released.json";
import { fixture } from "../inputs/fixtures";

// What programs written against a release rest on. A name may go only with its upgrade step in the changelog.

const { check, ruleById, rules } = library;
const [cluster, pool] = testing.resourcesOf({ vmwareCluster: {}, vmwareNodePool: {} });
const missing = (names: string[], from: object) => names.filter((name) => !(name in from));

const withoutStep = (names: string[]) =>
  names.filter((name) => !readFileSync("CHANGELOG.md", "utf8").includes(`\`${name}\``));

const pathsIn = (value: unknown, above = ""): string[] =>
  Array.isArray(value)
    ? value.flatMap((item) => pathsIn(item, `${above}[]`))
    : Object.entries(objectAt(value)).flatMap(([key, item]) => [
        `${above}.${key}`,
        ...pathsIn(item, `${above}.${key}`),
      ]);

const RELEASES = Object.entries({ f3f77ba: first, "4f3d82b": second });

describe.each(RELEASES)("what %s released", (_, released) => {
  it.each([
    [".", library],
    ["./pulumi", pulumi],
    ["./testing", testing],
  ] as const)("keeps the exports of %s", (entry, exported) => {
    expect(withoutStep(missing(released.exports[entry], exported))).toEqual([]);
  });

  it.each(Object.entries(released.types))("keeps the types of %s", (entry, types) => {
    const path = `lib/${entry}/index.ts`;
    const { statements } = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
    const names = statements.flatMap((statement) => {
      if (ts.isExportDeclaration(statement))
        return (statement.exportClause as ts.NamedExports).elements.map(({ name }) => name.text);
      const isType = ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement);
      return isType && ts.getCombinedModifierFlags(statement) & ts.ModifierFlags.Export ? statement.name.text : [];
    });
    expect(withoutStep(types.filter((type) => !names.includes(type)))).toEqual([]);
  });

  it("keeps every rule id and option", () => {
    for (const [id, options] of Object.entries(released.rules))
      expect(missing(options, ruleById(id).options)).toEqual([]);
  });

  it("keeps the parts of a result and of the models", () => {
    expect(missing(released.checkResult, check(rules, [cluster]))).toEqual([]);
    expect(missing(released.cluster, readModel(cluster)!)).toEqual([]);
    expect(missing(released.pool, readModel(pool)!)).toEqual([]);
  });

  it.each(Object.entries(released.flags))("keeps the flags of %s", async (command, flags) => {
    const { stdout } = await folderWith().run([command, "--help"]);
    for (const flag of flags) expect(stdout).toContain(`${flag} `);
  });
});

describe("the library", () => {
  it("has every export in the manual", () => {
    const manual = readdirSync("docs")
      .map((page) => (page.endsWith(".md") ? readFileSync(`docs/${page}`, "utf8") : ""))
      .join();
    const names = [library, pulumi, testing].flatMap((one) => Object.keys(one));
    expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
  });

  it("takes a change as `previous` and `replacedBy`", () => {
    const previous = testing.sample("vmwareCluster", { "networkConfig.podAddressCidrBlocks": ["172.16.0.0/16"] });
    const now = new Date(testing.TEST_CLOCK);
    const found = (change: object) =>
      check(rules, [{ ...cluster, ...change }], { now }).findings.map(({ rule }) => rule);
    expect(found({ previous })).toEqual(["immutable-fields"]);
    expect(found({ previous, replacedBy: [] })).toEqual(["cluster-replacement"]);
  });
});

describe("the command", () => {
  it.each(Object.entries(second.json))("keeps the keys of `%s`", async (line, paths) => {
    const args = line.split(" ").map((arg) => {
      if (!arg.endsWith(".json")) return arg;
      return resolve("test/fixtures", arg.startsWith("4f3d82b") ? "stored" : "generated", arg);
    });
    const { stdout } = await folderWith().run(args);
    expect(pathsIn(JSON.parse(stdout))).toEqual(expect.arrayContaining(paths));
  });

  it("keeps the keys of its JSON", async () => {
    const waivers = [{ resource: "*", reason: "Agreed." }];
    const files = { "plan.json": fixture("terraform/fleet.plan.json"), "config.json": { "cidr-overlap": { waivers } } };
    const { status, findings, summary } = await folderWith(files).check("plan.json --config config.json");
    const waived = findings.find(({ waiver }) => waiver)!;
    expect(status).toBe(1);
    expect(missing(first.finding, waived)).toEqual([]);
    expect(missing(first.related, waived.related[0])).toEqual([]);
    expect(missing(first.summary, summary)).toEqual([]);
  });

  it("takes a starting config of an earlier release", async () => {
    const { run, check } = folderWith({ "config.json": config, "plan.json": fixture("terraform/fleet.plan.json") });
    expect((await run("config config.json")).status).toBe(0);
    expect((await check("plan.json --config config.json")).verdicts).toEqual(
      (await check("plan.json --profile lab")).verdicts,
    );
  });
});
