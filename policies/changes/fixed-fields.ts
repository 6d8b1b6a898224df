import type { FieldNode, FieldTable } from "../../lib/google/field-table";
import type { Row } from "../../lib/google/fields/row";
import { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import type { Model } from "../../lib/model/read";
import { resourceType, tableOf } from "../../lib/model/resource-types";
import { shapeAt, shapeOfType } from "../../lib/model/shape";
import { IpRange } from "../../lib/net/ip-range";
import type { Report } from "../../lib/rule/rule";
import { getOrCreate, objectAt, textAt } from "../../lib/util/objects";
import { count, list } from "../../lib/util/words";
import { holds, scopeOf } from "../shared/conditions";
import { changeOf } from "../shared/differences";
import { fieldIn, holdersOf, isClusterFile, readAs, readPath } from "../shared/table-fields";
import type { Allowance } from "./operations";

const fixedNodes = new WeakMap<FieldTable, FieldNode[]>();

/** Reports every field that the table calls fixed, and that has another value now. */
export function checkFixedFields(before: Model, after: Model, report: Report, allows: Allowance): void {
  const table = tableOf(after);
  const nodes = getOrCreate(fixedNodes, table, () =>
    [...table.file.byPath.values()].filter(({ row }) => row?.change && row.change !== "by rule"),
  );
  const areFiles = isClusterFile(before) && isClusterFile(after);
  for (const node of nodes) {
    const { row, apiPaths } = node;
    if (!row || (apiPaths.length === 0 && !areFiles)) continue;
    const news = readRow(after, node);
    // An unreadable field counts as unchecked, so the previous state is read only where it can be set against something.
    if (news.every((one) => one.value === undefined)) continue;
    const olds = readRow(
      before,
      node,
      news.some(({ isOmitted }) => !isOmitted),
    );
    news.forEach((current, index) => {
      const old = olds[index];
      if (!old || old.value === undefined || current.value === undefined || old.value === current.value) return;
      // A field that only follows another one has not changed by itself.
      if (typeof row.inherited === "string" && old.isOmitted && current.isOmitted) return;
      if (row.changeableWhen && [before, after].some((one) => holds(row.changeableWhen ?? {}, scopeOf(one)))) return;
      if (row.change === "with an upgrade" && changeOf(before.version, after.version)) return;
      const allowance = allows(node.path);
      if (allowance !== true) reportChange(row, old, current, after, report, allowance);
    });
  }
}

/** Does the same for one field that a rule reads by itself. */
export function checkFixed(
  before: Model,
  after: Model,
  path: string,
  read: (model: Model) => Field<unknown> | List<unknown>,
  report: Report,
): void {
  const node = tableOf(after).file.byPath.get(path);
  if (!node?.row) return;
  const current = stateOf(after, node, read(after));
  const old = current.value === undefined ? current : stateOf(before, node, read(before));
  if (old.value !== undefined && old.value !== current.value)
    reportChange(node.row, old, current, after, report, false);
}

interface State {
  readonly read: Field<unknown> | List<unknown>;
  /** This is the same for two spellings of one value. It is undefined where the value cannot be told. */
  readonly value: string | undefined;
  readonly isOmitted: boolean;
}

function reportChange(row: Row, old: State, current: State, after: Model, report: Report, doubt: string | false): void {
  const shown = ({ read, value }: State): string =>
    value === ""
      ? "nothing"
      : value === "false" && !(read instanceof List) && read.peek === undefined
        ? value
        : read instanceof List
          ? row.type.item?.kind === "section"
            ? count(read.entries.length, "item")
            : list(read.entries)
          : read.peek === undefined
            ? (value ?? "")
            : String(read);
  const isUnseen = row.inherited === true && (old.value === "" || current.value === "");
  const rule = row.change === "with an upgrade" ? "can change only with an upgrade, and not" : "cannot change";
  const values = row.type.kind === "object" ? "" : ` from ${shown(old)} to ${shown(current)}`;
  const [was, related] = [old.read, current.read].map((one) => (one instanceof List ? one.entries : [one]));
  report(fieldIn(current.read), `${row.called ?? "this field"} ${rule}${values}`, {
    related,
    was,
    doubtful:
      doubt ||
      row.changeDoubt ||
      (row.change === "never in files" && !isClusterFile(after) && "only the gkectl reference says so") ||
      (isUnseen && "it may have had that value all along, from its admin cluster or by default"),
  });
}

function readRow(model: Model, node: FieldNode, isNeeded = true): State[] {
  const { row, apiPaths, path, key, type } = node;
  const { resource, native } = model;
  if (apiPaths.length > 0)
    return apiPaths.flatMap((one) => readPath(model, one)).map((read) => stateOf(model, node, read));
  // Fingerprints hold these flags as texts.
  const reads = holdersOf(native, path).map((block) =>
    type.kind === "flag" ? block.text(key, row?.default?.toString()) : readAs(block, key, type, row?.default),
  );
  // An inventory of an earlier release holds only some of a file's own fields.
  const isPartial = resource.entry !== undefined && objectAt(native.raw).hasAllFields !== true;
  return reads.map((read) => {
    const field = fieldIn(read);
    if (!isPartial || field.raw !== undefined || RELEASED_DEFAULTS.test(path)) return stateOf(model, node, read);
    if (isNeeded) new Field(field, "left-out").need();
    return { read, value: undefined, isOmitted: true };
  });
}

/** Those inventories do hold these, so one that is missing there had its default. */
const RELEASED_DEFAULTS = /(?:profile|flatIPv4|gkeConnect\.location)$/;

function stateOf(model: Model, node: FieldNode, read: Field<unknown> | List<unknown>): State {
  const field = fieldIn(read);
  const isOmitted = field.defaulted || (read instanceof List ? read.length === 0 : field.absent);
  const values = read instanceof List ? read.all : field.known === undefined ? undefined : [field.known];
  if (values?.length) {
    const keys =
      node.type.item?.kind === "section"
        ? [String(values.length)]
        : values.map((one) => (one instanceof IpRange ? one.canonical : `${one as string}`));
    return { read, value: [...new Set(keys)].sort().join(), isOmitted };
  }
  return {
    read,
    value: isOmitted && field.state !== "lacking" ? meaningOfOmission(model, node, field) : undefined,
    isOmitted,
  };
}

/** Gives the value of a field that is left out and has no default. An empty text stands for nothing at all. */
function meaningOfOmission(model: Model, { row, type }: FieldNode, field: Field<unknown>): string | undefined {
  if (!row) return undefined;
  if (isClusterFile(model)) {
    if (typeof row.inherited === "string") return textAt(fieldIn(readPath(model, row.inherited)[0] ?? field).known);
    // A file without a field that a rule demands was refused, so no cluster ran with it.
    return row.inherited || type.item?.kind === "section" || !(row.required ?? row.rule) ? "" : undefined;
  }
  const resource = resourceType(model.resource.type);
  if (!resource || shapeAt(shapeOfType(resource), field.keys) === undefined) return undefined;
  // The API leaves out what is false.
  if (model.dialect.isListed && type.kind === "flag") return "false";
  const isUncertain =
    row.apiDefault === null || (row.inherited ?? row.apiRequired ?? row.rule) || field.parent?.state !== "known";
  return isUncertain ? undefined : "";
}
