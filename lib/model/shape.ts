import { getOrCreate } from "../util/objects";
import { shapeOfTable } from "./cluster-file-shapes";
import generated from "./input-shapes.json";
import { resourceTypes, type ResourceType } from "./resource-types";

/**
 * This is the form of a type's inputs, in the model's spelling. A list of one block stands for a list of such blocks.
 */
export type Shape = "value" | "list" | "map" | BlockShape | readonly [BlockShape];

export interface BlockShape {
  readonly [key: string]: Shape;
}

const shapes = generated as unknown as Readonly<Record<string, BlockShape>>;

export function isBlockList(shape: Shape | undefined): shape is readonly [BlockShape] {
  return Array.isArray(shape);
}

/** Gives the block of a block or of a list of blocks. */
export function blockIn(shape: Shape | undefined): BlockShape | undefined {
  return isBlockList(shape) ? shape[0] : typeof shape === "object" ? shape : undefined;
}

/** Gives what stands at a path. List positions may be given or not, and a map has any key. */
export function shapeAt(root: Shape, keys: readonly (string | number)[]): Shape | undefined {
  let shape: Shape | undefined = root;
  for (const key of keys) {
    const block = blockIn(shape);
    if (shape === "map" || (shape === "list" && typeof key === "number")) return "value";
    if (typeof key === "number") shape = isBlockList(shape) ? block : undefined;
    else shape = block && Object.hasOwn(block, key) ? block[key] : undefined;
  }
  return shape;
}

/** Gives every key of any of the shapes. */
export function union(...all: readonly BlockShape[]): BlockShape {
  const joined: Record<string, Shape> = {};
  for (const [key, shape] of all.flatMap((one) => Object.entries(one))) {
    const [old, block] = [blockIn(joined[key]), blockIn(shape)];
    if (old && block) joined[key] = isBlockList(joined[key]) ? [union(old, block)] : union(old, block);
    else joined[key] ??= shape;
  }
  return joined;
}

const unions = new Map<string, BlockShape>();

/** Gives the inputs that any provider or file has for this kind of resource. bmctl has one kind for all clusters. */
export function shapeOfKind({ platform, kind }: Pick<ResourceType, "platform" | "kind">): BlockShape {
  return getOrCreate(unions, `${platform} ${kind}`, () =>
    union(
      ...resourceTypes.filter((one) => one.platform === platform && one.kind === kind).map(shapeOfType),
      ...(platform === "bare-metal" && kind === "admin" ? [shapeOfKind({ platform, kind: "user" })] : []),
      shapeOfTable({ platform, kind }),
    ),
  );
}

export function shapeOfType(type: ResourceType): BlockShape {
  return shapes[type.token] ?? shapeOfKind(type);
}
