import { countsOf, placeOf, type Report } from "../../api/report";
import { evidenceOf, type RuleInEffect } from "../../api/report-data";
import { clusterNameOf } from "../../model/naming";
import { count } from "../../util/words";
import { remarksOf } from "../wording";
import { badge, fold, h, table, type Content } from "./markup";

const MOST_OPEN = 10;

/** Gives the evidence: what was checked, when, and by which rules. */
export function checkedSection(report: Report): Content {
  const { verdict, failOn, time, version, releaseData, knownIssuesData, inputs, rules } = evidenceOf(report);
  const facts = Object.entries({
    Verdict: `${verdict}, under --fail-on ${failOn}`,
    Time: time,
    Version: `gkeonprem-policy ${version}`,
    "Release data": releaseData,
    "Known issues": knownIssuesData,
  }).map(([name, value]) => h`<dt>${name}</dt><dd>${value}</dd>`);
  const resources = report.resources.map((resource) => {
    const model = report.behind.modelOf(resource);
    return placeOf({ resource: resource.id, file: resource.file, cluster: model && clusterNameOf(model) });
  });
  const listing = (noun: string, items: readonly string[]): Content =>
    fold(
      count(items.length, noun),
      h`<ul id="${noun}s">${items.map((item) => h`<li><code>${item}</code></li>`)}</ul>`,
      items.length <= MOST_OPEN,
    );
  const settings = table(["Level", "Rule", "Options"], rules.map(ruleRow));
  return h`<section id="checked"><h2>What was checked</h2><dl>${facts}</dl>${listing("input", inputs)}${listing("resource", resources)}
${fold(`${countsOf(report).rules} of ${count(rules.length, "rule")} ran`, h`<div id="settings">${settings}</div>`)}</section>`;
}

function ruleRow({ id, level, options: { waivers, ...options } }: RuleInEffect): Content[] {
  const lines = Object.entries(options).map(
    ([name, value]) => h`<p><code>${name}: ${JSON.stringify(value)}</code></p>`,
  );
  return [badge(level), id, [lines, Array.isArray(waivers) && count(waivers.length, "waiver")]];
}

export function notesSection(report: Report): Content {
  const notes = remarksOf(report).map((remark) => h`<li>${remark}</li>`);
  const heading = h`<h2>Notes <span class="soft">${notes.length}</span></h2>`;
  return (
    notes.length > 0 &&
    h`<section id="notes">${fold(heading, h`<ul>${notes}</ul>`, notes.length <= MOST_OPEN)}</section>`
  );
}
