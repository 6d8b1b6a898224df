import { describe, expect, it } from "vitest";
import { readModel } from "../../lib/model/read";
import { declarationOf, compareIdentity } from "../../lib/changes/identity";
import { TODAY } from "../../lib/findings/fingerprint";
import { Hashers } from "../../lib/findings/hashers";
import { Fleet } from "../../lib/fleet/fleet";
import { unknown } from "../../lib/testing";
import {
  inFile,
  inStack,
  inventoryOf,
  judge,
  knowing,
  messages,
  metal,
  NO_PROJECT,
  notesOnDuplicates,
  NODE,
  pools,
  REPLICAS,
  streamed,
  under,
  verdicts,
  VIP,
} from "./support";

const user = (changes = {}, more = {}) => inFile("a", { bareMetalCluster: changes }, more)[0];
const pool = (changes = {}, more = {}) => inFile("a", { bareMetalNodePool: changes }, more)[0];
const urn = (stack, changes) => inStack(stack, { bareMetalCluster: changes }, { name: "shop" })[0];
const BY_NUMBER = { project: undefined, ...under("metal-admin", "123456") };
const PATH = "projects/acme-fleet/locations/us-west1/bareMetalClusters/metal-apps";

it.each([
  ["equal parts", "same", user(), user()],
  ["a project from the membership", "same", user(), user({ project: undefined })],
  ["a project from the provider", "same", user(), user(NO_PROJECT, { defaultProject: "acme-fleet" })],
  [
    "a place from the id",
    "same",
    user(),
    user({ ...NO_PROJECT, location: undefined }, { cloud: { project: "acme-fleet", location: "us-west1" } }),
  ],
  [
    "a pool's place from its cluster's path",
    "same",
    pool(),
    pool({ project: undefined, location: undefined, bareMetalCluster: PATH }),
  ],
  ["one project number", "same", user(BY_NUMBER), user(BY_NUMBER)],
  ["one URN", "same", urn("prod", NO_PROJECT), urn("prod", NO_PROJECT)],
  ["one URN and two names", "different", urn("prod", { name: "a" }), urn("prod", { name: "b" })],
  ["two names", "different", user(), user({ name: "b" })],
  ["two locations", "different", user(), user({ location: "us-east1" })],
  ["two projects", "different", user(), user({ project: "acme-lab" })],
  ["two project numbers", "different", user(BY_NUMBER), user({ ...BY_NUMBER, ...under("metal-admin", "7") })],
  ["two platforms", "different", user(), inFile("a", { vmwareCluster: { name: "metal-apps" } })[0]],
  ["two kinds", "different", user(), inFile("a", { bareMetalAdminCluster: { name: "metal-apps" } })[0]],
  ["pools of two clusters", "different", pool(), pool({ bareMetalCluster: "b" })],
  ["no project on either side", "undecided", user(NO_PROJECT), user(NO_PROJECT)],
  ["two URNs without a project", "undecided", urn("prod", NO_PROJECT), urn("dev", NO_PROJECT)],
  ["an ID and a number", "undecided", user(), user(BY_NUMBER)],
  [
    "an unknown project beside the provider's",
    "undecided",
    user(),
    user({ ...NO_PROJECT, project: unknown }, { defaultProject: "acme-fleet" }),
  ],
  ["an unknown name", "undecided", user(), user({ name: unknown })],
  ["a cluster without a location, whose membership has one", "undecided", user(), user({ location: undefined })],
  ["pools of unknown clusters", "undecided", pool({ bareMetalCluster: unknown }), pool({ bareMetalCluster: unknown })],
  ["a for_each", "undecided", user(), user({}, { conditional: true })],
])("two declarations with %s are %s", (_, expected, ...resources) => {
  const [a, b] = resources.map((one) => declarationOf(readModel(one)!));
  expect([compareIdentity(a, b), compareIdentity(b, a)]).toEqual([expected, expected]);
});

it("makes the name in a fingerprint only of what a Pulumi policy sees", () => {
  const names = [
    user(),
    pool(),
    pool({ bareMetalCluster: unknown }),
    user(NO_PROJECT, { defaultProject: "acme-lab" }),
    user(NO_PROJECT, { cloud: { project: "acme-lab" } }),
    urn("prod", { name: "shop-1a2b3c4" }),
    user({ name: unknown }, { id: "module.a" }),
  ].map((one) => new Hashers(new Fleet(), readModel, TODAY).current.nameOf(one));
  expect(names).toEqual([
    "bare-metal/user/acme-fleet/us-west1//metal-apps",
    "bare-metal/pool/acme-fleet/us-west1/metal-apps/metal-workers",
    "bare-metal/pool/acme-fleet/us-west1//metal-workers",
    "bare-metal/user/acme-lab/us-west1//metal-apps",
    "bare-metal/user//us-west1//metal-apps",
    "bare-metal/user/acme-fleet/us-west1//shop",
    "bare-metal/user/acme-fleet/us-west1//module.a",
  ]);
});

describe("a resource that names no project", () => {
  const none = { project: undefined };
  const projects = (...files) => inventoryOf(files).resources.map(({ cloud }) => cloud?.project);
  const site = (...users) =>
    inFile("a", { bareMetalAdminCluster: none, bareMetalCluster: users, bareMetalNodePool: none });

  it("takes that of the user cluster beside it", () => {
    expect(projects(site({}))).toEqual(["acme-fleet", undefined, "acme-fleet"]);
    expect(projects(site(BY_NUMBER))).toEqual(["123456", "123456", "123456"]);
  });

  it("takes none that is in dispute, of another file, or of no relative", () => {
    expect(projects(site({}, { project: "acme-lab" }))).toEqual(Array(4).fill(undefined));
    expect(projects(site(), inFile("b", { bareMetalCluster: {} }))).toEqual(Array(3).fill(undefined));
    expect(
      projects(site({ name: "other", ...under("other") }, { name: "adrift", adminClusterMembership: unknown })),
    ).toEqual(Array(4).fill(undefined));
  });

  it("takes none when its own is unknown, or known from elsewhere", () => {
    expect(projects([user(), pool({ project: unknown })])).toEqual([undefined, undefined]);
    expect(
      projects([
        user(),
        pool(none, { cloud: { project: "42" } }),
        pool({ ...none, name: "b" }, { cloud: { project: "acme-lab" } }),
        pool({ ...none, name: "c" }),
      ]),
    ).toEqual([undefined, "42", "acme-lab", "acme-fleet"]);
  });
});

describe("twins", () => {
  const ACROSS = "address-conflict address-unique names static-ip-capacity version-skew hostnames";
  const none = { project: undefined };
  const site = (file, cluster = {}, ...sizes) =>
    inFile(file, {
      vmwareAdminCluster: none,
      vmwareCluster: { ...none, adminClusterMembership: "vsphere-admin", ...cluster },
      vmwareNodePool: pools(...sizes).map((one) => ({ ...one, ...none })),
    });

  it("are both judged, each with its own pools, and a note says so", () => {
    const result = judge(ACROSS, [site("prod", {}, 3), site("staging", {}, 1, 2)]);
    expect([result.resources.length, result.findings, result.unjudged]).toEqual([7, [], []]);
    expect(notesOnDuplicates(result)).toHaveLength(3);
    expect(notesOnDuplicates(result)[1]).toBe(
      'Judged user cluster "vsphere-apps" in staging by itself: user cluster "vsphere-apps" in prod may be the same resource, since the two do not both give a project, a location and a name; they were not set against each other.',
    );
  });

  it("get the verdict that each gets alone, in either order", () => {
    const files = [site("prod", {}, 2, 2), site("staging", { onPremVersion: "1.36.0" }, 3)];
    for (const order of [files, files.toReversed()]) {
      expect(judge(ACROSS, order).findings.map(({ file, rule }) => `${file} ${rule}`)).toEqual([
        "prod static-ip-capacity",
        "staging version-skew",
      ]);
    }
  });

  it("each get a fault that both have", () => {
    const { findings } = judge(ACROSS, [site("prod", {}, 4), site("staging", {}, 4)]);
    expect(findings.map(({ file }) => file)).toEqual(["prod", "staging"]);
  });

  it("each keep the clashes of their own site", () => {
    const { findings } = judge(ACROSS, [site("prod"), site("staging", { [VIP]: "10.20.1.10" })]);
    expect(findings).toMatchObject([{ rule: "address-conflict", file: "staging" }]);
  });

  it("are plans on two lines of one file", () => {
    const lines = [1, 2].map((part) => site("all", {}, 3).map((one) => ({ ...one, part })));
    const { findings, notes } = judge(ACROSS, lines);
    expect([findings, notes.length]).toEqual([[], 3]);
  });

  it("leave a pool in a third file without a cluster, and say so", () => {
    const result = judge("static-ip-capacity", [
      site("prod"),
      site("staging"),
      inFile("pools", { vmwareNodePool: { ...none, [REPLICAS]: 9 } }),
    ]);
    expect(result.findings).toMatchObject([
      {
        file: "pools",
        rule: "not-checked",
        message: expect.stringContaining("vmwareCluster could name more than one cluster"),
      },
    ]);
  });

  it("are not two namesakes in one file, which clash", () => {
    const result = judge(
      "names address-conflict",
      inFile("a", { bareMetalCluster: [metal("shop", 1), metal("shop", 2, { [VIP]: "10.40.1.10" })] }),
    );
    expect(verdicts(result)).toEqual(["mandatory address-conflict shop-2", "mandatory names shop-2"]);
    expect(notesOnDuplicates(result)).toEqual([]);
  });

  it("are not namesakes that their ids place in two projects", () => {
    const stack = (name) =>
      inStack(name, { bareMetalCluster: NO_PROJECT }, { file: name, isState: true, cloud: { project: name } });
    const result = judge(ACROSS, [stack("prod"), stack("staging")]);
    expect([result.resources.length, result.findings, notesOnDuplicates(result)]).toEqual([2, [], []]);
    expect(inventoryOf([stack("prod"), stack("staging")]).resources).toHaveLength(2);
  });

  it("are judged as pools of one name on unknown clusters", () => {
    const file = (name, memoryMb) =>
      inFile(name, { vmwareNodePool: { vmwareCluster: unknown, "config.memoryMb": memoryMb } });
    expect(judge("machine-size", [file("a", 512), file("b", 8192)]).findings).toMatchObject([
      { file: "a", level: "mandatory" },
    ]);
  });

  it("are not set against each other when a name is unknown", () => {
    const result = judge("address-conflict", [[user()], inFile("b", { bareMetalCluster: { name: unknown } })]);
    expect(verdicts(result)).toEqual(["advisory not-checked bareMetalCluster"]);
    expect(notesOnDuplicates(result)).toEqual([expect.stringContaining('"metal-apps" in a may be the same resource')]);
  });

  it("do not set their pools against each other", () => {
    const file = (name) => inFile(name, { bareMetalCluster: NO_PROJECT, bareMetalNodePool: { ...none, name } });
    expect(judge(ACROSS, [file("a"), file("b")]).findings).toEqual([]);
  });

  describe("among pools", () => {
    const cluster = inFile("cluster", { vmwareCluster: {} });
    const duplicate = (file, size, name = "workers") =>
      inFile(file, { vmwareNodePool: { ...none, name, [REPLICAS]: size } });
    const sum = (files, config = {}) => messages(judge("static-ip-capacity", [cluster, ...files], config));

    it("count once, at the larger size", () => {
      expect(sum([duplicate("a", 3), duplicate("b", 3)])).toEqual([]);
      for (const sizes of [
        [1, 5],
        [5, 1],
      ])
        expect(sum([duplicate("a", sizes[0]), duplicate("b", sizes[1]), duplicate("c", 2, "gpu")])).toEqual([
          expect.stringContaining("needs 8"),
        ]);
      expect(sum([duplicate("a", 2), duplicate("b", 2), duplicate("a", 2, "gpu"), duplicate("b", 2, "gpu")])).toEqual([
        expect.stringContaining("needs 5"),
      ]);
    });

    it("count as declared, and not as the inventory has them", () => {
      expect(sum([duplicate("a", 3)], knowing(duplicate("old", 9)))).toEqual([]);
      expect(sum([], knowing(duplicate("old", 9), duplicate("older", 4)))).toEqual([
        expect.stringContaining("needs 10"),
      ]);
    });

    it("have no exact sum while one size is unknown", () => {
      const found = (size) => verdicts(judge("worker-count", [cluster, duplicate("a", 1), duplicate("b", size)]));
      expect(found(2)).toEqual(["advisory worker-count vsphere-apps"]);
      expect(found(unknown)).toEqual(["advisory not-checked workers"]);
    });
  });

  describe("in the inventory", () => {
    const lab = () => knowing(inStack("lab", { bareMetalCluster: NO_PROJECT }));
    const prod = inStack("prod", { bareMetalCluster: NO_PROJECT });

    it("give a note, and under Pulumi a warning even where not-checked blocks", () => {
      expect(notesOnDuplicates(judge(ACROSS, prod, lab()))).toEqual([
        expect.stringMatching(
          /^Judged user cluster "metal-apps" by itself: user cluster "metal-apps" in the inventory may be/,
        ),
      ]);
      expect(streamed(ACROSS, prod, { ...lab(), "not-checked": "mandatory" }).findings).toMatchObject([
        {
          rule: "not-checked",
          level: "advisory",
          message: expect.stringContaining("in the inventory may be the same"),
        },
      ]);
    });

    it("give none when neither is judged", () => {
      const config = knowing(inStack("lab", { bareMetalCluster: NO_PROJECT }), prod);
      expect(notesOnDuplicates(judge(ACROSS, inFile("a", { vmwareCluster: {} }), config))).toEqual([]);
    });

    it("stand for one parent when they are proven to be the same", () => {
      const [a, b] = ["a", "b"].map((stack) =>
        inventoryOf(inStack(stack, { bareMetalAdminCluster: {}, bareMetalCluster: {} })),
      );
      const inventory = { ...a, resources: [...a.resources, ...b.resources.map((one) => ({ ...one, group: "2" }))] };
      const files = inFile("new", {
        bareMetalCluster: metal("shop", 1, { bareMetalVersion: "1.36.0" }),
        bareMetalNodePool: { [NODE]: "10.30.1.11" },
      });
      const result = judge("version-skew address-conflict", files, { fleet: { inventory } });
      expect(new Set(verdicts(result))).toEqual(
        new Set(["mandatory address-conflict metal-workers", "advisory version-skew shop"]),
      );
      expect(result.sites().map(({ models }) => models.length)).toEqual([6]);
    });
  });
});

it("only warns of a pool whose cluster may be another stack's namesake", () => {
  const { findings } = judge("references", [user(), pool({ location: "europe-west1" })]);
  expect(findings).toMatchObject([{ level: "advisory", doubtful: true }]);
  expect(findings[0].message).toMatch(
    /location\. This only warns: another stack may have a cluster of that name there\.$/,
  );
});
