import { readModel } from "../model/read";
import { fateOf, type Resource } from "../model/resource";
import { declarationOf, inOneProject, compareIdentity, shareProjects, type Declaration } from "../changes/identity";
import { DeclarationIndex } from "../changes/declaration-index";
import { changed, forcesReplacement, isHeldBy } from "../changes/replacements";

/** Holds an inventory's entries while the resources of a run claim their own. */
export class InventoryEntries {
  private readonly index: DeclarationIndex<Declaration>;
  readonly all: readonly Declaration[];
  /** Holds those that no resource of the run has claimed. */
  readonly unclaimed: Set<Declaration>;

  constructor(inventory: readonly Resource[]) {
    const entries = inventory.flatMap((entry) => readModel(entry) ?? []).map(declarationOf);
    shareProjects(entries);
    this.all = entries;
    this.unclaimed = new Set(entries);
    this.index = new DeclarationIndex(entries);
  }

  ownOf(one: Declaration): Declaration[] {
    return ownAmong(this.index, one);
  }

  /** Gives the entries that the declaration takes the place of. Its own come first. */
  claim(one: Declaration): Declaration[] {
    const own = this.ownOf(one);
    const holder = holderAmong(own, one);
    // The pools of a cluster that is being copied are no neighbours of the copy's pools.
    const pools = holder ? this.all.filter((entry) => isPoolOf(entry, holder)) : [];
    for (const entry of [...own, ...pools]) this.unclaimed.delete(entry);
    return [...own, ...pools];
  }
}

/** Under its URN a resource may have had another name, before a replacement. */
export function ownAmong(entries: DeclarationIndex<Declaration>, one: Declaration): Declaration[] {
  const underUrn = entries
    .withUrn(one.model.resource.id)
    .filter((entry) => inOneProject(one.identity, entry.identity) !== false);
  return [...new Set([...underUrn, ...entries.alike(one).filter((entry) => compareIdentity(one, entry) === "same")])];
}

/**
 * Where the input has no previous state, a resource's own entry is that state. Where the input creates the resource, an
 * entry from another stack's state says that it exists already.
 */
export function withOwnEntry(one: Declaration, own: readonly Declaration[]): Declaration {
  const holder = holderAmong(own, one);
  if (holder) return changed(one, { heldBy: holder.model.resource });
  const entry = own.find(({ model }) => model.resource.isState) ?? own[0];
  // What the pack has read of another stack is never this stack's past.
  if (!entry || entry.model.resource.entry?.stack || fateOf(one.model.resource) !== "unknown") return one;
  const fate = forcesReplacement(entry, one) ? "replaced" : "updated";
  return changed(one, { fate, predecessor: entry.model.resource });
}

function holderAmong(own: readonly Declaration[], one: Declaration): Declaration | undefined {
  return own.find((entry) => isHeldBy(one, entry));
}

function isPoolOf({ model, identity, origin }: Declaration, cluster: Declaration): boolean {
  return model.kind === "pool" && origin === cluster.origin && identity.cluster === cluster.identity.name;
}
