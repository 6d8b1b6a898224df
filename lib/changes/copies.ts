import { isDeepStrictEqual } from "node:util";
import type { Model } from "../model/read";
import { isObject } from "../util/objects";

/** Tells whether two cluster files say the same. `gkectl get-config` writes a copy that differs only in its paths. */
export function areCopies(a: Model, b: Model): boolean {
  return (
    a.dialect.isOwnFormat &&
    b.dialect.isOwnFormat &&
    isDeepStrictEqual(withoutPaths(a.resource.props), withoutPaths(b.resource.props))
  );
}

function withoutPaths(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutPaths);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (key === "ipBlockFilePath" ? [] : [[key, withoutPaths(item)]])),
  );
}
