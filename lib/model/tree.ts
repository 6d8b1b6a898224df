import { fieldTable, FieldTree, type FieldNode } from "../google/field-table";
import { flag, ignored, listOf, section, text, type Type } from "../google/fields/row";
import { getOrCreate } from "../util/objects";
import { tableOf, type ResourceType } from "./resource-types";

type Kinds = Pick<ResourceType, "platform" | "kind">;
type Added = Record<string, Type | [Type, FieldNode | undefined]>;

/** The readers add these to a cluster file's own fields. They work them out, or find them in other documents. */
function addedTo({ platform, kind }: Kinds): Added {
  if (kind === "pool") return platform === "vmware" ? {} : { namespace: text, clusterOfNamespace: text };
  if (platform === "vmware") return { hasTopologyDomains: flag, hasTwoKeys: flag, hasTwoControlPlaneBlocks: flag };
  return {
    namespace: text,
    keyPaths: text,
    standsAlone: flag,
    oidc: [listOf(section), tableOf({ platform, kind }).file.byPath.get("spec.authentication[].oidc")],
    header: [section, fieldTable("header").file.top],
    companions: [listOf(section), fieldTable("companion").file.top],
  };
}

const trees = new Map<string, FieldNode>();

/**
 * Gives all that a resource of this kind may hold, whichever input it came from: the API's fields in pulumi-gcp's spelling,
 * and under `native` those of a cluster file in the file's own.
 */
export function treeOf(type: Kinds): FieldNode {
  return getOrCreate(trees, `${type.platform} ${type.kind}`, () => {
    const { api, file } = tableOf(type);
    const nodeOf = (path: string, own: Type, children: Iterable<[string, FieldNode]> = []): [string, FieldNode] => [
      path,
      { ...new FieldTree().ensure(path), type: own, children: new Map(children) },
    ];
    const all: Added = { ...addedTo(type), hasAllFields: flag, unknownKeys: ignored };
    const added = Object.entries(all).map(([key, one]) =>
      "kind" in one ? nodeOf(key, one) : nodeOf(key, one[0], one[1]?.children),
    );
    const native = nodeOf("native", section, [...file.top.children, ...added]);
    const hasBlockFiles = type.platform === "vmware" && type.kind !== "pool";
    const blockFiles = hasBlockFiles
      ? [nodeOf("ipBlockFiles", listOf(section), fieldTable("IP block file").file.top.children)]
      : [];
    return { ...api.top, children: new Map([...api.top.children, native, ...blockFiles]) };
  });
}

/** Gives the nodes at a path below any of these. List positions may be given or not, and a map has any key. */
export function nodesAt(tops: readonly FieldNode[], keys: readonly (string | number)[]): readonly FieldNode[] {
  return keys.reduce(
    (nodes, key) =>
      nodes.flatMap((node) => {
        const takesAnyKey = ["ignored", typeof key === "number" ? "list" : "map"].includes(node.type.kind);
        return takesAnyKey ? node : (node.children.get(String(key)) ?? []);
      }),
    tops,
  );
}
