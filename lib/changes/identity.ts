import { manages } from "../model/cluster-facts";
import type { Model } from "../model/read";
import { isProjectNumber } from "../model/reference";
import { stackOf, type Resource } from "../model/resource";
import type { Kind } from "../model/resource-types";
import { groupBy } from "../util/objects";
import type { AdminLink } from "./cluster-name";

/** This is as much of a cloud resource's name as its input proves. */
export interface Identity {
  readonly name: string | undefined;
  /** Holds its other name, where the API and the cluster itself differ on that. */
  readonly alias: string | undefined;
  /** Holds a pool's cluster. */
  readonly cluster: string | undefined;
  readonly location: string | undefined;
  /** A relative in the same file may supply these later. */
  projectId: string | undefined;
  projectNumber: string | undefined;
}

/** This is a cluster or pool as one input has it. */
export interface Declaration {
  readonly model: Model;
  readonly identity: Identity;
  /**
   * Everything from one file, stack or part of an inventory has the same origin. Within it, each is a resource of its
   * own.
   */
  readonly origin: string;
  readonly admin?: AdminLink;
  /** Another resource's link is made from its outputs, so it is a parent even while its name is unknown. */
  readonly isWiredTo?: boolean;
}

export type IdentityMatch = "same" | "different" | "undecided";

export function declarationOf(model: Model): Declaration {
  return { model, identity: identityOf(model), origin: originOf(model.resource) };
}

function identityOf({ kind, name, project, location, parent, resource, dialect }: Model): Identity {
  const { cloud, defaultProject } = resource;
  // Google puts a resource in its parent's project, and a pool in its cluster's location.
  const projects = [project.peek ?? cloud?.project ?? (project.gap ? undefined : defaultProject), parent.peek?.project];
  const cluster = kind === "pool" ? parent.peek : undefined;
  return {
    name: name.peek ?? (name.gap ? undefined : cloud?.alias),
    alias: cloud?.alias,
    cluster: cluster?.name,
    location: dialect.isOwnFormat ? undefined : (location.peek ?? cloud?.location ?? cluster?.location),
    projectId: projects.find((one) => one !== undefined && !isProjectNumber(one)),
    projectNumber: projects.find((one) => one !== undefined && isProjectNumber(one)),
  };
}

export function originOf({ id, file: own, clusterFile, part, entry }: Resource): string {
  const file = clusterFile?.isOneInput ? clusterFile.file : own;
  if (entry) return `inventory\n${entry.group ?? stackOf(id) ?? ""}`;
  return part === undefined ? (file ?? "") : `${file ?? ""}\n${part}`;
}

function haveOneUrn(a: Declaration, b: Declaration): boolean {
  const { id } = a.model.resource;
  return id === b.model.resource.id && stackOf(id) !== undefined;
}

/** Undefined unless both parts are known: a missing part never counts as equal. */
function equal(a: string | undefined, b: string | undefined): boolean | undefined {
  return a === undefined || b === undefined ? undefined : a === b;
}

export function inOneProject(a: Identity, b: Identity): boolean | undefined {
  return equal(a.projectId, b.projectId) ?? equal(a.projectNumber, b.projectNumber);
}

export function namesOf({ identity: { name, alias } }: Declaration): string[] {
  return name === undefined ? [] : alias === undefined || alias === name ? [name] : [name, alias];
}

/** The API knows a hybrid cluster as an admin cluster. */
export function kindOf({ model }: Declaration): Kind {
  return manages(model) ? "admin" : model.kind;
}

/** Tells whether two declarations are of one cloud resource. */
export function compareIdentity(a: Declaration, b: Declaration): IdentityMatch {
  if (a.model.platform !== b.model.platform || kindOf(a) !== kindOf(b)) return "different";
  const parts = [
    namesOf(a).some((name) => namesOf(b).includes(name)) || equal(a.identity.name, b.identity.name),
    a.model.kind !== "pool" || equal(a.identity.cluster, b.identity.cluster),
    // Google's own files name a cluster by its project alone, within which its name is unique.
    a.model.dialect.isOwnFormat || b.model.dialect.isOwnFormat || equal(a.identity.location, b.identity.location),
    inOneProject(a.identity, b.identity),
  ];
  if (parts.includes(false)) return "different";
  if (haveOneUrn(a, b)) return "same";
  return parts.includes(undefined) || a.model.resource.conditional || b.model.resource.conditional
    ? "undecided"
    : "same";
}

/**
 * Two inputs may declare one cloud resource. Declarations that are, or may be, such a pair are never set against each
 * other.
 */
export function mayBeDuplicates(a: Declaration, b: Declaration): boolean {
  return a.origin !== b.origin && compareIdentity(a, b) !== "different";
}

/** Where a resource names no project, it takes the one that its relatives in the same input prove. */
export function shareProjects(declarations: readonly Declaration[]): void {
  const lacks = ({ model, identity }: Declaration): boolean =>
    identity.projectId === undefined && identity.projectNumber === undefined && !model.project.gap;
  if (!declarations.some(lacks)) return;
  const keyOf = ({ model, origin }: Declaration, kind: Kind, name: string | undefined): string =>
    JSON.stringify([origin, model.platform, kind, name]);
  const users = declarations.filter(({ model }) => model.kind === "user");
  const relatives = new Map([
    ...groupBy(users, (user) => keyOf(user, "admin", user.model.parent.peek?.name)),
    ...groupBy(users, (user) => keyOf(user, "pool", user.identity.name)),
  ]);
  for (const one of declarations.filter(lacks)) {
    const { model, identity } = one;
    const name = model.kind === "pool" ? identity.cluster : identity.name;
    const near = name === undefined ? undefined : relatives.get(keyOf(one, model.kind, name));
    if (!near?.every((other) => inOneProject(other.identity, near[0].identity))) continue;
    identity.projectId = near[0].identity.projectId;
    identity.projectNumber = near[0].identity.projectNumber;
  }
}
