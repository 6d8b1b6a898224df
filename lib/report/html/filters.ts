import { Address } from "../../model/address";
import { clusterNameOf, stableName } from "../../model/naming";
import type { Model } from "../../model/read";
import { merged } from "../../net/overlaps";
import type { Finding } from "../../rule/finding";
import { groupBy } from "../../util/objects";
import { withoutCredentials } from "../../util/printable";
import { statusOf } from "../../findings/causes";
import { h, type Content } from "./markup";
import type { Page, SiteView } from "./page";

/** The form is hidden until the script shows it, since it does nothing without that. */
export function filterForm(page: Page): Content {
  const { findings, sites } = page;
  const option = (value: string, text: string, { length }: readonly unknown[]): Content =>
    h`<option value="${value}" data-name="${text}">${text} (${length})</option>`;
  const select = (name: string, options: Content): Content =>
    h`<label>${name}<select name="${name}"><option value="">all</option>${options}</select></label>`;
  const levels = [...groupBy(findings, statusOf)].map(([level, all]) => option(level, level, all));
  const rules = [...groupBy(findings, ({ rule }) => rule)].map(([rule, all]) => option(rule, rule, all));
  const places = sites.map((site) => option(page.idOf(site), site.name, site.findings));
  return h`<form hidden autocomplete="off">${select("level", levels)}${select("rule", rules)}${select("site", places)}
<label>name or address<input name="text" type="search"></label><p><output name="status"></output> <button name="clear" type="button" hidden>Clear the filter</button></p></form>`;
}

/** Says in data attributes what an item is about, for the page's script. */
export function aboutItem(page: Page, { models = [], sites = [], addresses = [], names = [] }: Subjects): Content {
  const words = [
    ...names,
    ...models.flatMap((model) => [stableName(model), model.resource.name, clusterNameOf(model)]),
  ];
  const known = new Set(
    words.flatMap((word) => (word && !/\s/.test(word) ? withoutCredentials(word).toLowerCase() : [])),
  );
  const ranges = merged(addresses.filter(({ family, field }) => family === 4 && !field.sensitive)).map(
    ({ first, last }) => `${first}-${last}`,
  );
  return h` data-names="${[...known].join(" ")}" data-sites="${sites.map((site) => page.idOf(site)).join(" ")}" data-ranges="${ranges.join(" ")}"`;
}

interface Subjects {
  readonly models?: readonly Model[];
  readonly sites?: readonly SiteView[];
  readonly addresses?: readonly Address[];
  readonly names?: readonly string[];
}

/** Does the same for a finding, or for the waiver of one. */
export function aboutFinding(page: Page, finding: Finding): Content {
  const { behind } = page.report;
  const { own, related } = behind.fieldsOf(finding);
  const fields = own ? [own, ...related] : related;
  const resources = [...new Set(fields.map(({ resource }) => resource))];
  const subjects = {
    models: resources.flatMap((resource) => behind.modelOf(resource) ?? []),
    sites: page.sitesOf(finding),
    addresses: fields.flatMap(({ peek }) => (peek instanceof Address ? peek : [])),
  };
  return h` data-level="${statusOf(finding)}" data-rule="${finding.rule}" data-holders="${resources.map((one) => page.idOf(one)).join(" ")}"${aboutItem(page, subjects)}`;
}
