import type { Field } from "../model/field";
import type { Resource } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { JoinedSites } from "./joined-sites";
import type { Links } from "./links";
import { unreadClaims, type Member } from "./member";
import { MOST_CLASHES, AddressIndex } from "./address-index";

/** Says where a member's addresses are kept: under a variant of a name, in a joined site, or by themselves. */
export interface SiteKey {
  readonly name: string | undefined;
  readonly key: object;
  /** Holds every key that is on the same network. */
  readonly network: readonly object[];
}

/** Knows which resources share a network, and which of those clash. */
export class Sites {
  private readonly indexes = new Map<object, AddressIndex>();
  private readonly placed = new Map<Member, object>();
  /** Members are placed only when first searched, so that all of a file's links are settled by then. */
  private waiting: Member[] = [];
  private hasExternals = false;
  private joined = new JoinedSites();

  constructor(private readonly links: Links) {}

  join(lists: readonly (readonly string[])[]): void {
    this.joined = new JoinedSites(lists);
  }

  add(member: Member): void {
    this.waiting.push(member);
    this.hasExternals ||= member.external;
  }

  clashesOf(member: Member, counts: (resource: Resource) => boolean): Set<Resource> {
    this.placeWaiting();
    const found = new Set<Resource>();
    for (const key of this.siteKeyOf(member).network) this.indexes.get(key)?.findClashes(member.model, counts, found);
    return found;
  }

  /** Gives the first few unreadable fields of the external members that share the member's network. */
  unreadNear(member: Member): Field<unknown>[] {
    if (!this.hasExternals) return [];
    this.placeWaiting();
    return this.siteKeyOf(member).network.flatMap((key) => this.indexes.get(key)?.unread.slice(0, MOST_CLASHES) ?? []);
  }

  /** A pool lives where its cluster does or, while that is not in sight, with the other pools that name it. */
  siteKeyOf(member: Member, apart = false): SiteKey {
    const { kind } = member.model;
    const [parent] = this.links.parentsOf(member);
    if (parent && (kind === "pool" || this.links.resolveParent(member)?.ambiguous))
      return this.siteKeyOf(parent, apart);
    const { manager, original } = member;
    if (manager && original && original !== member) return this.siteKeyOf(original, apart);
    const entry = manager ?? member.parent;
    const resolution = manager ? this.links.resolveManager(member) : this.links.resolveParent(member);
    // A standalone cluster is a site by its own name. What has no site is part of one that takes every name.
    const isStandalone = member.model.kind === "user" && member.model.role.peek === "standalone";
    const name = kind === "pool" ? undefined : isStandalone ? member.identity.name : entry?.name;
    const joined = !apart && this.joined.siteKeyOf(name ?? "");
    if (joined) return { name, ...joined };
    if (!entry || !resolution) return { name, key: member, network: [member] };
    // Two inputs may declare an admin cluster of one name. Until they are proved to be one, each gets its own site.
    if (manager && original && resolution.ambiguous) return { name: entry.name, key: member, network: [member] };
    return { name: entry.name, key: entry, network: resolution.variants };
  }

  private placeWaiting(): void {
    const { waiting } = this;
    if (waiting.length > 0) this.waiting = [];
    for (const member of waiting) {
      this.place(member);
      if (member.model.kind !== "user") continue;
      for (const { children } of this.links.childGroupsOf(member)) for (const pool of children) this.place(pool);
    }
  }

  private place(member: Member): void {
    const { key } = this.siteKeyOf(member);
    if (this.placed.get(member) === key) return;
    this.placed.set(member, key);
    const index = getOrCreate(this.indexes, key, () => new AddressIndex());
    index.add(member.model);
    if (member.external) for (const field of unreadClaims(member)) index.unread.push(field);
  }
}
