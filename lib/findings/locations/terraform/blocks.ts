import type { Location } from "../../../rule/finding";
import { listAt } from "../../../util/objects";
import { typeOf } from "./modules";
import { agrees, attributeOf, follow, iterating, plannedAt, type Scope } from "./references";
import type { Block, Key } from "./syntax";

/** This is a block as one resource instance sees it. */
export interface Instance {
  readonly block: Block;
  readonly scope: Scope;
}

export interface Found {
  /** Holds the attribute, or the nearest block around it. */
  readonly nearest: Location;
  /** Says where the planned value is written out. */
  readonly literal?: Location;
}

/** Finds a field in the block that was planned as `planned`. */
export function search({ block, scope }: Instance, keys: readonly Key[], planned: unknown): Found {
  const [key, ...rest] = keys;
  if (typeof key !== "string") return { nearest: block.at };
  const attribute = block.attributes.get(key);
  if (attribute) {
    const found = follow({ expression: attribute.value, scope }, rest);
    const isPlanned = agrees(found, keys.reduce(plannedAt, planned));
    return { nearest: attribute.at, literal: isPlanned ? found?.expression.at : undefined };
  }
  const written = block.blocks.filter((one) => typeOf(one) === key);
  if (rest.length === 0) return { nearest: (written[0] ?? block).at };
  const [index, inner] = typeof rest[0] === "number" ? [rest[0], rest.slice(1)] : [0, rest];
  const list = plannedAt(planned, key);
  const found = candidates(written, scope, index, listAt(list).length).map((one) =>
    search(one, inner, plannedAt(list, index)),
  );
  const [only, another] = found.length > 1 ? found.filter(({ literal }) => literal) : found;
  return only && !another ? only : { nearest: block.at };
}

/**
 * Gives the blocks that may have become item `index` of `length`. Only between two `dynamic` blocks are there several.
 */
function candidates(written: readonly Block[], scope: Scope, index: number, length: number): Instance[] {
  const isDynamic = ({ type }: Block): boolean => type === "dynamic";
  const [first, last] = [written.findIndex(isDynamic), written.findLastIndex(isDynamic)];
  const fromEnd = written.length - (length - index);
  const plain = first < 0 || index < first ? index : index < length && fromEnd > last ? fromEnd : undefined;
  if (plain !== undefined) return written.slice(plain, plain + 1).map((block) => ({ block, scope }));
  return written.slice(first, last + 1).flatMap((block) => {
    if (!isDynamic(block)) return { block, scope };
    const keys = keysOf(block, scope);
    const rounds = first === last ? [keys[index - first]] : keys.length > 0 ? keys : [undefined];
    return rounds.map((key) => round(block, scope, key));
  });
}

/** Gives the keys in the order in which a `dynamic` block goes through them. */
function keysOf(dynamic: Block, scope: Scope): string[] {
  const over = follow(attributeOf(dynamic, "for_each", scope))?.expression;
  return over?.kind === "tuple" ? [...over.items.keys()] : over?.kind === "object" ? [...over.items.keys()].sort() : [];
}

function round(dynamic: Block, scope: Scope, key: Key | undefined): Instance {
  const iterator = dynamic.attributes.get("iterator")?.value;
  const name = iterator?.kind === "reference" && typeof iterator.start === "string" ? iterator.start : typeOf(dynamic);
  const content = dynamic.blocks.find(({ type }) => type === "content") ?? dynamic;
  return { block: { ...content, at: dynamic.at }, scope: iterating(scope, dynamic, name ?? "", key) };
}
