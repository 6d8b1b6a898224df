import { basename } from "node:path";
import { fateOf, type Resource } from "../model/resource";
import { groupBy, type Props } from "../util/objects";
import { list } from "../util/words";
import { DeclarationIndex } from "./declaration-index";
import { compareIdentity, originOf, type Declaration } from "./identity";
import { forcesReplacement } from "./replacements";
import { groupByStatus } from "./status";

/**
 * Gives each resource that has no previous state its earlier declaration as that state. What only the earlier files have
 * is added as destroyed. `unread` names the earlier files that could not be read, where any of the others may have been.
 */
export function withPrevious(
  present: readonly Resource[],
  earlier: readonly Resource[],
  unread: readonly string[] = [],
): Resource[] {
  // A plan or preview that creates everything was made from an empty state, and so knows nothing of what runs.
  const withState = new Set(present.filter((one) => !["created", "unknown"].includes(fateOf(one))).map(originOf));
  const lacksState = (one: Resource): boolean => fateOf(one) === "unknown" || !withState.has(originOf(one));
  const olds = groupByStatus(earlier).live;
  const { live, superseded, deleted, abandoned, unreadable } = groupByStatus(present);
  const index = new DeclarationIndex(olds);
  const byPlace = groupBy(olds, placeOf);
  // By props, since a resource whose link was followed is a copy.
  const changes = new Map<Props, Partial<Resource>>();
  const kept = new Set<Declaration>();
  const fileOf = ({ model: { resource } }: Declaration): string =>
    `${resource.pathInFolder ?? basename(resource.file ?? "")}\n${resource.id}`;
  const stillThere = new Set(live.map(fileOf));
  // A copy of a cluster file whose name was not changed is no later state of the original.
  const isCopyOf = (one: Declaration, old: Declaration): boolean =>
    one.model.dialect.isOwnFormat && fileOf(one) !== fileOf(old) && stillThere.has(fileOf(old));

  for (const one of [...live, ...superseded, ...deleted, ...abandoned]) {
    const alike = index.alike(one, true);
    const inPlace = byPlace.get(placeOf(one)) ?? [];
    const isProven = (old: Declaration): boolean => compareIdentity(one, old) === "same";
    // In its own file it may have changed its project, which is then a change and not another cluster.
    const isInFolder = one.model.resource.pathInFolder !== undefined;
    const old =
      inPlace.find((other) => alike.includes(other)) ??
      (isInFolder || inPlace.length === 1 ? inPlace[0] : undefined) ??
      alike.find(isProven) ??
      (alike.length === 1 ? alike[0] : undefined);
    for (const other of old ? [old, ...alike] : alike) kept.add(other);
    if (!lacksState(one.model.resource) || (old && isCopyOf(one, old))) continue;
    if (old)
      changes.set(one.model.resource.props, {
        fate: forcesReplacement(old, one) ? "replaced" : "updated",
        predecessor: old.model.resource,
      });
    else if (unread.length > 0)
      changes.set(one.model.resource.props, {
        fate: "unknown",
        previousUnread: `its previous state may be in ${list(unread)}, which could not be read`,
      });
  }
  const partial = new Set(unreadable.map(({ id }) => id));
  const gone = olds.filter((old) => !kept.has(old) && !partial.has(old.model.resource.id));
  return [
    ...present.map((one) => (changes.has(one.props) ? { ...one, ...changes.get(one.props) } : one)),
    ...gone.map(({ model }): Resource => ({
      ...model.resource,
      fate: "destroyed",
      previous: undefined,
      predecessor: undefined,
    })),
  ];
}

function placeOf({ model: { resource } }: Declaration): string {
  return `${resource.pathInFolder ?? ""}\n${resource.id}`;
}
