import { placeOf, type Report } from "../api/report";
import { ownValueOf, statusOf, type Cause } from "../findings/causes";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { list } from "../util/words";
import { causesIn, shownPlaces, sizeOf } from "./places";
import { briefRemarksOf, headlineOf, lineOf, shownFindings, summaryOf, withPath } from "./wording";

const STYLES = { mandatory: 31, advisory: 33, waived: 36, bold: 1, dim: 2 };

export function renderText(report: Report): string {
  const paint = (style: keyof typeof STYLES, text: string): string =>
    report.colour ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  const ruleOf = (finding: Finding): string => `${paint(statusOf(finding), statusOf(finding))} ${finding.rule}`;
  const markOf = ({ fingerprint }: Finding): string => paint("dim", `[finding ${fingerprint}]`);
  const entry = (heading: string, lines: readonly string[]): string =>
    `  ${heading}\n${lines.map((line) => `    ${line}\n`).join("")}`;
  const extrasOf = ({ link, rules = [] }: Finding): string[] => [
    ...(link ? [`read ${link}`] : []),
    ...(report.verbose && rules.length > 0 ? [`rules: ${rules.join(", ")}`] : []),
  ];

  const single = (finding: Finding): string => {
    const { location, related } = finding;
    const others = new Set(related.flatMap((one) => (one.location ? lineOf(one.location) : [])));
    if (location) others.delete(lineOf(location));
    return entry(`${ruleOf(finding)} ${markOf(finding)}`, [
      withPath(finding),
      ...(location ? [`at ${lineOf(location)}`] : []),
      ...(others.size > 0 ? [`see ${list([...others])}`] : []),
      ...extrasOf(finding),
    ]);
  };
  const repeated = (cause: Cause): string => {
    const [first] = cause.findings;
    const { places, rest } = shownPlaces(cause, report.verbose);
    // The message names the value for the first place, which may be wrong for the others.
    const hasOwnValue = ({ message, edits = [] }: Finding): boolean =>
      message !== first.message && edits.length === 1 && typeof edits[0]?.value !== "object";
    const valueOf = (one: Finding): string | undefined => ownValueOf(one, first, report.behind)?.replace(/.+/, "($&)");
    const lines = places.map(({ finding: one, path, findings }) =>
      [
        `- ${placeOf(one.location ? { ...one, file: undefined } : one)}`,
        path,
        findings === 1 && valueOf(one),
        one.location && `at ${lineOf(one.location)}`,
        findings === 1 && markOf(one),
        findings === 1 && hasOwnValue(one) && `needs ${printable(String(one.edits?.[0]?.value))}`,
      ]
        .filter(Boolean)
        .join(" "),
    );
    const body = entry(ruleOf(first), [first.message, ...extrasOf(first), ...lines, ...(rest ? [rest] : [])]);
    return `${paint("bold", `In ${sizeOf(cause, report.verbose)}`)}\n${body}\n`;
  };

  const sectionOf = (cause: Cause): Cause | string =>
    cause.findings.length > 1 ? cause : `${cause.findings[0].level === "mandatory"} ${placeOf(cause.findings[0])}`;
  const sections = [...groupBy(causesIn(report, shownFindings(report)), sectionOf)].map(([key, causes]) =>
    typeof key === "string"
      ? `${paint("bold", placeOf(causes[0].findings[0]))}\n${causes.map(({ findings }) => single(findings[0])).join("")}\n`
      : repeated(key),
  );
  const head = [
    paint("bold", headlineOf(report)),
    ...(report.unread.length > 0 ? [`${printable(report.failure ?? "")}.`] : []),
  ];
  const foot = [...briefRemarksOf(report), paint("bold", summaryOf(report))];
  return `${head.join("\n")}\n${sections.length > 0 ? "\n" : ""}${sections.join("")}${foot.join("\n")}\n`;
}
