import { withAdvice } from "../api/check";
import { declarationOf } from "../changes/identity";
import type { Declared, Ending, Past } from "../changes/past";
import { runBatch, type CheckResult } from "../engine/batch";
import { isBare, Stream } from "../engine/stream";
import { sharedFaultOf } from "../findings/causes";
import type { DraftFinding } from "../findings/draft";
import type { Findings } from "../findings/findings";
import { entriesBehind, poolThatGrew } from "../findings/grounds";
import { Advisor } from "../fixes/advisor";
import { withObjectRead } from "../inputs/kubernetes";
import { pulumiResource } from "../inputs/pulumi/values";
import { readModel } from "../model/read";
import type { Resource, TeamList } from "../model/resource";
import type { Finding } from "../rule/finding";
import { concerns, looksAtChanges, type Rule } from "../rule/rule";
import { groupBy, once } from "../util/objects";
import { draftOnUnread, draftsOfNotes } from "./run-findings";
import type { StackRules } from "./stack-rules";
import type { Unread } from "./state/read-error";
import type { Sight } from "./state/stack-state";
import { Told } from "./told";
import { Violations, type Violation } from "./violations";

/** This is a gkeonprem resource as the end of the stack lists it. */
export interface Listed {
  readonly urn: string;
  readonly type: string;
  /** Holds the URNs that its link to its parent depends on. */
  readonly wiredTo: readonly string[];
  readonly hasServerOutputs: boolean;
}

/** Holds findings that Pulumi has not been told yet, so that they can still be thrown away. */
export interface Verdict {
  /** Holds the other stacks' entries that a blocking one rests on. */
  readonly blockingEntries: readonly Resource[];
  /** Gives those of one rule that are news, with their advice. */
  readonly tell: (rule: Rule) => Violation[];
  readonly needsDecryption?: boolean;
}

/** Judges one stack: each resource as it arrives, and then the whole change just as `check` would. */
export class StackJudge {
  private readonly declared = new Map<string, Declared & { readonly judgedBy: Set<Rule> }>();
  private readonly told = new Told();
  /** A resource hears of what was not checked once. */
  private readonly toldOfGaps = new Set<string>();
  private readonly violations: Violations;
  /** Holds the faults that several rules tell of, with the rule that has stopped the change for each. */
  private readonly stoppedBy = new Map<string, string>();
  private past: Past | undefined;
  private current: { readonly stream: Stream; readonly advisor: Advisor } | undefined;

  /** `operation` is undefined in an audit or a unit test. */
  constructor(
    private readonly rules: StackRules,
    private readonly firstUrn: string,
    private readonly operation?: "preview" | "update",
    private readonly teamList?: TeamList,
  ) {
    this.violations = new Violations(rules);
  }

  /** Starts again with what is in sight now. What has been told stays told. */
  restart(sight?: Sight): void {
    if (sight) this.rules.see(sight);
    this.past = sight?.past ?? this.past;
    this.current = undefined;
  }

  /** Gives the resource as it last arrived, unless the rule has judged that already, in which case it has come again. */
  awaiting(rule: Rule, urn: string): Declared | undefined {
    const one = this.declared.get(urn);
    return one?.judgedBy.has(rule) ? undefined : one;
  }

  arrive(declared: Declared): void {
    const { stream, advisor } = this.started();
    this.declared.set(declared.resource.id, { ...declared, judgedBy: new Set() });
    stream.arrive(this.onArrival(declared));
    advisor.refresh();
  }

  /** Tells whether a rule compares a field that is encrypted in the resource's past. */
  needsDecryption(declared: Declared): boolean {
    if (!this.past?.hasSecrets(declared)) return false;
    const evaluator = this.rules.evaluator();
    const comparing = evaluator.config.all.filter(({ rule }) => looksAtChanges(rule));
    const resource = this.withChange(declared);
    return this.past.hasSecretIdentity(declared) || evaluator.evaluatePart([resource], comparing).needsDecryption;
  }

  /** Gives the resource with its change, if it has a past. */
  withChange(declared: Declared): Resource {
    return this.ofTeam(asRead(this.past?.withChange(declared) ?? declared.resource));
  }

  judge(rule: Rule, urn: string): Verdict {
    const { stream, advisor } = this.started();
    this.declared.get(urn)?.judgedBy.add(rule);
    const findings = stream.judge(this.rules.get(rule), urn);
    const behind = stream.runner.findings;
    return {
      blockingEntries: this.blockingEntries(findings, behind),
      tell: () => {
        // What stops nothing waits for the end of a preview, where all that share its cause are known.
        const isJudgedAgain = this.operation === "preview" && stream.memberAt(urn) !== undefined;
        const mayWait = (one: Finding): boolean =>
          isJudgedAgain && this.rules.knowsLevelOf(one.rule) && !this.rules.blocks(one);
        const news = this.news(
          findings.filter((one) => !mayWait(one)),
          behind,
          true,
        );
        return this.violations.of(
          news.map((finding) => advisor.advised(finding)),
          behind,
        );
      },
    };
  }

  /** Gives false where the rule does not concern the resource, or no rule can judge it, as when it is only looked up. */
  hasJudged(rule: Rule, urn: string): boolean {
    const model = this.current?.stream.memberAt(urn)?.model;
    return model !== undefined && concerns(rule, model);
  }

  /** Gives the finding about the states that could not be read. */
  onUnread(unread: readonly Unread[], urn: string): Violation[] {
    const on = this.declared.get(urn)?.resource ?? pulumiResource(urn, "", {}, {});
    const { findings } = this.started().stream.runner;
    const notChecked = this.rules.get(this.rules.rules.notChecked);
    return this.violations.of(
      draftOnUnread(unread, on).map((draft) => findings.make(notChecked, draft, on)),
      findings,
    );
  }

  /** Tells whether the stack's past has a resource that its end does not list. */
  missesAny(listed: readonly Listed[]): boolean {
    return (this.past?.missing(new Set(listed.map(({ urn }) => urn))).length ?? 0) > 0;
  }

  conclude(listed: readonly Listed[], absenceDoubt?: string): Verdict {
    const settings = this.rules.resolved();
    const result = runBatch(
      settings,
      this.wholeChange(listed, absenceDoubt)
        .flatMap(withObjectRead)
        .map((one) => this.ofTeam(one)),
      this.rules.now,
    );
    const { behind, resources } = result;
    // By the end of an update, what it deleted has left the state, and no secret of it can be had.
    const isTooLate = this.operation === "update";
    const needsDecryption = result.needsDecryption && !isTooLate;
    const staying = new Set(listed.map(({ urn }) => urn));
    const found = result.findings.filter(
      (one) => !(isTooLate && this.isOfGaps(one, behind) && !staying.has(one.resource)),
    );
    const [first] = resources;
    // A waiver with a misspelt resource would leave its finding to block without a word.
    const blocking = [...new Set(found.flatMap((one) => (this.rules.blocks(one) ? one.rule : [])))];
    const lines = this.teamList ? behind.teamOf(this.teamList).notesOnUnused(blocking) : [];
    const allNotes = [...result.notesByKind, { kind: "team waivers", lines } as const];
    const notes = first ? draftsOfNotes(allNotes, first, this.operation !== undefined) : [];
    const all = [
      ...found.map((finding) => this.onPoolThatGrew(finding, behind)),
      ...notes.flatMap(({ rule, draft }) => behind.make(settings[rule], draft, draft.fields[0].resource)),
    ];
    const told = once(() => {
      const fresh = all.filter((finding) => !this.isOfGaps(finding, behind) || !this.toldOfGaps.has(finding.resource));
      const news = this.advised(this.news(fresh, behind, false), all, result);
      return groupBy(this.violations.of(news, behind), ({ finding }) => finding.rule);
    });
    return {
      blockingEntries: this.blockingEntries(all, behind),
      tell: ({ id }) => told().get(id) ?? [],
      needsDecryption,
    };
  }

  /** Gives its inventory entries, and the resources so far that have its parent's name, with their parents in turn. */
  relativesOf(resource: Resource): Resource[] {
    const { runner, entries } = this.started().stream;
    const model = readModel(resource);
    const name = model?.parent.peek?.name;
    const parents = name === undefined ? [] : runner.fleet.clustersNamed(name);
    const above = parents.flatMap((one) => runner.fleet.parentOf(one) ?? []);
    const own = model ? entries.ownOf(declarationOf(model)).map((entry) => entry.model) : [];
    return [...new Set([...above, ...parents, ...own])].flatMap((one) =>
      one.resource.id === resource.id && !one.resource.entry ? [] : one.resource,
    );
  }

  private started(): { readonly stream: Stream; readonly advisor: Advisor } {
    if (this.current) return this.current;
    const { rules, now } = this.rules;
    const stream = new Stream(rules, this.rules.get(rules.fleet), this.firstUrn, now, this.operation === "preview");
    for (const [urn, one] of this.declared) {
      stream.arrive(this.onArrival(one));
      // What the rules could not read of a resource that is still being judged has yet to be reported.
      if (!one.judgedBy.has(rules.notChecked)) for (const rule of one.judgedBy) stream.judge(this.rules.get(rule), urn);
    }
    return (this.current = { stream, advisor: new Advisor(() => this.rules.evaluator(), stream.runner.findings) });
  }

  private onArrival(declared: Declared): Resource {
    return this.ofTeam(
      asRead(this.past && !isBare(declared.resource) ? this.past.onArrival(declared) : declared.resource),
    );
  }

  private ofTeam(resource: Resource): Resource {
    return this.teamList ? { ...resource, teamList: this.teamList } : resource;
  }

  private wholeChange(listed: readonly Listed[], absenceDoubt: string | undefined): Resource[] {
    const byUrn = new Map(listed.map((one) => [one.urn, one]));
    const declared = [...this.declared].flatMap(([urn, { resource, ...options }]) =>
      isBare(resource) ? [] : { resource: { ...resource, wiredTo: byUrn.get(urn)?.wiredTo }, ...options },
    );
    const unread = "Pulumi did not show it to the policies, as with an imported resource";
    const unseen = listed.flatMap(({ urn, type }) =>
      this.declared.has(urn) ? [] : (this.past?.untouched(urn) ?? { ...pulumiResource(urn, type, {}, {}), unread }),
    );
    const imported = new Set(listed.flatMap(({ urn, hasServerOutputs }) => (hasServerOutputs ? urn : [])));
    // After an update, what was created has the server's outputs too.
    const ending: Ending = {
      staying: new Set(byUrn.keys()),
      absenceDoubt,
      ...(this.operation === "preview" && { imported }),
    };
    return [...(this.past?.atEnd(declared, ending) ?? declared.map(({ resource }) => resource)), ...unseen];
  }

  private onPoolThatGrew(finding: Finding, behind: Findings): Finding {
    const draft = behind.draftOf(finding);
    const pool = draft && poolThatGrew(draft);
    return pool ? behind.make(this.rules.get(this.rules.rules.byId(finding.rule)), draft, pool.resource) : finding;
  }

  private news(findings: readonly Finding[], behind: Findings, isArrival: boolean): Finding[] {
    if (findings.length === 0) return [];
    const news = this.told.news(findings, (finding) => behind.keyOfFinding(finding), isArrival);
    for (const finding of news) if (this.isOfGaps(finding, behind)) this.toldOfGaps.add(finding.resource);
    return news.filter((finding) => !this.isEcho(finding, behind));
  }

  /** Tells whether another rule has stopped the change for this very fault. */
  private isEcho(finding: Finding, behind: Findings): boolean {
    const fault = sharedFaultOf(finding, behind);
    if (fault === undefined) return false;
    if (this.rules.blocks(finding) && this.rules.knowsLevelOf(finding.rule) && !this.stoppedBy.has(fault))
      this.stoppedBy.set(fault, finding.rule);
    return (this.stoppedBy.get(fault) ?? finding.rule) !== finding.rule;
  }

  private isOfGaps(finding: Finding, behind: Findings): boolean {
    return finding.rule === this.rules.rules.notChecked.id && !behind.draftOf(finding)?.oncePerRun;
  }

  /** The edits that were told before for the same sites are worked out again, so that the new ones agree with them. */
  private advised(news: readonly Finding[], all: readonly Finding[], result: CheckResult): readonly Finding[] {
    const hasEdits = (finding: Finding): boolean => Boolean(result.behind.draftOf(finding)?.edits?.length);
    if (!news.some(hasEdits)) return news;
    const isNews = new Set(news);
    const advisor = new Advisor(() => this.rules.evaluator(), result.behind);
    const sites = new Set(news.filter(hasEdits).map((finding) => advisor.siteOf(finding)));
    const findings = [...all.filter((one) => !isNews.has(one) && sites.has(advisor.siteOf(one))), ...news];
    return withAdvice({ ...result, findings }, advisor).findings.slice(-news.length);
  }

  private blockingEntries(findings: readonly Finding[], behind: Findings): Resource[] {
    return findings
      .filter(({ level, rule }) => level === "mandatory" && this.rules.mayBlock(this.rules.rules.byId(rule)))
      .flatMap((finding): DraftFinding | [] => behind.draftOf(finding) ?? [])
      .flatMap(entriesBehind);
  }
}

function asRead(resource: Resource): Resource {
  const [read = resource] = [resource].flatMap(withObjectRead);
  return read;
}
