import type { FieldNode } from "../google/field-table";
import { isWithin } from "../google/providers";
import { quote, withoutCredentials, withoutUrlCredentials } from "../util/printable";
import type { Resource } from "./resource";

/**
 * Says why a rule cannot have a value. `undeclared` is an omitted block that no default stands in for, and `left-out`
 * is what an inventory does not store.
 */
export type Gap = "unknown" | "secret" | "malformed" | "undeclared" | "left-out" | "not-in-format";

/** `lacking` is a field that this kind of resource, or its provider, does not have. */
export type State = "known" | "absent" | "lacking" | Gap;

export type SetBy = "user" | "default" | "admin cluster" | "server";

/** Says where in a resource a value stands, and what stands there. */
export interface Place {
  readonly resource: Resource;
  readonly parent: Field<unknown> | undefined;
  /** Holds the step from the parent, in the model's spelling, which is pulumi-gcp's. */
  readonly key: string | number;
  /** This is the same step in the user's spelling. */
  readonly spelled: string | number;
  /** An entry's key is the user's own, and an only item is a block that stands in a list of one. */
  readonly form: "key" | "item" | "entry" | "only item" | "none";
  /** Holds its place in the field table. An item has that of its list. */
  readonly node: FieldNode | undefined;
  readonly raw: unknown;
  readonly sensitive: boolean;
}

let reads: Field<unknown>[] | undefined;

/** Runs a rule and returns the unreadable and the sensitive fields that it asked for. */
export function watchReads(run: () => void): Field<unknown>[] {
  const outer = reads;
  const seen: Field<unknown>[] = (reads = []);
  try {
    run();
  } finally {
    reads = outer;
  }
  return seen;
}

/**
 * This is one input of a resource. Reading it tells the engine, so that no rule can pass over an unknown in silence.
 */
export class Field<T> implements Place {
  readonly resource: Resource;
  /** @internal */
  readonly parent: Field<unknown> | undefined;
  /** @internal */
  readonly key: string | number;
  /** @internal */
  readonly spelled: string | number;
  /** @internal */
  readonly form: Place["form"];
  /** @internal */
  readonly node: FieldNode | undefined;
  /** @internal */
  readonly raw: unknown;
  readonly sensitive: boolean;
  /** @internal Holds the value without telling the engine, so an unknown looks absent. Rules use `known`. */
  peek: T | undefined;

  constructor(
    place: Place,
    public state: State,
    /** @internal */
    value?: T,
  ) {
    this.resource = place.resource;
    this.parent = place.parent;
    this.key = place.key;
    this.spelled = place.spelled;
    this.form = place.form;
    this.node = place.node;
    this.raw = place.raw;
    this.sensitive = place.sensitive;
    this.peek = value;
  }

  /** Gives the value or its default; undefined when it is absent or cannot be read. */
  get known(): T | undefined {
    this.need();
    return this.peek;
  }

  /** This is the same as `known`. */
  get value(): T | undefined {
    return this.known;
  }

  set value(_value: T | undefined) {
    throw new TypeError(`${this.path} is read-only, since all rules share it`);
  }

  /** Tells whether it is certainly left out, and has no default. */
  get absent(): boolean {
    this.need();
    return this.state === "absent";
  }

  /** Tells whether the user wrote something that is not of this field's form, or left out what must be there. */
  get malformed(): boolean {
    this.need();
    return this.state === "malformed" && this.cause === this;
  }

  /** The value is a default, not one that the user wrote. */
  get defaulted(): boolean {
    return this.state === "known" && this.written === undefined;
  }

  /** @internal A value that is left out counts as a default. Only a comparison looks at the admin cluster's. */
  get setBy(): SetBy {
    if (this.written === undefined) return "default";
    return isWithin(this.node?.path ?? "", this.resource.setByServer ?? []) ? "server" : "user";
  }

  /** Gives what the user wrote, which in a bmctl or gkectl file may be another word than the model's. */
  get written(): unknown {
    const { spelled } = this.resource;
    return spelled ? spelled(this.keys).written : this.raw;
  }

  /** Gives a value as the user would write it in this field: `NoSchedule` for NO_SCHEDULE, or an inverted flag. */
  spell(value: T): unknown {
    return this.resource.spelled?.(this.keys).spell?.(value) ?? value;
  }

  /** @internal */
  get gap(): Gap | undefined {
    const { state } = this;
    return state === "known" || state === "absent" || state === "lacking" ? undefined : state;
  }

  /** @internal Gives the outermost unreadable field around this one: an unknown block, rather than each field in it. */
  get cause(): Field<unknown> {
    return this.parent?.gap ? this.parent.cause : this;
  }

  /** Gives the path in the user's spelling. */
  get path(): string {
    if (this.resource.spelled) return this.resource.spelled(this.keys).path;
    const { parent, spelled, form } = this;
    const above = parent?.path ?? "";
    if (form === "none") return above;
    if (form === "item") return `${above}[${spelled}]`;
    if (form === "entry") return `${above}[${parent?.sensitive ? "(sensitive)" : quote(spelled)}]`;
    return `${above && `${above}.`}${spelled}${form === "only item" ? "[0]" : ""}`;
  }

  /** @internal Gives the path in the model's spelling. */
  get keys(): (string | number)[] {
    return this.parent ? [...this.parent.keys, this.key] : [];
  }

  /** @internal Gives the path in the user's spelling, step by step, without the index that a plan gives a single block. */
  get spelledKeys(): (string | number)[] {
    const { parent, spelled, form, resource } = this;
    if (resource.declaredAs && resource.spelled) return [...resource.spelled(this.keys).keys];
    return [...(parent?.spelledKeys ?? []), ...(form === "none" ? [] : [spelled])];
  }

  /** @internal Gives the way to it in the resource's props. */
  get keysInProps(): (string | number)[] {
    const { parent, spelled, form } = this;
    return [
      ...(parent?.keysInProps ?? []),
      ...(form === "none" ? [] : form === "only item" ? [spelled, 0] : [spelled]),
    ];
  }

  /** @internal Records that the running rule depends on this field. */
  need(): void {
    if (this.gap) reads?.push(this.cause);
    else if (this.sensitive) reads?.push(this);
  }

  /** @internal Makes leaving the field out a fault for its syntax rule to report. */
  required(condition = true): this {
    if (condition && this.state === "absent") this.state = "malformed";
    return this;
  }

  /** Gives what the user wrote, quoted for a message. */
  toString(): string {
    if (this.sensitive) return "(sensitive)";
    if (typeof this.raw === "symbol" || this.state === "unknown" || this.state === "secret")
      return `(${this.gap ?? "unknown"})`;
    // A key of a map is its own value, and so is a version that was taken out of a longer text.
    const isRespelt = this.resource.spelled?.(this.keys).spell !== undefined;
    const shown = (isRespelt ? this.written : this.raw) ?? (this.peek === undefined ? "" : this.spell(this.peek));
    return quote(typeof shown === "string" ? withoutCredentialsIn(this, shown) : shown);
  }
}

/** Matches the names of the fields that hold a URL or a host. */
const URL_KEY = /^(?:address|ur[li]|host|endpoint|proxy|\w+URL)$/;
/** Matches the labels and annotations whose value is a credential, or repeats a whole object. */
const CREDENTIAL_KEY = /secret|token|passw|credential|api-?key|private-?key|last-applied-configuration/i;

/** Masks whatever in a field's text is or may be a credential. Messages, hashes and inventories all go by this. */
export function withoutCredentialsIn({ key, form }: Place, text: string): string {
  if ((form === "entry" && text !== key && CREDENTIAL_KEY.test(String(key))) || text.includes("-----BEGIN"))
    return "***";
  const masked = URL_KEY.test(String(key)) ? withoutUrlCredentials(text) : withoutCredentials(text);
  const query = masked.includes("://") ? masked.indexOf("?") : -1;
  return query < 0 ? masked : `${masked.slice(0, query)}?***`;
}
