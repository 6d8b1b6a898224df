import { dirname, resolve } from "node:path";
import type { Field } from "../../../model/field";
import type { Resource } from "../../../model/resource";
import type { Location } from "../../../rule/finding";
import { getOrCreate } from "../../../util/objects";
import { stepsOf } from "./address";
import { search, type Instance } from "./blocks";
import { Folders, Modules } from "./modules";
import { agrees, attributeOf, follow, iterating, plannedAt, type Bound, type Scope } from "./references";
import { loadParser } from "./syntax";

export type TerraformLocator = (field: Field<unknown>) => Location | undefined;

/** Finds the fields of plans and states in their `.tf` source. */
export async function terraformLocator(
  { cwd, source }: { readonly cwd: string; readonly source: string | undefined },
  fields: readonly Field<unknown>[],
): Promise<TerraformLocator | undefined> {
  const folders = new Folders();
  // A plan's own folder comes first, so that each of several workspaces gets its own source.
  const rootsOf = ({ id, file = "." }: Resource): string[] => {
    const [step] = stepsOf(id);
    const roots = (source === undefined ? [dirname(file), "."] : [source]).map((one) => resolve(cwd, one));
    return [...new Set(roots)].filter((root) => step && folders.mentions(root, step.header));
  };
  if (![...new Set(fields.map(({ resource }) => resource))].some((one) => rootsOf(one).length > 0)) return undefined;
  // Node may run without WebAssembly, which must not cost the verdict.
  const parse = await loadParser().catch(() => undefined);
  if (!parse) return undefined;
  const modules = new Modules(folders, parse);
  const locators = new Map<Resource, TerraformLocator[]>();
  return (field) => {
    const { resource } = field;
    const [locator] = getOrCreate(locators, resource, () =>
      rootsOf(resource).flatMap((root) => locatorIn(root, resource, folders, modules) ?? []),
    );
    return locator?.(field);
  };
}

/** Gives undefined unless this configuration declares the resource. */
function locatorIn(root: string, resource: Resource, folders: Folders, modules: Modules): TerraformLocator | undefined {
  const module = modules.in(root);
  const certain = instanceOf(resource, { module, variable: () => undefined }, modules);
  if (!certain) return undefined;
  if (certain.block.type === "module") return () => certain.block.at;
  const nameIn = ({ block, scope }: Instance): Bound | undefined => follow(attributeOf(block, "name", scope));
  const isNamed = (one: Instance): boolean | undefined => agrees(nameIn(one), plannedAt(resource.props, "name"));
  // Another workspace may have the same address.
  if (isNamed(certain) === false) return undefined;

  const { automatic, optional } = folders.variableFiles(root);
  const given = (...files: string[]): Instance => {
    const variable = (name: string): Bound | undefined => {
      const set = [...files, ...automatic].map((file) => modules.body(file).attributes.get(name)).find(Boolean);
      return set ? { expression: set.value, scope } : defaultOf(name, scope);
    };
    const scope: Scope = { module, variable };
    return instanceOf(resource, scope, modules) ?? certain;
  };
  // Which `-var-file` was used is not recorded, but one that sets the resource's name gives itself away.
  const plain = given();
  const others = optional.map((file) => {
    const instance = given(file);
    return { instance, isUsed: nameIn(instance)?.expression.at.file === file ? isNamed(instance) : undefined };
  });
  const used = isNamed(plain) ? [] : others.filter(({ isUsed }) => isUsed);
  const possible = others.filter(({ isUsed }) => isUsed !== false);
  const likeliestFirst = [used, [{ instance: plain }], possible];

  return ({ spelledKeys }) => {
    for (const group of likeliestFirst) {
      const literals = group.flatMap(({ instance }) => search(instance, spelledKeys, resource.props).literal ?? []);
      if (new Set(literals).size > 1) break;
      if (literals[0]) return literals[0];
    }
    return search(certain, spelledKeys, resource.props).nearest;
  };
}

/** Gives the resource's block, or the call of a module whose source is elsewhere. */
function instanceOf({ id }: Resource, root: Scope, modules: Modules): Instance | undefined {
  let outer = root;
  for (const { header, key } of stepsOf(id)) {
    const block = outer.module.blocks.get(header.join("."));
    if (!block) return undefined;
    const scope = iterating(outer, block, typeof key === "number" ? "count" : "each", key);
    const source = follow(attributeOf(block, "source", scope))?.expression;
    const path = block.type === "module" && source?.kind === "literal" ? String(source.value) : "";
    if (!/^\.\.?[/\\]/.test(path)) return { block, scope };
    const inner: Scope = {
      module: modules.in(resolve(outer.module.folder, path)),
      variable: (name) => attributeOf(block, name, scope) ?? defaultOf(name, inner),
    };
    outer = inner;
  }
  return undefined;
}

function defaultOf(name: string, scope: Scope): Bound | undefined {
  return attributeOf(scope.module.blocks.get(`variable.${name}`), "default", scope);
}
