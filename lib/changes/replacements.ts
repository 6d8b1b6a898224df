import { Field } from "../model/field";
import { hasGeneratedName } from "../model/naming";
import { readModel, type Model } from "../model/read";
import { fateOf, leaves, stackOf, type Resource } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { inOneProject, compareIdentity, type Declaration } from "./identity";

/**
 * Gives the declaration with more known of its change. The model is read anew, since its fields know their resource.
 */
export function changed(declaration: Declaration, change: Partial<Resource>): Declaration {
  return { ...declaration, model: readModel({ ...declaration.model.resource, ...change }) ?? declaration.model };
}

/** Gives the fields for which the providers destroy a resource and make it anew. */
export function replacingFields(model: Model): Field<unknown>[] {
  const { kind, name, location, project, parent } = model;
  return [name, location, project, parent, ...(kind === "user" ? [model.network.vcenterNetwork] : [])];
}

/** Tells whether going from one to the other is certainly a replacement. A project's number and its ID count as one. */
export function forcesReplacement(before: Declaration, after: Declaration): boolean {
  const { model } = after;
  if (!model.dialect.throughProvider) return false;
  const [old, current] = [before.model.parent.peek, model.parent.peek];
  const [oldNetwork, network] = [before, after].map(({ model }) =>
    model.kind === "user" ? model.network.vcenterNetwork.peek : undefined,
  );
  const movesParent = old && current && !current.isNameUnknown && old.name !== current.name;
  if (!movesInPlace(model) && (movesParent || (oldNetwork && network && oldNetwork !== network))) return true;
  return (
    compareIdentity({ ...before, identity: { ...before.identity, cluster: after.identity.cluster } }, after) ===
    "different"
  );
}

/** Tells whether its provider plans a new parent or vCenter network as an update, although the API cannot make one. */
function movesInPlace({ provider, platform, kind }: Model): boolean {
  return provider === "google-native" ? kind === "user" : platform === "vmware" && kind === "pool";
}

/**
 * Tells whether one stack creates a cluster that is in the state of another. Only Pulumi can show that, since a plan that
 * is made without credentials creates everything.
 */
export function isHeldBy(one: Declaration, other: Declaration): boolean {
  const [own, theirs] = [one.model.resource, other.model.resource];
  if (one.model.kind === "pool" || fateOf(own) !== "created" || !theirs.isState) return false;
  const stacks = [stackOf(own.id), stackOf(theirs.id)];
  return !stacks.includes(undefined) && stacks[0] !== stacks[1] && compareIdentity(one, other) === "same";
}

/**
 * A rename without a `moved` block or an alias creates a resource and deletes the same one under another address. This
 * makes a replacement of each such pair.
 */
export function pairRenames(declarations: readonly Declaration[]): readonly Declaration[] {
  const leaving = declarations.filter(({ model }) => leaves(model.resource));
  if (leaving.length === 0) return declarations;
  const byClue = new Map<string, Declaration[]>();
  for (const old of leaving) for (const clue of cluesOf(old)) if (clue) getOrCreate(byClue, clue, () => []).push(old);

  const paired = new Map<Declaration, Declaration>();
  const created = declarations.filter(({ model }) => fateOf(model.resource) === "created");
  // The strongest clue first, so that a weak one never takes the partner of another.
  for (const strength of [0, 1, 2, 3]) {
    for (const one of created) {
      const candidates = paired.has(one) ? [] : (byClue.get(cluesOf(one)[strength] ?? "") ?? []);
      const old = candidates.find((other) => !paired.has(other) && (strength === 0 || mayShareAPlace(one, other)));
      if (!old) continue;
      const { resource } = old.model;
      paired.set(one, changed(one, { fate: "replaced", predecessor: resource }));
      paired.set(old, old);
    }
  }
  return declarations.map((one) => paired.get(one) ?? one);
}

/**
 * Gives its address, its cloud name and, since Pulumi generates a new name each time, its name in the program and its
 * VIP.
 */
export function cluesOf({ model, identity, origin }: Declaration): (string | undefined)[] {
  const { platform, kind, resource } = model;
  const isGenerated = resource.name !== undefined && (identity.name === undefined || hasGeneratedName(model));
  const vip = model.kind === "pool" ? undefined : model.loadBalancer.controlPlaneVip.peek?.canonical;
  const name = identity.name && [identity.cluster, identity.name].join("/");
  return [resource.id, name, isGenerated && resource.name, isGenerated && vip].map((clue, strength) =>
    clue ? JSON.stringify([origin, platform, kind, strength, clue]) : undefined,
  );
}

export function mayShareAPlace(
  { identity: a, model }: Declaration,
  { identity: b, model: other }: Declaration,
): boolean {
  const [parent, otherParent] = [model.parent.peek?.name, other.parent.peek?.name];
  const inOneSite = a.name === b.name || (parent ?? otherParent) === (otherParent ?? parent);
  return inOneProject(a, b) !== false && (a.location ?? b.location) === (b.location ?? a.location) && inOneSite;
}
