import { apiDefaultOf } from "../google/field-table";
import { differencesOf, isWithin, serverFieldsOf } from "../google/providers";
import { Block, type MapEntry, type Part } from "../model/block";
import { Field, type SetBy } from "../model/field";
import { List } from "../model/list";
import { fieldIn, isFilledIn, partsAt } from "../model/parts";
import type { Model } from "../model/read";
import { resourceType } from "../model/resource-types";
import { IpRange } from "../net/ip-range";
import { isObject } from "../util/objects";
import { count, list } from "../util/words";

/** This is one side of a change. */
export interface Value {
  readonly part: Part;
  readonly field: Field<unknown>;
  readonly setBy: SetBy;
  /** This is the same for two spellings of one value, empty for nothing, and undefined where the value cannot be told. */
  readonly key: string | undefined;
  /** It is left out, and may have a value all the same. */
  readonly isUnsure?: boolean;
  /** Gives the value for a message. */
  readonly shown: () => string;
}

export interface Change {
  readonly from: Value;
  readonly to: Value;
}

/** This is a path in the API or in a cluster file, or a function that reads one of the model's fields. */
export type Pick<M> = string | ((model: M) => Part | readonly Part[]);

/**
 * Gives the changes in some fields of a resource, or undefined where there is none but that cannot be told of all. Order
 * within a list of values does not count, of a section only its presence, and of a list of sections only its length.
 */
export function changesBetween<M extends Model>(
  before: M,
  after: M,
  pick: Pick<M>,
  admin?: Model,
): Change[] | undefined {
  const valuesOf = (model: M): Value[] =>
    [typeof pick === "string" ? partsAt(model, pick) : pick(model)].flat().map((part) => valueOf(model, part, admin));
  // The two ends of a route's step differ in their versions alone.
  if (before.root === after.root && typeof pick === "string") return [];
  const news = valuesOf(after);
  // An unreadable field counts as unchecked, so the previous state is read only where it can be set against something.
  if (!news.some(isSaid)) return undefined;
  const olds = valuesOf(before);
  const changes = news.flatMap((to, index) => {
    const from = olds[index];
    return from?.key !== undefined && isSaid(to) && differ(from, to) ? { from, to } : [];
  });
  return changes.length > 0 || (news.every(isSaid) && olds.every(({ key }) => key !== undefined)) ? changes : undefined;
}

/** What is left to the server stays as it is. */
function isSaid({ key, setBy, isUnsure }: Value): boolean {
  return key !== undefined && !(isUnsure && setBy === "server");
}

function differ(from: Value, to: Value): boolean {
  // A field that only follows another has not changed by itself.
  if (from.key === to.key || (from.field.absent && to.field.absent)) return false;
  const row = to.field.node?.row;
  const usual = row && apiDefaultOf(row);
  const isUsual = (one: Value, other: Value): boolean =>
    one.key === "" && usual !== undefined && other.key === keyOf(usual);
  return !isUsual(from, to) && !isUsual(to, from);
}

/** Gives the first change, as `from A to B`, where both sides have a value. */
export function changeOf(before: Part, after: Part): string | undefined {
  const to = writtenValueOf(after);
  const from = to?.key ? writtenValueOf(before) : undefined;
  return to && from?.key && from.key !== to.key ? `from ${from.shown()} to ${to.shown()}` : undefined;
}

/** Gives the values that a list has lost. */
export function removedFrom<T>(before: List<T>, after: List<T>): T[] {
  const kept = after.all;
  const keys = new Set(kept?.map(keyOf));
  return kept ? before.known.filter((value) => !keys.has(keyOf(value))) : [];
}

function keyOf(value: unknown): string {
  if (value instanceof IpRange) return value.canonical;
  if (value instanceof Field) return keyOf(value.known);
  // A taint or a label is made of fields, and a version or a reference of plain values.
  return isObject(value) ? JSON.stringify(Object.values(value).map(keyOf)) : String(value);
}

/** Gives undefined for a field that is left out and has no default. */
function writtenValueOf(part: Part): Value | undefined {
  const field = fieldIn(part);
  const value = (key: string | undefined, shown = (): string => String(field)): Value => ({
    part,
    field,
    setBy: field.setBy,
    key,
    shown,
  });
  if (!(part instanceof List)) {
    if (part.known === undefined) return part.absent ? undefined : value(undefined);
    return part instanceof Block ? (isFilledIn(part.raw) ? value("there") : undefined) : value(keyOf(part.peek));
  }
  const { all } = part;
  if (!all || field.state === "lacking") return value(undefined);
  if (all.length === 0) return undefined;
  if (all[0] instanceof Block) return value(String(all.length), () => count(all.length, "item"));
  const isUnread = all.some(
    (item) => isObject(item) && Object.values(item as Partial<MapEntry>).some((one) => one instanceof Field && one.gap),
  );
  const keys = [...new Set(all.map(keyOf))].sort().join();
  return value(isUnread ? undefined : keys, () => list(part.entries));
}

function valueOf(model: Model, part: Part, admin: Model | undefined): Value {
  return writtenValueOf(part) ?? omittedValueOf(model, part, admin);
}

function omittedValueOf(model: Model, part: Part, admin: Model | undefined): Value {
  const field = fieldIn(part);
  const { row, type, path = "" } = field.node ?? {};
  const nothing = (more: Partial<Value>): Value => ({
    part,
    field,
    setBy: "default",
    key: "",
    shown: () => "nothing",
    ...more,
  });
  const sameAs = (other: Part | undefined, setBy: SetBy, isUnsure = false): Value | undefined => {
    const value = other && writtenValueOf(other);
    return value && { ...value, part, field, setBy, isUnsure };
  };
  const { isOwnFormat, isListed } = model.dialect;
  if (isOwnFormat && typeof row?.inherited === "string")
    return sameAs(partsAt(model, row.inherited)[0], "default") ?? nothing({ key: undefined });
  if (!isOwnFormat && isWithin(path, differencesOf(resourceType(model.resource.type)?.token ?? "").lacks))
    return nothing({ key: undefined });

  let outermost = field;
  while (outermost.parent?.state === "absent") outermost = outermost.parent;
  const isServers = !isOwnFormat && !isListed && serverFieldsOf(model).filled.includes(outermost.node?.path ?? "");
  const sources =
    row?.inherited === true
      ? [model, admin].flatMap((one) => (one ? partsAt(one, row.inheritedFrom ?? path) : []))
      : [];
  const above = sameAs(
    sources.find((one) => fieldIn(one).peek !== undefined),
    "admin cluster",
    true,
  );
  if (isServers) return { ...(above ?? nothing({ isUnsure: true })), setBy: "server" };
  if (above) return above;
  // A file without a field that a rule demands was refused, so no cluster ran with it.
  if (
    isOwnFormat &&
    !row?.inherited &&
    type?.item?.kind !== "section" &&
    (row?.required ?? row?.rule) &&
    type?.kind !== "section"
  )
    return nothing({ key: undefined });
  // The API leaves out what is false.
  if (isListed && type?.kind === "flag") return nothing({ key: "false", shown: () => "false" });
  const mayBeChosen = row?.apiDefault === null || (row?.apiRequired ?? row?.rule) !== undefined || outermost !== field;
  return nothing({ isUnsure: row?.inherited === true || (!isOwnFormat && mayBeChosen) });
}
