import type { Declaration } from "../changes/identity";
import { groupByStatus } from "../changes/status";
import { isInventory } from "../inputs/signs";
import type { Inputs, ReadOptions } from "../inputs/read-paths";
import { attemptOn, type UnreadFile } from "../inputs/unread-files";
import type { InventoryFile } from "../inventory/format";
import { mergeInventories } from "../inventory/merge";
import { parseInventory } from "../inventory/read";
import { writeInventory } from "../inventory/write";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { count } from "../util/words";
import { displayName, type InputFiles } from "./input-files";
import { remarkOnUnjudged } from "./report";

export interface Inventories {
  readonly inventory: InventoryFile | undefined;
  readonly notes: string[];
  /** Holds the files that were not inventories already. */
  readonly sources: readonly string[];
  /** Holds the Pulumi stacks that they hold the whole of. */
  readonly stacks: readonly string[];
  /** Holds the API's collections that they list the whole of. */
  readonly collections: readonly string[];
  readonly wholeFiles: readonly string[];
  /** Some file says that it is only a part, or is empty. */
  readonly isPartial: boolean;
  /** Holds the ids of the resources that were left out, since they cannot be read. */
  readonly unreadable: readonly string[];
  readonly unread: readonly UnreadFile[];
}

interface Options extends ReadOptions {
  /** Names each entry's source, for an inventory that is stored. */
  readonly groupOf?: (declaration: Declaration) => string;
}

/** Makes one inventory of inventories and of anything that can be checked. Neighbours of the latter kind are one fleet. */
export function readInventories(
  files: InputFiles,
  sources: readonly (InventoryFile | string)[],
  options: Options,
  now: Date,
): Inventories {
  const given = files.readNamed(sources.filter((source) => typeof source === "string"));
  const damaged: UnreadFile[] = [];
  const attempt = <T>(file: string, step: () => T): T[] =>
    attemptOn(displayName(file), step, options.keepGoing ? damaged : undefined);
  const parts: (InventoryFile | string[])[] = [];
  for (const source of sources) {
    const bytes = typeof source === "string" && given.get(source)?.bytes;
    const last = parts.at(-1);
    if (typeof source !== "string") parts.push(about("inventory", () => parseInventory(source)));
    else if (bytes && isInventory(decodeText(bytes))) parts.push(...attempt(source, () => parseInventoryFile(bytes)));
    else if (Array.isArray(last)) last.push(source);
    else parts.push([source]);
  }
  const stored = (inventory: InventoryFile): Inventories => ({
    inventory,
    notes: [],
    sources: [],
    stacks: [],
    collections: [],
    wholeFiles: [],
    isPartial: false,
    unreadable: [],
    unread: [],
  });
  const read = parts.flatMap((part) => {
    if (!Array.isArray(part)) return stored(part);
    const inputs = files.readFleet(part, { ...options, given, takesInventories: true });
    const inFolders = inputs.inventories.flatMap((file) =>
      attempt(file, () => stored(parseInventoryFile(files.read(file)))),
    );
    return inFolders.length > 0 && inputs.files.length + inputs.unread.length === 0
      ? inFolders
      : [...inFolders, inventoryFrom(inputs, now, options)];
  });
  const all = read.flatMap(({ inventory }) => inventory ?? []);
  return {
    inventory: all.length > 0 ? mergeInventories(all, now) : undefined,
    notes: read.flatMap(({ notes }) => notes),
    sources: read.flatMap(({ sources }) => sources),
    stacks: read.flatMap(({ stacks }) => stacks),
    collections: read.flatMap(({ collections }) => collections),
    wholeFiles: read.flatMap(({ wholeFiles }) => wholeFiles),
    isPartial: read.some(({ isPartial }) => isPartial),
    unreadable: read.flatMap(({ unreadable }) => unreadable),
    unread: [...damaged, ...read.flatMap(({ unread }) => unread)],
  };
}

function inventoryFrom(inputs: Inputs, now: Date, { groupOf }: Options): Inventories {
  const { resources, notes, failure, files, unread, stacks = [], collections = [], whole, isPartial = false } = inputs;
  if (failure) throw new InputError(failure);
  const { live, abandoned, unreadable, unjudged } = groupByStatus(resources);
  const { file, leftOut } = writeInventory([...live, ...abandoned], now, groupOf);
  return {
    inventory: file,
    sources: files,
    stacks,
    collections,
    wholeFiles: whole,
    isPartial,
    unread,
    unreadable: unreadable.map(({ id }) => id),
    notes: [
      ...notes,
      ...unjudged.map(remarkOnUnjudged),
      ...unreadable.map(
        ({ id, unread }) =>
          `${id} cannot be read${unread ? `, since ${unread}` : ""}, and is left out of the inventory.`,
      ),
      ...(leftOut > 0
        ? [`Left out ${count(leftOut, "unknown, secret or malformed value")}; rules that need one report not-checked.`]
        : []),
    ],
  };
}

export function parseInventoryFile(bytes: Buffer): InventoryFile {
  return parseInventory(parseJson(decodeText(bytes)));
}
