import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import { version } from "../../package.json";
import { expectRefusal, folderWith, MAIN, nodeArguments } from "./command";
import { CONTROL_PLANE_VIP, exportOf, NO_REPAIR, OVERLAP, planOf, PUBLIC_RANGE, VALID } from "./documents";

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
  ])("passes a valid fleet in %s, and counts its resources", (_, documentOf) => {
    expect(folderWith({ "in.json": documentOf(VALID) }).run("check in.json")).toEqual({
      status: 0,
      stdout: "Checked 6 resources: no findings.\n",
      stderr: "",
    });
  });

  it("prints text by default, with the rule, the field and both values", () => {
    const { status, stdout, stderr } = folderWith(FILES).run("check overlap.json");
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(stdout.split("\n")).toEqual([
      "google_gkeonprem_vmware_cluster.vsphere-apps (overlap.json)",
      expect.stringMatching(/^ {2}mandatory cidr-overlap \[finding [\da-f]{12}\]$/),
      expect.stringMatching(/^ {4}network_config\[0\].service_address_cidr_blocks\[0\]: .*240.0\/24.*168.0.0\/16/),
      "",
      "Checked 1 resource: 1 mandatory, 0 advisory.",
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
  ])("check %s exits %i", (line, status) => {
    expect(folderWith(FILES).run(`check ${line}`).status).toBe(status);
  });

  it("passes a plan without resources, and says that it checked none", () => {
    const plan = { format_version: "1.2", planned_values: { root_module: {} }, errored: false };
    const { status, stdout } = folderWith({ "plan.json": plan }).run("check plan.json");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Checked 0 resources/);
  });

  it("says when a preview leaves unchanged resources out", () => {
    const preview = { steps: [], changeSummary: { same: 3 } };
    const { stdout } = folderWith({ "preview.json": preview }).run("check preview.json");
    expect(stdout).toMatch(/preview.json counts 3 unchanged resources .* --show-sames/);
  });

  it.each(Object.keys(formats))("is the same in the %s format, on standard output and in a file", (format) => {
    const { run, read } = folderWith(FILES);
    const printed = run(`check overlap.json --format ${format}`);
    expect(printed).toEqual({ status: 1, stdout: expect.stringContaining("cidr-overlap"), stderr: "" });
    expect(run(`check overlap.json --format ${format} --output report`)).toEqual({
      status: 1,
      stdout: "",
      stderr: "Checked 1 resource: 1 mandatory, 0 advisory.\n",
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
  ])("check %s finds %s", (line, verdict) => {
    expect(folderWith(FILES).check(line).verdicts).toEqual([verdict]);
  });

  it("overrides the profile rule by rule", () => {
    const both = planOf({ vmwareCluster: { ...OVERLAP.vmwareCluster, ...NO_REPAIR.vmwareCluster } });
    const { check } = folderWith({ "both.json": both, "config.json": { "auto-repair": "mandatory" } });
    expect(check("both.json --profile audit --config config.json")).toMatchObject({
      status: 1,
      verdicts: ["mandatory auto-repair", "advisory cidr-overlap"],
    });
  });

  it.each([
    ["an option", { "cidr-private": { allowedRanges: ["203.0.113.0/24"] } }],
    ["a disabled rule", { "cidr-private": { enforcementLevel: "disabled" } }],
    ["a level for all rules", { all: "disabled" }],
  ])("takes %s from the config", (_, config) => {
    const { check } = folderWith({ ...FILES, "config.json": config });
    expect(check("public.json --config config.json")).toMatchObject({ status: 0, findings: [] });
  });

  it.each([
    ["rule", { "cidr-overlaps": "advisory" }, 'did you mean "cidr-overlap"?'],
    ["option", { "cidr-private": { alowedRanges: [] } }, 'did you mean "allowedRanges"?'],
    ["level", { "cidr-private": "advisery" }, 'did you mean "advisory"?'],
  ])("refuses a misspelt %s", (_, config, hint) => {
    const { run } = folderWith({ ...FILES, "config.json": config });
    expectRefusal(run("check valid.json --config config.json"), "config.json", hint);
  });
});

describe("several inputs", () => {
  it("reads standard input for -", () => {
    const { status, findings } = folderWith().check("-", { input: JSON.stringify(exportOf(OVERLAP)) });
    expect(status).toBe(1);
    expect(findings).toMatchObject([{ rule: "cidr-overlap", file: "stdin" }]);
  });

  it("refuses to read both the config and the fleet from standard input", () => {
    expectRefusal(folderWith().run("check - --config -", { input: "{}" }), "stdin", "only once");
  });

  it("checks files of different tools as one fleet", () => {
    const { check } = folderWith({
      "admin.json": exportOf({ vmwareAdminCluster: {} }),
      "user.json": planOf({ vmwareCluster: { [CONTROL_PLANE_VIP]: "10.20.1.10" } }),
    });
    expect(check("user.json").verdicts).not.toContain("mandatory address-conflict");
    const { verdicts, summary } = check("admin.json user.json");
    expect(verdicts).toContain("mandatory address-conflict");
    expect(summary.resources).toBe(2);
  });

  it.each([
    ["faulty.json fixed.json", []],
    ["fixed.json faulty.json", ["mandatory cidr-overlap"]],
    ["faulty.json fixed.json faulty.json", ["mandatory cidr-overlap"]],
    ["fixed.json ./fixed.json", []],
  ])("counts the last declaration of a cluster in %s", (line, verdicts) => {
    const { check } = folderWith({ "faulty.json": exportOf(OVERLAP), "fixed.json": planOf({ vmwareCluster: {} }) });
    expect(check(line)).toMatchObject({ verdicts, summary: { resources: 1 } });
  });

  it("gives no report when one of the files is bad", () => {
    expectRefusal(folderWith({ ...FILES, "bad.json": "" }).run("check overlap.json bad.json"), "bad.json");
  });
});

describe("--output", () => {
  it.each([
    ["a missing input", "missing.json"],
    ["a cut-off input", "cut.json"],
    ["a bad config", "valid.json --config cut.json"],
    ["a bad inventory", "valid.json --inventory cut.json"],
    ["a baseline that cannot be written", "valid.json --write-baseline nowhere/baseline.json"],
  ])("stays as it was after %s", (_, line) => {
    const { run, read, root } = folderWith({ "valid.json": planOf(VALID), "cut.json": "{", report: "earlier" });
    expectRefusal(run(`check ${line} --output report`));
    expect(read("report")).toBe("earlier");
    expect(readdirSync(root).sort()).toEqual(["cut.json", "report", "valid.json"]);
  });

  it("replaces a file through its link, and keeps its permissions", () => {
    const { run, read, path } = folderWith({ ...FILES, report: "earlier" });
    chmodSync(path("report"), 0o664);
    symlinkSync("report", path("link"));
    run("check valid.json --output link", { prelude: "process.umask(0o022);" });
    expect(read("report")).toBe("Checked 6 resources: no findings.\n");
    expect(lstatSync(path("link")).isSymbolicLink()).toBe(true);
    expect(statSync(path("report")).mode & 0o777).toBe(0o664);
  });

  it("never replaces an input", () => {
    const { run, read } = folderWith(FILES);
    const before = read("valid.json");
    expectRefusal(run("check valid.json --output ./valid.json"), "valid.json", "overwritten");
    expect(read("valid.json")).toBe(before);
  });

  it.each([
    ["nowhere/report", "no such file or folder"],
    [".", "is a folder"],
  ])("cannot be %s", (output, cause) => {
    expectRefusal(folderWith(FILES).run(`check valid.json --output ${output}`), `${output}: ${cause}`);
  });

  it("is standard output for -", () => {
    const { run } = folderWith(FILES);
    expect(run("check overlap.json --output -")).toEqual(run("check overlap.json"));
  });
});

describe("terminals and pipes", () => {
  const prelude = "process.stdout.isTTY = true;";

  it.each([
    ["on a terminal", { prelude }, true],
    ["on a terminal with an empty NO_COLOR", { prelude, env: { NO_COLOR: "" } }, true],
    ["on a terminal with NO_COLOR", { prelude, env: { NO_COLOR: "1" } }, false],
    ["in a pipe", {}, false],
  ])("colour %s", (_, surroundings, coloured) => {
    const { stdout } = folderWith(FILES).run("check overlap.json", surroundings);
    expect(stdout).toContain("cidr-overlap");
    expect(stdout.includes("\x1b[")).toBe(coloured);
  });

  it("writes no colour to a file, even from a terminal", () => {
    const { run, read } = folderWith(FILES);
    run("check overlap.json --output report", { prelude });
    expect(read("report")).toContain("  mandatory cidr-overlap [finding");
  });

  it.each([
    ["check valid.json", 0],
    ["check overlap.json --format html", 1],
    ["inventory valid.json", 0],
    ["rules", 0],
    ["--help", 0],
  ])("%s exits %i in silence when its reader has gone away", async (line, status) => {
    const child = spawn(process.execPath, [...nodeArguments(), ...line.split(" ")], { cwd: folderWith(FILES).root });
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect({ code, stderr: stderr.join("") }).toEqual({ code: status, stderr: "" });
  });

  it("writes the whole of a report that is larger than a pipe's buffer", () => {
    const pools = Array.from({ length: 500 }, (_, index) => ({ name: `POOL_${index}` }));
    const { findings } = folderWith({ "plan.json": planOf({ vmwareNodePool: pools }) }).check("plan.json");
    expect(findings.filter(({ rule }) => rule === "names")).toHaveLength(500);
  });
});

describe("usage", () => {
  it("runs as a program straight from a build, which a global link to the checkout needs", () => {
    expect(execFileSync(MAIN, ["--version"], { encoding: "utf8" })).toBe(`${version}\n`);
  });

  it("prints the package's version", () => {
    expect(folderWith().run("--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  });

  it.each([
    ["--help", ["check", "inventory", "rules", "config"]],
    ["check --help", ["--config", "--profile", "--format", "--output", "--fail-on", "--inventory", "Exit status"]],
  ])("%s names what there is", (line, words) => {
    const { status, stdout } = folderWith().run(line);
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
  ])("exits 2 for %j", (words, reason) => {
    expect(folderWith(FILES).run(words)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
  });
});
