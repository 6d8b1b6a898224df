import { Block } from "../model/block";
import { readModel, type Model } from "../model/read";
import type { Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import { callAcross, callAtEnd, checkAlone, type Call } from "./calls";
import { draftOf, type Draft, type Finding } from "./finding";
import { Fleet, type Site } from "./fleet/fleet";
import type { Member } from "./fleet/links";
import { linkFields, SameResources } from "./fleet/names";
import { Gaps } from "./gaps";
import { Judge } from "./judge";
import { looksAcross, type Unchecked } from "./rule";
import type { Setup } from "./setup";

export interface RunOptions {
  readonly now: Date;
  /**
   * In Pulumi a finding can only stop the resource that is arriving, so it is shown there. Otherwise it is shown on
   * the resource whose field it names.
   */
  readonly showOnArrival: boolean;
}

/** One pass over a stream of resources: `share`, then `add` and `judge` for each resource, then `finish`. */
export class Run {
  private readonly fleet = new Fleet();
  private readonly gaps = new Gaps();
  private readonly judging: Judge;
  private readonly resources = new Set<Resource>();
  private readonly toldOfGaps = new Set<Resource>();
  private readonly byUrn = new Map<string, Resource>();
  /** The running stack's own inventory entries. They wait, since its resources are about to replace them. */
  private readonly heldBack = new SameResources<Model>();
  private readonly stillHeldBack = new Map<string, Model>();
  private lateEntries = false;
  private fleetFault: string | undefined;

  constructor(private readonly options: RunOptions) {
    this.judging = new Judge(this.fleet, this.gaps, options.now);
  }

  /** Takes the sites and inventory from the rule that carries them. Call it before adding any resource. */
  share({ rule, options }: Setup, isOfThisStack: (entry: Resource) => boolean = () => false): void {
    if (!options) this.fleetFault = `the options of the ${rule.id} rule cannot be read, so no other stack is in sight`;
    const shared = options && rule.fleet?.(options);
    this.fleet.joinSites(shared?.sites ?? []);
    for (const entry of shared?.inventory ?? []) {
      const model = readModel(entry);
      if (model && isOfThisStack(entry)) {
        this.heldBack.add(model, model);
        this.stillHeldBack.set(entry.id, model);
      } else if (model) {
        this.fleet.add(model, true);
        this.rememberUrn(entry);
      }
    }
  }

  /** A URN that has come before is replaced. */
  add(resource: Resource, model = readModel(resource)): void {
    if (!model) {
      const why = resourceType(resource.type)
        ? "it arrived without inputs, as a resource outside --target does"
        : `the pack does not know the type ${resource.type}`;
      this.addUnread(resource, why);
      return;
    }
    this.withdraw(resource, model);
    this.rememberUrn(resource);
    this.resources.add(resource);
    this.fleet.add(model);
    if (this.fleetFault) this.gaps.note(resource, model.root, this.fleetFault);
  }

  /** Counts a resource that no rule can judge, so that it is reported as not checked. */
  addUnread(resource: Resource, why: string): void {
    this.resources.add(resource);
    this.gaps.note(resource, Block.root(resource, false), why);
  }

  /** Removes what the run knows of this resource from its inventory entry or an earlier arrival. */
  withdraw(resource: Resource, model: Model): void {
    const earlier = this.byUrn.get(resource.id);
    if (earlier) {
      this.resources.delete(earlier);
      this.fleet.remove(earlier);
    }
    this.fleet.dropInventoryEntry(model);
    for (const entry of [model, ...this.heldBack.take(model)]) this.stillHeldBack.delete(entry.resource.id);
  }

  /** One rule's findings on a resource, and between it and all others added so far. */
  judge(setup: Setup, resource: Resource): Finding[] {
    const { rule, options } = setup;
    const member = this.fleet.get(resource);
    const findings = member && setup.problems.length > 0 ? this.optionFindings(setup, member.model) : [];
    if (rule.unchecked) return [...findings, ...this.gapFindings(setup, resource)];
    if (!member || !options) return findings;

    for (const draft of this.judging.run(setup, options, resource, (context) =>
      checkAlone(rule, member.model, context),
    )) {
      const finding = draft.oncePerRun
        ? this.judging.sharedFinding(setup, draft, resource, resource, true)
        : this.judging.finding(setup, draft, resource);
      if (finding) findings.push(finding);
    }
    if (!looksAcross(rule)) return findings;
    this.noteLinks(setup, member);
    callAcross(rule, member, this.fleet, this.caller(setup, member, findings, true));
    // A rehearsal, so that what the last checks will need is reported as not checked together with the rest.
    if (this.options.showOnArrival) callAtEnd(rule, member, this.fleet, this.caller(setup, member, undefined, false));
    return findings;
  }

  /** One rule's findings that had to wait for the last resource. */
  finish(setup: Setup): Finding[] {
    const { rule } = setup;
    if (rule.unchecked) {
      return [...this.resources].flatMap((one) => (this.toldOfGaps.has(one) ? [] : this.gapFindings(setup, one)));
    }
    const findings: Finding[] = [];
    if (!looksAcross(rule) || !setup.options) return findings;
    this.admitHeldBack();
    const mayHaveChanged = this.options.showOnArrival;
    if (!mayHaveChanged && !rule.finalTotals && !rule.strayPool) return findings;
    for (const resource of this.resources) {
      const member = this.fleet.get(resource);
      if (!member) continue;
      const call = this.caller(setup, member, findings, false);
      if (mayHaveChanged) this.noteLinks(setup, member);
      if (this.lateEntries) callAcross(rule, member, this.fleet, call);
      callAtEnd(rule, member, this.fleet, call);
    }
    return findings;
  }

  sites(): Site[] {
    return this.fleet.allSites();
  }

  /** A URN names one resource everywhere; a Terraform address only within its own configuration. */
  private rememberUrn(resource: Resource): void {
    if (resource.id.startsWith("urn:") && resource.file === undefined) this.byUrn.set(resource.id, resource);
  }

  /** An entry that no resource replaced is about to be deleted, but holds its addresses while others are created. */
  private admitHeldBack(): void {
    for (const model of this.stillHeldBack.values()) this.fleet.add(model, true);
    this.lateEntries ||= this.stillHeldBack.size > 0;
    this.stillHeldBack.clear();
  }

  private caller(setup: Setup, { model }: Member, findings: Finding[] | undefined, arriving: boolean): Call {
    const judged = model.resource;
    const made = new Set<string>();
    return (check, sum) => {
      for (const draft of this.judging.run(setup, setup.options ?? {}, judged, check)) {
        const declared = draft.fields.find(({ resource }) => this.resources.has(resource))?.resource;
        if (!findings || !(declared ?? sum)) continue;
        const shownOn = arriving && this.options.showOnArrival ? judged : (declared ?? judged);
        const finding = this.judging.sharedFinding(setup, draft, judged, shownOn, arriving);
        if (!finding || made.has(finding.fingerprint + finding.message)) continue;
        made.add(finding.fingerprint + finding.message);
        findings.push(finding);
      }
    };
  }

  /** A rule across resources needs each resource's links, and its addresses if it looks for clashes. */
  private noteLinks(setup: Setup, member: Member): void {
    const { model } = member;
    const { resource, parent } = model;
    this.judging.run(setup, {}, resource, () => {
      for (const field of linkFields(model)) field.need();
      if (setup.rule.clash) for (const address of model.held.entries) address.need();
    });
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
      .run(setup, setup.options, resource, (context) => setup.rule.unchecked?.([first, ...others], context))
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
