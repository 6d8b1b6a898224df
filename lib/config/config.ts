import type { Level, Rule } from "../rule/rule";
import { didYouMean, nearest } from "../util/nearest";
import { isObject, type Props } from "../util/objects";
import { quote } from "../util/printable";
import type { ConfiguredRule } from "./configured-rule";

/**
 * This is the file that `pulumi preview --policy-pack-config` takes: for each rule id a level, or an object of options.
 */
export type Config = Props;

export const PROFILES = ["production", "lab", "audit"] as const;
export type Profile = (typeof PROFILES)[number];

export const LEVELS = ["mandatory", "advisory", "disabled"] as const;

/** Holds the one key that is no policy's: Pulumi's list of the environments that a config draws on. */
export const ENVIRONMENTS = "environments";

/** Pulumi has a fourth level, which blocks like `mandatory` when a policy cannot repair anything. */
const REMEDIATE = "remediate";

function levelIn(profile: Profile, { level, basis }: Rule): Level {
  const blocks = profile === "production" || (profile === "lab" && basis === "platform");
  return level === "mandatory" && !blocks ? "advisory" : level;
}

/** Every entry is an object with a level: the one form that all of Pulumi's commands load, for any rule id. */
export function profileConfig(rules: readonly Rule[], profile: Profile): Config {
  return Object.fromEntries(rules.map((rule) => [rule.id, { enforcementLevel: levelIn(profile, rule) }]));
}

/** Gives an entry in its object form. */
export function entryOf(config: Config, id: string): Props {
  const entry = Object.hasOwn(config, id) ? config[id] : undefined;
  return isObject(entry) ? entry : entry === undefined ? {} : { enforcementLevel: entry };
}

function levelNamed(name: unknown): Level | undefined {
  return name === REMEDIATE ? "mandatory" : LEVELS.find((level) => level === name);
}

/** A rule's own entry comes first, then `all`, then the profile. */
export function levelOf(rule: Rule, config: Config, profile: Profile): Level {
  const given = entryOf(config, rule.id).enforcementLevel ?? entryOf(config, "all").enforcementLevel;
  return levelNamed(given) ?? levelIn(profile, rule);
}

/** Gives an entry without its level. */
export function optionsOf(config: Config, id: string): Props {
  const options = { ...entryOf(config, id) };
  delete options.enforcementLevel;
  return options;
}

/**
 * Gives the config with the levels that Pulumi needs: those in which the profile differs, since Pulumi has no profiles.
 * No other level is pinned.
 */
export function forPulumi(rules: readonly Rule[], own: Config, profile: Profile, whole = own): Config {
  const config = { ...own };
  for (const rule of rules) {
    const level = levelOf(rule, whole, profile);
    const needsLevel = level !== levelOf(rule, whole, "production");
    // The object is the one form that all of Pulumi's commands load.
    if (needsLevel || rule.id in own)
      config[rule.id] = { ...(needsLevel && { enforcementLevel: level }), ...entryOf(own, rule.id) };
  }
  return config;
}

/** Gives everything in a config that is misspelt or malformed. `policies` are the ordinary ones of the same pack. */
export function configProblems(
  config: Config,
  configuredRules: readonly ConfiguredRule[],
  policies: OrdinaryPolicies = [],
): string[] {
  const options = configuredRules.flatMap(({ rule, problems }) =>
    problems.map(({ message }) => `${rule.id}: ${message}`),
  );
  return [
    ...entryProblems(
      config,
      configuredRules.map(({ rule }) => rule),
      policies,
    ),
    ...options,
  ];
}

/** Their names, or `any` where those are not known. */
export type OrdinaryPolicies = readonly string[] | "any";

/** Lists what is wrong with a config's keys and levels. */
export function entryProblems(config: Config, rules: readonly Rule[], policies: OrdinaryPolicies): string[] {
  const ids = ["all", ...rules.map(({ id }) => id), ...(policies === "any" ? [] : policies)];
  return Object.keys(config).flatMap((id) => {
    const { enforcementLevel: level, ...options } = entryOf(config, id);
    if (id === "$schema") return `"$schema" is read by Pulumi as a rule and fails; map the schema in your editor`;
    if (id === ENVIRONMENTS) return Array.isArray(config[id]) ? [] : `${id}: must be a list of names`;
    if (!ids.includes(id) && (policies !== "any" || nearest(id, ids)))
      return `${quote(id)} is no rule${didYouMean(id, ids)}`;
    if (level !== undefined && !levelNamed(level))
      return `${id}: ${quote(level)} is no level${(typeof level === "string" && didYouMean(level, LEVELS)) || `; use ${LEVELS.join(", ")}`}`;
    const strays = id === "all" ? Object.keys(options) : [];
    return strays.map((option) => `all: it carries only a level, so give ${quote(option)} to each rule`);
  });
}
