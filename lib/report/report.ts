import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Unjudged } from "../fleet/accounts";
import type { Finding, Location } from "../rule/finding";
import type { Rule } from "../rule/rule";
import type { CheckResult } from "../run/batch";
import { printable, quote } from "../util/printable";
import { count } from "../util/words";
import { version } from "./version";

/** All that a format may show. */
export interface Report extends CheckResult {
  readonly rules: readonly Rule[];
  /** What the inputs show to exist but do not hold. */
  readonly notes: readonly string[];
  readonly version: string;
  readonly colour: boolean;
  readonly failOn: FailOn;
  /** The files that were checked. */
  readonly inputs: readonly string[];
  /** Why an input may not hold all that it should. */
  readonly failure: string | undefined;
  /** A path from the current folder, as a CI server wants it: from the repository's root, with forward slashes. */
  inRepository(file: string): string;
  /** Whether a finding makes the run fail. */
  fails(finding: Finding): boolean;
}

export const FAIL_ON = ["mandatory", "advisory", "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

export interface ReportOptions {
  /** What the readers said of the inputs. */
  readonly notes?: readonly string[];
  /** The lowest level that fails the run. */
  readonly failOn?: FailOn;
  readonly colour?: boolean;
  /** The default is the files that the resources name. */
  readonly inputs?: readonly string[];
  readonly failure?: string;
  /** The folder that the findings' files are relative to. */
  readonly cwd?: string;
}

export function reportOf(
  result: CheckResult,
  { notes = [], failOn = "mandatory", colour = false, inputs, failure, cwd = "." }: ReportOptions = {},
): Report {
  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  let root: string | undefined;
  return {
    ...result,
    rules: result.settings.rules.listed,
    notes: [...notes, ...result.notes],
    inputs: inputs ?? [...new Set(result.resources.flatMap(({ file }) => file ?? []))],
    inRepository: (file) =>
      relative((root ??= repositoryOf(resolve(cwd)) ?? cwd), resolve(cwd, file))
        .split(sep)
        .join("/"),
    version,
    colour,
    failOn,
    failure,
    fails,
  };
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** They go with the exit statuses 1, 2 and 0. */
export type Verdict = "blocked" | "incomplete" | "passed";

export function verdictOf(report: Report): Verdict {
  return report.findings.some((one) => report.fails(one)) ? "blocked" : report.failure ? "incomplete" : "passed";
}

/** The sentence that a report for people opens with. */
export function headlineOf(report: Report): string {
  const failing = report.findings.filter((one) => report.fails(one)).length;
  if (failing > 0) return `Blocked by ${count(failing, "finding")}.`;
  if (report.failure) return "Not fully checked.";
  const { resources, rules, mandatory } = countsOf(report);
  if (resources === 0 || rules === 0) return "Nothing was checked.";
  return mandatory > 0 ? `Not blocked, since --fail-on is ${report.failOn}.` : "Passed.";
}

/** What fails the run first, then by level, and otherwise as they were. */
export function blockingFirst({ findings }: Report): Finding[] {
  const rank = (finding: Finding): number => ["mandatory", "advisory", "waived"].indexOf(statusOf(finding));
  return findings.toSorted((a, b) => rank(a) - rank(b));
}

export function lineOf({ file, line, column }: Location): string {
  return printable(`${file}:${line}:${column}`);
}

export interface Counts {
  readonly resources: number;
  readonly mandatory: number;
  /** The waived ones included. */
  readonly advisory: number;
  readonly waived: number;
  /** Those that ran. */
  readonly rules: number;
}

export function countsOf({ findings, resources, unjudged, settings }: CheckResult): Counts {
  const mandatory = findings.filter(({ level }) => level === "mandatory").length;
  const waived = findings.filter(({ waiver }) => waiver).length;
  const running = settings.all.filter(({ level, options }) => level !== "disabled" && options);
  const rules =
    resources.length + unjudged.length === 0
      ? 0
      : running.filter(({ rule }) => settings.rules.listed.includes(rule)).length;
  return { resources: resources.length, mandatory, advisory: findings.length - mandatory, waived, rules };
}

/** Always says how many resources were checked, so that none is never mistaken for a pass. */
export function summaryOf(result: CheckResult): string {
  const { resources, mandatory, advisory, waived, rules } = countsOf(result);
  const { length: others } = result.unjudged;
  if (resources + others === 0)
    return "Checked 0 resources: the input holds no gkeonprem cluster or node pool. 0 rules ran.";
  const beside = others > 0 ? `, beside ${others} superseded, destroyed or forgotten` : "";
  const found = `${mandatory} mandatory, ${advisory} advisory${waived > 0 ? ` (${waived} waived)` : ""}`;
  const ran = rules > 0 ? `${count(rules, "rule")} ran` : "0 rules ran, since all are disabled";
  return `Checked ${count(resources, "resource")}${beside}: ${result.findings.length > 0 ? found : "no findings"}. ${ran}.`;
}

/** The notes, and a line for each resource that was not judged and each waiver that matched nothing. */
export function remarksOf({ notes, unjudged, unusedWaivers }: Report): string[] {
  const unused = unusedWaivers.map(
    ({ rule, resource, finding }) =>
      `Unused waiver: ${rule} for ${quote(resource)}${finding ? `, finding ${finding},` : ""} matches no finding.`,
  );
  return [...notes, ...unjudged.map(remarkOnUnjudged), ...unused].map(printable);
}

export function remarkOnUnjudged({ reason, by, ...place }: Unjudged): string {
  const successor = by && `, ${reason === "superseded" ? "by" : "for"} ${placeOf(by)}`;
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1)}: ${placeOf(place)}${successor ?? ""}.`;
}

export function statusOf({ level, waiver }: Finding): "mandatory" | "advisory" | "waived" {
  return waiver ? "waived" : level;
}

export function withPath({ path, message }: Finding): string {
  return path ? `${path}: ${message}` : message;
}

/** A resource with its file, since two files may use one Terraform address. */
export function placeOf({ resource, file, cluster }: Pick<Finding, "resource" | "file" | "cluster">): string {
  return printable(
    `${resource}${file === undefined ? "" : ` (${file})`}${cluster ? `, a pool of ${quote(cluster)}` : ""}`,
  );
}
