import type { FieldNode } from "../google/field-table";
import { isWithin } from "../google/providers";
import { nearest } from "../util/nearest";
import { once } from "../util/objects";
import { quote } from "../util/printable";
import { DIALECTS } from "./dialect";
import { Field } from "./field";
import type { Resource } from "./resource";
import { resourceType, resourceTypes, tableOf, type ResourceType } from "./resource-types";
import { nodesAt, treeOf } from "./tree";

// What keeps a rule that is written wrongly from blinding itself or the others.

/** They belong to the caller, or lead back to what is being frozen. */
const LEFT_ALONE = new Set(["resource", "raw", "parent", "node"]);

/** Makes a model read-only, since all rules share it. */
export function freeze(value: unknown): void {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const [key, part] of Object.entries(value))
    if (!(value instanceof Field && LEFT_ALONE.has(key)) && key !== "resource") freeze(part);
}

/** A cluster file's fields stand in `root` by the file's own names too, with or without `spec`. */
function ownTopsOf(type: ResourceType): FieldNode[] {
  const { top } = tableOf(type).file;
  return [top, ...nodesAt([top], ["spec"])];
}

const ofAnyType = once(() => [...new Set(resourceTypes.map(treeOf))]);
export const ofAnyFormat = once(() => [...ofAnyType(), ...new Set(resourceTypes.flatMap(ownTopsOf))]);

/** A cluster file lacks some of the API's fields, and any other input lacks those that only such files have. */
export function formatLacks({ type: token }: Resource, keys: readonly string[]): boolean {
  const type = resourceType(token);
  if (!type || keys[0] === "native") return false;
  if (!DIALECTS[type.provider].isOwnFormat) return nodesAt(ofAnyType(), keys).length === 0;
  const rows = [...tableOf(type).file.byPath.values()].flatMap(({ row }) => row?.feeds ?? []);
  // A pool takes these from its cluster.
  const fed = [...rows, ...(type.kind === "pool" ? ["project", "location", "vmwareCluster"] : [])];
  const isInFile = ({ fileNode, path, children }: FieldNode): boolean =>
    fileNode !== undefined || isWithin(path, fed) || [...children.values()].some(isInFile);
  return nodesAt(ownTopsOf(type), keys).length === 0 && !nodesAt([treeOf(type)], keys).some(isInFile);
}

/** Says what is wrong with a path that none of the trees has, and names the nearest right one. */
export function pathFault(
  keys: readonly (string | number)[],
  tops: readonly FieldNode[] = ofAnyType(),
): string | undefined {
  const wrong = keys.findIndex((_, index) => nodesAt(tops, keys.slice(0, index + 1)).length === 0);
  if (wrong < 0) return undefined;
  const above = keys.slice(0, wrong);
  const meant = nearest(
    String(keys[wrong]),
    nodesAt(tops, above).flatMap(({ children }) => [...children.keys()]),
  );
  return `${quote([...above, keys[wrong]].join("."))}${meant ? `; did you mean ${quote([...above, meant].join("."))}?` : ""}`;
}
