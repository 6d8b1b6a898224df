/**
 * This runs in the page. A `group` counts its shown `item`s, which say in data attributes what they are about.
 * The filter is kept in the address's query, which leaves the fragment to links.
 */
export const SCRIPT = `
const form = document.forms[0];
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const listIn = (one, key) => one.dataset[key]?.split(" ") ?? [];
const isShown = (one) => !one.hidden;
const [controls, findings, rows, sites, holders] = ["select, input", ".finding", ".waiver, .gap", ".site", ".holder"].map((one) => all(one));
const names = new Set(all("[data-names]").flatMap((one) => listIn(one, "names")));

// A whole name finds only what has that name, an address or a range what touches or names it, and any other word what has it in its text.
function testOf(word) {
  if (names.has(word)) return (one) => listIn(one, "names").includes(word);
  const [, address, prefix = 32] = /^(\\d+(?:\\.\\d+){3})(?:\\/(\\d+))?$/.exec(word) ?? [];
  if (!address) return (one) => one.textContent.toLowerCase().includes(word);
  const size = 2 ** (32 - prefix);
  const start = Math.floor(address.split(".").reduce((sum, octet) => sum * 256 + Number(octet), 0) / size) * size;
  const touches = (one) => listIn(one, "ranges").map((range) => range.split("-")).some(([first, last]) => first < start + size && start <= last);
  return (one) => touches(one) || one.textContent.match(/\\d[\\d./]*\\d/g)?.includes(word);
}

// The name of a site may have several words.
function testsOf(text) {
  const site = text.includes(" ") && sites.find((one) => one.querySelector("h3").textContent.toLowerCase() === text);
  return site ? [(one) => listIn(one, "sites").includes(site.id)] : text.split(/\\s+/).filter(Boolean).map(testOf);
}

function filter() {
  const { level, rule, site, text } = Object.fromEntries(new FormData(form));
  const tests = testsOf(text.trim().toLowerCase());
  const hasWords = (one) => tests.every((test) => test(one));
  const allows = (wanted, one, key) => !wanted || listIn(one, key).includes(wanted);
  for (const one of [...findings, ...rows])
    one.hidden = !(allows(level, one, "level") && allows(rule, one, "rule") && allows(site, one, "sites") && hasWords(one));

  // A site shows the resources that match, and those that a shown finding is about.
  const linked = new Set(findings.filter(isShown).flatMap((one) => listIn(one, "holders")));
  const withFindings = new Set(findings.filter(isShown).flatMap((one) => listIn(one, "sites")));
  for (const one of holders) {
    const { id } = one.closest(".site");
    one.hidden = !(linked.has(one.id) || ((!site || site === id) && (!(level || rule) || withFindings.has(id)) && hasWords(one)));
  }
  for (const one of sites) one.hidden = !all(".holder", one).some(isShown);
  const rules = new Set(findings.filter(isShown).map((one) => "rule-" + one.dataset.rule));
  for (const one of all(".rule")) one.hidden = !rules.has(one.id);

  const chosen = controls.filter((one) => one.value.trim());
  for (const group of all(".group")) {
    const shown = all(".item", group).filter(isShown);
    group.hidden = shown.length === 0;
    for (const count of all(":scope > summary .count", group)) count.textContent = shown.length;
    if (chosen.length > 0) group.open = true;
  }
  const places = sites.filter(isShown);
  if (chosen.length > 0 && places.length <= 5) for (const one of places) one.open = true;
  const terms = chosen.map((one) => one.name + " " + (one.selectedOptions?.[0].dataset.name ?? one.value));
  form.clear.hidden = chosen.length === 0;
  for (const one of all(".totals")) one.hidden = chosen.length > 0;
  form.status.value = chosen.length === 0 ? "" : "Showing " + findings.filter(isShown).length + " of " + findings.length + " findings and " + places.length + " of " + sites.length + " sites, for " + terms.join(", ") + ".";
}

function store() {
  const url = new URL(location);
  for (const { name, value } of controls) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  history.replaceState(null, "", url);
  filter();
}

function clear() {
  form.reset();
  store();
}

function restore() {
  const query = new URLSearchParams(location.search);
  for (const one of controls) one.value = query.get(one.name) ?? "";
  const lost = all("select").filter((one) => one.selectedIndex < 0);
  for (const one of lost) one.value = "";
  filter();
  const target = document.getElementById(location.hash.slice(1));
  if (lost.length > 0 || (location.hash && !target)) form.status.value += " This report does not have all that the link asks for.";
  if (target?.closest("[hidden]")) {
    clear();
    form.status.value = "The filter was cleared, since it hid what the link leads to.";
  }
  for (let one = target; one; one = one.parentElement.closest("details")) one.open = true;
  target?.scrollIntoView();
}

form.hidden = false;
form.oninput = () => {
  // An earlier link's target may be about to be hidden, and would clear the filter on the next load.
  history.replaceState(null, "", location.href.split("#")[0]);
  store();
};
form.onsubmit = () => false;
form.clear.onclick = clear;
onpopstate = restore;
restore();
`;
