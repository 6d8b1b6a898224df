import { Block } from "../model/block";
import { readModel, type Model } from "../model/read";
import type { Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Fleet } from "../fleet/fleet";
import { SameResources } from "../fleet/names";
import type { Gaps } from "./gaps";
import type { Setup } from "../config/setup";

/** Which resources and inventory entries a run counts, as later ones replace earlier ones. */
export class Roster {
  /** The declared resources, in the order of their arrival. */
  readonly resources = new Set<Resource>();
  private readonly byUrn = new Map<string, Resource>();
  /** The running stack's own inventory entries. They wait, since its resources are about to replace them. */
  private readonly heldBack = new SameResources<Model>();
  private readonly stillHeldBack = new Map<string, Model>();
  /** Entries have joined the fleet after the last resource. */
  lateEntries = false;
  private fleetFault: string | undefined;

  constructor(
    private readonly fleet: Fleet,
    private readonly gaps: Gaps,
  ) {}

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

  /** An entry that no resource replaced is about to be deleted, but holds its addresses while others are created. */
  admitHeldBack(): void {
    for (const model of this.stillHeldBack.values()) this.fleet.add(model, true);
    this.lateEntries ||= this.stillHeldBack.size > 0;
    this.stillHeldBack.clear();
  }

  /** A URN names one resource everywhere; a Terraform address only within its own configuration. */
  private rememberUrn(resource: Resource): void {
    if (resource.id.startsWith("urn:") && resource.file === undefined) this.byUrn.set(resource.id, resource);
  }
}
