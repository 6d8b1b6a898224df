import { apiDefaultOf, fileDefaultOf, type FieldNode } from "../google/field-table";
import { parseCidr, parseIp, parseSpan } from "../net/ip-range";
import { getOrCreate } from "../util/objects";
import { Block, type MapEntry, type Parse, type Part } from "./block";
import type { Field } from "./field";
import { List } from "./list";
import type { Model } from "./read";
import { nodesAt } from "./tree";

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
const nodesByPath = new WeakMap<FieldNode, Map<string, readonly FieldNode[]>>();

/** Gives the nodes on the way to a path, or none if the tree lacks it. */
function nodesTo(top: FieldNode | undefined, path: string): readonly FieldNode[] {
  if (!top) return [];
  const known = nodesByPath.get(top) ?? getOrCreate(nodesByPath, top, () => new Map<string, FieldNode[]>());
  return (
    known.get(path) ??
    getOrCreate(known, path, () => {
      const keys = path.replaceAll("[]", "").split(".");
      const nodes = keys.flatMap((_, at) => nodesAt([top], keys.slice(0, at + 1)));
      return nodes.length === keys.length ? nodes : [];
    })
  );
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
  const ofApi = isInFile ? [] : nodesTo(model.root.node, path);
  const inApi = ofApi.length > 0;
  const nodes = inApi ? ofApi : nodesTo(model.root.node?.children.get("native"), path);
  const node = nodes.at(-1);
  if (!node) return [];
  let blocks = [inApi ? model.root : model.native];
  for (const { key, type } of nodes.slice(0, -1))
    blocks = type.item
      ? blocks.flatMap((block) => itemsOf(block, key, within))
      : blocks.map((block) => block.block(key));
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
