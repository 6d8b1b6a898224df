import { describe, expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import type { Report } from "../../lib/api/report";
import { printable } from "../../lib/util/printable";
import { folderWith } from "../cli/command";
import { OVERLAP, planOf, VALID } from "../cli/documents";
import { bmctlFile } from "../cli/cluster-files";
import { MARKUP, mixedReport, reportHolding, reportOf } from "./reports";

const FOR_SERVERS = ["github", "gitlab", "sarif", "junit", "markdown"] as const;

/** Each line as GitHub's runner reads it. */
function commandsOf(report: Report) {
  const lines = formats.github(report).trimEnd().split("\n");
  return lines.map((line) => {
    const [, kind, pairs = "", message = ""] = /^::(\w+) (.*?)::(.*)$/.exec(line) ?? [];
    const properties = pairs.split(",").map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent));
    return { kind, ...Object.fromEntries(properties), message: decodeURIComponent(message) };
  });
}

const issuesOf = (report: Report): Record<string, unknown>[] => JSON.parse(formats.gitlab(report));

describe("github", () => {
  it("gives the verdict, then an annotation for each finding, those that block first", () => {
    expect(commandsOf(mixedReport())).toMatchObject([
      { kind: "notice", message: expect.stringMatching(/^Blocked by 1 finding\. .* rules ran\.\nfleet.json calls/) },
      { kind: "error", title: "cidr-overlap", file: "fleet.json", line: "1" },
      { kind: "warning", title: "auto-repair" },
    ]);
    expect(commandsOf({ ...mixedReport(), verbose: true }).at(-1)).toMatchObject({ kind: "notice", title: "proxy" });
  });

  it("has no error where nothing blocks", () => {
    expect(commandsOf(reportOf(OVERLAP, { failOn: "never" })).map(({ kind }) => kind)).toEqual(["notice", "warning"]);
  });

  it.each([...Object.values(MARKUP), "a,line=9::b %0A 100%"])("keeps %j as text", (text) => {
    const report = reportHolding(`${text}.json`);
    const [account, ...annotations] = commandsOf({ ...report, verbose: true });
    expect(account.message).toContain(printable(text));
    expect(annotations).toMatchObject(
      report.findings.map(() => ({ file: printable(report.inRepository(`${text}.json`)), line: "1" })),
    );
  });
});

describe("gitlab", () => {
  it("gives each finding a severity and a place, and ends with the verdict", () => {
    const location = { path: "fleet.json", lines: { begin: 1 } };
    expect(issuesOf(mixedReport())).toMatchObject([
      { check_name: "cidr-overlap", severity: "blocker", location },
      { check_name: "auto-repair", severity: "minor", location },
      { check_name: "proxy", severity: "info", location },
      { severity: "info", description: expect.stringMatching(/^Blocked by 1 finding/), location },
    ]);
  });

  it("keeps the verdict's fingerprint from run to run, and tells one fault in two files apart", () => {
    const [a, b] = ["a.json", "b.json"].map((file) => issuesOf(reportOf(OVERLAP, { file })));
    expect(a[0].fingerprint).not.toBe(b[0].fingerprint);
    expect(a[1].fingerprint).toBe(issuesOf(reportOf(VALID))[0].fingerprint);
  });
});

describe.each(FOR_SERVERS)("%s", (format) => {
  it("gives the line to edit and the related line from the repository's root", async () => {
    const file = bmctlFile({ pods: "10.96.0.0/16" });
    const { run } = folderWith({ ".git": "", "infra/clusters/shop.yaml": file });
    const { stdout } = await run(`check clusters --format ${format}`, { cwd: "infra" });
    const lines = ["10.96.0.0/16", "10.96.0.0/20"].map((range) => file.split(range)[0].split("\n").length);
    for (const line of lines)
      expect(stdout).toMatch(
        new RegExp(`infra/clusters/shop.yaml(?::${line}:11|"\\s*},\\s*"region": {\\s*"startLine": ${line},)`),
      );
  });

  it("names a pool with its cluster", async () => {
    const plan = planOf({ vmwareCluster: {}, vmwareNodePool: { name: "Pool_A" } });
    const { stdout } = await folderWith({ "plan.json": plan }).run(`check plan.json --format ${format}`);
    expect(stdout).toMatch(/a pool of (?:\\?"|&quot;)vsphere-apps/);
  });

  it("does not pass off a failed input as a clean one", () => {
    const output = formats[format](reportOf(VALID, { failure: "the preview failed" }));
    expect(output).toContain("Not fully checked.");
    expect(output).toContain("the preview failed");
  });
});
