import { groupByStatus } from "../changes/status";
import { isInventory } from "../inputs/read-input";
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
  /** Holds the ids of the resources that were left out, since they cannot be read. */
  readonly unreadable: readonly string[];
  readonly unread: readonly UnreadFile[];
}

/** Makes one inventory of inventories and of anything that can be checked. Neighbours of the latter kind are one fleet. */
export function readInventories(
  files: InputFiles,
  sources: readonly (InventoryFile | string)[],
  options: ReadOptions,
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
      : [...inFolders, inventoryFrom(inputs, now)];
  });
  const all = read.flatMap(({ inventory }) => inventory ?? []);
  return {
    inventory: all.length > 0 ? mergeInventories(all, now) : undefined,
    notes: read.flatMap(({ notes }) => notes),
    sources: read.flatMap(({ sources }) => sources),
    stacks: read.flatMap(({ stacks }) => stacks),
    unreadable: read.flatMap(({ unreadable }) => unreadable),
    unread: [...damaged, ...read.flatMap(({ unread }) => unread)],
  };
}

function inventoryFrom({ resources, notes, failure, files, unread, stacks = [] }: Inputs, now: Date): Inventories {
  if (failure) throw new InputError(failure);
  const { live, abandoned, unreadable, unjudged } = groupByStatus(resources);
  const { file, leftOut } = writeInventory([...live, ...abandoned], now);
  return {
    inventory: file,
    sources: files,
    stacks,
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
