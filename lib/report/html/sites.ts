import { groupBy } from "../../util/objects";
import { count } from "../../util/words";
import { statusOf } from "../../findings/causes";
import { drawAddressPlan } from "./address-chart";
import { badge, fold, h, type Content } from "./markup";
import type { Page, SiteView } from "./page";

const MOST_OPEN = 5;
const LEGEND =
  "A site's bars share one axis, with addresses in order but not to scale. A taller mark is a stretch in conflict.";

/**
 * Gives the sites in the order of their first findings. In a large fleet only the first few with a conflict start open.
 */
export function sitesSection(page: Page): Content {
  const order = new Map(page.findings.map((finding, at) => [finding, at]));
  const rank = ({ findings: [first] }: SiteView): number => (first && order.get(first)) ?? order.size;
  const sites = page.sites.toSorted((a, b) => rank(a) - rank(b));
  const open = sites.length > MOST_OPEN ? sites.filter(({ plan }) => plan.conflicts.size > 0) : sites;
  const opened = new Set(open.slice(0, MOST_OPEN));
  const draw = (site: SiteView): Content => {
    const { name, findings, plan } = site;
    const badges = [...groupBy(findings, statusOf)].map(([level, { length }]) => [
      badge(level, `${length} ${level}`),
      " ",
    ]);
    return h`<details class="item site" id="${page.idOf(site)}"${opened.has(site) && " open"}><summary><h3>${name}</h3> <span class="totals">${badges}
<span class="soft">${count(plan.holders.length, "resource")}</span></span></summary>${drawAddressPlan(site, page)}</details>\n`;
  };
  const quiet = sites.length > MOST_OPEN ? sites.filter(({ findings }) => findings.length === 0) : [];
  const folded =
    quiet.length > 0 &&
    fold(h`Sites without findings <span class="soft count">${quiet.length}</span>`, quiet.map(draw), false, true);
  const listed = sites.slice(0, sites.length - quiet.length).map(draw);
  return h`<section id="sites" class="group"><h2>Address plan</h2><p class="soft">${LEGEND}</p>${listed}${folded}</section>`;
}
