import { describe, expect, it } from "vitest";
import { defineRule, ruleById, rules, withDefaults } from "../../lib";
import { toPolicies } from "../../lib/pulumi";
import { withholdProps } from "../../lib/pulumi/fast-path";
import { installedSdk } from "../../lib/pulumi/sdk";
import { resourcesOf } from "../../lib/testing";
import { inStack, inventoryOf, PODS } from "../engine/support";
import { startPack } from "./callbacks";

it("gives each policy its schema, severity, tags, remediation and first source", () => {
  for (const policy of toPolicies(rules)) {
    const { summary, level, severity, basis, fix, sources, options } = ruleById(policy.name);
    expect(policy).toMatchObject({
      description: summary,
      enforcementLevel: level,
      severity,
      remediationSteps: fix,
      url: sources[0],
    });
    expect(policy.tags).toContain(basis);
    expect(Object.keys(policy.configSchema!.properties)).toEqual([...Object.keys(options), "waivers"]);
  }
});

it("puts an organization's defaults into the schema, from which Pulumi fills in the config", () => {
  const [policy] = toPolicies([
    withDefaults(ruleById("control-plane-ha"), { level: "advisory", options: { minReplicas: 5 } }),
  ]);
  expect(policy).toMatchObject({
    enforcementLevel: "advisory",
    configSchema: { properties: { minReplicas: { default: 5 } } },
  });
});

it("judges a URN that comes again with other props by the new ones", () => {
  const fleet = (vip: string) =>
    resourcesOf({ bareMetalAdminCluster: { "loadBalancer.vipConfig.controlPlaneVip": vip }, bareMetalCluster: {} });
  const pack = startPack();
  for (const resource of [fleet("10.30.2.10")[0], ...fleet("10.30.1.10")]) pack.arrive(resource);
  expect(pack.violations).toEqual([]);
});

it("reports a resource that only the end of the stack shows, such as an import", () => {
  const pack = startPack();
  pack.finish(resourcesOf({ vmwareCluster: {} }));
  expect(pack.violations).toMatchObject([{ rule: "not-checked", message: expect.stringContaining("imported") }]);
});

it("warns of a misspelt option, and still runs the rule", () => {
  const pack = startPack({ "control-plane-ha": { minReplica: 1 } });
  pack.arrive(resourcesOf({ vmwareCluster: {} })[0]);
  expect(pack.violations).toMatchObject([
    { enforcementLevel: "advisory", message: expect.stringContaining('did you mean "minReplicas"?') },
  ]);
});

it("turns an exception in a rule into a violation without a stack trace", () => {
  const broken = defineRule({
    ...ruleById("auto-repair"),
    cluster() {
      throw new Error("no such site");
    },
  });
  const pack = startPack({}, [broken]);
  pack.arrive(resourcesOf({ vmwareCluster: {} })[0]);
  expect(pack.violations).toMatchObject([
    {
      message: expect.stringMatching(
        /^The rule auto-repair failed, and checked nothing here: Error: no such site\. Correct the rule\. \[finding \w+\]$/,
      ),
    },
  ]);
});

describe("the fast path", () => {
  const service = () =>
    Object.fromEntries(
      ["analyze", "remediate", "analyzeStack"].map((name) => [name, { requestDeserialize: JSON.parse }]),
    );

  it("recognises the installed SDK", () => {
    expect(withholdProps({ version: installedSdk()!.version, service: service() })).toBeDefined();
    expect(Object.keys(installedSdk()!.service)).toEqual(expect.arrayContaining(Object.keys(service())));
  });

  it.each(["1.20.0", "1.22.0", "2.0.0"])("leaves SDK %s alone", (version) => {
    const untouched = service();
    expect(withholdProps({ version, service: untouched })).toBeUndefined();
    expect(untouched).toEqual(service());
  });
});

it("blocks a changed pod range and a downgrade against an inventory from a state", () => {
  const inventory = inventoryOf(inStack("test", { vmwareCluster: {} }, { isState: true }), new Date());
  const pack = startPack({ fleet: { inventory } }, ["immutable-fields", "upgrade-path"].map(ruleById));
  pack.arrive(resourcesOf({ vmwareCluster: { [PODS]: ["192.168.0.0/17"], onPremVersion: "1.34.0" } })[0]);
  expect(pack.violations.map(({ rule, enforcementLevel }) => [rule, enforcementLevel])).toEqual([
    ["immutable-fields", undefined],
    ["upgrade-path", undefined],
  ]);
});
