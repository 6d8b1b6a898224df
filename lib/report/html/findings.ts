import type { Field } from "../../model/field";
import { fullLabel } from "../../model/naming";
import type { Finding, Related } from "../../rule/finding";
import { count } from "../../util/words";
import { lineOf, placeOf, statusOf } from "../report";
import { badge, fold, h, type Content } from "./markup";
import type { Page } from "./page";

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
  const { rule, message, fingerprint, waiveAs, related } = finding;
  const { behind } = page.report;
  const fields = behind.fieldsOf(finding);
  const place = (where: Related & Pick<Finding, "cluster">, field: Field<unknown> | undefined): Content => {
    const model = field && behind.modelOf(field.resource);
    const anchor = field && page.anchorOf(field);
    const name = model && (anchor ? h`<a href="#${anchor}">${fullLabel(model)}</a>` : fullLabel(model));
    const line = where.location && h`<code class="line">${lineOf(where.location)}</code>`;
    return h`<dd><p>${line} ${name} ${field?.resource.entry && badge("plain", "from the inventory")}</p>
<p><code>${where.path}</code></p><p class="soft"><code>${placeOf(model ? { ...where, cluster: undefined } : where)}</code></p></dd>`;
  };
  const others = related.map((where, at) => place(where, fields.related[at]));
  const folded = (): Content => h`<dd>${fold(count(others.length, "other field"), h`<dl>${others}</dl>`)}</dd>`;
  const [status, sites] = [statusOf(finding), page.sitesOf(finding).map((site) => page.idOf(site))];
  return h`<article class="finding ${status}" id="${page.idOf(finding)}" data-level="${status}" data-rule="${rule}" data-sites="${sites.join(" ")}">
<h3>${badge(status)} <a href="#rule-${rule}">${rule}</a></h3><p class="message">${message}</p>
<dl><dt>Edit</dt>${place(finding, fields.own)}
${others.length > 0 && h`<dt>Involves</dt>${others.length > MOST_RELATED_OPEN ? folded() : others}`}
<dt>Waiver key</dt><dd class="soft">resource <code>${waiveAs}</code>, finding <code>${fingerprint}</code></dd></dl></article>\n`;
}
