import escape from "escape-html";
import { placeOf, type Report } from "../api/report";
import { statusOf, type Cause } from "../findings/causes";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { count, shortened } from "../util/words";
import { linesOf, TOOL } from "./ci";
import { causesIn, shownPlaces, sizeOf } from "./places";
import { blockingFirst, headlineOf, hintsOf, remarkOnEchoes, remarksOf, summaryOf } from "./wording";

/** A GitHub comment holds 65,536 characters; the rest is for the head. */
const MOST_BYTES = { blocking: 41_000, others: 8_000, remarks: 6_000 };
const MOST_PLACES_IN_A_ROW = 30;
const TABLE = "| Level | Rule | Resource | Finding |\n| --- | --- | --- | --- |\n";

/** Gives a pull request comment: the verdict and what blocks, and the rest folded. */
export function renderMarkdown(report: Report): string {
  const causes = causesIn(report, blockingFirst(report));
  const blocking = causes.filter(({ findings }) => report.fails(findings[0]));
  const others = causes.filter(({ findings }) => !report.fails(findings[0]));
  const remarks = [...remarkOnEchoes(report), ...remarksOf(report)];
  const sizeOfAll = (some: readonly Cause[]): number => some.reduce((sum, { findings }) => sum + findings.length, 0);
  const tableOf = (some: readonly Cause[], most: number): string =>
    TABLE +
    within(
      most,
      report.verbose ? some.flatMap(inRows) : some,
      (cause) => rowOf(report, cause),
      "more finding",
      (cause) => sizeOfAll([cause]),
    );
  return [
    `### ${TOOL}: ${headlineOf(report)}\n`,
    `${summaryOf(report)}\n`,
    report.failure && `${itemOf(printable(report.failure))}\n`,
    blocking.length > 0 && tableOf(blocking, MOST_BYTES.blocking),
    ...hintsOf(report).map((hint) => `${plain(hint)}\n`),
    others.length > 0 &&
      folded(
        count(sizeOfAll(others), "finding that does not block", "findings that do not block"),
        tableOf(others, MOST_BYTES.others),
      ),
    remarks.length > 0 &&
      folded(
        count(remarks.length, "note"),
        within(MOST_BYTES.remarks, remarks, (one) => `- ${itemOf(one)}\n`, "more note"),
      ),
  ]
    .filter(Boolean)
    .join("\n");
}

function folded(title: string, body: string): string {
  return `<details><summary>${title}</summary>\n\n${body}\n</details>\n`;
}

/** Gives as many lines as fit, and a count of the rest. */
function within<Item>(
  bytes: number,
  items: readonly Item[],
  lineOf: (item: Item) => string,
  noun: string,
  sizeOf: (item: Item) => number = () => 1,
): string {
  let text = "";
  for (const [index, item] of items.entries()) {
    const line = lineOf(item);
    bytes -= Buffer.byteLength(line);
    if (bytes < 0)
      return `${text}\nAnd ${count(
        items.slice(index).reduce((sum, one) => sum + sizeOf(one), 0),
        noun,
      )}, which the other formats list.\n`;
    text += line;
  }
  return text;
}

/** At the start of an item, an indent or a list marker would begin a block of its own. */
function itemOf(remark: string): string {
  return plain(shortened(remark.trim(), 450)).replace(/^(\d*)([-+.)])/, "$1\\$2");
}

/** A row must stay small enough to fit, or the comment would show nothing of a fault that every site has. */
function inRows({ findings }: Cause): Cause[] {
  return [...groupBy(findings.entries(), ([index]) => Math.floor(index / MOST_PLACES_IN_A_ROW)).values()].map(
    ([[, first], ...rest]) => ({ findings: [first, ...rest.map(([, one]) => one)], echoes: [] }),
  );
}

function rowOf(report: Report, cause: Cause): string {
  const [finding] = cause.findings;
  const { places, rest } = shownPlaces(cause, report.verbose);
  const { rule, path, message, link } = finding;
  const status = statusOf(finding);
  const level = status === "mandatory" ? `**${status}**` : status;
  const where = (one: Finding): string =>
    `${plain(shortened(linesOf(report, one), 500))} (finding \`${one.fingerprint}\`)`;
  const what = `${plain(message)}${link ? ` Read ${plain(shortened(link, 300))}` : ""}`;
  const cells =
    cause.findings.length > 1
      ? [
          `In ${sizeOf(cause, report.verbose)}: ${places.map((one) => `${code(shortened(`${placeOf(one.finding)} ${one.path}`.trim(), 500))}${where(one.finding)}`).join("; ")}${rest ? `; ${rest}` : ""}`,
          what,
        ]
      : [
          code(shortened(placeOf(finding), 500)),
          `${path && `${code(shortened(path, 500))}: `}${what}${where(finding)}`,
        ];
  return `| ${level} | \`${rule}\` | ${cells.join(" | ")} |\n`;
}

/** Gives a code span where nothing in the text could end it or pass for markup in a less careful renderer. */
function code(text: string): string {
  return /[`|<>&\\@]|\]\(|:\/\//.test(text) ? plain(text) : `\`${text}\``;
}

/** GitHub makes links of URLs, mentions and issue numbers even when they are escaped, so a word joiner breaks them. */
export function plain(text: string): string {
  return escape(text.replace(/[\\`*_[\]|~$!]/g, "\\$&"))
    .replace(/&quot;/g, '"')
    .replace(/&#39;/g, "'")
    .replace(/[@#]|:(?=\/\/)|www(?=\.)/gi, "$&&#8288;")
    .replaceAll("\\](", "\\]\\(");
}
