import type { Level, Rule } from "../rule/rule";
import { didYouMean } from "../util/nearest";
import { isObject, type Props } from "../util/objects";
import { quote } from "../util/printable";
import type { Setup } from "./setup";

/** The file that `pulumi preview --policy-pack-config` takes: for each rule id a level, or an object of options. */
export type Config = Props;

export const PROFILES = ["production", "lab", "audit"] as const;
export type Profile = (typeof PROFILES)[number];

export const LEVELS = ["mandatory", "advisory", "disabled"] as const;

/** Pulumi has a fourth level, which blocks like `mandatory` when a policy cannot repair anything. */
const REMEDIATE = "remediate";

export function levelIn(profile: Profile, { level, basis }: Rule): Level {
  const blocks = profile === "production" || (profile === "lab" && basis === "platform");
  return level === "mandatory" && !blocks ? "advisory" : level;
}

/** Every entry is an object with a level: the one form that all of Pulumi's commands load, for any rule id. */
export function profileConfig(rules: readonly Rule[], profile: Profile): Config {
  return Object.fromEntries(rules.map((rule) => [rule.id, { enforcementLevel: levelIn(profile, rule) }]));
}

/** An entry in its object form. */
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

/** An entry without its level. */
export function optionsOf(config: Config, id: string): Props {
  const options = { ...entryOf(config, id) };
  delete options.enforcementLevel;
  return options;
}

/** Everything in a config that is misspelt or malformed. */
export function configProblems(config: Config, setups: readonly Setup[]): string[] {
  const ids = ["all", ...setups.map(({ rule }) => rule.id)];
  const entries = Object.keys(config).flatMap((id) => {
    const { enforcementLevel: level, ...options } = entryOf(config, id);
    if (id === "$schema") return `"$schema" is read by Pulumi as a rule and fails; map the schema in your editor`;
    if (!ids.includes(id)) return `${quote(id)} is no rule; ${didYouMean(id, ids)}`;
    if (level !== undefined && !levelNamed(level)) {
      const hint = typeof level === "string" ? didYouMean(level, LEVELS) : `use ${LEVELS.join(", ")}`;
      return `${id}: ${quote(level)} is no level; ${hint}`;
    }
    const strays = id === "all" ? Object.keys(options) : [];
    return strays.map((option) => `all: it carries only a level, so give ${quote(option)} to each rule`);
  });
  const options = setups.flatMap(({ rule, problems }) => problems.map(({ message }) => `${rule.id}: ${message}`));
  return [...entries, ...options];
}
