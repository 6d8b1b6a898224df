import type { Declaration } from "../changes/identity";
import type { ConfiguredRule } from "../config/configured-rule";
import { type DraftFinding } from "../findings/draft";
import { Findings } from "../findings/findings";
import { ProfileOverrides } from "../findings/profile-overrides";
import { Fleet } from "../fleet/fleet";
import type { Member } from "../fleet/member";
import { fleetSettingsOf, type FleetSettings } from "../fleet/settings";
import { OWN_TABLES } from "../google/tables";
import { InventoryEntries } from "../inventory/entries";
import { Block } from "../model/block";
import { freeze } from "../model/guards";
import { previousOf, type Model } from "../model/read";
import { isNew, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import { unreadableInputs } from "../model/parts";
import type { Finding } from "../rule/finding";
import { isAbout, type Context, type Rule } from "../rule/rule";
import { isTrusted } from "../rule/validate";
import { getOrCreate } from "../util/objects";
import type { Call } from "./calls";
import { Invoker } from "./invoke";
import { draftOnUnchecked } from "./required-rules/not-checked";
import { UncheckedFields } from "./unchecked-fields";

/** Takes what a check across resources reported, with the first of its resources that is being judged, if any is. */
export type Take = (draft: DraftFinding, declared: Resource | undefined) => void;

/** Holds what a rule has to do for the resources of one type. */
export interface ApplicableRule {
  readonly configured: ConfiguredRule;
  readonly isAlone: boolean;
  readonly isAcross: boolean;
}

const NO_DRAFTS: readonly never[] = [];

/** Invokes checks and notes what they could not read. A driver decides when, and on which resource a finding shows. */
export class RuleRunner {
  readonly fleet = new Fleet((model) => this.protect(model));
  readonly findings: Findings;
  private readonly invokers = new Map<ConfiguredRule, Invoker>();
  /** Holds the models that are in no fleet, since the change deletes them. */
  private readonly deleted = new Map<Resource, Model>();
  /** For each resource, this holds the rules that threw on it. */
  private readonly failures = new Map<Resource, Set<string>>();
  readonly unchecked = new UncheckedFields(this.fleet, this.deleted);
  readonly passedOver: { rule: string; why: string; model: Model }[] = [];
  private readonly hasOthersRules: boolean;
  settings: FleetSettings | undefined;
  tables = OWN_TABLES;
  private fleetFault: string | undefined;

  constructor(
    rules: readonly Rule[],
    private readonly now: Date,
  ) {
    this.findings = new Findings(
      this.fleet,
      (resource) => this.fleet.get(resource)?.model ?? this.deleted.get(resource),
      now,
      rules.map(({ id }) => id),
    );
    this.hasOthersRules = !rules.every(isTrusted);
  }

  /** Takes the settings of the `fleet` rule, and gives its inventory. Call it before any resource is admitted. */
  share(configured: ConfiguredRule): InventoryEntries {
    const { sites, profiles, inventory, tables, teamWaivers } = (this.settings = fleetSettingsOf(configured));
    if (!configured.options && configured.level !== "disabled")
      this.fleetFault = `the options of the ${configured.rule.id} rule cannot be read, so no other stack is in sight`;
    this.tables = tables;
    this.fleet.joinSites(sites);
    this.findings.fleetRule = configured;
    this.findings.teamLimits = teamWaivers;
    this.findings.overrides = new ProfileOverrides(profiles, this.fleet, (resource) => this.findings.namesOf(resource));
    return new InventoryEntries(inventory);
  }

  /** Adds a resource that is to be judged. */
  admit(declaration: Declaration): Member {
    const member = this.fleet.add(declaration);
    if (this.fleetFault) this.noteUnread(member.model.resource, this.fleetFault);
    return member;
  }

  /** Notes something about a whole resource that went unchecked. */
  noteUnread(resource: Resource, why = whyUnmodelled(resource), doubtful = false): void {
    this.unchecked.add(resource, { field: Block.root(resource), why, doubtful });
  }

  applicableRules(configuredRules: readonly ConfiguredRule[], model: Model): ApplicableRule[] {
    return configuredRules.flatMap((configured): ApplicableRule | [] => {
      const { rule } = configured;
      const invoker = this.invokerOf(configured);
      const hasCheck = invoker.calls.alone[model.kind].length > 0 || Boolean(rule.creation ?? rule.change);
      const isAlone = invoker.faults(model).length > 0 || (hasCheck && isAbout(rule, model));
      const isAcross = invoker.calls.looksAcross && isAbout(rule, model);
      return isAlone || isAcross ? { configured, isAlone, isAcross } : [];
    });
  }

  /** Gives what a rule finds in one resource and in its change. */
  alone(configured: ConfiguredRule, { model }: Member): readonly DraftFinding[] {
    const { rule, options } = configured;
    const { resource } = model;
    const invoker = this.invokerOf(configured);
    const drafts = [...invoker.faults(model)];
    if (!options || !isAbout(rule, model)) return drafts;
    const run = (check: (context: Context) => unknown, settle = (draft: DraftFinding) => draft): void => {
      for (const draft of this.invoke(configured, model, check)) drafts.push(settle(draft));
    };
    for (const check of invoker.calls.alone[model.kind]) run((context) => check(model, context));
    if (rule.creation && isNew(resource))
      run(
        (context) => rule.creation?.(model, context),
        (draft) => asResting(resource, draft),
      );
    if (!rule.change) return drafts;
    const before = previousOf(model);
    if (before) {
      this.protect(before);
      run(
        (context) => rule.change?.(model, before, context),
        (draft) => asComparedWith(before.resource, draft),
      );
    } else if (resource.previousUnread) {
      this.unchecked.add(resource, { field: model.root, why: resource.previousUnread }, rule.id);
    }
    return drafts;
  }

  /** Gives what a rule finds in a resource that the change deletes. */
  deletion(configured: ConfiguredRule, model: Model): readonly DraftFinding[] {
    const { rule, options } = configured;
    if (!rule.deletion || !options || !isAbout(rule, model)) return NO_DRAFTS;
    this.protect(model);
    this.deleted.set(model.resource, model);
    return this.invoke(configured, model, (context) => rule.deletion?.(model, context)).map((draft) =>
      asResting(model.resource, draft),
    );
  }

  /**
   * Gives what a rule finds between a member and the rest of the fleet. A fault of external members alone is dropped.
   */
  across(configured: ConfiguredRule, member: Member, when: "onArrival" | "atEnd", take: Take): void {
    const { calls } = this.invokerOf(configured);
    if (!calls.looksAcross || !configured.options || !isAbout(configured.rule, member.model)) return;
    this.unchecked.addLinks(configured.rule, member);
    const call: Call = (check, compared) => {
      for (const draft of this.invoke(configured, member.model, check)) {
        const declared = draft.fields.find(({ resource }) => this.fleet.get(resource)?.external === false)?.resource;
        const isGuess = this.fleet.restsOnGuess(draft.fields.map(({ resource }) => resource));
        const doubt = isGuess && {
          doubtful: "the admin cluster was assumed, from the inventory; name it in the fleet option admins",
        };
        // A sum belongs to its cluster, even when only another resource is new.
        if (declared ?? compared.sum) take({ ...draft, ...doubt, compared }, declared);
      }
    };
    for (const check of calls[when]) check(configured.rule, member, this.fleet, call);
  }

  /** Gives the finding of the `not-checked` rule on a resource, if anything in it went unread. */
  unread(configured: ConfiguredRule, resource: Resource): Finding[] {
    const [first, ...others] = this.unchecked.of(resource);
    if (!first || !configured.options) return [];
    // Which inputs are needed depends on the rules of the run, and a fingerprint must not.
    const model = this.findings.modelOf(resource);
    const inputs = model ? unreadableInputs(model) : [];
    const more = { hashed: inputs.length > 0 ? inputs : [Block.root(resource)], unchecked: [first, ...others] };
    // It names paths and never a value, so nothing has to be withheld.
    return [
      this.findings.make(configured, { ...draftOnUnchecked([first, ...others]), ...more, secret: undefined }, resource),
    ];
  }

  /** Tells whether a rule's silence on a resource proves nothing, since it threw or could not read what it needed. */
  missed(rule: string, resource: Resource): boolean {
    return this.unchecked.affects(rule, resource) || this.failures.get(resource)?.has(rule) === true;
  }

  hasUnchecked(resource: Resource): boolean {
    return this.unchecked.of(resource).length > 0 || this.failures.has(resource);
  }

  private invokerOf(configured: ConfiguredRule): Invoker {
    return (
      this.invokers.get(configured) ??
      getOrCreate(
        this.invokers,
        configured,
        () =>
          new Invoker(configured, this.now, this.tables, {
            parentOf: (model) => this.fleet.parentOf(model),
            passOver: (model, why) => this.passedOver.push({ rule: configured.rule.id, why, model }),
          }),
      )
    );
  }

  private protect(model: Model): void {
    if (this.hasOthersRules) freeze(model);
  }

  /** Runs one check on behalf of a resource, and returns what it reported. */
  private invoke(
    configured: ConfiguredRule,
    judged: Model,
    check: (context: Context) => unknown,
  ): readonly DraftFinding[] {
    const { drafts: all, reads } = this.invokerOf(configured).invoke(judged, check);
    const drafts =
      all.length > 0
        ? all.filter(({ unlessReported, fields }) => !(unlessReported && this.unchecked.isReported(fields[0])))
        : all;
    for (const field of reads) if (field.gap) this.unchecked.addRead(field, judged.resource, configured.rule.id);
    for (const draft of drafts) for (const field of draft.fields) this.unchecked.markReported(field);
    if (drafts.at(-1)?.thrown) getOrCreate(this.failures, judged.resource, () => new Set()).add(configured.rule.id);
    return drafts;
  }
}

function whyUnmodelled({ type, unread }: Resource): string {
  if (unread) return unread;
  return resourceType(type)
    ? "it arrived without inputs, as a resource does that is outside --target or only looked up"
    : `the pack does not know the type ${type}`;
}

/** What rests on the resource's change is no more certain than that is. */
function asResting({ changeDoubt }: Resource, draft: DraftFinding): DraftFinding {
  return draft.unwaivable ? draft : { ...draft, isOfChange: true, doubtful: changeDoubt ?? draft.doubtful };
}

/** Only an entry that was written from a state says for certain what runs. */
function asComparedWith(previous: Resource, draft: DraftFinding): DraftFinding {
  const { entry, isState } = previous;
  if (draft.unwaivable) return draft;
  if (!entry) return { ...asResting(previous, draft), previous };
  const doubtful = draft.doubtful || (!isState && "its inventory entry is not known to come from a state");
  return { ...draft, isOfChange: true, comparedWith: entry, doubtful };
}
