import { countsOf, verdictOf, type Report } from "../../api/report";
import { sha256 } from "../../util/hash";
import { count } from "../../util/words";
import { headlineOf, hintsOf, summaryOf } from "../wording";
import { checkedSection, notesSection } from "./checked";
import { filterForm } from "./filters";
import { findingsSection } from "./findings";
import { h, Markup, type Content } from "./markup";
import { Page } from "./page";
import { rulesSection } from "./rules";
import { partlySection, scopeOfRun } from "./scope";
import { SCRIPT } from "./script";
import { sitesSection } from "./sites";
import { STYLE } from "./style";
import { waiverRows, waiversSection } from "./waivers";

const hashOf = (text: string): string => `'sha256-${sha256(text, "base64")}'`;

/**
 * Gives one file that loads nothing. It says whether the change is blocked, by what, where to edit, and what was
 * checked.
 */
export function renderHtml(report: Report): string {
  const page = new Page(report);
  const { findings, sites } = page;
  const waivers = waiverRows(page);
  const sections: [id: string, title: string, content: Content][] = [
    ["findings", count(findings.length, "finding"), findings.length > 0 && findingsSection(page)],
    ["partly", "Not fully checked", partlySection(page)],
    ["notes", "Notes", notesSection(report)],
    ["waivers", count(waivers.length, "waiver"), waivers.length > 0 && waiversSection(waivers)],
    ["sites", `Address plan of ${count(sites.length, "site")}`, sites.length > 0 && sitesSection(page)],
    ["rules", "Why it matters", findings.length > 0 && rulesSection(page)],
    ["checked", "What was checked", checkedSection(report)],
  ];
  const shown = sections.filter(([, , content]) => content);
  const hasFilters = findings.length + waivers.length > 1 || sites.length > 1;
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}`;
  return h`<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headlineOf(report)} gkeonprem-policy report</title><style>${new Markup(STYLE)}</style></head><body>
<header class="${toneOf(report)}"><p class="soft">gkeonprem-policy check --fail-on ${report.failOn}</p>
<h1>${headlineOf(report)}</h1><p>${summaryOf(report, true)}</p>${report.failure && h`<p><b>${report.failure}</b></p>`}${hintsOf(report).map((hint) => h`<p>${hint}</p>`)}${scopeOfRun(page)}
<nav>${shown.map(([id, title]) => h`<a href="#${id}">${title}</a> `)}</nav></header>
<main>${hasFilters && filterForm(page)}${shown.map(([, , content]) => content)}</main>
${hasFilters && h`<script>${new Markup(SCRIPT)}</script>`}</body></html>\n`.html;
}

/** Green is kept for a run that checked everything and has no mandatory finding. */
function toneOf(report: Report): string {
  const [verdict, { resources, rules, mandatory }] = [verdictOf(report), countsOf(report)];
  if (verdict === "blocked") return "mandatory";
  const gaps = report.partlyChecked.length + report.partlyCheckedFiles.length;
  return verdict === "passed" && resources > 0 && rules > 0 && mandatory + gaps === 0 ? "passed" : "advisory";
}
