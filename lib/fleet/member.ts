import type { Declaration } from "../changes/identity";
import type { Field } from "../model/field";
import type { NameVariant } from "./cluster-name-index";

/** This is a cluster or pool in the fleet. */
export interface Member extends Declaration {
  /** Holds its place in the order of arrival. External members come before all others. */
  readonly order: number;
  /** It holds addresses and is not judged: an inventory entry, or a forgotten resource. */
  readonly external: boolean;
  /** Holds what cannot be read of the fields by which it is found and finds its parent. */
  readonly unreadLinks: readonly Field<unknown>[];
  /**
   * Once another input may declare it too, this is the first member that is proved to be the same resource. That may be
   * itself.
   */
  original?: Member;
  /** Holds its name as a parent: of pools, and of user clusters. A hybrid cluster has both. */
  own?: NameVariant<Member>;
  manager?: NameVariant<Member>;
  parent?: NameVariant<Member>;
}

export function memberOf(
  { model, identity, origin, admin, isWiredTo }: Declaration,
  order: number,
  external: boolean,
): Member {
  const { kind, name, project, location, parent } = model;
  const unreadLinks = causesOf(kind === "pool" ? [parent, project, location] : [name, project, location, parent]);
  return {
    model,
    identity,
    origin,
    admin,
    isWiredTo,
    order,
    external,
    unreadLinks,
    original: undefined,
    own: undefined,
    manager: undefined,
    parent: undefined,
  };
}

export function unreadAddresses({ model: { held } }: Member): Field<unknown>[] {
  return [...causesOf(held.holes), ...causesOf(held.items)];
}

/** Gives all that cannot be read of what another resource could clash with. */
export function unreadClaims(member: Member): Field<unknown>[] {
  const { model } = member;
  const hostnames = model.kind === "pool" ? [] : model.network.hosts.items.flatMap(({ peek }) => peek?.hostname ?? []);
  return [...unreadAddresses(member), ...causesOf([...model.ranges.holes, ...model.ranges.items, ...hostnames])];
}

function causesOf(fields: readonly Field<unknown>[]): Field<unknown>[] {
  return fields.filter(({ gap }) => gap).map(({ cause }) => cause);
}
