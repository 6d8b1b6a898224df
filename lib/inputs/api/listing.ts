import { parseVersion } from "../../google/version";
import { UNKNOWN, type Resource } from "../../model/resource";
import { resourceType, tableOf, type Kind, type ResourceType } from "../../model/resource-types";
import { isObject, listAt, objectAt, textAt, type Props } from "../../util/objects";
import { count, list } from "../../util/words";
import type { Cursor } from "../cursor";
import type { Input } from "../input";

// This reads what gcloud prints, what the REST API returns, and what Cloud Asset Inventory exports.

const NAME =
  /^(?:\/\/gkeonprem\.googleapis\.com\/)?projects\/([^/]+)\/locations\/([^/]+)\/(\w+)\/([^/]+)(?:\/(\w+NodePools)\/([^/]+))?$/;

function typeOf(object: unknown): ResourceType | undefined {
  const [, , , collection, , pools] = NAME.exec(textAt(objectAt(object).name) ?? "") ?? [];
  return resourceType(`api:${pools ?? collection ?? ""}`);
}

function isAsset(object: unknown): boolean {
  return isObject(object) && "name" in object && ("assetType" in object || "asset_type" in object);
}

/** `describe` prints one object and `list` an array, which REST wraps in an object under the collection's name. */
function objectsOf(top: Cursor): Cursor[] {
  if (Array.isArray(top.value)) return top.items;
  const collections = Object.keys(objectAt(top.value)).filter((key) => key === "assets" || resourceType(`api:${key}`));
  return collections.length > 0 ? collections.flatMap((key) => top.at(key).items) : [top];
}

export function isListing(json: unknown): boolean {
  if (Array.isArray(json)) return json.length === 0 || json.some((one) => typeOf(one) ?? isAsset(one));
  const keys = Object.keys(objectAt(json));
  return (
    typeOf(json) !== undefined ||
    isAsset(json) ||
    listAt(objectAt(json).assets).some(isAsset) ||
    keys.some((key) => key === "unreachable" || resourceType(`api:${key}`))
  );
}

export function readListing(top: Cursor): Input {
  const objects =
    top.at("unreachable").isGiven && !typeOf(top.value) ? objectsOf(top).filter((one) => one !== top) : objectsOf(top);
  const resources = objects.flatMap((object) => {
    const type = typeOf(object.value);
    const data = object.at("resource.data");
    return type ? readObject((isAsset(object.value) && typeOf(data.value) ? data : object).asTop(), type) : [];
  });
  // An export of assets holds all that a project has, and the rest is none of this pack's business.
  const others = objects.filter(({ value }) => !typeOf(value) && !isAsset(value)).length;
  const notes = [
    top.at("nextPageToken").isGiven && "is one page of a longer list, and the others went unchecked",
    top.at("unreachable").items.length > 0 &&
      `lacks the locations that could not be reached (${list(top.at("unreachable").items.map(({ text }) => text))})`,
    others > 0 && `lists ${count(others, "object")} of no kind that this pack knows, which went unchecked`,
  ].filter((note) => note !== false);
  if (notes.length > 0) return { resources, notes, isPartial: true };
  // gcloud fetches every page before it prints an array, while a REST answer without a token may be the last of several.
  const isWhole = Array.isArray(top.value) && !objects.some(({ value }) => isAsset(value));
  return {
    resources,
    notes,
    ...(isWhole && { collections: [...new Set(resources.map(({ id }) => collectionOf(id)))] }),
  };
}

/** Gives the start that the ids of one listing share. */
export function collectionOf(id: string): string {
  return id.replace(/^\/\/[^/]+\/|\/[^/]*$/g, "");
}

function readObject(object: Cursor, type: ResourceType): Resource {
  const { platform, kind, token } = type;
  const path = object.at("name");
  const [id = "", project, location, , cluster, , pool] = NAME.exec(path.text ?? "") ?? [];
  const name = pool ?? cluster;
  const resource = { id, type: token, name, isState: true };
  const main =
    kind === "pool"
      ? [platform === "vmware" ? "config" : "nodePoolConfig"]
      : ["networkConfig", "loadBalancer", platform === "vmware" ? "controlPlaneNode" : "controlPlane"];
  if (!main.some((key) => object.at(key).isGiven))
    return {
      ...resource,
      ...object.translated(),
      props: {},
      unread: isAsset(object.value)
        ? "its asset has no content; export it with --content-type=resource"
        : "it is listed in the basic view; list it with view=FULL",
    };

  const props = object
    .block({
      ...object.picked(tableOf(type).api.top),
      name: path.as(name),
      project: path.as(project),
      location: path.as(location),
      ...(kind === "pool" && { [platform === "vmware" ? "vmwareCluster" : "bareMetalCluster"]: path.as(cluster) }),
    })
    .translated();
  for (const key of main) props.props[key] ??= UNKNOWN;
  if (platform === "vmware") fillInZeros(props.props, kind);
  const lastPart = (cursor: Cursor): string | undefined => cursor.text?.split("/").at(-1);
  const cloud = {
    admin: lastPart(object.at("adminClusterName")),
    alias: lastPart(object.at("localName")),
    membership: kind === "admin" ? lastPart(object.at("fleet.membership")) : undefined,
  };
  return { ...resource, ...props, cloud };
}

/** The API leaves out what is false or 0, where a provider's omission means its own default. */
function fillInZeros(props: Props, kind: Kind): void {
  const fill = (block: unknown, key: string, zero: unknown): void => {
    if (isObject(block)) block[key] ??= zero;
  };
  fill(props.config, "replicas", 0);
  if (Object.keys(objectAt(props.nodePoolAutoscaling)).length === 0) delete props.nodePoolAutoscaling;
  fill(props.autoRepairConfig, "enabled", false);
  fill(props.dataplaneV2, "dataplaneV2Enabled", false);
  if (kind === "admin") fill(objectAt(props.loadBalancer).metalLbConfig, "enabled", false);
  // From 1.34 every cluster is advanced, whether or not its flag was ever set.
  if (kind !== "pool" && parseVersion(textAt(props.onPremVersion) ?? "")?.before("1.34"))
    fill(props, "enableAdvancedCluster", false);
  // Whether it comes back as PEM is not documented.
  delete objectAt(props.vcenter).caCertData;
}
