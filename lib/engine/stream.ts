import { declarationOf, type Declaration } from "../changes/identity";
import { changed } from "../changes/replacements";
import { followWiring, needsWiring } from "../changes/wiring";
import type { ConfiguredRule } from "../config/configured-rule";
import { draftOf, type DraftFinding } from "../findings/draft";
import { AdminLinks } from "../fleet/admin-links";
import type { Member } from "../fleet/member";
import { InventoryEntries, withEntryAsPrevious } from "../inventory/entries";
import { isManaged } from "../model/cluster-facts";
import { readModel } from "../model/read";
import { stackOf, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { idleSiteNames } from "./idle-site-names";
import { noteOnOldData, whyLinkIsUnknown, whyNotCompared } from "./notes";
import { RuleRunner, type Take } from "./rule-runner";
import { fleetOptionsOf, type RuleSet } from "./rule-set";

/** Pulumi may send one URN several times, and this is one of those times. */
export interface Arrival {
  readonly resource: Resource;
  /** It is undefined for a resource that no rule can judge, and for a pool that waits for its link. */
  readonly member: Member | undefined;
  /** It is set where only the end of the stack can show its parent, since Pulumi tells of dependencies no sooner. */
  readonly waiting?: { readonly declaration: Declaration; readonly order: number };
}

/**
 * Judges each of Pulumi's resources as it arrives, against those before it. A finding can only stop the resource that
 * is arriving, so it is shown there.
 */
export class Stream {
  readonly runner: RuleRunner;
  entries = new InventoryEntries([]);
  private links = new AdminLinks([], []);
  /** Holds the running stack's own entries. They wait, since its resources are about to claim them. */
  private heldBack: Declaration[] = [];
  /** Something joined the fleet or a site after the resources that it must be set against were judged. */
  private hasLateLinks = false;
  private readonly arrivals = new Map<string, Arrival>();
  /** For each finding that several resources lead to, this holds the URN that first got it. */
  private readonly madeOn = new Map<string, string>();
  private readonly toldOfGaps = new Set<Resource>();

  constructor(
    private readonly rules: RuleSet,
    private readonly now: Date,
  ) {
    this.runner = new RuleRunner(rules.all, now);
  }

  /** Takes the settings of the `fleet` rule, before the first resource of the stack that has this URN. */
  share(configured: ConfiguredRule, urn: string): void {
    this.entries = this.runner.share(configured);
    this.links = new AdminLinks(this.entries.all, [], fleetOptionsOf(configured).admins);
    for (const entry of this.entries.unclaimed) {
      if (stackOf(entry.model.resource.id) === stackOf(urn)) this.heldBack.push(entry);
      else this.runner.fleet.add(this.links.linked(entry), true);
    }
  }

  /** A URN that has come before is replaced. `whyUnread` says why a resource has no inputs. */
  arrive(given: Resource, whyUnread?: string): Arrival {
    const { fleet } = this.runner;
    const earlier = this.arrivals.get(given.id);
    if (earlier) fleet.remove(earlier.resource);
    // That is all that `pulumi policy analyze` shows of a cluster which is only looked up, with `get`.
    const isBare = Object.keys(given.props).every((key) => key === "project" || key === "location");
    const model = isBare ? undefined : readModel(given);
    const declaration = model && declarationOf(model);
    const order = fleet.nextOrder();
    const waiting = declaration && this.waitsForLink(declaration) ? { declaration, order } : undefined;
    // A pool's fingerprints hold its cluster's name, so none of its findings can be made yet.
    const member = declaration && !(waiting && model.kind === "pool") ? this.admit(declaration, order) : undefined;
    fleet.hasWaitingLinks ||= waiting !== undefined;
    if (!model)
      this.runner.noteUnread(
        given,
        whyUnread,
        isBare && whyUnread === undefined && resourceType(given.type) !== undefined,
      );
    const arrival = { resource: member?.model.resource ?? given, member, waiting };
    if (this.arrivals.size === 0)
      for (const entry of fleet.withUnknownLinks())
        this.runner.noteUnread(arrival.resource, whyLinkIsUnknown(entry), true);
    this.arrivals.set(given.id, arrival);
    return arrival;
  }

  /** Gives one rule's findings on a resource, and between it and all that have arrived. */
  judge(configured: ConfiguredRule, { resource, member, waiting }: Arrival): Finding[] {
    const findings: Finding[] = [];
    if (member) {
      const again = new Set<string>();
      const take: Take = (draft) => this.addShared(findings, configured, draft, resource, again);
      for (const draft of this.runner.alone(configured, member)) {
        if (draft.oncePerRun || waiting) take(draft, resource);
        else findings.push(this.runner.findings.make(configured, draft, resource));
      }
      this.runner.across(configured, member, "onArrival", take);
      // A rehearsal, so that what the last checks will need is reported as not checked together with the rest.
      this.runner.across(configured, member, "atEnd", () => undefined);
    }
    const isLast = configured.rule === this.rules.notChecked && !waiting;
    return isLast ? [...findings, ...this.tellOfGaps(configured, resource)] : findings;
  }

  /** Links the resources that waited, by the URNs that each link depends on. Call it before `finish`. */
  followLinks(dependenciesOf: (resource: Resource) => readonly string[]): void {
    if (!this.runner.fleet.hasWaitingLinks) return;
    this.runner.fleet.hasWaitingLinks = false;
    const arrivals = [...this.arrivals.values()].filter(({ member, waiting }) => member ?? waiting);
    const before = arrivals.flatMap(({ member, waiting, resource }) =>
      waiting ? changed(waiting.declaration, { wiredTo: dependenciesOf(resource) }) : (member ?? []),
    );
    const after = followWiring(before);
    this.links = new AdminLinks(
      [...after, ...this.entries.unclaimed],
      this.entries.all,
      this.runner.fleetOptions?.admins,
    );
    arrivals.forEach(({ resource, member, waiting }, index) => {
      const declaration = after[index];
      const lackedName = declaration?.isWiredTo && !(member?.own ?? member?.manager);
      if (!declaration || !(waiting ?? lackedName)) return;
      this.runner.fleet.remove(resource);
      const linked = this.admit(waiting ? declaration : changed(declaration, {}), waiting?.order ?? member?.order);
      if (this.toldOfGaps.has(resource)) this.toldOfGaps.add(linked.model.resource);
      this.arrivals.set(resource.id, { resource: linked.model.resource, member: linked, waiting });
    });
    this.hasLateLinks = true;
  }

  /** Gives one rule's findings that had to wait for the last resource. */
  finish(configured: ConfiguredRule): Finding[] {
    const arrivals = [...this.arrivals.values()];
    if (configured.rule === this.rules.notChecked)
      return arrivals.flatMap(({ resource }) =>
        this.toldOfGaps.has(resource) ? [] : this.tellOfGaps(configured, resource),
      );
    this.admitHeldBack();
    const findings: Finding[] = [];
    const first = configured.rule === this.rules.fleet ? arrivals.find(({ member }) => member)?.member : undefined;
    for (const draft of first ? idleSiteNames(this.runner, first) : [])
      this.addShared(findings, configured, draft, draft.fields[0].resource);
    const note = first && noteOnOldData(this.runner.tables, this.now);
    if (first && note) {
      const details = { fix: "This never blocks.", aspect: "old data", oncePerRun: true, doubtful: true };
      this.addShared(findings, configured, draftOf(first.model.root, note, details), first.model.resource);
    }
    for (const { resource, member, waiting } of arrivals) {
      if (!member) continue;
      const take: Take = (draft, declared) => this.addShared(findings, configured, draft, declared ?? resource);
      if (waiting) for (const draft of this.runner.alone(configured, member)) take(draft, resource);
      if (this.hasLateLinks) this.runner.across(configured, member, "onArrival", take);
      this.runner.across(configured, member, "atEnd", take);
    }
    return findings;
  }

  private waitsForLink({ model }: Declaration): boolean {
    // A Kubernetes object names no admin cluster, and the only one in sight is not known before the end.
    const namesNone = model.dialect.isOwnFormat && isManaged(model);
    return needsWiring(model) || namesNone;
  }

  private admit(declaration: Declaration, order?: number): Member {
    const own = this.entries.claim(declaration);
    for (const { model } of own) this.runner.fleet.remove(model.resource);
    return this.runner.admit(this.links.linked(withEntryAsPrevious(declaration, own)), order);
  }

  /** An entry that no resource claimed is about to be deleted, but holds its addresses while others are created. */
  private admitHeldBack(): void {
    for (const entry of this.heldBack.filter((one) => this.entries.unclaimed.has(one))) {
      this.runner.fleet.add(entry, true);
      this.hasLateLinks = true;
    }
    this.heldBack = [];
  }

  /**
   * Makes a finding once, and once more when a sum outgrows its waiver. With `again`, which holds what this arrival
   * has had already, the URN that first got it gets it anew.
   */
  private addShared(
    findings: Finding[],
    configured: ConfiguredRule,
    draft: DraftFinding,
    shownOn: Resource,
    again?: Set<string>,
  ): void {
    const finding = this.runner.findings.make(configured, draft, shownOn);
    const key = `${this.runner.findings.keyOf(configured, draft)} ${finding.waiver !== undefined}`;
    const first = this.madeOn.get(key);
    if (first !== undefined && (first !== shownOn.id || !again || again.has(key))) return;
    again?.add(key);
    this.madeOn.set(key, shownOn.id);
    findings.push(finding);
  }

  private tellOfGaps(configured: ConfiguredRule, resource: Resource): Finding[] {
    const member = this.runner.fleet.get(resource);
    const duplicate = member && this.runner.fleet.duplicates.get(member);
    if (duplicate) this.runner.noteUnread(resource, whyNotCompared(member, duplicate), true);
    const findings = this.runner.unread(configured, resource);
    if (findings.length > 0) this.toldOfGaps.add(resource);
    return findings;
  }
}
