import { configureRule, type ConfiguredRule } from "../config/configured-rule";
import type { DraftFinding } from "../findings/draft";
import type { Tables } from "../google/tables";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { isAbout, type Context, type Rule } from "../rule/rule";
import { getOrCreate } from "../util/objects";
import { runBatch, type CheckResult } from "./batch";
import { Invoker } from "./invoke";
import { withEntries, type ResolvedConfig } from "./rule-set";
import { fleetSettingsOf } from "../fleet/settings";

/** Judges anything under the rules, the config and the inventory of one run. Fixes and routes are handed one. */
export class Evaluator {
  private readonly invokers = new Map<ConfiguredRule, Invoker>();
  readonly tables: Tables;
  private readonly fallbacks: readonly ConfiguredRule[];

  /** `fallbacks` answer for the ids that the run's rules lack, since what Google refuses holds all the same. */
  constructor(
    readonly config: ResolvedConfig,
    readonly now: Date,
    fallbacks: readonly Rule[],
  ) {
    this.tables = fleetSettingsOf(config.fleet).tables;
    this.fallbacks = fallbacks.map((rule) => configureRule(rule));
  }

  evaluate(resources: readonly Resource[], rules = this.config.all): CheckResult {
    return runBatch({ ...this.config, all: rules }, resources, this.now);
  }

  /** Judges a part of the fleet. The entries among the resources stand for the inventory, whose rest only costs time. */
  evaluatePart(resources: readonly Resource[], rules = this.config.all): CheckResult {
    const narrowed = withEntries(this.config.fleet, () => resources.filter(({ entry }) => entry));
    const declared = resources.filter(({ entry }) => !entry);
    return runBatch({ ...this.config, all: rules, fleet: narrowed }, declared, this.now);
  }

  /** Gives the run's rule of this id at whatever level, or none. */
  rulesWithId(id: string): ConfiguredRule[] {
    return [...this.config.all, ...this.fallbacks].filter(({ rule }) => rule.id === id).slice(0, 1);
  }

  /** Calls one check of a rule on models that are in no fleet, and gives what it reports. */
  ask(
    configured: ConfiguredRule,
    judged: Model,
    check: (rule: Rule, context: Context) => void,
  ): readonly DraftFinding[] {
    if (!configured.options || !isAbout(configured.rule, judged)) return [];
    const invoker = getOrCreate(this.invokers, configured, () => new Invoker(configured, this.now, this.tables));
    return invoker.invoke(judged, (context) => check(configured.rule, context)).drafts;
  }
}
