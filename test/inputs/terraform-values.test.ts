import { describe, expect, it } from "vitest";
import { UNKNOWN } from "../../lib/model/resource";
import type { Props } from "../../lib/util/objects";
import { asFile, brief, checked, declared, findingsOn, fixtureJson } from "./fixtures";
import { editedPlan } from "./plans";

describe("unknown values in a plan", () => {
  const PLAN = "terraform/unknowns.plan.json";
  const POOL = "google_gkeonprem_vmware_node_pool.this";
  const result = checked(PLAN);
  const on = (name: string) => brief(findingsOn(result, name));

  it.each([
    "omitted",
    "empty_labels",
    "null_variable",
    `module.constant.module.pool.${POOL}`,
    `module.unset.module.pool.${POOL}`,
  ])("do not include the labels of %s, which only the server fills in", (name) => {
    expect(on(name)).toEqual([]);
  });

  it.each([
    ["written", "config[0].labels"],
    ["one_label", "config[0].labels"],
    [`module.unknown.module.pool.${POOL}`, "config[0].labels"],
    [`module.each["a.b[0]"].${POOL}`, "config[0].labels"],
    ["from_data_source", "config[0].image_type"],
    ["dynamic_config", "config[0].image_type"],
    ["dynamic_taints", "config[0].taints"],
    ["dynamic_nodes", "node_pool_config[0].node_configs"],
    ["more_taints", "node_pool_config[0].taints"],
  ])("give %s not-checked at %s, and nothing else", (name, path) => {
    expect(on(name)).toEqual([`not-checked ${path}`]);
  });

  it.each([
    ["each.key", []],
    ["count.index", []],
    ["path.module", []],
    ["each.value", []],
    ["local.labels", ["not-checked config[0].labels"]],
  ])("follow from what %s can be, where for_each rests on no other resource", (reference, expected) => {
    const plan = editedPlan("unknowns", "omitted", (_, expressions) => {
      (expressions.config as Props[])[0]!.labels = { references: [reference] };
    });
    expect(brief(findingsOn(checked(plan), "omitted"))).toEqual(expected);
  });

  it("do not take the default of their field", () => {
    expect(declared(PLAN, "written").props).toMatchObject({ config: [{ replicas: UNKNOWN }] });
    expect(declared(PLAN, "omitted").props).toMatchObject({ config: [{ replicas: 1 }] });
  });

  it("hide no fault among the other blocks of a list", () => {
    expect(on("one_node")).toEqual([
      "address-unique node_pool_config[0].node_configs[2].node_ip",
      "not-checked node_pool_config[0].node_configs[1].node_ip",
    ]);
  });

  it("hide no fault in another field", () => {
    expect(on("one_range")).toContain("cidr-private network_config[0].pod_address_cidr_blocks[0]");
    expect(findingsOn(result, "one_range").find(({ rule }) => rule === "not-checked")?.message).toContain(
      "network_config[0].service_address_cidr_blocks is unknown",
    );
  });

  // This provider marks a whole list of strings, though the format can mark one item.
  it("hide no fault among the other strings of a list", () => {
    const plan = editedPlan("unknowns", "one_range", ({ change }) => {
      (change.after.network_config as Props[])[0]!.service_address_cidr_blocks = [null, "172.32.7.0/24"];
      (change.after_unknown.network_config as Props[])[0]!.service_address_cidr_blocks = [true, false];
    });
    const findings = findingsOn(checked(plan), "one_range");
    expect(brief(findings)).toContain("cidr-overlap network_config[0].service_address_cidr_blocks[1]");
    expect(findings.find(({ rule }) => rule === "not-checked")?.message).toContain(
      "service_address_cidr_blocks[0] is unknown",
    );
  });

  it("cause no finding about a dynamic block that may be there", () => {
    const findings = findingsOn(result, "dynamic_blocks");
    expect(findings.filter(({ rule }) => /^(?:admin-users|control-plane-)/.test(rule))).toEqual([]);
    expect(findings.find(({ rule }) => rule === "not-checked")?.message).toMatch(
      /authorization\[0] is unknown.*control_plane_node\[0] is unknown/,
    );
  });
});

describe("sensitive values", () => {
  const PLAN = "terraform/sensitive.plan.json";
  const SECRETS = /hidden|172\.32\./i;

  // A state holds the same values and marks as the planned values of a plan.
  const state = asFile({ format_version: "1.0", values: fixtureJson<Props>(PLAN).planned_values });

  it.each([
    ["plan", PLAN],
    ["state", state],
  ])("of a %s are judged, and never printed", (_, file) => {
    const { findings } = checked(file);
    expect(brief(findings)).toEqual(
      expect.arrayContaining([
        "annotations annotations[(sensitive)]",
        "cidr-overlap network_config[0].service_address_cidr_blocks[0]",
        "cidr-private network_config[0].pod_address_cidr_blocks[0]",
        "version-format on_prem_version",
        'labels config[0].labels["team"]',
        "names name",
        "taint-syntax config[0].taints[0].key",
      ]),
    );
    expect(JSON.stringify(findings)).not.toMatch(SECRETS);
  });

  it("are not printed when the whole resource is marked", () => {
    const plan = editedPlan("sensitive", "apps", ({ change }) => (change.after_sensitive = true));
    const findings = findingsOn(checked(plan), "apps");
    expect(brief(findings)).toContain("version-format on_prem_version");
    expect(JSON.stringify(findings)).not.toMatch(SECRETS);
  });

  it("are not printed as the previous value of a change", () => {
    const plan = editedPlan("pod-range", "apps", ({ change }) => {
      change.before_sensitive = { network_config: [{ pod_address_cidr_blocks: [true] }] };
    });
    const findings = findingsOn(checked(plan), "apps");
    expect(brief(findings)).toEqual(["immutable-fields network_config[0].pod_address_cidr_blocks"]);
    expect(JSON.stringify(findings)).not.toContain("192.168.0.0/16");
  });
});
