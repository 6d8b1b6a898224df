import type { FieldNode } from "../google/field-table";
import type { SourceDocument, Written } from "../model/dialect";
import { Sensitive, UNKNOWN, type Resource } from "../model/resource";
import { isObject, listAt, objectAt, type Props } from "../util/objects";
import { quote } from "../util/printable";

type Key = string | number;

/** Matches `${X}`, `$X`, `$(X)`, `%{ x }`, `{{ x }}`, `{X}`, `<Machine 1 IP>` and `__X__`. */
const PLACEHOLDER = /\$[{(A-Za-z_]|%\{|\{\{|\{[\w.-]{1,99}\}|<[A-Za-z][^<>]{0,199}>|__[A-Za-z\d]\w{0,99}__/;
const [YES, NO] = [/^(?:y|yes|true|on)$/i, /^(?:n|no|false|off)$/i];

export interface Origin {
  readonly document: SourceDocument;
  /** Holds the way from the document's top to the object, which in a listing is an item. */
  readonly keys: readonly Key[];
  /** Holds what its paths start with, for an object beside the resource. */
  readonly prefix?: string;
  /** A record of what runs has no placeholders. */
  readonly isLiteral?: boolean;
}

/**
 * This is a place in a file, with the value that the model gets from there. A reader builds a tree of these in the
 * model's spelling, which gives both the props and the way back to the file's own words.
 */
export class Cursor implements Written {
  /** Its parts have the file's own keys, so one that is left out has a place all the same. */
  private hasOwnSpelling = false;

  private constructor(
    private readonly origin: Origin,
    private readonly parent: Cursor | undefined,
    private readonly key: Key,
    readonly written: unknown,
    /** It is undefined for what is null or empty, and UNKNOWN for a placeholder. */
    readonly value: unknown,
    private readonly parts?: Readonly<Record<string, Cursor | undefined>> | readonly Cursor[],
    readonly spell?: (value: unknown) => unknown,
    /** With `key`, the key itself may be a part of a credential, and so stays out of the path. */
    private readonly isSensitive: boolean | "key" = false,
  ) {}

  static top(value: unknown, origin: Origin): Cursor {
    const plain = value instanceof Sensitive ? value.value : value;
    return new Cursor(origin, undefined, "", plain, plain, undefined, undefined, plain !== value);
  }

  /** Makes the same value the top of an object of its own. */
  asTop(more: Pick<Origin, "prefix" | "isLiteral"> = {}): Cursor {
    return Cursor.top(this.value, { ...this.origin, keys: this.keys, ...more });
  }

  get document(): SourceDocument {
    return this.origin.document;
  }

  get keys(): readonly Key[] {
    return this.parent ? [...this.parent.keys, this.key] : this.origin.keys;
  }

  get path(): string {
    const { parent, key } = this;
    if (!parent) return this.origin.prefix ?? "";
    if (this.isSensitive === "key") return `${parent.path}[(sensitive)]`;
    if (typeof key === "number") return `${parent.path}[${key}]`;
    return /^\w+$/.test(key) ? `${parent.path}${parent.path && "."}${key}` : `${parent.path}[${quote(key)}]`;
  }

  get text(): string | undefined {
    return typeof this.value === "string" || typeof this.value === "number" ? String(this.value) : undefined;
  }

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  /** Tells whether anything in it is filled in. Generated files keep whole sections of empty texts. */
  get holdsValue(): boolean {
    const holds = (value: unknown): boolean =>
      typeof value === "object" ? Object.values(value ?? {}).some(holds) : value !== undefined && value !== "";
    return holds(this.value);
  }

  /** Gives the field at a dotted path. Keys match in any case, since Google's own files and pages vary. */
  at(path: string): Cursor {
    const dot = path.indexOf(".");
    return dot < 0 ? this.child(keyIn(this.written, path)) : this.at(path.slice(0, dot)).at(path.slice(dot + 1));
  }

  /** Gives the items of a list, less the empty ones. */
  get items(): Cursor[] {
    return listAt(this.written)
      .map((_, index) => this.child(index))
      .filter((item) => item.isGiven);
  }

  /** Gives another value for the model. `spell` turns such a value back. */
  as(value: unknown, spell?: (value: unknown) => unknown): Cursor {
    return new Cursor(this.origin, this.parent, this.key, this.written, value, undefined, spell, this.isSensitive);
  }

  /** Gives the same place, with neither its key nor its value to be printed. */
  withheld(): Cursor {
    return new Cursor(this.origin, this.parent, this.key, true, true, undefined, undefined, "key");
  }

  or(fallback: unknown): Cursor {
    return this.isGiven ? this : this.as(fallback, this.spell);
  }

  /** YAML 1.1, which Google's tools read, has more words for a flag than true and false. */
  flag(): Cursor {
    const word = typeof this.value === "string" ? this.value : "";
    return YES.test(word) || NO.test(word) ? this.as(YES.test(word)) : this;
  }

  /** It also has `1_024`, `0x400`, and a leading zero for octal. */
  integer(): Cursor {
    if (typeof this.value !== "string" || !/^[-+]?\d/.test(this.value)) return this;
    const amount = Number(this.value.replaceAll("_", "").replace(/^0(?=[0-7]+$)/, "0o"));
    return Number.isSafeInteger(amount) ? this.as(amount) : this;
  }

  inverted(): Cursor {
    const { value } = this.flag();
    return this.as(typeof value === "boolean" ? !value : value, (flag) => !flag);
  }

  /** Turns one of the file's words into the API's. Any other stays as it is. */
  word(words: Readonly<Record<string, string>>): Cursor {
    const spell = (value: unknown): unknown => Object.keys(words).find((word) => words[word] === value) ?? value;
    return this.as(this.text !== undefined && Object.hasOwn(words, this.text) ? words[this.text] : this.value, spell);
  }

  /** Reads labels or annotations, whose keys are the user's. */
  map(except?: string): Cursor {
    if (!isObject(this.value)) return this;
    const keys = Object.keys(this.value).filter((key) => key !== except);
    if (keys.some((key) => this.isPlaceholder(key))) return this.as(UNKNOWN);
    return this.made(Object.fromEntries(keys.map((key) => [key, this.child(key).marked ?? ""])), undefined);
  }

  /** Gives a block of the model that stands here. It is there if the file has it, or if any part has a value. */
  block(parts: Readonly<Record<string, Cursor | undefined>>): Cursor {
    if (this.isGiven && !isObject(this.value)) return this.made(this.value, parts);
    let value: Props | undefined = this.isGiven ? {} : undefined;
    for (const key in parts) if (parts[key]?.isGiven) (value ??= {})[key] = parts[key].marked;
    return this.made(value, parts);
  }

  /** Makes a block whose parts have the file's own keys. */
  ownBlock(parts: Readonly<Record<string, Cursor | undefined>>): Cursor {
    return Object.assign(this.block(parts), { hasOwnSpelling: true });
  }

  /** Gives the parts that `block` was given. */
  get namedParts(): Readonly<Record<string, Cursor | undefined>> {
    return Array.isArray(this.parts) ? {} : ((this.parts as Record<string, Cursor | undefined> | undefined) ?? {});
  }

  /** Gives the items that `listOf` was given. */
  get listedParts(): readonly Cursor[] {
    return Array.isArray(this.parts) ? (this.parts as readonly Cursor[]) : [];
  }

  /** Adds, at any depth, the parts of another block that this one has no key for. */
  withPartsOf(other: Cursor | undefined): Cursor {
    if (!other || !isObject(other.value) || !this.parts || Array.isArray(this.parts)) return this;
    const parts = { ...other.namedParts };
    for (const [key, own] of Object.entries(this.namedParts)) parts[key] = own?.withPartsOf(other.namedParts[key]);
    return (this.isGiven ? this : other).block(parts);
  }

  list(translate: (item: Cursor) => Cursor = (item) => item): Cursor {
    return Array.isArray(this.value) ? this.listOf(this.items.map(translate)) : this;
  }

  /** Gives a list of the model that stands here, with items from anywhere. */
  listOf(items: readonly Cursor[]): Cursor {
    return this.made(
      items.map(({ marked }) => marked),
      items,
    );
  }

  /** Gives a single value as a list of one. */
  single(): Cursor {
    return this.isGiven && !Array.isArray(this.value) ? this.listOf([this]) : this.list();
  }

  /** Gives the fields of the API that stand below a node, for a record that has the API's own keys. */
  picked({ children }: FieldNode): Record<string, Cursor> {
    const pick = (cursor: Cursor, node: FieldNode): Cursor => {
      const { kind } = node.type;
      if (node.children.size > 0)
        return kind === "list"
          ? cursor.list((item) => item.block(item.picked(node)))
          : cursor.block(cursor.picked(node));
      if (kind === "map" || kind === "list") return kind === "map" ? cursor.map() : cursor.single();
      return typeof cursor.value === "object" ? cursor.as({}) : cursor;
    };
    return Object.fromEntries([...children].map(([key, node]) => [key, pick(this.at(node.row?.apiKey ?? key), node)]));
  }

  /** Gives the parts of a resource that this tree gives. */
  translated(): Pick<Resource, "props" | "spelled"> {
    return { props: objectAt(this.value), spelled: (keys) => this.find(keys) };
  }

  /** Gives the value, with the mark that keeps it out of reports. */
  private get marked(): unknown {
    const { value } = this;
    return this.isSensitive && value !== undefined && typeof value !== "object" ? new Sensitive(value) : value;
  }

  private find([key, ...rest]: readonly Key[]): Written {
    if (key === undefined) return this;
    const part = this.parts
      ? (this.parts as Record<Key, Cursor | undefined>)[key]
      : isObject(this.value)
        ? this.child(key)
        : undefined;
    if (part) return part.find(rest);
    if (this.hasOwnSpelling) return [key, ...rest].reduce<Cursor>((cursor, step) => cursor.child(step), this);
    return Object.assign(new Cursor(this.origin, this.parent, this.key, undefined, undefined), { isPlaceless: true });
  }

  private made(value: unknown, parts: Cursor["parts"]): Cursor {
    return new Cursor(this.origin, this.parent, this.key, this.written, value, parts, undefined, this.isSensitive);
  }

  child(key: Key): Cursor {
    const { written: container } = this;
    const given =
      typeof container === "object" && container && Object.hasOwn(container, key) ? (container as Props)[key] : null;
    const written = (given instanceof Sensitive ? given.value : given) ?? undefined;
    let value: unknown = written === "" ? undefined : written;
    if (typeof this.value === "symbol") value = this.value;
    else if (typeof written === "string" && this.isPlaceholder(written)) value = UNKNOWN;
    const isSensitive = this.isSensitive !== false || given instanceof Sensitive;
    return new Cursor(this.origin, this, key, written, value, undefined, undefined, isSensitive);
  }

  isPlaceholder(text: string): boolean {
    return !this.origin.isLiteral && PLACEHOLDER.test(text);
  }
}

/** Gives the key as the object spells it. */
function keyIn(object: unknown, key: string): string {
  if (!isObject(object) || Object.hasOwn(object, key)) return key;
  for (const one in object) if (one.length === key.length && one.toLowerCase() === key.toLowerCase()) return one;
  return key;
}

/** Gives a value that the model keeps in blocks of its own, which the file does not have. */
export function nested(value: Cursor, ...keys: string[]): Cursor {
  return keys.reduceRight((inner, key) => value.as(undefined).block({ [key]: inner }), value);
}
