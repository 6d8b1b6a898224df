import type { Block } from "./block";
import type { Field } from "./field";
import type { List } from "./list";
import type { Model } from "./read";
import { resourceType } from "./resource-types";
import { isBlockList, shapeOfType, type BlockShape, type Shape } from "./shape";

/** Gives every input of a resource that is unknown or encrypted, whether or not any rule reads it. */
export function unreadableInputs({ root, resource, parent }: Model): Field<unknown>[] {
  const type = resourceType(resource.type);
  const all = (type ? fieldsIn(root, shapeOfType(type)) : []).filter(
    ({ gap }) => gap === "unknown" || gap === "secret",
  );
  // A cluster file's field stands in the model twice, under the API's name and under its own.
  const byPath = new Map(all.toReversed().map((field) => [field.path, field]));
  // A link that was followed is as good as known.
  if (resource.wiredParent) byPath.delete(parent.path);
  return [...byPath.values()];
}

function fieldsIn(block: Block, shape: BlockShape): Field<unknown>[] {
  if (block.state !== "known") return [block];
  return Object.entries(shape).flatMap(([key, inner]) => fieldsAt(block, key, inner));
}

function fieldsAt(block: Block, key: string, shape: Shape): Field<unknown>[] {
  const partsOf = <T>({ field, items }: List<T>, inner: (item: T) => Field<unknown>[]): Field<unknown>[] => [
    field,
    ...items.flatMap((item) => (item.peek === undefined ? item : inner(item.peek))),
  ];
  if (shape === "value") return [block.text(key)];
  if (shape === "list") return partsOf(block.texts(key), () => []);
  if (shape === "map") return partsOf(block.map(key), ({ value }) => [value]);
  if (!isBlockList(shape)) return fieldsIn(block.block(key), shape);
  return partsOf(
    block.blocks(key, (item) => item),
    (item) => fieldsIn(item, shape[0]),
  );
}
