import { stackOf } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { compareIdentity, kindOf, namesOf, type Declaration } from "./identity";

/** A thousand copies of one file would otherwise make a million pairs. */
const MOST_ALIKE = 25;

type ByOrigin<T> = Map<string, Set<T>>;

/** Declarations by cloud name and by URN, to find those that may be the same resource. */
export class DeclarationIndex<T extends Declaration> {
  /** Goes by project first, since thousands of projects may each call their admin cluster `admin`. */
  private readonly buckets = new Map<string, Map<string | undefined, ByOrigin<T>>>();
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

  /** Gives the declarations that may be the same resource. Its own input is searched only on request. */
  alike(one: Declaration, withOwnOrigin = false): T[] {
    const { projectId } = one.identity;
    const projects = bucketKeysOf(one).flatMap((key) => {
      const bucket = this.buckets.get(key);
      return !bucket
        ? []
        : projectId === undefined
          ? [...bucket.values()]
          : [bucket.get(projectId), bucket.get(undefined)];
    });
    const found = new Set<T>();
    const add = (items: Iterable<T>): void => {
      for (const other of items)
        if (found.size < MOST_ALIKE && other !== one && compareIdentity(one, other) !== "different") found.add(other);
    };
    add(this.byUrn.get(one.model.resource.id) ?? []);
    for (const byOrigin of projects) {
      for (const [origin, items] of byOrigin ?? []) {
        if (found.size === MOST_ALIKE) return [...found];
        if (withOwnOrigin || origin !== one.origin) add(items);
      }
    }
    return [...found];
  }

  firstInOwnOrigin(one: Declaration): T | undefined {
    const [key = ""] = bucketKeysOf(one);
    for (const other of this.buckets.get(key)?.get(one.identity.projectId)?.get(one.origin) ?? [])
      if (compareIdentity(one, other) !== "different") return other;
    return undefined;
  }

  private placesOf(item: T): Set<T>[] {
    const { model, identity, origin } = item;
    const { id } = model.resource;
    const places = stackOf(id) === undefined ? [] : [getOrCreate(this.byUrn, id, () => new Set<T>())];
    for (const key of bucketKeysOf(item)) {
      const bucket = getOrCreate(this.buckets, key, () => new Map<string | undefined, ByOrigin<T>>());
      const byOrigin = getOrCreate(bucket, identity.projectId, (): ByOrigin<T> => new Map());
      places.push(getOrCreate(byOrigin, origin, () => new Set<T>()));
    }
    return places;
  }
}

function bucketKeysOf(one: Declaration): string[] {
  return namesOf(one).map((name) => `${one.model.platform}/${kindOf(one)}/${one.identity.cluster ?? ""}/${name}`);
}
