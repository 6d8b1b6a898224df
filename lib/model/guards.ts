import { nearest } from "../util/nearest";
import { quote } from "../util/printable";
import { Field } from "./field";
import { resourceTypes } from "./resource-types";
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

let anyType: BlockShape | undefined;

function shapeOfAnyType(): BlockShape {
  return (anyType ??= union(...resourceTypes.map(shapeOfKind)));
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
