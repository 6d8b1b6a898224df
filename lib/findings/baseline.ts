import { isDeepStrictEqual } from "node:util";
import { entryOf, ENVIRONMENTS, forPulumi, levelOf, type Config, type Profile } from "../config/config";
import type { Waiver } from "../config/waivers";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { dayOf } from "../util/days";
import { groupBy, listAt, objectAt, textAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { count } from "../util/words";
import type { Findings } from "./findings";
import { hasExpired } from "./waivers";

const REASON = "In the baseline of";

export interface BaselineOptions {
  /** Holds all that is in force, which may be more than the file that is written. */
  readonly config: Config;
  readonly profile: Profile;
  readonly now: Date;
  /** Holds the last day of the new waivers. */
  readonly expires?: string;
  readonly findings: readonly Finding[];
  readonly behind: Pick<Findings, "extentOf" | "earlierWaiverOf">;
}

/** Gives `own` with a waiver for each finding that has none. A finding whose waiver has expired stays open. */
export function withBaseline(rules: readonly Rule[], own: Config, options: BaselineOptions): Config {
  const open = options.findings.filter(({ waiver, waiverExpired }) => !waiver && !waiverExpired);
  const baseline = { ...own };
  for (const [id, findings] of groupBy(open, ({ rule }) => rule)) {
    const entry = entryOf(own, id);
    const waivers = withWaiversFor(findings, listAt(entry.waivers), options);
    if (waivers.length > 0) baseline[id] = { ...entry, waivers };
  }
  return forPulumi(rules, baseline, options.profile, options.config);
}

const keyOf = ({ resource, finding, stack }: Props): string => JSON.stringify([resource, finding, stack]);

/** Gives the waivers of earlier releases today's hashes, since theirs may confirm a guessed secret. All else stays. */
export function withHashesRenewed(
  config: Config,
  findings: readonly Finding[],
  behind: BaselineOptions["behind"],
): Config {
  const renewed = { ...config };
  const earlier = findings.flatMap((finding) => {
    const waiver = behind.earlierWaiverOf(finding);
    return waiver ? { finding, key: keyOf(waiver) } : [];
  });
  for (const [id, ofRule] of groupBy(earlier, ({ finding }) => finding.rule)) {
    const [entry, byKey] = [entryOf(config, id), groupBy(ofRule, ({ key }) => key)];
    if (!entry.waivers) continue;
    const waivers = listAt(entry.waivers).flatMap((old): unknown[] => {
      const matched = byKey.get(keyOf(objectAt(old)))?.map(({ finding }) => finding);
      if (!matched) return [old];
      // A waiver that its fault has outgrown must not come to cover that, so it goes.
      const waived = matched.filter(({ waiver, waiverExpired }) => waiver ?? waiverExpired);
      return [...groupBy(waived, ({ fingerprint }) => fingerprint)].map(([finding, same]) => ({
        ...objectAt(old),
        finding,
        ...(objectAt(old).covers !== undefined && extentOfAll(same, behind)),
      }));
    });
    renewed[id] = { ...entry, waivers };
  }
  return renewed;
}

function extentOfAll(
  same: readonly Finding[],
  behind: BaselineOptions["behind"],
  earlier: readonly unknown[] = [],
): Props | undefined {
  const extents = same.flatMap((one) => behind.extentOf(one) ?? []);
  if (extents.length === 0) return undefined;
  const joined = (lists: (readonly unknown[] | undefined)[]): unknown[] | undefined =>
    lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))].sort() : undefined;
  return {
    about: joined(extents.map(({ about }) => about)),
    covers: joined([earlier, ...extents.map(({ covers }) => covers)]),
    amount: extents.flatMap(({ amount }) => amount ?? []).sort((a, b) => b - a)[0],
    needs: joined(extents.map(({ needs }) => needs)),
  };
}

export function withoutWaivers(config: Config, waivers: readonly (Waiver & { rule: string })[]): Config {
  const pruned = { ...config };
  for (const [id, ofRule] of groupBy(waivers, ({ rule }) => rule)) {
    const { waivers: old, ...entry } = entryOf(config, id);
    const keys = new Set(ofRule.map(keyOf));
    const kept = listAt(old).filter((waiver) => !keys.has(keyOf(objectAt(waiver))));
    if (kept.length > 0) pruned[id] = { ...entry, waivers: kept };
    else if (Object.keys(entry).length > 0 && old) pruned[id] = entry;
    else if (old) delete pruned[id];
  }
  return pruned;
}

/** Adds one waiver for each fingerprint. The waiver of a fault that has grown takes the place of its earlier one. */
function withWaiversFor(
  findings: readonly Finding[],
  old: readonly unknown[],
  { now, expires, behind }: BaselineOptions,
): unknown[] {
  const earlier = new Map(
    old
      .map(objectAt)
      .flatMap((one) => (isGenerated(one) && one.expires === expires ? [[one.finding, one] as const] : [])),
  );
  const replaced = new Set<unknown>();
  const added = [...groupBy(findings, ({ fingerprint }) => fingerprint)].flatMap(([finding, same]) => {
    const outgrown = earlier.get(finding);
    const extent = extentOfAll(same, behind, listAt(outgrown?.covers));
    if (!extent) return [];
    replaced.add(outgrown);
    return {
      resource: same[0].waiveAs,
      finding,
      reason: `${REASON} ${dayOf(now)}.`,
      expires,
      owner: outgrown?.owner,
      ...extent,
    };
  });
  return [...old.filter((one) => !replaced.has(one)), ...added];
}

function isGenerated({ reason, stack }: Props): boolean {
  return textAt(reason)?.startsWith(REASON) === true && stack === undefined;
}

/** Says why a file may not be replaced by a baseline made from this config, if it may not. */
export function whyIrreplaceable(
  file: Config,
  rules: readonly Rule[],
  { config, profile, now }: Pick<BaselineOptions, "config" | "profile" | "now">,
): string | undefined {
  const stray = Object.keys(file).find(
    (key) => key !== "all" && key !== ENVIRONMENTS && !(key in config) && !rules.some(({ id }) => id === key),
  );
  if (stray !== undefined) return `is no config of this pack, since ${quote(stray)} is no rule; name another file`;
  const waiversIn = (one: Config, { id }: Rule): Props[] => listAt(entryOf(one, id).waivers).map(objectAt);
  // What an earlier baseline took from its config has that config as its source still, and may have changed there.
  const isDerived = Object.keys(config).length > 0 && rules.some((rule) => waiversIn(file, rule).some(isGenerated));
  const lost = rules.find((rule) => {
    const [old, kept] = [entryOf(file, rule.id), entryOf(config, rule.id)];
    const isLost = (waiver: Props): boolean =>
      (hasExpired({ expires: textAt(waiver.expires) }, dayOf(now)) || (!isDerived && !isGenerated(waiver))) &&
      !waiversIn(config, rule).some((other) => isDeepStrictEqual(other, waiver));
    const differs = (key: string): boolean =>
      key !== "enforcementLevel" && key !== "waivers" && !isDeepStrictEqual(old[key], kept[key]);
    const level = levelOf(rule, file, profile);
    const hasOwnLevel = level !== levelOf(rule, config, profile) && level !== levelOf(rule, {}, profile);
    return waiversIn(file, rule).some(isLost) || (!isDerived && (hasOwnLevel || Object.keys(old).some(differs)));
  });
  return lost && `its settings for ${lost.id} would be lost; give it as --config too, or delete it`;
}

/** Says how many waivers a new baseline adds, keeps and drops, by rule. */
export function accountOfBaseline(old: Config, baseline: Config): string {
  const keysIn = (config: Config): Map<string, string> =>
    new Map(
      Object.keys(config).flatMap((id) =>
        listAt(entryOf(config, id).waivers).map((one) => [JSON.stringify([id, one]), id] as const),
      ),
    );
  const [before, after] = [keysIn(old), keysIn(baseline)];
  const counted = (waivers: Map<string, string>, isCounted: (key: string) => boolean): string => {
    const ids = [...waivers].flatMap(([key, id]) => (isCounted(key) ? id : []));
    const byRule = [...groupBy(ids, (id) => id)].map(([id, { length }]) => `${id} ${length}`);
    return `${count(ids.length, "waiver")}${ids.length > 0 ? ` (${byRule.join(", ")})` : ""}`;
  };
  return `The baseline adds ${counted(after, (key) => !before.has(key))}, keeps ${counted(after, (key) => before.has(key))} and drops ${counted(before, (key) => !after.has(key))}.`;
}
