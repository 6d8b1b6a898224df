import { previousOf, readModel, type Model } from "../model/read";
import { fateOf, leaves, type Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { declarationOf, compareIdentity, shareProjects, type Declaration } from "./identity";
import { DeclarationIndex } from "./declaration-index";
import { changed, isHeldBy, pairRenames } from "./replacements";
import { followWiring } from "./wiring";

/** This is a resource of the input that is not judged, and why. */
export interface Unjudged {
  readonly resource: string;
  readonly file?: string;
  readonly reason: "superseded" | "destroyed" | "forgotten";
  /** Holds what supersedes it, or takes its place. */
  readonly by?: { readonly resource: string; readonly file?: string };
}

/** Sorts the gkeonprem resources of an input into those that are live, unreadable or not judged. */
export interface ResourcesByStatus {
  readonly live: readonly Declaration[];
  /** Holds those of a type that the pack does not know, or without inputs. */
  readonly unreadable: readonly Resource[];
  readonly superseded: readonly Declaration[];
  readonly unjudged: readonly Unjudged[];
  /** Holds what the change deletes, as it was: destroyed resources, and the old self of replaced ones. */
  readonly deleted: readonly Declaration[];
  /** Holds what leaves its tool's state and runs on, with its addresses. */
  readonly abandoned: readonly Declaration[];
}

export function groupByStatus(resources: readonly Resource[]): ResourcesByStatus {
  const read: Declaration[] = [];
  const unreadable: Resource[] = [];
  const unjudged: Unjudged[] = [];
  const passOver = (resource: Resource, reason: Unjudged["reason"], by?: Resource): void => {
    unjudged.push({ ...placeOf(resource), reason, ...(by && { by: placeOf(by) }) });
  };
  const passOverLeaving = (resource: Resource, by?: Resource): void =>
    passOver(resource, fateOf(resource) === "forgotten" ? "forgotten" : "destroyed", by);

  for (const resource of resources) {
    if (!isGkeonpremType(resource.type)) continue;
    const model = readModel(resource);
    if (model) read.push(declarationOf(model));
    else if (leaves(resource)) passOverLeaving(resource);
    else unreadable.push(resource);
  }
  const wired = followWiring(read);
  shareProjects(wired);
  const all = pairRenames(wired);
  const staying = all.filter(({ model }) => !leaves(model.resource));
  const leaving = all.filter(({ model }) => leaves(model.resource));
  const successors = new Map(
    staying.flatMap(({ model: { resource } }) =>
      resource.predecessor ? [[resource.predecessor, resource] as const] : [],
    ),
  );
  for (const { model } of leaving) passOverLeaving(model.resource, successors.get(model.resource));

  const deleted = [
    ...leaving.flatMap((one) => {
      const { resource } = one.model;
      if (fateOf(resource) === "forgotten") return [];
      return successors.has(resource) ? changed(one, { fate: "replaced" }) : one;
    }),
    ...staying.flatMap(({ model }) => {
      const old = fateOf(model.resource) === "replaced" && model.resource.previous && previousOf(model);
      return old ? declarationOf(old) : [];
    }),
  ];
  const supersededBy = findSuperseded(staying, deleted);
  for (const [old, by] of supersededBy) passOver(old.model.resource, "superseded", by.model.resource);
  const holders = new Map([...supersededBy].flatMap(([old, by]) => (isHeldBy(by, old) ? [[by, old] as const] : [])));
  const live = staying.flatMap((one) => {
    const holder = holders.get(one);
    return supersededBy.has(one) ? [] : holder ? changed(one, { heldBy: holder.model.resource }) : one;
  });

  const running = leaving.filter(({ model }) => runsOn(model));
  const declared = new DeclarationIndex(running.length > 0 ? live : []);
  const abandoned = running.filter(
    (one) =>
      !declared.alike(one, true).some((other) => other.origin === one.origin || compareIdentity(one, other) === "same"),
  );
  return { live, unreadable, superseded: [...supersededBy.keys()], unjudged, deleted, abandoned };
}

function placeOf({ id, file }: Resource): { resource: string; file?: string } {
  return { resource: id, ...(file !== undefined && { file }) };
}

/** No provider deletes an admin cluster: it only drops it from the state. */
export function runsOn({ kind, resource, dialect }: Model): boolean {
  return fateOf(resource) === "forgotten" || (kind === "admin" && dialect.throughProvider);
}

/**
 * Maps each obsolete declaration to the one that supersedes it. A state gives way to any declaration or deletion of the
 * same resource. Otherwise the later of two counts, unless nothing but a file name would decide that.
 */
function findSuperseded(
  staying: readonly Declaration[],
  deleted: readonly Declaration[],
): Map<Declaration, Declaration> {
  const supersededBy = new Map<Declaration, Declaration>();
  const ids = new Set(staying.map(({ model }) => model.resource.id));
  const origins = new Set([...staying, ...deleted].map(({ origin }) => origin));
  if (origins.size < 2 && ids.size === staying.length) return supersededBy;

  const isState = ({ model }: Declaration): boolean => model.resource.isState === true;
  const hasOrder = ({ model: { resource, dialect } }: Declaration): boolean =>
    resource.pathInFolder === undefined && (resource.isState === true || !dialect.isOwnFormat);
  // An export may hold a resource beside its old self, whose deletion is pending. That resource is not gone.
  const states = new DeclarationIndex(deleted.some(isState) ? staying : []);
  const isRemade = (old: Declaration): boolean => states.alike(old).some(({ origin }) => origin === old.origin);
  const winners = new DeclarationIndex(deleted.filter((old) => !runsOn(old.model) && !isRemade(old)));
  const deletions = new Set(deleted);
  const latestFirst = staying.toReversed();
  for (const one of [...latestFirst.filter((one) => !isState(one)), ...latestFirst.filter(isState)]) {
    const supersedes = (other: Declaration): boolean =>
      compareIdentity(one, other) === "same" &&
      ((isState(one) && (deletions.has(other) || !isState(other))) ||
        (!deletions.has(other) && hasOrder(one) && hasOrder(other)));
    const winner = winners.alike(one).find(supersedes);
    if (winner) supersededBy.set(one, winner);
    else winners.add(one);
  }
  return supersededBy;
}
