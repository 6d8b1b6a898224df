import { levelOf, optionsOf, type Config, type Profile } from "../config/config";
import { configureRule, type ConfiguredRule } from "../config/configured-rule";
import type { Inventory } from "../inventory/read";
import type { Resource } from "../model/resource";
import { InputError } from "../io/input-error";
import type { Rule } from "../rule/rule";
import { refuseIfMiswritten, trust } from "../rule/validate";
import { didYouMean } from "../util/nearest";
import { duplicates } from "../util/objects";
import { quote } from "../util/printable";
import fleetRule from "./required-rules/fleet";
import notChecked from "./required-rules/not-checked";

/** This is a set of rules with a config applied to it. */
export interface ResolvedConfig {
  /** Holds every rule, the disabled ones too, in running order. */
  readonly all: readonly ConfiguredRule[];
  readonly fleet: ConfiguredRule;
  readonly notChecked: ConfiguredRule;
  readonly rules: RuleSet;
}

/**
 * Rules as every driver takes them. Two are always among them, so that no pack can forget them: `fleet`, which runs
 * first and carries the settings that all share, and `not-checked`, which runs last and reports what went unread.
 */
export class RuleSet {
  readonly fleet: Rule;
  readonly notChecked: Rule;
  /** They are in running order. */
  readonly all: readonly Rule[];

  /** They are in the given order, with the two required rules at the end if those were missing. */
  readonly listed: readonly Rule[];

  /** Throws for a rule that is written wrongly, and for two with one id. */
  constructor(given: readonly Rule[]) {
    given.forEach(refuseIfMiswritten);
    const inPlaceOf = (own: Rule): Rule =>
      given.find(({ id, isRequired }) => isRequired && id === own.id) ?? trust(own);
    this.fleet = inPlaceOf(fleetRule);
    this.notChecked = inPlaceOf(notChecked);
    this.listed = [...given, ...[this.fleet, this.notChecked].filter((rule) => !given.includes(rule))];
    const [twice] = duplicates(this.listed, ({ id }) => id);
    if (twice)
      throw new InputError(`two rules have the id ${quote(twice[0].id)}; put a changed rule in place of the original`);
    this.all = [
      this.fleet,
      ...given.filter((rule) => rule !== this.fleet && rule !== this.notChecked),
      this.notChecked,
    ];
  }

  byId(id: string): Rule {
    return ruleAmong(this.all, id);
  }

  configure(config: Config = {}, profile: Profile = "production"): ResolvedConfig {
    const configureOne = (rule: Rule): ConfiguredRule =>
      configureRule(rule, optionsOf(config, rule.id), levelOf(rule, config, profile));
    return this.resolvedConfigOf(this.all.map(configureOne));
  }

  /** `all` holds every rule with its config, in running order. */
  resolvedConfigOf(all: readonly ConfiguredRule[]): ResolvedConfig {
    const [fleet = configureRule(this.fleet), last = configureRule(this.notChecked)] = [all[0], all.at(-1)];
    return { all, fleet, notChecked: last, rules: this };
  }
}

/** Gives the `fleet` rule with other entries in its inventory. Only the stored ones among them can make it stale. */
export function withEntries(fleet: ConfiguredRule, edit: (entries: readonly Resource[]) => Resource[]): ConfiguredRule {
  if (!fleet.options) return fleet;
  const stored = fleet.options.inventory as Inventory | undefined;
  const resources = edit(stored?.resources ?? []);
  const dates = resources.flatMap(({ entry }) => entry?.asOf ?? []);
  const [oldest] = dates.sort((a, b) => a.getTime() - b.getTime());
  const generatedAt = stored?.resources.length === 0 ? stored.generatedAt : oldest;
  return { ...fleet, options: { ...fleet.options, inventory: generatedAt && { generatedAt, resources } } };
}

export function ruleAmong(rules: readonly Rule[], id: string): Rule {
  const rule = rules.find((one) => one.id === id);
  if (rule) return rule;
  const ids = rules.map((one) => one.id);
  throw new InputError(`${quote(id)} is no rule${didYouMean(id, ids)}`);
}
