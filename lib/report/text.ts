import { placeOf, type Report } from "../api/report";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { list } from "../util/words";
import { placesOf, repeatsAmong, type Repeat } from "./repeats";
import { briefRemarksOf, headlineOf, lineOf, shownFindings, statusOf, summaryOf, withPath } from "./wording";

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
  const repeated = (repeat: Repeat): string => {
    // The message names the value for the first place, which may be wrong for the others.
    const hasOwnValue = ({ message, edits = [] }: Finding): boolean =>
      message !== repeat[0].message && edits.length === 1 && typeof edits[0]?.value !== "object";
    const places = repeat.map((one) =>
      [
        `- ${placeOf(one.location ? { ...one, file: undefined } : one)}`,
        one.path,
        one.location && `at ${lineOf(one.location)}`,
        markOf(one),
        hasOwnValue(one) && `needs ${printable(String(one.edits?.[0]?.value))}`,
      ]
        .filter(Boolean)
        .join(" "),
    );
    return `${paint("bold", `In ${placesOf(repeat)}`)}\n${entry(ruleOf(repeat[0]), [repeat[0].message, ...extrasOf(repeat[0]), ...places])}\n`;
  };

  const findings = shownFindings(report);
  const repeatOf = new Map(
    repeatsAmong(findings, report.verbose).flatMap((repeat) =>
      repeat.length > 1 ? repeat.map((one) => [one, repeat] as const) : [],
    ),
  );
  const sections = [
    ...groupBy(findings, (one) => repeatOf.get(one) ?? `${one.level === "mandatory"} ${placeOf(one)}`),
  ].map(([key, some]) =>
    typeof key === "string" ? `${paint("bold", placeOf(some[0]))}\n${some.map(single).join("")}\n` : repeated(some),
  );
  const head = [
    paint("bold", headlineOf(report)),
    ...(report.unread.length > 0 ? [`${printable(report.failure ?? "")}.`] : []),
  ];
  const foot = [...briefRemarksOf(report), paint("bold", summaryOf(report))];
  return `${head.join("\n")}\n${sections.length > 0 ? "\n" : ""}${sections.join("")}${foot.join("\n")}\n`;
}
