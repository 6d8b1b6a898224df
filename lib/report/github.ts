import type { Report } from "../api/report";
import type { Finding } from "../rule/finding";
import { printable } from "../util/printable";
import { accountOf, anchorOf, descriptionOf, TOOL } from "./ci";
import { briefRemarksOf, shownFindings } from "./wording";

/**
 * Writes workflow commands. GitHub keeps only a step's first annotations of each kind, so what matters most comes
 * first.
 */
export function renderGithub(report: Report): string {
  const annotationOf = (finding: Finding): string => {
    const { file, line, column } = anchorOf(report, finding);
    const kind = report.fails(finding) ? "error" : finding.waiver ? "notice" : "warning";
    return command(kind, { file, line, col: column, title: finding.rule }, [descriptionOf(report, finding)]);
  };
  const account = command(
    report.failure ? "error" : "notice",
    { title: TOOL },
    accountOf(report, briefRemarksOf(report)),
  );
  return account + shownFindings(report).map(annotationOf).join("");
}

/** Users' text never stands outside a command, where the runner could take it for one. */
function command(kind: string, properties: Record<string, string | number>, lines: readonly string[]): string {
  const encoded = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${encoded(String(value), /[%:,]/g)}`);
  return `::${kind} ${pairs.join(",")}::${lines.map((line) => encoded(line, /%/g)).join("%0A")}\n`;
}
