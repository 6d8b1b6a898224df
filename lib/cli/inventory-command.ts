import { FORMAT_VERSION, type InventoryFile } from "../fleet/inventory/format";
import { parseInventory } from "../fleet/inventory/read";
import { updateInventory } from "../fleet/inventory/update";
import { decodeText, readBytes } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson, toJson } from "../io/json";
import { whileLocked } from "../io/lock";
import { count } from "../util/words";
import { STDIO } from "./files";
import { readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

interface Flags {
  readonly output?: string;
  readonly update?: string;
  readonly exclude: string[];
}

export async function inventoryCommand(invocation: Invocation, paths: string[], flags: Flags): Promise<number> {
  const { files, io, rulesFile } = invocation;
  const { update, output = update, exclude } = flags;
  if (update !== undefined && (flags.output !== undefined || update === STDIO))
    throw new InputError("--update writes the file that it names; give it a file, and leave out --output");
  const empty: InventoryFile = { version: FORMAT_VERSION, generatedAt: io.now.toISOString(), resources: [] };
  const read = await readInventories(files, paths, { exclude, mayBeEmpty: update !== undefined }, io.now);
  const { notes, sources, stacks, unreadable } = read;
  let { inventory = empty } = read;
  // An inventory may be updated in place.
  files.refuseToOverwrite(output, [...sources, rulesFile]);

  if (update === undefined) {
    files.write(output, toJson(inventory));
  } else {
    const folders = paths.filter((path) => files.isFolder(path));
    if (inventory.resources.length + stacks.length + folders.length === 0)
      throw new InputError(`the input names no stack and no cluster, so what it had in ${update} cannot be told`);
    await whileLocked(files.identity(update) ?? files.resolve(update), () => {
      const stored = (): InventoryFile => parseInventory(parseJson(decodeText(readBytes(files.resolve(update)))));
      const old = files.identity(update) === undefined ? empty : about(update, stored);
      const { file, removed } = updateInventory(old, inventory, { stacks, folders, unreadable }, io.now);
      files.write(update, toJson((inventory = file)));
      notes.push(...removed.map(({ id }) => `Removed ${id}, which its stack no longer has.`));
    });
  }
  const held = inventory.resources.length;
  files.remark([
    ...notes,
    ...(output !== undefined || held === 0 ? [`The inventory holds ${count(held, "resource")}.`] : []),
  ]);
  return EXIT.passed;
}
