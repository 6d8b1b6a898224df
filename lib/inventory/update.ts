import { relative } from "node:path";
import { DeclarationIndex } from "../changes/declaration-index";
import { declarationOf, shareProjects, type Declaration } from "../changes/identity";
import { readModel } from "../model/read";
import { stackOf } from "../model/resource";
import { ownAmong } from "./entries";
import { fileOfGroup, FORMAT_VERSION, type InventoryFile, type StoredEntry } from "./format";
import { entriesOf, resourceOf } from "./read";

/** Holds what the new inputs hold the whole of. */
export interface Coverage {
  /** Holds Pulumi stacks, each as the start of its URNs. */
  readonly stacks: readonly string[];
  readonly folders: readonly string[];
  /** Holds the ids of the resources that are still there and could not be read. */
  readonly unreadable: readonly string[];
}

export interface Update {
  readonly file: InventoryFile;
  /** Holds the entries that left without a successor. */
  readonly removed: readonly StoredEntry[];
}

/**
 * Puts the new entries in place of all that their stacks had. A Terraform state names no stack, so it replaces the
 * entries of the input that held one of its resources at the same address.
 */
export function updateInventory(old: InventoryFile, fresh: InventoryFile, coverage: Coverage, time: Date): Update {
  const now = time.toISOString();
  const olds = declarationsOf(old, "old");
  const index = new DeclarationIndex(olds.keys());
  const succeeded = new Set<Declaration>();
  const groups = new Set<string | undefined>();
  for (const one of declarationsOf(fresh, "new").keys()) {
    for (const earlier of ownAmong(index, one)) {
      const { id } = earlier.model.resource;
      succeeded.add(earlier);
      if (id === one.model.resource.id && stackOf(id) === undefined) groups.add(olds.get(earlier)?.group);
    }
  }
  groups.delete(undefined);

  const isInFolder = (file: string | undefined): boolean =>
    file !== undefined && coverage.folders.some((folder) => !relative(folder, file).startsWith(".."));
  const isCovered = ({ id, group }: StoredEntry): boolean =>
    !coverage.unreadable.includes(id) &&
    (coverage.stacks.includes(stackOf(id) ?? "") || groups.has(group) || isInFolder(fileOfGroup(group)));
  const others = [...olds].flatMap(([one, entry]) => (succeeded.has(one) ? [] : entry));
  const kept = others.filter((entry) => !isCovered(entry));
  const added = entriesOf(fresh).map((one) => (one.asOf === now ? { ...one, asOf: undefined } : one));
  return {
    file: {
      version: FORMAT_VERSION,
      generatedAt: now,
      resources: [...kept, ...inGroupsOfTheirOwn(added, kept)],
    },
    removed: others.filter(isCovered),
  };
}

function declarationsOf(file: InventoryFile, age: string): Map<Declaration, StoredEntry> {
  const pairs = entriesOf(file).flatMap((entry) => {
    const model = readModel(resourceOf({ ...entry, group: `${age} ${entry.group ?? stackOf(entry.id)}` }));
    return model ? [[declarationOf(model), entry] as const] : [];
  });
  shareProjects(pairs.map(([one]) => one));
  return new Map(pairs);
}

/** Every inventory numbers its groups from 1, so the new ones take the first numbers that are free. */
function inGroupsOfTheirOwn(entries: readonly StoredEntry[], kept: readonly StoredEntry[]): StoredEntry[] {
  const taken = new Set(kept.map(({ group }) => group));
  const renamed = new Map<string | undefined, string | undefined>();
  let next = 1;
  return entries.map((entry) => {
    if (!renamed.has(entry.group)) {
      let { group } = entry;
      while (taken.has(group)) group = String(next++);
      taken.add(group);
      renamed.set(entry.group, group);
    }
    return { ...entry, group: renamed.get(entry.group) };
  });
}
