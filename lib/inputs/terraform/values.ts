import { Sensitive, UNKNOWN } from "../../model/resource";
import type { FieldNode } from "../../google/field-table";
import { serverFieldsOf } from "../../google/providers";
import { resourceType, tableOf } from "../../model/resource-types";
import { isDeepStrictEqual } from "node:util";
import { objectAt, type Props } from "../../util/objects";
import { snakeCase } from "../../util/words";

/**
 * Puts UNKNOWN, in place, wherever `after_unknown` marks a value that the user wrote. `expressions` is the resource's
 * configuration, in which a `dynamic` block has no entry.
 */
export function markUnknown(
  token: string,
  props: Props,
  unknowns: Props,
  expressions: unknown,
  mayBeUnknown: (expression: unknown) => boolean,
): void {
  const type = resourceType(token);
  const { filled, computed } = serverFieldsOf(type ?? { platform: "", kind: "" });
  const visit = (value: Props, marks: Props, written: unknown, above: FieldNode | undefined): void => {
    for (const key of keysOf(marks)) {
      const mark = marks[key];
      if (!mark) continue;
      const [item, expression] = [value[key], (written as Props | undefined)?.[key]];
      const node = typeof key === "number" ? above : childSpelt(above, key);
      if (mark === true) {
        // A plan marks what the server fills in as unknown where it is merely left out. Blocks that are written out become
        // unknown as a whole when a `dynamic` block adds to them.
        const isOmitted =
          typeof key === "string" &&
          filled.includes(node?.path ?? "") &&
          !Array.isArray(expression) &&
          !mayBeUnknown(expression);
        if (!isOmitted && !computed.includes(node?.path ?? "")) value[key] = UNKNOWN;
      } else if (typeof mark === "object" && mark !== null && typeof item === "object" && item !== null) {
        visit(item as Props, mark as Props, expression, node);
      }
    }
  };
  visit(props, unknowns, expressions, type && tableOf(type).api.top);
}

function childSpelt(above: FieldNode | undefined, key: string): FieldNode | undefined {
  for (const node of above?.children.values() ?? []) if (node.snakeKey === key) return node;
  return undefined;
}

/** Gives the paths of the fields that the server may fill in, and that a plan carries over although no expression has them. */
export function setByServer(token: string, { before, after }: Props, expressions: unknown): string[] | undefined {
  const type = resourceType(token);
  const at = (top: unknown, path: string): unknown =>
    path.split(".").reduce((value, key) => objectAt([value].flat()[0])[snakeCase(key)], top);
  if (!type || !before) return undefined;
  return serverFieldsOf(type).filled.filter(
    (path) => at(expressions, path) === undefined && isDeepStrictEqual(at(before, path), at(after, path)),
  );
}

/** Wraps, in place, each value that a tree of sensitivity marks points at. */
export function markSensitive(value: unknown, marks: unknown): Props {
  if (marks === true)
    for (const [key, item] of Object.entries(objectAt(value))) objectAt(value)[key] = new Sensitive(item);
  else if (typeof marks === "object" && marks !== null && typeof value === "object" && value !== null) {
    const props = value as Props;
    for (const key of keysOf(marks)) {
      const mark = (marks as Props)[key];
      if (mark === true) props[key] = new Sensitive(props[key]);
      else markSensitive(props[key], mark);
    }
  }
  return value as Props;
}

/** The positions of a list stay numbers, since making a text of each takes most of the time on a large plan. */
function keysOf(marks: object): Iterable<string | number> {
  return Array.isArray(marks) ? marks.keys() : Object.keys(marks);
}

/** A state holds false for a flag that was never set, and for this one that would read as a refusal of the default. */
export function withoutStoredFalse(props: Props): Props {
  if (props.enable_advanced_cluster === false) props.enable_advanced_cluster = undefined;
  return props;
}

/** Holds the arguments that name a resource's parent. A Kubernetes object has that somewhere in `manifest`. */
export const LINKS = ["admin_cluster_membership", "vmware_cluster", "bare_metal_cluster", "manifest"];

/** These are the same in many clusters, so a link that is made from one says nothing of which cluster it names. */
export const SHARED_ATTRIBUTES = /^\.(?:project|location)\b/;
