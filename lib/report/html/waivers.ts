import { placeOf } from "../../api/report";
import type { Waiver } from "../../config/waivers";
import { hasExpired } from "../../findings/waivers";
import { dayOf } from "../../util/days";
import { badge, fold, h, table, type Content } from "./markup";
import type { Page } from "./page";

const MOST_OPEN = 20;

/** Gives a row for each waived finding, and for each waiver that has expired or matched nothing. */
export function waiverRows(page: Page): Content[][] {
  const { settings, behind, now } = page.report;
  const row = (state: Content, rule: string, target: Content, waiver: Omit<Waiver, "resource">): Content[] => {
    const { reason, owner = "—", expires } = waiver;
    return [state, rule, target, reason, owner, expires ? h`<time>${expires}</time>` : "never"];
  };
  const used = page.findings.flatMap((one) => {
    const target = one.waiver && h`<a href="#${page.idOf(one)}"><code>${placeOf(one)}</code></a>`;
    return one.waiver ? [row(badge("waived", "in force"), one.rule, target, one.waiver)] : [];
  });
  const idle = settings.all.flatMap((configured) => {
    const { rule, waivers } = configured;
    const unused = new Set(behind.waiversOf(configured).unused);
    return waivers.flatMap((one) => {
      const state = hasExpired(one, dayOf(now))
        ? badge("advisory", "expired")
        : unused.has(one) && badge("plain", "no match");
      return state ? [row(state, rule.id, h`<code>${one.resource}</code>`, one)] : [];
    });
  });
  return [...used, ...idle];
}

export function waiversSection(rows: readonly Content[][]): Content {
  const heading = h`<h2>Waivers <span class="soft">${rows.length}</span></h2>`;
  const all = table(["State", "Rule", "Resource", "Reason", "Owner", "Expires"], rows);
  return h`<section id="waivers">${fold(heading, all, rows.length <= MOST_OPEN)}</section>`;
}
