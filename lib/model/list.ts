import type { Field } from "./field";

/** The many lists that have no items or no holes share this one. */
const NONE: readonly never[] = [];

/** Fields of one sort. Some items, or whole parts of the list, may be unreadable while the rest is known. */
export class List<T> {
  constructor(
    /** Holds the list itself, for a finding about all of it. */
    readonly field: Field<unknown>,
    /** @internal Holds the items without telling the engine. Rules use `entries`. */
    readonly items: readonly Field<T>[],
    /** @internal Holds the parts that cannot be read, and so hide an unknown number of items. */
    readonly holes: readonly Field<unknown>[] = NONE,
  ) {}

  /** Gives a list without items, which is a hole if it cannot be read. */
  static empty<T>(field: Field<unknown>): List<T> {
    return new List(field, NONE, field.gap ? [field] : NONE);
  }

  static join<T>(field: Field<unknown>, parts: readonly (List<T> | Field<T>)[]): List<T> {
    const items: Field<T>[] = [];
    const holes: Field<unknown>[] = [];
    for (const part of parts) {
      if (part instanceof List) {
        for (const item of part.items) items.push(item);
        for (const hole of part.holes) holes.push(hole);
      } else if (part.state === "known" || part.gap) {
        items.push(part);
      }
    }
    // The copy drops the spare capacity that `push` leaves, which a large fleet would keep for every list.
    return new List(field, items.length > 0 ? items.slice() : NONE, holes.length > 0 ? holes : NONE);
  }

  /** Gives every item that can be seen, readable or not: for syntax rules. */
  get entries(): readonly Field<T>[] {
    for (const hole of this.holes) hole.need();
    return this.items;
  }

  /** Gives the readable values: enough to find a conflict, never to prove that something is missing. */
  get known(): T[] {
    const values: T[] = [];
    for (const item of this.entries) {
      const value = item.known;
      if (value !== undefined) values.push(value);
    }
    return values;
  }

  /** Gives every value, or undefined while any of them cannot be read. */
  get all(): T[] | undefined {
    const values = this.known;
    return this.holes.length > 0 || this.items.some((item) => item.gap) ? undefined : values;
  }

  /** Gives the number of items, which may be known although their values are not. */
  get length(): number | undefined {
    const { length } = this.entries;
    return this.holes.length > 0 ? undefined : length;
  }

  /** Gives one field or list out of each item. */
  flatMap<U>(pick: (item: T) => List<U> | Field<U>): List<U> {
    if (this.items.length === 0) return this as List<unknown> as List<U>;
    const parts: (List<U> | Field<U>)[] = [];
    const holes = [...this.holes];
    for (const item of this.items) {
      if (item.peek !== undefined) parts.push(pick(item.peek));
      else if (item.gap) holes.push(item);
    }
    if (holes.length > 0) parts.push(new List<U>(this.field, [], holes));
    return List.join(this.field, parts);
  }
}
