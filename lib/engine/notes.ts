import { areCopies } from "../changes/copies";
import { compareIdentity, type Declaration } from "../changes/identity";
import type { ConfiguredRule } from "../config/configured-rule";
import type { Fleet } from "../fleet/fleet";
import type { Member } from "../fleet/member";
import type { Tables } from "../google/tables";
import { isManaged } from "../model/cluster-facts";
import type { Field } from "../model/field";
import { fullLabel, label } from "../model/naming";
import { fullStackNameOf } from "../model/resource";
import type { FleetSettings } from "../fleet/settings";
import type { Model } from "../model/read";
import { DAY_MS, dayOf } from "../util/days";
import { hasWildcard } from "../util/glob";
import { groupBy } from "../util/objects";
import { quote } from "../util/printable";
import { compareNaturally, list } from "../util/words";
import { whyUnreadable } from "./unchecked-fields";

function located({ model }: Declaration): string {
  const { file, entry } = model.resource;
  const place = entry?.stack === undefined ? (entry ? "the inventory" : file) : `the stack ${entry.stack}`;
  return `${fullLabel(model)}${place === undefined ? "" : ` in ${place}`}`;
}

function whyNotCompared(member: Member, duplicate: Member): string {
  return compareIdentity(member, duplicate) === "same"
    ? `${located(duplicate)} is the same resource, so the two were not set against each other`
    : `${located(duplicate)} may be the same resource, since the two do not both give a project, a location and a name; they were not set against each other`;
}

/** These are the notes of one kind, and what stands for them in a report that must be short. */
export interface Notes {
  readonly kind?: "duplicates" | "orphans" | "unknown links" | "secrets" | "old data" | "sites" | "team waivers";
  readonly lines: readonly string[];
  readonly brief?: readonly string[];
}

const MOST_OF_A_KIND = 2;

export function notesOnDuplicates({ duplicates }: Fleet): Notes {
  const all = [...duplicates].map(([member, other]) => {
    const [file, original] = [member.model.resource.file, other.model.resource.file];
    return file !== undefined && original !== undefined && areCopies(member.model, other.model)
      ? `${file} holds a copy of what ${original} declares, so the two were not set against each other.`
      : `Judged ${located(member)} by itself: ${whyNotCompared(member, other)}.`;
  });
  const lines = [...new Set(all)];
  const brief = `Judged ${all.length} resources by themselves, since another input declares the same ones, or may.`;
  return { kind: "duplicates", lines, brief: lines.length > MOST_OF_A_KIND ? [brief] : lines };
}

export function notesOnUnknownLinks(fleet: Fleet): Notes {
  const members = fleet.withUnknownLinks();
  const lines = members.map(
    (one) => `The ${located(one)} may not have been compared, since ${list(one.unreadLinks.map(whyUnreadable))}.`,
  );
  const brief = `${labelsOf(members)} may not have been compared, since their names or links cannot be read.`;
  return { kind: "unknown links", lines, brief: lines.length > MOST_OF_A_KIND ? [brief] : lines };
}

/** Says what the secrets of other stacks kept from being compared. */
export function notesOnSecrets(hidden: ReadonlySet<Field<unknown>>): Notes {
  const stacks = [...groupBy(hidden, ({ resource }) => fullStackNameOf(resource) ?? "")].map(([stack, fields]) => {
    const paths = new Set(fields.map(({ keys }) => keys.filter((key) => typeof key === "string").join(".")));
    return `${list([...paths].sort(compareNaturally), 2)} of the stack ${stack}`;
  });
  const note = `Another stack's secrets are never read, so nothing was compared with ${list(stacks.sort(compareNaturally), 2)}.`;
  return { kind: "secrets", lines: stacks.length > 0 ? [note] : [] };
}

/** Says which admin clusters were joined to a checked site and are nowhere in sight: misspelt, or in another stack. */
export function notesOnSites(fleet: Fleet, { sites, inventory }: FleetSettings): string[] {
  // With an inventory that is a finding.
  if (sites.length === 0 || inventory.some(({ entry }) => !entry?.isByDefault)) return [];
  const seen = new Set(fleet.siteNames());
  const joined = new Set(sites.filter((names) => names.some((name) => seen.has(name))).flat());
  return [...joined]
    .filter((name) => !seen.has(name) && !hasWildcard(name))
    .map((name) => `The option sites names ${quote(name)}, which is not in sight, so its addresses were not compared.`);
}

function labelsOf(members: readonly { model: Model }[]): string {
  return list(members.map(({ model }) => label(model)).sort(compareNaturally), 3);
}

export function notesOnAssumedAdmins(members: readonly Member[]): Notes {
  const groups = [...groupBy(members, ({ admin }) => admin?.assumed)];
  const lines = groups.flatMap(([admin, users]) =>
    admin
      ? `Assumed that ${located(admin)}, the only one in sight or in the nearest folder, manages ${labelsOf(users)}; the fleet option admins can say otherwise.`
      : [],
  );
  const brief = `Assumed that each of ${lines.length} admin clusters manages the user clusters whose files are nearest to its own; the fleet option admins can say otherwise.`;
  return { lines, brief: lines.length > MOST_OF_A_KIND ? [brief] : lines };
}

/** A misspelt glob, or a stack that an input does not have, would otherwise read like a pass. */
export function notesOnPassedOver(passedOver: readonly { rule: string; why: string; model: Model }[]): string[] {
  return [...groupBy(passedOver, ({ rule, why }) => `${rule} ${why}`).values()].map(
    (some) => `${some[0].rule} passed over ${labelsOf(some)}, since ${some[0].why}.`,
  );
}

/** Finds the pools whose cluster is not in sight, and the user clusters whose admin cluster is not. */
export function orphansAmong({ links }: Fleet, members: readonly Member[]): Member[] {
  return members.filter((member) => {
    const { model, parent, admin } = member;
    const resolution = links.resolveParent(member);
    return parent
      ? !resolution?.owner && !resolution?.ambiguous
      : model.dialect.isOwnFormat && isManaged(model) && !admin;
  });
}

/** Gives one note for each parent that is not in sight. */
export function notesOnOrphans(orphans: readonly Member[], configuredRules: readonly ConfiguredRule[]): Notes {
  const notes = [...groupBy(orphans, ({ parent, model }) => parent ?? model.platform).values()].flatMap((children) => {
    const [{ model, parent }] = children;
    const isPool = model.kind === "pool";
    const rules = configuredRules.flatMap(({ rule }) =>
      (rule.clash ?? (isPool ? rule.id !== "address-plan" && (rule.poolOf ?? rule.totals) : rule.userOf))
        ? rule.id
        : [],
    );
    const name = parent && !children.some((one) => one.model.parent.sensitive) ? ` ${quote(parent.name)}` : "";
    const start = `The ${isPool ? "cluster" : "admin cluster"}${name} is not in sight, so ${labelsOf(children)} ${children.length > 1 ? "were" : "was"} not compared with it`;
    const hint = parent
      ? ""
      : " Name it in the fleet option admins, and its user clusters are compared with each other.";
    return rules.length > 0 ? { full: `${start} by ${list(rules, Infinity)}.${hint}`, brief: `${start}.${hint}` } : [];
  });
  const all = `${orphans.length} resources were not compared with their cluster or admin cluster, which is not in sight: ${labelsOf(orphans)}.`;
  return {
    kind: "orphans",
    lines: notes.map(({ full }) => full),
    brief: notes.length > MOST_OF_A_KIND ? [all] : notes.map(({ brief }) => brief),
  };
}

const DAYS_UNTIL_OLD = 180;

export function noteOnOldData({ asOf }: Tables, now: Date): string | undefined {
  if (Date.parse(dayOf(now)) - Date.parse(asOf) < DAYS_UNTIL_OLD * DAY_MS) return undefined;
  return `The data on Google's releases is old: it dates from ${asOf}. A later release of gkeonprem-policy has newer data.`;
}
