import type { IdleWaivers, UnusedWaiver } from "../engine/unused-waivers";
import { hasWildcard } from "../util/glob";
import { groupBy } from "../util/objects";
import { quote } from "../util/printable";
import { count, list } from "../util/words";

/** Gives the waivers that a baseline drops, and notes on the idle ones that it keeps. */
export function pruningOf(
  { unusedWaivers, waiversOfAbsent, unprovenWaivers }: IdleWaivers,
  onlyRepaired: boolean,
): { dropped: UnusedWaiver[]; notes: string[] } {
  // A cluster that moved to another input looks removed, and needs its waivers there.
  const spared = new Set(onlyRepaired ? waiversOfAbsent : []);
  // A glob may stand for resources of other stacks too.
  const isExact = ({ resource, finding }: UnusedWaiver): boolean => finding !== undefined || !hasWildcard(resource);
  const dropped = new Set(unusedWaivers.filter((one) => isExact(one) && !spared.has(one)));
  const absent = waiversOfAbsent.filter((one) => !dropped.has(one));
  return { dropped: [...dropped], notes: [...notesOnAbsent(absent), ...notesOnUnproven(unprovenWaivers)] };
}

function notesOnUnproven(waivers: IdleWaivers["unprovenWaivers"]): string[] {
  return [...groupBy(waivers, ([, why]) => why)].map(([why, some]) => {
    const named = namedByResource(some.map(([waiver]) => waiver));
    return `The baseline keeps ${count(some.length, "waiver")} that matched nothing, since the rule ${why}: ${list(named, 10)}.`;
  });
}

function notesOnAbsent(waivers: readonly UnusedWaiver[]): string[] {
  if (waivers.length === 0) return [];
  return [
    `The baseline keeps ${count(waivers.length, "waiver")} whose fault involves a resource that is gone or in another input: ${list(namedByResource(waivers), Infinity)}. Delete such a waiver by hand once that resource is gone for good.`,
  ];
}

function namedByResource(waivers: readonly UnusedWaiver[]): string[] {
  return [...groupBy(waivers, ({ resource }) => resource)].map(
    ([resource, some]) => `${quote(resource)} (${[...new Set(some.map(({ rule }) => rule))].join(", ")})`,
  );
}
