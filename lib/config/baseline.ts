import { isDeepStrictEqual } from "node:util";
import type { Extent, Finding } from "../rule/finding";
import { dayOf } from "../rule/options";
import { runsInPulumi, type Rule } from "../rule/rule";
import { groupBy, listAt, objectAt, textAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { entryOf, levelOf, type Config, type Profile } from "./config";
import { hasExpired } from "./waivers";

const REASON = "In the baseline of";

export interface BaselineOptions {
  readonly config: Config;
  readonly profile: Profile;
  readonly now: Date;
  readonly findings: readonly Finding[];
  readonly extentOf: (finding: Finding) => Extent | undefined;
}

/**
 * The config with a waiver for each finding that has none, and with the profile's levels, since Pulumi has no
 * profiles. A finding whose waiver has expired stays open.
 */
export function withBaseline(rules: readonly Rule[], options: BaselineOptions): Config {
  const { config, profile, findings } = options;
  const open = groupBy(
    findings.filter(({ waiver, waiverExpired }) => !waiver && !waiverExpired),
    ({ rule }) => rule,
  );
  const baseline = { ...config };
  for (const rule of rules) {
    const entry = entryOf(config, rule.id);
    const waivers = withWaiversFor(open.get(rule.id) ?? [], listAt(entry.waivers), options);
    const level = levelOf(rule, config, profile);
    const isOfProfile = level !== levelOf(rule, config, "production");
    if (waivers.length === 0 && !(rule.id in config) && !isOfProfile) continue;
    baseline[rule.id] = {
      // Pulumi fails on an entry without a level for a rule that the pack does not register.
      ...((isOfProfile || !runsInPulumi(rule)) && { enforcementLevel: level }),
      ...entry,
      ...(waivers.length > 0 && { waivers }),
    };
  }
  return baseline;
}

/** One waiver for each fingerprint. That of a fault which has grown takes the place of its earlier one. */
function withWaiversFor(
  findings: readonly Finding[],
  old: readonly unknown[],
  { now, extentOf }: BaselineOptions,
): unknown[] {
  const earlier = new Map(
    old.map(objectAt).flatMap((one) => (isGenerated(one) && !one.expires ? [[one.finding, one] as const] : [])),
  );
  const replaced = new Set<unknown>();
  const added = [...groupBy(findings, ({ fingerprint }) => fingerprint)].flatMap(([finding, same]) => {
    const extents = same.flatMap((one) => extentOf(one) ?? []);
    if (extents.length === 0) return [];
    const outgrown = earlier.get(finding);
    replaced.add(outgrown);
    const covers = [...new Set([...listAt(outgrown?.covers), ...extents.flatMap((one) => one.covers)])].sort();
    const [amount] = extents.flatMap((one) => one.amount ?? []).sort((a, b) => b - a);
    return { resource: same[0].waiveAs, finding, reason: `${REASON} ${dayOf(now)}.`, covers, amount };
  });
  return [...old.filter((one) => !replaced.has(one)), ...added];
}

function isGenerated({ reason, stack }: Props): boolean {
  return textAt(reason)?.startsWith(REASON) === true && stack === undefined;
}

/** Why a file may not be replaced by a baseline made from this config, if it may not. */
export function whyIrreplaceable(
  file: Config,
  rules: readonly Rule[],
  { config, profile, now }: Pick<BaselineOptions, "config" | "profile" | "now">,
): string | undefined {
  const stray = Object.keys(file).find((key) => key !== "all" && !rules.some(({ id }) => id === key));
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
