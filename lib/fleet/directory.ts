import type { Platform } from "../model/resource-types";
import { getOrCreate } from "../util/objects";

/** A cluster's cloud name, with as much of its place as a declaration gives. */
export interface Name {
  readonly platform: Platform;
  readonly name: string;
  readonly projectId: string | undefined;
  readonly projectNumber: string | undefined;
  readonly location: string | undefined;
}

/** All that use one exact spelling of a name: the clusters that have it, and the resources that refer to it. */
export interface Entry<T> extends Name {
  readonly owners: T[];
  readonly referrers: T[];
  readonly shelf: Shelf<T>;
  resolved?: Resolution<T> & { readonly revision: number };
}

/** The entries that share a platform and a bare name. */
interface Shelf<T> {
  readonly entries: Map<string, Entry<T>>;
  readonly byProject: Map<string | undefined, Entry<T>[]>;
  readonly owned: Set<Entry<T>>;
  revision: number;
}

export interface Resolution<T> {
  /** The cluster that the name stands for, if it is in sight. */
  readonly owner: T | undefined;
  /** The name could stand for more than one cluster. */
  readonly ambiguous: boolean;
  /** Every spelling that stands for the same cluster, this one included. */
  readonly spellings: readonly Entry<T>[];
}

type Role = "owners" | "referrers";

/** Finds which cluster a name stands for, when a project or location may be left out or be given as a number. */
export class Directory<T> {
  private readonly shelves = new Map<string, Shelf<T>>();

  add(name: Name, role: Role, item: T): Entry<T> {
    const shelf = getOrCreate(this.shelves, `${name.platform}/${name.name}`, () => ({
      entries: new Map<string, Entry<T>>(),
      byProject: new Map<string | undefined, Entry<T>[]>(),
      owned: new Set<Entry<T>>(),
      revision: 0,
    }));
    const entry = getOrCreate(shelf.entries, [name.projectId, name.projectNumber, name.location].join("/"), () => {
      const { platform, projectId, projectNumber, location } = name;
      const created = {
        platform,
        name: name.name,
        projectId,
        projectNumber,
        location,
        owners: [],
        referrers: [],
        shelf,
      };
      getOrCreate(shelf.byProject, projectId, () => []).push(created);
      return created;
    });
    entry[role].push(item);
    if (role === "owners") shelf.owned.add(entry);
    shelf.revision++;
    return entry;
  }

  remove(entry: Entry<T>, role: Role, item: T): void {
    entry[role].splice(entry[role].indexOf(item), 1);
    if (entry.owners.length === 0) entry.shelf.owned.delete(entry);
    entry.shelf.revision++;
  }

  /** The clusters of this name in this project, wherever they are. */
  ownersAnywhere(name: Name): T[] {
    const shelf = this.shelves.get(`${name.platform}/${name.name}`);
    const entries = shelf ? [...agreeing(shelf, { ...name, location: undefined })] : [];
    return entries.flatMap(({ owners }) => owners);
  }

  resolve(entry: Entry<T>): Resolution<T> {
    const { revision } = entry.shelf;
    if (entry.resolved?.revision !== revision) {
      const target = targetOf(entry);
      const spellings =
        target === AMBIGUOUS
          ? [entry]
          : [...agreeing(entry.shelf, target ?? entry)].filter(
              (other) => other === entry || targetOf(other) === target,
            );
      const owner = target === AMBIGUOUS ? undefined : target?.owners[0];
      entry.resolved = { owner, ambiguous: target === AMBIGUOUS, spellings, revision };
    }
    return entry.resolved;
  }
}

const AMBIGUOUS = Symbol("ambiguous");

/** The entry of the cluster that a spelling stands for; undefined when that cluster is not in sight. */
function targetOf<T>(entry: Entry<T>): Entry<T> | undefined | typeof AMBIGUOUS {
  if (entry.owners.length > 0) return entry.owners.length === 1 ? entry : AMBIGUOUS;
  const candidates = first(2, agreeing(entry.shelf, entry), (other) => other.owners.length > 0);
  const [target] = candidates;
  if (candidates.length > 1 || (target && target.owners.length > 1)) return AMBIGUOUS;
  if (entry.projectNumber !== undefined) {
    // Nothing says which project a number is, so a namesake in any other project may be the one that is meant.
    const anyProject = { ...entry, projectId: undefined };
    if (first(1, entry.shelf.owned, (other) => other !== target && agree(other, anyProject)).length > 0)
      return AMBIGUOUS;
  }
  if (target) {
    const rival = (other: Entry<T>): boolean => other.owners.length === 0 && !agree(other, entry);
    return first(1, agreeing(entry.shelf, target), rival).length > 0 ? AMBIGUOUS : target;
  }
  return allAgree(agreeing(entry.shelf, entry)) ? undefined : AMBIGUOUS;
}

const PARTS = ["projectId", "projectNumber", "location"] as const;

/** Two spellings agree when no part that both give differs. */
export function agree(a: Name, b: Name): boolean {
  return PARTS.every((part) => a[part] === undefined || b[part] === undefined || a[part] === b[part]);
}

function allAgree(names: Iterable<Name>): boolean {
  const seen: Name[] = [];
  for (const name of names) {
    if (!seen.every((other) => agree(other, name))) return false;
    seen.push(name);
  }
  return true;
}

/** The entries in use that agree with a name. Looked up by project, since thousands may call their admin `admin`. */
function* agreeing<T>({ entries, byProject }: Shelf<T>, name: Name): Generator<Entry<T>> {
  const { projectId } = name;
  const lists = projectId === undefined ? [entries.values()] : [byProject.get(projectId), byProject.get(undefined)];
  for (const list of lists) {
    for (const entry of list ?? []) {
      if (entry.owners.length + entry.referrers.length > 0 && agree(entry, name)) yield entry;
    }
  }
}

function first<T>(most: number, items: Iterable<T>, wanted: (item: T) => boolean): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) === most) break;
  return found;
}
