import { FEATURES } from "../../lib/google/operations/updates";
import { Block } from "../../lib/model/block";
import { List } from "../../lib/model/list";
import type { Model } from "../../lib/model/read";
import { isFilledIn } from "./conditions";
import { fieldIn, isClusterFile, readPath } from "./table-fields";

/** Tells whether a field has another value now. Of a section only its presence counts, and of a list of them its length. */
export function hasChanged(before: Model, after: Model, path: string): boolean | undefined {
  // The two ends of a route's step differ in their versions alone.
  if (before.root === after.root) return false;
  const [old, current] = [before, after].map((model) => {
    const values = readPath(model, path).map((read) => {
      const field = fieldIn(read);
      if (field.gap) return undefined;
      if (read instanceof List)
        return read.items
          .map(({ peek }) => (peek instanceof Block ? "item" : `${peek as string}`))
          .sort()
          .join();
      // What a provider's resource leaves out, the server may have filled in.
      if (field.peek === undefined) return isClusterFile(before) && isClusterFile(after) ? "" : undefined;
      return read instanceof Block ? (isFilledIn(read.raw) ? "there" : "") : `${field.peek as string}`;
    });
    return values.length === 0 || values.includes(undefined) ? undefined : values.sort().join();
  });
  return old === undefined || current === undefined ? undefined : old !== current;
}

export function changedFeatures(before: Model, after: Model): string[] {
  return Object.entries(FEATURES).flatMap(([feature, paths]) =>
    paths.some((path) => hasChanged(before, after, path)) ? feature : [],
  );
}
