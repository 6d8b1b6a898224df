import { quote } from "../util/printable";
import type { Model } from "./read";
import type { Resource } from "./resource";

/** Tells whether the name is that in the program with seven random characters, as Pulumi makes it by default. */
function hasRandomSuffix({ name, resource }: Model): boolean {
  const stem = `${resource.name ?? ""}-`;
  return name.peek?.startsWith(stem) === true && /^[\da-f]{7}$/.test(name.peek.slice(stem.length));
}

/** Tells whether Pulumi made the name, by default or by an organization's own pattern. */
export function hasGeneratedName(model: Model): boolean {
  return model.resource.isAutoNamed === true || hasRandomSuffix(model);
}

/** Gives the cloud name, if it is the same in every run and may be printed. */
export function stableName(model: Model): string | undefined {
  return model.resource.isAutoNamed ? undefined : patternedName(model);
}

/**
 * Gives the same, or else a name made by an organization's pattern, which stored waivers of existing resources go by.
 */
export function patternedName(model: Model): string | undefined {
  return model.name.sensitive || hasRandomSuffix(model) ? undefined : model.name.peek;
}

/** Says how a message names a resource: by its cloud name, and by its name in the source where that differs. */
export function label(model: Model): string {
  const inSource = model.resource.name ?? model.resource.id;
  const name = stableName(model) ?? inSource;
  return `${model.kind === "pool" ? "node pool" : `${model.role.peek ?? model.kind} cluster`} ${quote(name)}${name === inSource ? "" : ` (${inSource})`}`;
}

/** Gives the name by which a pool calls its cluster. */
export function clusterNameOf({ kind, parent }: Model): string | undefined {
  return kind === "pool" && !parent.sensitive ? parent.peek?.name : undefined;
}

/** Gives the label with a pool's cluster, for where that is not plain. Many pools are called "default". */
export function fullLabel(model: Model): string {
  const cluster = clusterNameOf(model);
  return cluster === undefined ? label(model) : `${label(model)} of cluster ${quote(cluster)}`;
}

/** Gives all that a waiver or a plan may call a resource. */
export function waiverNamesOf(resource: Resource, model: Model | undefined): string[] {
  return [resource.id, resource.name, model && patternedName(model)].filter((name) => name !== undefined);
}
