import { isDeepStrictEqual } from "node:util";
import type { Resource } from "../../model/resource";
import { groupBy, isObject, objectAt, textAt } from "../../util/objects";
import { asPartial, wiredByPlaceholder } from "../cluster-file-parts";
import type { Cursor } from "../cursor";
import { translateCluster, translatePool } from "./cluster";

export const API_GROUP = "baremetal.cluster.gke.io/";
export const COMPANIONS = ["ClusterCIDRConfig", "FlatIPMode", "NetworkGatewayGroup", "BGPPeer", "BGPLoadBalancer"];
const MAIN_PARTS = ["type", "anthosBareMetalVersion", "controlPlane", "clusterNetwork", "loadBalancer"].map(
  (key) => `spec.${key}`,
);
const API_NAME = "onprem.cluster.gke.io/user-cluster-resource-link";

/** Cluster API has a kind named Cluster too. */
function isOfKind(object: Cursor, kind: string): boolean {
  return object.at("kind").value === kind && object.at("apiVersion").text?.startsWith(API_GROUP) === true;
}

export const namespaceOf = (object: Cursor): unknown => object.at("metadata.namespace").written;
export const nameOf = (object: Cursor): unknown => object.at("metadata.name").written;

/** Gives the documents' objects, with those of a `kubectl` listing in its place. */
export function objectsIn(documents: readonly Cursor[]): Cursor[] {
  return documents.flatMap((document) => {
    const objects = document.at("kind").text?.endsWith("List") ? document.at("items").items : [document];
    return objects.map((object) => object.asTop({ isLiteral: hasServerMarks(object) }));
  });
}

function isFromServer(object: Cursor): boolean {
  return hasServerMarks(object) || object.keys.length > 0;
}

/** People write lists too, and theirs may hold placeholders. */
function hasServerMarks(object: Cursor): boolean {
  return object.at("metadata.uid").isGiven || object.at("metadata.resourceVersion").isGiven;
}

export type Companions = ReadonlyMap<unknown, readonly Cursor[]>;

export function byNamespaceOf(objects: readonly Cursor[]): Map<unknown, [Cursor, ...Cursor[]]> {
  return groupBy(objects, namespaceOf);
}

export function companionsAmong(objects: readonly Cursor[]): Cursor[] {
  return objects.flatMap((object) => {
    const kind = object.at("kind").text ?? "";
    return COMPANIONS.includes(kind) ? object.asTop({ prefix: kind }) : [];
  });
}

export interface ReadObject {
  readonly object: Cursor;
  readonly resource: Resource;
}

export interface BmctlObjects {
  readonly resources: Resource[];
  readonly clusters: readonly ReadObject[];
  /** The file does not hold the clusters of these pools. */
  readonly poolsApart: readonly ReadObject[];
}

/** Gives the clusters and pools of a bmctl file or a `kubectl` listing. `strays` are the companions in other files. */
export function readBmctl(objects: readonly Cursor[], strays?: Companions): BmctlObjects {
  const clusters = objects.filter((object) => isOfKind(object, "Cluster"));
  const [first] = objects;
  const header =
    objects.find((object) => isObject(object.value) && !object.at("kind").isGiven && !object.at("spec").isGiven) ??
    first?.at("header").as(undefined);
  if (!header) return { resources: [], clusters: [], poolsApart: [] };
  const companions = companionsAmong(objects);
  const ownCompanions = byNamespaceOf(companions);
  // One listing is one site.
  const managers = clusters.filter(
    (one) => isFromServer(one) && ["admin", "hybrid"].includes(one.at("spec.type").text ?? ""),
  );
  const admin = managers.length === 1 ? managers[0]?.at("metadata.name").text : undefined;

  const read = clusters.map((object): ReadObject => {
    const resource = {
      ...namesOf(object),
      type: object.at("spec.type").value === "admin" ? "bmctl:AdminCluster" : "bmctl:Cluster",
    };
    const partial = asPartial(resource, object, ...MAIN_PARTS);
    if (partial) return { object, resource: partial };
    const namespace = namespaceOf(object);
    // A listing of clusters and pools does not show what stands beside them.
    const beside = resource.isState
      ? undefined
      : [
          ...(clusters.length === 1 ? companions : (ownCompanions.get(namespace) ?? [])),
          ...(strays?.get(namespace) ?? []),
        ];
    const apiName = textAt(objectAt(object.at("metadata.annotations").value)[API_NAME])
      ?.split("/")
      .at(-1);
    const cloud = { admin: object.at("spec.type").value === "user" ? admin : undefined, alias: apiName };
    return {
      object,
      resource: { ...resource, ...translateCluster(object, header, beside, objects.length === 1), cloud },
    };
  });
  const byNamespace = groupBy(read, ({ object }) => namespaceOf(object));
  const byName = groupBy(read, ({ object }) => nameOf(object));

  const poolsApart: ReadObject[] = [];
  const pools = objects
    .filter((object) => isOfKind(object, "NodePool"))
    .flatMap((object) => {
      const near = byNamespace.get(namespaceOf(object)) ?? byName.get(object.at("spec.clusterName").written);
      const resource = readPool(object, near ?? []);
      if (resource && !resource.unread && !near) poolsApart.push({ object, resource });
      return resource ?? [];
    });
  return { resources: [...read.map(({ resource }) => resource), ...pools], clusters: read, poolsApart };
}

/** `near` holds the clusters of the pool's namespace, or else those of its cluster's name. A server's own pool gives nothing. */
export function readPool(object: Cursor, near: readonly ReadObject[]): Resource | undefined {
  const resource = { ...namesOf(object), type: "bmctl:NodePool" };
  const clusterName = object.at("spec.clusterName");
  const partial = asPartial(resource, object, "spec.clusterName");
  if (partial) return partial;
  const cluster = near.find((one) => nameOf(one.object) === clusterName.written);
  if (cluster && isInternal(object, cluster.object)) return undefined;
  const other = cluster ? undefined : near[0]?.object.at("metadata.name");
  const owner = cluster?.resource;
  return { ...resource, ...translatePool(object, owner?.props, other), ...wiredByPlaceholder(clusterName, owner) };
}

function namesOf(object: Cursor): Pick<Resource, "id" | "name" | "isState"> {
  const [kind, namespace, name] = [object.at("kind").written, namespaceOf(object), nameOf(object)].map((part) =>
    typeof part === "string" || typeof part === "number" || typeof part === "boolean" ? String(part) : undefined,
  );
  return { id: [kind, namespace, name].filter(Boolean).join("/"), name, isState: isFromServer(object) };
}

/** The server keeps a pool for the control plane's machines and one for the load balancer's, which repeat them. */
function isInternal(pool: Cursor, cluster: Cursor): boolean {
  const addressesAt = (spec: Cursor): unknown[] =>
    spec
      .at("nodes")
      .items.map((node) => node.at("address").written)
      .sort();
  const name = String(nameOf(cluster));
  const part = nameOf(pool) === name ? "controlPlane" : nameOf(pool) === `${name}-lb` ? "loadBalancer" : undefined;
  return (
    part !== undefined &&
    isDeepStrictEqual(addressesAt(pool.at("spec")), addressesAt(cluster.at(`spec.${part}.nodePoolSpec`)))
  );
}
