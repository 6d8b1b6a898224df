import { accountFor } from "../fleet/accounts";
import type { InventoryFile } from "../fleet/inventory/format";
import { mergeInventories } from "../fleet/inventory/merge";
import { parseInventory } from "../fleet/inventory/read";
import { writeInventory } from "../fleet/inventory/write";
import { readPaths, type Inputs, type ReadOptions } from "../inputs/read-paths";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { remarkOnUnjudged } from "../report/report";
import { count } from "../util/words";
import { displayName, Files, STDIO } from "./files";

type Streams = Map<string, { name: string; bytes: Buffer }>;

/** Several files and folders as one fleet. */
export async function readInputs(files: Files, paths: readonly string[], options: ReadOptions = {}): Promise<Inputs> {
  const given: Streams = new Map();
  if (paths.includes(STDIO)) given.set(STDIO, { name: displayName(STDIO), bytes: await files.read(STDIO) });
  return readPaths(paths, { ...options, cwd: files.resolve("."), given });
}

export interface Inventories {
  readonly inventory: InventoryFile | undefined;
  readonly notes: string[];
  /** The files that were not inventories already. */
  readonly sources: readonly string[];
  /** The Pulumi stacks that they hold the whole of. */
  readonly stacks: readonly string[];
  /** The ids of the resources that were left out, since they cannot be read. */
  readonly unreadable: readonly string[];
}

/** One inventory, of inventory files and of anything that `check` reads. Neighbours of the latter kind are one fleet. */
export async function readInventories(
  files: Files,
  paths: readonly string[],
  options: ReadOptions,
  now: Date,
): Promise<Inventories> {
  const given: Streams = new Map();
  const parts: (InventoryFile | string[])[] = [];
  for (const path of paths) {
    const [name, bytes] = [displayName(path), files.isFolder(path) ? undefined : await files.read(path)];
    const text = bytes && decodeText(bytes);
    const last = parts.at(-1);
    if (text && isInventory(text)) parts.push(about(name, () => parseInventory(parseJson(text))));
    else if (Array.isArray(last)) last.push(path);
    else parts.push([path]);
    if (bytes) given.set(path, { name, bytes });
  }
  const read = parts.map((part) =>
    Array.isArray(part)
      ? inventoryFrom(readPaths(part, { ...options, cwd: files.resolve("."), given }), now)
      : { inventory: part, notes: [], sources: [], stacks: [], unreadable: [] },
  );
  const all = read.flatMap(({ inventory }) => inventory ?? []);
  return {
    inventory: all.length > 0 ? mergeInventories(all, now) : undefined,
    notes: read.flatMap(({ notes }) => notes),
    sources: read.flatMap(({ sources }) => sources),
    stacks: read.flatMap(({ stacks }) => stacks),
    unreadable: read.flatMap(({ unreadable }) => unreadable),
  };
}

function inventoryFrom({ resources, notes, failure, files, stacks = [] }: Inputs, now: Date): Inventories {
  if (failure) throw new InputError(failure);
  const { live, abandoned, unreadable, unjudged } = accountFor(resources);
  const { file, leftOut } = writeInventory([...live, ...abandoned], now);
  return {
    inventory: file,
    sources: files,
    stacks,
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

/** By how it starts, so that a damaged one is called damaged. */
function isInventory(text: string): boolean {
  return /^\s*\{\s*"(?:version"\s*:[^,]{1,40},\s*")?(?:generatedAt|resources)"\s*:/.test(text);
}
