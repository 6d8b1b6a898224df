import escape from "escape-html";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { count, list } from "../util/words";
import { drawAddressPlan } from "./address-chart";
import { addressPlans, type AddressPlan } from "./address-plan";
import { STYLE } from "./html-style";
import { placeOf, remarksOf, statusOf, summaryOf, type Report } from "./report";

const LEGEND =
  "Addresses run from left to right, in order but not to scale. A red band is a stretch that two of them share.";

/** One file that runs no script and loads nothing. */
export function renderHtml(report: Report): string {
  const plans = addressPlans(report.sites(), report.findings).map(planSection);
  const findings = [...groupBy(report.findings, placeOf)].map(
    ([place, ofResource]) =>
      `<section><h3>${escape(place)}</h3><table>${ofResource.map(findingRow).join("")}</table></section>`,
  );
  return [
    `<!doctype html><html lang="en"><head><meta charset="utf-8">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<meta name="viewport" content="width=device-width, initial-scale=1">`,
    `<title>gkeonprem-policy report</title><style>${STYLE}</style></head><body>`,
    `<h1>gkeonprem-policy</h1><p>${summaryOf(report)}</p>`,
    ...remarksOf(report).map((remark) => `<p class="advisory">${escape(remark)}</p>`),
    ...(plans.length > 0 ? [`<h2>Address plan</h2><p class="soft">${LEGEND}</p>`, ...plans] : []),
    ...(findings.length > 0 ? ["<h2>Findings</h2>", ...findings] : []),
    "</body></html>\n",
  ].join("\n");
}

function planSection(plan: AddressPlan): string {
  const { site, inConflict } = plan;
  const name = site.names.length > 0 ? `Site ${escape(printable(list(site.names)))}` : "No site in sight";
  const verdict =
    inConflict.size > 0 ? ` <span class="hit">${count(inConflict.size, "entry", "entries")} in conflict</span>` : "";
  return `<section class="site"><h3>${name}${verdict}</h3>${drawAddressPlan(plan)}</section>`;
}

function findingRow(finding: Finding): string {
  const { rule, path, message, fingerprint } = finding;
  const status = statusOf(finding);
  const what = `${path && `<code>${escape(path)}</code><br>`}${escape(message)}`;
  return `<tr><td class="${status}">${status}</td><td><code>${rule}</code><br><code class="soft">${fingerprint}</code></td><td>${what}</td></tr>`;
}
