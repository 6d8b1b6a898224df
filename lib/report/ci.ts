import { placeOf, type Report } from "../api/report";
import type { Finding, Location } from "../rule/finding";
import { printable } from "../util/printable";
import { list } from "../util/words";
import { headlineOf, lineOf, remarksOf, summaryOf, withPath } from "./wording";

export const TOOL = "gkeonprem-policy";

type Placed = Pick<Finding, "file" | "location">;

/** Says where a CI server shows a finding. They all want a line, so without one it is the top of the input. */
export function anchorOf(report: Report, { location, file = "stdin" }: Placed): Location {
  return { line: 1, column: 1, ...location, file: report.inRepository(location?.file ?? file) };
}

/** Gives the line to edit and those of the related fields, as a sentence. It is empty where none is known. */
export function linesOf(report: Report, finding: Finding): string {
  const shown = (place: Placed): string[] => (place.location ? [lineOf(anchorOf(report, place))] : []);
  const [own] = shown(finding);
  const others = [...new Set(finding.related.flatMap(shown))].filter((line) => line !== own);
  return `${own ? ` At ${own}.` : ""}${others.length > 0 ? ` See ${list(others)}.` : ""}`;
}

/** Gives a finding in full, for a server that shows a message by itself. */
export function descriptionOf(report: Report, finding: Finding): string {
  return `${placeOf(finding)}: ${withPath(finding)}${linesOf(report, finding)}${finding.link ? ` Read ${finding.link}` : ""} [finding ${finding.fingerprint}]`;
}

/** Gives the verdict, what was checked, and why that may not be all. */
function outcomeOf(report: Report): string {
  return `${headlineOf(report)} ${summaryOf(report)}${report.failure ? ` ${printable(report.failure)}` : ""}`;
}

/** Gives the outcome, then the remarks, a line each. */
export function accountOf(report: Report, remarks = remarksOf(report)): string[] {
  return [outcomeOf(report), ...remarks];
}
