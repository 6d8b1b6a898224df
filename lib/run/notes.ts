import { Fleet } from "../fleet/fleet";
import { sameness } from "../fleet/identity";
import type { Member } from "../fleet/member";
import { label } from "../model/naming";
import type { FleetOptions } from "../rule/rule";
import { quote } from "../util/printable";
import { list } from "../util/words";
import { whyUnreadable } from "./gaps";

function located({ model }: Member): string {
  const { file, entry } = model.resource;
  return `${label(model)}${entry ? " in the inventory" : file === undefined ? "" : ` in ${file}`}`;
}

export function whyNotCompared(member: Member, twin: Member): string {
  return sameness(member, twin) === "same"
    ? `${located(twin)} is the same resource, so the two were not set against each other`
    : `${located(twin)} may be the same resource, since the two do not both give a project, a location and a name; they were not set against each other`;
}

export function notesOnTwins({ twins }: Fleet): string[] {
  return [...twins].map(([member, twin]) => `Judged ${located(member)} by itself: ${whyNotCompared(member, twin)}.`);
}

export function whyAdrift(member: Member): string {
  return `${located(member)} may not have been compared, since ${list(member.unreadLinks.map(whyUnreadable))}`;
}

/** Says which admin clusters were joined to a checked site and are nowhere in sight: misspelt, or in another stack. */
export function notesOnSites(fleet: Fleet, { sites }: FleetOptions): string[] {
  if (sites.length === 0) return [];
  const seen = new Set(fleet.allSites().flatMap(({ names }) => names));
  const joined = new Set(sites.filter((names) => names.some((name) => seen.has(name))).flat());
  return [...joined]
    .filter((name) => !seen.has(name))
    .map((name) => `The option sites names ${quote(name)}, which is not in sight, so its addresses were not compared.`);
}
