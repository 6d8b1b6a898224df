import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { groupBy } from "../util/objects";
import type { Clash, Family } from "../rule/rule";
import { Links, type Member } from "./links";
import { SameResources, unreadIn } from "./names";
import { Sites } from "./sites";
import { Sums } from "./sums";

/** The resources that share a network. */
export interface Site {
  /** Its admin clusters' names; none where no link could be followed. */
  readonly names: readonly string[];
  readonly models: readonly Model[];
}

/** Every cluster and pool seen so far, indexed for the rules across resources. */
export class Fleet {
  readonly links = new Links();
  private readonly sites = new Sites(this.links);
  private readonly sums = new Sums();
  private readonly members = new Map<Resource, Member>();
  private readonly inventory = new SameResources<Member>();
  private arrivals = 0;
  /** Several rules ask in a row about the same resource. */
  private lastClashes: { member: Member; clashes: Clash[] } | undefined;

  joinSites(sites: readonly (readonly string[])[]): void {
    for (const names of sites) this.sites.join(names);
  }

  /** A declared resource replaces its own inventory entry. */
  add(model: Model, external = false): void {
    const order = external ? ++this.arrivals - Number.MAX_SAFE_INTEGER : ++this.arrivals;
    const member = { model, external, order, unread: unreadIn(model), own: undefined, parent: undefined };
    this.dropInventoryEntry(model);
    if (external) this.inventory.add(model, member);
    this.members.set(model.resource, member);
    this.links.add(member);
    this.sites.add(member);
    this.lastClashes = undefined;
  }

  dropInventoryEntry(model: Model): void {
    for (const entry of this.inventory.take(model)) this.remove(entry.model.resource);
  }

  remove(resource: Resource): void {
    const member = this.members.get(resource);
    if (!member) return;
    this.members.delete(resource);
    this.links.remove(member);
    if (member.parent) this.sums.forget(member.parent);
    this.lastClashes = undefined;
  }

  get(resource: Resource): Member | undefined {
    return this.members.get(resource);
  }

  familyOf(cluster: Member): Family {
    return this.sums.familyOf(cluster, this.links.spellingsOf(cluster));
  }

  /** The member's clashes, and those of the earlier pools that it brings into a site. */
  clashesOf(member: Member): readonly Clash[] {
    if (this.lastClashes?.member !== member) {
      const pools = member.model.kind === "user" ? this.links.earlierChildren(member) : [];
      this.lastClashes = { member, clashes: [member, ...pools].flatMap((one) => this.findClashes(one)) };
    }
    return this.lastClashes.clashes;
  }

  /** The sites that hold a declared resource. */
  allSites(): Site[] {
    const homes = [...this.members.values()].map((member) => ({ member, home: this.sites.homeOf(member) }));
    return [...groupBy(homes, ({ home }) => home.network[0]).values()]
      .filter((site) => site.some(({ member }) => !member.external))
      .map((site) => ({
        names: [...new Set(site.flatMap(({ member, home }) => (isNamable(member) ? (home.name ?? []) : [])))],
        models: site.map(({ member }) => member.model),
      }));
  }

  private findClashes(member: Member): Clash[] {
    const others = this.sites.clashesOf(member, (resource) => this.members.has(resource));
    return [...others].flatMap((resource) => {
      const other = this.members.get(resource);
      if (!other) return [];
      const [earlier, later] = other.order < member.order ? [other, member] : [member, other];
      return {
        earlier: earlier.model,
        later: later.model,
        sameCluster: this.clusterOf(member) === this.clusterOf(other),
      };
    });
  }

  /** Undefined for a pool without a cluster in sight, which only ever meets the other pools of that cluster. */
  private clusterOf(member: Member): Member | undefined {
    return member.model.kind === "pool" ? this.links.parentOf(member) : member;
  }
}

function isNamable({ model }: Member): boolean {
  return model.kind !== "pool" && !(model.kind === "admin" ? model.name : model.parent).sensitive;
}
