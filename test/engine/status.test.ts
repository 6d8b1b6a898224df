import { describe, expect, it } from "vitest";
import { unknown } from "../../lib/testing";
import {
  inFile,
  inStack,
  judge,
  knowing,
  messages,
  metal,
  NO_PROJECT,
  notesOnDuplicates,
  under,
  verdicts,
  VIP,
} from "./support";

const SHOP = { bareMetalCluster: metal("shop", 1) };
const STATE = { isState: true };
const filesOf = ({ resources }) => resources.map(({ file }) => file);

describe("one cloud resource in two files", () => {
  it.each([
    ["declarations", {}],
    ["states", STATE],
  ])("is judged in the later of two %s", (_, more) => {
    const result = judge("address-conflict", [inFile("old", SHOP, more), inFile("new", SHOP, more)]);
    expect(filesOf(result)).toEqual(["new"]);
    expect(result.unjudged).toStrictEqual([
      { resource: "shop", file: "old", reason: "superseded", by: { resource: "shop", file: "new" } },
    ]);
    expect([result.findings, notesOnDuplicates(result)]).toEqual([[], []]);
  });

  it("is judged as declared, wherever the state stands", () => {
    const files = [inFile("plan", SHOP), inFile("state", SHOP, STATE)];
    for (const order of [files, files.toReversed()]) expect(filesOf(judge("names", order))).toEqual(["plan"]);
  });

  it("keeps its declaration when another file destroys or forgets it", () => {
    for (const fate of ["destroyed", "forgotten"] as const) {
      const files = [
        inFile("import", { bareMetalCluster: { name: "Shop" } }),
        inFile("drop", { bareMetalCluster: { name: "Shop" } }, { fate }),
      ];
      for (const order of [files, files.toReversed()]) {
        const result = judge("names address-conflict", order);
        expect(verdicts(result)).toEqual(["mandatory names Shop"]);
        expect(result.unjudged).toStrictEqual([{ resource: "Shop", file: "drop", reason: fate }]);
        expect(notesOnDuplicates(result)).toEqual([]);
      }
    }
  });

  it("loses its state to a deletion, but not to being forgotten", () => {
    const after = (fate, scenario = SHOP) =>
      judge("names", [inFile("state", scenario, STATE), inFile("plan", scenario, { fate })]);
    expect(after("destroyed").unjudged).toMatchObject([
      { file: "plan", reason: "destroyed" },
      { file: "state", reason: "superseded", by: { file: "plan" } },
    ]);
    expect(filesOf(after("forgotten"))).toEqual(["state"]);
    expect(filesOf(after("destroyed", { bareMetalAdminCluster: {} }))).toEqual(["state"]);
  });

  it("loses its state to a replacement under another name", () => {
    const [old] = inFile("state", SHOP, STATE);
    const plan = inFile("plan", { bareMetalCluster: metal("store", 1) }, { previous: old.props, replacedBy: ["name"] });
    const result = judge("address-conflict", [[old], plan]);
    expect([filesOf(result), result.findings]).toEqual([["plan"], []]);
  });

  it("is proven by its URN, without a project, also within one file", () => {
    const twice = [1, 2].flatMap(() => inStack("prod", { bareMetalCluster: NO_PROJECT }));
    const [{ id }] = twice;
    expect(judge("names", [twice, inFile("", SHOP)]).unjudged).toStrictEqual([
      { resource: id, reason: "superseded", by: { resource: id } },
    ]);
    expect(judge("names", twice).resources).toHaveLength(1);
  });

  it("stays in a state that also holds its old self, awaiting deletion", () => {
    const state = (more) => inStack("prod", SHOP, { file: "export", ...STATE, ...more });
    const other = inFile("plan", { bareMetalCluster: metal("lab", 2) });
    expect(filesOf(judge("names", [state({ fate: "destroyed" }), state({}), other]))).toEqual(["export", "plan"]);
  });
});

describe("what is not judged", () => {
  it("is passed over when it is another provider's", () => {
    const result = judge("names", [{ id: "bucket", type: "google_storage_bucket", props: { name: "X" } }]);
    expect([result.resources, result.unjudged, result.findings]).toEqual([[], [], []]);
  });

  it("is reported when it has no inputs, or a type that the pack does not know", () => {
    const [empty] = inFile("plan", SHOP, { props: {} });
    const result = judge("names", [empty, { id: "edge", type: "google_gkeonprem_edge_cluster", props: { name: "x" } }]);
    expect(result.resources.map(({ id }) => id)).toEqual(["shop", "edge"]);
    expect(messages(result)).toEqual([
      "not checked: the pack does not know the type google_gkeonprem_edge_cluster. Check this by other means, or remove the cause.",
      "not checked: it arrived without inputs, as a resource does that is outside --target or only looked up. Check this by other means, or remove the cause.",
    ]);
  });

  it("is named as destroyed when it leaves without inputs", () => {
    const result = judge("names", inFile("plan", SHOP, { props: {}, fate: "destroyed" }));
    expect([result.findings, result.unjudged]).toEqual([[], [{ resource: "shop", file: "plan", reason: "destroyed" }]]);
  });
});

describe("a cluster that leaves the state", () => {
  const heir = inFile("plan", { bareMetalCluster: metal("heir", 2, { [VIP]: "10.40.1.10" }) }, { fate: "created" });
  const leaving = (fate) => inFile("plan", SHOP, { fate });

  it("keeps its addresses when it is forgotten", () => {
    const result = judge("address-conflict cluster-deletion", [heir, leaving("forgotten")]);
    expect(verdicts(result)).toEqual(["mandatory address-conflict heir"]);
    expect(messages(result)[0]).toContain('of user cluster "shop"');
  });

  it("frees them when it is destroyed, also in the inventory", () => {
    const result = judge(
      "address-conflict cluster-deletion",
      [heir, leaving("destroyed")],
      knowing(inFile("state", SHOP)),
    );
    expect(verdicts(result)).toEqual(["advisory cluster-deletion shop"]);
  });

  it("holds them once when it is in the inventory too", () => {
    const result = judge("address-conflict", [heir, leaving("forgotten")], knowing(inFile("state", SHOP)));
    expect(result.sites()[0].models).toHaveLength(2);
  });

  it("keeps them when it is an admin cluster, which nothing deletes", () => {
    const admin = inFile("plan", { bareMetalAdminCluster: { [VIP]: "10.40.1.10" } }, { fate: "destroyed" });
    expect(verdicts(judge("address-conflict", [admin, heir]))).toEqual(["mandatory address-conflict heir"]);
  });

  it("keeps them when another file has a namesake that may be another cluster", () => {
    const namesake = inFile("other", { bareMetalCluster: metal("shop", 3, NO_PROJECT) });
    const result = judge("address-conflict", [heir, leaving("forgotten"), namesake]);
    expect(verdicts(result)).toEqual(["mandatory address-conflict heir"]);
  });

  it("is named where a rule cannot read it", () => {
    const admin = inFile("plan", { bareMetalAdminCluster: { bareMetalVersion: unknown } }, { fate: "forgotten" });
    expect(messages(judge("version-skew", [admin, heir]))).toEqual([
      expect.stringContaining(
        'is unknown until apply in the forgotten admin cluster "metal-admin". Give plain values where you can.',
      ),
    ]);
  });

  it("can be waived by its cloud name", () => {
    const config = { "cluster-deletion": { waivers: [{ resource: "shop", reason: "Retired." }] } };
    const result = judge("cluster-deletion", inFile("plan", SHOP, { id: "module.a", fate: "destroyed" }), config);
    expect(verdicts(result)).toEqual(["waived cluster-deletion module.a"]);
  });

  it("reports what its deletion could not be checked for", () => {
    const resources = inFile("plan", { bareMetalCluster: { deletionPolicy: unknown } }, { fate: "destroyed" });
    expect(messages(judge("deletion-protection", resources))).toEqual([
      expect.stringContaining("not checked by deletion-protection: deletionPolicy is unknown until apply."),
    ]);
  });
});

describe("a rename", () => {
  const RULES = "cluster-replacement cluster-deletion";
  const [GONE, NEW] = [{ fate: "destroyed" }, { fate: "created" }] as const;
  const moved = (changes = {}, old = {}, file = "plan") =>
    judge(RULES, [
      inFile("plan", SHOP, { id: "module.old", ...GONE, ...old }),
      inFile(file, { bareMetalCluster: metal("shop", 1, changes) }, { id: "module.new", ...NEW }),
    ]);

  it("is a replacement, and names the block that avoids it", () => {
    const result = moved();
    expect(verdicts(result)).toEqual(["mandatory cluster-replacement module.new"]);
    expect(messages(result)[0]).toContain("`moved` block with `from = module.old` and `to = module.new`");
    expect(result.unjudged).toEqual([
      { resource: "module.old", file: "plan", reason: "destroyed", by: { resource: "module.new", file: "plan" } },
    ]);
  });

  it.each([
    ["under another admin cluster", under("other")],
    ["with an unknown location", { location: unknown }],
    ["without a project", NO_PROJECT],
  ])("is still one %s", (_, changes) =>
    expect(verdicts(moved(changes))).toContain("mandatory cluster-replacement module.new"),
  );

  it.each([
    ["name", { name: "store" }, "plan"],
    ["location", { location: "us-east1" }, "plan"],
    ["project", { project: "acme-lab" }, "plan"],
    ["file", {}, "other"],
  ])("is none with another %s", (_, changes, file) =>
    expect(verdicts(moved(changes, {}, file))).toEqual(["advisory cluster-deletion module.old"]),
  );

  it("is none when the new address imports the cluster", () => {
    const files = [
      inFile("plan", SHOP, { id: "old", fate: "forgotten" }),
      inFile("plan", SHOP, { id: "new", fate: "kept" }),
    ];
    expect(judge(`${RULES} address-conflict names`, files).findings).toEqual([]);
  });

  it("says so when the old cluster is only forgotten", () => {
    expect(messages(moved({}, { fate: "forgotten" }))).toEqual([
      expect.stringContaining("created again while it still runs"),
    ]);
  });

  it("is told by the address alone, wherever the new cluster is", () => {
    const result = moved({ name: "store", location: "us-east1" }, { id: "module.new" });
    expect(messages(result)).toEqual([
      expect.stringContaining('because name changes from "shop" to "store" and location'),
    ]);
  });

  it("pairs each old resource once, and a pool only within its cluster", () => {
    const pool = (id, bareMetalCluster, more) =>
      inFile("plan", { bareMetalNodePool: { bareMetalCluster } }, { id, ...more });
    const { unjudged } = judge(RULES, [
      ...["a", "b", "c"].map((cluster) => pool(`old-${cluster}`, cluster, GONE)),
      ...["b", "a"].map((cluster) => pool(`new-${cluster}`, cluster, NEW)),
      pool("second-a", "a", NEW),
    ]);
    expect(unjudged.map(({ by }) => by?.resource)).toEqual(["new-a", "new-b", undefined]);
  });

  describe("in Pulumi", () => {
    const cluster = (name, changes, more) =>
      inStack("prod", { bareMetalCluster: metal("", 1, changes) }, { name, ...more });
    const old = cluster("shop", { name: "shop-1a2b3c4" }, GONE);

    it.each([
      ["a given name", [cluster("shop", { name: "web" }, GONE), cluster("store", { name: "web" }, NEW)]],
      ["a generated name", [old, cluster("store", { name: "store-9f8e7d6" }, NEW)]],
      ["a name that is not generated yet", [old, cluster("store", { name: undefined }, NEW)]],
      ["an unknown membership", [old, cluster("store", { name: undefined, adminClusterMembership: unknown }, NEW)]],
    ])("names the alias, for %s", (_, resources) => {
      expect(messages(judge(RULES, resources, { "not-checked": "disabled" }))).toEqual([
        expect.stringContaining('`aliases: [{ name: "shop" }]`'),
      ]);
    });

    it("names the old URN for a move into a component, and prefers the name to the VIP", () => {
      const id = old[0].id.replace("::gcp", "::acme:Site$gcp");
      const result = judge(RULES, [
        old,
        cluster("lab", { name: "lab-0000000" }, NEW),
        cluster("shop", { name: "shop-9f8e7d6", [VIP]: "10.40.1.9" }, { ...NEW, id }),
      ]);
      expect(result.findings).toMatchObject([
        { resource: id, message: expect.stringContaining(`aliases: ["${old[0].id}"]`) },
      ]);
    });

    it.each([
      ["on another VIP", { name: "store-9f8e7d6", [VIP]: "10.40.1.9" }],
      ["without a VIP", { name: "store-9f8e7d6", [VIP]: undefined }],
      ["in another site", { name: "store-9f8e7d6", ...under("other") }],
      ["with a name of its own", { name: "store" }],
    ])("is none for a cluster %s", (_, changes) => {
      expect(verdicts(judge(RULES, [old, cluster("store", changes, NEW)]))).toEqual(["advisory cluster-deletion shop"]);
    });
  });
});
