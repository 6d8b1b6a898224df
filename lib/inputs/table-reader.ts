import { fileDefaultOf, type FieldNode, type FieldTable, type FieldTree } from "../google/field-table";
import type { Type } from "../google/fields/row";
import { Sensitive, type Resource } from "../model/resource";
import { nearest } from "../util/nearest";
import { getOrCreate, isObject, objectAt } from "../util/objects";
import { compareText } from "../util/words";
import type { Cursor } from "./cursor";

/** It repeats the whole object, secrets included. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const WITHHELD = "(withheld)";

/** Reads the documents of one resource in the file's own spelling, and collects the keys that the table lacks. */
export class TableReader {
  private readonly unknown: Cursor[] = [];

  read(top: Cursor, tree: FieldTree): Cursor {
    return this.field(top, tree.top, tree.top.type, tree);
  }

  /** Gives the resource's parts under the API's keys, with the file's own beside them where the API has no such key. */
  resourceOf(
    top: Cursor,
    parts: Record<string, Cursor | undefined>,
    own: Cursor,
    added: Record<string, Cursor | undefined>,
  ): Pick<Resource, "props" | "spelled"> {
    const unknownKeys = this.unknown.length > 0 ? top.listOf(this.unknown) : undefined;
    const native = top.ownBlock({ ...own.namedParts, ...added, unknownKeys, hasAllFields: top.as(true) });
    return top
      .block({ ...parts, native })
      .withPartsOf(own.namedParts.spec)
      .withPartsOf(own)
      .translated();
  }

  private field(cursor: Cursor, node: FieldNode, type: Type, tree: FieldTree): Cursor {
    const { value } = cursor;
    if (type.kind === "ignored") return cursor.as(undefined);
    if (value === undefined || (typeof value === "symbol" && !type.isWithheld)) return cursor;
    // The items of `nodePools` are resources of their own.
    if (type.kind === "section" && isObject(value) && node.path === "nodePools") return cursor.as({ isPool: true });
    if (type.kind === "section" && isObject(value)) return this.section(cursor, node, tree);
    if (type.kind === "map" && isObject(value)) return cursor.map(LAST_APPLIED);
    if (type.kind === "object") return cursor.as(JSON.stringify(value, withSortedKeys));
    if (type.item && (Array.isArray(value) || type.mayBeSingle)) {
      const { item } = type;
      return cursor.listOf(
        (Array.isArray(value) ? cursor.items : [cursor]).map((one) => this.field(one, node, item, tree)),
      );
    }
    // Of a value of the wrong shape only that shape is kept, since it may hold a secret.
    if (typeof value === "object") return cursor.as(Array.isArray(value) ? [true] : { wrong: true });
    if (type.isWithheld || type.kind === "section" || type.kind === "map") return cursor.as(WITHHELD);
    // Quotes stay, so that a rule can point them out.
    return typeof value === "string" && /^(?:true|false|0|-?[1-9]\d*)$/.test(value) ? cursor : asTyped(cursor, type);
  }

  private section(cursor: Cursor, node: FieldNode, tree: FieldTree): Cursor {
    const parts: Record<string, Cursor> = {};
    const written = objectAt(cursor.value);
    for (const key of Object.keys(written)) {
      const child =
        node.children.get(key) ??
        [...node.children.values()].find((one) => one.key.toLowerCase() === key.toLowerCase());
      const isIgnored =
        child && child.key !== key && (Object.hasOwn(written, child.key) || Object.hasOwn(parts, child.key));
      if (child && !isIgnored) parts[child.key] = this.field(cursor.child(key), child, child.type, tree);
      if (child?.key === key || (child?.row?.formerKey === key && !isIgnored) || cursor.isPlaceholder(key)) continue;
      // A comma in a password, or a colon without its space, makes a key of a credential.
      const [word = key] = key.split(/[:=]/, 1);
      const place =
        !child && (word !== key || holdsCredentials(node)) ? cursor.child(key).withheld() : cursor.child(key);
      const [state, meant] = child
        ? [isIgnored ? "ignored" : "read", child.key]
        : ["unknown", likelyKey(word, node, tree)];
      this.unknown.push(place.as({}).block({ key: place.as(key), state: place.as(state), meant: place.as(meant) }));
    }
    return cursor.ownBlock(parts);
  }
}

function holdsCredentials({ path, children }: FieldNode): boolean {
  const isCredential = ({ key, type }: FieldNode): boolean => type.isWithheld === true && !/(?:path|file)$/i.test(key);
  return /credentials/i.test(path) || [...children.values()].some(isCredential);
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value instanceof Sensitive) return WITHHELD;
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))) : value;
}

const candidates = new WeakMap<FieldNode, FieldNode[]>();

/** Finds the key that was meant: this very one at another depth, or a like one beside it, or a like one anywhere. */
function likelyKey(key: string, node: FieldNode, tree: FieldTree): string | undefined {
  const beside = nearest(key, [...node.children.keys()]);
  if (beside !== undefined) return beside;
  const shared = ({ path }: FieldNode): number =>
    path.split(".").filter((part) => node.path.split(".").includes(part)).length;
  const all = getOrCreate(candidates, node, () =>
    [...tree.byPath.values()]
      .filter(({ row }) => !row?.hidden)
      .sort((a, b) => shared(b) - shared(a) || a.path.length - b.path.length),
  );
  const like = nearest(
    key,
    all.map((one) => one.key),
  );
  return all.find((one) => one.key === like)?.path;
}

function asTyped(cursor: Cursor, { kind }: Type): Cursor {
  return kind === "flag" ? cursor.flag() : kind === "integer" ? cursor.integer() : cursor;
}

/** The reader of a format settles these paths of the API itself. */
export interface Exceptions {
  /** Each of these blocks stands at the given place, or is left out. */
  readonly places?: Readonly<Record<string, Cursor | false>>;
  /** Each of these fields has the given value. */
  readonly values?: Readonly<Record<string, Cursor | undefined>>;
}

/** Gives the fields of a document under their keys in the API, with the file's defaults in every block that is there. */
export function inApiSpelling(
  top: Cursor,
  { api }: FieldTable,
  { places = {}, values = {} }: Exceptions,
): Record<string, Cursor | undefined> {
  const partsOf = ({ children }: FieldNode, scope: Cursor, isThere: boolean): Record<string, Cursor | undefined> => {
    const parts: Record<string, Cursor | undefined> = {};
    for (const child of children.values()) {
      const part = (parts[child.key] = child.path in values ? values[child.path] : fieldOf(child, scope));
      isThere ||= part?.isGiven === true;
    }
    for (const { key, row, type, fileNode } of isThere ? children.values() : []) {
      const [part, fallback] = [parts[key], fileNode && row && fileDefaultOf(row)];
      if (part && fallback !== undefined && !part.isGiven)
        parts[key] = type.kind === "list" ? part.or(fallback).single() : part.or(fallback);
    }
    return parts;
  };

  const fieldOf = (node: FieldNode, scope: Cursor): Cursor | undefined => {
    const { fileNode, path, type, children } = node;
    const place =
      places[path] ??
      (fileNode && scope.at(fileNode.path.slice(fileNode.path.lastIndexOf("].") + 1).replace(/^\./, "")));
    if (place === false) return undefined;
    if (type.kind === "list" && children.size > 0) return place?.list((item) => item.block(partsOf(node, item, true)));
    if (type.kind === "section" || children.size > 0 || path in places) {
      const parts = partsOf(node, scope, place?.isGiven === true);
      return (place ?? Object.values(parts).find(Boolean)?.as(undefined))?.block(parts);
    }
    if (!place || !fileNode) return undefined;
    const { words, kind } = fileNode.type;
    if (type.kind === "list") return kind === "list" ? place.list() : place.single();
    if (kind === "map") return place.map();
    return fileNode.row?.inverted ? place.inverted() : words ? place.word(words) : asTyped(place, type);
  };
  return partsOf(api.top, top, true);
}
