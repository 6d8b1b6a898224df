export type Props = Record<string, unknown>;

export function isObject(value: unknown): value is Props {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Gives the value if it is an object, and otherwise an empty one: for walking JSON of doubtful shape. */
export function objectAt(value: unknown): Props {
  return isObject(value) ? value : {};
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}

export function textAt(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function listAt(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, [V, ...V[]]> {
  const groups = new Map<K, [V, ...V[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Gives the groups of two or more items that share a key. Items without a key are left out. */
export function duplicates<V>(items: readonly V[], keyOf: (item: V) => string | undefined): [V, ...V[]][] {
  return [...groupBy(items, keyOf)].flatMap(([key, group]) => (key !== undefined && group.length > 1 ? [group] : []));
}

/** Makes the value when it is first asked for. */
export function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
