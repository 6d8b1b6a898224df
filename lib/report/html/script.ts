/**
 * This runs in the page. A `group` counts its shown `item`s, which say in data attributes what they are about.
 * The filter is kept in the address's query, which leaves the fragment to links.
 */
export const SCRIPT = `
const form = document.forms[0];
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const listIn = (one, key) => one.dataset[key]?.split(" ") ?? [];
const isShown = (one) => !one.hidden;
const [controls, findings, waivers, gaps, sites, holders, folds] = ["select, input", ".finding", ".waiver", ".gap", ".site", ".holder", "details"].map((one) => all(one));
const names = new Set(all("[data-names]").flatMap((one) => listIn(one, "names")));
const chosenControls = () => controls.filter((one) => one.value.trim());
const viewNow = () => ({ y: scrollY, open: folds.map((one) => one.open) });
const numberOf = (address) => address.split(".").reduce((sum, octet) => sum * 256 + Number(octet), 0);

// These are the page as it was before any filter, and the control that is being changed.
let unfiltered = viewNow();
let changing;

function boundsOf(word) {
  const [, address, prefix = 32, end] = /^(\\d+(?:\\.\\d+){3})(?:\\/(\\d+)|-(\\d+(?:\\.\\d+){3}))?$/.exec(word) ?? [];
  if (!address) return undefined;
  const size = 2 ** (32 - prefix);
  const start = Math.floor(numberOf(address) / size) * size;
  return [start, end ? numberOf(end) : start + size - 1];
}

// A whole name finds only what has that name, an address or a range what touches or names it, and any other word what has it in its text.
function testOf(word) {
  if (names.has(word)) return (one) => listIn(one, "names").includes(word);
  const [start, end] = boundsOf(word) ?? [];
  if (start === undefined) return (one) => one.textContent.toLowerCase().includes(word);
  const touches = (one) => listIn(one, "ranges").map((range) => range.split("-")).some(([first, last]) => first <= end && start <= last);
  return (one) => touches(one) || one.textContent.match(/\\d[\\d./]*\\d/g)?.includes(word);
}

// Several words find the phrase, whatever each of them names, and also what has them all.
function searchFor(text) {
  const words = text.split(/\\s+/).filter(Boolean);
  const site = words.length > 1 && sites.find((one) => one.querySelector("h3").textContent.toLowerCase() === text);
  if (site) return (one) => listIn(one, "sites").includes(site.id);
  const tests = words.map(testOf);
  return (one) => tests.every((test) => test(one)) || (words.length > 1 && one.textContent.toLowerCase().includes(words.join(" ")));
}

function filter() {
  const { level, rule, site, text } = Object.fromEntries(new FormData(form));
  const hasWords = searchFor(text.trim().toLowerCase());
  const allows = (wanted, one, key) => !wanted || listIn(one, key).includes(wanted);
  for (const one of [...findings, ...waivers, ...gaps])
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

  const chosen = chosenControls();
  for (const group of all(".group")) {
    const shown = all(".item", group).filter(isShown);
    group.hidden = shown.length === 0;
    for (const count of all(":scope > summary .count", group)) count.textContent = shown.length;
    if (chosen.length > 0) group.open = true;
  }
  const places = sites.filter(isShown);
  if (chosen.length > 0 && places.length <= 5) for (const one of places) one.open = true;
  form.clear.hidden = chosen.length === 0;
  document.body.classList.toggle("filtered", chosen.length > 0);
  const share = (some, noun) => some.filter(isShown).length + " of " + some.length + " " + noun;
  const shares = [share(findings, "findings"), ...(waivers.length > 0 ? [share(waivers, "waivers")] : [])].join(", ");
  const terms = chosen.map((one) => one.name + " " + (one.selectedOptions?.[0].dataset.name ?? one.value));
  form.status.value = chosen.length === 0 ? "" : "Showing " + shares + " and " + share(sites, "sites") + ", for " + terms.join(", ") + ".";
}

function show({ y, open }) {
  folds.forEach((one, at) => (one.open = open[at]));
  scrollTo(0, y);
}

// Going back leads to the view and the place that are kept here.
function leave() {
  history.replaceState(viewNow(), "");
  changing = undefined;
}

// All that is typed into one control is one step of the history.
function change(control) {
  const url = new URL(location);
  const isNewStep = control !== changing || control.tagName !== "INPUT";
  if (isNewStep) leave();
  if (!document.body.classList.contains("filtered")) unfiltered = viewNow();
  changing = control;
  url.hash = "";
  for (const { name, value } of controls) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  history[isNewStep ? "pushState" : "replaceState"](null, "", url);
  filter();
  if (chosenControls().length === 0) return show(unfiltered);
  const first = all(".item").find((one) => !one.closest("[hidden]")) ?? form;
  const { top } = first.getBoundingClientRect();
  if (top < form.getBoundingClientRect().bottom || top > innerHeight - 80) first.scrollIntoView();
}

function restore() {
  changing = undefined;
  const query = new URLSearchParams(location.search);
  for (const one of controls) one.value = query.get(one.name) ?? "";
  const lost = all("select").filter((one) => one.selectedIndex < 0);
  for (const one of lost) one.value = "";
  filter();
  if (history.state?.open.length === folds.length) return show(history.state);
  const target = document.getElementById(location.hash.slice(1));
  if (lost.length > 0 || (location.hash && !target)) form.status.value += " This report does not have all that the link asks for.";
  if (target?.closest("[hidden]")) {
    history.replaceState(null, "", location.pathname + location.hash);
    form.reset();
    filter();
    form.status.value = "The filter was cleared, since it hid what the link leads to.";
  }
  for (let one = target; one; one = one.parentElement.closest("details")) one.open = true;
  target?.scrollIntoView();
}

history.scrollRestoration = "manual";
form.hidden = false;
form.oninput = ({ target }) => change(target);
form.onsubmit = () => false;
form.clear.onclick = () => {
  form.reset();
  form.text.focus({ preventScroll: true });
  change(form.clear);
};
onclick = ({ target }) => void (target.closest("a") && leave());
onpagehide = leave;
onpopstate = restore;
restore();
`;
