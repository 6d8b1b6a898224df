import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import type { Across, Alone, Call } from "./calls";
import { draftOf, type Draft, type Finding } from "./finding";
import { Fleet, type Site } from "../fleet/fleet";
import type { Member } from "../fleet/links";
import { Gaps, whyUnreadable } from "./gaps";
import { Judge } from "./judge";
import { Roster } from "./roster";
import type { Unchecked } from "../rule/rule";
import type { Setup } from "../config/setup";

export interface RunOptions {
  readonly now: Date;
  /**
   * In Pulumi a finding can only stop the resource that is arriving, so it is shown there. Otherwise it is shown on
   * the resource whose field it names.
   */
  readonly showOnArrival: boolean;
}

/** One pass over a stream of resources: `judge` each one once the roster has it, then `finish`. */
export class Run {
  private readonly fleet = new Fleet();
  private readonly gaps = new Gaps();
  readonly roster = new Roster(this.fleet, this.gaps);
  private readonly judging: Judge;
  private readonly toldOfGaps = new Set<Resource>();

  constructor(private readonly options: RunOptions) {
    this.judging = new Judge(this.fleet, this.gaps, options.now);
  }

  /** The rules' findings on a resource, and between it and all others added so far. */
  judge(setups: readonly Setup[], resource: Resource): Finding[] {
    const member = this.fleet.get(resource);
    const findings: Finding[] = [];
    for (const setup of setups) {
      const { calls, options, problems } = setup;
      if (member && problems.length > 0) findings.push(...this.optionFindings(setup, member.model));
      if (calls.tellsOfGaps) findings.push(...this.gapFindings(setup, resource));
      else if (member && options) this.judgeMember(setup, member, findings);
    }
    return findings;
  }

  /** One rule's findings that had to wait for the last resource. */
  finish(setup: Setup): Finding[] {
    const { calls } = setup;
    if (calls.tellsOfGaps) {
      return [...this.roster.resources].flatMap((one) =>
        this.toldOfGaps.has(one) ? [] : this.gapFindings(setup, one),
      );
    }
    const findings: Finding[] = [];
    if (!calls.looksAcross || !setup.options) return findings;
    this.roster.admitHeldBack();
    const mayHaveChanged = this.options.showOnArrival;
    if (!mayHaveChanged && calls.atEnd.length === 0) return findings;
    const checks = this.roster.lateEntries ? [...calls.onArrival, ...calls.atEnd] : calls.atEnd;
    for (const resource of this.roster.resources) {
      const member = this.fleet.get(resource);
      if (!member) continue;
      if (mayHaveChanged) this.noteLinks(setup, member);
      this.callAcross(setup, checks, member, findings, false);
    }
    return findings;
  }

  sites(): Site[] {
    return this.fleet.allSites();
  }

  private judgeMember(setup: Setup, member: Member, findings: Finding[]): void {
    const { calls } = setup;
    const { model } = member;
    for (const check of calls.alone[model.kind]) this.callAlone(setup, check, model, findings);
    if (calls.onChange && model.resource.previous) this.callAlone(setup, calls.onChange, model, findings);
    if (!calls.looksAcross) return;
    this.noteLinks(setup, member);
    this.callAcross(setup, calls.onArrival, member, findings, true);
    // A rehearsal, so that what the last checks will need is reported as not checked together with the rest.
    if (this.options.showOnArrival) this.callAcross(setup, calls.atEnd, member, undefined, false);
  }

  private callAlone(setup: Setup, check: Alone, model: Model, findings: Finding[]): void {
    const { resource } = model;
    for (const draft of this.judging.run(setup, resource, (context) => check(model, context))) {
      const finding = draft.oncePerRun
        ? this.judging.sharedFinding(setup, draft, resource, resource, true)
        : this.judging.finding(setup, draft, resource);
      if (finding) findings.push(finding);
    }
  }

  private callAcross(
    setup: Setup,
    checks: readonly Across[],
    member: Member,
    findings: Finding[] | undefined,
    arriving: boolean,
  ): void {
    const judged = member.model.resource;
    let made: Set<string> | undefined;
    const call: Call = (check, sum) => {
      for (const draft of this.judging.run(setup, judged, check)) {
        const declared = draft.fields.find(({ resource }) => this.roster.resources.has(resource))?.resource;
        if (!findings || !(declared ?? sum)) continue;
        const shownOn = arriving && this.options.showOnArrival ? judged : (declared ?? judged);
        const finding = this.judging.sharedFinding(setup, draft, judged, shownOn, arriving);
        if (!finding || made?.has(finding.fingerprint + finding.message)) continue;
        (made ??= new Set()).add(finding.fingerprint + finding.message);
        findings.push(finding);
      }
    };
    for (const check of checks) check(setup.rule, member, this.fleet, call);
  }

  /** A rule across resources needs each resource's links, and its addresses if it looks for clashes. */
  private noteLinks(setup: Setup, member: Member): void {
    const { model, unread } = member;
    const { resource, parent } = model;
    for (const field of setup.calls.needsAddresses ? unread.linksAndAddresses : unread.links) {
      this.gaps.note(resource, field, whyUnreadable(field), setup.rule.id);
    }
    if (resource.conditional) {
      this.gaps.note(resource, model.root, "its count or for_each means that it may not exist", setup.rule.id);
    } else if (this.fleet.links.resolveParent(member)?.ambiguous) {
      this.gaps.note(resource, parent, `${parent.path} could name more than one cluster`, setup.rule.id);
    }
  }

  private gapFindings(setup: Setup, resource: Resource): Finding[] {
    const [first, ...others]: Unchecked[] = this.gaps.of(resource);
    if (!first || !setup.options) return [];
    this.toldOfGaps.add(resource);
    return this.judging
      .run(setup, resource, (context) => setup.rule.unchecked?.([first, ...others], context))
      .map((draft) => this.judging.finding(setup, { ...draft, secret: undefined }, resource));
  }

  private optionFindings(setup: Setup, { root, resource }: Model): Finding[] {
    return setup.problems.map(({ option, message, ignored }) => {
      const fix = `Correct the config of ${setup.rule.id}${setup.options ? "" : ", which cannot run until then"}.`;
      const draft: Draft = { ...draftOf(root, message, { fix, aspect: option }), unwaivable: true };
      return this.judging.finding(ignored ? { ...setup, level: "advisory" } : setup, draft, resource);
    });
  }
}
