import type { Platform } from "../model/resource-types";
import { getOrCreate } from "../util/objects";

/** A cluster's cloud name, with as much of its place as a declaration gives. */
export interface Name {
  readonly platform: Platform;
  readonly name: string;
  readonly projectId: string | undefined;
  readonly projectNumber: string | undefined;
  readonly location: string | undefined;
  /** Set where the cloud name is not known yet. Only a dependency can then lead to the cluster. */
  readonly declaredAt?: string;
}

/** All that use one exact spelling of a name: the clusters that have it, and the resources that refer to it. */
export interface Spelling<T> extends Name {
  readonly owners: T[];
  readonly referrers: T[];
  readonly shelf: Shelf<T>;
  resolved?: Resolution<T> & { readonly revision: number };
}

/** The spellings that share a platform and a bare name. */
interface Shelf<T> {
  readonly spellings: Map<string, Spelling<T>>;
  readonly byProject: Map<string | undefined, Spelling<T>[]>;
  readonly owned: Set<Spelling<T>>;
  revision: number;
}

export interface Resolution<T> {
  /** The cluster that the name stands for, if it is in sight. */
  readonly owner: T | undefined;
  /** The name could stand for more than one cluster. */
  readonly ambiguous: boolean;
  /** Every spelling that stands for the same cluster, this one included. */
  readonly spellings: readonly Spelling<T>[];
}

type Role = "owners" | "referrers";

/** Finds which cluster a name stands for, when a project or location may be left out or be given as a number. */
export class Directory<T> {
  private readonly shelves = new Map<string, Shelf<T>>();

  add(name: Name, role: Role, item: T): Spelling<T> {
    const shelf = getOrCreate(this.shelves, `${name.platform}/${name.declaredAt ?? name.name}`, () => ({
      spellings: new Map<string, Spelling<T>>(),
      byProject: new Map<string | undefined, Spelling<T>[]>(),
      owned: new Set<Spelling<T>>(),
      revision: 0,
    }));
    const spelling = getOrCreate(shelf.spellings, [name.projectId, name.projectNumber, name.location].join("/"), () => {
      const { platform, projectId, projectNumber, location, declaredAt } = name;
      const created = {
        platform,
        name: name.name,
        projectId,
        projectNumber,
        location,
        declaredAt,
        owners: [],
        referrers: [],
        shelf,
      };
      getOrCreate(shelf.byProject, projectId, () => []).push(created);
      return created;
    });
    spelling[role].push(item);
    if (role === "owners") shelf.owned.add(spelling);
    shelf.revision++;
    return spelling;
  }

  remove(spelling: Spelling<T>, role: Role, item: T): void {
    spelling[role].splice(spelling[role].indexOf(item), 1);
    if (spelling.owners.length === 0) spelling.shelf.owned.delete(spelling);
    spelling.shelf.revision++;
  }

  /** The clusters of this name in this project, wherever they are. */
  ownersAnywhere(name: Name): T[] {
    const shelf = this.shelves.get(`${name.platform}/${name.name}`);
    const spellings = shelf ? [...agreeing(shelf, { ...name, location: undefined })] : [];
    return spellings.flatMap(({ owners }) => owners);
  }

  resolve(spelling: Spelling<T>): Resolution<T> {
    const { revision } = spelling.shelf;
    if (spelling.resolved?.revision !== revision) {
      const target = targetOf(spelling);
      const spellings =
        target === AMBIGUOUS
          ? [spelling]
          : [...agreeing(spelling.shelf, target ?? spelling)].filter(
              (other) => other === spelling || targetOf(other) === target,
            );
      const owner = target === AMBIGUOUS ? undefined : target?.owners[0];
      spelling.resolved = { owner, ambiguous: target === AMBIGUOUS, spellings, revision };
    }
    return spelling.resolved;
  }
}

export function agreeingWith<T>(spelling: Spelling<T>): Spelling<T>[] {
  return [...agreeing(spelling.shelf, spelling)];
}

/** Whether more than one cluster has this bare name. */
export function hasNamesakes<T>({ shelf, owners }: Spelling<T>): boolean {
  return shelf.owned.size > 1 || owners.length > 1;
}

const AMBIGUOUS = Symbol("ambiguous");

/** The spelling of the cluster that a spelling stands for; undefined when that cluster is not in sight. */
function targetOf<T>(spelling: Spelling<T>): Spelling<T> | undefined | typeof AMBIGUOUS {
  if (spelling.owners.length > 0) return spelling.owners.length === 1 ? spelling : AMBIGUOUS;
  const candidates = first(2, agreeing(spelling.shelf, spelling), (other) => other.owners.length > 0);
  const [target] = candidates;
  if (candidates.length > 1 || (target && target.owners.length > 1)) return AMBIGUOUS;
  if (spelling.projectNumber !== undefined) {
    // Nothing says which project a number is, so a namesake in any other project may be the one that is meant.
    const anyProject = { ...spelling, projectId: undefined };
    if (first(1, spelling.shelf.owned, (other) => other !== target && agree(other, anyProject)).length > 0)
      return AMBIGUOUS;
  }
  if (target) {
    const rival = (other: Spelling<T>): boolean => other.owners.length === 0 && !agree(other, spelling);
    return first(1, agreeing(spelling.shelf, target), rival).length > 0 ? AMBIGUOUS : target;
  }
  return allAgree(agreeing(spelling.shelf, spelling)) ? undefined : AMBIGUOUS;
}

const PARTS = ["projectId", "projectNumber", "location"] as const;

/** Two spellings agree when no part that both give differs. */
function agree(a: Name, b: Name): boolean {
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

/** The spellings in use that agree with a name. Looked up by project, since thousands may call their admin `admin`. */
function* agreeing<T>({ spellings, byProject }: Shelf<T>, name: Name): Generator<Spelling<T>> {
  const { projectId } = name;
  const lists = projectId === undefined ? [spellings.values()] : [byProject.get(projectId), byProject.get(undefined)];
  for (const list of lists) {
    for (const spelling of list ?? []) {
      if (spelling.owners.length + spelling.referrers.length > 0 && agree(spelling, name)) yield spelling;
    }
  }
}

function first<T>(most: number, items: Iterable<T>, wanted: (item: T) => boolean): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) === most) break;
  return found;
}
