import { getOrCreate } from "../util/objects";
import { Block, watchKeys } from "./block";
import { readCluster, type Cluster } from "./cluster";
import { readNodePool, type NodePool } from "./node-pool";
import type { Resource } from "./resource";
import { resourceType } from "./resource-types";

export type Model = Cluster | NodePool;

/** Gives undefined for a type that the pack does not know, and for a resource without inputs. */
export function readModel(resource: Resource): Model | undefined {
  const type = resourceType(resource.type);
  if (!type || Object.keys(resource.props).length === 0) return undefined;
  const root = Block.root(resource);
  // A rule may ask for its resource's previous model, and must not answer for the fields that are read for that.
  return watchKeys(
    () => (type.kind === "pool" ? readNodePool(root, type) : readCluster(root, type, type.kind)),
    undefined,
  );
}

const previousModels = new WeakMap<Model, Model | undefined>();

/** Gives the resource as it was before the change, where that is known. */
export function previousOf(model: Model): Model | undefined {
  const { resource } = model;
  const { previous, predecessor } = resource;
  if (!previous && !predecessor) return resource.fate === "updated" ? previousModels.get(model) : undefined;
  const read = (): Model | undefined =>
    readModel(predecessor ?? { ...resource, props: previous ?? {}, wiredParent: undefined });
  return getOrCreate(previousModels, model, read);
}

/** Gives a model that no input declares, such as a step of a route, its previous state. */
export function withPreviousModel<T extends Model>(model: T, before: Model): T {
  previousModels.set(model, before);
  return model;
}
