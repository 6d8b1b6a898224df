import { Field } from "../../lib/model/field";
import { List } from "../../lib/model/list";
import type { Model } from "../../lib/model/read";
import { IpRange } from "../../lib/net/ip-range";
import { list } from "../../lib/util/words";

/** Gives a value in a form that does not depend on its spelling. */
function keyOf(value: unknown): string {
  return value instanceof IpRange ? value.canonical : JSON.stringify(value);
}

/** Gives `from A to B`, if the field has another value now. A side that is left out may be the server's to fill in. */
export function changeOf<T>(before: Field<T>, after: Field<T>): string | undefined {
  const current = after.known;
  const old = current === undefined ? undefined : before.known;
  return old === undefined || keyOf(old) === keyOf(current) ? undefined : `from ${before} to ${after}`;
}

/** Gives the values that a list has lost. */
export function removedFrom<T>(before: List<T>, after: List<T>): T[] {
  const kept = after.all;
  const keys = new Set(kept?.map(keyOf));
  return kept ? before.known.filter((value) => !keys.has(keyOf(value))) : [];
}

/** Does the same as `changeOf` for a list, in which order does not count. */
export function listChangeOf<T>(before: List<T>, after: List<T>): string | undefined {
  if (!after.length || !before.length) return undefined;
  const differs = removedFrom(before, after).length > 0 || removedFrom(after, before).length > 0;
  return differs ? `from ${list(before.entries)} to ${list(after.entries)}` : undefined;
}

/** Gives the doubt about a fault that an update of another cluster may have mended since a stored inventory was written. */
export function ifUpdatedSince({ resource: { entry } }: Model): string | false {
  return entry !== undefined && !entry.isCurrent && "that cluster may have been updated since";
}

/** Gives the doubt about a fault that may be none if the cluster has moved on since its inventory entry was written. */
export function ifStale({ resource }: Model): string | false {
  return resource.entry !== undefined && "the cluster may have changed since its inventory entry was written";
}
