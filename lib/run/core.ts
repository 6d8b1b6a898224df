import type { Setup } from "../config/setup";
import { Fleet } from "../fleet/fleet";
import type { Declaration } from "../fleet/identity";
import { Entries } from "../fleet/inventory/entries";
import { unreadAddresses, type Member } from "../fleet/member";
import { Address } from "../model/address";
import { Block } from "../model/block";
import { Field, watchReads } from "../model/field";
import { label } from "../model/naming";
import { previousOf, type Model } from "../model/read";
import { isNew, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Context, Report, Rule } from "../rule/rule";
import { getOrCreate } from "../util/objects";
import { callsOf, type Call, type Calls } from "./calls";
import { draftOf, type Draft } from "./draft";
import { Findings } from "./findings";
import { Gaps, whyUnreadable } from "./gaps";
import { fleetOptionsOf } from "./rule-set";

/** Takes what a check across resources reported, with the first of its resources that is being judged, if any is. */
export type Take = (draft: Draft, declared: Resource | undefined) => void;

const NO_DRAFTS: readonly never[] = [];

/** Invokes checks and notes what they could not read. A driver decides when, and on which resource a finding shows. */
export class Core {
  readonly fleet = new Fleet();
  readonly findings: Findings;
  private readonly gaps = new Gaps();
  private readonly calls = new Map<Rule, Calls>();
  /** The models that are in no fleet, since the change deletes them. */
  private readonly deleted = new Map<Resource, Model>();
  private fleetFault: string | undefined;
  private drafts: Draft[] | undefined;

  constructor(private readonly now: Date) {
    this.findings = new Findings((resource) => this.fleet.get(resource)?.model ?? this.deleted.get(resource), now);
  }

  /** Takes the settings of the `fleet` rule, and gives its inventory. Call it before any resource is admitted. */
  share(setup: Setup): Entries {
    const { sites, inventory } = fleetOptionsOf(setup);
    if (!setup.options && setup.level !== "disabled")
      this.fleetFault = `the options of the ${setup.rule.id} rule cannot be read, so no other stack is in sight`;
    this.fleet.joinSites(sites);
    return new Entries(inventory);
  }

  /** Adds a resource that is to be judged. */
  admit(declaration: Declaration): Member {
    const member = this.fleet.add(declaration);
    if (this.fleetFault) this.noteUnread(member.model.resource, this.fleetFault);
    return member;
  }

  /** Notes something about a whole resource that went unchecked. */
  noteUnread(resource: Resource, why = whyUnmodelled(resource), doubtful = false): void {
    this.gaps.note(resource, { field: Block.root(resource, false), why, doubtful });
  }

  /** What a rule finds in one resource and in its change. */
  alone(setup: Setup, { model }: Member): readonly Draft[] {
    const { rule, options, problems } = setup;
    const { resource } = model;
    let drafts: readonly Draft[] = problems.length > 0 ? optionDrafts(setup, model) : NO_DRAFTS;
    if (!options) return drafts;
    for (const check of this.callsOf(rule).alone[model.kind])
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
    const found = this.invoke(setup, model, (context) => rule.change?.(model, before, context));
    return joined(
      drafts,
      found.map((draft) => asComparedWith(before.resource, draft)),
    );
  }

  /** What a rule finds in a resource that the change deletes. */
  deletion(setup: Setup, model: Model): readonly Draft[] {
    const { rule, options } = setup;
    if (!rule.deletion || !options) return NO_DRAFTS;
    this.deleted.set(model.resource, model);
    return this.invoke(setup, model, (context) => rule.deletion?.(model, context));
  }

  /** What a rule finds between a member and the rest of the fleet. A fault of external members alone is dropped. */
  across(setup: Setup, member: Member, when: "onArrival" | "atEnd", take: Take): void {
    const calls = this.callsOf(setup.rule);
    if (!calls.looksAcross || !setup.options) return;
    this.noteLinks(setup.rule, member);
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
    const [first, ...others] = this.gaps.of(resource);
    if (!first || !setup.options) return [];
    const drafts: Draft[] = [];
    const report: Report = (subject, message, details) => void drafts.push(draftOf(subject, message, details));
    setup.rule.unchecked?.([first, ...others], { report, options: setup.options, now: this.now });
    // It names paths and never a value, so nothing has to be withheld.
    return drafts.map((draft) => this.findings.make(setup, { ...draft, secret: undefined }, resource));
  }

  private callsOf(rule: Rule): Calls {
    return this.calls.get(rule) ?? getOrCreate(this.calls, rule, () => callsOf(rule));
  }

  private readonly report: Report = (subject, message, details) => {
    (this.drafts ??= []).push(draftOf(subject, message, details));
  };

  /** Runs one check on behalf of a resource, and returns what it reported. */
  private invoke({ rule, options = {} }: Setup, judged: Model, check: (context: Context) => void): readonly Draft[] {
    this.drafts = undefined;
    const reads = watchReads(() => check({ report: this.report, options, now: this.now }));
    for (const field of reads) if (field.gap) this.noteGap(field, judged.resource, rule.id);
    const drafts: readonly Draft[] = this.drafts ?? NO_DRAFTS;
    for (const draft of drafts) {
      // An address hides itself when printed. Anything else that the check read may be in its message, in some form.
      draft.secret ??= reads.find(({ gap, peek }) => !gap && !(peek instanceof Address));
      for (const field of draft.fields) this.gaps.explain(field);
    }
    return drafts;
  }

  /** What cannot be read in an external member or a previous state counts against the resource that needed it. */
  private noteGap(field: Field<unknown>, judged: Resource, rule: string): void {
    const { resource } = field;
    const owner = this.fleet.get(resource);
    const why = whyUnreadable(field);
    if (owner?.external === false || this.deleted.has(resource)) {
      this.gaps.note(resource, { field, why }, rule);
    } else if (owner) {
      const where = resource.entry ? "the inventory entry of" : "the forgotten";
      this.gaps.note(judged, { field, why: `${why} in ${where} ${label(owner.model)}` }, rule);
    } else if (resource.entry) {
      this.gaps.note(judged, { field, why: `${why} in its inventory entry`, doubtful: !resource.isState }, rule);
    } else if (field.gap === "secret" || field.gap === "unknown") {
      this.gaps.note(judged, { field, why: `${why} in the previous state` }, rule);
    }
  }

  /** A rule across resources needs each resource's links, and its addresses if it looks for clashes. */
  private noteLinks({ id, clash }: Rule, member: Member): void {
    const { resource, root, parent } = member.model;
    for (const field of clash ? [...member.unreadLinks, ...unreadAddresses(member)] : member.unreadLinks) {
      this.gaps.note(resource, { field, why: whyUnreadable(field) }, id);
    }
    if (clash) for (const field of this.fleet.unreadNear(member)) this.noteGap(field, resource, id);
    if (resource.conditional) {
      this.gaps.note(resource, { field: root, why: "its count or for_each means that it may not exist" }, id);
    } else if (member.admin && !member.admin.name) {
      const why = "its file names no admin cluster, and several are in sight; name its own in the fleet option admins";
      this.gaps.note(resource, { field: root, why }, id);
    } else if (this.fleet.links.isAmbiguous(member)) {
      this.gaps.note(
        resource,
        { field: parent, why: `${parent.path || "its link to its admin cluster"} could name more than one cluster` },
        id,
      );
    }
  }
}

function joined(a: readonly Draft[], b: readonly Draft[]): readonly Draft[] {
  return b.length === 0 ? a : [...a, ...b];
}

function whyUnmodelled({ type, unread }: Resource): string {
  if (unread) return unread;
  return resourceType(type)
    ? "it arrived without inputs, as a resource outside --target does"
    : `the pack does not know the type ${type}`;
}

/** Only an entry that was written from a state says for certain what runs. */
function asComparedWith({ entry, isState }: Resource, draft: Draft): Draft {
  if (!entry) return draft;
  const doubtful = draft.doubtful || (!isState && "its inventory entry is not known to come from a state");
  return { ...draft, comparedWith: entry, doubtful };
}

function optionDrafts({ rule, options, problems }: Setup, { root }: Model): Draft[] {
  const fix = `Correct the config of ${rule.id}${options ? "" : ", which cannot run until then"}.`;
  return problems.map(({ option, message, ignored }) => ({
    ...draftOf(root, message, { fix, aspect: option, doubtful: ignored }),
    unwaivable: true,
  }));
}
