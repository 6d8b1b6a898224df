import { apiDefaultOf, type FieldNode } from "../google/field-table";
import type { Type } from "../google/fields/row";
import { isObject, type Props } from "../util/objects";
import { snakeCase } from "../util/words";
import { Field, type Place, type State } from "./field";
import { List } from "./list";
import { LEFT_OUT, NOT_IN_FORMAT, Sensitive, UNKNOWN, UNREADABLE, type Resource } from "./resource";
import { resourceType, type Provider } from "./resource-types";
import { treeOf } from "./tree";

/** Turns text into a value: undefined for malformed text, null for valid text that holds no such value. */
export type Parse<T> = (text: string, field: Field<T>) => T | null | undefined;

export interface MapEntry {
  readonly key: Field<string>;
  readonly value: Field<string>;
}

/** This is a field as the table's type for it decodes it. A section is a `Block`, and so is each item of a list of them. */
export type Part = Field<unknown> | List<unknown>;

const asText: Parse<string> = (text) => text;
const asInteger: Parse<number> = (text) => (/^-?\d+$/.test(text) ? Number(text) : undefined);
/** The API, and so a state file, takes 0 to mean unset for some. */
const asNonZero: Parse<number> = (text, field) => (text === "0" ? null : asInteger(text, field));
const asFlag: Parse<boolean> = (text) => (text === "true" ? true : text === "false" ? false : undefined);

function parserOf({ kind, zeroIsUnset }: Type): Parse<unknown> {
  return (
    kind === "flag" ? asFlag : kind !== "integer" ? asText : zeroIsUnset ? asNonZero : asInteger
  ) as Parse<unknown>;
}

let onMissing: ((resource: Resource, keys: readonly (string | number)[]) => boolean) | undefined;

/** Runs a rule, and tells of each path where it finds nothing. The listener says whether the format lacks that path. */
export function watchKeys<T>(run: () => T, listener: typeof onMissing): T {
  const outer = onMissing;
  onMissing = listener;
  try {
    return run();
  } finally {
    onMissing = outer;
  }
}

/** This is an object in a resource's props, and the only place that knows how each provider spells and nests them. */
export class Block extends Field<true> {
  declare private nothing: Block | undefined;

  private constructor(
    place: Place,
    state: State,
    private readonly provider: Provider | undefined,
  ) {
    super(place, state, state === "known" || undefined);
  }

  static root(resource: Resource): Block {
    const type = resourceType(resource.type);
    const place = { resource, parent: undefined, key: "", spelled: "", raw: resource.props, sensitive: false };
    return new Block({ ...place, form: "none", node: type && treeOf(type) }, "known", type?.provider);
  }

  /** Tells whether the block is there; undefined when that cannot be told. */
  get present(): boolean | undefined {
    this.need();
    return this.gap ? undefined : this.state === "known";
  }

  /** @internal
   * Gives this block where the resource has the fields that follow, and otherwise one in which every field is lacking.
   */
  when(hasTheFields: boolean): Block {
    if (hasTheFields || this.state === "lacking") return this;
    const nothing = this.nothing ?? new Block(step(this, "", "", "none", undefined), "lacking", this.provider);
    return Object.isFrozen(this) ? nothing : (this.nothing = nothing);
  }

  /** @internal Marks an omitted block as a gap: the server holds its values, and no rule can see them. */
  expected(condition = true): this {
    if (condition && this.state === "absent") this.state = "undeclared";
    return this;
  }

  block(key: string): Block {
    if (this.state === "lacking") return this;
    const place = this.child(key);
    const { raw, spelled, sensitive, node } = place;
    if (this.provider !== "terraform" || (this.resource.blocksAreObjects && !Array.isArray(raw)))
      return this.blockAt(place);
    // Terraform writes a single block as a list of one, an absent one as `[]` and an empty one as `[null]`.
    const only: unknown = Array.isArray(raw) && raw.length < 2 ? (raw[0] === null ? {} : raw[0]) : raw;
    return this.blockAt(step(this, key, spelled, "only item", only, node, sensitive));
  }

  /** Gives the block at a dotted path. */
  at(path: string): Block {
    return path.split(".").reduce((block: Block, key) => block.block(key), this);
  }

  blocks<T>(key: string, read: (block: Block) => T): List<T> {
    return this.list(key, (place) => {
      const isEmpty = this.provider === "terraform" && place.raw === undefined;
      const block = this.blockAt(isEmpty ? { ...place, raw: {} } : place).required();
      return new Field(place, block.state, block.state === "known" ? read(block) : undefined);
    });
  }

  /** @internal Decodes one of the table's fields by its type. `parse` takes the place of the parser of its values. */
  part({ key, type }: FieldNode, fallback?: unknown, parse?: Parse<unknown>): Part {
    if (type.kind === "section") return this.block(key);
    if (type.kind === "map") return this.map(key);
    if (!type.item) return this.parsed(key, parse ?? parserOf(type), fallback);
    return type.item.kind === "section"
      ? this.blocks(key, (item) => item)
      : this.parsedList(key, parse ?? parserOf(type.item));
  }

  /** @internal Tells whether anything stands at one of the table's fields, without decoding it. */
  holds(node: FieldNode): boolean {
    const raw = this.state === "known" ? (this.raw as Props)[this.spelt(node.key, node)] : undefined;
    return raw !== undefined && raw !== null && raw !== "" && !(Array.isArray(raw) && raw.length === 0);
  }

  /** @internal */
  parsed<T>(key: string, parse: Parse<T>, fallback?: T, ownKey?: string): Field<T> {
    if (this.state === "lacking") return this as Field<unknown> as Field<T>;
    return scalarAt(this.child(key, ownKey), parse, fallback);
  }

  /** @internal */
  parsedList<T>(key: string, parse: Parse<T>): List<T> {
    return this.list(key, (place) => scalarAt(place, parse).required(!place.raw));
  }

  text(key: string, fallback?: string): Field<string> {
    return this.parsed(key, asText, fallback);
  }

  texts(key: string): List<string> {
    return this.parsedList(key, asText);
  }

  integer(key: string, fallback?: number): Field<number> {
    return this.parsed(key, this.node?.children.get(key)?.type.zeroIsUnset ? asNonZero : asInteger, fallback);
  }

  /** @internal Reads an integer for which 0 means unset. `integer` does so by itself where Google says that. */
  nonZero(key: string, fallback?: number): Field<number> {
    return this.parsed(key, asNonZero, fallback);
  }

  flag(key: string, fallback?: boolean): Field<boolean> {
    return this.parsed(key, asFlag, fallback);
  }

  /** @internal Gives a value of the table, with the default that its row has for it. */
  orDefault<T extends string | number | boolean>(key: string): Field<T> {
    const node = this.node?.children.get(key);
    return (node ? this.part(node, node.row && apiDefaultOf(node.row)) : this.text(key)) as Field<T>;
  }

  /** Reads labels or annotations. */
  map(key: string): List<MapEntry> {
    const map = this.container(key, isObject);
    if (map.state !== "known") return List.empty(map);
    const entries = Object.entries(map.raw as Props).map(([name, raw]) => {
      const place = step(map, name, name, "entry", name);
      const value = scalarAt(step(map, name, name, "entry", raw), asText, "");
      return new Field(place, "known", { key: new Field(place, "known", name), value });
    });
    return new List(map, entries, this.resource.entry?.holds(map) === false ? [new Field(map, "left-out")] : undefined);
  }

  private list<T>(key: string, read: (place: Place) => Field<T>): List<T> {
    const list = this.container(key, Array.isArray);
    if (list.state !== "known") return List.empty(list);
    return new List(
      list,
      Array.from(list.raw as unknown[], (raw, index) => read(step(list, index, index, "item", raw, list.node))),
    );
  }

  private container(key: string, hasShape: (raw: unknown) => boolean): Field<unknown> {
    if (this.state === "lacking") return this;
    const place = this.child(key);
    return new Field(place, stateAt(place) ?? (hasShape(place.raw) ? "known" : "malformed"));
  }

  private blockAt(place: Place): Block {
    return new Block(place, stateAt(place) ?? (isObject(place.raw) ? "known" : "malformed"), this.provider);
  }

  private spelt(key: string, node: FieldNode | undefined): string {
    if (this.provider === "terraform") return node?.snakeKey ?? snakeCase(key);
    return (this.provider === "google-native" && node?.row?.apiKey) || key;
  }

  /** `ownKey` is for a field that this provider calls otherwise. */
  private child(key: string, ownKey?: string): Place {
    const node = this.node?.children.get(key);
    const spelled = ownKey ?? this.spelt(key, node);
    const place = step(
      this,
      key,
      spelled,
      "key",
      this.state === "known" ? (this.raw as Props)[spelled] : undefined,
      node,
    );
    if (place.raw !== undefined) return place;
    if (onMissing?.(this.resource, [...this.keys, key]) && !this.gap) return { ...place, raw: NOT_IN_FORMAT };
    return this.resource.entry?.holds(place) === false ? { ...place, raw: LEFT_OUT } : place;
  }
}

function step(
  parent: Field<unknown>,
  key: string | number,
  spelled: string | number,
  form: Place["form"],
  raw: unknown,
  node?: FieldNode,
  sensitive = parent.sensitive,
): Place {
  if (raw instanceof Sensitive) return step(parent, key, spelled, form, raw.value, node, true);
  return { resource: parent.resource, parent, key, spelled, form, node, raw: raw ?? undefined, sensitive };
}

/** Gives the state of a place where there is nothing to parse. */
function stateAt({ parent, raw }: Place): State | undefined {
  if (raw === undefined) return parent?.gap ?? "absent";
  if (typeof raw !== "symbol") return undefined;
  return raw === UNKNOWN ? "unknown" : raw === UNREADABLE ? "secret" : raw === LEFT_OUT ? "left-out" : "not-in-format";
}

/** Scalars are read through their text, as the providers do: `"3"` is 3, `"false"` is false, and `""` is unset. */
function scalarAt<T>(place: Place, parse: Parse<T>, fallback?: T): Field<T> {
  const { raw } = place;
  const field = new Field<T>(place, stateAt(place) ?? (raw === "" ? "absent" : "malformed"));
  if (field.state === "malformed" && (typeof raw === "string" || typeof raw === "number" || typeof raw === "boolean")) {
    const value = parse(String(raw), field);
    if (value === null) field.state = "absent";
    else if (value !== undefined) settle(field, value);
  }
  if (field.state === "absent" && fallback !== undefined) settle(field, fallback);
  return field;
}

function settle<T>(field: Field<T>, value: T): void {
  field.state = "known";
  field.peek = value;
}
