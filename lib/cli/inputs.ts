import { accountFor } from "../fleet/accounts";
import type { InventoryFile } from "../fleet/inventory/format";
import { parseInventory } from "../fleet/inventory/read";
import { writeInventory } from "../fleet/inventory/write";
import { mayBeAnInput } from "../inputs/read-input";
import { readPaths, type Inputs, type ReadOptions } from "../inputs/read-paths";
import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import type { Resource } from "../model/resource";
import { displayName, Files, STDIO } from "./files";

/** Several files and folders as one fleet. */
export async function readInputs(files: Files, paths: readonly string[], options: ReadOptions = {}): Promise<Inputs> {
  const given = new Map(
    paths.includes(STDIO) ? [[STDIO, { name: displayName(STDIO), bytes: await files.read(STDIO) }]] : [],
  );
  return readPaths(paths, { ...options, cwd: files.resolve("."), given });
}

/** An inventory file, or an inventory made of anything that `check` reads. */
export async function readInventory(
  files: Files,
  path: string,
  options: ReadOptions,
  now: Date,
): Promise<{ inventory: InventoryFile; notes: string[] }> {
  const given = new Map<string, { name: string; bytes: Buffer }>();
  if (!files.isFolder(path)) {
    const [name, bytes] = [displayName(path), await files.read(path)];
    const text = decodeText(bytes);
    if (/"generatedAt"\s*:/.test(text) || (!mayBeAnInput(text) && text.trim() !== "[]"))
      return { inventory: about(name, () => parseInventory(parseJson(text))), notes: [] };
    given.set(path, { name, bytes });
  }
  const { resources, notes, failure } = readPaths([path], { ...options, cwd: files.resolve("."), given });
  if (failure) throw new InputError(failure);
  const { live, abandoned, unreadable } = accountFor(resources);
  return {
    inventory: writeInventory([...live, ...abandoned], now).file,
    notes: [...notes, ...unreadable.map(remarkOnUnreadable)],
  };
}

export function remarkOnUnreadable({ id, unread }: Resource): string {
  return `${id} cannot be read${unread ? `, since ${unread}` : ""}, and is left out of the inventory.`;
}
