import { describe, expect, it } from "vitest";
import { defineRule, ruleById } from "../../lib";
import { Sensitive } from "../../lib/model/resource";
import { resourcesOf } from "../../lib/testing";
import { inFile, inventoryOf, judge, knowing, messages, metal, under, verdicts } from "./support";

/** A bmctl file, which names no admin cluster. */
const bmctl = (changes = {}, more = {}) =>
  resourcesOf({ bmctlCluster: changes }).map((one) => ({ ...one, file: "apps.yaml", ...more }));
const admin = (name, changes = {}, more = {}) => inFile(name, { bareMetalAdminCluster: { name, ...changes } }, more);
const linking = [
  defineRule({
    ...ruleById("version-skew"),
    poolOf: undefined,
    userOf: (user, { name }, { report }) => report(user.name, `${name.known}`, { related: [name], fix: "" }),
  }),
];
const adminsOf = (files, config = {}) =>
  messages(judge(linking, files, config)).map((message) => message.replace(/\.$/, ""));
const LAB = { project: "acme-lab" };

describe("a file that names no admin cluster", () => {
  it("is put under the only one in sight, and a note says so", () => {
    expect(adminsOf([bmctl(), admin("north"), inFile("v", { vmwareAdminCluster: {} })])).toEqual(["north"]);
    expect(judge(linking, [bmctl(), admin("north")]).notes).toEqual([
      expect.stringMatching(
        /^Assumed that admin cluster "north" in north, the only one in sight or in the nearest folder, manages user cluster "metal-apps".*; the fleet option admins can say otherwise\.$/,
      ),
    ]);
  });

  it("is put under none of another project", () => {
    const { findings, notes } = judge(linking, [bmctl(), admin("north", LAB)]);
    expect([findings, notes]).toEqual([
      [],
      [expect.stringMatching(/^The admin cluster is not in sight, .* by version-skew\. Name it/)],
    ]);
  });

  it("is not checked among several, until the option names its own", () => {
    const files = [bmctl(), admin("north"), admin("south")];
    expect(adminsOf(files)).toEqual([
      expect.stringContaining("its file names no admin cluster, and several are in sight"),
    ]);
    expect(judge(linking, files).notes).toEqual([]);
    expect(adminsOf(files, { fleet: { admins: { north: ["web-*"], south: ["db", "metal-*"] } } })).toEqual(["south"]);
  });

  it("takes the named one of its own project, or else the only one of that name", () => {
    const config = { fleet: { admins: { north: ["*"] } } };
    const related = (...projects) =>
      judge(
        linking,
        [bmctl(), ...projects.map((project) => admin("north", { project }, { id: project }))],
        config,
      ).findings.flatMap((one) => one.related.map(({ resource }) => resource));
    expect([related("acme-lab", "acme-fleet"), related("acme-lab"), related("acme-lab", "acme-dev")]).toEqual([
      ["acme-fleet"],
      ["acme-lab"],
      [],
    ]);
    expect(judge(linking, bmctl(), config).notes).toEqual([
      expect.stringMatching(/^The admin cluster "north" is not in sight, .* by version-skew\.$/),
    ]);
  });

  it("takes the admin cluster that its own state or entry names", () => {
    const state = inFile("state", { bareMetalCluster: under("south") }, { isState: true });
    expect(adminsOf([bmctl(), admin("north"), admin("south"), state])).toEqual(["south"]);
    expect(adminsOf([bmctl(), admin("north"), admin("south")], knowing(state))).toEqual(["south"]);
  });

  it("is put under an admin cluster that two files declare, and under none of two in one file", () => {
    const copy = (file) => admin("north", {}, { file, pathInFolder: file });
    expect(judge(linking, [bmctl(), copy("a"), copy("b")]).notes).toContainEqual(
      expect.stringMatching(/^Assumed that admin cluster "north" in a,/),
    );
    expect(adminsOf([bmctl(), admin("north"), admin("north", {}, { id: "again" })])).toEqual([
      expect.stringContaining("several are in sight"),
    ]);
  });

  it("only warns of a fault with an entry that was assumed", () => {
    const config = knowing(admin("north"));
    expect(judge(linking, bmctl(), config).findings).toMatchObject([
      { level: "advisory", message: expect.stringContaining("the admin cluster was assumed, from the inventory") },
    ]);
    expect(judge(linking, bmctl(), { fleet: { ...config.fleet, admins: { north: ["*"] } } }).findings).toMatchObject([
      { level: "mandatory" },
    ]);
    expect(judge(linking, [bmctl(), admin("north")]).findings).toMatchObject([{ level: "mandatory" }]);
  });

  it("is stored under a provider's type, and found again", () => {
    const inventory = inventoryOf(bmctl());
    expect(inventory.resources).toMatchObject([{ source: "declaration", props: { name: "metal-apps" } }]);
    const rival = inFile("a", {
      bareMetalCluster: metal("shop", 1, { ...under("north"), "loadBalancer.vipConfig.controlPlaneVip": "10.30.2.10" }),
    });
    expect(verdicts(judge("address-conflict", [rival, admin("north")], { fleet: { inventory } }))).toEqual([
      "mandatory address-conflict shop",
    ]);
  });

  it("supersedes no other, since only a file's name would order them", () => {
    expect(judge("names", [bmctl(), bmctl({}, { file: "copy.yaml" })]).unjudged).toEqual([]);
    const found = (file) => admin("north", {}, { file, pathInFolder: file });
    expect(judge("names", [found("a"), found("b")]).unjudged).toEqual([]);
  });
});

it("finds an admin cluster by its membership or its other name, within its project", () => {
  const user = inFile("a", { bareMetalCluster: metal("shop", 1, under("member")) });
  const other = bmctl({}, { cloud: { admin: "elsewhere" } });
  for (const cloud of [{ membership: "member" }, { alias: "member" }]) {
    expect(adminsOf([user, other, admin("north", {}, { cloud })])).toEqual(["north"]);
    expect(adminsOf([user, other, admin("north", LAB, { cloud })])).toEqual([]);
  }
});

it("finds an admin cluster by the membership that only its superseded state or its entry gives", () => {
  const user = inFile("a", { bareMetalCluster: metal("shop", 1, under("member")) });
  const other = bmctl({}, { cloud: { admin: "elsewhere" } });
  const state = admin("north", {}, { file: "state", isState: true, cloud: { membership: "member" } });
  expect(adminsOf([user, other, admin("north")])).toEqual([]);
  expect(adminsOf([user, other, admin("north"), state])).toEqual(["north"]);
  expect(adminsOf([user, other, admin("north")], knowing(state))).toEqual(["north"]);
});

it("says that two copies of a cluster are one resource", () => {
  const copy = (file) => admin("north", {}, { file, pathInFolder: file });
  expect(judge("names", [copy("a"), copy("b")]).notes).toEqual([
    expect.stringMatching(/in a is the same resource, so the two were not set against each other\.$/),
  ]);
});

it("takes a cluster under its other name for the same", () => {
  const state = admin("north", {}, { isState: true, cloud: { alias: "local" } });
  expect(judge("names", [state, admin("local")]).unjudged).toMatchObject([{ resource: "north", reason: "superseded" }]);
});

it("notes a parent that is not in sight, with the rules that needed it and without a secret", () => {
  const resources = inFile("a", {
    vmwareCluster: { adminClusterMembership: new Sensitive("hush") },
    bareMetalNodePool: [{ name: "a" }, { name: "b" }],
  });
  expect(judge("names version-skew static-ip-capacity address-conflict", resources).notes).toEqual([
    'The admin cluster is not in sight, so user cluster "vsphere-apps" was not compared with it by version-skew and address-conflict.',
    'The cluster "metal-apps" is not in sight, so node pool "a" and node pool "b" were not compared with it by version-skew, static-ip-capacity and address-conflict.',
  ]);
  expect(judge("names", resources).notes).toEqual([]);
});

it("counts the control plane nodes that an admin cluster hosts", () => {
  const hosted = (name, enableControlPlaneV2, replicas) => ({
    name,
    enableControlPlaneV2,
    "controlPlaneNode.replicas": replicas,
  });
  const counts = new Set();
  const finalTotals = ({ kind }, family) => void counts.add(`${kind} ${family.hostedNodes()}`);
  const vmwareCluster = [hosted("a", false, 1), hosted("b", false, 3), hosted("c", true, 3)];
  judge(
    [defineRule({ ...ruleById("worker-count"), finalTotals })],
    inFile("a", { vmwareAdminCluster: {}, vmwareCluster, vmwareNodePool: { vmwareCluster: "a" } }),
  );
  expect([...counts]).toEqual(["admin 4", "user 0"]);
});
