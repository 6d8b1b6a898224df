import { describe, expect, it } from "vitest";
import type { Finding } from "../../lib/rule/finding";
import type { InventoryFile } from "../../lib/inventory/format";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf } from "../../lib/testing";
import { expectRefusal, expectUnread, folderWith } from "./command";
import { CONTROL_PLANE_VIP, exportOf, OVERLAP, planOf, secret, VALID } from "./documents";

const TAKES_ADMIN_VIP = { bareMetalCluster: { [CONTROL_PLANE_VIP]: "10.30.1.10" } };

/** A folder with `stack.json`, and with `inventory.json` made from the other stacks. */
async function stackBeside(others: Scenario, stack: Scenario) {
  const folder = folderWith({ "others.json": exportOf(others), "stack.json": planOf(stack) });
  expect((await folder.run("inventory others.json --output inventory.json")).status).toBe(0);
  return { ...folder, checkStack: (more = "") => folder.check(`stack.json --inventory inventory.json${more}`) };
}

describe("inventory", () => {
  it("prints a versioned and dated list of the clusters and pools", async () => {
    const { status, stdout, stderr } = await folderWith({ "in.json": exportOf(VALID) }).run("inventory in.json");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(stdout)).toMatchObject({
      version: 2,
      generatedAt: "2026-12-01T00:00:00.000Z",
      resources: resourcesOf(VALID).map(({ id, type, name }) => ({ id, type, props: { name } })),
    });
  });

  it("holds the same facts from a plan as from an export", async () => {
    const { run } = folderWith({ "export.json": exportOf(VALID), "plan.json": planOf(VALID) });
    const factsOf = async (file: string) =>
      (JSON.parse((await run(`inventory ${file}`)).stdout) as InventoryFile).resources.map(({ type, props }) => [
        type,
        props,
      ]);
    const facts = await factsOf("plan.json");
    expect(facts).toEqual(await factsOf("export.json"));
    for (const value of ["localpv", "ssd-1", "vlan-201"]) expect(JSON.stringify(facts)).toContain(value);
  });

  it("lists a cluster of two files once, as the plan has it", async () => {
    const { run } = folderWith({ "old.json": exportOf({ bareMetalCluster: {} }), "new.json": planOf(TAKES_ADMIN_VIP) });
    expect(JSON.parse((await run("inventory old.json new.json")).stdout).resources).toMatchObject([
      { props: { loadBalancer: { vipConfig: { controlPlaneVip: "10.30.1.10" } } } },
    ]);
  });

  it("writes to --output, and leaves it alone after a failure", async () => {
    const { run, read } = folderWith({ "in.json": exportOf(VALID) });
    const stderr = "The inventory holds 6 resources.\n";
    expect(await run("inventory in.json --output out.json")).toEqual({ status: 0, stdout: "", stderr });
    expectRefusal(await run("inventory in.json missing.json --output out.json"), "missing.json");
    expectRefusal(await run("inventory in.json --output in.json"), "overwritten");
    expect(read("out.json")).toBe((await run("inventory in.json")).stdout);
  });

  it("says so when it holds nothing", async () => {
    expect((await folderWith({ "in.json": exportOf({}) }).run("inventory in.json")).stderr).toContain(
      "holds 0 resources",
    );
  });

  it("says that it left a secret out, and the stack that needs it is told", async () => {
    const { run, read, checkStack } = await stackBeside(
      { vmwareAdminCluster: { onPremVersion: secret("1.33.700-gke.71") } },
      { vmwareCluster: {} },
    );
    expect((await run("inventory others.json")).stderr).toContain("Left out 1 unknown, secret or malformed value");
    expect(read("inventory.json")).not.toContain("1.33");
    expect(await checkStack()).toMatchObject({
      findings: [],
      summary: { notes: [expect.stringContaining("nothing was compared with onPremVersion of the stack fleet/test")] },
    });
  });
});

describe("check --inventory", () => {
  it("blocks a cluster that takes a VIP of another stack, and names that stack's cluster", async () => {
    const { check, checkStack } = await stackBeside({ bareMetalAdminCluster: {} }, TAKES_ADMIN_VIP);
    expect((await check("stack.json")).status).toBe(0);
    expect(await checkStack()).toMatchObject({
      status: 1,
      summary: { resources: 1 },
      findings: [
        {
          rule: "address-conflict",
          resource: "google_gkeonprem_bare_metal_cluster.metal-apps",
          message: expect.stringMatching(/10\.30\.1\.10.*metal-admin/),
        },
      ],
    });
  });

  it("blocks a cluster that is newer than its admin cluster in an export, and warns against a stored entry", async () => {
    const older = { vmwareAdminCluster: { onPremVersion: "1.33.700-gke.71" } };
    const { check, checkStack } = await stackBeside(older, { vmwareCluster: {} });
    expect((await check("stack.json --inventory others.json")).findings).toMatchObject([
      {
        level: "mandatory",
        message: expect.stringMatching(/1\.33\.700-gke\.71.* Compared with the stack fleet\/test\.$/),
      },
    ]);
    expect((await checkStack()).findings).toMatchObject([
      { level: "advisory", message: expect.stringMatching(/in the inventory of 2026-12-01\. This only warns/) },
    ]);
  });

  it("blocks a cluster that trails a stored admin cluster too far, since no upgrade of that could explain it", async () => {
    const { checkStack } = await stackBeside(
      { bareMetalAdminCluster: {} },
      { bareMetalCluster: { bareMetalVersion: "1.32.1100-gke.84" } },
    );
    expect((await checkStack()).verdicts).toContain("mandatory version-skew");
  });

  it("replaces a resource's own entry, whichever tool wrote it", async () => {
    const { checkStack } = await stackBeside({ ...VALID, ...TAKES_ADMIN_VIP }, VALID);
    expect(await checkStack()).toMatchObject({ status: 0, findings: [] });
  });

  it("reports nothing on entries alone", async () => {
    const faulty = { ...VALID, ...OVERLAP, ...TAKES_ADMIN_VIP };
    const { check, checkStack } = await stackBeside(faulty, { bareMetalNodePool: {} });
    expect((await check("others.json")).verdicts).toEqual(["mandatory address-conflict", "mandatory cidr-overlap"]);
    expect(await checkStack()).toMatchObject({ status: 0, findings: [] });
  });

  it("warns once of an inventory older than maxAgeDays", async () => {
    const { read, write, checkStack } = await stackBeside(VALID, VALID);
    write("inventory.json", { ...JSON.parse(read("inventory.json")), generatedAt: "2026-10-01T00:00:00Z" });
    expect(await checkStack()).toMatchObject({
      status: 0,
      findings: [{ rule: "fleet", level: "advisory", message: expect.stringContaining("61 days old") }],
    });
    write("config.json", { fleet: { maxAgeDays: 61 } });
    expect((await checkStack(" --config config.json")).findings).toEqual([]);
  });

  it("is used even where the config disables the fleet rule", async () => {
    const { write, checkStack } = await stackBeside({ bareMetalAdminCluster: {} }, TAKES_ADMIN_VIP);
    write("config.json", { fleet: "disabled" });
    expect((await checkStack(" --config config.json")).verdicts).toEqual(["mandatory address-conflict"]);
  });

  it("may come from the config, as an absolute path or inline", async () => {
    const { check, read, write, path } = await stackBeside({ bareMetalAdminCluster: {} }, TAKES_ADMIN_VIP);
    for (const inventory of [path("inventory.json"), JSON.parse(read("inventory.json"))]) {
      write("config.json", { fleet: { inventory } });
      expect((await check("stack.json --config config.json")).verdicts).toEqual(["mandatory address-conflict"]);
    }
  });

  it("may come from standard input", async () => {
    const { check, read } = await stackBeside({ bareMetalAdminCluster: {} }, TAKES_ADMIN_VIP);
    const { verdicts } = await check("stack.json --inventory -", { input: read("inventory.json") });
    expect(verdicts).toEqual(["mandatory address-conflict"]);
  });

  const generatedAt = "2026-12-01T00:00:00Z";

  it.each<[string, unknown, string]>([
    ["missing", undefined, "no such file"],
    ["empty", "", "is empty"],
    ["cut off", '{"version": 1, "resources": [', "is cut off"],
    ["a config", { "cidr-overlap": "advisory" }, "not a Terraform plan"],
    ["a string", '"/inventory.json"', "no bmctl or gkectl file"],
    ["of a later format", { version: 3, generatedAt, resources: [] }, "needs a newer"],
    ["versioned in text", { version: "2", generatedAt, resources: [] }, "is not an inventory (version"],
    ["damaged", { version: 1, generatedAt, resources: [{ id: "apps" }] }, "resources.0.type"],
  ])("names one that is %s", async (_, content, cause) => {
    const { run, write } = folderWith({ "stack.json": planOf(VALID) });
    if (content !== undefined) write("inventory.json", content);
    const outcome = await run("check stack.json --inventory inventory.json");
    if (content === undefined) expectRefusal(outcome, "inventory.json: ", cause);
    else expectUnread(outcome, "inventory.json", cause);
  });

  it("refuses a config whose inventory cannot be read", async () => {
    const { run, write, path } = folderWith({ "stack.json": planOf(VALID) });
    write("config.json", { fleet: { inventory: path("missing.json") } });
    expectRefusal(await run("check stack.json --config config.json"), "missing.json", "no such file");
    write("config.json", { fleet: { inventory: "missing.json" } });
    expectRefusal(await run("check stack.json --config config.json"), "absolute path");
  });

  it("tells where an inventory belongs when it is given as an input", async () => {
    expectRefusal(await (await stackBeside(VALID, VALID)).run("check inventory.json"), "--inventory");
  });
});

describe("the option sites", () => {
  const notesWith = async (fleet: object, flags = "") => {
    const { check, run } = folderWith({
      "plan.json": planOf({ vmwareCluster: {}, bareMetalAdminCluster: {} }),
      "other.json": planOf({ vmwareAdminCluster: { name: "other-admin" } }),
      "config.json": { fleet },
    });
    if (flags) await run("inventory other.json --output inventory.json");
    const notes = (await check(`plan.json --config config.json${flags}`)).summary.notes as string[];
    return notes.filter((note) => !note.startsWith('The admin cluster "vsphere-admin"'));
  };

  it("gives a note for a name that is joined to a checked site and is not in sight", async () => {
    expect(await notesWith({ sites: [["vsphere-admn", "metal-admin"]] })).toEqual([
      expect.stringContaining('names "vsphere-admn", which is not in sight'),
    ]);
  });

  it.each([
    ["a name that a user cluster links to", { sites: [["vsphere-admin", "metal-admin"]] }, ""],
    ["a name in the inventory", { sites: [["other-admin", "metal-admin"]] }, " --inventory inventory.json"],
    ["a list about other stacks alone", { sites: [["east", "west"]] }, ""],
    ["a disabled rule", { enforcementLevel: "disabled", sites: [["east", "metal-admin"]] }, ""],
  ])("gives none for %s", async (_, fleet, flags) => {
    expect(await notesWith(fleet, flags)).toEqual([]);
  });
});

describe("a fleet that is split over stacks", () => {
  const fleet = resourcesOf({
    vmwareAdminCluster: { onPremVersion: "1.33.700-gke.71" },
    vmwareCluster: {
      [CONTROL_PLANE_VIP]: "10.20.1.10",
      "networkConfig.staticIpConfig.ipBlocks.0.ips.0.hostname": "admin-cp-1",
    },
    vmwareNodePool: [{ "config.replicas": 6 }, { name: "old-workers", onPremVersion: "1.30.0-gke.1930" }],
    bareMetalAdminCluster: {},
    bareMetalCluster: { location: "us-west1", [CONTROL_PLANE_VIP]: "10.30.1.12" },
    bareMetalNodePool: [
      { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.1.11" },
      { name: "in-pod-range", "nodePoolConfig.nodeConfigs": [{ nodeIp: "192.168.3.3" }, { nodeIp: "10.30.2.22" }] },
    ],
  });

  it.each(fleet.map((resource) => [resource.name, resource] as const))(
    "gives %s the findings that it has in the whole",
    async (_, resource) => {
      const { check } = folderWith({
        "whole.json": exportOf(fleet),
        "one.json": exportOf([resource]),
        "rest.json": exportOf(fleet.filter((other) => other !== resource)),
      });
      // A sum belongs to its cluster, and blocks a pool that adds to it from another stack.
      const addsTo = ({ rule }: Finding) => rule === "static-ip-capacity" && resource.type.endsWith("VMwareNodePool");
      const about = (findings: Finding[]) =>
        findings
          .filter((one) => addsTo(one) || [one, ...one.related].some((place) => place.resource === resource.id))
          .map(({ rule, level, fingerprint }) => `${level} ${rule} ${fingerprint}`)
          .sort();
      const inWhole = about((await check("whole.json")).findings);
      expect(inWhole).not.toEqual([]);
      expect(about((await check("one.json --inventory rest.json")).findings)).toEqual(inWhole);
    },
  );
});
