import { describe, expect, it } from "vitest";
import { readModel } from "../../lib/model/read";
import { resourcesOf, sample } from "../../lib/testing";
import { gkectlAdminFile, gkectlUserFile, ipBlockFile } from "../cli/cluster-files";
import { folderWith } from "../cli/command";
import { changeOf, exportOf, planOf } from "../cli/documents";
import { asFile, checked } from "../inputs/fixtures";

const found = (...documents: unknown[]) =>
  checked(...documents.map(asFile)).findings.map(({ level, rule, path }) => `${level} ${rule} ${path}`);
const update = (kind: string, before: object, after: object) =>
  changeOf(["update"], { [kind]: before }, { [kind]: after });

it("a field says who set it", () => {
  const [resource] = resourcesOf({ vmwareCluster: { "vcenter.folder": "apps" } });
  const { root, controlPlane } = readModel({ ...resource, setByServer: ["vcenter"] })!;
  const fields = [controlPlane.cpus, controlPlane.autoResize, root.block("vcenter").text("folder")];
  expect(fields.map(({ setBy }) => setBy)).toEqual(["user", "default", "server"]);
});

describe("a fixed field", () => {
  const COUNT = "storage.lvpShareConfig.sharedPathPvCount";
  const WARNING = ["advisory immutable-fields storage[0].lvp_share_config[0].shared_path_pv_count"];

  it("warns where a provider would clear it, unless it had its default", () => {
    expect(found(update("bareMetalCluster", { [COUNT]: 7 }, {}))).toEqual(WARNING);
    expect(found(update("bareMetalCluster", { [COUNT]: 5 }, {}))).toEqual([]);
  });

  it("is reported where it is set late, unless to its default", () => {
    expect(found(update("bareMetalCluster", {}, { [COUNT]: 7 }))).toEqual([expect.stringContaining("pv_count")]);
    expect(found(update("bareMetalCluster", {}, { [COUNT]: 5 }))).toEqual([]);
  });

  it.each([
    ["dc-1", []],
    ["dc-2", ["immutable-fields"]],
  ])("may be written as %s where the admin cluster has dc-1", async (datacenter, expected) => {
    const site = (folder: string, more: string) => ({
      [`${folder}/admin.yaml`]: gkectlAdminFile(),
      [`${folder}/user.yaml`]: gkectlUserFile() + more,
      [`${folder}/ips.yaml`]: ipBlockFile(),
    });
    const { run } = folderWith({ ...site("old", ""), ...site("new", `vCenter: { datacenter: ${datacenter} }\n`) });
    const { findings } = JSON.parse((await run("check new --previous old --format json")).stdout);
    expect(findings.map(({ rule }) => rule).filter((rule) => rule === "immutable-fields")).toEqual(expected);
  });
});

it("what only the provider refuses is not held against a value of the server's", () => {
  const pool = { bareMetalNodePool: { "nodePoolConfig.taints": [{ key: "a", value: "b", effect: "NO_SCHEDULE" }] } };
  const planWith = (written: object) => {
    const plan = changeOf(["no-op"], pool, pool);
    const [{ address, type, name }] = plan.resource_changes;
    const resources = [{ address, mode: "managed", type, name, expressions: { node_pool_config: [written] } }];
    return { ...plan, configuration: { root_module: { resources } } };
  };
  expect(found(planWith({}))).toEqual([]);
  expect(found(planWith({ taints: [{ effect: { constant_value: "NO_SCHEDULE" } }] }))).toEqual([
    expect.stringContaining("mandatory taint-effect"),
  ]);
});

it("a field that only the server sets is never unchecked", () => {
  const plan = update("vmwareCluster", { "controlPlaneNode.vsphereConfig.datastore": "ssd-1" }, {});
  const marks = (block: object) =>
    Object.assign(plan.resource_changes[0].change, { after_unknown: { control_plane_node: [block] } });
  marks({ vsphere_config: true });
  expect(found(plan)).toEqual([]);
  marks({ vsphere_config: true, cpus: true });
  expect(found(plan)).toEqual(["advisory not-checked control_plane_node[0].cpus"]);
});

it("a link follows the membership that an admin cluster reports", () => {
  const membership = "projects/1234/locations/us-west1/memberships/hub-7";
  const planWith = (fleet: object) =>
    planOf({
      bareMetalAdminCluster: { bareMetalVersion: "1.34.900", fleet },
      bareMetalCluster: { adminClusterMembership: membership },
    });
  expect(found(planWith({ membership }))).toContain("mandatory version-skew bare_metal_version");
  expect(found(planWith({}))).not.toContain("mandatory version-skew bare_metal_version");
});

describe("an address that only a Pulumi state's outputs hold", () => {
  const ADDED = { "networkConfig.staticIpConfig.ipBlocks.0.ips.4": { ip: "10.20.2.77", hostname: "late" } };
  const state = exportOf({ vmwareCluster: {} });
  Object.assign(state.deployment.resources[0], { outputs: sample("vmwareCluster", ADDED) });

  it("is in the inventory", async () => {
    expect((await folderWith({ "state.json": state }).run("inventory state.json")).stdout).toContain("10.20.2.77");
  });

  it("may not be removed", async () => {
    const [old] = state.deployment.resources;
    const previewOf = (changes: object) => ({
      steps: [
        {
          op: "update",
          urn: old.urn,
          oldState: old,
          newState: { ...old, outputs: undefined, inputs: sample("vmwareCluster", { description: "a", ...changes }) },
        },
      ],
    });
    expect(found(previewOf({}))).toEqual(["mandatory immutable-fields networkConfig.staticIpConfig.ipBlocks"]);
    expect(found(previewOf(ADDED))).toEqual([]);
  });
});

it("the inventory keeps a field that the installed SDK lacks", async () => {
  const files = {
    "user.yaml": gkectlUserFile().replace("masterNode:", "masterNode:\n  vsphere: { datastore: ssd-9 }"),
    "ips.yaml": ipBlockFile(),
  };
  const state = exportOf({
    bareMetalCluster: { "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs.0.k8sIp": "10.30.9.11" },
  });
  const { run } = folderWith({ ...files, "state.json": state });
  const { stdout } = await run("inventory . --output inventory.json").then(() => run("inventory user.yaml state.json"));
  expect([stdout.includes("ssd-9"), stdout.includes("10.30.9.11")]).toEqual([true, true]);
  expect((await run("check state.json --inventory inventory.json")).stdout).not.toContain("immutable-fields");
});

it("repairing a value that Google would have refused only warns, unless a waiver shows that the cluster has it", async () => {
  const file = (podCIDR: string) => gkectlUserFile().replace(/podCIDR: .*/, `podCIDR: ${podCIDR}`);
  const { run } = folderWith({
    "old/user.yaml": file("10.96.0.0/16"),
    "new/user.yaml": file("192.168.0.0/16"),
    "old/ips.yaml": ipBlockFile(),
    "new/ips.yaml": ipBlockFile(),
    "waived.json": { "cidr-overlap": { waivers: [{ resource: "*", reason: "It has always run like this." }] } },
  });
  const levelWith = async (flags: string) =>
    JSON.parse((await run(`check new --previous old --format json${flags}`)).stdout).findings.find(
      ({ rule }) => rule === "immutable-fields",
    ).level;
  expect([await levelWith(""), await levelWith(" --config waived.json")]).toEqual(["advisory", "mandatory"]);
});
