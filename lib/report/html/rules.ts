import type { Rule } from "../../rule/rule";
import { groupBy } from "../../util/objects";
import { count } from "../../util/words";
import { h, type Content } from "./markup";
import type { Page } from "./page";

/** Gives the reason and sources of each rule that found something. */
export function rulesSection({ findings, report }: Page): Content {
  const explained = [...groupBy(findings, ({ rule }) => rule)].map(([id, { length }]) =>
    explain(report.settings.rules.byId(id), length),
  );
  return h`<section id="rules"><h2>Why it matters</h2>${explained}</section>`;
}

function explain({ id, summary, why, sources }: Rule, findings: number): Content {
  // An organization's own rule may cite anything, and only a web address is safe to follow.
  const cite = (source: string): Content =>
    h`<li>${/^https?:\/\//.test(source) ? h`<a href="${source}" rel="noreferrer">${source}</a>` : source}</li>`;
  return h`<article class="rule" id="rule-${id}"><h3>${id} <span class="soft">${count(findings, "finding")}</span></h3>
<p><b>${summary}</b> ${why}</p><ul>${sources.map(cite)}</ul></article>\n`;
}
