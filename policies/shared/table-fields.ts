import { apiDefaultOf, fieldTable, fileDefaultOf, type FieldNode } from "../../lib/google/field-table";
import type { Row, Type } from "../../lib/google/fields/row";
import type { Block, Parse } from "../../lib/model/block";
import type { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import type { Model } from "../../lib/model/read";
import { tableOf } from "../../lib/model/resource-types";
import { parseCidr, parseIp, parseSpan } from "../../lib/net/ip-range";
import { getOrCreate } from "../../lib/util/objects";

export type Keys = readonly (string | number)[];

export function isClusterFile({ dialect }: Model): boolean {
  return dialect.isOwnFormat;
}

/** Gives the block that holds the last of the keys, with that key. */
export function holderOf(top: Block, keys: Keys): [holder: Block, key: string, index: number | undefined] {
  const last = keys.findLastIndex((key) => typeof key === "string");
  let block = top;
  for (let at = 0; at < last; at++) {
    const [key, index] = [String(keys[at]), keys[at + 1]];
    if (typeof keys[at] === "string") block = typeof index === "number" ? block.item(key, index) : block.block(key);
  }
  return [block, String(keys[last]), keys[last + 1] as number | undefined];
}

/** Parses a text as a type asks, so that two spellings of one value are equal. */
export function parserOf({ kind, holdsAddresses, zeroIsUnset }: Type): Parse<unknown> {
  if (kind === "flag") return (text) => (text === "true" || text === "false" ? text === "true" : undefined);
  if (kind === "integer")
    return (text) => (text === "0" && zeroIsUnset ? null : /^-?\d+$/.test(text) ? Number(text) : undefined);
  return holdsAddresses ? (text) => parseIp(text) ?? parseCidr(text) ?? parseSpan(text) : (text) => text;
}

export function readAs(block: Block, key: string, type: Type, fallback?: unknown): Field<unknown> | List<unknown> {
  if (type.kind === "section") return block.block(key);
  if (type.kind === "map") return block.map(key);
  if (!type.item) return block.parsed(key, parserOf(type), fallback);
  return type.item.kind === "section" ? block.blocks(key, (item) => item) : block.parsedList(key, parserOf(type.item));
}

/** Gives the block that holds a path's last key, once for each item of every list on the way. */
export function holdersOf(top: Block, path: string): Block[] {
  let blocks = [top];
  for (const step of getOrCreate(stepsOfPaths, path, () => path.split(".").slice(0, -1)))
    blocks = step.endsWith("[]")
      ? blocks.flatMap((block) => block.blocks(step.slice(0, -2), (item) => item).known)
      : blocks.map((block) => block.block(step));
  return blocks;
}

const stepsOfPaths = new Map<string, string[]>();

/** Reads a field by its path in the API, or else by its path in a cluster file, which any other input lacks. */
export function readPath(model: Model, path: string): (Field<unknown> | List<unknown>)[] {
  const { api, file } = tableOf(model);
  const bare = path.endsWith("[]") ? path.slice(0, -2) : path;
  const inApi = api.byPath.get(bare);
  const node = inApi ?? file.byPath.get(bare) ?? besideNodeAt(bare);
  // One condition may serve both kinds of cluster. A test holds that some table has each path.
  if (!node) return [];
  const { row, key, type } = node;
  const fallback = row && (inApi ? defaultInApiWords(row, model) : row.default);
  const found = holdersOf(inApi ? model.root : model.native, bare).map((block) => readAs(block, key, type, fallback));
  return bare === path ? found : found.flatMap((one) => (one instanceof List ? one.entries : one));
}

function defaultInApiWords(row: Row, model: Model): unknown {
  if (isClusterFile(model)) return fileDefaultOf(row);
  return row.apiDefault === null ? undefined : apiDefaultOf(row);
}

/** A bmctl cluster has its file's header under `header`, and the objects beside it under `companions[]`. */
function besideNodeAt(path: string): FieldNode | undefined {
  const [, start, rest = ""] = /^(header|companions\[\])\.(.*)/.exec(path) ?? [];
  return start ? fieldTable(start === "header" ? "header" : "companion").file.byPath.get(rest) : undefined;
}

export function fieldIn(read: Field<unknown> | List<unknown>): Field<unknown> {
  return read instanceof List ? read.field : read;
}

/** Gives the bounds that the table has for a field, by its path in the API, for a rule that has more to say of them. */
export function boundsOf(model: Model, path: string): { min: number; max: number } {
  const { min = 0, max = Infinity } = tableOf(model).api.byPath.get(path)?.type ?? {};
  return { min, max };
}
