import { STDIO } from "../api/input-files";
import { parseInventoryFile, readInventories, type Inventories } from "../api/inventories";
import { FORMAT_VERSION, type InventoryFile, type StoredEntry } from "../inventory/format";
import { entriesOf, parseInventory } from "../inventory/read";
import { sourceOf, Sources } from "../inventory/sources";
import { updateInventory, type Coverage } from "../inventory/update";
import { about, InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { whileLocked } from "../io/lock";
import { quote } from "../util/printable";
import { compareText, count, list } from "../util/words";
import { EXIT, type Invocation } from "./invocation";

interface Flags {
  readonly output?: string;
  readonly update?: string;
  readonly name?: string;
  readonly drop: string[];
  readonly exclude: string[];
}

export async function inventoryCommand(invocation: Invocation, paths: string[], flags: Flags): Promise<number> {
  const { files, out, rules, rulesFile, now } = invocation;
  const { update, output = update, exclude, name, drop } = flags;
  refuseBadFlags(paths, flags);
  const empty: InventoryFile = { version: FORMAT_VERSION, generatedAt: now.toISOString(), resources: [] };
  out.refuseIfInput(output, rules, true);
  const sources = new Sources(files.cwd, name);
  // The file that is written may lie in a folder that is read, and must not bring its old entries back.
  const options = {
    exclude,
    mayBeEmpty: update !== undefined,
    earlierState: output,
    groupOf: sources.groupOf.bind(sources),
  };
  const read = readInventories(files, paths, options, now);
  const { notes, inventory = empty } = read;
  // An inventory may be updated in place.
  out.refuseIfNamed(output, [...read.sources, rulesFile]);

  let entries = entriesOf(inventory);
  if (update === undefined) {
    out.write(output, textOf(inventory, entries));
  } else {
    const folders = paths.filter((path) => files.isFolder(path));
    if (paths.length > 0 && name === undefined && entries.length + read.stacks.length + folders.length === 0)
      throw new InputError(
        `the input names no stack and no cluster, so what it had in ${update} cannot be told; say which source it is with --name, or remove that with --drop`,
      );
    await whileLocked(files.identity(update) ?? files.resolve(update), () => {
      const old =
        files.identity(update) === undefined ? empty : about(update, () => parseInventoryFile(files.read(update)));
      const [stored, dropped] = withoutSources(entriesOf(old), drop, sources);
      const result = updateInventory(
        { ...empty, resources: stored },
        inventory,
        coverageOf(read, folders, sources, flags),
      );
      out.write(update, textOf(old, (entries = result.entries)));
      notes.push(
        ...dropped.map(({ id }) => `Removed ${id}, whose source was dropped.`),
        ...result.removed.map(({ id }) => `Removed ${id}, which its source no longer has.`),
      );
    });
  }
  const held = `The inventory holds ${count(entries.length, "resource")}.`;
  out.remark([...notes, ...(output !== undefined || entries.length === 0 ? [held] : [])]);
  return EXIT.passed;
}

function refuseBadFlags(paths: readonly string[], { update, output, name, drop }: Flags): void {
  if (update !== undefined && (output !== undefined || update === STDIO))
    throw new InputError("--update writes the file that it names; give it a file, and leave out --output");
  if (drop.length > 0 && update === undefined) throw new InputError("--drop needs --update with the inventory's file");
  if (paths.length === 0 && (drop.length === 0 || name !== undefined))
    throw new InputError("give at least one file, or a source to --drop");
  if ([name, ...drop].some((one) => one?.trim() === "")) throw new InputError("a source's name must not be empty");
}

function coverageOf(read: Inventories, folders: readonly string[], sources: Sources, flags: Flags): Coverage {
  const { stacks, collections, unreadable, isPartial } = read;
  const whole = new Set(read.wholeFiles.map((file) => sources.ofPath(file)));
  const name = isPartial || (folders.length > 0 && flags.exclude.length > 0) ? undefined : flags.name;
  const hasSourceOf = (entry: StoredEntry): boolean =>
    whole.has(sourceOf(entry)) ||
    folders.some((folder) => sources.isGoneFrom(folder, sourceOf(entry))) ||
    (name !== undefined && sources.isNamed(entry, name));
  return { stacks, collections, unreadable, isPartial, hasSourceOf };
}

function withoutSources(
  entries: readonly StoredEntry[],
  names: readonly string[],
  sources: Sources,
): [kept: StoredEntry[], dropped: StoredEntry[]] {
  const isFrom = (entry: StoredEntry, name: string): boolean =>
    sources.isNamed(entry, name) || sources.isUnder(entry, name);
  const unknown = names.find((name) => !entries.some((entry) => isFrom(entry, name)));
  if (unknown !== undefined) {
    const known = [...new Set(entries.map(sourceOf))].map((source) => quote(source));
    throw new InputError(`the inventory has no source ${quote(unknown)}; it has ${list(known, 20)}`);
  }
  const isDropped = (entry: StoredEntry): boolean => names.some((name) => isFrom(entry, name));
  return [entries.filter((entry) => !isDropped(entry)), entries.filter(isDropped)];
}

/** The file keeps its date and each entry its place, so that a refresh changes only the lines of its own source. */
function textOf({ generatedAt }: InventoryFile, entries: readonly StoredEntry[]): string {
  const resources = entries
    .map((one) => (one.asOf === generatedAt ? { ...one, asOf: undefined } : one))
    .sort((a, b) => compareText(sourceOf(a), sourceOf(b)));
  // Parsing puts the keys in the order of the format.
  return toJson(parseInventory({ version: FORMAT_VERSION, generatedAt, resources }));
}
