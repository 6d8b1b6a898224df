import { groupBy } from "../../util/objects";
import { statusOf } from "../wording";
import { h, type Content } from "./markup";
import type { Page } from "./page";

/** The form is hidden until the script shows it, since it does nothing without that. */
export function filterForm(page: Page): Content {
  const { findings, sites } = page;
  const option = (value: string, text: string, { length }: readonly unknown[]): Content =>
    h`<option value="${value}">${text} (${length})</option>`;
  const select = (name: string, options: Content): Content =>
    h`<label>${name}<select name="${name}"><option value="">all</option>${options}</select></label>`;
  const levels = [...groupBy(findings, statusOf)].map(([level, all]) => option(level, level, all));
  const rules = [...groupBy(findings, ({ rule }) => rule)].map(([rule, all]) => option(rule, rule, all));
  const places = sites.map((site) => option(page.idOf(site), site.name, site.findings));
  return h`<form hidden autocomplete="off">${select("level", levels)}${select("rule", rules)}${select("site", places)}
<label>name or address<input name="text" type="search"></label><output></output></form>`;
}

/** A site shows if one of its findings does, so that a finding's links into the address plan always lead somewhere. */
export const SCRIPT = `
const form = document.forms[0];
const [findings, sites, groups] = [".finding", ".site", "#findings > details, #sites > details:not(.site)"].map((one) => [...document.querySelectorAll(one)]);
function filter() {
  const { level, rule, site, text } = Object.fromEntries(new FormData(form));
  const words = text.trim().toLowerCase();
  const holds = (one) => !words || one.textContent.toLowerCase().includes(words);
  const siteKeys = new Set();
  for (const one of findings) {
    const own = one.dataset.sites.split(" ");
    one.hidden = !((!level || one.dataset.level === level) && (!rule || one.dataset.rule === rule) && (!site || own.includes(site)) && holds(one));
    if (!one.hidden) for (const id of own) siteKeys.add(id);
  }
  for (const one of sites) one.hidden = !(siteKeys.has(one.id) || (!level && !rule && (!site || one.id === site) && holds(one)));
  const [found, places] = [findings, sites].map((all) => all.filter((one) => !one.hidden));
  const isOn = level || rule || site || words;
  for (const one of groups) one.hidden = !one.querySelector(":is(.finding, .site):not([hidden])");
  if (isOn) for (const one of [...groups, ...(places.length <= 5 ? places : [])]) one.open = true;
  form.querySelector("output").value = isOn
    ? "Showing " + found.length + " of " + findings.length + " findings and " + places.length + " of " + sites.length + " sites."
    : "";
}
form.hidden = false;
form.oninput = filter;
form.onsubmit = () => false;
document.onclick = ({ target }) => {
  const id = target.closest("a[href^='#']")?.hash.slice(1);
  if (!id || !document.getElementById(id).closest("[hidden]")) return;
  form.reset();
  filter();
};
`;
