import { placeOf, type Report } from "../api/report";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { list } from "../util/words";
import { blockingFirst, headlineOf, lineOf, remarksOf, statusOf, summaryOf, withPath } from "./wording";

const STYLES = { mandatory: 31, advisory: 33, waived: 36, bold: 1, dim: 2 };

export function renderText(report: Report): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    report.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const entryOf = (finding: Finding): string => {
    const { location, related, rule, fingerprint } = finding;
    const status = statusOf(finding);
    const others = new Set(related.flatMap((one) => (one.location ? lineOf(one.location) : [])));
    if (location) others.delete(lineOf(location));
    const lines = [
      withPath(finding),
      ...(location ? [`at ${lineOf(location)}`] : []),
      ...(finding.link ? [`read ${finding.link}`] : []),
      ...(others.size > 0 ? [`see ${list([...others])}`] : []),
    ];
    const heading = `${paint(status, status)} ${rule} ${paint("dim", `[finding ${fingerprint}]`)}`;
    return `  ${heading}\n${lines.map((line) => `    ${line}\n`).join("")}`;
  };
  const byPlace = groupBy(blockingFirst(report), (one) => `${one.level === "mandatory"} ${placeOf(one)}`);
  const sections = [...byPlace.values()].map(
    (findings) => `${paint("bold", placeOf(findings[0]))}\n${findings.map(entryOf).join("")}\n`,
  );
  const headline =
    sections.length > 0 || report.failure
      ? `${paint("bold", headlineOf(report))}${report.unread.length > 0 ? `\n${printable(report.failure ?? "")}.` : ""}\n\n`
      : "";
  return `${headline}${sections.join("")}${[...remarksOf(report), paint("bold", summaryOf(report))].join("\n")}\n`;
}
