import type { Report } from "../api/report";
import { printable } from "../util/printable";
import { accountOf, anchorOf, descriptionOf, TOOL } from "./ci";
import { causesIn, shownPlaces, type Place } from "./places";
import { briefRemarksOf, shownFindings } from "./wording";

/**
 * Writes workflow commands. GitHub keeps only a step's first annotations of each kind, so what matters most comes
 * first.
 */
export function renderGithub(report: Report): string {
  const annotationOf = ({ finding, findings }: Place): string => {
    const { file, line, column } = anchorOf(report, finding);
    const kind = report.fails(finding) ? "error" : finding.waiver ? "notice" : "warning";
    return command(kind, { file, line, col: column, title: finding.rule }, [
      descriptionOf(report, finding),
      ...(findings > 1 ? [`The same goes for ${findings - 1} more entries of this list.`] : []),
    ]);
  };
  const account = command(
    report.failure ? "error" : "notice",
    { title: TOOL },
    accountOf(report, briefRemarksOf(report)),
  );
  // GitHub shows few annotations, so every cause gets its first before any gets a second.
  const places = causesIn(report, shownFindings(report)).map(
    (cause) => shownPlaces(cause, report.verbose, Infinity).places,
  );
  const inTurn = [...places.flatMap((some) => some.slice(0, 1)), ...places.flatMap((some) => some.slice(1))];
  const rank = ({ finding }: Place): number => Number(!report.fails(finding));
  return (
    account +
    inTurn
      .sort((a, b) => rank(a) - rank(b))
      .map(annotationOf)
      .join("")
  );
}

/** Users' text never stands outside a command, where the runner could take it for one. */
function command(kind: string, properties: Record<string, string | number>, lines: readonly string[]): string {
  const encoded = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${encoded(String(value), /[%:,]/g)}`);
  return `::${kind} ${pairs.join(",")}::${lines.map((line) => encoded(line, /%/g)).join("%0A")}\n`;
}
