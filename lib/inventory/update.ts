import { DeclarationIndex } from "../changes/declaration-index";
import { compareIdentity, declarationOf, shareProjects, type Declaration } from "../changes/identity";
import { collectionOf } from "../inputs/api/listing";
import { readModel } from "../model/read";
import { stackOf } from "../model/resource";
import { groupBy, objectAt } from "../util/objects";
import { ownAmong } from "./entries";
import type { InventoryFile, StoredEntry } from "./format";
import { entriesOf, resourceOf } from "./read";
import { kindOfSource, unlike } from "./sources";

/** Holds what the new inputs hold the whole of. */
export interface Coverage {
  /** Holds Pulumi stacks, each as the start of its URNs. */
  readonly stacks: readonly string[];
  /** Holds the API's collections, each as the start of its ids. */
  readonly collections: readonly string[];
  /** Tells whether the entry's source was read whole, or is gone. */
  readonly hasSourceOf: (entry: StoredEntry) => boolean;
  /** Some input says that it is only a part. */
  readonly isPartial: boolean;
  /** Holds the ids of the resources that are still there and could not be read. */
  readonly unreadable: readonly string[];
}

export interface Update {
  readonly entries: StoredEntry[];
  /** Holds the entries that left without a successor. */
  readonly removed: readonly StoredEntry[];
}

/** Puts the new entries in the place of their own, and removes another only where its whole source was read. */
export function updateInventory(old: InventoryFile, fresh: InventoryFile, coverage: Coverage): Update {
  const olds = declarationsOf(old, "old");
  const index = new DeclarationIndex(olds.keys());
  const byAddress = groupBy(olds.keys(), ({ model }) => model.resource.id);
  const succeeded = new Set<Declaration>();
  const replacedGroups = new Set<string | undefined>();
  const taken = new Set([...olds.values()].map(({ group }) => group));

  const added = [...groupBy(declarationsOf(fresh, "new"), ([, { group }]) => group)].flatMap(([group, some]) => {
    const pairs = some.flatMap(([one, entry]) => {
      const formerSelves = (byAddress.get(entry.id) ?? []).filter((other) => isFormerSelf(other, one));
      return [...ownAmong(index, one), ...formerSelves].flatMap((other) => {
        succeeded.add(other);
        const earlier = olds.get(other);
        return earlier && isFromOneSource(earlier, entry) ? [earlier.group] : [];
      });
    });
    const kind = kindOfSource(group);
    if (!coverage.isPartial && !["kubectl", "list", "stack"].includes(kind ?? ""))
      for (const earlier of pairs) replacedGroups.add(earlier);
    // An input that does not say what its source is keeps the name that the source has.
    const hasNoSource = kind === undefined || kind === "input" || kind === "kubectl";
    const known = pairs.find((earlier) => (hasNoSource ? kindOfSource(earlier) : kindOfSource(earlier) === "name"));
    const kept = known ?? (hasNoSource && group !== undefined ? unlike(group, taken) : group);
    taken.add(kept);
    return some.map(([, entry]) => ({ ...entry, group: kept }));
  });
  replacedGroups.delete(undefined);

  const isCovered = (entry: StoredEntry): boolean =>
    !coverage.unreadable.includes(entry.id) &&
    (coverage.stacks.includes(stackOf(entry.id) ?? "") ||
      coverage.collections.includes(collectionOf(entry.id)) ||
      replacedGroups.has(entry.group) ||
      coverage.hasSourceOf(entry));
  const others = [...olds].flatMap(([one, entry]) => (succeeded.has(one) ? [] : entry));
  const gone = new Set(others.filter(isCovered).map(({ id }) => id));
  // The API lists a cluster's pools under its id, and can list none once the cluster is gone.
  const isRemoved = (entry: StoredEntry): boolean =>
    isCovered(entry) || (entry.id.startsWith("projects/") && gone.has(collectionOf(collectionOf(entry.id))));
  const renewed = new Set(added.map(({ id, group }) => `${group}\n${id}`));
  return {
    entries: [...others.filter((entry) => !isRemoved(entry)), ...added],
    removed: others.filter((entry) => isRemoved(entry) && !renewed.has(`${entry.group}\n${entry.id}`)),
  };
}

/** A Terraform state names no source, so it is recognised by a resource that it still has at the same address. */
function isFromOneSource(earlier: StoredEntry, entry: StoredEntry): boolean {
  const [was, is] = [kindOfSource(earlier.group), kindOfSource(entry.group)];
  if (earlier.id !== entry.id || (earlier.source === "state" && entry.source !== "state")) return false;
  if (is === "stack" || is === "list") return was === "name";
  if (stackOf(entry.id) !== undefined || was === "list") return false;
  return (
    is === "input" || is === "kubectl" || was === undefined || was === "input" || (was === "name" && is !== "name")
  );
}

/** Two clusters of one admin cluster cannot run on one VIP, so at one address the later has replaced the earlier. */
function isFormerSelf(earlier: Declaration, one: Declaration): boolean {
  const placeOf = ({ model: { resource } }: Declaration): unknown[] => [
    objectAt(objectAt(resource.props.loadBalancer).vipConfig).controlPlaneVip,
    resource.props.adminClusterMembership,
  ];
  const [[vip, admin], [earlierVip, earlierAdmin]] = [placeOf(one), placeOf(earlier)];
  if (typeof vip !== "string" || vip !== earlierVip || admin !== earlierAdmin) return false;
  const isRunning = one.model.resource.isState === true && typeof admin === "string";
  return isRunning || (one.identity.name === undefined && compareIdentity(earlier, one) !== "different");
}

function declarationsOf(file: InventoryFile, age: string): Map<Declaration, StoredEntry> {
  const pairs = entriesOf(file).flatMap((entry) => {
    const model = readModel(resourceOf({ ...entry, group: `${age} ${entry.group ?? stackOf(entry.id)}` }));
    return model ? [[declarationOf(model), entry] as const] : [];
  });
  shareProjects(pairs.map(([one]) => one));
  return new Map(pairs);
}
