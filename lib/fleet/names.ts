import type { Field } from "../model/field";
import { projectOf } from "../model/identity";
import type { Model } from "../model/read";
import { isProjectNumber } from "../model/reference";
import { getOrCreate } from "../util/objects";
import { agree, type Name } from "./directory";

/** What cannot be read of the fields that place a resource among the others. */
export interface Unread {
  /** The fields by which it is found and finds its parent. */
  readonly links: readonly Field<unknown>[];
  readonly linksAndAddresses: readonly Field<unknown>[];
}

export function unreadIn({ kind, name, project, location, parent, held }: Model): Unread {
  const causes = (fields: readonly Field<unknown>[]): Field<unknown>[] =>
    fields.filter(({ gap }) => gap).map(({ cause }) => cause);
  const links = causes(kind === "pool" ? [parent, project, location] : [name, project, location, parent]);
  return { links, linksAndAddresses: [...links, ...causes([...held.holes, ...held.items])] };
}

function nameOf(model: Model, name: string, location: string | undefined, ...projects: (string | undefined)[]): Name {
  const given = projects.filter((project) => project !== undefined);
  const projectId = given.find((project) => !isProjectNumber(project));
  return { platform: model.platform, name, projectId, projectNumber: given.find(isProjectNumber), location };
}

/** The name by which others refer to a resource. Undefined when a part of it is unknown: a link is never guessed. */
export function ownName(model: Model): Name | undefined {
  const { name, project, location, resource } = model;
  if (name.value === undefined || project.gap || location.gap || resource.conditional) return undefined;
  return nameOf(model, name.value, location.value, projectOf(model));
}

/** The name of a pool's cluster, or of a user cluster's admin cluster. */
export function parentName(model: Model): Name | undefined {
  const { kind, parent, project, location, resource } = model;
  const reference = parent.value;
  if (!reference || resource.conditional) return undefined;
  if (reference.project === undefined && (project.gap ?? location.gap)) return undefined;
  const named = reference.project;
  // Google puts a resource in its parent's project, so its own project completes a reference that has no ID.
  const own = named === undefined || isProjectNumber(named) ? projectOf(model) : undefined;
  return kind === "pool"
    ? nameOf(model, reference.name, reference.location ?? location.value, own ?? named)
    : nameOf(model, reference.name, reference.location === "global" ? undefined : reference.location, named, own);
}

/** Resources by cloud name, to find another declaration of the same cloud resource. */
export class SameResources<T> {
  private readonly shelves = new Map<string, Map<string | undefined, Map<T, Name>>>();

  add(model: Model, item: T): void {
    const name = ownName(model);
    if (!name) return;
    const shelf = getOrCreate(this.shelves, shelfKey(model, name), () => new Map<string | undefined, Map<T, Name>>());
    getOrCreate(shelf, name.projectId, () => new Map<T, Name>()).set(item, name);
  }

  /** Removes and returns the declarations of the same cloud resource. */
  take(model: Model): T[] {
    const name = this.shelves.size > 0 ? ownName(model) : undefined;
    const shelf = name && this.shelves.get(shelfKey(model, name));
    if (!shelf) return [];
    const exact = shelf.get(name.projectId);
    const lists = exact?.size ? [exact] : name.projectId === undefined ? [...shelf.values()] : [shelf.get(undefined)];
    const found = lists.flatMap((list) => [...(list ?? [])].filter(([, other]) => agree(other, name)));
    // Without a project, a name that several projects use identifies none of them.
    if (new Set(found.map(([, other]) => other.projectId)).size > 1) return [];
    for (const [item, other] of found) shelf.get(other.projectId)?.delete(item);
    return found.map(([item]) => item);
  }
}

function shelfKey({ kind, parent }: Model, { platform, name }: Name): string {
  return [platform, kind, kind === "pool" ? parent.value?.name : "", name].join("/");
}
