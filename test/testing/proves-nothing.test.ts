import { expect, it } from "vitest";
import { runRule, sensitive, testRule, type Input } from "../../lib/testing";
import { ownRule } from "../cli/rule-modules";

const terraform = (props: Record<string, unknown>): Input => ({
  resources: [{ type: "google_gkeonprem_vmware_cluster", props }],
});

it.each<[string, Input, string]>([
  ["a misspelt path", { vmwareCluster: { "autoRepairConfig.enable": false } }, 'mean "autoRepairConfig.enabled"?'],
  [
    "one inside a value",
    { vmwareCluster: { autoRepairConfig: sensitive({ enable: false }) } },
    "autoRepairConfig.enabled",
  ],
  ["one in a list", { vmwareNodePool: [{}, { "config.taints": [{ efect: "" }] }] }, '"config.taints.effect"'],
  [
    "a misspelt removal",
    { vmwareCluster: { "loadBalancer.metalConfig": undefined, "loadBalancer.f5Config": {} } },
    "metalLbConfig",
  ],
  [
    "a removal of what the type lacks",
    { bareMetalAdminCluster: { "loadBalancer.metalLbConfig": undefined } },
    "has no",
  ],
  ["a path of another type", { bareMetalCluster: { autoRepairConfig: {} } }, 'has no "autoRepairConfig"'],
  ["one in the previous state", { vmwareCluster: {}, before: { vmwareCluster: { nme: "a" } } }, 'mean "name"?'],
  ["one in Terraform's spelling", terraform({ auto_repair_config: [{ enable: false }] }), "autoRepairConfig.enabled"],
])("refuses a case with %s, unless it allows that", (_, input, words) => {
  expect(() => testRule("auto-repair", { valid: [{ name: "x", ...input }] })).toThrow(words);
  expect(runRule("auto-repair", { ...input, allowUnknownPaths: true }).findings).toEqual([]);
});

it.each<[string, Input]>([
  ["any key of a map", { vmwareNodePool: { "config.labels.team": "a" } }],
  ["outputs", terraform({ state: "RUNNING", auto_repair_config: [{ enabled: true }] })],
  [
    "a change of mode",
    { bareMetalAdminCluster: { "loadBalancer.metalLbConfig": undefined, "loadBalancer.bgpLbConfig.asn": 1 } },
  ],
])("takes a case with %s", (_, input) => {
  expect(runRule("auto-repair", input).findings).toEqual([]);
});

it("refuses a rule that reads a path that no type has", () => {
  const rule = ownRule({ cluster: ({ root }) => void root.block("vcenter").text("datastor").known });
  expect(() => runRule(rule, { vmwareCluster: {} })).toThrow('did you mean "vcenter.datastore"?');
  expect(runRule(rule, { vmwareCluster: {}, allowUnknownPaths: true }).findings).toEqual([]);
});

it("throws what a rule throws, so that no invalid case passes by it", () => {
  const rule = ownRule({ cluster: () => void JSON.parse("{") });
  expect(() => testRule(rule, { invalid: [{ name: "x", vmwareCluster: {} }] })).toThrow(SyntaxError);
});

it("refuses an invalid case that is only about its options, unless it names their message", () => {
  const one = { name: "x", vmwareCluster: {}, options: { allowedRanges: ["10/8"] } };
  expect(() => testRule("cidr-private", { invalid: [one] })).toThrow("only its options");
  expect(() => testRule("cidr-private", { invalid: [{ ...one, findings: [{ level: "mandatory" }] }] })).toThrow(
    "only its options",
  );
  expect(() => testRule("cidr-private", { invalid: [{ ...one, findings: ["allowedRanges[0]"] }] })).not.toThrow();
});
