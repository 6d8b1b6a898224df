import { isDeepStrictEqual } from "node:util";
import type { FieldNode } from "../../google/field-table";
import { serverFieldsOf } from "../../google/providers";
import { Sensitive, type Resource } from "../../model/resource";
import { resourceType, tableOf } from "../../model/resource-types";
import { isObject, listAt, objectAt, type Props } from "../../util/objects";

/** The server spells these in its own way, or adds entries that no program declares. */
const AS_DECLARED = /^(?:name|project|location|adminClusterMembership|\w+Cluster|annotations|deletionPolicy)$/;

export interface Running {
  readonly resource: Resource;
  /** The provider would update it although its inputs stay the same. */
  readonly hasDrifted: boolean;
}

/** Gives a resource as it runs. A refresh puts what was changed elsewhere into its outputs alone. */
export function asRunning(resource: Resource, outputs: Props, ignored: readonly string[] = []): Running {
  const type = resourceType(resource.type);
  if (type?.provider !== "pulumi-gcp" && type?.provider !== "google-native") return { resource, hasDrifted: false };
  const setByServer: string[] = [];
  const { filled } = serverFieldsOf(type);
  let hasDrifted = false;

  const merged = (node: FieldNode, input: unknown, output: unknown): unknown => {
    const isEmpty = output === undefined || output === null || output === "" || (input === undefined && !output);
    if (isEmpty || isDeepStrictEqual(input, output) || holdsSecret(input) || holdsSecret(output)) return input;
    if (input === undefined) {
      const value = withoutEmpty(node, output);
      if (value !== undefined) setByServer.push(node.path);
      hasDrifted ||= value !== undefined && !filled.includes(node.path);
      return value;
    }
    if (isObject(input) && node.children.size > 0) return inBlock(node, input, objectAt(output));
    if (Array.isArray(input) && node.children.size > 0 && input.length === listAt(output).length)
      return input.map((item, at) => inBlock(node, objectAt(item), objectAt(listAt(output)[at])));
    const value = typeof output === "object" ? (withoutEmpty(node, output) ?? input) : output;
    hasDrifted ||= !isDeepStrictEqual(input, value);
    return value;
  };
  const inBlock = ({ children }: FieldNode, inputs: Props, own: Props): Props => {
    const props = { ...inputs };
    for (const [key, node] of children) {
      const isKept = AS_DECLARED.test(node.path) && node.type.kind !== "flag";
      const value =
        isKept ||
        ignored.some((path) => `${node.path}.`.startsWith(path.replace(/[*[].*/, "") + (/[*[]/.test(path) ? "" : ".")))
          ? undefined
          : merged(node, inputs[key], own[key]);
      if (value !== undefined) props[key] = value;
    }
    return props;
  };
  const props = inBlock(tableOf(type).api.top, resource.props, outputs);
  return { resource: { ...resource, props, ...(setByServer.length > 0 && { setByServer }) }, hasDrifted };
}

/** A provider stores false, 0 and empty texts and lists for whatever was never set. */
function withoutEmpty(node: FieldNode, value: unknown): unknown {
  if (Array.isArray(value))
    return value.length > 0 ? value.map((item) => withoutEmpty(node, item) ?? (item as unknown)) : undefined;
  if (!isObject(value)) return value || undefined;
  if (node.children.size === 0) return Object.keys(value).length > 0 ? value : undefined;
  const entries = [...node.children].flatMap(([key, child]) => {
    const inner = withoutEmpty(child, value[key]);
    return inner === undefined ? [] : [[key, inner] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function holdsSecret(value: unknown): boolean {
  return typeof value === "symbol" || value instanceof Sensitive;
}
