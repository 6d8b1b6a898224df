import { STDIO } from "../api/input-files";
import { parseInventoryFile, readInventories } from "../api/inventories";
import { FORMAT_VERSION, type InventoryFile } from "../inventory/format";
import { updateInventory } from "../inventory/update";
import { about, InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { whileLocked } from "../io/lock";
import { count } from "../util/words";
import { EXIT, type Invocation } from "./invocation";

interface Flags {
  readonly output?: string;
  readonly update?: string;
  readonly exclude: string[];
}

export async function inventoryCommand(invocation: Invocation, paths: string[], flags: Flags): Promise<number> {
  const { files, out, rules, rulesFile, now } = invocation;
  const { update, output = update, exclude } = flags;
  if (update !== undefined && (flags.output !== undefined || update === STDIO))
    throw new InputError("--update writes the file that it names; give it a file, and leave out --output");
  const empty: InventoryFile = { version: FORMAT_VERSION, generatedAt: now.toISOString(), resources: [] };
  out.refuseIfInput(output, rules, true);
  // The file that is written may lie in a folder that is read, and must not bring its old entries back.
  const read = readInventories(files, paths, { exclude, mayBeEmpty: update !== undefined, earlierState: output }, now);
  const { notes, sources, stacks, unreadable } = read;
  let { inventory = empty } = read;
  // An inventory may be updated in place.
  out.refuseIfNamed(output, [...sources, rulesFile]);

  if (update === undefined) {
    out.write(output, toJson(inventory));
  } else {
    const folders = paths.filter((path) => files.isFolder(path));
    if (inventory.resources.length + stacks.length + folders.length === 0)
      throw new InputError(`the input names no stack and no cluster, so what it had in ${update} cannot be told`);
    await whileLocked(files.identity(update) ?? files.resolve(update), () => {
      const old =
        files.identity(update) === undefined ? empty : about(update, () => parseInventoryFile(files.read(update)));
      const { file, removed } = updateInventory(old, inventory, { stacks, folders, unreadable }, now);
      out.write(update, toJson((inventory = file)));
      notes.push(...removed.map(({ id }) => `Removed ${id}, which its stack no longer has.`));
    });
  }
  const held = inventory.resources.length;
  out.remark([
    ...notes,
    ...(output !== undefined || held === 0 ? [`The inventory holds ${count(held, "resource")}.`] : []),
  ]);
  return EXIT.passed;
}
