import type { Resource } from "../../model/resource";
import { NearestFiles } from "../../util/nearest-files";
import { getOrCreate, groupBy } from "../../util/objects";
import type { Input } from "../input";
import { nameOf, namespaceOf, readPool, type ReadObject } from "./objects";

/** Gives a function that reads a pool again with the cluster that another file declares, as if both were in one. */
export function withPoolsJoined(inputs: readonly Input[]): (resource: Resource) => Resource | [] {
  const apart = inputs.flatMap(({ bmctl }) => bmctl?.poolsApart ?? []);
  const clusters = apart.length > 0 ? inputs.flatMap(({ bmctl }) => bmctl?.clusters ?? []) : [];
  const keysOf = ({ object, resource }: ReadObject, name: unknown): string[] =>
    [{ namespace: namespaceOf(object), name }, { namespace: namespaceOf(object) }, { name }].map((key) =>
      JSON.stringify([resource.isState, key]),
    );
  const byKey = new Map<string, ReadObject[]>();
  for (const cluster of clusters.filter(({ resource }) => !resource.unread))
    for (const key of keysOf(cluster, nameOf(cluster.object))) getOrCreate(byKey, key, () => []).push(cluster);
  const byFolder = new Map([...byKey].map(([key, some]) => [key, new NearestFiles(some, fileOf)]));

  const homes = new Map(
    apart.flatMap((pool) => {
      const near = keysOf(pool, pool.object.at("spec.clusterName").written).map((key) => byFolder.get(key));
      const [home, rival] = near.find(Boolean)?.nearestTo(fileOf(pool)) ?? [];
      return home && !rival
        ? [[pool.resource, { pool, home, key: `${fileOf(home)}\n${pool.resource.id}` }] as const]
        : [];
    }),
  );
  const declarations = groupBy(
    [
      ...[...homes.values()].map(({ key }) => key),
      ...inputs.flatMap(({ bmctl, resources }) => {
        const [cluster] = homes.size > 0 ? (bmctl?.clusters ?? []) : [];
        return cluster ? resources.map(({ id }) => `${fileOf(cluster)}\n${id}`) : [];
      }),
    ],
    (key) => key,
  );
  return (resource) => {
    const { pool, home, key = "" } = homes.get(resource) ?? {};
    if (!pool || !home) return resource;
    const read = readPool(pool.object, [home]);
    const isOneInput = declarations.get(key)?.length === 1;
    return read ? { ...read, clusterFile: { file: fileOf(home), isOneInput } } : [];
  };
}

function fileOf({ object }: ReadObject): string | undefined {
  return object.document.file;
}
