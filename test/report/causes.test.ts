import { expect, it } from "vitest";
import { check, renderReport, rules } from "../../lib";
import { causesOf } from "../../lib/findings/causes";
import { resourcesOf, unknown } from "../../lib/testing";
import { metal, now, VIP } from "../engine/support";
import { GKECTL_ADMIN } from "../guides/guide";

const judged = (scenario: object, config = {}) => check(rules, resourcesOf(scenario), { now, config });
function causes(scenario: object, config = {}) {
  const { findings, behind } = judged(scenario, config);
  return causesOf(findings, behind).map(
    ({ findings, echoes }) => `${findings[0].rule} ${findings.length}+${echoes.length}`,
  );
}

const SMALL = {
  "controlPlaneNode.replicas": 1,
  "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips": [{ ip: "10.20.2.11" }],
};
const OLD = { bareMetalCluster: { bareMetalVersion: "1.16.8" } };
const SPLIT = { "loadBalancer.metalLB.addressPools.0.addresses": [..."10.20.2.100-10.20.2.119"] };

it("one fault is read once, at its highest level", () => {
  expect(causes({ vmwareCluster: SMALL })).toEqual(["control-plane-replicas 1+1"]);
  expect(causes(OLD)[0]).toBe("version-allowed 1+1");
  expect(causes(OLD, { "version-allowed": "advisory", "version-supported": "mandatory" })[0]).toBe(
    "version-supported 1+1",
  );
});

it("a waived finding hides no open one", () => {
  const config = { "control-plane-replicas": { waivers: [{ resource: "*", reason: "Agreed." }] } };
  expect(causes({ vmwareCluster: SMALL }, config)).toEqual(["control-plane-ha 1+0", "control-plane-replicas 1+0"]);
});

it("one address on three clusters is one cause, and another address is another", () => {
  const taking = (index: number, vip: string) => metal(`shop-${index}`, index, { [VIP]: vip });
  const sharing = [1, 2, 3].map((index) => taking(index, "10.40.0.10"));
  expect(causes({ bareMetalCluster: sharing })).toEqual(["address-conflict 3+0"]);
  const more = [4, 5].map((index) => ({
    ...taking(index, `10.40.${index}.10`),
    "loadBalancer.metalLbConfig.addressPools.0.addresses.1": "10.40.9.0/28",
  }));
  expect(causes({ bareMetalCluster: [...sharing, ...more] })).toEqual(["address-conflict 3+0", "address-conflict 1+0"]);
});

it("an unknown of a cluster is not told again of its pools, unless they have one of their own", () => {
  const pools = [{ name: "a" }, { name: "b" }].map((one) => ({ ...one, "config.imageType": "ubuntu_containerd" }));
  const unchecked = (vmwareNodePool: object[]) => {
    const result = judged({ vmwareCluster: { onPremVersion: unknown }, vmwareNodePool });
    return renderReport(result).match(/advisory not-checked/g)?.length;
  };
  expect([unchecked(pools), unchecked([...pools, { name: "c", "config.cpus": unknown }])]).toEqual([1, 2]);
});

it("the same fault on an admin and a user cluster is one cause", () => {
  const off = { "antiAffinityGroups.enabled": false };
  expect(causes({ gkectlCluster: [{ ...GKECTL_ADMIN, ...off }, off] })).toEqual(["anti-affinity 2+0"]);
});

it("an end of support is said once for each minor", () => {
  const on = (bareMetalVersion: string, index: number) => metal(`shop-${index}`, index + 1, { bareMetalVersion });
  const all = causes({ bareMetalCluster: ["1.32.1000", "1.32.1100", "1.33.1200"].map(on) });
  expect(all.filter((one) => one.startsWith("version-supported"))).toEqual([
    "version-supported 2+0",
    "version-supported 1+0",
  ]);
});

it.each(["text", "markdown", "github"] as const)(
  "%s leads with the largest cause, and takes a split list for one place",
  (format) => {
    const result = judged({ gkectlCluster: { ...SPLIT, "antiAffinityGroups.enabled": false } });
    const report = renderReport(result, format);
    expect(report.match(/is not a CIDR/g)).toHaveLength(1);
    expect(report).toContain("24 findings, of 2 causes");
    expect(report.indexOf("is not a CIDR")).toBeLessThan(report.indexOf("anti-affinity"));
    expect(JSON.parse(renderReport(result, "json")).findings).toHaveLength(24);
  },
);

it("--verbose shows each echo, for its fingerprint", () => {
  const result = judged({ vmwareCluster: SMALL });
  expect(
    [false, true].map((verbose) => renderReport(result, "text", { verbose }).includes("control-plane-ha [")),
  ).toEqual([false, true]);
});

it.each(["text", "markdown", "html"] as const)("%s names the lab profile just where only practice blocks", (format) => {
  const namesIt = (scenario: object) => renderReport(judged(scenario), format).includes("--profile lab");
  expect([OLD, { vmwareCluster: SMALL }, { vmwareCluster: {} }].map(namesIt)).toEqual([true, false, false]);
});

it("no rule's fix speaks of an organization or of an option", () => {
  expect(rules.filter(({ fix }) => /organi[sz]ation|\boption\b/.test(fix)).map(({ id }) => id)).toEqual([]);
});

it("a report says how many findings it leaves out for repeating another", () => {
  const result = judged({ vmwareCluster: SMALL });
  for (const format of ["text", "markdown"] as const)
    expect(renderReport(result, format)).toContain("1 more finding repeats a fault above");
  expect(renderReport(result, "text", { verbose: true })).not.toContain("repeats");
});

it("each place of a cause shows its own value", () => {
  const versions = ["1.12.0", "1.16.8", "1.12.0", "1.6.1"];
  const clusters = versions.map((bareMetalVersion, at) => metal(`shop-${at}`, at + 1, { bareMetalVersion }));
  const text = renderReport(
    judged({ bareMetalCluster: clusters }, { all: "disabled", "version-allowed": "mandatory" }),
    "text",
  );
  expect(text.match(/(?<=bareMetalVersion )\(.*?\)/g)).toEqual(["(1.16.8)", "(1.6.1)"]);
});

it("JUnit gives each case a name of its own, though a repeated value has one fingerprint", () => {
  const addresses = { "loadBalancer.metalLbConfig.addressPools.0.addresses": [..."10.40.9.100"] };
  const names = renderReport(judged({ bareMetalCluster: addresses }), "junit").match(/classname=".*?" name=".*?"/g)!;
  expect([names.length > 11, new Set(names).size]).toEqual([true, names.length]);
});

it("a blocked report says how to get an exception, where the config does", () => {
  const config = { fleet: { teamWaivers: { rules: ["control-*"] }, contact: "the platform team" } };
  const hint = /may waive .*control-plane-replicas .* ask the platform team/;
  expect(renderReport(judged({ vmwareCluster: SMALL }, config), "text")).toMatch(hint);
  expect(renderReport(judged({ vmwareCluster: SMALL }), "text")).not.toContain("exception");
  expect(renderReport(judged({ vmwareCluster: {} }, config), "text")).not.toContain("exception");
});
