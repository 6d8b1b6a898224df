import { levelOf, optionsOf, type Config, type Profile } from "../config/config";
import { setUp, type Setup } from "../config/setup";
import type { FleetOptions, Rule } from "../rule/rule";
import fleetRule from "./standing/fleet";
import notChecked from "./standing/not-checked";

/** A rule set under a config. */
export interface Settings {
  /** Every rule, the disabled ones too, in running order. */
  readonly all: readonly Setup[];
  readonly fleet: Setup;
  readonly notChecked: Setup;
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

  constructor(given: readonly Rule[]) {
    this.fleet = given.find((rule) => rule.fleet) ?? fleetRule;
    this.notChecked = given.find((rule) => rule.unchecked) ?? notChecked;
    this.all = [
      this.fleet,
      ...given.filter((rule) => rule !== this.fleet && rule !== this.notChecked),
      this.notChecked,
    ];
  }

  configure(config: Config = {}, profile: Profile = "production"): Settings {
    const setUpRule = (rule: Rule): Setup => setUp(rule, optionsOf(config, rule.id), levelOf(rule, config, profile));
    const [fleet, last] = [setUpRule(this.fleet), setUpRule(this.notChecked)];
    return { all: [fleet, ...this.all.slice(1, -1).map(setUpRule), last], fleet, notChecked: last };
  }
}

/** The settings of the `fleet` rule, which apply only while it is on and its options can be read. */
export function fleetOptionsOf({ rule, level, options }: Setup): FleetOptions {
  return (level !== "disabled" && options && rule.fleet?.(options)) || { sites: [], inventory: [] };
}
