import type { Setup } from "../config/setup";
import { AdminLinks } from "../fleet/admin-links";
import { declarationOf, stackOf, type Declaration } from "../fleet/identity";
import { Entries, withEntryAsPrevious } from "../fleet/inventory/entries";
import type { Member } from "../fleet/member";
import { readModel } from "../model/read";
import type { Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { Core, type Take } from "./core";
import type { Draft } from "./draft";
import { idleSiteNames } from "./idle-site-names";
import { whyAdrift, whyNotCompared } from "./notes";
import { fleetOptionsOf, RuleSet } from "./rule-set";

/** One arrival of a URN. */
export interface Arrival {
  readonly resource: Resource;
  /** Undefined for a resource that no rule can judge. */
  readonly member: Member | undefined;
}

/**
 * The driver for Pulumi: each resource is judged as it arrives, against those before it. A finding can only stop the
 * resource that is arriving, so it is shown there.
 */
export class Stream {
  readonly core: Core;
  private entries = new Entries([]);
  private links = new AdminLinks([], []);
  /** The running stack's own entries. They wait, since its resources are about to claim them. */
  private heldBack: Declaration[] = [];
  private hasLateEntries = false;
  private readonly arrivals = new Map<string, Arrival>();
  /** For each finding that several resources lead to, the URN that first got it. */
  private readonly madeOn = new Map<string, string>();
  private readonly toldOfGaps = new Set<Resource>();

  constructor(
    private readonly rules: RuleSet,
    now: Date,
  ) {
    this.core = new Core(rules.all, now);
  }

  /** Takes the settings of the `fleet` rule, before the first resource of the stack that has this URN. */
  share(setup: Setup, urn: string): void {
    this.entries = this.core.share(setup);
    this.links = new AdminLinks(this.entries.all, [], fleetOptionsOf(setup).admins);
    for (const entry of this.entries.unclaimed) {
      if (stackOf(entry.model.resource.id) === stackOf(urn)) this.heldBack.push(entry);
      else this.core.fleet.add(this.links.linked(entry), true);
    }
  }

  /** A URN that has come before is replaced. `whyUnread` says why a resource has no inputs. */
  arrive(given: Resource, whyUnread?: string): Arrival {
    const { fleet } = this.core;
    const earlier = this.arrivals.get(given.id);
    if (earlier) fleet.remove(earlier.resource);
    // That is all that `pulumi policy analyze` shows of a cluster which is only looked up, with `get`.
    const isBare = Object.keys(given.props).every((key) => key === "project" || key === "location");
    const model = isBare ? undefined : readModel(given);
    const member = model && this.admit(declarationOf(model));
    if (!member)
      this.core.noteUnread(
        given,
        whyUnread,
        isBare && whyUnread === undefined && resourceType(given.type) !== undefined,
      );
    const arrival = { resource: member?.model.resource ?? given, member };
    if (this.arrivals.size === 0)
      for (const entry of fleet.adrift()) this.core.noteUnread(arrival.resource, whyAdrift(entry), true);
    this.arrivals.set(given.id, arrival);
    return arrival;
  }

  /** One rule's findings on a resource, and between it and all that have arrived. */
  judge(setup: Setup, { resource, member }: Arrival): Finding[] {
    const findings: Finding[] = [];
    if (member) {
      const again = new Set<string>();
      const take: Take = (draft) => this.addShared(findings, setup, draft, resource, again);
      for (const draft of this.core.alone(setup, member)) {
        if (draft.oncePerRun) take(draft, resource);
        else findings.push(this.core.findings.make(setup, draft, resource));
      }
      this.core.across(setup, member, "onArrival", take);
      // A rehearsal, so that what the last checks will need is reported as not checked together with the rest.
      this.core.across(setup, member, "atEnd", () => undefined);
    }
    return setup.rule === this.rules.notChecked ? [...findings, ...this.tellOfGaps(setup, resource)] : findings;
  }

  /** One rule's findings that had to wait for the last resource. */
  finish(setup: Setup): Finding[] {
    const arrivals = [...this.arrivals.values()];
    if (setup.rule === this.rules.notChecked)
      return arrivals.flatMap(({ resource }) =>
        this.toldOfGaps.has(resource) ? [] : this.tellOfGaps(setup, resource),
      );
    this.admitHeldBack();
    const findings: Finding[] = [];
    const first = setup.rule === this.rules.fleet ? arrivals.find(({ member }) => member)?.member : undefined;
    for (const draft of first ? idleSiteNames(this.core, first) : [])
      this.addShared(findings, setup, draft, draft.fields[0].resource);
    for (const { resource, member } of arrivals) {
      if (!member) continue;
      const take: Take = (draft, declared) => this.addShared(findings, setup, draft, declared ?? resource);
      if (this.hasLateEntries) this.core.across(setup, member, "onArrival", take);
      this.core.across(setup, member, "atEnd", take);
    }
    return findings;
  }

  private admit(declaration: Declaration): Member {
    const own = this.entries.claim(declaration);
    for (const { model } of own) this.core.fleet.remove(model.resource);
    return this.core.admit(this.links.linked(withEntryAsPrevious(declaration, own)));
  }

  /** An entry that no resource claimed is about to be deleted, but holds its addresses while others are created. */
  private admitHeldBack(): void {
    for (const entry of this.heldBack.filter((one) => this.entries.unclaimed.has(one))) {
      this.core.fleet.add(entry, true);
      this.hasLateEntries = true;
    }
    this.heldBack = [];
  }

  /**
   * Makes a finding once, and once more when a sum outgrows its waiver. With `again`, which holds what this arrival
   * has had already, the URN that first got it gets it anew.
   */
  private addShared(findings: Finding[], setup: Setup, draft: Draft, shownOn: Resource, again?: Set<string>): void {
    const finding = this.core.findings.make(setup, draft, shownOn);
    const key = `${this.core.findings.keyOf(setup, draft)} ${finding.waiver !== undefined}`;
    const first = this.madeOn.get(key);
    if (first !== undefined && (first !== shownOn.id || !again || again.has(key))) return;
    again?.add(key);
    this.madeOn.set(key, shownOn.id);
    findings.push(finding);
  }

  private tellOfGaps(setup: Setup, resource: Resource): Finding[] {
    const member = this.core.fleet.get(resource);
    const twin = member && this.core.fleet.twins.get(member);
    if (twin) this.core.noteUnread(resource, whyNotCompared(member, twin), true);
    const findings = this.core.unread(setup, resource);
    if (findings.length > 0) this.toldOfGaps.add(resource);
    return findings;
  }
}
