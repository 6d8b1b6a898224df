import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { check } from "../../lib/api/check";
import { checkFiles } from "../../lib/api/check-files";
import { configProblems } from "../../lib/config/config";
import { RuleSet } from "../../lib/engine/rule-set";
import { declarationOf } from "../../lib/changes/identity";
import { loadInventory } from "../../lib/inventory/read";
import { writeInventory } from "../../lib/inventory/write";
import { readInput } from "../../lib/inputs/read-input";
import { readModel } from "../../lib/model/read";
import { LEFT_OUT } from "../../lib/model/resource";
import { runRule, TEST_CLOCK } from "../../lib/testing";
import { rules } from "../../policies";
import { fixture } from "../inputs/fixtures";

// Users keep files like these in their repositories. Never edit or rewrite them to make a test pass: a failure here
// means that a release would break those files. A new format gets a new file beside the old one.
const stored = (name: string) => join(__dirname, "../fixtures/stored", name);
const storedJson = (name: string) => JSON.parse(readFileSync(stored(name), "utf8"));
const now = new Date(TEST_CLOCK);

describe("an inventory of version 1", () => {
  const path = stored("inventory-v1.json");

  it("opens with its date, every resource, and its unknown values", () => {
    const { generatedAt, resources } = loadInventory(path);
    expect(generatedAt).toEqual(new Date("2026-11-28T09:00:00Z"));
    expect(resources).toHaveLength(12);
    expect(resources.find(({ name }) => name === "metal-edge")?.props.bareMetalVersion).toBe(LEFT_OUT);
  });

  it.each([
    ["inventory-v1.json", 12],
    ["inventory-v1-plan.json", 11],
  ])("opens %s whole, and loses no value on its way into the model", (name, amount) => {
    const { generatedAt, resources } = loadInventory(stored(name));
    const file = storedJson(name);
    expect(generatedAt).toEqual(new Date(file.generatedAt));
    expect(resources).toHaveLength(amount);
    // Version 1 marks a user cluster's load balancer mode with a flag that no provider has.
    for (const { props } of file.resources.filter(({ type }) => !type.includes("Admin")))
      for (const mode of ["metalLbConfig", "bgpLbConfig"]) delete props.loadBalancer?.[mode]?.enabled;
    const declarations = resources.map((resource) => declarationOf(readModel(resource)!));
    expect(writeInventory(declarations, now).file.resources).toMatchObject(file.resources);
  });

  it.each([
    [
      "address-conflict",
      {
        bareMetalNodePool: {
          name: "new",
          bareMetalCluster: "metal-edge",
          "nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.2.22" }],
        },
      },
      'node pool "metal-workers"',
    ],
    [
      "address-conflict",
      { bareMetalNodePool: { name: "new", "nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.9.1" }] } },
      'user cluster "metal-edge"',
    ],
    [
      "hostnames",
      { vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname": "batch-cp-1" } },
      'user cluster "vsphere-batch"',
    ],
    ["version-skew", { vmwareCluster: { onPremVersion: "1.36.100-gke.144" } }, 'admin cluster "vsphere-admin"'],
  ])("lets %s set a new stack against it (%#)", (rule, scenario, other) => {
    expect(runRule(rule, { ...scenario, fleet: { inventory: path } }).findings).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining(other) }),
    );
  });
});

describe("a baseline", () => {
  const config = storedJson("baseline.json");
  const result = (file: string) => check(rules, readInput(fixture(file)).resources, { config, now });
  const FILES = [
    ["pulumi/fleet.export.json", 7],
    ["terraform/fleet.plan.json", 7],
    ["cdktf/fleet.json", 7],
    ["terraform/pod-range.plan.json", 2],
    ["terraform/port-group.plan.json", 2],
    ["terraform/skipped-minor.plan.json", 2],
    ["pulumi/secrets.preview.json", 3],
  ] as const;

  it("names only rules and options that exist", () => {
    expect(configProblems(config, new RuleSet(rules).configure(config).all)).toEqual([]);
  });

  // Only the rules that the baseline names, since a later rule may find more.
  it.each(FILES)("still waives the findings of %s", (file, amount) => {
    const findings = result(file).findings.filter(({ rule }) => rule in config);
    expect(findings).toMatchObject(
      Array(amount).fill({ level: "advisory", waiver: { reason: "In the baseline of 2026-11-28." } }),
    );
  });

  it("has no waiver that lost its finding", () => {
    const found = FILES.flatMap(([file]) => result(file).findings).filter(({ waiver }) => waiver);
    const waivers = Object.values<{ waivers?: { finding: string }[] }>(config).flatMap((entry) => entry.waivers ?? []);
    expect(new Set(found.map(({ fingerprint }) => fingerprint))).toEqual(
      new Set(waivers.map(({ finding }) => finding)),
    );
  });

  it("waives no new fault of the same rule and resource", () => {
    const plan = Buffer.from(
      fixture("terraform/fleet.plan.json").toString().replaceAll("172.32.0.0/16", "172.33.0.0/16"),
    );
    const { findings } = check(rules, readInput(plan).resources, { config, now });
    expect(findings.filter(({ rule }) => rule === "cidr-private")).toMatchObject([{ level: "mandatory" }]);
  });
});

describe("the files that 4f3d82b wrote", () => {
  const resourcesIn = (file: string) => readInput(fixture(file)).resources;

  it.each(["config.json", "baseline.json", "baseline-unknowns.json"])("%s is valid", (name) => {
    const config = storedJson(`4f3d82b/${name}`);
    expect(configProblems(config, new RuleSet(rules).configure(config).all)).toEqual([]);
  });

  it.each([
    ["baseline.json", "pulumi/fleet.export.json"],
    ["baseline-unknowns.json", "terraform/unknowns.plan.json"],
  ])("%s waives each of its findings in %s", (name, file) => {
    const config = storedJson(`4f3d82b/${name}`);
    const { findings, unusedWaivers } = check(rules, resourcesIn(file), { config, now });
    expect(findings.filter(({ rule, waiver }) => rule in config && !waiver)).toEqual([]);
    expect(findings.filter(({ waiver }) => waiver).length).toBeGreaterThan(1);
    expect(unusedWaivers.filter(({ finding }) => finding)).toEqual([]);
  });

  it("its inventory opens whole, and is written again as it was", () => {
    const file = storedJson("4f3d82b/inventory.json");
    const { generatedAt, resources } = loadInventory(file);
    const declarations = resources.map((resource) => declarationOf(readModel(resource)!));
    expect(writeInventory(declarations, generatedAt).file).toMatchObject(file);
  });

  it.each(Object.entries<{ input: object; fingerprints: string[] }>(storedJson("4f3d82b/fingerprints.json")))(
    "%s keeps its fingerprints",
    (rule, { input, fingerprints }) => {
      const found = runRule(rule, input).findings.map(({ fingerprint }) => fingerprint);
      expect(found).toEqual(expect.arrayContaining(fingerprints));
    },
  );
});

it("a waiver of a project's placeholder goes on matching, although the link no longer needs the project", async () => {
  const config = stored("project-placeholder.baseline.json");
  const { findings } = await checkFiles([stored("project-placeholder.yaml")], { config, now });
  expect(findings).toMatchObject([{ rule: "not-checked", waiver: expect.anything() }]);
});
