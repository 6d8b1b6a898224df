import { describe, expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import { Sensitive } from "../../lib/model/resource";
import { resourcesOf } from "../../lib/testing";
import { exportOf, OVERLAP, planOf } from "../cli/documents";
import { asFile, brief, checked } from "../inputs/fixtures";
import { metal, NO_PROJECT, notesOnDuplicates, VIP } from "./support";

const plan = (...resource_changes) => asFile({ format_version: "1.2", resource_changes });
const creation = (scenario) => planOf(scenario).resource_changes[0];
const at = (name, entry) => ({ ...entry, name, address: `${entry.type}.${name}` });
const leaving = (entry, actions, more = {}) => ({
  ...entry,
  change: { actions, before: { ...entry.change.after, ...more }, after: null },
});
const changing = (before, after, actions = ["update"]) => {
  const entry = creation(after);
  return { ...entry, change: { ...entry.change, actions, before: creation(before).change.after } };
};
const found = (...files) => checked(...files).findings.map(({ level, rule }) => `${level} ${rule}`);

describe("a Terraform plan", () => {
  const SHOP = { bareMetalCluster: metal("shop", 1) };
  const shop = creation(SHOP);
  const heir = creation({ bareMetalCluster: metal("heir", 2, { [VIP]: "10.40.1.10" }) });

  it("is stopped for a rename without a moved block, and passes with one", () => {
    expect(checked(plan(leaving(shop, ["delete"]), at("store", shop))).findings).toMatchObject([
      {
        level: "mandatory",
        rule: "cluster-replacement",
        message: expect.stringContaining(`\`from = ${shop.address}\``),
      },
    ]);
    expect(found(plan({ ...at("store", changing(SHOP, SHOP, ["no-op"])), previous_address: shop.address }))).toEqual(
      [],
    );
  });

  it("is stopped for a cluster that it forgets and creates", () => {
    expect(found(plan(changing(SHOP, SHOP, ["forget", "create"])))).toEqual(["mandatory cluster-replacement"]);
  });

  it("is stopped for taking the VIP of a cluster that it forgets or abandons", () => {
    expect(found(plan(leaving(shop, ["forget"]), heir))).toEqual(["mandatory address-conflict"]);
    expect(found(plan(leaving(shop, ["delete"], { deletion_policy: "ABANDON" }), heir))).toEqual([
      "mandatory address-conflict",
    ]);
    expect(found(plan(leaving(shop, ["delete"]), heir))).toEqual(["advisory cluster-deletion"]);
  });

  it.each(["annotations", "effective_annotations"])(
    "is stopped for destroying a cluster that its %s protect",
    (key) => {
      const protection = { [key]: { "baremetal.cluster.gke.io/prevent-deletion": "true" } };
      expect(found(plan(leaving(shop, ["delete"], protection)))).toEqual([
        "advisory cluster-deletion",
        "mandatory deletion-protection",
      ]);
    },
  );

  it("is stopped for a long name on an admin cluster that it creates, and not on one that it imports", () => {
    const LONG = { vmwareAdminCluster: { name: "admin-of-the-north-campus" } };
    const imported = changing(LONG, LONG, ["no-op"]);
    expect(found(plan(creation(LONG)))).toEqual(["mandatory new-cluster"]);
    expect(found(plan({ ...imported, change: { ...imported.change, importing: { id: "a" } } }))).toEqual([
      "advisory version-deprecations",
    ]);
  });

  it("is told that the provider keeps the datastore from the state", () => {
    const both = { "vcenter.storagePolicyName": "gold" };
    const { findings } = checked(plan(changing({ vmwareAdminCluster: {} }, { vmwareAdminCluster: both })));
    expect(findings).toMatchObject([
      { rule: "immutable-fields", level: "advisory" },
      { rule: "vcenter", message: expect.stringContaining("keeps the datastore from the state") },
    ]);
  });

  it("is checked although a map in it has the key @level", () => {
    const entry = creation(OVERLAP);
    expect(found(asFile({ variables: { log: { value: { "@level": "info" } } }, resource_changes: [entry] }))).toEqual([
      "mandatory cidr-overlap",
    ]);
  });

  it("has its deferred changes checked", () => {
    const deferred_changes = [{ reason: "provider_config_unknown", resource_change: creation(OVERLAP) }];
    expect(found(asFile({ format_version: "1.2", resource_changes: [], deferred_changes }))).toEqual([
      "mandatory cidr-overlap",
    ]);
  });

  it("is refused in an unknown major format", () => {
    const version = (format_version) => () => readInput(asFile({ format_version, resource_changes: [] }));
    expect(version("2.0")).toThrow('has format version "2.0"');
    expect(version("10.1")).toThrow('has format version "10.1"');
    expect(version("1.99")).not.toThrow();
  });

  it("may be one of several, each on a line", () => {
    const lines = Buffer.from(`${plan(at("this", shop))}\n\n${plan(at("this", heir))}\n`);
    expect(found(lines)).toEqual(["mandatory address-conflict"]);
    expect(() => readInput(Buffer.from(`${plan(shop)}\n{"a"\n`))).toThrow("line 2");
  });

  it.each(["robot:hunter2@registry.example.com:5000", "https://robot:hunter2@registry.example.com"])(
    "does not print the password of %s",
    (address) => {
      const registry = (one) => ({ vmwareAdminCluster: { "privateRegistryConfig.address": one } });
      const { findings } = checked(plan(changing(registry(address), registry(address.replace("registry", "mirror")))));
      expect(brief(findings)).toContain("immutable-fields private_registry_config[0].address");
      expect(JSON.stringify(findings)).not.toContain("hunter2");
    },
  );

  it("does not print a sensitive number", () => {
    const { findings } = checked(plan(creation({ vmwareNodePool: { "config.memoryMb": new Sensitive(777) } })));
    expect(findings).toMatchObject([{ rule: "machine-size", message: expect.not.stringContaining("777") }]);
  });
});

it("reads Terraform's JSON with lists in place of objects", () => {
  const { type, change } = creation(OVERLAP);
  expect(found(asFile({ resource: [{ [type]: [{ shop: [change.after] }] }] }))).toEqual(["mandatory cidr-overlap"]);
});

describe("Pulumi", () => {
  const stateOf = (name, changes, stack = "prod") => {
    const [{ type, props }] = resourcesOf({ bareMetalCluster: changes });
    return { urn: `urn:pulumi:${stack}::fleet::${type}::${name}`, type, inputs: props };
  };
  const step = (op, state) => ({ op, urn: state.urn, [op === "delete" ? "oldState" : "newState"]: state });

  it("is stopped in a preview for a rename without an alias, under generated names", () => {
    const steps = [
      step("create", stateOf("store", { name: "store-0f0f0f0" })),
      step("delete", stateOf("shop", { name: "shop-a1b2c3d" })),
    ];
    expect(checked(asFile({ steps })).findings).toMatchObject([
      {
        level: "mandatory",
        rule: "cluster-replacement",
        message: expect.stringContaining('aliases: [{ name: "shop" }]'),
      },
    ]);
  });

  it("keeps the addresses of a cluster that is retained on delete", () => {
    const steps = [
      step("create", stateOf("heir", metal("heir", 2, { [VIP]: "10.40.1.10" }))),
      step("delete", { ...stateOf("shop", metal("shop", 1)), retainOnDelete: true }),
    ];
    expect(found(asFile({ steps }))).toEqual(["mandatory address-conflict"]);
  });

  it.each([
    ["ids", (project) => ({ id: `projects/${project}/locations/us-west1/bareMetalClusters/metal-apps` })],
    ["outputs", (project) => ({ outputs: { project } })],
  ])("tells two exports apart by their %s", (_, placed) => {
    const files = ["prod", "staging"].map((stack) =>
      asFile({
        ...exportOf([]),
        deployment: { resources: [{ ...stateOf("shop", NO_PROJECT, stack), ...placed(stack) }] },
      }),
    );
    const result = checked(...files);
    expect([result.resources.length, notesOnDuplicates(result)]).toEqual([2, []]);
  });
});
