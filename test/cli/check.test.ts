import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { rules } from "../../lib";
import { formats } from "../../lib/report/formats";
import { version } from "../../package.json";
import { expectRefusal, expectUnread, folderWith } from "./command";
import { CONTROL_PLANE_VIP, exportOf, NO_REPAIR, OVERLAP, planOf, PUBLIC_RANGE, VALID } from "./documents";

const RAN = `${rules.filter(({ level }) => level !== "disabled").length} rules ran.`;

const FILES = {
  "valid.json": planOf(VALID),
  "overlap.json": planOf(OVERLAP),
  "public.json": planOf(PUBLIC_RANGE),
  "advisory.json": planOf(NO_REPAIR),
};

describe("the verdict", () => {
  it.each([
    ["a plan", planOf],
    ["an export", exportOf],
  ])("passes a valid fleet in %s, and counts its resources", async (_, documentOf) => {
    expect(await folderWith({ "in.json": documentOf(VALID) }).run("check in.json")).toEqual({
      status: 0,
      stdout: `Passed.\nChecked 6 resources: no findings. ${RAN}\n`,
      stderr: "",
    });
  });

  it("prints text by default, with the rule, the field and both values", async () => {
    const { status, stdout, stderr } = await folderWith(FILES).run("check overlap.json");
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(stdout.split("\n")).toEqual([
      "Blocked by 1 finding, and 1 of 1 resource was not fully checked.",
      "",
      "google_gkeonprem_vmware_cluster.vsphere-apps (overlap.json)",
      expect.stringMatching(/^ {2}mandatory cidr-overlap \[finding [\da-f]{12}\]$/),
      expect.stringMatching(/^ {4}network_config\[0\].service_address_cidr_blocks\[0\]: .*240.0\/24.*168.0.0\/16/),
      "",
      expect.stringMatching(/^The admin cluster "vsphere-admin" is not in sight, so .* was not compared with it\.$/),
      `Checked 1 resource: 1 mandatory, 0 advisory. ${RAN}`,
      "",
    ]);
  });

  it.each([
    ["advisory.json", 0],
    ["advisory.json --fail-on mandatory", 0],
    ["advisory.json --fail-on advisory", 1],
    ["overlap.json --fail-on advisory", 1],
    ["overlap.json --fail-on never", 0],
    ["valid.json --fail-on advisory", 0],
    ["missing.json --fail-on never", 2],
  ])("check %s exits %i", async (line, status) => {
    expect((await folderWith(FILES).run(`check ${line}`)).status).toBe(status);
  });

  it("passes a plan without resources, and says that it checked none", async () => {
    const plan = { format_version: "1.2", planned_values: { root_module: {} }, errored: false };
    const { status, stdout } = await folderWith({ "plan.json": plan }).run("check plan.json");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Nothing was checked\.\nChecked 0 resources/);
  });

  it("says when a preview leaves unchanged resources out", async () => {
    const preview = { steps: [], changeSummary: { same: 3 } };
    const { stdout } = await folderWith({ "preview.json": preview }).run("check preview.json");
    expect(stdout).toMatch(/preview.json counts 3 unchanged resources .* --show-sames/);
  });

  it.each(Object.keys(formats))("is the same in the %s format, on standard output and in a file", async (format) => {
    const { run, read } = folderWith(FILES);
    const printed = await run(`check overlap.json --format ${format}`);
    expect(printed).toEqual({ status: 1, stdout: expect.stringContaining("cidr-overlap"), stderr: "" });
    expect(await run(`check overlap.json --format ${format} --output report`)).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(
        /^Blocked by .*\nThe admin cluster .*\nChecked 1 resource: 1 mandatory, 0 advisory\. \d+ rules ran\.\n$/,
      ),
    });
    expect(read("report")).toBe(printed.stdout);
  });
});

describe("profiles and configs", () => {
  it.each([
    ["public.json", "mandatory cidr-private"],
    ["public.json --profile production", "mandatory cidr-private"],
    ["public.json --profile lab", "advisory cidr-private"],
    ["overlap.json --profile lab", "mandatory cidr-overlap"],
    ["overlap.json --profile audit", "advisory cidr-overlap"],
  ])("check %s finds %s", async (line, verdict) => {
    expect((await folderWith(FILES).check(line)).verdicts).toEqual([verdict]);
  });

  it("overrides the profile rule by rule", async () => {
    const both = planOf({ vmwareCluster: { ...OVERLAP.vmwareCluster, ...NO_REPAIR.vmwareCluster } });
    const { check } = folderWith({ "both.json": both, "config.json": { "auto-repair": "mandatory" } });
    expect(await check("both.json --profile audit --config config.json")).toMatchObject({
      status: 1,
      verdicts: ["mandatory auto-repair", "advisory cidr-overlap"],
    });
  });

  it.each([
    ["an option", { "cidr-private": { allowedRanges: ["203.0.113.0/24"] } }],
    ["a disabled rule", { "cidr-private": { enforcementLevel: "disabled" } }],
    ["a level for all rules", { all: "disabled" }],
  ])("takes %s from the config", async (_, config) => {
    const { check } = folderWith({ ...FILES, "config.json": config });
    expect(await check("public.json --config config.json")).toMatchObject({ status: 0, findings: [] });
  });

  it.each([
    ["rule", { "cidr-overlaps": "advisory" }, 'did you mean "cidr-overlap"?'],
    ["option", { "cidr-private": { alowedRanges: [] } }, 'did you mean "allowedRanges"?'],
    ["level", { "cidr-private": "advisery" }, 'did you mean "advisory"?'],
  ])("refuses a misspelt %s", async (_, config, hint) => {
    const { run } = folderWith({ ...FILES, "config.json": config });
    expectRefusal(await run("check valid.json --config config.json"), "config.json", hint);
  });
});

describe("several inputs", () => {
  it("reads standard input for -", async () => {
    const { status, findings } = await folderWith().check("-", { input: JSON.stringify(exportOf(OVERLAP)) });
    expect(status).toBe(1);
    expect(findings).toMatchObject([{ rule: "cidr-overlap", file: "stdin" }]);
  });

  it("refuses to read both the config and the fleet from standard input", async () => {
    expectRefusal(await folderWith().run("check - --config -", { input: "{}" }), "stdin", "only once");
  });

  it("checks files of different tools as one fleet", async () => {
    const { check } = folderWith({
      "admin.json": exportOf({ vmwareAdminCluster: {} }),
      "user.json": planOf({ vmwareCluster: { [CONTROL_PLANE_VIP]: "10.20.1.10" } }),
    });
    expect((await check("user.json")).verdicts).not.toContain("mandatory address-conflict");
    const { verdicts, summary } = await check("admin.json user.json");
    expect(verdicts).toContain("mandatory address-conflict");
    expect(summary.resources).toBe(2);
  });

  it.each([
    ["faulty.json fixed.json", []],
    ["fixed.json faulty.json", ["mandatory cidr-overlap"]],
    ["faulty.json fixed.json faulty.json", ["mandatory cidr-overlap"]],
    ["fixed.json ./fixed.json", []],
  ])("counts the last declaration of a cluster in %s", async (line, verdicts) => {
    const { check } = folderWith({ "faulty.json": planOf(OVERLAP), "fixed.json": planOf({ vmwareCluster: {} }) });
    expect(await check(line)).toMatchObject({ verdicts, summary: { resources: 1 } });
  });

  it("names a file that is bad", async () => {
    expectUnread(await folderWith({ ...FILES, "bad.json": "" }).run("check overlap.json bad.json"), "bad.json");
  });
});

describe("--output", () => {
  it.each([
    ["a missing input", "missing.json"],
    ["a cut-off input", "cut.json"],
    ["a bad config", "valid.json --config cut.json"],
    ["a missing inventory", "valid.json --inventory missing.json"],
    ["a baseline that cannot be written", "valid.json --write-baseline nowhere/baseline.json"],
  ])("stays as it was after %s", async (_, line) => {
    const { run, read, root } = folderWith({ "valid.json": planOf(VALID), "cut.json": "{", report: "earlier" });
    expectRefusal(await run(`check ${line} --output report`));
    expect(read("report")).toBe("earlier");
    expect(readdirSync(root).sort()).toEqual(["cut.json", "report", "valid.json"]);
  });

  it("replaces a file through its link, and keeps its permissions", async () => {
    const { run, read, path } = folderWith({ ...FILES, report: "earlier" });
    chmodSync(path("report"), 0o664);
    symlinkSync("report", path("link"));
    await run("check valid.json --output link");
    expect(read("report")).toBe(`Passed.\nChecked 6 resources: no findings. ${RAN}\n`);
    expect(lstatSync(path("link")).isSymbolicLink()).toBe(true);
    expect(statSync(path("report")).mode & 0o777).toBe(0o664);
  });

  it("never replaces an input", async () => {
    const { run, read } = folderWith(FILES);
    const before = read("valid.json");
    expectRefusal(await run("check valid.json --output ./valid.json"), "valid.json", "overwritten");
    expect(read("valid.json")).toBe(before);
  });

  it.each([
    ["nowhere/report", "no such file or folder"],
    [".", "is a folder"],
  ])("cannot be %s", async (output, cause) => {
    expectRefusal(await folderWith(FILES).run(`check valid.json --output ${output}`), `${output}: ${cause}`);
  });

  it("is standard output for -", async () => {
    const { run } = folderWith(FILES);
    expect(await run("check overlap.json --output -")).toEqual(await run("check overlap.json"));
  });
});

describe("colour", () => {
  it.each([true, false])("is in the text report when the terminal's is %s", async (colour) => {
    const { stdout } = await folderWith(FILES).run("check overlap.json", { colour });
    expect(stdout).toContain("cidr-overlap");
    expect(stdout.includes("\x1b[")).toBe(colour);
  });

  it("is never written to a file", async () => {
    const { run, read } = folderWith(FILES);
    await run("check overlap.json --output report", { colour: true });
    expect(read("report")).toContain("  mandatory cidr-overlap [finding");
  });
});

describe("usage", () => {
  it("prints the package's version", async () => {
    expect(await folderWith().run("--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  });

  it.each([
    ["--help", ["check", "inventory", "rules", "config"]],
    ["check --help", ["--config", "--profile", "--format", "--output", "--fail-on", "--inventory", "Exit status"]],
  ])("%s names what there is", async (line, words) => {
    const { status, stdout } = await folderWith().run(line);
    expect(status).toBe(0);
    for (const word of words) expect(stdout).toContain(word);
  });

  it.each([
    [[], "Usage:"],
    [["check"], "missing required argument"],
    [["chek", "valid.json"], "Did you mean check?"],
    [["check", "valid.json", "--fromat", "json"], "Did you mean --format?"],
    [["check", "valid.json", "--format", "yaml"], "text, json, sarif, junit, markdown, html"],
    [["check", "valid.json", "--profile", "test"], "production, lab, audit"],
    [["check", "valid.json", "--fail-on", "error"], "mandatory, advisory, never"],
    [["check", "valid.json", "--format", "\x1b[2J"], "\\u001b[2J"],
  ])("exits 2 for %j", async (words, reason) => {
    expect(await folderWith(FILES).run(words)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  });
});
