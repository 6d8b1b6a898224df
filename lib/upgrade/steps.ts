import type { ConfiguredRule } from "../config/configured-rule";
import { statementOf } from "../findings/findings";
import { messageOf } from "../findings/message";
import { keyOf } from "../fixes/trial";
import type { Fleet } from "../fleet/fleet";
import type { KnownIssue } from "../google/known-issues/row";
import { rangeOf } from "../google/version-range";
import type { Version } from "../google/version";
import { fullLabel } from "../model/naming";
import type { NodePool } from "../model/node-pool";
import { withPreviousModel, type Model } from "../model/read";
import type { Kind } from "../model/resource-types";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { issuesOfMinor } from "./issues-of-minor";
import { blocks, onVersion, type Objection, type Objections } from "./objections";
import type { Move } from "./search";

export interface Step {
  readonly site: string;
  readonly resource: string;
  readonly file?: string;
  readonly kind: Kind;
  /** Holds the resource in words. */
  readonly label: string;
  /** These are minors. */
  readonly from: string;
  readonly to: string;
  /** This is the release of `to` to take. It is left out where the pack knows none that fits. */
  readonly version?: string;
  readonly tool: "provider" | "gkectl" | "bmctl";
  /** These pools have a version of their own, and get the cluster's new one in the same change. */
  readonly pools: readonly { readonly resource: string; readonly label: string }[];
  /** Holds what the new minor refuses, and so must change before the step. */
  readonly first: readonly Precondition[];
  /** Holds the known issues of the new minor that this resource would meet. */
  readonly avoid: readonly {
    readonly versions: string;
    readonly problem: string;
    readonly workaround?: string;
    readonly link?: string;
  }[];
  /** Holds what the rules doubt about the step. */
  readonly warnings: readonly string[];
}

interface Precondition {
  readonly rule: string;
  readonly resource: string;
  readonly path: string;
  readonly message: string;
}

/** Tells what each move of one site needs. Give it the moves in order. */
export class Steps {
  private readonly reached = new Map<Model, Version>();
  private readonly taken = new Map<Model, Version | undefined>();
  private readonly children: Map<Model | undefined, Model[]>;
  /** Holds the refusals that are not a later step's doing. */
  private readonly refused = new Set<string>();
  private readonly platformRules: readonly ConfiguredRule[];

  constructor(
    private readonly site: string,
    models: readonly Model[],
    private readonly fleet: Fleet,
    private readonly objections: Objections,
  ) {
    this.children = groupBy(models, (model) => fleet.parentOf(model));
    this.platformRules = objections.evaluator.config.all.filter(
      ({ rule, level }) => level !== "disabled" && rule.level === "mandatory" && rule.basis === "platform",
    );
  }

  of(move: Move): Step {
    const { model, from, to, pools } = move;
    const { id, file } = model.resource;
    const { refused } = this;
    if (!this.reached.has(model)) for (const key of this.refusals(model).keys()) refused.add(key);
    for (const one of [model, ...pools]) this.reached.set(one, to);
    const fresh = [...this.refusals(model)].filter(([key]) => refused.size < refused.add(key).size);
    const byMinor = (text: string): string => printable(this.withoutMadeUpPatches(text));
    const issues = this.knownIssuesOf(move);
    const version = this.releaseFor(move, issues);
    return {
      site: this.site,
      resource: id,
      ...(file !== undefined && { file }),
      kind: model.kind,
      label: printable(fullLabel(model)),
      from: from.series,
      to: to.series,
      ...(version && { version: version.toString() }),
      tool: toolFor(move, this.objections),
      pools: pools.map((pool) => ({ resource: pool.resource.id, label: printable(fullLabel(pool)) })),
      first: fresh.map(([, one]) => ({ ...one, message: byMinor(one.message) })),
      avoid: issues.map(({ versions, problem, workaround, link }) => ({
        versions,
        problem: printable(problem),
        workaround,
        link,
      })),
      warnings: [...this.objections.toStep(model, from, to), ...this.skewAround(model)].map(({ message }) =>
        byMinor(message),
      ),
    };
  }

  private versionOf(model: Model): Version | undefined {
    return this.reached.get(model) ?? model.version.peek;
  }

  private poolsOf(model: Model): NodePool[] {
    return this.children.get(model)?.filter((one) => one.kind === "pool") ?? [];
  }

  /** Gives what the platform would refuse in a resource and its pools, on the versions that they have reached. */
  private refusals(model: Model): Map<string, Precondition> {
    const reached = <T extends Model>(one: T): T => {
      const version = this.reached.get(one);
      return version ? onVersion(one, version) : one;
    };
    const own = reached(model);
    const pools = this.poolsOf(model).map(reached);
    const found = this.objections.from(this.platformRules, own, (rule, context) => {
      for (const one of [own, ...pools]) rule.resource?.(one, context);
      if (own.kind === "pool") return rule.pool?.(own, context);
      rule.cluster?.(own, context);
      for (const pool of pools) {
        rule.pool?.(pool, context);
        rule.poolOf?.(pool, own, context);
      }
    });
    return new Map(
      found.flatMap((one) => {
        const {
          rule,
          doubtful,
          fields: [subject],
        } = one;
        if (doubtful || [own, ...pools].some(({ version }) => version === subject)) return [];
        const first = {
          rule: rule.id,
          resource: subject.resource.id,
          path: printable(subject.path),
          message: messageOf({ ...statementOf(rule, one), remarks: [] }),
        };
        return [[keyOf(rule.id, one), first] as const];
      }),
    );
  }

  private skewAround(child: Model): Objection[] {
    const parent = this.fleet.parentOf(child);
    const [own, above] = [this.versionOf(child), parent && this.versionOf(parent)];
    if (!parent || !own || !above || own.series === above.series) return [];
    return this.objections.toSkew(child, own, parent, above);
  }

  /** Takes the newest release with the fewest failures that is not later than its parent's. A pool takes its cluster's. */
  private releaseFor({ model, to }: Move, met: readonly KnownIssue[]): Version | undefined {
    const { tables } = this.objections.evaluator;
    const parent = this.fleet.parentOf(model);
    const above = parent && (this.taken.has(parent) ? this.taken.get(parent) : parent.version.peek);
    const limit = above?.series === to.series && !parent?.version.sensitive ? above : undefined;
    const own = model.kind === "pool" ? [] : issuesOfMinor(tables, model, to).rows;
    const failures = (issues: readonly KnownIssue[], version: Version): number =>
      issues.filter(({ fails, versions }) => fails && rangeOf(versions).includes(version)).length;
    const [best] = tables
      .versionsOf(model.platform, to)
      .filter((one) => !limit || one.compare(limit) <= 0)
      .reverse()
      .sort((a, b) => failures(met, a) - failures(met, b) || failures(own, a) - failures(own, b));
    const version = model.kind === "pool" ? (limit ?? best) : best;
    this.taken.set(model, version);
    return version;
  }

  private knownIssuesOf({ model, from, to }: Move): KnownIssue[] {
    if (model.kind === "pool") return [];
    const { evaluator } = this.objections;
    const admin = this.fleet.parentOf(model);
    const rules = [...evaluator.rulesWithId("known-issues"), ...evaluator.rulesWithId("known-failures")];
    const { rows, releases } = issuesOfMinor(evaluator.tables, model, to);
    // The step is made with Google's own tools where the provider cannot make it.
    const dialect = { ...model.dialect, throughProvider: false };
    const before = onVersion(model, from, dialect);
    const met = releases.flatMap((release) =>
      this.objections.from(rules, model, (rule, context) => {
        const cluster = withPreviousModel(onVersion(model, release, dialect), before);
        rule.cluster?.(cluster, context);
        rule.change?.(cluster, before, context);
        if (admin && admin.kind !== "pool") rule.userOf?.(cluster, admin, context);
        for (const pool of this.poolsOf(model)) rule.poolOf?.(pool, cluster, context);
      }),
    );
    return rows.filter(
      ({ id, problem, onlyInRoutes }) =>
        onlyInRoutes ?? met.some(({ aspect, message }) => aspect === id && message.includes(problem)),
    );
  }

  /** A minor is judged as its release `.0`. */
  private withoutMadeUpPatches(text: string): string {
    return text.replace(/\b(1\.\d+)\.0(?![\d.]*\d|-gke)/g, "$1");
  }
}

function toolFor({ model, from, to }: Move, objections: Objections): Step["tool"] {
  if (!model.dialect.isOwnFormat && !blocks(objections.toStep(model, from, to, true))) return "provider";
  return model.platform === "vmware" ? "gkectl" : "bmctl";
}
