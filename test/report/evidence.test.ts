import { describe, expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import { version } from "../../lib/api/version";
import { releases } from "../../lib/google/releases";
import { expectRefusal, folderWith, NOW } from "../cli/command";
import { OVERLAP, planOf, VALID } from "../cli/documents";

const waiving = (waiver: object) => ({
  "cidr-overlap": { waivers: [{ resource: "*", reason: "Agreed.", ...waiver }] },
});
const folder = (config: object = {}) => folderWith({ "plan.json": planOf(OVERLAP), "policy.json": config });

async function reportUnder(config: object, flags = "") {
  const { stdout } = await folder(config).run(`check plan.json --config policy.json --format json${flags}`);
  return JSON.parse(stdout);
}

const ruleIn = ({ rules }: { rules: { id: string }[] }, wanted: string) => rules.find(({ id }) => id === wanted);

it.each(Object.keys(formats))("%s tells a clean fleet from one that no rule ran on", async (format) => {
  const { run } = folderWith({ "plan.json": planOf(VALID), "off.json": { all: "disabled" } });
  const ran = async (flags: string) => {
    const { stdout } = await run(`check plan.json --format ${format}${flags}`);
    return Number(format === "json" ? JSON.parse(stdout).summary.rules : /(\d+) rules ran/.exec(stdout)?.[1]);
  };
  expect(await ran("")).toBeGreaterThan(50);
  expect(await ran(" --config off.json")).toBe(0);
});

describe("the JSON report", () => {
  it("says what was checked, when and by what", async () => {
    const report = await reportUnder({ "auto-repair": "disabled", ...waiving({}) });
    expect(report).toMatchObject({
      verdict: "passed",
      failOn: "mandatory",
      time: new Date(NOW).toISOString(),
      version,
      releaseData: releases.asOf,
      inputs: ["plan.json"],
      resources: [{ resource: "google_gkeonprem_vmware_cluster.vsphere-apps", file: "plan.json" }],
    });
    expect(ruleIn(report, "auto-repair")).toMatchObject({ level: "disabled" });
    expect(ruleIn(report, "cidr-overlap")).toMatchObject({ level: "mandatory", options: waiving({})["cidr-overlap"] });
  });

  it("gives the verdict under --fail-on", async () => {
    expect((await reportUnder({})).verdict).toBe("blocked");
    expect((await reportUnder({}, " --fail-on never")).verdict).toBe("passed");
  });

  it("keeps a reason that holds a colon and an e-mail address", async () => {
    const waiver = { reason: "Ticket 12: ask net@example.com first." };
    expect(ruleIn(await reportUnder(waiving(waiver)), "cidr-overlap")).toMatchObject({
      options: { waivers: [waiver] },
    });
  });

  it("is passed over when it lies in the folder that is checked next", async () => {
    const { run } = folder();
    const line = "check . --format json=report.json --format gitlab=quality.json";
    const first = await run(line);
    expect(first.status).toBe(1);
    expect(await run(line)).toEqual(first);
  });
});

it.each(["check plan.json --format json", "rules", "rules cidr-overlap"])(
  "%s prints no credential of the config",
  async (command) => {
    const url = "https://me:hunter2@example.com/a";
    const config = waiving({ resource: url, reason: `See ${url} first.` });
    const { stdout } = await folder(config).run(`${command} --config policy.json`);
    expect(stdout).toContain("***@example.com");
    expect(stdout).not.toContain("hunter2");
  },
);

it("rules --config lists the levels and options in effect", async () => {
  const { stdout } = await folder({ all: "disabled", "auto-repair": "mandatory", ...waiving({}) }).run(
    "rules --config policy.json",
  );
  expect(stdout).toMatch(/^ {2}auto-repair +mandatory/m);
  expect(stdout).toMatch(/^ {2}cidr-private +disabled/m);
  expect(stdout).toMatch(/^ {2}cidr-overlap .*\n +waivers: .*Agreed/m);
});

describe("--as-of", () => {
  it.each([
    ["2027-01-15", { level: "advisory" }],
    ["2027-01-16", { level: "mandatory", waiverExpired: "2027-01-15" }],
  ])("takes %s for today", async (day, finding) => {
    const { time, findings } = await reportUnder(waiving({ expires: "2027-01-15" }), ` --as-of ${day}`);
    expect(time).toBe(`${day}T00:00:00.000Z`);
    expect(findings).toContainEqual(expect.objectContaining({ rule: "cidr-overlap", ...finding }));
  });

  it.each(["tomorrow", "2027-02-30"])("refuses %s", async (day) => {
    const outcome = await folder().run(`check plan.json --as-of ${day}`);
    expect(outcome).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("YYYY-MM-DD") });
  });
});

describe("--format NAME=FILE", () => {
  it("writes each report as a run of its own would, and text to the log", async () => {
    const { run, read } = folder();
    const names = Object.keys(formats);
    const all = await run(["check", "plan.json", ...names.flatMap((name) => ["--format", `${name}=a=b.${name}`])]);
    expect(all).toEqual(await run("check plan.json"));
    for (const name of names) expect(read(`a=b.${name}`)).toBe((await run(`check plan.json --format ${name}`)).stdout);
  });

  it("sends the format without a file to --output, and colours no file", async () => {
    const { run, read } = folder();
    const outcome = await run("check plan.json --format json --format text=a --output b", { colour: true });
    expect(outcome).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("1 mandatory") });
    expect(read("a")).toMatch(/^Blocked/);
    expect(JSON.parse(read("b")).verdict).toBe("blocked");
  });

  it.each([
    ["json=a --format sarif=./a", "two reports"],
    ["json=plan.json", "would be overwritten"],
  ])("refuses --format %s", async (flags, reason) => {
    expectRefusal(await folder().run(`check plan.json --format ${flags}`), reason);
  });

  it.each(["json=", "yaml=a", "=a"])("names the choices for %s", async (value) => {
    const outcome = await folder().run(`check plan.json --format ${value}`);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("github, gitlab") });
  });
});
