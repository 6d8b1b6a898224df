import { placeOf } from "../../api/report";
import type { Field } from "../../model/field";
import type { Finding, Related } from "../../rule/finding";
import { count } from "../../util/words";
import { lineOf, statusOf } from "../wording";
import { badge, fold, h, type Content } from "./markup";
import { titleOf, type Page } from "./page";

/** More findings than this start folded, unless they block. */
const MOST_OPEN = 20;
const MOST_RELATED_OPEN = 3;

export function findingsSection(page: Page): Content {
  const { findings, report } = page;
  const others = findings.filter((one) => !report.fails(one));
  const group = (title: string, members: readonly Finding[], isOpen = members.length <= MOST_OPEN): Content => {
    const cards = members.map((finding) => card(finding, page));
    const heading = h`<h2>${title} <span class="soft">${members.length}</span></h2>`;
    return members.length > 0 && fold(heading, cards, isOpen);
  };
  const blocking = findings.filter((one) => report.fails(one));
  const [warnings, waived] = [others.filter(({ waiver }) => !waiver), others.filter(({ waiver }) => waiver)];
  return h`<section id="findings"${findings.length > 10 * MOST_OPEN && h` class="long"`}>
${group("Blocking", blocking, true)}${group("Not blocking", warnings)}${group("Waived", waived)}</section>`;
}

function card(finding: Finding, page: Page): Content {
  const { rule, path, message, fingerprint, waiveAs, related } = finding;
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
  const [status, sites] = [statusOf(finding), page.sitesOf(finding).map((site) => page.idOf(site))];
  return h`<article class="finding ${status}" id="${page.idOf(finding)}" data-level="${status}" data-rule="${rule}" data-sites="${sites.join(" ")}">
<h3>${badge(status)} <a href="#rule-${rule}">${rule}</a></h3><p class="message">${path && h`<code>${path}</code>: `}${message}</p>
<dl><dt>Edit</dt><dd>${line(finding)}${owner(finding, fields.own)}</dd>
${others.length > 0 && h`<dt>Involves</dt>${others.length > MOST_RELATED_OPEN ? folded() : others}`}
<dt>Waiver key</dt><dd class="soft">resource <code>${waiveAs}</code>, finding <code>${fingerprint}</code></dd></dl></article>\n`;
}
