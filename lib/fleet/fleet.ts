import { DeclarationIndex } from "../changes/declaration-index";
import { compareIdentity, inOneProject, mayBeDuplicates, type Declaration } from "../changes/identity";
import { isManaged, manages } from "../model/cluster-facts";
import type { Field } from "../model/field";
import type { Model } from "../model/read";
import { fateOf, type Resource } from "../model/resource";
import type { Platform } from "../model/resource-types";
import type { Clash, Family } from "../rule/rule";
import { groupBy } from "../util/objects";
import { Links } from "./links";
import { memberOf, type Member } from "./member";
import { Sites } from "./sites";
import { Sums } from "./sums";

/** A site is the resources that share a network. */
export interface Site {
  /** Its admin clusters' names; none where no link could be followed. */
  readonly names: readonly string[];
  readonly models: readonly Model[];
}

/** Indexes every cluster and pool seen so far, for the rules across resources. */
export class Fleet {
  readonly links = new Links();
  private readonly sites = new Sites(this.links);
  private readonly sums = new Sums();
  private readonly members = new Map<Resource, Member>();
  private readonly index = new DeclarationIndex<Member>();
  private readonly managers = { vmware: new Set<Member>(), "bare-metal": new Set<Member>() };
  private arrivals = 0;
  private deletedPools = new Map<string | undefined, Declaration[]>();
  /** In Pulumi, some unknown links may yet be followed at the end of the stack. */
  hasWaitingLinks = false;
  /** Several rules ask in a row about the same resource. */
  private lastClashes: { member: Member; clashes: Clash[] } | undefined;
  /** Maps each judged member that another input may declare too to one such declaration. */
  readonly duplicates = new Map<Member, Member>();

  constructor(private readonly onAdd?: (model: Model) => void) {}

  joinSites(sites: readonly (readonly string[])[]): void {
    this.sites.join(sites);
  }

  /** Tells the fleet what the change destroys, so that a cluster's family can name the pools that it loses. */
  noteDeleted(deleted: readonly Declaration[]): void {
    const pools = deleted.filter(
      ({ model, identity }) => identity.cluster !== undefined && fateOf(model.resource) === "destroyed",
    );
    this.deletedPools = groupBy(pools, ({ identity }) => identity.cluster);
  }

  add(declaration: Declaration, external = false): Member {
    const order = ++this.arrivals;
    const member = memberOf(declaration, external ? order - Number.MAX_SAFE_INTEGER : order, external);
    for (const duplicate of this.index.alike(member)) this.markDuplicates(member, duplicate);
    this.index.add(member);
    this.members.set(member.model.resource, member);
    this.onAdd?.(member.model);
    if (manages(member.model)) this.managers[member.model.platform].add(member);
    this.links.add(member);
    this.sites.add(member);
    this.lastClashes = undefined;
    return member;
  }

  remove(resource: Resource): void {
    const member = this.members.get(resource);
    if (!member) return;
    this.members.delete(resource);
    this.index.delete(member);
    this.managers[member.model.platform].delete(member);
    this.links.remove(member);
    this.duplicates.delete(member);
    if (member.parent) this.sums.forget(member.parent);
    this.lastClashes = undefined;
  }

  get(resource: Resource): Member | undefined {
    return this.members.get(resource);
  }

  /** Finds a declaration that came before it and may be the same resource, in its own input if there is one. */
  earlierDuplicateOf(member: Member): Member | undefined {
    const first = this.index.firstInOwnOrigin(member);
    const other = first && first !== member ? first : this.duplicates.get(member);
    return other?.external ? undefined : other;
  }

  familyOf(cluster: Member): Family {
    const family = this.sums.familyOf(this.links.childGroupsOf(cluster));
    if (this.deletedPools.size === 0 || cluster.model.kind !== "user") return family;
    const deletedPools = (this.deletedPools.get(cluster.identity.name) ?? []).flatMap(({ model, identity }) =>
      model.kind === "pool" &&
      model.platform === cluster.model.platform &&
      inOneProject(identity, cluster.identity) !== false
        ? model
        : [],
    );
    return { ...family, deletedPools };
  }

  /** Gives the member's clashes, and those of the earlier pools that it brings into a site. */
  clashesOf(member: Member): readonly Clash[] {
    if (this.lastClashes?.member !== member) {
      const pools =
        member.model.kind === "user"
          ? this.links.earlierChildren(member).filter(({ model }) => model.kind === "pool")
          : [];
      this.lastClashes = { member, clashes: [member, ...pools].flatMap((one) => this.findClashes(one)) };
    }
    return this.lastClashes.clashes;
  }

  /** Gives what the member might clash with in an external member, if that could be read. */
  unreadNear(member: Member): Field<unknown>[] {
    return this.sites.unreadNear(member).filter(({ resource }) => this.members.has(resource));
  }

  /** Gives the external members whose parent or site cannot be told. */
  withUnknownLinks(): Member[] {
    return this.externals().filter(({ unreadLinks }) => unreadLinks.length > 0);
  }

  externals(): Member[] {
    return [...this.members.values()].filter(({ external }) => external);
  }

  /**
   * Gives the resources that could be in any site: those of the inventory, and those with a link that cannot be read.
   */
  unplaced(): Model[] {
    return [...this.members.values()].flatMap((one) => (one.external || one.model.parent.gap ? one.model : []));
  }

  /** Gives a pool's cluster, or a user cluster's admin cluster, where exactly one is in sight. */
  parentOf({ resource }: Model): Model | undefined {
    const member = this.members.get(resource);
    const [parent, rival] = member ? this.links.parentsOf(member) : [];
    return rival ? undefined : parent?.model;
  }

  allModels(): Model[] {
    return [...this.members.values()].map(({ model }) => model);
  }

  clustersNamed(name: string): Model[] {
    return [...this.members.values()].flatMap(({ model, identity }) =>
      identity.name === name && model.kind !== "pool" ? model : [],
    );
  }

  onlyAdminOn(platform: Platform): Member | undefined {
    const [first, second] = this.managers[platform];
    return second ? undefined : first;
  }

  /** Gives every name that the option `sites` could mean. */
  siteNames(): string[] {
    return [
      ...new Set(
        [...this.members.values()].flatMap((member) =>
          member.model.kind === "pool" ? [] : (this.sites.siteKeyOf(member).name ?? []),
        ),
      ),
    ];
  }

  /** Gives the sites that hold a declared resource. With `apart`, those that the config joins stay separate. */
  allSites(apart = false): Site[] {
    const siteKeys = [...this.members.values()].map((member) => ({
      member,
      siteKey: this.sites.siteKeyOf(member, apart),
    }));
    return [...groupBy(siteKeys, ({ siteKey }) => siteKey.network[0]).values()]
      .filter((site) => site.some(({ member }) => !member.external))
      .map((site) => ({
        names: [...new Set(site.flatMap(({ member, siteKey }) => (isNamable(member) ? (siteKey.name ?? []) : [])))],
        models: site.map(({ member }) => member.model),
      }));
  }

  areOnOneNetwork(members: readonly Member[]): boolean {
    return new Set(members.map((member) => this.sites.siteKeyOf(member).network[0])).size < 2;
  }

  /** Tells whether the resources meet only through a link that was assumed to an admin cluster of the inventory. */
  restsOnGuess(resources: readonly Resource[]): boolean {
    const clusters = new Set(
      resources.flatMap((one) => this.members.get(one) ?? []).flatMap((one) => this.clustersOf(one)[0] ?? []),
    );
    return clusters.size > 1 && [...clusters].some(({ admin }) => admin?.assumed?.model.resource.entry);
  }

  private markDuplicates(member: Member, duplicate: Member): void {
    duplicate.original ??= duplicate;
    if (compareIdentity(member, duplicate) === "same") member.original = duplicate.original;
    else member.original ??= member;
    if (duplicate.parent) this.sums.forget(duplicate.parent);
    this.noteDuplicates(member, duplicate);
  }

  private noteDuplicates(a: Member, b: Member): void {
    const [earlier, later] = inOrder(a, b);
    if (!later.external) this.duplicates.set(later, earlier);
  }

  private findClashes(member: Member): Clash[] {
    const others = this.sites.clashesOf(member, (resource) => this.members.has(resource));
    return [...others].flatMap((resource) => {
      const other = this.members.get(resource);
      if (!other) return [];
      const [ours, theirs] = [this.clustersOf(member), this.clustersOf(other)];
      const areOrphans = ours.length + theirs.length === 0;
      const sameCluster = areOrphans
        ? member.identity.cluster === other.identity.cluster
        : ours.some((cluster) => theirs.includes(cluster));
      const [a, b] =
        sameCluster || mayBeDuplicates(member, other) ? [member, other] : [ours[0] ?? member, theirs[0] ?? other];
      if (mayBeDuplicates(a, b)) {
        this.noteDuplicates(a, b);
        return [];
      }
      const [earlier, later] = inOrder(member, other);
      return { earlier: earlier.model, later: later.model, sameCluster };
    });
  }

  private clustersOf(member: Member): readonly Member[] {
    return member.model.kind === "pool" ? this.links.parentsOf(member) : [member];
  }
}

export function inOrder(a: Member, b: Member): [earlier: Member, later: Member] {
  return a.order < b.order ? [a, b] : [b, a];
}

function isNamable({ model }: Member): boolean {
  return model.kind !== "pool" && !(isManaged(model) ? model.parent : model.name).sensitive;
}
