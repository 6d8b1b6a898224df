import { isDeepStrictEqual } from "node:util";
import type { Evaluator } from "../engine/evaluator";
import { fieldOf } from "../findings/draft";
import type { Findings } from "../findings/findings";
import type { Site } from "../fleet/fleet";
import { Address } from "../model/address";
import type { Field } from "../model/field";
import { fullLabel } from "../model/naming";
import type { Resource } from "../model/resource";
import { parseCidr, parseIp, parseSpan, type IpRange } from "../net/ip-range";
import type { CandidateEdit } from "../rule/candidate-edit";
import type { Edit, Finding } from "../rule/finding";
import type { AddressSpace } from "../rule/rule";
import { getOrCreate } from "../util/objects";
import { Budget } from "./budget";
import { canTake, isOpenToAdvice, mayMove } from "./changeable";
import type { FieldEdit } from "./edited";
import { spaceFor, takenAround, takenEverywhere } from "./taken-addresses";
import { fieldKeyOf, keyOf, trial, type Fault } from "./trial";

/** Edits that the engine has judged. */
export interface AcceptedEdits {
  readonly changes: readonly FieldEdit[];
  /** It changes a field that is fixed at creation, in a cluster that may exist. */
  readonly onlyIfNew: boolean;
  readonly because: string | undefined;
}

/** Turns what rules propose into advice, by judging the site again with the edits made. */
export class Advisor {
  readonly budget = new Budget();
  private readonly before = new WeakMap<Site, Fault[]>();
  /** Holds the edits so far, the findings that they mend, and what stays in a site after them all. */
  private readonly offered = new Map<Resource, FieldEdit[]>();
  private readonly mended = new Set<string>();
  private readonly soFar = new WeakMap<Site, Fault[]>();
  private everywhere: readonly IpRange[] | undefined;
  private sites: Map<Resource, Site> | undefined;
  /** Holds the findings whose own edits would leave them standing. */
  readonly unmended: Finding[] = [];

  constructor(
    private readonly evaluator: () => Evaluator,
    private readonly behind: Findings,
  ) {}

  /** Call it when more resources have come into sight. */
  refresh(): void {
    this.sites = this.everywhere = undefined;
  }

  /** Gives the finding with its edits, if it has some that pass. */
  advised(finding: Finding): Finding {
    const advice = this.adviceOn(finding);
    if (!advice) return finding;
    const edits = advice.changes.map(editOf);
    const sentences = [this.sentenceOn(finding, advice, edits)];
    if (advice.onlyIfNew) sentences.push("The cluster can take that only if it is not yet created.");
    return this.behind.withEdits(finding, edits, sentences.filter(Boolean).join(" "));
  }

  adviceOn(finding: Finding): AcceptedEdits | undefined {
    try {
      return this.tryCandidates(finding);
    } catch {
      // Miswritten edits cost the advice, and never the verdict.
      this.unmended.push(finding);
      return undefined;
    }
  }

  private tryCandidates(finding: Finding): AcceptedEdits | undefined {
    const draft = this.behind.draftOf(finding);
    const candidates = draft?.edits ?? [];
    if (!draft || candidates.length === 0 || draft.secret || finding.waiver) return undefined;
    if (!candidates.every(({ field }) => isOpenToAdvice(fieldOf(field)))) return undefined;
    if (this.budget.isSpent()) return undefined;
    const site = this.siteOf(finding);
    if (!site) return undefined;
    const key = keyOf(finding.rule, draft);
    const search = candidates.find((one) => "search" in one);
    for (const changes of this.attempts(candidates, site)) {
      const verdicts = site.models.flatMap((model) => {
        const own = changes.filter(({ field }) => field.resource === model.resource);
        return own.length > 0 ? canTake(model, own, this.evaluator()) : [];
      });
      if (verdicts.length === 0 || verdicts.includes("no")) continue;
      if (this.budget.isSpent()) break;
      if (!this.passes(finding, key, site, changes, search && fieldOf(search.field))) continue;
      if (!this.agrees(key, site, changes)) continue;
      for (const change of changes) getOrCreate(this.offered, change.field.resource, () => []).push(change);
      this.mended.add(key);
      return { changes, onlyIfNew: verdicts.includes("if new"), because: search?.because };
    }
    return undefined;
  }

  siteOf(finding: Finding): Site | undefined {
    const resource = this.behind.draftOf(finding)?.fields[0].resource;
    this.sites ??= new Map(
      this.behind.fleet.allSites().flatMap((site) => site.models.map((model) => [model.resource, site] as const)),
    );
    return resource && this.sites.get(resource);
  }

  /** Yields one set of changes or, with a search, one for each value that it finds. */
  private *attempts(candidates: readonly CandidateEdit[], site: Site): Generator<FieldEdit[], void, void> {
    const certain = candidates.flatMap((one) =>
      "search" in one ? [] : { field: fieldOf(one.field), value: one.value },
    );
    const open = candidates.find((one) => "search" in one);
    if (!open) return yield certain;
    const field = fieldOf(open.field);
    if (!mayMove(this.behind.modelOf(field.resource), field)) return;
    const taken = takenAround(site, this.behind.fleet);
    const space = this.spaceFor(field);
    if (!taken || !space) return;
    // Two findings on one field get one value.
    const earlier = this.changesIn(site);
    const same = earlier.find((one) => fieldKeyOf(one.field) === fieldKeyOf(field));
    if (same) return yield [...certain, { field, value: same.value }];
    const promised = earlier.flatMap(({ value }) => addressesIn(value));
    for (const range of open.search(
      [...taken.filter((one) => one !== field.peek), ...promised, ...(space.taken ?? [])],
      space.within,
    ))
      yield [...certain, { field, value: range.toString() }];
  }

  private spaceFor({ resource, peek }: Field<unknown>): AddressSpace | undefined {
    const cluster = this.behind.modelOf(resource);
    if (!cluster || cluster.kind === "pool" || !(peek instanceof Address)) return {};
    const space = spaceFor(cluster, peek, this.evaluator().config);
    if (peek.role !== "pod range" && peek.role !== "service range") return space && {};
    return (
      space && {
        ...space,
        taken: [...(this.everywhere ??= takenEverywhere(this.behind.fleet)), ...(space.taken ?? [])],
      }
    );
  }

  private changesIn({ models }: Site): FieldEdit[] {
    return models.flatMap(({ resource }) => this.offered.get(resource) ?? []);
  }

  /** The finding goes and nothing new blocks. A value that was searched for must be free of any finding. */
  private passes(finding: Finding, key: string, site: Site, changes: FieldEdit[], searched?: Field<unknown>): boolean {
    const after = this.judge(site, changes);
    if (after.some((fault) => fault.key === key)) {
      if (!searched) this.unmended.push(finding);
      return false;
    }
    const place = searched && fieldKeyOf(searched);
    if (place && after.some((fault) => fault.draft.fields.some((field) => fieldKeyOf(field) === place))) return false;
    return addsNone(after.filter(blocks), () => getOrCreate(this.before, site, () => this.judge(site, [])));
  }

  /** The same holds when they are made together with the site's earlier edits. */
  private agrees(key: string, site: Site, changes: FieldEdit[]): boolean {
    const earlier = this.changesIn(site);
    if (earlier.length === 0) return true;
    const values = new Map(earlier.map(({ field, value }) => [fieldKeyOf(field), value]));
    const differs = ({ field, value }: FieldEdit): boolean =>
      values.has(fieldKeyOf(field)) && !isDeepStrictEqual(values.get(fieldKeyOf(field)), value);
    if (changes.some(differs)) return false;
    const after = this.judge(site, [...earlier, ...changes]);
    const faults = after.filter((fault) => blocks(fault) || this.mended.has(fault.key));
    // In a preview, a resource that came later may have spoilt an earlier edit.
    const before = (): Fault[] => this.soFar.get(site) ?? this.judge(site, earlier);
    if (after.some((fault) => fault.key === key) || !addsNone(faults, before)) return false;
    this.soFar.set(site, after);
    return true;
  }

  private judge(site: Site, changes: readonly FieldEdit[]): Fault[] {
    const faults = trial(this.evaluator(), site, changes);
    this.budget.spend(site, faults.length);
    return faults;
  }

  /** Gives nothing where the fix has named the value already. */
  private sentenceOn(finding: Finding, { changes, because }: AcceptedEdits, edits: Edit[]): string {
    const [subject] = this.behind.draftOf(finding)?.fields ?? [];
    const values = edits.map(({ value }) => (typeof value === "string" ? value : JSON.stringify(value)));
    if (changes.length === 1 && changes[0]?.field === subject) {
      const words = finding.fix.split(/[.,;]?(?:\s|$)/);
      const isNamed = because === undefined && words.includes(values[0] ?? "");
      return isNamed ? "" : `Use ${values[0]}${because ? `, ${because}` : ""}.`;
    }
    const parts = changes.map(({ field }, index) => {
      const owner = field.resource === subject?.resource ? undefined : this.behind.modelOf(field.resource);
      return `${field.path}${owner ? ` of ${fullLabel(owner)}` : ""} to ${values[index]}`;
    });
    return `Set ${parts.join(", and ")}.`;
  }
}

function editOf({ field, value }: FieldEdit): Edit {
  const { id, file } = field.resource;
  return { resource: id, path: field.path, value: field.spell(value), ...(file !== undefined && { file }) };
}

function blocks({ finding }: Fault): boolean {
  return finding.level === "mandatory";
}

function addsNone(faults: readonly Fault[], before: () => Fault[]): boolean {
  if (faults.length === 0) return true;
  const known = new Set(before().map(({ key, finding }) => `${finding.level} ${key}`));
  return faults.every(({ key, finding }) => known.has(`${finding.level} ${key}`));
}

function addressesIn(value: unknown): IpRange[] {
  if (typeof value !== "string") return Array.isArray(value) ? value.flatMap(addressesIn) : [];
  const range = parseIp(value) ?? parseCidr(value) ?? parseSpan(value);
  return range ? [range] : [];
}
