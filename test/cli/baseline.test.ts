import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectRefusal, folderWith } from "./command";
import { changeOf, exportOf, NO_REPAIR, OVERLAP, planOf, PUBLIC_RANGE, SERVICE_RANGE, VALID } from "./documents";

const OLD_FAULTS = { ...OVERLAP.vmwareCluster, ...NO_REPAIR.vmwareCluster };
const OLD = { "old.json": planOf({ vmwareCluster: OLD_FAULTS }) };

describe("--write-baseline", () => {
  it("waives exactly today's findings by fingerprint, and they stay visible", async () => {
    const { check, read, run } = folderWith(OLD);
    const today = (await check("old.json")).findings;
    expect((await check("old.json --write-baseline baseline.json")).status).toBe(0);
    const reason = "In the baseline of 2026-12-01.";
    const covers = expect.arrayContaining([expect.stringMatching(/^[\da-f]{12}$/)]);
    const about = [expect.stringMatching(/^[\da-f]{8}$/)];
    expect(JSON.parse(read("baseline.json"))).toEqual({
      "auto-repair": { waivers: [{ resource: "vsphere-apps", finding: today[0]?.fingerprint, reason, covers, about }] },
      "cidr-overlap": {
        waivers: [{ resource: "vsphere-apps", finding: today[1]?.fingerprint, reason, covers, about, needs: [] }],
      },
    });
    expect((await run("config baseline.json")).status).toBe(0);
    expect(await check("old.json --config baseline.json --fail-on advisory")).toMatchObject({
      status: 0,
      findings: today.map(({ fingerprint }) => ({ fingerprint, level: "advisory", waiver: { reason } })),
      summary: { waived: 2, unusedWaivers: [] },
    });
  });

  it.each([
    ["another rule", { "antiAffinityGroups.aagConfigDisabled": true }, "anti-affinity"],
    ["the same rule", { "networkConfig.hostConfig.dnsServers": ["192.168.0.53"] }, "cidr-overlap"],
    ["the same field", { [SERVICE_RANGE]: "192.168.241.0/24" }, "cidr-overlap"],
  ])("blocks a new fault of %s on the same resource", async (_, fault, rule) => {
    const { check } = folderWith({ ...OLD, "new.json": planOf({ vmwareCluster: { ...OLD_FAULTS, ...fault } }) });
    await check("old.json --write-baseline baseline.json");
    const { status, verdicts } = await check("new.json --config baseline.json");
    expect(status).toBe(1);
    expect(verdicts.filter((verdict) => verdict.startsWith("mandatory"))).toEqual([`mandatory ${rule}`]);
  });

  it("waives the same faults in another tool's file", async () => {
    const { check } = folderWith({ ...OLD, "export.json": exportOf({ vmwareCluster: OLD_FAULTS }) });
    await check("old.json --write-baseline baseline.json");
    expect(await check("export.json --config baseline.json")).toMatchObject({ status: 0, summary: { waived: 2 } });
  });

  it("keeps the rest of the config, also in place, and adds nothing the second time", async () => {
    const own = { resource: "lab-*", reason: "An isolated network.", expires: "2027-06-30" };
    const config = {
      "auto-repair": "mandatory",
      "cidr-private": { allowedRanges: ["100.64.0.0/10"] },
      "cidr-overlap": { waivers: [own] },
    };
    const { check, read } = folderWith({ ...OLD, "config.json": config });
    const added = expect.objectContaining({ resource: "vsphere-apps" });
    await check("old.json --config config.json --write-baseline config.json");
    const first = read("config.json");
    expect(JSON.parse(first)).toEqual({
      "auto-repair": { enforcementLevel: "mandatory", waivers: [added] },
      "cidr-private": config["cidr-private"],
      "cidr-overlap": { waivers: [own, added] },
    });
    await check("old.json --config config.json --write-baseline config.json");
    expect(read("config.json")).toBe(first);
  });

  it.each([
    ["a level", { "auto-repair": "mandatory" }, "auto-repair"],
    ["a level for all", { all: "disabled" }, "settings"],
    ["an option", { "cidr-private": { allowedRanges: ["100.64.0.0/10"] } }, "cidr-private"],
    ["a waiver", { "anti-affinity": { waivers: [{ resource: "*", reason: "Two hosts." }] } }, "anti-affinity"],
    ["a typing mistake", '{ "auto-repair": mandatory }', "is not valid JSON"],
  ])("does not replace a config with %s that was not given as --config", async (_, config, named) => {
    const { run, read } = folderWith({ ...OLD, "config.json": config });
    const before = read("config.json");
    expectRefusal(await run("check old.json --write-baseline config.json"), "config.json", named);
    expect(read("config.json")).toBe(before);
  });

  describe.each(["", " --config config.json"])("with the flags %j", (flags) => {
    it.each([
      ["package.json", { name: "fleet", version: "1.0.0", scripts: { test: "true" } }],
      ["terraform.tfstate", { version: 4, serial: 7, lineage: "3f1c", outputs: {}, resources: [] }],
      ["export.json", exportOf(VALID)],
    ])("does not replace %s", async (name, content) => {
      const { run, read } = folderWith({ ...OLD, "config.json": { "auto-repair": "mandatory" }, [name]: content });
      const before = read(name);
      expectRefusal(await run(`check old.json --write-baseline ${name}${flags}`), name, "is no config of this pack");
      expect(read(name)).toBe(before);
    });
  });

  describe("beside an expired waiver", () => {
    const waivers = [{ resource: "vsphere-apps", reason: "Being rebuilt.", expires: "2026-10-31" }];
    const files = { ...OLD, "config.json": { "cidr-overlap": { waivers } } };

    it.each(["config.json", "baseline.json"])("leaves its finding open in %s, and says so", async (target) => {
      const { check, read } = folderWith(files);
      expect(await check(`old.json --config config.json --write-baseline ${target}`)).toMatchObject({
        status: 1,
        verdicts: ["advisory auto-repair", "mandatory cidr-overlap"],
        summary: {
          notes: [
            "The baseline leaves 1 finding open, since it renews no expired waiver.",
            "The baseline adds 1 waiver (auto-repair 1), keeps 1 waiver (cidr-overlap 1) and drops 0 waivers.",
            expect.stringContaining("is not in sight"),
          ],
        },
      });
      expect(JSON.parse(read(target))["cidr-overlap"]).toEqual({ waivers });
      expect((await check(`old.json --config ${target}`)).status).toBe(1);
    });

    it("does not renew it by replacing its file either", async () => {
      const { run, read } = folderWith(files);
      expectRefusal(await run("check old.json --write-baseline config.json"), "cidr-overlap", "would be lost");
      expect(JSON.parse(read("config.json"))).toEqual(files["config.json"]);
    });
  });

  it.each([
    [5, 0],
    [7, 0],
    [8, 1],
  ])("of a pool of 7 that lacks addresses gives one of %i status %i", async (replicas, status) => {
    const sized = (size: number) => exportOf({ vmwareCluster: {}, vmwareNodePool: { "config.replicas": size } });
    const { check } = folderWith({ "old.json": sized(7), "new.json": sized(replicas) });
    await check("old.json --write-baseline baseline.json");
    expect(await check("new.json --config baseline.json")).toMatchObject({
      status,
      verdicts: [`${status ? "mandatory" : "advisory"} static-ip-capacity`],
    });
  });

  it.each([
    [[42, 44, 45, 46], 0],
    [[41, 42, 43, 44, 45, 46], 0],
    [[41, 42, 43, 44, 45, 46, 47], 1],
  ])("of two pools that share six nodes gives the nodes %j status %i", async (hosts, status) => {
    const sharing = (shared: number[]) => {
      const nodes = { "nodePoolConfig.nodeConfigs": shared.map((host) => ({ nodeIp: `10.30.2.${host}` })) };
      return planOf({ bareMetalCluster: {}, bareMetalNodePool: [nodes, { name: "more", ...nodes }] });
    };
    const { check } = folderWith({ "old.json": sharing([46, 45, 44, 43, 42, 41]), "new.json": sharing(hosts) });
    expect((await check("old.json")).verdicts).toEqual(["mandatory address-unique"]);
    await check("old.json --write-baseline baseline.json");
    expect((await check("new.json --config baseline.json")).status).toBe(status);
  });

  it.each(["production", "lab", "audit"])("replaces an earlier baseline of the %s profile", async (profile) => {
    const { check, read } = folderWith({ ...OLD, "fixed.json": planOf(NO_REPAIR), "baseline.json": "" });
    await check(`old.json --profile ${profile} --write-baseline baseline.json`);
    expect((await check(`fixed.json --profile ${profile} --write-baseline baseline.json`)).status).toBe(0);
    expect(read("baseline.json").match(/"finding"/g)).toHaveLength(1);
  });

  it("carries the profile's levels, since Pulumi has no profiles", async () => {
    const { check } = folderWith({ ...OLD, "public.json": planOf(PUBLIC_RANGE) });
    await check("old.json --profile lab --write-baseline baseline.json");
    expect((await check("public.json --config baseline.json")).verdicts).toEqual(["advisory cidr-private"]);
  });

  it("pins no level for a rule about deletions", async () => {
    const { check, run, read } = folderWith({ "plan.json": changeOf(["delete"], { vmwareCluster: {} }) });
    expect((await check("plan.json --write-baseline baseline.json")).verdicts).toEqual(["advisory cluster-deletion"]);
    expect(JSON.parse(read("baseline.json"))["cluster-deletion"]).toEqual({ waivers: [expect.anything()] });
    expect((await run("config baseline.json")).status).toBe(0);
  });

  it("does not store the path of --inventory", async () => {
    const { check, run, read } = folderWith(OLD);
    await run("inventory old.json --output inventory.json");
    await check("old.json --inventory inventory.json --write-baseline baseline.json");
    expect(read("baseline.json")).not.toContain("inventory");
  });

  it("stays as it was after a failed run, and never replaces an input", async () => {
    const { run, read } = folderWith({ ...OLD, "baseline.json": "{}" });
    expectRefusal(await run("check old.json missing.json --write-baseline baseline.json"), "missing.json");
    expect(read("baseline.json")).toBe("{}");
    expectRefusal(await run("check old.json --write-baseline old.json"), "overwritten");
  });

  it.each(["--write-baseline out.json --output ./out.json", "--write-baseline -"])(
    "does not share its place with the report in %s",
    async (flags) => {
      const { run, path } = folderWith(OLD);
      expectRefusal(await run(`check old.json ${flags}`), "--write-baseline", "--output");
      expect(existsSync(path("out.json"))).toBe(false);
    },
  );
});

describe("waivers", () => {
  it("lists those that match nothing any more, without failing the run", async () => {
    const { check, run } = folderWith({ ...OLD, "fixed.json": planOf({ ...VALID, ...NO_REPAIR }) });
    const fingerprint = (await check("old.json --write-baseline baseline.json")).findings[1]?.fingerprint;
    expect(await check("fixed.json --config baseline.json --fail-on advisory")).toMatchObject({
      status: 0,
      summary: { unusedWaivers: [{ rule: "cidr-overlap", finding: fingerprint }] },
    });
    const line = `Unused waiver: cidr-overlap for "vsphere-apps", finding ${fingerprint}, matches no finding.`;
    expect((await run("check fixed.json --config baseline.json")).stdout).toContain(line);
    expect((await run("check fixed.json --config baseline.json --output report")).stderr).toContain(line);
  });

  it.each([
    ["2026-12-01", 0, "Waived until 2026-12-01"],
    ["2026-11-30", 1, "expired on 2026-11-30"],
  ])("that expire on %s give status %i on 1 December", async (expires, status, note) => {
    const config = { "cidr-overlap": { waivers: [{ resource: "vsphere-*", reason: "Being rebuilt.", expires }] } };
    const { check } = folderWith({ "plan.json": planOf(OVERLAP), "config.json": config });
    expect(await check("plan.json --config config.json")).toMatchObject({
      status,
      findings: [{ message: expect.stringContaining(note) }],
      summary: { unusedWaivers: [] },
    });
  });
});
