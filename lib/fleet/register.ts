import { getOrCreate } from "../util/objects";
import { sameness, stackOf, type Declaration } from "./identity";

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

  withUrn(id: string): T[] {
    return [...(this.byUrn.get(id) ?? [])];
  }

  /** Those that are not certainly another resource. Its own origin is searched only on request. */
  alike(one: Declaration, withOwnOrigin = false): T[] {
    const { projectId } = one.identity;
    const shelf = this.shelves.get(shelfOf(one));
    const projects = projectId === undefined ? (shelf?.values() ?? []) : [shelf?.get(projectId), shelf?.get(undefined)];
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
    if (identity.name === undefined) return places;
    const shelf = getOrCreate(this.shelves, shelfOf(item), () => new Map<string | undefined, ByOrigin<T>>());
    const byOrigin = getOrCreate(shelf, identity.projectId, (): ByOrigin<T> => new Map());
    return [...places, getOrCreate(byOrigin, origin, () => new Set<T>())];
  }
}

function shelfOf({ model, identity }: Declaration): string {
  return `${model.platform}/${model.kind}/${identity.cluster ?? ""}/${identity.name ?? ""}`;
}
