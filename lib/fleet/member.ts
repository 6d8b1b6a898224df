import { Field } from "../model/field";
import { isProjectNumber } from "../model/reference";
import type { Name, Spelling } from "./directory";
import type { Declaration } from "./identity";

/** A cluster or pool in the fleet. */
export interface Member extends Declaration {
  /** Its place in the order of arrival. External members come before all others. */
  readonly order: number;
  /** It holds addresses and is not judged: an inventory entry, or a forgotten resource. */
  readonly external: boolean;
  /** What cannot be read of the fields by which it is found and finds its parent. */
  readonly unreadLinks: readonly Field<unknown>[];
  /** Set once it has a twin: the first member that is proven to be the same resource, which may be itself. */
  original?: Member;
  /** Its name as a parent: of pools, and of user clusters. A hybrid cluster has both. */
  own?: Spelling<Member>;
  manager?: Spelling<Member>;
  parent?: Spelling<Member>;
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

/** All that cannot be read of what another resource could clash with. */
export function unreadClaims(member: Member): Field<unknown>[] {
  const { model } = member;
  const hostnames = model.kind === "pool" ? [] : model.network.hosts.items.flatMap(({ peek }) => peek?.hostname ?? []);
  return [...unreadAddresses(member), ...causesOf([...model.ranges.holes, ...model.ranges.items, ...hostnames])];
}

function causesOf(fields: readonly Field<unknown>[]): Field<unknown>[] {
  return fields.filter(({ gap }) => gap).map(({ cause }) => cause);
}

/** Whether a part of its place is unknown, rather than merely left to a default. A link is never guessed. */
function isAdrift({ model: { project, location }, identity }: Declaration): boolean {
  const hasProject = identity.projectId !== undefined || identity.projectNumber !== undefined;
  return (project.gap !== undefined && !hasProject) || (location.gap !== undefined && identity.location === undefined);
}

/** The name by which others refer to a cluster. */
export function ownName(member: Declaration): Name | undefined {
  const { platform, resource } = member.model;
  const { name, projectId, projectNumber, location } = member.identity;
  const place = { platform, projectId, projectNumber: projectId === undefined ? projectNumber : undefined, location };
  if (name !== undefined && !resource.conditional && !isAdrift(member)) return { ...place, name };
  const declaredAt = `${member.origin}\n${resource.id}`;
  return member.isWiredTo ? { ...place, name: name ?? resource.name ?? resource.id, declaredAt } : undefined;
}

/** The name of a pool's cluster, or of a user cluster's admin cluster. */
export function parentName(member: Member): Name | undefined {
  const { platform, kind, parent, resource } = member.model;
  const { projectId, projectNumber, location } = member.identity;
  const reference = parent.peek;
  if (member.admin) return member.admin.name;
  if (!reference || resource.conditional || (reference.project === undefined && isAdrift(member))) return undefined;
  // Google puts a resource in its parent's project, so its own project completes a reference that has no ID.
  const namesId = reference.project !== undefined && !isProjectNumber(reference.project);
  return {
    platform,
    name: reference.name,
    projectId: namesId ? reference.project : projectId,
    projectNumber: namesId || (kind === "pool" && projectId !== undefined) ? undefined : projectNumber,
    location:
      kind === "pool"
        ? (reference.location ?? location)
        : reference.location === "global"
          ? undefined
          : reference.location,
  };
}
