import { levelOf, optionsOf, type Config, type Profile } from "../config/config";
import { setUp, type Setup } from "../config/setup";
import { InputError } from "../io/input-error";
import type { Resource } from "../model/resource";
import type { FleetOptions, Rule } from "../rule/rule";
import { refuseIfMiswritten, trust } from "../rule/validate";
import { didYouMean } from "../util/nearest";
import { duplicates } from "../util/objects";
import { quote } from "../util/printable";
import fleetRule from "./standing/fleet";
import notChecked from "./standing/not-checked";

/** A rule set under a config. */
export interface Settings {
  /** Every rule, the disabled ones too, in running order. */
  readonly all: readonly Setup[];
  readonly fleet: Setup;
  readonly notChecked: Setup;
  readonly rules: RuleSet;
}

/**
 * Rules as every driver takes them. Two are always among them, so that no pack can forget them: `fleet`, which runs
 * first and carries the settings that all share, and `not-checked`, which runs last and reports what went unread.
 */
export class RuleSet {
  readonly fleet: Rule;
  readonly notChecked: Rule;
  /** In running order. */
  readonly all: readonly Rule[];

  /** In the given order, with the two at the end if they were missing. */
  readonly listed: readonly Rule[];

  /** Throws for a rule that is written wrongly, and for two with one id. */
  constructor(given: readonly Rule[]) {
    given.forEach(refuseIfMiswritten);
    this.fleet = given.find((rule) => rule.fleet) ?? trust(fleetRule);
    this.notChecked = given.find((rule) => rule.unchecked) ?? trust(notChecked);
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

  configure(config: Config = {}, profile: Profile = "production"): Settings {
    const setUpRule = (rule: Rule): Setup => setUp(rule, optionsOf(config, rule.id), levelOf(rule, config, profile));
    return this.settingsOf(this.all.map(setUpRule));
  }

  /** `all` holds a setup for each rule, in running order. */
  settingsOf(all: readonly Setup[]): Settings {
    const [fleet = setUp(this.fleet), last = setUp(this.notChecked)] = [all[0], all.at(-1)];
    return { all, fleet, notChecked: last, rules: this };
  }
}

/** The settings of the `fleet` rule, which apply only while it is on and its options can be read. */
export function fleetOptionsOf({ rule, level, options }: Setup): FleetOptions {
  return (level !== "disabled" && options && rule.fleet?.(options)) || { sites: [], inventory: [] };
}

/** The settings with an inventory of those of the resources that are entries. The rest of it would only cost time. */
export function withOnlyEntries(settings: Settings, resources: readonly Resource[]): Settings {
  const { options } = settings.fleet;
  if (!options?.inventory) return settings;
  const inventory = { ...options.inventory, resources: resources.filter(({ entry }) => entry) };
  return { ...settings, fleet: { ...settings.fleet, options: { ...options, inventory } } };
}

export function ruleAmong(rules: readonly Rule[], id: string): Rule {
  const rule = rules.find((one) => one.id === id);
  if (rule) return rule;
  throw new InputError(
    `${quote(id)} is no rule${didYouMean(
      id,
      rules.map((one) => one.id),
    )}`,
  );
}
