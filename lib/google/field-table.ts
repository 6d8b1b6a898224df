import { getOrCreate } from "../util/objects";
import { snakeCase } from "../util/words";
import type { tables as bareMetal } from "./fields/bare-metal";
import type { tables as vmware } from "./fields/vmware";
import type { Row, Table, Type } from "./fields/row";

export type TableName = keyof typeof vmware | keyof typeof bareMetal;

/** This is a field, or a section that only the paths of its fields imply. */
export interface FieldNode {
  readonly key: string;
  /** Terraform spells the key like this. */
  readonly snakeKey: string;
  /** The path has `[]` for the items of a list. */
  readonly path: string;
  row: Row | undefined;
  type: Type;
  /** These are the fields of a section, or of each item of a list. */
  readonly children: Map<string, FieldNode>;
  /** A file's field has these paths in the API. */
  apiPaths: readonly string[];
  /** An API's field is read from this field of a file. */
  fileNode?: FieldNode;
}

/** Holds one tree of fields in the file's spelling and one in pulumi-gcp's. */
export class FieldTree {
  readonly top = nodeOf("", "");
  readonly byPath = new Map<string, FieldNode>();

  /** Gives the node at a path, and makes it and those above it if they are missing. */
  ensure(path: string): FieldNode {
    return getOrCreate(this.byPath, path, () => {
      const dot = path.lastIndexOf(".");
      const parent = dot < 0 ? this.top : this.ensure(path.slice(0, dot).replace(/\[\]$/, ""));
      const node = nodeOf(path.slice(dot + 1), path);
      parent.children.set(node.key, node);
      return node;
    });
  }
}

function nodeOf(key: string, path: string): FieldNode {
  return {
    key,
    snakeKey: snakeCase(key),
    path,
    row: undefined,
    type: { kind: "section" },
    children: new Map(),
    apiPaths: [],
    fileNode: undefined,
  };
}

export interface FieldTable {
  readonly file: FieldTree;
  readonly api: FieldTree;
}

const compiled = new Map<TableName, FieldTable>();

/** A platform's rows are loaded on first use, so that a preview without gkeonprem resources never pays for them. */
function rowsOf(name: TableName): Table {
  /* eslint-disable @typescript-eslint/no-require-imports */
  const module: unknown = /^(?:vmware|IP) /.test(name) ? require("./fields/vmware") : require("./fields/bare-metal");
  /* eslint-enable @typescript-eslint/no-require-imports */
  return (module as { tables: Record<TableName, () => Table> }).tables[name]();
}

export function fieldTable(name: TableName): FieldTable {
  return getOrCreate(compiled, name, () => {
    const rows = rowsOf(name);
    const table = { file: new FieldTree(), api: new FieldTree() };
    for (const [path, row] of Object.entries(rows.file))
      Object.assign(table.file.ensure(path), { row, type: row.type });
    addApiFields(table.file.top, [], table.api);
    for (const [path, row] of Object.entries(rows.api ?? {})) {
      const node = table.api.ensure(path);
      Object.assign(node, { row: { ...node.row, ...row }, type: row.type });
    }
    // A section that a reader works out is only ignored while no row lies below it.
    for (const node of table.api.byPath.values())
      if (!node.row && node.children.size > 0) node.type = { kind: "section" };
    return table;
  });
}

function addApiFields({ children }: FieldNode, above: readonly string[], api: FieldTree): void {
  for (const node of children.values()) {
    const { row, type } = node;
    node.apiPaths = [row?.api ?? []]
      .flat()
      .flatMap((path) => (path.startsWith(".") ? above.map((start) => start + path) : path));
    const words = type.words && Object.fromEntries(Object.values(type.words).map((word) => [word, word]));
    for (const path of node.apiPaths)
      Object.assign(
        api.ensure(path),
        { row, type: words ? { ...type, words } : type, fileNode: node },
        row?.apiKey && { snakeKey: snakeCase(row.apiKey) },
      );
    for (const path of row?.feeds ?? []) if (!api.byPath.has(path)) api.ensure(path).type = { kind: "ignored" };
    addApiFields(
      node,
      node.apiPaths.length === 0 ? above : node.apiPaths.map((path) => (type.kind === "list" ? `${path}[]` : path)),
      api,
    );
  }
}

/** Gives what leaving the field out of a file means, in the API's words. */
export function fileDefaultOf({ default: value, inverted, type }: Row): unknown {
  return inverted && value !== undefined ? !value : typeof value === "string" ? (type.words?.[value] ?? value) : value;
}

/** Gives what leaving it out of a provider's resource means, as far as Google documents that. */
export function apiDefaultOf(row: Row): unknown {
  return row.apiDefault ?? fileDefaultOf(row);
}
