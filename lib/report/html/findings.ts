import { placeOf } from "../../api/report";
import type { Field } from "../../model/field";
import type { Finding, Related } from "../../rule/finding";
import { groupBy } from "../../util/objects";
import { count } from "../../util/words";
import { lineOf } from "../wording";
import { causesOf, placesOf, statusOf, type Cause } from "../../findings/causes";
import { shownPlaces } from "../places";
import { aboutFinding } from "./filters";
import { badge, fold, h, webLink, type Content } from "./markup";
import { titleOf, type Page } from "./page";

/** More findings than this start folded, unless they block. */
const MOST_OPEN = 20;
const MOST_RELATED_OPEN = 3;

export function findingsSection(page: Page): Content {
  const { findings, report } = page;
  const causes = causesOf(findings, report.behind);
  const byStatus = groupBy(causes, (cause) => statusOf(cause.findings[0]));
  const echoes = groupBy(
    causes.flatMap((cause) => cause.echoes),
    statusOf,
  );
  const folded = (some: readonly Finding[], what: string): Content =>
    some.length > 0 &&
    h`<div class="more">${fold(
      h`<span class="count">${some.length}</span> ${what}`,
      some.map((one) => card(one, page)),
      false,
      true,
    )}</div>`;
  const groups = [...groupBy(findings, statusOf)].map(([status, members]) => {
    const heading = h`<h2>${status} <span class="soft count">${members.length}</span></h2>`;
    const own = byStatus.get(status) ?? [];
    const cards = own.map((cause) => [
      card(cause.findings[0], page),
      cause.findings.length > 1 && h`<div class="more">${placesLine(cause)}</div>`,
      folded(cause.findings.slice(1), "more of this cause"),
    ]);
    return fold(
      heading,
      [cards, folded(echoes.get(status) ?? [], "more, of faults that are told above")],
      report.fails(members[0]) || own.length <= MOST_OPEN,
      true,
    );
  });
  return h`<section id="findings"${findings.length > 10 * MOST_OPEN && h` class="long"`}>${groups}</section>`;
}

function placesLine(cause: Cause): Content {
  const { places, rest } = shownPlaces(cause, false);
  const items = places.map(
    ({ finding, path }) =>
      h`<dd><code>${finding.location ? lineOf(finding.location) : finding.waiveAs} ${path}</code></dd>`,
  );
  return h`<dl class="totals"><dt>In ${count(placesOf(cause).length, "place")}</dt>${items}${rest && h`<dd>and more, in the fold below</dd>`}</dl>`;
}

function card(finding: Finding, page: Page): Content {
  const { rule, path, message, fingerprint, waiveAs, related, link, rules = [] } = finding;
  const { behind } = page.report;
  const fields = behind.fieldsOf(finding);
  const linked = (field: Field<unknown> | undefined, text: Content): Content => {
    const anchor = field && page.anchorOf(field);
    return anchor ? h`<a href="#${anchor}">${text}</a>` : text;
  };
  const owner = (where: Related, field: Field<unknown> | undefined): Content => {
    const model = field && behind.modelOf(field.resource);
    return h`<p>${model && linked(field, titleOf(model))} ${field?.resource.entry && badge("plain", "from the inventory")}</p>
<p class="soft"><code>${placeOf({ resource: where.resource, file: where.file })}</code></p>`;
  };
  const line = ({ location }: Related): Content => location && h`<code class="line">${lineOf(location)}</code> `;
  const others = related.map((where, at) => {
    const field = fields.related[at];
    const path = h`<code>${where.path}</code>`;
    return field?.resource === fields.own?.resource
      ? h`<dd>${line(where)}${linked(field, path)}</dd>`
      : h`<dd>${line(where)}${path}${owner(where, field)}</dd>`;
  });
  const folded = (): Content => h`<dd>${fold(count(others.length, "other field"), h`<dl>${others}</dl>`)}</dd>`;
  const status = statusOf(finding);
  return h`<article class="item finding ${status}" id="${page.idOf(finding)}"${aboutFinding(page, finding)}>
<h3>${badge(status)} <a href="#rule-${rule}">${rule}</a></h3><p class="message">${path && h`<code>${path}</code>: `}${message}</p>
<dl><dt>Edit</dt><dd>${line(finding)}${owner(finding, fields.own)}</dd>
${others.length > 0 && h`<dt>Involves</dt>${others.length > MOST_RELATED_OPEN ? folded() : others}`}
${rules.length > 0 && h`<dt>Not run</dt><dd>${rules.join(", ")}</dd>`}${link && h`<dt>Read</dt><dd>${webLink(link)}</dd>`}
<dt>Waiver key</dt><dd class="soft">resource <code>${waiveAs}</code>, finding <a class="self" href="#${page.idOf(finding)}"><code>${fingerprint}</code></a></dd></dl></article>\n`;
}
