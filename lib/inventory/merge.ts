import { DeclarationIndex } from "../changes/declaration-index";
import { declarationOf, shareProjects, type Declaration } from "../changes/identity";
import { readModel } from "../model/read";
import { stackOf } from "../model/resource";
import { ownAmong } from "./entries";
import { FORMAT_VERSION, type InventoryFile, type StoredEntry } from "./format";
import { entriesOf, resourceOf } from "./read";
import { kindOfSource } from "./sources";

/** Makes one inventory of several. Of a resource that two of them hold, the later counts. Each entry keeps its date. */
export function mergeInventories(files: readonly InventoryFile[], now: Date): InventoryFile {
  const [only] = files;
  if (only && files.length === 1) return only;
  const generatedAt = now.toISOString();
  const kept = new Map<Declaration, StoredEntry>();
  const earlier = new DeclarationIndex<Declaration>();
  files.forEach((file, index) => {
    const entries = entriesOf(file).flatMap((stored) => {
      const apart = { ...stored, group: `${index + 1}.${stored.group ?? stackOf(stored.id) ?? ""}` };
      const model = readModel(resourceOf(apart));
      const entry = kindOfSource(stored.group) ? stored : apart;
      const asOf = entry.asOf === generatedAt ? undefined : entry.asOf;
      return model ? [[declarationOf(model), { ...entry, asOf }] as const] : [];
    });
    shareProjects(entries.map(([one]) => one));
    for (const [one] of entries) for (const old of ownAmong(earlier, one)) kept.delete(old);
    for (const [one, entry] of entries) {
      kept.set(one, entry);
      earlier.add(one);
    }
  });
  return { version: FORMAT_VERSION, generatedAt, resources: [...kept.values()] };
}
