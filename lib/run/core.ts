import type { Setup } from "../config/setup";
import { Fleet } from "../fleet/fleet";
import type { Declaration } from "../fleet/identity";
import { Entries } from "../fleet/inventory/entries";
import type { Member } from "../fleet/member";
import { Block } from "../model/block";
import { freeze } from "../model/guards";
import { previousOf, type Model } from "../model/read";
import { isNew, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Context, FleetOptions, Report, Rule } from "../rule/rule";
import { isTrusted } from "../rule/validate";
import { getOrCreate } from "../util/objects";
import type { Call } from "./calls";
import { draftOf, type Draft } from "./draft";
import { Findings } from "./findings";
import { Gaps } from "./gaps";
import { Invoker } from "./invoke";
import { Lowering } from "./lowering";
import { Needs } from "./needs";
import { fleetOptionsOf } from "./rule-set";

/** Takes what a check across resources reported, with the first of its resources that is being judged, if any is. */
export type Take = (draft: Draft, declared: Resource | undefined) => void;

/** What a rule has to do for the resources of one type. */
export interface Duty {
  readonly setup: Setup;
  readonly isAlone: boolean;
  readonly isAcross: boolean;
}

const NO_DRAFTS: readonly never[] = [];

/** Invokes checks and notes what they could not read. A driver decides when, and on which resource a finding shows. */
export class Core {
  readonly fleet = new Fleet((model) => this.protect(model));
  readonly findings: Findings;
  private readonly gaps = new Gaps();
  private readonly invokers = new Map<Setup, Invoker>();
  /** The models that are in no fleet, since the change deletes them. */
  private readonly deleted = new Map<Resource, Model>();
  /** For each resource, the rules that threw on it. */
  private readonly failures = new Map<Resource, Set<string>>();
  private readonly needs = new Needs(this.fleet, this.gaps, this.deleted);
  private readonly hasOthersRules: boolean;
  fleetOptions: FleetOptions | undefined;
  private fleetFault: string | undefined;

  constructor(
    rules: readonly Rule[],
    private readonly now: Date,
  ) {
    this.findings = new Findings(
      this.fleet,
      (resource) => this.fleet.get(resource)?.model ?? this.deleted.get(resource),
      now,
    );
    this.hasOthersRules = !rules.every(isTrusted);
  }

  /** Takes the settings of the `fleet` rule, and gives its inventory. Call it before any resource is admitted. */
  share(setup: Setup): Entries {
    const { sites, profiles = [], inventory } = (this.fleetOptions = fleetOptionsOf(setup));
    if (!setup.options && setup.level !== "disabled")
      this.fleetFault = `the options of the ${setup.rule.id} rule cannot be read, so no other stack is in sight`;
    this.fleet.joinSites(sites);
    this.findings.lowering = new Lowering(profiles, this.fleet, (resource) => this.findings.namesOf(resource));
    return new Entries(inventory);
  }

  /** Adds a resource that is to be judged. */
  admit(declaration: Declaration, order?: number): Member {
    const member = this.fleet.add(declaration, false, order);
    if (this.fleetFault) this.noteUnread(member.model.resource, this.fleetFault);
    return member;
  }

  /** Notes something about a whole resource that went unchecked. */
  noteUnread(resource: Resource, why = whyUnmodelled(resource), doubtful = false): void {
    this.gaps.note(resource, { field: Block.root(resource, false), why, doubtful });
  }

  dutiesFor(setups: readonly Setup[], model: Model): Duty[] {
    return setups.flatMap((setup): Duty | [] => {
      const { rule } = setup;
      const invoker = this.invokerOf(setup);
      const hasCheck = invoker.calls.alone[model.kind].length > 0 || Boolean(rule.creation ?? rule.change);
      const isAlone = invoker.faults(model).length > 0 || (hasCheck && isAbout(rule, model));
      const isAcross = invoker.calls.looksAcross && isAbout(rule, model);
      return isAlone || isAcross ? { setup, isAlone, isAcross } : [];
    });
  }

  /** What a rule finds in one resource and in its change. */
  alone(setup: Setup, { model }: Member): readonly Draft[] {
    const { rule, options } = setup;
    const { resource } = model;
    const invoker = this.invokerOf(setup);
    let drafts = invoker.faults(model);
    if (!options || !isAbout(rule, model)) return drafts;
    for (const check of invoker.calls.alone[model.kind])
      drafts = joined(
        drafts,
        this.invoke(setup, model, (context) => check(model, context)),
      );
    if (rule.creation && isNew(resource))
      drafts = joined(
        drafts,
        this.invoke(setup, model, (context) => rule.creation?.(model, context)),
      );
    const before = rule.change && previousOf(model);
    if (!before) return drafts;
    this.protect(before);
    const found = this.invoke(setup, model, (context) => rule.change?.(model, before, context));
    return joined(
      drafts,
      found.map((draft) => asComparedWith(before.resource, draft)),
    );
  }

  /** What a rule finds in a resource that the change deletes. */
  deletion(setup: Setup, model: Model): readonly Draft[] {
    const { rule, options } = setup;
    if (!rule.deletion || !options || !isAbout(rule, model)) return NO_DRAFTS;
    this.protect(model);
    this.deleted.set(model.resource, model);
    return this.invoke(setup, model, (context) => rule.deletion?.(model, context));
  }

  /** What a rule finds between a member and the rest of the fleet. A fault of external members alone is dropped. */
  across(setup: Setup, member: Member, when: "onArrival" | "atEnd", take: Take): void {
    const { calls } = this.invokerOf(setup);
    if (!calls.looksAcross || !setup.options || !isAbout(setup.rule, member.model)) return;
    this.needs.noteLinks(setup.rule, member);
    const call: Call = (check, sum) => {
      for (const draft of this.invoke(setup, member.model, check)) {
        const declared = draft.fields.find(({ resource }) => this.fleet.get(resource)?.external === false)?.resource;
        const isGuess = this.fleet.restsOnGuess(draft.fields.map(({ resource }) => resource));
        const doubt = isGuess && {
          doubtful: "the admin cluster was assumed, from the inventory; name it in the fleet option admins",
        };
        if (declared ?? sum) take({ ...draft, ...doubt }, declared);
      }
    };
    for (const check of calls[when]) check(setup.rule, member, this.fleet, call);
  }

  /** The finding of the `not-checked` rule on a resource, if anything in it went unread. */
  unread(setup: Setup, resource: Resource): Finding[] {
    const [first, ...others] = this.gaps
      .of(resource)
      .map((gap) => ({ ...gap, fix: this.needs.membershipHint(gap.field) }));
    if (!first || !setup.options) return [];
    const drafts: Draft[] = [];
    const report: Report = (subject, message, details) => void drafts.push(draftOf(subject, message, details));
    setup.rule.unchecked?.([first, ...others], { report, options: setup.options, now: this.now });
    // It names paths and never a value, so nothing has to be withheld.
    return drafts.map((draft) => this.findings.make(setup, { ...draft, secret: undefined }, resource));
  }

  /** Whether a rule's silence on a resource proves nothing, since it threw or could not read what it needed. */
  missed(rule: string, resource: Resource): boolean {
    return this.gaps.blind(rule, resource) || this.failures.get(resource)?.has(rule) === true;
  }

  private invokerOf(setup: Setup): Invoker {
    return this.invokers.get(setup) ?? getOrCreate(this.invokers, setup, () => new Invoker(setup, this.now));
  }

  private protect(model: Model): void {
    if (this.hasOthersRules) freeze(model);
  }

  /** Runs one check on behalf of a resource, and returns what it reported. */
  private invoke(setup: Setup, judged: Model, check: (context: Context) => unknown): readonly Draft[] {
    const { drafts, reads } = this.invokerOf(setup).invoke(judged, check);
    for (const field of reads) if (field.gap) this.needs.noteGap(field, judged.resource, setup.rule.id);
    for (const draft of drafts) for (const field of draft.fields) this.gaps.explain(field);
    if (drafts.at(-1)?.thrown) getOrCreate(this.failures, judged.resource, () => new Set()).add(setup.rule.id);
    return drafts;
  }
}

function isAbout({ only }: Rule, { platform, dialect }: Model): boolean {
  return !only || ((only.platform ?? platform) === platform && (!only.ownFormats || dialect.isOwnFormat));
}

function joined(a: readonly Draft[], b: readonly Draft[]): readonly Draft[] {
  return b.length === 0 ? a : [...a, ...b];
}

function whyUnmodelled({ type, unread }: Resource): string {
  if (unread) return unread;
  return resourceType(type)
    ? "it arrived without inputs, as a resource does that is outside --target or only looked up"
    : `the pack does not know the type ${type}`;
}

/** Only an entry that was written from a state says for certain what runs. */
function asComparedWith({ entry, isState }: Resource, draft: Draft): Draft {
  if (!entry || draft.unwaivable) return draft;
  const doubtful = draft.doubtful || (!isState && "its inventory entry is not known to come from a state");
  return { ...draft, comparedWith: entry, doubtful };
}
