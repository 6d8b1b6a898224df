import { describe, expect, it } from "vitest";
import { check, defineRule, ruleById, withDefaults, z } from "../../lib";
import { profileConfig } from "../../lib/config/config";
import { configProblems, levelOf } from "../../lib/config/config";
import { optionSchemas, configureRule } from "../../lib/config/configured-rule";
import { RuleSet } from "../../lib/engine/rule-set";
import { inFile, inStack, judge, now, verdicts } from "./support";

const HA = "control-plane-ha";
const listing = defineRule({
  ...ruleById("names"),
  options: { owners: z.array(z.strictObject({ team: z.string() })).default([]), most: z.number().default(1) },
});

it("gives each profile its levels", () => {
  const rules = ["cidr-overlap", "cidr-private", "auto-repair"]
    .map(ruleById)
    .concat(withDefaults(ruleById("names"), { level: "disabled" }));
  const levels = (profile) =>
    Object.values(profileConfig(rules, profile))
      .map(({ enforcementLevel }) => enforcementLevel)
      .join(" ");
  expect(["production", "lab", "audit"].map(levels)).toEqual([
    "mandatory mandatory advisory disabled",
    "mandatory advisory advisory disabled",
    "advisory advisory advisory disabled",
  ]);
});

it("takes a rule's level from its entry, then from `all`, then from the profile", () => {
  const configs = [
    { names: "remediate", all: "disabled" },
    { names: {}, all: { enforcementLevel: "disabled" } },
    { names: "loud" },
    {},
  ];
  expect(configs.map((config) => levelOf(ruleById("names"), config, "audit"))).toEqual([
    "mandatory",
    "disabled",
    "advisory",
    "advisory",
  ]);
  const { findings } = check(
    [ruleById("cidr-private")],
    inFile("a", { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": ["203.0.113.0/24"] } }),
    { profile: "lab", now },
  );
  expect(verdicts(findings)).toEqual(["advisory cidr-private vsphere-apps"]);
});

it.each([
  [{ all: "advisory", names: { enforcementLevel: "remediate", most: 2 }, fleet: {} }, []],
  [{ $schema: "a" }, ['"$schema" is read by Pulumi as a rule and fails; map the schema in your editor']],
  [{ name: "advisory" }, ['"name" is no rule; did you mean "names"?']],
  [{ names: "advisery" }, ['names: "advisery" is no level; did you mean "advisory"?']],
  [{ names: false }, ["names: false is no level; use mandatory, advisory, disabled"]],
  [{ all: { most: 1 } }, ['all: it carries only a level, so give "most" to each rule']],
  [{ names: { waiver: [] } }, ['names: "waiver" is no option; did you mean "waivers"?']],
  [{ names: { enforcementLvl: 1 } }, ['names: "enforcementLvl" is no option; did you mean "enforcementLevel"?']],
  [{ names: { most: "2" } }, ["names: option most: Invalid input: expected number, received string"]],
  [{ names: { owners: [{}] } }, ["names: option owners[0].team is required"]],
  [{ names: { owners: [{ team: "a", tema: "b" }] } }, ['names: option owners[0]: Unrecognized key: "tema"']],
  [{ names: { waivers: {} } }, ["names: option waivers: Invalid input: expected array, received object"]],
  [
    { names: { waivers: [{ resource: "a", reason: "b", stak: "c" }] } },
    ['names: option waivers[0]: "stak" is no part of a waiver; did you mean "stack"?'],
  ],
])("finds what is wrong in %j", (config, problems) => {
  expect(configProblems(config, new RuleSet([listing]).configure(config).all)).toEqual(problems);
});

it("lets a config override an organization's defaults, which the schema shows", () => {
  const rule = withDefaults(listing, { options: { most: 5 } });
  expect([configureRule(rule).options, configureRule(rule, { most: 7 }).options]).toEqual([
    { owners: [], most: 5 },
    { owners: [], most: 7 },
  ]);
  const { owners, most, waivers } = optionSchemas(rule);
  expect([owners.default, most]).toEqual([[], { type: "number", default: 5 }]);
  expect(waivers).toMatchObject({ type: "array", items: { required: ["resource", "reason"] } });
});

it("runs fleet first and not-checked last, given or not", () => {
  const [fleet, last] = ["fleet", "not-checked"].map((id) => withDefaults(ruleById(id), { level: "mandatory" }));
  const levels = (rules) => new RuleSet(rules).configure().all.map(({ rule, level }) => `${rule.id} ${level}`);
  expect(levels([listing])).toEqual(["fleet advisory", "names mandatory", "not-checked advisory"]);
  expect(levels([last, listing, fleet])).toEqual(["fleet mandatory", "names mandatory", "not-checked mandatory"]);
});

describe("a bad option", () => {
  const weak = inFile("a", { vmwareCluster: { "controlPlaneNode.replicas": 1 } });
  const waivers = [{ resource: "*", reason: "Agreed." }];

  it("stops its rule, and no waiver covers that", () => {
    expect(judge(HA, weak, { [HA]: { minReplicas: "3", waivers } }).findings).toMatchObject([
      {
        level: "mandatory",
        message: expect.stringMatching(/Correct the config of control-plane-ha, which cannot run until then\.$/),
      },
    ]);
  });

  it("only warns when it is a stray name, and the rule runs", () => {
    expect(judge(HA, weak, { [HA]: { minReplica: 1 } }).findings).toMatchObject([
      { level: "advisory", message: expect.stringMatching(/Correct the config of control-plane-ha\.$/) },
      { level: "mandatory", path: "controlPlaneNode.replicas" },
    ]);
  });

  it("stops a rule across resources or about deletions too", () => {
    const fail = () => expect.unreachable();
    const rule = { ...listing, resource: undefined, totals: fail, deletion: fail };
    const resources = [weak, inFile("b", { bareMetalCluster: {} }, { fate: "destroyed" })];
    expect(verdicts(judge([rule], resources, { names: { most: "" } }))).toEqual(["mandatory names vsphere-apps"]);
  });
});

describe("of several waivers", () => {
  const pool = inStack("prod", { vmwareNodePool: { name: "GPU_workers" } });
  const waived = (...waivers) =>
    judge("names", pool, { names: { waivers: waivers.map((one, at) => ({ reason: `${at}`, ...one })) } });

  it("the first in force counts, and those for resources out of sight are not called unused", () => {
    const result = waived(
      { resource: "*", expires: "2020-01-01" },
      { resource: "*workers" },
      { resource: "GPU*" },
      { resource: "*" },
      { resource: "TPU*" },
      { resource: "GPU*", stack: "dev" },
      { resource: "GPU*", finding: "0123456789ab" },
    );
    expect(result.findings[0].waiver).toEqual({ reason: "1" });
    expect(result.findings[0]).not.toHaveProperty("waiverExpired");
    expect(result.unusedWaivers).toEqual([{ rule: "names", resource: "GPU*", finding: "0123456789ab", reason: "6" }]);
  });

  it("a malformed one leaves the others in force", () => {
    expect(verdicts(waived({}, { resource: "*" }))).toEqual([
      "mandatory names GPU_workers",
      "waived names GPU_workers",
    ]);
  });
});
