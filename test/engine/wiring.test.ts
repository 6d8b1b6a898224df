import { describe, expect, it } from "vitest";
import { check, readInput, rules, UNKNOWN, type Resource } from "../../lib";
import { inventoryOf } from "../../lib/inventory/write";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";
import { folderWith } from "../cli/command";
import { CONTROL_PLANE_VIP, exportOf } from "../cli/documents";
import { checked } from "../inputs/fixtures";
import { startPack } from "../pulumi/callbacks";

const now = new Date(TEST_CLOCK);
const LINK = /^(?:adminClusterMembership|vmwareCluster|bareMetalCluster)$/;

/** The resource with an unknown link that depends on these others. */
function wired(resource: Resource, ...to: Resource[]): Resource {
  const key = Object.keys(resource.props).find((one) => LINK.test(one))!;
  return { ...resource, props: { ...resource.props, [key]: UNKNOWN }, wiredTo: to.map(({ id }) => id) };
}

const wiredSite = ([admin, user, pool]: Resource[]) => [admin, wired(user, admin), wired(pool, user)];

// The pack reads the real clock, by which the samples' release goes out of support some day.
const timeless = rules.filter(({ id }) => id !== "version-supported");

const drivers = {
  "a file": (resources: Resource[]) =>
    check(timeless, readInput(JSON.stringify(exportOf(resources))).resources, { now })
      .findings.map(({ rule, fingerprint }) => `${rule} ${fingerprint}`)
      .sort(),
  "the pack": (resources: Resource[]) => {
    const pack = startPack({}, timeless);
    for (const resource of resources) pack.arrive(resource);
    pack.finish(resources);
    return pack.violations.map(({ rule, message }) => `${rule} ${/finding (\w+)/.exec(message)![1]}`).sort();
  },
};

const vmware = (admin = {}, user = {}, pool = {}): Scenario => ({
  vmwareAdminCluster: admin,
  vmwareCluster: user,
  vmwareNodePool: pool,
});
const metal = (admin = {}, user = {}, pool = {}): Scenario => ({
  bareMetalAdminCluster: admin,
  bareMetalCluster: user,
  bareMetalNodePool: pool,
});
const BAD_LABEL = { "nodePoolConfig.labels": { "not a key": "x" } };

describe.each(Object.entries(drivers))("in %s", (_, findingsOf) => {
  const rulesOf = (resources: Resource[]) => findingsOf(resources).map((one) => one.split(" ")[0]);

  it.each([
    ["a clean VMware site", vmware(), []],
    ["a clean bare metal site", metal(), []],
    ["a taken VIP on VMware", vmware({ [CONTROL_PLANE_VIP]: "10.20.2.10" }), ["address-conflict"]],
    ["a taken VIP on bare metal", metal({}, { [CONTROL_PLANE_VIP]: "10.30.1.10" }), ["address-conflict"]],
    ["a forbidden skew", vmware({}, { onPremVersion: "1.36.100-gke.144" }), ["version-skew"]],
    ["a fault of the cluster alone", vmware({}, { "autoRepairConfig.enabled": false }), ["auto-repair"]],
    ["a fault of the pool alone", metal({}, {}, BAD_LABEL), ["labels"]],
    [
      "a pool on the admin's node",
      metal({}, {}, { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.1.11" }),
      ["address-conflict"],
    ],
    ["too few addresses for a pool", vmware({}, {}, { "config.replicas": 9 }), ["static-ip-capacity"]],
  ])("%s has the findings of the literal, once each", (_, scenario, expected) => {
    const site = resourcesOf(scenario);
    const [admin, user, pool] = site;
    expect(rulesOf(site)).toEqual(expected.length > 0 ? expect.arrayContaining(expected) : []);
    for (const written of [wiredSite(site), [admin, wired(user, admin), pool], [admin, user, wired(pool, user)]])
      expect(findingsOf(written)).toEqual(findingsOf(site));
  });

  it("two sites may use the same addresses", () => {
    const other = resourcesOf(metal({ name: "b-admin" }, { name: "b" }, { name: "b-workers" }));
    expect(findingsOf([...wiredSite(resourcesOf(metal())), ...wiredSite(other)])).toEqual([]);
  });

  it("a cluster whose name is unknown is a parent all the same", () => {
    const site = resourcesOf(
      metal({ name: UNKNOWN }, { name: UNKNOWN }, { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.1.11" }),
    );
    expect(rulesOf(wiredSite(site))).toEqual(["address-conflict", "not-checked", "not-checked"]);
  });

  const [admin, user] = resourcesOf(metal({}, { [CONTROL_PLANE_VIP]: "10.30.1.10" }));
  const [rival] = resourcesOf({ bareMetalAdminCluster: { name: "rival" } });
  const [ofVmware] = resourcesOf({ vmwareAdminCluster: {} });
  it.each([
    ["nothing", []],
    ["two admin clusters", [admin, rival]],
    ["an admin cluster of the other platform", [ofVmware]],
  ])("a link that depends on %s is not checked, and never guessed", (_, to) => {
    const found = rulesOf([admin, rival, ofVmware, wired(user, ...to)]);
    expect(found.filter((rule) => rule !== "worker-count")).toEqual(["not-checked"]);
  });
});

it("the pack reports a cluster's own fault at once, and its unknown link at the end", () => {
  const [user] = resourcesOf({ vmwareCluster: { "autoRepairConfig.enabled": false } });
  const pack = startPack({}, timeless);
  pack.arrive(wired(user));
  expect(pack.violations.map(({ rule }) => rule)).toEqual(["auto-repair"]);
  pack.finish([wired(user)]);
  expect(pack.violations.map(({ rule }) => rule)).toEqual(["auto-repair", "not-checked"]);
});

describe("a baseline that was written before the first deployment", () => {
  const site = (name: unknown) => {
    const [admin, user, pool] = resourcesOf(
      metal({}, { name, [CONTROL_PLANE_VIP]: "10.30.1.10" }, { ...BAD_LABEL, bareMetalCluster: name }),
    );
    return [admin, { ...user, id: `${user.id.replace(/[^:]*$/, "")}apps`, name: "apps" }, pool];
  };

  it.each([
    ["a written name", "metal-apps", "metal-apps"],
    ["a generated name", "apps-1a2b3c4", "apps-9f8e7d6"],
    ["a name that was unknown", UNKNOWN, "store-7"],
  ])("holds after it, with %s", async (_, before, after) => {
    const folder = folderWith({
      "before.json": exportOf(wiredSite(site(before))),
      "after.json": exportOf(site(after)),
    });
    expect((await folder.check("after.json")).verdicts).toEqual(
      expect.arrayContaining(["mandatory address-conflict", "mandatory labels"]),
    );
    await folder.run("check before.json --write-baseline baseline.json");
    expect((await folder.check("after.json --config baseline.json")).status).toBe(0);
  });
});

it("an inventory keeps a link that was followed", () => {
  const { resources } = inventoryOf(wiredSite(resourcesOf(metal())), now);
  expect(resources.map(({ props }) => props.adminClusterMembership ?? props.bareMetalCluster)).toEqual([
    undefined,
    "projects/acme-fleet/locations/global/memberships/metal-admin",
    "projects/acme-fleet/locations/us-west1/bareMetalClusters/metal-apps",
  ]);
});

it("a Terraform plan is followed through variables and outputs, where it leads to one cluster", () => {
  const { findings } = checked("terraform/wired.plan.json");
  const found = findings.filter(({ rule }) => ["address-conflict", "not-checked"].includes(rule));
  expect(found.map(({ rule, resource }) => `${rule} ${resource.split(".google")[0]}`)).toEqual([
    "not-checked module.either",
    "not-checked module.hidden",
    "address-conflict module.indexed",
    "not-checked module.placed",
    'address-conflict module.site["taken"].module.user',
  ]);
});
