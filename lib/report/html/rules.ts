import type { Rule } from "../../rule/rule";
import { groupBy } from "../../util/objects";
import { h, webLink, type Content } from "./markup";
import type { Page } from "./page";

/** Gives the reason and sources of each rule that found something. */
export function rulesSection({ findings, report }: Page): Content {
  const explained = [...groupBy(findings, ({ rule }) => rule)].map(([id]) => explain(report.settings.rules.byId(id)));
  return h`<section id="rules" class="group"><h2>Why it matters</h2>${explained}</section>`;
}

function explain({ id, summary, why, sources }: Rule): Content {
  return h`<article class="item rule" id="rule-${id}"><h3>${id}</h3>
<p><b>${summary}</b> ${why}</p><ul>${sources.map((source) => h`<li>${webLink(source)}</li>`)}</ul></article>\n`;
}
