import { compareIdentity, type Declaration } from "../changes/identity";
import type { ConfiguredRule } from "../config/configured-rule";
import type { Fleet } from "../fleet/fleet";
import type { Member } from "../fleet/member";
import type { Tables } from "../google/tables";
import { isManaged } from "../model/cluster-facts";
import { fullLabel, label } from "../model/naming";
import type { FleetOptions } from "../rule/rule";
import { DAY_MS, dayOf } from "../util/days";
import { hasWildcard } from "../util/glob";
import { groupBy } from "../util/objects";
import { quote } from "../util/printable";
import { list } from "../util/words";
import { whyUnreadable } from "./unchecked-fields";

function located({ model }: Declaration): string {
  const { file, entry } = model.resource;
  return `${fullLabel(model)}${entry ? " in the inventory" : file === undefined ? "" : ` in ${file}`}`;
}

export function whyNotCompared(member: Member, duplicate: Member): string {
  return compareIdentity(member, duplicate) === "same"
    ? `${located(duplicate)} is the same resource, so the two were not set against each other`
    : `${located(duplicate)} may be the same resource, since the two do not both give a project, a location and a name; they were not set against each other`;
}

export function notesOnDuplicates({ duplicates }: Fleet): string[] {
  return [...duplicates].map(
    ([member, duplicate]) => `Judged ${located(member)} by itself: ${whyNotCompared(member, duplicate)}.`,
  );
}

export function whyLinkIsUnknown(member: Member): string {
  return `${located(member)} may not have been compared, since ${list(member.unreadLinks.map(whyUnreadable))}`;
}

/** Says which admin clusters were joined to a checked site and are nowhere in sight: misspelt, or in another stack. */
export function notesOnSites(fleet: Fleet, { sites, inventory }: FleetOptions): string[] {
  // With an inventory that is a finding.
  if (sites.length === 0 || inventory.length > 0) return [];
  const seen = new Set(fleet.siteNames());
  const joined = new Set(sites.filter((names) => names.some((name) => seen.has(name))).flat());
  return [...joined]
    .filter((name) => !seen.has(name) && !hasWildcard(name))
    .map((name) => `The option sites names ${quote(name)}, which is not in sight, so its addresses were not compared.`);
}

/** Gives one note for each admin cluster that was assumed, and one for each parent that is not in sight. */
export function notesOnParents(
  { links }: Fleet,
  members: readonly Member[],
  configuredRules: readonly ConfiguredRule[],
): string[] {
  const labels = (some: readonly Member[]): string =>
    list(
      some.map(({ model }) => label(model)),
      3,
    );
  const assumed = [...groupBy(members, ({ admin }) => admin?.assumed)].flatMap(([admin, users]) =>
    admin
      ? `Assumed that ${located(admin)}, the only one in sight, manages ${labels(users)}; the fleet option admins can say otherwise.`
      : [],
  );
  const orphans = members.filter((member) => {
    const { model, parent, admin } = member;
    const resolution = links.resolveParent(member);
    return parent
      ? !resolution?.owner && !resolution?.ambiguous
      : model.dialect.isOwnFormat && isManaged(model) && !admin;
  });
  const missing = [...groupBy(orphans, ({ parent, model }) => parent ?? model.platform).values()].flatMap(
    (children) => {
      const [{ model, parent }] = children;
      const isPool = model.kind === "pool";
      const name = parent && !children.some((one) => one.model.parent.sensitive) ? ` ${quote(parent.name)}` : "";
      const rules = configuredRules.flatMap(({ rule }) =>
        (rule.clash ?? (isPool ? (rule.poolOf ?? rule.totals) : rule.userOf)) ? rule.id : [],
      );
      if (rules.length === 0) return [];
      const hint = parent ? "" : ", nor with other user clusters; name it in the fleet option admins";
      return `The ${isPool ? "cluster" : "admin cluster"}${name} of ${labels(children)} is not in sight, so ${list(rules, 20)} did not compare with it${hint}.`;
    },
  );
  return [...assumed, ...missing];
}

const DAYS_UNTIL_OLD = 180;

export function noteOnOldData({ asOf }: Tables, now: Date): string | undefined {
  if (Date.parse(dayOf(now)) - Date.parse(asOf) < DAYS_UNTIL_OLD * DAY_MS) return undefined;
  return `The data on Google's releases is old: it dates from ${asOf}. Update gkeonprem-policy, or add newer rows to the fleet option releases.`;
}
