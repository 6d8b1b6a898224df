import { afterAll, describe, expect, it } from "vitest";
import { check, defineRule, ruleById, rules, sensitive, type Cluster, type Rule } from "../../lib";
import { toPolicies } from "../../lib/pulumi";
import { exampleCases, resourcesOf, runRule } from "../../lib/testing";
import { expectRefusal, folderWith } from "../cli/command";
import { exportOf, NO_REPAIR, OVERLAP, planOf, VALID } from "../cli/documents";
import { moduleOf, ownRule, releaseModules } from "../cli/rule-modules";
import { everywhere } from "./everywhere";
import { judge, messages } from "./support";

afterAll(releaseModules);

const UNKNOWN_TEXT = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const nothing = () => undefined;
const written = (checks: object) => ownRule(checks);
const cluster = resourcesOf({ vmwareCluster: {} });

describe("is refused where it is defined or listed:", () => {
  const expectRefused = async (list: Rule[], words: string) => {
    expect(() => check(list, cluster)).toThrow(words);
    expect(() => toPolicies(list)).toThrow(words);
    const { run } = folderWith({ "rules.mjs": moduleOf({ rules: list }), "in.json": exportOf(VALID) });
    expectRefusal(await run("check in.json --rules rules.mjs"), "rules.mjs: ", words);
  };

  it.each<[string, object, string]>([
    ["a misspelt check", { clusters: nothing }, 'did you mean "cluster"?'],
    ["a misspelt check beside a right one", { cluster: nothing, pools: nothing }, 'did you mean "pool"?'],
    ["no check", { validate: nothing }, "has no check"],
    ["an async check", { cluster: async () => await Promise.resolve() }, "async"],
    [
      "a generator",
      {
        *cluster() {
          yield 1;
        },
      },
      "generator",
    ],
    ["a misspelt level", { cluster: nothing, level: "Mandatory" }, '"Mandatory"'],
    ["a misspelt platform", { cluster: nothing, only: { platform: "baremetal" } }, '"baremetal"'],
  ])("%s", async (_, checks, words) => {
    expect(() => defineRule(written(checks))).toThrow(words);
    await expectRefused([written(checks)], words);
  });

  it.each(["names", "fleet", "not-checked"])("a second rule with the id %s", async (id) => {
    await expectRefused([ruleById("names"), written({ id, cluster: nothing })], `two rules have the id "${id}"`);
  });
});

describe("is reported where it runs:", () => {
  const beside = (checks: object, resources = resourcesOf(OVERLAP), config = {}) =>
    everywhere(resources, config, [written(checks), ...rules]);
  const fail = () => {
    throw new Error("no such site");
  };

  it.each<[string, (cluster: Cluster) => unknown, string]>([
    ["throws", fail, "Error: no such site"],
    ["returns a promise", () => Promise.reject(new Error("late")), "may not be async"],
    ["writes a value", ({ name }) => Object.assign(name, { value: "x" }), "name is read-only"],
    ["writes a state", ({ name }) => Object.assign(name, { state: "absent" }), "read only"],
    ["replaces a field", (one) => Object.assign(one, { name: undefined }), "read only"],
    ["empties a list", ({ podRanges }) => (podRanges.entries as unknown[]).pop(), "TypeError"],
    ["moves a range", ({ podRanges }) => Object.assign(podRanges.known[0], { field: undefined }), "TypeError"],
  ])("a rule that %s, while the others go on", async (_, misdeed, cause) => {
    const { verdicts, findings } = await beside({ cluster: misdeed });
    expect(verdicts.sort()).toEqual(["mandatory cidr-overlap", "mandatory own"]);
    expect(findings.find(({ rule }) => rule === "own")?.message).toContain(cause);
  });

  it("a failure, which no waiver or profile covers", async () => {
    const config = {
      own: { waivers: [{ resource: "*", reason: "Agreed." }] },
      fleet: { profiles: [{ profile: "audit", resource: "*" }] },
    };
    expect((await beside({ cluster: fail }, cluster, config)).verdicts).toEqual(["mandatory own"]);
  });

  it("a failure, which no baseline covers", async () => {
    const { check } = folderWith({
      "r.mjs": moduleOf({ rules: [written({ cluster: fail })] }),
      "in.json": planOf(NO_REPAIR),
    });
    expect((await check("in.json --rules r.mjs --write-baseline baseline.json")).verdicts).toEqual(["mandatory own"]);
  });

  it("a failure, without a secret that its error holds", () => {
    const leaky = ownRule({
      cluster({ root }) {
        throw new Error(root.text("description").known);
      },
    });
    expect(messages(judge([leaky], resourcesOf({ vmwareCluster: { description: sensitive("hunter2") } })))).toEqual([
      expect.stringMatching(/^(?!.*hunter2).*its error is withheld/),
    ]);
  });

  it("a read of `value` on an unknown", async () => {
    const reads = { cluster: ({ root }: Cluster) => root.text("description").value };
    const { findings } = await beside(reads, resourcesOf({ vmwareCluster: { description: UNKNOWN_TEXT } }));
    expect(findings).toMatchObject([
      { rule: "not-checked", message: expect.stringMatching(/description.*own|own.*description/) },
    ]);
    expect((await beside(reads, cluster)).findings).toEqual([]);
  });

  it("a key that no type has, as one warning", async () => {
    const reads = { resource: ({ root }: Cluster) => root.block("vcentre").present };
    expect((await beside(reads, resourcesOf(VALID))).findings).toMatchObject([
      { rule: "own", level: "advisory", message: expect.stringContaining('"vcentre"; did you mean "vcenter"?') },
    ]);
  });

  it("but not a key that only another type has", async () => {
    const reads = { resource: ({ root }: Cluster) => root.block("vcenter").text("datastore").known };
    expect((await beside(reads, resourcesOf(VALID))).findings).toEqual([]);
  });

  it("a function that is never called, as a warning", async () => {
    expect((await beside({ cluster: nothing, validateStack: nothing }, cluster)).findings).toMatchObject([
      { level: "advisory", message: expect.stringContaining('"validateStack", which is no check') },
    ]);
  });
});

describe("under the guards for other people's rules", () => {
  const asOwn = (rule: Rule): Rule => {
    const wrap = (value: unknown) =>
      typeof value === "function" ? (...args: unknown[]): unknown => Reflect.apply(value, rule, args) : value;
    return { ...rule, ...Object.fromEntries(Object.entries(rule).map(([key, value]) => [key, wrap(value)])) };
  };

  it.each(rules.map((rule) => [rule.id, rule] as const))("%s finds the same in its examples", (_, rule) => {
    const { valid, invalid } = exampleCases(rule.example!);
    for (const one of [...valid, ...invalid]) expect(runRule(asOwn(rule), one)).toEqual(runRule(rule, one));
  });

  it("the whole pack finds the same in a fleet", async () => {
    const fleet = resourcesOf({ ...VALID, ...OVERLAP });
    expect((await everywhere(fleet, {}, rules.map(asOwn))).verdicts).toEqual(["mandatory cidr-overlap"]);
  });

  it("the caller's resources stay writable", () => {
    const [one] = resourcesOf(OVERLAP);
    judge([written({ cluster: nothing })], [one]);
    expect([one, one.props, one.props.networkConfig].map(Object.isFrozen)).toEqual([false, false, false]);
  });
});
