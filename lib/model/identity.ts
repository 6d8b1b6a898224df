import { quote } from "../util/printable";
import type { Model } from "./read";

const NOUNS = { admin: "admin cluster", user: "user cluster", pool: "node pool" };

/** Whether Pulumi made the name, by adding seven random characters to the name in the program. */
export function hasGeneratedName({ name, resource }: Model): boolean {
  const stem = `${resource.name ?? ""}-`;
  return name.value?.startsWith(stem) === true && /^[\da-f]{7}$/.test(name.value.slice(stem.length));
}

/** The cloud name, if it is the same in every run and may be printed. */
export function stableName(model: Model): string | undefined {
  return model.name.sensitive || hasGeneratedName(model) ? undefined : model.name.value;
}

/** The project that a resource names, or else its provider's. */
export function projectOf({ project, resource }: Model): string | undefined {
  return project.value ?? resource.defaultProject;
}

/** The same text for one cloud resource, whichever tool declares it. */
export function cloudIdentity(model: Model): string {
  const { platform, kind, location, parent, resource } = model;
  const name = stableName(model) ?? resource.name ?? resource.id;
  const cluster = kind === "pool" ? parent.value?.name : undefined;
  return [platform, kind, projectOf(model), location.value, cluster, name].join("/");
}

/** How a message names a resource: by its cloud name, and by its name in the source where that differs. */
export function label(model: Model): string {
  const inSource = model.resource.name ?? model.resource.id;
  const name = stableName(model) ?? inSource;
  return `${NOUNS[model.kind]} ${quote(name)}${name === inSource ? "" : ` (${inSource})`}`;
}
