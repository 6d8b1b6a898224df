import type { Model } from "../model/read";
import { getOrCreate } from "../util/objects";
import { Directory, type Entry, type Resolution } from "./directory";
import { ownName, parentName, type Unread } from "./names";

/** A cluster or pool in the fleet. */
export interface Member {
  readonly model: Model;
  /** Its place in the order of arrival. Inventory entries come before all others. */
  readonly order: number;
  /** It comes from the inventory, and nothing is reported on it alone. */
  readonly external: boolean;
  readonly unread: Unread;
  own?: Entry<Member>;
  parent?: Entry<Member>;
}

/** Which pool belongs to which cluster, and which user cluster to which admin cluster. */
export class Links {
  private readonly admins = new Directory<Member>();
  private readonly users = new Directory<Member>();
  private readonly namesakes = new Map<string, Member[]>();

  add(member: Member): void {
    const { model } = member;
    const own = model.kind === "pool" ? undefined : ownName(model);
    const parent = parentName(model);
    member.own = own && this.homeOf(member).add(own, "owners", member);
    member.parent = parent && this.parentsOf(member).add(parent, "referrers", member);
    this.sameName(member).push(member);
  }

  remove(member: Member): void {
    if (member.own) this.homeOf(member).remove(member.own, "owners", member);
    if (member.parent) this.parentsOf(member).remove(member.parent, "referrers", member);
    const namesakes = this.sameName(member);
    namesakes.splice(namesakes.indexOf(member), 1);
  }

  resolveOwn(member: Member): Resolution<Member> | undefined {
    return member.own && this.homeOf(member).resolve(member.own);
  }

  resolveParent(member: Member): Resolution<Member> | undefined {
    return member.parent && this.parentsOf(member).resolve(member.parent);
  }

  parentOf(member: Member): Member | undefined {
    return this.resolveParent(member)?.owner;
  }

  /** The entries whose referrers are the member's children. */
  spellingsOf(member: Member): readonly Entry<Member>[] {
    const resolution = this.resolveOwn(member);
    return resolution?.owner === member ? resolution.spellings : [];
  }

  /** The children that arrived before their parent, and so could not be set against it then. */
  earlierChildren(member: Member): Member[] {
    const children: Member[] = [];
    for (const { referrers } of this.spellingsOf(member)) {
      for (const child of referrers) if (child.order < member.order) children.push(child);
    }
    return children;
  }

  /** For a pool whose cluster is not in sight, the clusters of that name elsewhere or of the wrong kind. */
  lookalikes(pool: Member): Member[] {
    const resolution = this.resolveParent(pool);
    if (!pool.parent || resolution?.owner || resolution?.ambiguous) return [];
    return [...this.users.ownersAnywhere(pool.parent), ...this.admins.ownersAnywhere(pool.parent)];
  }

  /** The user clusters of this name, project and location, on either platform, the member among them. */
  sameName({ own, model }: Member): Member[] {
    if (!own || model.kind !== "user") return [];
    return getOrCreate(this.namesakes, [own.projectId, own.projectNumber, own.location, own.name].join("/"), () => []);
  }

  private homeOf({ model }: Member): Directory<Member> {
    return model.kind === "admin" ? this.admins : this.users;
  }

  private parentsOf({ model }: Member): Directory<Member> {
    return model.kind === "user" ? this.admins : this.users;
  }
}
