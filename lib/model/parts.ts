import { apiDefaultOf, fileDefaultOf, type FieldNode } from "../google/field-table";
import { parseCidr, parseIp, parseSpan } from "../net/ip-range";
import { getOrCreate } from "../util/objects";
import { Block, type MapEntry, type Parse, type Part } from "./block";
import type { Field } from "./field";
import { List } from "./list";
import type { Model } from "./read";

// These walk a resource by the field table, for whatever needs more than the model's own fields.

export function fieldIn(part: Part): Field<unknown> {
  return part instanceof List ? part.field : part;
}

/** Gives each of the table's fields at which the block holds anything. */
export function partsOf(block: Block): [FieldNode, Part][] {
  const nodes = [...(block.node?.children.values() ?? [])];
  return nodes.flatMap((node) =>
    node.type.kind !== "ignored" && node.key !== "ipBlockFiles" && block.holds(node) ? [[node, block.part(node)]] : [],
  );
}

/** Gives the part's own field, and all that stand in it at any depth. */
export function fieldsIn(part: Part): Field<unknown>[] {
  if (part instanceof Block) return [part, ...partsOf(part).flatMap(([, inner]) => fieldsIn(inner))];
  if (!(part instanceof List)) return [part];
  const inItem = (item: Field<unknown>): Field<unknown>[] =>
    item.form === "entry" ? [(item.peek as MapEntry).value] : fieldsIn(item.peek instanceof Block ? item.peek : item);
  return [part.field, ...part.items.flatMap(inItem)];
}

/** Gives every input of a resource that is unknown or encrypted, whether or not any rule reads it. */
export function unreadableInputs({ root, resource, parent, name }: Model): Field<unknown>[] {
  const all = [...fieldsIn(root), name, parent].filter(({ gap }) => gap === "unknown" || gap === "secret");
  // A cluster file's field stands in the model twice, under the API's name and under its own.
  const byPath = new Map(all.toReversed().map((field) => [field.path, field]));
  // A link that was followed is as good as known.
  if (resource.wiredParent) byPath.delete(parent.path);
  return [...byPath.values()];
}

const asAddresses: Parse<unknown> = (text) => parseIp(text) ?? parseCidr(text) ?? parseSpan(text);
const stepsOfPaths = new Map<string, string[]>();

function nodeAt(top: Block, path: string): FieldNode | undefined {
  const steps = getOrCreate(stepsOfPaths, path, () => path.replaceAll("[]", "").split("."));
  return steps.reduce((node, key) => node?.children.get(key), top.node);
}

interface Reading {
  /** Of a list that this field lies in, only its own item counts. */
  readonly within?: Field<unknown>;
  /** The path is a cluster file's, even if the API has it too. */
  readonly isInFile?: boolean;
  readonly flagsAsTexts?: boolean;
}

/** Reads a field with its default, once for each item of every list on the way. The path is the API's, or else a cluster file's. */
export function partsAt(model: Model, path: string, { within, isInFile, flagsAsTexts }: Reading = {}): Part[] {
  const inApi = isInFile ? undefined : nodeAt(model.root, path);
  const node = inApi ?? nodeAt(model.root, `native.${path}`);
  if (!node) return [];
  let blocks = [inApi ? model.root : model.native];
  for (const step of path.split(".").slice(0, -1))
    blocks = blocks.flatMap((block) =>
      step.endsWith("[]") ? itemsOf(block, step.slice(0, -2), within) : block.block(step),
    );
  const { row, type } = node;
  const isFile = model.dialect.isOwnFormat;
  const fallback =
    row &&
    (!inApi ? row.default : isFile ? fileDefaultOf(row) : row.apiDefault === null ? undefined : apiDefaultOf(row));
  if (flagsAsTexts && type.kind === "flag")
    return blocks.map((block) => block.text(node.key, row?.default?.toString()));
  return blocks.map((block) => block.part(node, fallback, (type.item ?? type).holdsAddresses && asAddresses));
}

function itemsOf(block: Block, key: string, within: Field<unknown> | undefined): Block[] {
  for (let own = within; own; own = own.parent) if (own instanceof Block && own.parent?.key === key) return [own];
  return block.blocks(key, (item) => item).known;
}

/** Generated files keep whole sections of empty texts, which count as left out. */
export function isFilledIn(raw: unknown): boolean {
  return typeof raw === "object" ? Object.values(raw ?? {}).some(isFilledIn) : raw !== undefined && raw !== "";
}
