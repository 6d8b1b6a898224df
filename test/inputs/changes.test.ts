import { describe, expect, it } from "vitest";
import { brief, checked, declared, findingsOn } from "./fixtures";
import { editedPlan } from "./plans";

const blocked = (rule: string, path: string, words: string) => [
  { rule, level: "mandatory", path, message: expect.stringContaining(words) },
];
const POD_RANGE = 'from "192.168.0.0/16" to "192.168.0.0/17"';

describe("a Terraform plan", () => {
  const on = (plan: string) => findingsOn(checked(`terraform/${plan}.plan.json`), "apps");

  it.each(["no-op", "description", "target"])("passes the cluster of the %s plan", (plan) => {
    expect(on(plan)).toEqual([]);
  });

  it("is stopped for a pod range that it changes as an ordinary update", () => {
    expect(on("pod-range")).toMatchObject(
      blocked("immutable-fields", "network_config[0].pod_address_cidr_blocks", POD_RANGE),
    );
  });

  it("is stopped for a renamed port group, which makes a new cluster", () => {
    const path = "network_config[0].vcenter_network";
    expect(declared("terraform/port-group.plan.json", "apps").replacedBy).toEqual([path]);
    expect(on("port-group")).toMatchObject(blocked("cluster-replacement", path, 'from "vlan-202" to "vlan-202-apps"'));
  });

  it("is stopped for the same under create_before_destroy", () => {
    const plan = editedPlan("port-group", "apps", ({ change }) => (change.actions = ["create", "delete"]));
    expect(brief(findingsOn(checked(plan), "apps"))).toEqual(["cluster-replacement network_config[0].vcenter_network"]);
  });

  it("is stopped for -replace", () => {
    expect(on("replace")).toMatchObject(blocked("cluster-replacement", "", "its replacement was asked for"));
  });

  it("is stopped for a skipped minor", () => {
    expect(on("skipped-minor")).toMatchObject(
      blocked("upgrade-path", "on_prem_version", "from 1.34.900-gke.135 to 1.36.100-gke.144"),
    );
  });
});

describe.each(["pulumi/changes.preview.json", "pulumi/changes-sames.preview.json"])("%s", (file) => {
  it("is stopped for a changed pod range", () => {
    expect(findingsOn(checked(file), "updated")).toMatchObject(
      blocked("immutable-fields", "networkConfig.podAddressCidrBlocks", POD_RANGE),
    );
  });

  it("is stopped once for a replacement, with the field that forces it", () => {
    expect(declared(file, "replaced").replacedBy).toEqual(["adminClusterMembership"]);
    expect(findingsOn(checked(file), "replaced")).toMatchObject(
      blocked(
        "cluster-replacement",
        "adminClusterMembership",
        'admin-a" to "projects/acme-fleet/locations/global/memberships/admin-b"',
      ),
    );
  });
});

describe("of two files that hold one cloud resource", () => {
  const [NO_OP, CHANGED, DELETED] = ["no-op", "pod-range", "delete"].map((name) => `terraform/${name}.plan.json`) as [
    string,
    string,
    string,
  ];
  const rules = (...files: string[]) => checked(...files).findings.map(({ rule }) => rule);

  it("the later one decides whether it changes", () => {
    expect(rules(NO_OP, CHANGED)).toEqual(["address-unique", "immutable-fields"]);
    expect(rules(CHANGED, NO_OP)).toEqual(["address-unique"]);
  });

  it("a deletion in one does not erase the declaration in the other", () => {
    expect(rules(NO_OP, DELETED)).toEqual(["address-unique"]);
    expect(rules(DELETED, NO_OP)).toEqual(["address-unique"]);
  });
});
