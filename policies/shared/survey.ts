import { apiDefaultOf, fieldTable, type FieldNode, type FieldTree, type TableName } from "../../lib/google/field-table";
import type { Type } from "../../lib/google/fields/row";
import type { Block } from "../../lib/model/block";
import type { Field } from "../../lib/model/field";
import type { List } from "../../lib/model/list";
import type { Model } from "../../lib/model/read";
import { Sensitive } from "../../lib/model/resource";
import { tableOf } from "../../lib/model/resource-types";
import { getOrCreate, isObject, objectAt, type Props } from "../../lib/util/objects";
import { list } from "../../lib/util/words";
import { isFilledIn } from "./conditions";
import { fieldIn, holderOf, isClusterFile, parserOf, readAs, type Keys } from "./table-fields";

/** This is a place in a resource that a rule has to look at. */
export interface Spot {
  readonly node: FieldNode;
  /** For an item of a list this is the item's type. */
  readonly type: Type;
  readonly top: Block;
  readonly keys: Keys;
  readonly raw: unknown;
}

/** One pass over a resource sorts what it has, and lacks, by the row that each rule applies. */
export interface Survey {
  readonly mistyped: Spot[];
  /** A cluster file has a number or a flag in quotes. */
  readonly quoted: Spot[];
  /** The value is outside its words, bounds or form, or cannot be read. */
  readonly suspect: Spot[];
  /** It is left out, and its row may require it. */
  readonly missing: Spot[];
  /** It is set, and its row has versions or limits. */
  readonly limited: Spot[];
}

const surveys = new WeakMap<Block, Survey>();

/** Walks the plain props, and makes no field, since nearly all values are fine. */
export function surveyOf(model: Model): Survey {
  return getOrCreate(surveys, model.root, () => {
    const survey: Survey = { mistyped: [], quoted: [], suspect: [], missing: [], limited: [] };
    const isFile = isClusterFile(model);
    for (const [top, tree] of documentsOf(model))
      new Walk(survey, top, isFile, model.provider === "terraform").block(tree.top, objectAt(top.raw));
    return survey;
  });
}

function documentsOf(model: Model): [Block, FieldTree][] {
  const { root, native, platform, kind } = model;
  const { api, file } = tableOf(model);
  if (!isClusterFile(model)) return [[root, api]];
  const each = (blocks: List<Block>, name: TableName): [Block, FieldTree][] =>
    blocks.items.flatMap(({ peek }) => (peek ? [[peek, fieldTable(name).file]] : []));
  if (kind === "pool") return [[native, file]];
  if (platform === "vmware")
    return [
      [native, file],
      ...each(
        root.blocks("ipBlockFiles", (one) => one),
        "IP block file",
      ),
    ];
  return [
    [native, file],
    [native.block("header"), fieldTable("header").file],
    ...each(
      native.blocks("companions", (one) => one),
      "companion",
    ),
  ];
}

class Walk {
  /** Holds the keys that lead to the present place. */
  private readonly keys: (string | number)[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly top: Block,
    private readonly isFile: boolean,
    private readonly isTerraform: boolean,
  ) {}

  /** Without an object, the section itself is left out. */
  block({ children }: FieldNode, object: Props | undefined): void {
    for (const node of children.values()) {
      const { type, row } = node;
      let raw = plain(object?.[this.isTerraform ? node.snakeKey : node.key]);
      // Terraform writes a single block as a list of one.
      if (this.isTerraform && type.kind === "section" && Array.isArray(raw) && raw.length < 2)
        raw = raw[0] === null ? {} : plain(raw[0]);
      const isLeftOut =
        raw === undefined ||
        raw === "" ||
        (Array.isArray(raw) && raw.length === 0) ||
        (this.isFile && !isFilledIn(raw));
      this.keys.push(node.key);
      if (isLeftOut) {
        const required = this.isFile ? row?.required : row?.apiRequired;
        if (required && (object ?? (required !== true && required.always))) this.note("missing", node, type, raw);
        if (this.isFile && type.kind === "section") this.block(node, undefined);
      } else {
        if (row?.limits ?? row?.versions) this.note("limited", node, type, raw);
        this.value(node, type, raw);
      }
      this.keys.pop();
    }
  }

  private value(node: FieldNode, type: Type, raw: unknown): void {
    const { kind, item } = type;
    if (kind === "ignored" || kind === "object" || raw === undefined) return;
    if (typeof raw === "symbol") {
      if (hasConstraint(item ?? type) && !node.row?.doubt) this.note("suspect", node, type, raw);
    } else if (!hasType(raw, type)) {
      this.note("mistyped", node, type, raw);
    } else if (kind === "section") {
      this.block(node, raw as Props);
    } else if (item) {
      (raw as unknown[]).forEach((one, index) => {
        this.keys.push(index);
        this.value(node, item, plain(one));
        this.keys.pop();
      });
    } else if (kind === "map") {
      if (Object.values(raw as Props).some((one) => typeof plain(one) === "object"))
        this.note("mistyped", node, type, raw);
    } else if (faultOfValue(type, raw)) {
      this.note("suspect", node, type, raw);
    } else if (this.isFile && kind !== "text" && typeof raw === "string" && !type.mayBeQuoted) {
      this.note("quoted", node, type, raw);
    }
  }

  private note(kind: keyof Survey, node: FieldNode, type: Type, raw: unknown): void {
    this.survey[kind].push({ node, type, top: this.top, keys: [...this.keys], raw });
  }
}

function plain(raw: unknown): unknown {
  return (raw instanceof Sensitive ? raw.value : raw) ?? undefined;
}

function hasType(raw: unknown, { kind }: Type): boolean {
  if (kind === "section" || kind === "map") return isObject(raw);
  if (kind === "list") return Array.isArray(raw);
  if (kind === "flag") return typeof raw === "boolean" || raw === "true" || raw === "false";
  if (kind === "integer") return Number.isInteger(raw) || (typeof raw === "string" && /^-?\d+$/.test(raw));
  return typeof raw !== "object";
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
    return max < Infinity
      ? `is outside ${min} to ${max}`
      : min === 0
        ? "is negative"
        : `is under the minimum of ${min}`;
  }
  if (words && !Object.hasOwn(words, String(raw))) return `is none of ${list(Object.keys(words), 6)}`;
  // A pattern is not tried on a long text, which could take it a long time.
  return form && (String(raw).length > 10_000 || !form[0].test(String(raw))) ? `is not ${form[1]}` : undefined;
}

/** Gives the spot's field: by the API's path where it has one, so that a fingerprint is the same under every tool. */
export function fieldAt(model: Model, { node, type, top, keys }: Spot, isWritten = true): Field<unknown> | undefined {
  const read = (start: Block, path: Keys, fallback?: unknown): Field<unknown> => {
    const [holder, key, index] = holderOf(start, path);
    return index === undefined
      ? fieldIn(readAs(holder, key, type, fallback))
      : holder.parsedItem(key, index, parserOf(type));
  };
  if (top !== model.native || node.apiPaths.length === 0) return read(top, keys);
  const fields = node.apiPaths.map((path) => {
    const positions = keys.filter((key) => typeof key === "number");
    const steps = path
      .split(".")
      .flatMap((step) => (step.endsWith("[]") ? [step.slice(0, -2), positions.shift() ?? 0] : step));
    return read(model.root, [...steps, ...positions], node.row && !isWritten ? apiDefaultOf(node.row) : undefined);
  });
  // The section of a load balancer that is not in use has no place in the API.
  return isWritten ? fields.find(({ state }) => state !== "absent") : fields[0];
}
