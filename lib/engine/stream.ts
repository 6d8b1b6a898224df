import { declarationOf, type Declaration } from "../changes/identity";
import { MAY_BE_IMPORTED } from "../changes/past";
import { needsWiring } from "../changes/wiring";
import type { ConfiguredRule } from "../config/configured-rule";
import type { DraftFinding } from "../findings/draft";
import { AdminLinks } from "../fleet/admin-links";
import type { Member } from "../fleet/member";
import { InventoryEntries, withOwnEntry } from "../inventory/entries";
import { isManaged } from "../model/cluster-facts";
import { readModel } from "../model/read";
import { stackOf, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { RuleRunner } from "./rule-runner";
import type { RuleSet } from "./rule-set";
import { fleetSettingsOf } from "../fleet/settings";

interface Arrival {
  readonly resource: Resource;
  /** It is undefined for a resource that no rule can judge, and for a pool that waits for its link. */
  readonly member: Member | undefined;
  /** Only the end of the stack can show its parent, since Pulumi tells of dependencies no sooner. */
  readonly isWaiting: boolean;
}

/**
 * Judges each of Pulumi's resources as it arrives, against those before it, so that a finding can still stop it. What
 * needs the whole stack is left to a batch at its end.
 */
export class Stream {
  readonly runner: RuleRunner;
  readonly entries: InventoryEntries;
  private readonly links: AdminLinks;
  private readonly arrivals = new Map<string, Arrival>();

  /** `urn` is that of any resource of the stack. A preview makes nothing, so there a finding can wait to be whole. */
  constructor(
    private readonly rules: RuleSet,
    fleet: ConfiguredRule,
    urn: string,
    now: Date,
    private readonly isPreview = false,
  ) {
    this.runner = new RuleRunner(rules.all, now);
    this.entries = this.runner.share(fleet);
    this.links = new AdminLinks(this.entries.all, [], fleetSettingsOf(fleet).admins);
    // The running stack's own entries stay out, since its resources are about to claim them.
    for (const entry of this.entries.all)
      if (stackOf(entry.model.resource.id) !== stackOf(urn)) this.runner.fleet.add(this.links.linked(entry), true);
  }

  /** A URN that has come before is replaced. */
  arrive(given: Resource): void {
    const earlier = this.arrivals.get(given.id);
    if (earlier) this.runner.fleet.remove(earlier.resource);
    const model = isBare(given) ? undefined : readModel(given);
    const declaration = model && declarationOf(model);
    const isWaiting = declaration !== undefined && waitsForLink(declaration);
    // A pool's fingerprints hold its cluster's name, so none of its findings can be made yet.
    const member = declaration && !(isWaiting && model.kind === "pool") ? this.admit(declaration) : undefined;
    this.runner.fleet.hasWaitingLinks ||= isWaiting;
    if (!model) this.runner.noteUnread(given, undefined, isBare(given) && resourceType(given.type) !== undefined);
    this.arrivals.set(given.id, { resource: member?.model.resource ?? given, member, isWaiting });
  }

  memberAt(urn: string): Member | undefined {
    return this.arrivals.get(urn)?.member;
  }

  /** Gives one rule's findings on a resource, and between it and all that have arrived. They are shown on it. */
  judge(configured: ConfiguredRule, urn: string): Finding[] {
    const arrival = this.arrivals.get(urn);
    if (!arrival) return [];
    const { resource, member, isWaiting } = arrival;
    const drafts = member ? this.draftsOn(configured, member) : [];
    const canWait = ({ doubtful, compared }: DraftFinding): boolean =>
      this.isPreview && (doubtful === MAY_BE_IMPORTED || compared?.sum !== undefined);
    const findings = drafts.flatMap((one) =>
      canWait(one) ? [] : this.runner.findings.make(configured, one, resource),
    );
    const isLast = configured.rule === this.rules.notChecked && !isWaiting && !(this.isPreview && member);
    return isLast ? [...findings, ...this.runner.unread(configured, resource)] : findings;
  }

  private draftsOn(configured: ConfiguredRule, member: Member): DraftFinding[] {
    const alone = this.runner.alone(configured, member);
    const across = new Map<string, DraftFinding>();
    this.runner.across(configured, member, "onArrival", (draft) =>
      across.set(this.runner.findings.keyOf(configured, draft), draft),
    );
    // A rehearsal, so that what the last checks will need is reported as not checked together with the rest.
    if (!this.isPreview) this.runner.across(configured, member, "atEnd", () => undefined);
    return [...alone, ...across.values()];
  }

  private admit(declaration: Declaration): Member {
    const own = this.entries.claim(declaration);
    for (const { model } of own) this.runner.fleet.remove(model.resource);
    return this.runner.admit(this.links.linked(withOwnEntry(declaration, own)));
  }
}

/** That is all that `pulumi policy analyze` shows of a cluster which is only looked up, with `get`. */
export function isBare({ props }: Resource): boolean {
  return Object.keys(props).every((key) => key === "project" || key === "location");
}

function waitsForLink({ model }: Declaration): boolean {
  // A Kubernetes object names no admin cluster, and the only one in sight is not known before the end.
  return needsWiring(model) || (model.dialect.isOwnFormat && isManaged(model));
}
