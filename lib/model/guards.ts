import { nearest } from "../util/nearest";
import { once } from "../util/objects";
import { quote } from "../util/printable";
import { shapeOfClusterFile, values } from "./cluster-file-shapes";
import { DIALECTS } from "./dialect";
import { Field } from "./field";
import type { Resource } from "./resource";
import { resourceType, resourceTypes } from "./resource-types";
import { blockIn, shapeAt, shapeOfKind, union, type BlockShape } from "./shape";

// What keeps a rule that is written wrongly from blinding itself or the others.

/** They belong to the caller, or lead back to what is being frozen. */
const LEFT_ALONE = new Set(["resource", "raw", "parent"]);

/** Makes a model read-only, since all rules share it. */
export function freeze(value: unknown): void {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const [key, part] of Object.entries(value))
    if (!(value instanceof Field && LEFT_ALONE.has(key)) && key !== "resource") freeze(part);
}

/** The reader lists these for the rule about unknown keys. No inventory stores them. */
const UNKNOWN_KEYS: BlockShape = { native: { unknownKeys: [values("key", "state", "meant")] } };

const shapeOfAnyType = once(() => union(...resourceTypes.map(shapeOfKind)));

export const shapeOfAnyFormat = once(() =>
  union(shapeOfAnyType(), UNKNOWN_KEYS, ...resourceTypes.map(shapeOfClusterFile)),
);

/** A cluster file lacks some of the API's fields, and any other input lacks those that only such files have. */
export function formatLacks({ type: token }: Resource, keys: readonly string[]): boolean {
  const type = resourceType(token);
  if (!type || keys[0] === "native") return false;
  return shapeAt(DIALECTS[type.provider].isOwnFormat ? shapeOfClusterFile(type) : shapeOfAnyType(), keys) === undefined;
}

/**
 * Says what is wrong with a path that the shape does not have, and names the nearest right one. It gives undefined for
 * a path that the shape has.
 */
export function pathFault(keys: readonly (string | number)[], shape = shapeOfAnyType()): string | undefined {
  const wrong = keys.findIndex((_, index) => shapeAt(shape, keys.slice(0, index + 1)) === undefined);
  if (wrong < 0) return undefined;
  const above = keys.slice(0, wrong);
  const meant = nearest(String(keys[wrong]), Object.keys(blockIn(shapeAt(shape, above)) ?? {}));
  return `${quote([...above, keys[wrong]].join("."))}${meant ? `; did you mean ${quote([...above, meant].join("."))}?` : ""}`;
}
