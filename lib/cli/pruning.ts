import type { ConfiguredRule } from "../config/configured-rule";
import type { CheckResult } from "../engine/batch";
import type { UnusedWaiver } from "../engine/unused-waivers";
import { hasWildcard } from "../util/glob";
import { groupBy } from "../util/objects";
import { quote } from "../util/printable";
import { count, list } from "../util/words";

/** Gives the waivers that a baseline drops, and notes on the idle ones that it keeps. */
export function pruningOf(
  { unusedWaivers, waiversOfAbsent, settings }: CheckResult,
  onlyRepaired: boolean,
): { dropped: UnusedWaiver[]; notes: string[] } {
  const untried = onlyRepaired ? waiversOfIdleRules(unusedWaivers, settings.all) : [];
  // A cluster that moved to another input looks removed, and needs its waivers there.
  const spared = new Set(onlyRepaired ? [...waiversOfAbsent, ...untried] : []);
  // A glob may stand for resources of other stacks too.
  const isExact = ({ resource, finding }: UnusedWaiver): boolean => finding !== undefined || !hasWildcard(resource);
  const dropped = new Set(unusedWaivers.filter((one) => isExact(one) && !spared.has(one)));
  const absent = waiversOfAbsent.filter((one) => !dropped.has(one));
  return { dropped: [...dropped], notes: [...notesOnAbsent(absent), ...notesOnUntried(untried)] };
}

/** The options of these rules may be in a config that this run was not given. */
function waiversOfIdleRules(waivers: readonly UnusedWaiver[], rules: readonly ConfiguredRule[]): UnusedWaiver[] {
  const idle = rules.filter(({ rule, given }) => rule.idleWithout !== undefined && !(rule.idleWithout in given));
  return waivers.filter((waiver) => idle.some(({ rule }) => rule.id === waiver.rule));
}

function notesOnUntried(waivers: readonly UnusedWaiver[]): string[] {
  return [...groupBy(waivers, ({ rule }) => rule)].map(
    ([rule, { length }]) =>
      `The baseline keeps ${count(length, "waiver")} of ${rule}, which has no options in this run. Prune with every --config that you check with.`,
  );
}

function notesOnAbsent(waivers: readonly UnusedWaiver[]): string[] {
  if (waivers.length === 0) return [];
  const named = [...groupBy(waivers, ({ resource }) => resource)].map(
    ([resource, some]) => `${quote(resource)} (${[...new Set(some.map(({ rule }) => rule))].join(", ")})`,
  );
  return [
    `The baseline keeps ${count(waivers.length, "waiver")} whose fault involves a resource that is gone or in another input: ${list(named, Infinity)}. Delete such a waiver by hand once that resource is gone for good.`,
  ];
}
