import { groupBy } from "../util/objects";
import { placeOf, remarksOf, statusOf, summaryOf, withPath, type Report } from "./report";

const STYLES = { mandatory: 31, advisory: 33, waived: 36, bold: 1, dim: 2 };

export function renderText(report: Report): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    report.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const sections = [...groupBy(report.findings, placeOf)].map(([place, findings]) => {
    const lines = findings.map((finding) => {
      const status = statusOf(finding);
      const heading = `${paint(status, status)} ${finding.rule} ${paint("dim", `[finding ${finding.fingerprint}]`)}`;
      return `  ${heading}\n    ${withPath(finding)}\n`;
    });
    return `${paint("bold", place)}\n${lines.join("")}\n`;
  });
  return `${sections.join("")}${[...remarksOf(report), paint("bold", summaryOf(report))].join("\n")}\n`;
}
