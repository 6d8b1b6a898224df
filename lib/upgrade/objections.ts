import type { ConfiguredRule } from "../config/configured-rule";
import type { Evaluator } from "../engine/evaluator";
import type { DraftFinding } from "../findings/draft";
import type { Version } from "../google/version";
import { DIALECTS, type Dialect } from "../model/dialect";
import { Field } from "../model/field";
import type { Model } from "../model/read";
import type { Context, Rule } from "../rule/rule";
import { isTrusted } from "../rule/validate";
import { getOrCreate } from "../util/objects";

/** This is what a rule reported about a version that is not yet declared. */
export type Objection = DraftFinding & { readonly rule: Rule };

/** Gives a model that differs from the declared one in its version alone. */
export function onVersion<T extends Model>(model: T, version: Version, dialect: Dialect = model.dialect): T {
  // An inventory entry may be stale, which would turn each refusal of a step into a doubt.
  const resource = {
    ...model.resource,
    fate: "updated" as const,
    entry: undefined,
    previous: undefined,
    predecessor: undefined,
  };
  return { ...model, resource, dialect, version: new Field(model.version, "known", version) };
}

export function blocks(found: readonly Objection[]): boolean {
  return found.some(({ doubtful }) => !doubtful);
}

/** Asks the run's own rules about the states and the steps of a route. */
export class Objections {
  private readonly stepRules: readonly ConfiguredRule[];
  private readonly skewRules: readonly ConfiguredRule[];
  private readonly steps = new WeakMap<Model, Map<string, Objection[]>>();

  constructor(readonly evaluator: Evaluator) {
    // An organization may also limit upgrades with blocking rules of other names.
    const added = evaluator.config.all.filter(({ rule, level }) => level === "mandatory" && !isTrusted(rule));
    this.stepRules = [
      ...new Set([...evaluator.rulesWithId("upgrade-path"), ...added.filter(({ rule }) => rule.change)]),
    ];
    this.skewRules = [
      ...new Set([...evaluator.rulesWithId("version-skew"), ...added.filter(({ rule }) => rule.userOf ?? rule.poolOf)]),
    ];
  }

  /** Judges a pool beside its cluster, or a user cluster beside its admin cluster. */
  toSkew(child: Model, own: Version, parent: Model, above: Version): Objection[] {
    if (parent.kind === "pool") return [];
    const [lower, upper] = [onVersion(child, own), onVersion(parent, above)];
    const found = this.from(this.skewRules, lower, (rule, context) =>
      lower.kind === "pool" ? rule.poolOf?.(lower, upper, context) : rule.userOf?.(lower, upper, context),
    );
    return found.filter(
      ({ fields, thrown }) => thrown ?? (fields.includes(lower.version) || fields.includes(upper.version)),
    );
  }

  /** Judges one step, made with Google's own tools or else through the provider. */
  toStep(model: Model, from: Version, to: Version, throughProvider = false): Objection[] {
    const known = getOrCreate(this.steps, model, () => new Map<string, Objection[]>());
    return getOrCreate(known, `${from} ${to} ${throughProvider}`, () => {
      const dialect = throughProvider ? DIALECTS.terraform : { ...model.dialect, throughProvider };
      const [before, after] = [onVersion(model, from, dialect), onVersion(model, to, dialect)];
      return this.from(this.stepRules, after, (rule, context) => rule.change?.(after, before, context));
    });
  }

  /** A cluster that a provider manages keeps to what the API allows, wherever that leaves a choice. */
  allowsStep(model: Model, from: Version, to: Version): boolean {
    if (blocks(this.toStep(model, from, to))) return false;
    return (
      !model.dialect.throughProvider ||
      to.minorsAheadOf(from) === 1 ||
      !this.toStep(model, from, to, true).some(({ shapesRoutes }) => shapesRoutes)
    );
  }

  from(rules: readonly ConfiguredRule[], judged: Model, check: (rule: Rule, context: Context) => void): Objection[] {
    return rules.flatMap((one) =>
      this.evaluator.ask(one, judged, check).map((draft) => ({ ...draft, rule: one.rule })),
    );
  }
}
