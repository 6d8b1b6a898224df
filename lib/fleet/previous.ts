import { fateOf, type Resource } from "../model/resource";
import { groupBy, type Props } from "../util/objects";
import { accountFor } from "./accounts";
import { sameness, type Declaration } from "./identity";
import { Register } from "./register";
import { forcesReplacement } from "./succession";

/**
 * Gives each resource that has no previous state its own earlier declaration as that state. What the earlier files have
 * and the present ones lack is added as destroyed. What is new may describe a cluster that exists, so its fate is open.
 */
export function withPrevious(present: readonly Resource[], earlier: readonly Resource[]): Resource[] {
  const olds = accountFor(earlier).live;
  const { live, superseded, deleted, abandoned, unreadable } = accountFor(present);
  const register = new Register(olds);
  const byPlace = groupBy(olds, placeOf);
  // By props, since a resource whose link was followed is a copy.
  const changes = new Map<Props, Partial<Resource>>();
  const kept = new Set<Declaration>();

  for (const one of [...live, ...superseded, ...deleted, ...abandoned]) {
    const alike = register.alike(one, true);
    const inPlace = byPlace.get(placeOf(one)) ?? [];
    const isProven = (old: Declaration): boolean => sameness(one, old) === "same";
    // In its own file it may have changed its project, which is then a change and not another cluster.
    const isInFolder = one.model.resource.pathInFolder !== undefined;
    const old =
      inPlace.find((other) => alike.includes(other)) ??
      (isInFolder || inPlace.length === 1 ? inPlace[0] : undefined) ??
      alike.find(isProven) ??
      (alike.length === 1 ? alike[0] : undefined);
    for (const other of old ? [old, ...alike] : alike) kept.add(other);
    if (old && fateOf(one.model.resource) === "unknown")
      changes.set(one.model.resource.props, {
        fate: forcesReplacement(old, one) ? "replaced" : "updated",
        predecessor: old.model.resource,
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
