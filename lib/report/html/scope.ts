import type { Resource } from "../../model/resource";
import { dayOf } from "../../util/days";
import { count, list } from "../../util/words";
import { rulesThatAreOff } from "../wording";
import { aboutItem } from "./filters";
import { fold, h, joined, type Content } from "./markup";
import { titleOf, type Page } from "./page";

/** Says at the top of the page what the verdict is about, and how far it goes. */
export function scopeOfRun(page: Page): Content {
  const { inputs, now, partlyChecked, partlyCheckedFiles } = page.report;
  const off = rulesThatAreOff(page.report);
  const [expired, ...more] = page.findings.filter(({ waiverExpired }) => waiverExpired);
  const lines = [
    h`${inputs.length > 0 ? h`<a href="#inputs">${list(inputs, 3)}</a>, checked` : "Checked"} on <time>${dayOf(now)}</time>.`,
    partlyChecked.length > 0 &&
      h`<a href="#partly">Not fully checked</a>: ${list(
        partlyChecked.map((one) => titleIn(page, one)),
        3,
      )}.`,
    partlyCheckedFiles.length > 0 &&
      h`<a href="#notes">Some resources went unchecked</a> in ${list(partlyCheckedFiles, 3)}.`,
    off.length > 0 && h`<a href="#settings">${count(off.length, "rule is", "rules are")} off</a>: ${list(off)}.`,
    expired &&
      h`<a href="#${page.idOf(expired)}">${count(more.length + 1, "finding has", "findings have")} an expired waiver</a>.`,
  ];
  return lines.map((line) => line && h`<p>${line}</p>`);
}

/** Lists each resource that was not fully checked, with the reason. */
export function partlySection(page: Page): Content {
  const { partlyChecked, orphans, behind, settings } = page.report;
  const gaps = page.findings.filter(({ rule }) => rule === settings.notChecked.rule.id);
  const byResource = new Map(gaps.map((one) => [behind.fieldsOf(one).own?.resource, one]));
  const items = partlyChecked.map((resource) => {
    const finding = byResource.get(resource);
    const model = behind.modelOf(resource);
    const reasons = [
      finding && h`<a href="#${page.idOf(finding)}">an input cannot be read</a>`,
      orphans.has(resource) && `its ${model?.kind === "pool" ? "cluster" : "admin cluster"} is not in sight`,
    ].filter(Boolean);
    const about = aboutItem(page, { models: model ? [model] : [], sites: page.sitesOf(resource) });
    return h`<li class="item gap" data-rule="${settings.notChecked.rule.id}"${about}>${titleIn(page, resource)}: ${reasons.length > 0 ? joined(reasons, ", and ") : "a rule could not run"}</li>`;
  });
  const heading = h`<h2>Not fully checked <span class="soft count">${items.length}</span></h2>`;
  return (
    items.length > 0 &&
    h`<section>${fold(heading, h`<ul id="partly">${items}</ul>`, items.length <= 10, true)}</section>`
  );
}

function titleIn({ report }: Page, resource: Resource): string {
  const model = report.behind.modelOf(resource);
  return model ? titleOf(model) : resource.id;
}
