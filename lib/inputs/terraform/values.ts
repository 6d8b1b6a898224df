import { Sensitive, UNKNOWN } from "../../model/resource";
import { objectAt, type Props } from "../../util/objects";
import serverFilledPaths from "./server-filled.json";

/**
 * Holds the optional fields that the server fills in. A plan marks them unknown when they are merely left out. They go
 * by type and whole path, since the same name is required elsewhere.
 */
const SERVER_FILLED = new Map(Object.entries(serverFilledPaths).map(([type, paths]) => [type, new Set(paths)]));

/**
 * Puts UNKNOWN, in place, wherever `after_unknown` marks a value that the user wrote. `expressions` is the resource's
 * configuration, in which a `dynamic` block has no entry.
 */
export function markUnknown(
  type: string,
  props: Props,
  unknowns: Props,
  expressions: unknown,
  mayBeUnknown: (expression: unknown) => boolean,
): void {
  const serverFilled = SERVER_FILLED.get(type);
  const visit = (value: Props, marks: Props, written: unknown, prefix: string): void => {
    for (const key of keysOf(marks)) {
      const mark = marks[key];
      if (mark === false) continue;
      const [item, expression] = [value[key], (written as Props | undefined)?.[key]];
      if (mark === true) {
        // Blocks that are written out become unknown as a whole when a `dynamic` block adds to them.
        if (!serverFilled?.has(`${prefix}${key}`) || Array.isArray(expression) || mayBeUnknown(expression))
          value[key] = UNKNOWN;
      } else if (typeof mark === "object" && mark !== null && typeof item === "object" && item !== null) {
        visit(item as Props, mark as Props, expression, Array.isArray(marks) ? prefix : `${prefix}${key}.`);
      }
    }
  };
  visit(props, unknowns, expressions, "");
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
