import { expect, it } from "vitest";
import { defineRule, ruleById } from "../../lib";
import { runRule, sample, samples, testRule, unknown, type Cases } from "../../lib/testing";

const OFF = { name: "repair off", vmwareCluster: { "autoRepairConfig.enabled": false } };
const ON = { name: "repair on", vmwareCluster: {} };

it.each<[string, Cases, RegExp]>([
  ["a valid case with a finding", { valid: [OFF] }, /Found:[^]*turns automatic node repair off/],
  ["an invalid case without one", { invalid: [ON] }, /Found: nothing/],
  ["another path", { invalid: [{ ...OFF, findings: [{ path: "name" }] }] }, /None matches/],
  ["another message", { invalid: [{ ...OFF, findings: ["anti-affinity"] }] }, /None matches/],
  ["another number of findings", { invalid: [{ ...OFF, findings: ["off", "off"] }] }, /Found/],
  [
    "a valid case that was never checked",
    { valid: [{ name: "x", vmwareCluster: { autoRepairConfig: unknown } }] },
    /Not checked:[^]*is unknown/,
  ],
  ["a case that expects not-checked in vain", { valid: [{ ...ON, notChecked: true }] }, /Not checked: nothing/],
  [
    "a case with a misspelt type",
    { valid: [{ name: "x", resources: [{ type: "gcp:gkeOnPrem/x:X", props: {} }] }] },
    /no gkeonprem resource/,
  ],
])("fails %s, also without a runner", (_, cases, message) => {
  expect(() => testRule("auto-repair", cases)).toThrow(message);
});

it("defines one test for each case with any runner", () => {
  const names: string[] = [];
  testRule("auto-repair", { valid: [ON], invalid: [OFF] }, (name) => names.push(name));
  expect(names).toEqual(["auto-repair passes repair on", "auto-repair reports repair off"]);
});

it("names the nearest rule for a misspelt id", () => {
  expect(() => runRule("auto-repiar", ON)).toThrow('did you mean "auto-repair"?');
});

it("changes a copy of a sample, making any list or block on the way", () => {
  expect(sample("vmwareNodePool", { "config.taints.0.key": "gpu", "config.replicas": undefined }).config).toEqual({
    imageType: "ubuntu_cgv2",
    enableLoadBalancer: true,
    taints: [{ key: "gpu" }],
  });
  expect(samples.vmwareNodePool.config).toHaveProperty("replicas", 3);
});

it.each(["all", "Camel", "two words"])("refuses %j as a rule's id", (id) => {
  expect(() => defineRule({ ...ruleById("auto-repair"), id })).toThrow("cannot be a rule id");
});
