import type { Model } from "../../lib/model/read";

/** Gives the doubt about a fault that an update of another cluster may have mended since a stored inventory was written. */
export function ifUpdatedSince({ resource: { entry } }: Model): string | false {
  return entry !== undefined && !entry.isCurrent && "that cluster may have been updated since";
}

/** Gives the doubt about a fault that may be none if the cluster has moved on since its inventory entry was written. */
export function ifStale({ resource }: Model): string | false {
  return resource.entry !== undefined && "the cluster may have changed since its inventory entry was written";
}
