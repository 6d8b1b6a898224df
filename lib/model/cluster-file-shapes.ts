import { fieldTable, type FieldNode } from "../google/field-table";
import { getOrCreate } from "../util/objects";
import { tableOf, type ResourceType } from "./resource-types";
import { blockIn, shapeAt, shapeOfKind, union, type BlockShape, type Shape } from "./shape";

type Kinds = Pick<ResourceType, "platform" | "kind">;

export function values(...keys: string[]): BlockShape {
  return Object.fromEntries(keys.map((key) => [key, "value"]));
}

function shapeOf(node: FieldNode): Shape {
  const { type, children } = node;
  if (type.kind === "map") return "map";
  if (type.kind === "list") return children.size > 0 ? [blockOf(node)] : "list";
  return type.kind === "section" || children.size > 0 ? blockOf(node) : "value";
}

function blockOf({ children }: FieldNode): BlockShape {
  return Object.fromEntries([...children].map(([key, child]) => [key, shapeOf(child)]));
}

const IP_BLOCKS: BlockShape = { ipBlocks: [{ ...values("gateway", "netmask"), ips: [values("ip", "hostname")] }] };

/** Gives all that the props of a cluster file or a listing may hold. What is under `native` has the file's own spelling. */
export function shapeOfTable({ platform, kind }: Kinds): BlockShape {
  const { api, file } = tableOf({ platform, kind });
  const own = blockOf(file.top);
  // The reader adds these, which it works out or finds in other documents.
  let added: BlockShape = values("hasAllFields");
  if (platform === "vmware" && kind !== "pool") {
    const other = tableOf({ platform, kind: kind === "admin" ? "user" : "admin" }).file.top;
    added = {
      ...blockOf(other),
      ...added,
      ...values("hasTopologyDomains", "hasTwoKeys", "hasTwoControlPlaneBlocks"),
      nodePools: [{}],
    };
  } else if (platform === "bare-metal") {
    const oidc = shapeAt(own, ["spec", "authentication", "oidc"]) as BlockShape;
    const beside = {
      oidc: [oidc],
      header: blockOf(fieldTable("header").file.top),
      companions: [blockOf(fieldTable("companion").file.top)],
    } as const;
    added = {
      ...added,
      namespace: "value",
      ...(kind === "pool" ? values("clusterOfNamespace") : { keyPaths: "value", ...beside }),
    };
  }
  const seesaw = platform === "vmware" && kind !== "pool" ? { loadBalancer: { seesawConfig: IP_BLOCKS } } : {};
  return union(seesaw as BlockShape, blockOf(api.top), { native: union(added, own) });
}

const readable = new Map<string, BlockShape>();

/** Gives what `root` can read of a cluster file: its fields by their names in pulumi-gcp, and by the file's own. */
export function shapeOfClusterFile(type: Kinds): BlockShape {
  return getOrCreate(readable, `${type.platform} ${type.kind}`, () => {
    const { api, file } = tableOf(type);
    const whole = shapeOfKind(type);
    const fed = new Set([...file.byPath.values()].flatMap(({ row }) => row?.feeds ?? []));
    const inFile = ({ children }: FieldNode, all: BlockShape): BlockShape =>
      Object.fromEntries(
        [...children].flatMap(([key, node]): [string, Shape][] => {
          if (fed.has(node.path) || (node.fileNode && node.children.size === 0)) return [[key, all[key] ?? "value"]];
          const inner = inFile(node, blockIn(all[key]) ?? {});
          return node.fileNode || Object.keys(inner).length > 0
            ? [[key, node.type.kind === "list" ? [inner] : inner]]
            : [];
        }),
      );
    const own = blockOf(file.top);
    // A pool takes these from its cluster.
    const ofCluster =
      type.kind === "pool"
        ? values("project", "location", type.platform === "vmware" ? "vmwareCluster" : "bareMetalCluster")
        : {};
    return union(inFile(api.top, whole), own, blockIn(own.spec) ?? {}, ofCluster);
  });
}
