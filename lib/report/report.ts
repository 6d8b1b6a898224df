import type { Unjudged } from "../fleet/accounts";
import type { Finding } from "../rule/finding";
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
}

export function reportOf(
  result: CheckResult,
  { notes = [], failOn = "mandatory", colour = false }: ReportOptions = {},
): Report {
  const fails = ({ level, waiver }: Finding): boolean => !waiver && (failOn === "advisory" || failOn === level);
  return { ...result, rules: result.settings.rules.listed, notes: [...notes, ...result.notes], version, colour, fails };
}

export interface Counts {
  readonly resources: number;
  readonly mandatory: number;
  /** The waived ones included. */
  readonly advisory: number;
  readonly waived: number;
}

export function countsOf({ findings, resources }: CheckResult): Counts {
  const mandatory = findings.filter(({ level }) => level === "mandatory").length;
  const waived = findings.filter(({ waiver }) => waiver).length;
  return { resources: resources.length, mandatory, advisory: findings.length - mandatory, waived };
}

/** Always says how many resources were checked, so that none is never mistaken for a pass. */
export function summaryOf(result: CheckResult): string {
  const { resources, mandatory, advisory, waived } = countsOf(result);
  const { length: others } = result.unjudged;
  if (resources + others === 0) return "Checked 0 resources: the input holds no gkeonprem cluster or node pool.";
  const beside = others > 0 ? `, beside ${others} superseded, destroyed or forgotten` : "";
  const found = `${mandatory} mandatory, ${advisory} advisory${waived > 0 ? ` (${waived} waived)` : ""}`;
  return `Checked ${count(resources, "resource")}${beside}: ${result.findings.length > 0 ? found : "no findings"}.`;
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
export function placeOf({ resource, file }: Pick<Finding, "resource" | "file">): string {
  return printable(file === undefined ? resource : `${resource} (${file})`);
}
