import escape from "escape-html";
import type { Finding } from "../rule/finding";
import { count, shortened } from "../util/words";
import { placeOf, remarksOf, statusOf, summaryOf, type Report } from "./report";

/** A GitHub comment holds 65,536 characters. */
const MOST_BYTES = 60_000;
const MOST_REMARKS = 20;
const ORDER = ["mandatory", "advisory", "waived"];

export function renderMarkdown(report: Report): string {
  const remarks = remarksOf(report);
  const shown = remarks.slice(0, MOST_REMARKS).map((remark) => `- ${itemOf(remark)}\n`);
  if (remarks.length > MOST_REMARKS) shown.push(`- And ${remarks.length - MOST_REMARKS} more.\n`);
  let page = `### gkeonprem-policy\n\n${summaryOf(report)}\n${shown.length > 0 ? `\n${shown.join("")}` : ""}`;
  if (report.findings.length === 0) return page;

  page += "\n| Level | Rule | Resource | Finding |\n| --- | --- | --- | --- |\n";
  const findings = report.findings.toSorted((a, b) => ORDER.indexOf(statusOf(a)) - ORDER.indexOf(statusOf(b)));
  let bytes = Buffer.byteLength(page);
  for (const [index, finding] of findings.entries()) {
    const row = rowOf(finding);
    bytes += Buffer.byteLength(row);
    if (bytes > MOST_BYTES)
      return `${page}\nAnd ${count(findings.length - index, "more finding")}, which the other formats list.\n`;
    page += row;
  }
  return page;
}

/** At the start of an item, an indent or a list marker would begin a block of its own. */
function itemOf(remark: string): string {
  return plain(shortened(remark.trim(), 300)).replace(/^(\d*)([-+.)])/, "$1\\$2");
}

function rowOf(finding: Finding): string {
  const { rule, path, message, fingerprint } = finding;
  const status = statusOf(finding);
  const text = `${path && `${code(path)}: `}${plain(shortened(message, 3000))} (finding \`${fingerprint}\`)`;
  return `| ${status === "mandatory" ? `**${status}**` : status} | \`${rule}\` | ${code(shortened(placeOf(finding), 500))} | ${text} |\n`;
}

/** A code span where nothing in the text could end it or pass for markup in a less careful renderer. */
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
