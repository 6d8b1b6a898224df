import { placeOf } from "../../api/report";
import type { Waiver } from "../../config/waivers";
import { hasExpired } from "../../findings/waivers";
import { dayOf } from "../../util/days";
import { aboutFinding, aboutItem } from "./filters";
import { badge, fold, h, table, type Content } from "./markup";
import { titleOf, type Page } from "./page";

const MOST_OPEN = 20;

export interface WaiverRow {
  readonly cells: readonly Content[];
  readonly attributes: Content;
  /** It has expired, or matches nothing. */
  readonly isIdle: boolean;
}

/** Gives a row for each finding that has or had a waiver, and for each other waiver that has expired or matched nothing. */
export function waiverRows(page: Page): WaiverRow[] {
  const { settings, behind, now } = page.report;
  const row = (
    state: Content,
    rule: string,
    target: Content,
    waiver: Omit<Waiver, "resource">,
    about: Content,
    isIdle = true,
  ): WaiverRow => {
    const { reason, owner = "—", expires } = waiver;
    return {
      cells: [state, rule, target, reason, owner, expires ? h`<time>${expires}</time>` : "never"],
      attributes: h` class="item waiver${isIdle && " advisory"}"${about}`,
      isIdle,
    };
  };
  const expired = badge("mandatory", "expired");
  const linked = new Set<Waiver>();
  const used = page.findings.flatMap((one) => {
    const waiver = behind.waiverOf(one);
    if (!waiver || !(one.waiver ?? one.waiverExpired)) return [];
    linked.add(waiver);
    const { own } = behind.fieldsOf(one);
    const model = own && behind.modelOf(own.resource);
    const target = h`<a href="#${page.idOf(one)}">${model && titleOf(model)} <code>${placeOf({ ...one, cluster: undefined })}</code></a>`;
    const state = one.waiver ? badge("waived", one.waiver.team ? "the team's" : "in force") : expired;
    return row(state, one.rule, target, waiver, aboutFinding(page, one), !one.waiver);
  });
  const idle = settings.all.flatMap((configured) => {
    const { rule, waivers } = configured;
    const unused = new Set(behind.waiversOf(configured).unused);
    return waivers.flatMap((one) => {
      const state = hasExpired(one, dayOf(now)) ? expired : unused.has(one) && badge("advisory", "no match");
      const about = h` data-rule="${rule.id}"${aboutItem(page, { names: [one.resource] })}`;
      return state && !linked.has(one) ? row(state, rule.id, h`<code>${one.resource}</code>`, one, about) : [];
    });
  });
  return [...used, ...idle].sort((a, b) => Number(b.isIdle) - Number(a.isIdle));
}

export function waiversSection(rows: readonly WaiverRow[]): Content {
  const heading = h`<h2>Waivers <span class="soft count">${rows.length}</span></h2>`;
  const all = table(
    ["State", "Rule", "Resource", "Reason", "Owner", "Expires"],
    rows.map(({ cells }) => cells),
    rows.map(({ attributes }) => attributes),
  );
  return h`<section id="waivers">${fold(heading, all, rows.length <= MOST_OPEN, true)}</section>`;
}
