import knownIssuesRule from "../../../policies/versions/known-issues";
import type { Fleet } from "../../fleet/fleet";
import { fullLabel } from "../../model/naming";
import type { Model } from "../../model/read";
import type { Kind } from "../../model/resource-types";
import { runBatch } from "../../run/batch";
import type { Settings } from "../../run/rule-set";
import { groupBy } from "../../util/objects";
import { printable } from "../../util/printable";
import { knownIssues } from "../../versions/known-issues";
import { parseVersion, type Version } from "../../versions/version";
import { edited } from "../edited";
import { keyOf } from "../trial";
import { blocks, objections, onVersion, skewOf, stepOf } from "./judge";
import type { Move } from "./search";

export interface Step {
  readonly site: string;
  readonly resource: string;
  readonly file?: string;
  readonly kind: Kind;
  /** The resource in words. */
  readonly label: string;
  /** Minors, since the pack does not know every patch. */
  readonly from: string;
  readonly to: string;
  readonly tool: "provider" | "gkectl" | "bmctl";
  /** What the new minor refuses, and so must change before the step. */
  readonly first: readonly Precondition[];
  /** The known issues of the new minor that this resource would meet. */
  readonly avoid: readonly { readonly versions: string; readonly problem: string }[];
  /** What the rules doubt about the step. */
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
  private readonly children: Map<Model | undefined, Model[]>;
  /** The refusals that are not a later step's doing. */
  private readonly refused = new Set<string>();
  private readonly settings: Settings;

  constructor(
    private readonly site: string,
    models: readonly Model[],
    private readonly fleet: Fleet,
    settings: Settings,
    private readonly now: Date,
  ) {
    this.children = groupBy(models, (model) => fleet.parentOf(model));
    const all = settings.all.filter(({ rule }) => rule.level === "mandatory" && rule.basis === "platform");
    this.settings = { ...settings, all, fleet: { ...settings.fleet, level: "disabled" } };
  }

  of(move: Move): Step {
    const { model, from, to } = move;
    const { id, file } = model.resource;
    const { refused } = this;
    if (!this.reached.has(model)) for (const key of this.refusals(model).keys()) refused.add(key);
    this.reached.set(model, to);
    const fresh = [...this.refusals(model)].filter(([key]) => refused.size < refused.add(key).size);
    const byMinor = (text: string): string => printable(this.withoutMadeUpPatches(text));
    return {
      site: this.site,
      resource: id,
      ...(file !== undefined && { file }),
      kind: model.kind,
      label: printable(fullLabel(model)),
      from: from.series,
      to: to.series,
      tool: toolFor(move),
      first: fresh.map(([, one]) => ({ ...one, message: byMinor(one.message) })),
      avoid: this.knownIssuesOf(move),
      warnings: [...stepOf(model, from, to), ...this.skewAround(model)].map(({ message }) => byMinor(message)),
    };
  }

  private versionOf(model: Model): Version | undefined {
    return this.reached.get(model) ?? model.version.peek;
  }

  private poolsOf(model: Model): Model[] {
    return this.children.get(model)?.filter(({ kind }) => kind === "pool") ?? [];
  }

  /** What the platform would refuse in a resource and its pools, on the versions that they have reached. */
  private refusals(model: Model): Map<string, Precondition> {
    const resources = [model, ...this.poolsOf(model)].map((one) => {
      const version = this.reached.get(one);
      const changes = version ? [{ field: one.version, value: version.toString() }] : [];
      return { ...edited(one.resource, changes), fate: "kept" as const, previous: undefined, predecessor: undefined };
    });
    const { findings, behind } = runBatch(this.settings, resources, this.now);
    return new Map(
      findings.flatMap((finding) => {
        const { rule, resource, path, message, doubtful } = finding;
        const draft = behind.draftOf(finding);
        const subject = draft?.fields[0];
        const isOfVersion = subject && subject === behind.modelOf(subject.resource)?.version;
        if (!draft || doubtful || isOfVersion || rule === this.settings.notChecked.rule.id) return [];
        return [[keyOf(rule, draft), { rule, resource, path, message }] as const];
      }),
    );
  }

  private skewAround(model: Model): ReturnType<typeof skewOf> {
    const pairs = [[model, this.fleet.parentOf(model)], ...this.poolsOf(model).map((pool) => [pool, model])];
    return pairs.flatMap(([child, parent]) => {
      const [own, above] = [child && this.versionOf(child), parent && this.versionOf(parent)];
      if (!child || !parent || !own || !above || own.series === above.series) return [];
      return skewOf(child, own, parent, above).map((one) => ({
        ...one,
        message: `${fullLabel(child)}: ${one.message}`,
      }));
    });
  }

  /** The rule is asked about each release of the minor that the table of known issues names. */
  private knownIssuesOf({ model, from, to }: Move): Step["avoid"] {
    if (model.kind === "pool") return [];
    const admin = this.fleet.parentOf(model);
    const rows = knownIssues.rows.filter(({ platform }) => platform === model.platform);
    const named = rows.flatMap(({ versions }) => versions.match(/[\d.]+(?:-gke\.\d+)?/g) ?? []);
    const releases = [...new Set(named)].flatMap(
      (text) => (text.startsWith(`${to.series}.`) && parseVersion(text)) || [],
    );
    const found = [to, ...releases].flatMap((release) =>
      objections((context) => {
        const cluster = onVersion(model, release);
        knownIssuesRule.cluster?.(cluster, context);
        knownIssuesRule.change?.(cluster, onVersion(model, from), context);
        if (admin && admin.kind !== "pool") knownIssuesRule.userOf?.(cluster, admin, context);
        for (const pool of this.poolsOf(model))
          if (pool.kind === "pool") knownIssuesRule.poolOf?.(pool, cluster, context);
      }),
    );
    return rows
      .filter((row) => found.some(({ aspect, message }) => aspect === row.versions && message.includes(row.problem)))
      .map(({ versions, problem }) => ({ versions, problem }));
  }

  /** A minor is judged as its release `.0`. */
  private withoutMadeUpPatches(text: string): string {
    return text.replace(/\b(1\.\d+)\.0(?![\d.]*\d|-gke)/g, "$1");
  }
}

function toolFor({ model, from, to }: Move): Step["tool"] {
  if (!model.dialect.isOwnFormat && !blocks(stepOf(model, from, to, true))) return "provider";
  return model.platform === "vmware" ? "gkectl" : "bmctl";
}
