import { evaluatorFor } from "../api/evaluator";
import { levelOf, optionsOf, type Config } from "../config/config";
import { configureRule, type ConfiguredRule } from "../config/configured-rule";
import type { Evaluator } from "../engine/evaluator";
import { withEntries, type ResolvedConfig, type RuleSet } from "../engine/rule-set";
import { stackOf } from "../model/resource";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { getOrCreate, type Props } from "../util/objects";
import type { Sight } from "./state/stack-state";

/**
 * Holds the pack's rules with their options. Pulumi applies the configured level itself, so a rule that runs counts as
 * mandatory here, and a finding only has to say whether it is waived or doubtful.
 */
export class StackRules {
  private readonly running = new Map<Rule, ConfiguredRule>();
  private sight: Sight | undefined;
  private whole: { readonly fleet: ConfiguredRule; evaluator?: Evaluator } | undefined;

  /** `config` is empty where the SDK does not let the pack see it. Each rule's options then come with its first call. */
  constructor(
    readonly rules: RuleSet,
    private readonly config: Config,
    readonly now: Date,
  ) {
    for (const rule of rules.all)
      if (rule.id in config && levelOf(rule, config, "production") !== "disabled")
        this.add(rule, () => optionsOf(config, rule.id));
  }

  /** Notes that the rule runs, and tells whether that is news. */
  add(rule: Rule, options: () => Props): boolean {
    const { size } = this.running;
    getOrCreate(this.running, rule, () => configureRule(rule, options(), "mandatory"));
    if (size < this.running.size) this.whole = undefined;
    return size < this.running.size;
  }

  /** Puts the stacks that were read into the inventory. */
  see(sight: Sight): void {
    this.sight = sight;
    this.whole = undefined;
  }

  get(rule: Rule): ConfiguredRule {
    return rule === this.rules.fleet ? (this.whole ??= { fleet: this.fleetInSight() }).fleet : this.asGiven(rule);
  }

  /** Tells whether Pulumi may let a finding of the rule block. */
  mayBlock(rule: Rule): boolean {
    return !(rule.id in this.config) || levelOf(rule, this.config, "production") === "mandatory";
  }

  /** Tells whether Pulumi will stop the change for the finding. Where the config is out of sight, the rule's own level counts. */
  blocks({ rule, level }: Finding): boolean {
    return level === "mandatory" && levelOf(this.rules.byId(rule), this.config, "production") === "mandatory";
  }

  /** Tells whether the pack sees the level that Pulumi gives the rule. */
  knowsLevelOf(id: string): boolean {
    return id in this.config;
  }

  resolved(): ResolvedConfig {
    return this.rules.resolvedConfigOf(this.rules.all.map((rule) => this.get(rule)));
  }

  /** Advice has to pass every rule at its true level. */
  evaluator(): Evaluator {
    const atLevel = (one: ConfiguredRule): ConfiguredRule => ({
      ...one,
      level: levelOf(one.rule, this.config, "production"),
    });
    const whole = (this.whole ??= { fleet: this.fleetInSight() });
    return (whole.evaluator ??= evaluatorFor(this.rules.resolvedConfigOf(this.resolved().all.map(atLevel)), this.now));
  }

  private asGiven(rule: Rule): ConfiguredRule {
    return this.running.get(rule) ?? configureRule(rule, optionsOf(this.config, rule.id), "disabled");
  }

  private fleetInSight(): ConfiguredRule {
    const [fleet, sight] = [this.asGiven(this.rules.fleet), this.sight];
    if (!sight) return fleet;
    return withEntries(fleet, (stored) => [
      ...stored.filter(({ id }) => !sight.covered.has(stackOf(id))),
      ...sight.entries,
    ]);
  }
}
