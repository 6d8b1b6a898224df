import type { Unjudged } from "../changes/status";
import type { CheckResult } from "../engine/batch";
import type { UnreadFile } from "../inputs/unread-files";
import { pathsInRepository } from "../io/repository";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { printable, quote } from "../util/printable";
import { version } from "./version";

/** Holds all that a format may show. */
export interface Report extends CheckResult {
  readonly rules: readonly Rule[];
  /** Holds what the inputs show to exist but do not hold. */
  readonly notes: readonly string[];
  readonly version: string;
  readonly colour: boolean;
  /** Shows the waived findings, every note and the lists of rules. */
  readonly verbose: boolean;
  readonly failOn: FailOn;
  /** Holds the files that were checked. */
  readonly inputs: readonly string[];
  /** These files stand for more resources than they hold, as one page of a list does. The notes say which. */
  readonly partlyCheckedFiles: readonly string[];
  /** Says why an input may not hold all that it should. */
  readonly failure: string | undefined;
  /** These files look like inputs, and could not be read in whole. */
  readonly unread: readonly UnreadFile[];
  /**
   * Gives a path from the current folder, as a CI server wants it: from the repository's root, with forward slashes.
   */
  inRepository(file: string): string;
  /** Tells whether a finding makes the run fail. */
  fails(finding: Finding): boolean;
}

export const FAIL_ON = ["mandatory", "advisory", "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

export interface ReportOptions {
  /** Holds what the readers said of the inputs. */
  readonly notes?: readonly string[];
  /** Holds the lowest level that fails the run. */
  readonly failOn?: FailOn;
  readonly colour?: boolean;
  readonly verbose?: boolean;
  /** The default is the files that the resources name. */
  readonly inputs?: readonly string[];
  readonly partlyCheckedFiles?: readonly string[];
  readonly failure?: string;
  readonly unread?: readonly UnreadFile[];
  /** Holds the folder that the findings' files are relative to. */
  readonly cwd?: string;
}

export function reportOf(
  result: CheckResult,
  {
    notes = [],
    failOn = "mandatory",
    colour = false,
    verbose = false,
    inputs,
    partlyCheckedFiles = [],
    failure,
    unread = [],
    cwd = ".",
  }: ReportOptions = {},
): Report {
  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  return {
    ...result,
    rules: result.settings.rules.listed,
    notes: [...notes, ...result.notes],
    briefNotes: [...notes, ...result.briefNotes],
    inputs: inputs ?? [...new Set(result.resources.flatMap(({ file }) => file ?? []))],
    partlyCheckedFiles,
    inRepository: pathsInRepository(cwd),
    version,
    colour,
    verbose,
    failOn,
    failure,
    unread,
    fails,
  };
}

/** They go with the exit statuses 1, 2 and 0. */
export type Verdict = "blocked" | "incomplete" | "passed";

export function verdictOf(report: Report): Verdict {
  if (report.unread.length > 0) return "incomplete";
  return report.findings.some((one) => report.fails(one)) ? "blocked" : report.failure ? "incomplete" : "passed";
}

export interface Counts {
  readonly resources: number;
  readonly mandatory: number;
  /** This count includes the waived ones. */
  readonly advisory: number;
  readonly waived: number;
  /** Counts the rules that ran. */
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

export function remarkOnUnjudged({ reason, by, ...place }: Unjudged): string {
  const successor = by && `, ${reason === "superseded" ? "by" : "for"} ${placeOf(by)}`;
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1)}: ${placeOf(place)}${successor ?? ""}.`;
}

/** Gives a resource with its file, since two files may use one Terraform address. */
export function placeOf({ resource, file, cluster }: Pick<Finding, "resource" | "file" | "cluster">): string {
  return printable(
    `${resource}${file === undefined ? "" : ` (${file})`}${cluster ? `, a pool of ${quote(cluster)}` : ""}`,
  );
}
