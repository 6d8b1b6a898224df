import { ownName, parentName } from "../changes/cluster-name";
import { manages } from "../model/cluster-facts";
import { getOrCreate, groupBy } from "../util/objects";
import { agreeingWith, ClusterNameIndex, hasNamesakes, type NameVariant, type Resolution } from "./cluster-name-index";
import type { Member } from "./member";

/**
 * Holds some of a cluster's children. The object stays the same while the list only grows, so sums can be kept for it.
 */
export interface ChildGroup {
  readonly children: readonly Member[];
}

/** These are the clusters that one name may stand for. */
interface Rivals {
  readonly byOrigin: Map<string, Member[]>;
  /** Holds them all where they are proved to be one cluster, and otherwise none. */
  readonly asOne: readonly Member[];
}

const NONE: readonly never[] = [];

/** Knows which pool belongs to which cluster, and which user cluster to which admin cluster. */
export class Links {
  private readonly admins = new ClusterNameIndex<Member>();
  private readonly users = new ClusterNameIndex<Member>();
  private readonly namesakes = new Map<string, Member[]>();
  /** Holds what was worked out for names that several inputs use. It holds until the next member comes or goes. */
  private readonly contestedParents = new Map<NameVariant<Member>, Rivals>();
  private readonly contestedChildren = new Map<NameVariant<Member>, Map<Member, Member[]>>();
  private readonly contestedGroups = new Map<Member, ChildGroup[]>();

  add(member: Member): void {
    const own = member.model.kind === "pool" ? undefined : ownName(member);
    const parent = parentName(member);
    member.own = own && member.model.kind === "user" ? this.users.add(own, "owners", member) : undefined;
    member.manager = own && manages(member.model) ? this.admins.add(own, "owners", member) : undefined;
    member.parent = parent && this.indexAbove(member).add(parent, "children", member);
    this.sameName(member).push(member);
    this.forgetContested();
  }

  remove(member: Member): void {
    if (member.own) this.users.remove(member.own, "owners", member);
    if (member.manager) this.admins.remove(member.manager, "owners", member);
    if (member.parent) this.indexAbove(member).remove(member.parent, "children", member);
    const namesakes = this.sameName(member);
    namesakes.splice(namesakes.indexOf(member), 1);
    this.forgetContested();
  }

  resolveManager({ manager }: Member): Resolution<Member> | undefined {
    return manager && this.admins.resolve(manager);
  }

  resolveParent(member: Member): Resolution<Member> | undefined {
    return member.parent && this.indexAbove(member).resolve(member.parent);
  }

  /**
   * Gives its parent, or each declaration of it. A name that several inputs use stands for the one in its own input.
   */
  parentsOf(member: Member): readonly Member[] {
    const { owner, ambiguous } = this.resolveParent(member) ?? {};
    const { parent } = member;
    if (!ambiguous || !parent) return owner ? [owner] : NONE;
    const { byOrigin, asOne } = getOrCreate(this.contestedParents, parent, () => {
      const all = agreeingWith(parent).flatMap(({ owners }) => owners);
      const isOne = all.every(({ original }) => original && original === all[0]?.original);
      return { byOrigin: groupBy(all, ({ origin }) => origin), asOne: isOne ? all : NONE };
    });
    const near = byOrigin.get(member.admin?.assumed?.origin ?? member.origin);
    return byOrigin.size < 2 || (near && near.length > 1) ? NONE : (near ?? asOne);
  }

  isAmbiguous(member: Member): boolean {
    return this.resolveParent(member)?.ambiguous === true && this.parentsOf(member).length === 0;
  }

  /** Gives a cluster's pools and user clusters. No group has both. */
  childGroupsOf(member: Member): readonly ChildGroup[] {
    const { own, manager } = member;
    const certain = (
      index: ClusterNameIndex<Member>,
      name: NameVariant<Member> | undefined,
    ): readonly NameVariant<Member>[] => {
      const resolution = name && index.resolve(name);
      return resolution?.owner === member ? resolution.variants : NONE;
    };
    const groups: readonly ChildGroup[] = [...certain(this.users, own), ...certain(this.admins, manager)];
    if (!(own && hasNamesakes(own)) && !(manager && hasNamesakes(manager))) return groups;
    const contested = getOrCreate(this.contestedGroups, member, () =>
      [own, manager].map((name) => ({
        children: (name ? agreeingWith(name) : [])
          .filter((variant) => !groups.includes(variant))
          .flatMap((variant) => this.childrenByParent(variant).get(member) ?? []),
      })),
    );
    return [...groups, ...contested];
  }

  /** Gives the children that arrived before their parent, and so could not be set against it then. */
  earlierChildren(member: Member): Member[] {
    const earlier: Member[] = [];
    for (const { children } of this.childGroupsOf(member)) {
      for (const child of children) if (child.order < member.order) earlier.push(child);
    }
    return earlier;
  }

  /** For a pool whose cluster is not in sight, this gives the clusters of that name elsewhere or of the wrong kind. */
  unfitParentsOf(pool: Member): Member[] {
    const resolution = this.resolveParent(pool);
    if (!pool.parent || resolution?.owner || resolution?.ambiguous) return [];
    return [...this.users.ownersAnywhere(pool.parent), ...this.admins.ownersAnywhere(pool.parent)];
  }

  /** Gives the user clusters of this name, project and location, on either platform, the member among them. */
  sameName({ own, model, origin }: Member): Member[] {
    if (!own || own.declaredAt || model.kind !== "user") return [];
    // Only within one input are two clusters without a project known to be in the same.
    const key = [own.projectId ?? own.projectNumber ?? `\n${origin}`, own.location, own.name].join("/");
    return getOrCreate(this.namesakes, key, () => []);
  }

  private childrenByParent(variant: NameVariant<Member>): Map<Member, Member[]> {
    return getOrCreate(this.contestedChildren, variant, () => {
      const children = new Map<Member, Member[]>();
      for (const child of variant.children)
        for (const parent of this.parentsOf(child)) getOrCreate(children, parent, () => []).push(child);
      return children;
    });
  }

  private forgetContested(): void {
    if (this.contestedChildren.size > 0) this.contestedChildren.clear();
    if (this.contestedParents.size > 0) this.contestedParents.clear();
    if (this.contestedGroups.size > 0) this.contestedGroups.clear();
  }

  private indexAbove({ model }: Member): ClusterNameIndex<Member> {
    return model.kind === "user" ? this.admins : this.users;
  }
}
