import { quote } from "../util/printable";
import type { Model } from "./read";

/** Whether Pulumi made the name, by adding seven random characters to the name in the program. */
export function hasGeneratedName({ name, resource }: Model): boolean {
  const stem = `${resource.name ?? ""}-`;
  return name.peek?.startsWith(stem) === true && /^[\da-f]{7}$/.test(name.peek.slice(stem.length));
}

/** The cloud name, if it is the same in every run and may be printed. */
export function stableName(model: Model): string | undefined {
  return model.name.sensitive || hasGeneratedName(model) ? undefined : model.name.peek;
}

/** How a message names a resource: by its cloud name, and by its name in the source where that differs. */
export function label(model: Model): string {
  const inSource = model.resource.name ?? model.resource.id;
  const name = stableName(model) ?? inSource;
  return `${model.kind === "pool" ? "node pool" : `${model.role.peek ?? model.kind} cluster`} ${quote(name)}${name === inSource ? "" : ` (${inSource})`}`;
}
