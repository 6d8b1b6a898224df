import type { ClusterName } from "../changes/cluster-name";
import { getOrCreate } from "../util/objects";

/**
 * One cluster can be named with or without its project and location. This is one such variant, with the clusters that
 * have it and the resources that refer to it.
 */
export interface NameVariant<T> extends ClusterName {
  readonly owners: T[];
  readonly children: T[];
  readonly bucket: NameBucket<T>;
  resolved?: Resolution<T> & { readonly revision: number };
}

/** Holds the variants that share a platform and a bare name. */
interface NameBucket<T> {
  readonly variants: Map<string, NameVariant<T>>;
  readonly byProject: Map<string | undefined, NameVariant<T>[]>;
  readonly owned: Set<NameVariant<T>>;
  revision: number;
}

export interface Resolution<T> {
  /** Holds the cluster that the name stands for, if it is in sight. */
  readonly owner: T | undefined;
  /** The name could stand for more than one cluster. */
  readonly ambiguous: boolean;
  /** Holds every variant that stands for the same cluster, this one included. */
  readonly variants: readonly NameVariant<T>[];
}

type Role = "owners" | "children";

/** Finds which cluster a name stands for, when a project or location may be left out or be given as a number. */
export class ClusterNameIndex<T> {
  private readonly buckets = new Map<string, NameBucket<T>>();

  add(name: ClusterName, role: Role, item: T): NameVariant<T> {
    const bucket = getOrCreate(this.buckets, `${name.platform}/${name.declaredAt ?? name.name}`, () => ({
      variants: new Map<string, NameVariant<T>>(),
      byProject: new Map<string | undefined, NameVariant<T>[]>(),
      owned: new Set<NameVariant<T>>(),
      revision: 0,
    }));
    const variant = getOrCreate(bucket.variants, [name.projectId, name.projectNumber, name.location].join("/"), () => {
      const { platform, projectId, projectNumber, location, declaredAt } = name;
      const created = {
        platform,
        name: name.name,
        projectId,
        projectNumber,
        location,
        declaredAt,
        owners: [],
        children: [],
        bucket,
      };
      getOrCreate(bucket.byProject, projectId, () => []).push(created);
      return created;
    });
    variant[role].push(item);
    if (role === "owners") bucket.owned.add(variant);
    bucket.revision++;
    return variant;
  }

  remove(variant: NameVariant<T>, role: Role, item: T): void {
    variant[role].splice(variant[role].indexOf(item), 1);
    if (variant.owners.length === 0) variant.bucket.owned.delete(variant);
    variant.bucket.revision++;
  }

  /** Gives the clusters of this name in this project, wherever they are. */
  ownersAnywhere(name: ClusterName): T[] {
    const bucket = this.buckets.get(`${name.platform}/${name.name}`);
    const variants = bucket ? [...agreeing(bucket, { ...name, location: undefined })] : [];
    return variants.flatMap(({ owners }) => owners);
  }

  resolve(variant: NameVariant<T>): Resolution<T> {
    const { revision } = variant.bucket;
    if (variant.resolved?.revision !== revision) {
      const target = targetOf(variant);
      const variants =
        target === AMBIGUOUS
          ? [variant]
          : [...agreeing(variant.bucket, target ?? variant)].filter(
              (other) => other === variant || targetOf(other) === target,
            );
      const owner = target === AMBIGUOUS ? undefined : target?.owners[0];
      variant.resolved = { owner, ambiguous: target === AMBIGUOUS, variants, revision };
    }
    return variant.resolved;
  }
}

export function agreeingWith<T>(variant: NameVariant<T>): NameVariant<T>[] {
  return [...agreeing(variant.bucket, variant)];
}

/** Tells whether more than one cluster has this bare name. */
export function hasNamesakes<T>({ bucket, owners }: NameVariant<T>): boolean {
  return bucket.owned.size > 1 || owners.length > 1;
}

const AMBIGUOUS = Symbol("ambiguous");

/**
 * Finds the variant under which the meant cluster is declared. It gives undefined when that cluster is not in sight.
 */
function targetOf<T>(variant: NameVariant<T>): NameVariant<T> | undefined | typeof AMBIGUOUS {
  if (variant.owners.length > 0) return variant.owners.length === 1 ? variant : AMBIGUOUS;
  const candidates = first(2, agreeing(variant.bucket, variant), (other) => other.owners.length > 0);
  const [target] = candidates;
  if (candidates.length > 1 || (target && target.owners.length > 1)) return AMBIGUOUS;
  if (variant.projectNumber !== undefined) {
    // Nothing says which project a number is, so a namesake in any other project may be the one that is meant.
    const anyProject = { ...variant, projectId: undefined };
    if (first(1, variant.bucket.owned, (other) => other !== target && agree(other, anyProject)).length > 0)
      return AMBIGUOUS;
  }
  if (target) {
    const rival = (other: NameVariant<T>): boolean => other.owners.length === 0 && !agree(other, variant);
    return first(1, agreeing(variant.bucket, target), rival).length > 0 ? AMBIGUOUS : target;
  }
  return allAgree(agreeing(variant.bucket, variant)) ? undefined : AMBIGUOUS;
}

const PARTS = ["projectId", "projectNumber", "location"] as const;

/** Two variants agree when no part that both give differs. */
function agree(a: ClusterName, b: ClusterName): boolean {
  return PARTS.every((part) => a[part] === undefined || b[part] === undefined || a[part] === b[part]);
}

function allAgree(names: Iterable<ClusterName>): boolean {
  const seen: ClusterName[] = [];
  for (const name of names) {
    if (!seen.every((other) => agree(other, name))) return false;
    seen.push(name);
  }
  return true;
}

/**
 * Yields the variants in use that agree with a name. They are looked up by project, since thousands may call their
 * admin cluster `admin`.
 */
function* agreeing<T>({ variants, byProject }: NameBucket<T>, name: ClusterName): Generator<NameVariant<T>> {
  const { projectId } = name;
  const lists = projectId === undefined ? [variants.values()] : [byProject.get(projectId), byProject.get(undefined)];
  for (const list of lists) {
    for (const variant of list ?? []) {
      if (variant.owners.length + variant.children.length > 0 && agree(variant, name)) yield variant;
    }
  }
}

function first<T>(most: number, items: Iterable<T>, wanted: (item: T) => boolean): T[] {
  const found: T[] = [];
  for (const item of items) if (wanted(item) && found.push(item) === most) break;
  return found;
}
