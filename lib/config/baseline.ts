import { groupBy, listAt, objectAt, textAt } from "../util/objects";
import { entryOf, levelOf, type Config, type Profile } from "./config";
import type { Finding } from "../run/finding";
import { dayOf } from "../rule/options";
import { isChangeRule, type Rule } from "../rule/rule";

const REASON = "In the baseline of";

/** The config with a waiver for each finding that has none, and with the profile's levels, since Pulumi has no profiles. */
export function withBaseline(
  rules: readonly Rule[],
  config: Config,
  profile: Profile,
  findings: readonly Finding[],
  now: Date,
): Config {
  const reason = `${REASON} ${dayOf(now)}.`;
  const open = groupBy(
    findings.filter(({ waiver }) => !waiver),
    ({ rule }) => rule,
  );
  const baseline = { ...config };
  for (const rule of rules) {
    const unique = new Map(
      open.get(rule.id)?.map((one) => [one.fingerprint, { resource: one.waiveAs, finding: one.fingerprint, reason }]),
    );
    const level = levelOf(rule, config, profile);
    if (unique.size === 0 && !(rule.id in config) && level === levelOf(rule, config, "production")) continue;
    const entry = entryOf(config, rule.id);
    // Pulumi fails on an entry without a level for a rule that the pack does not register.
    const needsLevel = isChangeRule(rule) || level !== levelOf(rule, config, "production");
    baseline[rule.id] = {
      ...(needsLevel && { enforcementLevel: level }),
      ...entry,
      ...(unique.size > 0 && { waivers: [...listAt(entry.waivers), ...unique.values()] }),
    };
  }
  return baseline;
}

/** The rules for which a config holds more than a baseline under this profile would: levels, options or waivers. */
export function rulesWithOwnSettings(rules: readonly Rule[], config: Config, profile: Profile): Rule[] {
  const isGenerated = (waiver: unknown): boolean => {
    const { reason, expires, stack } = objectAt(waiver);
    return textAt(reason)?.startsWith(REASON) === true && expires === undefined && stack === undefined;
  };
  return rules.filter((rule) => {
    const entry = entryOf(config, rule.id);
    return (
      levelOf(rule, config, profile) !== levelOf(rule, {}, profile) ||
      Object.keys(entry).some((key) => key !== "enforcementLevel" && key !== "waivers") ||
      !listAt(entry.waivers).every(isGenerated)
    );
  });
}
