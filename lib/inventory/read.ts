import { isAbsolute } from "node:path";
import { EARLIER_KEYS, earlierLimitOf } from "../earlier/inventory";
import type { FieldNode } from "../google/field-table";
import type { Place } from "../model/field";
import { decodeText, readBytes } from "../io/files";
import { InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { LEFT_OUT, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import { treeOf } from "../model/tree";
import { isObject, objectAt } from "../util/objects";
import { quote } from "../util/printable";
import { fileSchema, FORMAT_VERSION, type InventoryFile, type StoredEntry } from "./format";

export interface Inventory {
  /** Holds the date of its oldest part. */
  readonly generatedAt: Date;
  readonly resources: readonly Resource[];
}

/** Reads an inventory from an absolute path, or as given inline. */
export function loadInventory(source: unknown): Inventory {
  if (typeof source === "string" && !isAbsolute(source)) {
    throw new InputError(
      "is not an absolute path; a policy pack does not run in your project's folder, so put the inventory into a copy of the config with `gkeonprem-policy config CONFIG --inventory INVENTORY > enforced.json`",
    );
  }
  const file = parseInventory(typeof source === "string" ? parseJson(decodeText(readBytes(source))) : source);
  const resources = entriesOf(file).map(resourceOf);
  const times = resources.map(({ entry }) => entry?.asOf.getTime() ?? Infinity);
  const oldest = times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : file.generatedAt;
  return { generatedAt: new Date(oldest), resources };
}

export function parseInventory(json: unknown): InventoryFile {
  const { version } = objectAt(json);
  if (typeof version === "number" && version > FORMAT_VERSION && "generatedAt" in objectAt(json)) {
    throw new InputError(`has format version ${quote(version)}, which needs a newer gkeonprem-policy`);
  }
  const { data, error } = fileSchema().safeParse(json);
  const faults = error?.issues.map(({ path, message }) => `${path.length > 0 ? `${path.join(".")}: ` : ""}${message}`);
  const fault = faults?.[0] ?? data?.resources.map(strayIn).find(Boolean);
  if (!data || fault)
    throw new InputError(`is not an inventory (${fault}); make one with \`gkeonprem-policy inventory\``);
  return data;
}

/** Gives a file's entries in the present format, each with its date. */
export function entriesOf({ version, generatedAt, resources }: InventoryFile): StoredEntry[] {
  return resources.map((entry) => ({
    ...entry,
    asOf: entry.asOf ?? generatedAt,
    ...(version === 1 && { source: "version-1" }),
  }));
}

export function resourceOf({ source, group, asOf = "", props, ...rest }: StoredEntry): Resource {
  const earlierHolds = earlierLimitOf(source, props);
  const holds = (place: Place): boolean =>
    (place.node !== undefined || place.parent?.keys[0] === "native") && (earlierHolds?.(place) ?? true);
  const entry = { asOf: new Date(asOf), holds, group };
  return { ...rest, props: objectAt(withGaps(props)), isState: source === "state", entry };
}

/** A misspelt property would read as an omitted one. */
function strayIn({ id, type: token, props }: StoredEntry): string | undefined {
  const type = resourceType(token);
  const search = (value: unknown, { children }: FieldNode, above: string): string | undefined => {
    const blocks = children.size > 0 ? [value].flat().map(objectAt) : [];
    for (const [key, item] of blocks.flatMap((one) => (one.unknown === true ? [] : Object.entries(one)))) {
      const [node, path] = [children.get(key), above + key];
      const stray = node ? search(item, node, `${path}.`) : !EARLIER_KEYS.test(path) && path;
      if (stray) return stray;
    }
    return undefined;
  };
  const stray = type && search(props, treeOf(type), "");
  return stray && `${quote(id)} has the unknown property ${quote(stray)}`;
}

function withGaps(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withGaps);
  if (!isObject(value)) return value;
  if (value.unknown === true) return LEFT_OUT;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withGaps(item)]));
}
