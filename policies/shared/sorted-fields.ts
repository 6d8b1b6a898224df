import { apiDefaultOf, type FieldNode } from "../../lib/google/field-table";
import type { Type } from "../../lib/google/fields/row";
import { Block, type MapEntry } from "../../lib/model/block";
import type { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import { fieldIn, isFilledIn } from "../../lib/model/parts";
import type { Model } from "../../lib/model/read";
import { getOrCreate } from "../../lib/util/objects";
import { list } from "../../lib/util/words";

/** One pass over a resource sorts what it has, and lacks, by the part of its row that each rule applies. */
export interface Sorted {
  readonly mistyped: Field<unknown>[];
  /** A cluster file has a number or a flag in quotes. */
  readonly quoted: Field<unknown>[];
  /** The value is outside its words, bounds or form, or cannot be read. */
  readonly suspect: Field<unknown>[];
  /** It is left out, and its row may require it. */
  readonly missing: Field<unknown>[];
  /** It is set, and its row has versions or limits. */
  readonly limited: Field<unknown>[];
}

const NOT_IN_API = /^(?:native|ipBlockFiles)$/;
const sorted = new WeakMap<Block, Sorted>();

export function sortedFields({ root, native, dialect: { isOwnFormat: isFile } }: Model): Sorted {
  return getOrCreate(sorted, root, () => {
    const all: Sorted = { mistyped: [], quoted: [], suspect: [], missing: [], limited: [] };
    const inBlock = (block: Block, isThere: boolean): void => {
      for (const node of block.node?.children.values() ?? []) {
        const { row, type } = node;
        // What a reader has worked out from other fields has no row.
        if (
          type.kind === "ignored" ||
          (!row && node.children.size === 0) ||
          node.path === "oidc" ||
          (block === root && NOT_IN_API.test(node.key))
        )
          continue;
        const part = block.holds(node) ? block.part(node) : undefined;
        const field = part && fieldIn(part);
        if (field?.raw !== undefined && (!isFile || isFilledIn(field.raw))) {
          if (row?.limits ?? row?.versions) all.limited.push(field);
          inField(field, part instanceof List ? part.items : []);
          continue;
        }
        const required = isFile ? row?.required : row?.apiRequired;
        if (required && (isThere || (required !== true && required.always)))
          all.missing.push(fieldIn(block.part(node)));
        if (isFile && type.kind === "section") inBlock(block.block(node.key), false);
      }
    };
    const inField = (field: Field<unknown>, items: readonly Field<unknown>[]): void => {
      const [{ raw, state, node }, type] = [field, typeOf(field)];
      if (type.kind === "object" || raw === undefined) return;
      if (typeof raw === "symbol") {
        if (hasConstraint(type.item ?? type) && !node?.row?.doubt) all.suspect.push(field);
      } else if (state === "malformed" && raw !== "") all.mistyped.push(field);
      else if (field instanceof Block) inBlock(field, true);
      else if (type.kind === "map") {
        if (items.some(({ peek }) => typeof (peek as MapEntry).value.raw === "object")) all.mistyped.push(field);
      } else if (type.item) for (const item of items) inField(item.peek instanceof Block ? item.peek : item, []);
      else if (faultOfValue(type, raw)) all.suspect.push(field);
      else if (isFile && type.kind !== "text" && typeof raw === "string" && !type.mayBeQuoted) all.quoted.push(field);
    };
    const documents = isFile
      ? [native, ...root.blocks("ipBlockFiles", (one) => one).items.flatMap(({ peek }) => peek ?? [])]
      : [root];
    for (const document of documents) inBlock(document, true);
    return all;
  });
}

export function typeOf({ node, form }: Field<unknown>): Type {
  return (form === "item" ? node?.type.item : node?.type) ?? { kind: "ignored" };
}

function hasConstraint({ words, min, max, form }: Type): boolean {
  return (words ?? min ?? max ?? form) !== undefined;
}

/** Says what is wrong with a value of the right type, as the end of a sentence about it. */
export function faultOfValue(
  { kind, words, min = -Infinity, max = Infinity, form, zeroIsUnset }: Type,
  raw: unknown,
): string | undefined {
  if (kind === "integer") {
    const amount = Number(raw);
    if ((amount >= min && amount <= max) || (amount === 0 && zeroIsUnset)) return undefined;
    if (max < Infinity) return `is outside ${min} to ${max}`;
    return min === 0 ? "is negative" : `is under the minimum of ${min}`;
  }
  if (words && !Object.hasOwn(words, String(raw))) return `is none of ${list(Object.keys(words), 6)}`;
  // A pattern is not tried on a long text, which could take it a long time.
  return form && (String(raw).length > 10_000 || !form[0].test(String(raw))) ? `is not ${form[1]}` : undefined;
}

/** Gives a file's field by the API's path where it has one, so that a fingerprint is the same under every tool. */
export function inApi(model: Model, field: Field<unknown>, isWritten = true): Field<unknown> | undefined {
  const { apiPaths = [], row }: Partial<FieldNode> = field.node ?? {};
  if (field.keys[0] !== "native" || apiPaths.length === 0 || /header|companions/.test(String(field.keys[1])))
    return field;
  const fields = apiPaths.flatMap((path) => {
    const positions = field.keys.filter((key) => typeof key === "number");
    const steps = path.split(".");
    const key = steps.pop() ?? "";
    const holder = steps.reduce(
      (block: Block | undefined, step) =>
        step.endsWith("[]")
          ? block?.blocks(step.slice(0, -2), (item) => item).items[positions.shift() ?? 0]?.peek
          : block?.block(step),
      model.root,
    );
    const node = holder?.node?.children.get(key);
    const part = node && holder?.part(node, row && !isWritten ? apiDefaultOf(row) : undefined);
    return (part instanceof List && positions.length > 0 ? part.items[positions[0] ?? 0] : part && fieldIn(part)) ?? [];
  });
  // The section of a load balancer that is not in use has no place in the API.
  return isWritten ? fields.find(({ state }) => state !== "absent") : fields[0];
}

/** Gives the bounds that the table has for a field, for a rule that has more to say of them. */
export function boundsOf(field: Field<unknown>): { min: number; max: number } {
  const { min = 0, max = Infinity } = field.node?.type ?? {};
  return { min, max };
}
