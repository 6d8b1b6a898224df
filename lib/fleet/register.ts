import { getOrCreate } from "../util/objects";
import { kindOf, namesOf, sameness, stackOf, type Declaration } from "./identity";

type ByOrigin<T> = Map<string, Set<T>>;

/** Declarations by cloud name and by URN, to find those that may be the same resource. */
export class Register<T extends Declaration> {
  /** By project first, since thousands of projects may each call their admin cluster `admin`. */
  private readonly shelves = new Map<string, Map<string | undefined, ByOrigin<T>>>();
  private readonly byUrn = new Map<string, Set<T>>();

  constructor(items: Iterable<T> = []) {
    for (const item of items) this.add(item);
  }

  add(item: T): void {
    for (const place of this.placesOf(item)) place.add(item);
  }

  delete(item: T): void {
    for (const place of this.placesOf(item)) place.delete(item);
  }

  has(item: T): boolean {
    return this.placesOf(item).some((place) => place.has(item));
  }

  withUrn(id: string): T[] {
    return [...(this.byUrn.get(id) ?? [])];
  }

  /** Those that are not certainly another resource. Its own origin is searched only on request. */
  alike(one: Declaration, withOwnOrigin = false): T[] {
    const { projectId } = one.identity;
    const projects = shelvesOf(one).flatMap((key) => {
      const shelf = this.shelves.get(key);
      return !shelf ? [] : projectId === undefined ? [...shelf.values()] : [shelf.get(projectId), shelf.get(undefined)];
    });
    const found = new Set(this.byUrn.get(one.model.resource.id));
    for (const byOrigin of projects) {
      for (const [origin, items] of byOrigin ?? []) {
        if (withOwnOrigin || origin !== one.origin) for (const item of items) found.add(item);
      }
    }
    return [...found].filter((other) => other !== one && sameness(one, other) !== "different");
  }

  private placesOf(item: T): Set<T>[] {
    const { model, identity, origin } = item;
    const { id } = model.resource;
    const places = stackOf(id) === undefined ? [] : [getOrCreate(this.byUrn, id, () => new Set<T>())];
    for (const key of shelvesOf(item)) {
      const shelf = getOrCreate(this.shelves, key, () => new Map<string | undefined, ByOrigin<T>>());
      const byOrigin = getOrCreate(shelf, identity.projectId, (): ByOrigin<T> => new Map());
      places.push(getOrCreate(byOrigin, origin, () => new Set<T>()));
    }
    return places;
  }
}

function shelvesOf(one: Declaration): string[] {
  return namesOf(one).map((name) => `${one.model.platform}/${kindOf(one)}/${one.identity.cluster ?? ""}/${name}`);
}
