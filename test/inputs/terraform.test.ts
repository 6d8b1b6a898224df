import { describe, expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import type { Props } from "../../lib/util/objects";
import { brief, checked, edited, findingsOn, fixture } from "./fixtures";
import { editedPlan, type Plan } from "./plans";

interface State {
  values: { root_module: { resources: Props[] } };
}

const REPEATED_NODE = "address-unique node_pool_config[0].node_configs[1].node_ip";
const STATE = "terraform/fleet.state.json";

describe.each(["terraform/fleet.plan.json", STATE])("%s", (file) => {
  it("holds every instance of every module, count and for_each, under its address", () => {
    expect(
      checked(file)
        .resources.map(({ id }) => id)
        .sort(),
    ).toEqual([
      "google_gkeonprem_bare_metal_admin_cluster.admin",
      "google_gkeonprem_vmware_admin_cluster.admin",
      'google_gkeonprem_vmware_node_pool.general["apps"]',
      'google_gkeonprem_vmware_node_pool.general["batch"]',
      "google_gkeonprem_vmware_node_pool.gpu[0]",
      "module.metal[0].google_gkeonprem_bare_metal_cluster.this",
      "module.metal[0].google_gkeonprem_bare_metal_node_pool.this",
      "module.metal[1].google_gkeonprem_bare_metal_cluster.this",
      "module.metal[1].google_gkeonprem_bare_metal_node_pool.this",
      'module.vsphere["apps"].google_gkeonprem_vmware_cluster.this',
      'module.vsphere["batch"].google_gkeonprem_vmware_cluster.this',
    ]);
  });

  it("gets findings in Terraform's spelling, in the path and in the message", () => {
    expect(findingsOn(checked(file), 'module.vsphere["apps"].google_gkeonprem_vmware_cluster.this')).toMatchObject([
      {
        rule: "cidr-overlap",
        path: "network_config[0].service_address_cidr_blocks[0]",
        message: expect.stringContaining("network_config[0].pod_address_cidr_blocks[0]"),
      },
    ]);
  });
});

describe("the resources of a plan", () => {
  it("are judged when they are unchanged", () => {
    expect(brief(checked("terraform/no-op.plan.json").findings)).toEqual([REPEATED_NODE]);
  });

  it("are judged from the prior state when -target leaves them out", () => {
    const result = checked("terraform/target.plan.json");
    expect(result.resources).toHaveLength(2);
    expect(brief(result.findings)).toEqual([REPEATED_NODE]);
  });

  it("are not judged when they are deleted", () => {
    expect(checked("terraform/delete.plan.json")).toMatchObject({
      resources: [{ id: "google_gkeonprem_vmware_cluster.apps" }],
      findings: [],
    });
  });

  it("are not judged when they are forgotten", () => {
    const plan = editedPlan("delete", "faulty", ({ change }) => (change.actions = ["forget"]));
    expect(checked(plan)).toMatchObject({ resources: [{ id: "google_gkeonprem_vmware_cluster.apps" }], findings: [] });
  });

  it("are still judged when a deposed copy is deleted", () => {
    const plan = edited<Plan>("terraform/no-op.plan.json", ({ resource_changes }) => {
      const current = resource_changes.find(({ name }) => name === "faulty")!;
      resource_changes.push({ ...current, deposed: "00000001", change: { ...current.change, actions: ["delete"] } });
    });
    expect(readInput(plan).resources).toHaveLength(2);
    expect(brief(checked(plan).findings)).toEqual([REPEATED_NODE]);
  });

  it("leave out data sources and the resources of other services", () => {
    const { resources } = readInput(fixture("terraform/unknowns.plan.json"));
    expect(resources).toHaveLength(17);
    expect(resources.filter(({ id }) => /terraform_data|google_iam_policy/.test(id))).toEqual([]);
  });

  // The provider has no gkeonprem data source yet.
  it("leave out a data source of a gkeonprem type", () => {
    const plan = editedPlan("unknowns", "one_node", (entry) => (entry.mode = "data"));
    expect(readInput(plan).resources).toHaveLength(16);
  });
});

it.each([{ mode: "data" }, { deposed_key: "00000001" }])("leaves out a state's entry with %j", (mark) => {
  const state = edited<State>(STATE, ({ values }) => Object.assign(values.root_module.resources[0]!, mark));
  expect(readInput(state).resources).toHaveLength(10);
});

// The cluster is on 1.34, where advanced mode cannot be off, and its state holds false for the unset flag.
describe("enable_advanced_cluster", () => {
  const REFUSED = ["version-features enable_advanced_cluster"];
  const verdict = (plan: string | Buffer) => brief(findingsOn(checked(plan), "apps"));

  it("is unset where a null variable is given to it", () => {
    expect(verdict("terraform/description.plan.json")).toEqual([]);
  });

  it.each([
    [false, []],
    [true, ["immutable-fields enable_advanced_cluster"]],
  ])("is unset where it is left out, and the state holds %s", (stored, expected) => {
    const plan = editedPlan("description", "apps", ({ change }, expressions) => {
      change.before.enable_advanced_cluster = stored;
      delete expressions.enable_advanced_cluster;
    });
    expect(verdict(plan)).toEqual(expected);
  });

  it("is unset where only the prior state gives it", () => {
    const plan = edited<Plan>("terraform/no-op.plan.json", (json) => (json.resource_changes = []));
    expect(verdict(plan)).toEqual([]);
  });

  it("is off where the user wrote false, unless nothing changes", () => {
    const planFrom = (stored: boolean) =>
      editedPlan("description", "apps", ({ change }, expressions) => {
        change.before.enable_advanced_cluster = stored;
        expressions.enable_advanced_cluster = { constant_value: false };
      });
    expect(verdict(planFrom(true))).toEqual(expect.arrayContaining(REFUSED));
    expect(verdict(planFrom(false))).toEqual([]);
  });

  it("is off where a variable makes it false for a new cluster", () => {
    const plan = editedPlan("description", "apps", ({ change }) =>
      Object.assign(change, { actions: ["create"], before: null }),
    );
    expect(verdict(plan)).toEqual(REFUSED);
  });

  it("is off where a variable makes it false for a replacement", () => {
    const plan = editedPlan("replace", "apps", ({ change }) => (change.after.enable_advanced_cluster = false));
    expect(verdict(plan)).toEqual(["cluster-replacement", ...REFUSED]);
  });
});

describe("other files that OpenTofu writes", () => {
  it.each(["empty.plan.json", "empty.state.json"])("reads %s as no resources", (name) => {
    expect(readInput(fixture(`terraform/${name}`))).toEqual({ resources: [], notes: [] });
  });

  it.each([
    ["errored.plan.json", /errored: true/],
    ["empty.events.txt", /event stream.*terraform show -json/],
    ["printed.txt", /printed for people.*terraform show -json/],
    ["../../terraform/fleet/main.tf", /HCL.*terraform show -json/],
  ])("refuses %s, and says why", (name, cause) => {
    expect(() => readInput(fixture(`terraform/${name}`))).toThrow(cause);
  });
});
