import { describe, expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import { UNKNOWN } from "../../lib/model/resource";
import type { Props } from "../../lib/util/objects";
import { brief, checked, declared, edited, findingsOn, fixture } from "./fixtures";

const FLEET = "cdktf/fleet.json";
const EXPRESSIONS = "cdktf/expressions.json";
const result = checked(EXPRESSIONS);
const on = (name: string) => brief(findingsOn(result, name));

/** The same stack with other arguments for the cluster and for the pool that refers to its name. */
function withArguments(cluster: Props, pool: Props = {}): Buffer {
  return edited<{ resource: Record<string, Record<string, Props>> }>(EXPRESSIONS, ({ resource }) => {
    Object.assign(resource.google_gkeonprem_vmware_cluster!.apps!, cluster);
    Object.assign(resource.google_gkeonprem_vmware_node_pool!["by-name"]!, pool);
  });
}

it("spells a single block without a list position", () => {
  expect(findingsOn(checked(FLEET), "google_gkeonprem_vmware_cluster.vsphere-apps")).toMatchObject([
    {
      rule: "cidr-overlap",
      path: "network_config.service_address_cidr_blocks[0]",
      message: expect.stringContaining("network_config.pod_address_cidr_blocks[0]"),
    },
  ]);
});

describe("a reference to a name", () => {
  it.each([
    ["by-name", "apps"],
    ["by-path", "projects/acme-fleet/locations/us-west1/vmwareClusters/apps"],
  ])("is followed in the pool %s", (name, cluster) => {
    expect(declared(EXPRESSIONS, name).props.vmware_cluster).toBe(cluster);
    expect(on(name)).toEqual([]);
  });

  it("joins a pool to its cluster, and that to its admin cluster", () => {
    expect(findingsOn(checked(FLEET), "edge-general")).toMatchObject([
      { rule: "address-conflict", related: [{ resource: "google_gkeonprem_bare_metal_admin_cluster.metal-admin" }] },
    ]);
  });

  it("is followed through another name", () => {
    const file = withArguments({ name: "${google_gkeonprem_vmware_node_pool.aliased.name}-apps" });
    expect(declared(file, "by-name").props.vmware_cluster).toBe("aliased-apps");
  });

  it.each([
    ["is an expression", "${var.text}"],
    ["refers to itself", "${google_gkeonprem_vmware_cluster.apps.name}"],
    ["belongs to no resource", "${google_gkeonprem_vmware_cluster.gone.name}"],
  ])("is unknown when the name %s", (_, name) => {
    expect(declared(withArguments({ name }), "by-name").props.vmware_cluster).toBe(UNKNOWN);
  });
});

describe("any other expression", () => {
  it.each([["dynamic-nodes", "node_pool_config.node_configs"]])(
    "gives %s not-checked at %s, and nothing else",
    (name, path) => {
      expect(on(name)).toEqual([`not-checked ${path}`]);
    },
  );

  it.each(["by-id", "by-function"])("leads %s to the one cluster that it refers to", (name) => {
    expect(on(name)).toEqual([]);
  });

  it("is unknown as a number, a list, an item or a part of a string", () => {
    expect(declared(EXPRESSIONS, "apps").props).toMatchObject({
      admin_cluster_membership: UNKNOWN,
      control_plane_node: { replicas: UNKNOWN },
      network_config: { pod_address_cidr_blocks: ["172.32.0.0/16", UNKNOWN], service_address_cidr_blocks: UNKNOWN },
    });
  });

  it("hides no fault beside it", () => {
    expect(on("apps")).toContain("cidr-private network_config.pod_address_cidr_blocks[0]");
  });

  it.each([
    ["a directive", { image_type: "%{if var.flag}cos_cgv2%{endif}" }, "config.image_type"],
    ["a label's key", { image_type: "cos_cgv2", labels: { "${var.text}": "web" } }, "config.labels"],
  ])("is unknown as %s", (_, config, path) => {
    expect(brief(findingsOn(checked(withArguments({}, { config })), "by-name"))).toEqual([`not-checked ${path}`]);
  });

  it("is plain text when it is escaped", () => {
    expect(declared(EXPRESSIONS, "escaped").props.display_name).toBe("${literal}");
  });
});

describe("meta-arguments", () => {
  it("leave out a resource with a count of 0", () => {
    expect(result.resources).toHaveLength(10);
    expect(() => declared(EXPRESSIONS, "none")).toThrow("no resource none");
  });

  it.each(["counted", "each"])("say that %s may not exist", (name) => {
    expect(findingsOn(result, name)).toMatchObject([
      { rule: "not-checked", message: expect.stringContaining("may not exist") },
    ]);
  });

  it("keep a resource with a count of 1 as a certain one", () => {
    expect(findingsOn(checked(withArguments({}, { count: 1 })), "by-name")).toEqual([]);
  });

  it("take the project from the resource, and otherwise from its provider", () => {
    expect(declared(withArguments({ project: "own" }), "apps").props.project).toBe("own");
    expect(declared(EXPRESSIONS, "by-name").props.project).toBe("acme-fleet");
    expect(declared(EXPRESSIONS, "aliased").props.project).toBe("acme-lab");
  });
});

it("says when modules go unchecked", () => {
  expect(readInput(fixture(EXPRESSIONS)).notes).toEqual([expect.stringMatching(/1 module\b.*check a plan/)]);
  expect(readInput(fixture(FLEET)).notes).toEqual([]);
});
