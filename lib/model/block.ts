import { isObject, listAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { snakeCase } from "../util/words";
import { Field, type Place, type State } from "./field";
import { List } from "./list";
import { LEFT_OUT, NOT_IN_FORMAT, Sensitive, UNKNOWN, UNREADABLE, type Resource } from "./resource";
import { shapeAt } from "./shape";

/** Turns text into a value: undefined for malformed text, null for valid text that holds no such value. */
export type Parse<T> = (text: string, field: Field<T>) => T | null | undefined;

export interface MapEntry {
  readonly key: Field<string>;
  readonly value: Field<string>;
}

const asText: Parse<string> = (text) => text;
const asInteger: Parse<number> = (text) => (/^-?\d+$/.test(text) ? Number(text) : undefined);
const asFlag: Parse<boolean> = (text) => (text === "true" ? true : text === "false" ? false : undefined);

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
  private nothing: Block | undefined;

  private constructor(
    place: Place,
    state: State,
    private readonly terraform: boolean,
  ) {
    super(place, state, state === "known" || undefined);
  }

  static root(resource: Resource, terraform: boolean): Block {
    const place = { resource, parent: undefined, key: "", spelled: "", raw: resource.props, sensitive: false };
    return new Block(place, "known", terraform);
  }

  /** Tells whether the block is there; undefined when that cannot be told. */
  get present(): boolean | undefined {
    this.need();
    return this.gap ? undefined : this.state === "known";
  }

  /**
   * Gives this block where the resource has the fields that follow, and otherwise one in which every field is lacking.
   */
  when(hasTheFields: boolean): Block {
    if (hasTheFields || this.state === "lacking") return this;
    const nothing = this.nothing ?? new Block(step(this, "", "", undefined), "lacking", this.terraform);
    return Object.isFrozen(this) ? nothing : (this.nothing = nothing);
  }

  /** Marks an omitted block as a gap: the server holds its values, and no rule can see them. */
  expected(condition = true): this {
    if (condition && this.state === "absent") this.state = "undeclared";
    return this;
  }

  block(key: string): Block {
    if (this.state === "lacking") return this;
    const place = this.child(key);
    const { raw } = place;
    if (!this.terraform || (this.resource.blocksAreObjects && !Array.isArray(raw))) return this.blockAt(place);
    // Terraform writes a single block as a list of one, an absent one as `[]` and an empty one as `[null]`.
    const only: unknown = Array.isArray(raw) && raw.length < 2 ? (raw[0] === null ? {} : raw[0]) : raw;
    return this.blockAt(step(this, key, `${place.spelled}[0]`, only, place.sensitive));
  }

  /** Gives the block at a dotted path. */
  at(path: string): Block {
    return path.split(".").reduce((block: Block, key) => block.block(key), this);
  }

  blocks<T>(key: string, read: (block: Block) => T): List<T> {
    return this.list(key, (place) => {
      const block = this.blockAt(this.terraform && place.raw === undefined ? { ...place, raw: {} } : place).required();
      return new Field(place, block.state, block.state === "known" ? read(block) : undefined);
    });
  }

  /** @internal Gives one item of a list of blocks, without reading the others. */
  item(key: string, index: number): Block {
    return this.blockAt(this.itemPlace(key, index));
  }

  /** @internal Does the same for a list of values. */
  parsedItem<T>(key: string, index: number, parse: Parse<T>): Field<T> {
    return scalarAt(this.itemPlace(key, index), parse);
  }

  parsed<T>(key: string, parse: Parse<T>, fallback?: T, ownKey?: string): Field<T> {
    if (this.state === "lacking") return this as Field<unknown> as Field<T>;
    return scalarAt(this.child(key, ownKey), parse, fallback);
  }

  parsedList<T>(key: string, parse: Parse<T>, ownKey?: string): List<T> {
    return this.list(key, (place) => scalarAt(place, parse).required(!place.raw), ownKey);
  }

  text(key: string, fallback?: string): Field<string> {
    return this.parsed(key, asText, fallback);
  }

  texts(key: string, ownKey?: string): List<string> {
    return this.parsedList(key, asText, ownKey);
  }

  integer(key: string, fallback?: number): Field<number> {
    return this.parsed(key, asInteger, fallback);
  }

  /** Reads an integer for which the API, and so a state file, takes 0 to mean unset. */
  nonZero(key: string, fallback?: number): Field<number> {
    return this.parsed(key, (text, field) => (text === "0" ? null : asInteger(text, field)), fallback);
  }

  flag(key: string, fallback?: boolean): Field<boolean> {
    return this.parsed(key, asFlag, fallback);
  }

  /** Reads labels or annotations. */
  map(key: string): List<MapEntry> {
    const map = this.container(key, isObject);
    if (map.state !== "known") return List.empty(map);
    const entries = Object.entries(map.raw as Props).map(([name, raw]) => {
      const spelled = map.sensitive ? "[(sensitive)]" : `[${quote(name)}]`;
      const place = step(map, name, spelled, name);
      const value = scalarAt(step(map, name, spelled, raw), asText, "");
      return new Field(place, "known", { key: new Field(place, "known", name), value });
    });
    return new List(map, entries, isStored(map) ? undefined : [new Field(map, "left-out")]);
  }

  private itemPlace(key: string, index: number): Place {
    const list = this.container(key, Array.isArray);
    return step(list, index, index, listAt(list.raw)[index]);
  }

  private list<T>(key: string, read: (place: Place) => Field<T>, ownKey?: string): List<T> {
    const list = this.container(key, Array.isArray, ownKey);
    if (list.state !== "known") return List.empty(list);
    // The copy turns the holes of a sparse array into items.
    return new List(
      list,
      [...(list.raw as unknown[])].map((raw, index) => read(step(list, index, index, raw))),
    );
  }

  private container(key: string, hasShape: (raw: unknown) => boolean, ownKey?: string): Field<unknown> {
    if (this.state === "lacking") return this;
    const place = this.child(key, ownKey);
    return new Field(place, stateAt(place) ?? (hasShape(place.raw) ? "known" : "malformed"));
  }

  private blockAt(place: Place): Block {
    return new Block(place, stateAt(place) ?? (isObject(place.raw) ? "known" : "malformed"), this.terraform);
  }

  /** `ownKey` is for a field that this provider calls otherwise. */
  private child(key: string, ownKey = key): Place {
    const spelled = this.terraform ? snakeCase(ownKey) : ownKey;
    const place = step(this, key, spelled, this.state === "known" ? (this.raw as Props)[spelled] : undefined);
    if (place.raw === undefined && onMissing?.(this.resource, [...this.keys, ownKey]) && !this.gap)
      return { ...place, raw: NOT_IN_FORMAT };
    return place.raw !== undefined || isStored(place) ? place : { ...place, raw: LEFT_OUT };
  }
}

function isStored({ resource: { entry }, parent, key }: Place): boolean {
  return !entry || shapeAt(entry.shape, [...(parent?.keys ?? []), key]) !== undefined;
}

function step(
  parent: Field<unknown>,
  key: string | number,
  spelled: string | number,
  raw: unknown,
  sensitive = parent.sensitive,
): Place {
  if (raw instanceof Sensitive) return step(parent, key, spelled, raw.value, true);
  return { resource: parent.resource, parent, key, spelled, raw: raw ?? undefined, sensitive };
}

/** Gives the state of a place where there is nothing to parse. */
function stateAt({ parent, raw }: Place): State | undefined {
  if (raw === undefined) return parent?.gap ?? "absent";
  if (raw === NOT_IN_FORMAT) return "not-in-format";
  return raw === UNKNOWN ? "unknown" : raw === UNREADABLE ? "secret" : raw === LEFT_OUT ? "left-out" : undefined;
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
