import { parseVersion, type Version } from "../google/version";
import type { Block, MapEntry } from "./block";
import { DIALECTS, type Dialect } from "./dialect";
import { Field } from "./field";
import type { List } from "./list";
import { parseReference, type Reference } from "./reference";
import type { Resource } from "./resource";
import type { Kind, Platform, Provider, ResourceType } from "./resource-types";

/** Holds what clusters and node pools both have. */
export interface Common {
  readonly resource: Resource;
  readonly root: Block;
  readonly platform: Platform;
  readonly provider: Provider;
  readonly dialect: Dialect;
  /**
   * Holds what only a bmctl or gkectl file has. It is lacking in any
   * other input.
   */
  readonly native: Block;
  readonly name: Field<string>;
  readonly project: Field<string>;
  readonly location: Field<string>;
  /** Holds a user cluster's admin cluster membership, or a pool's cluster. */
  readonly parent: Field<Reference>;
  readonly version: Field<Version>;
  readonly annotations: List<MapEntry>;
}

/** google-native names a resource by one of these, after the platform. */
const NATIVE_IDS: Record<Kind, string> = { admin: "AdminClusterId", user: "ClusterId", pool: "NodePoolId" };

export function readCommon(root: Block, { platform, provider, kind }: ResourceType): Common {
  const native = provider === "google-native";
  const dialect = DIALECTS[provider];
  const prefix = platform === "vmware" ? "vmware" : "bareMetal";
  const versioned = root.when(platform === "vmware" || kind !== "pool" || dialect.isOwnFormat);
  const versionKey = platform === "vmware" ? "onPremVersion" : "bareMetalVersion";
  const { wiredParent } = root.resource;
  const parent =
    kind === "pool"
      ? root.parsed(`${prefix}Cluster`, parseReference, undefined, native ? `${prefix}ClusterId` : undefined)
      : root.when(kind === "user" && !dialect.isOwnFormat).parsed("adminClusterMembership", parseReference);
  return {
    resource: root.resource,
    root,
    platform,
    provider,
    dialect,
    native: nativeOf(root, provider),
    name: native ? readNativeName(root, prefix + NATIVE_IDS[kind]) : root.text("name"),
    project: root.text("project"),
    location: root.text("location"),
    parent: wiredParent && parent.gap ? new Field(parent, "known", wiredParent) : parent,
    version: versioned
      .parsed(versionKey, parseVersion)
      .required(dialect.isOwnFormat ? kind !== "pool" : kind === "user" && !dialect.isListed),
    annotations: root.map("annotations"),
  };
}

export function nativeOf(root: Block, provider: Provider): Block {
  return root.when(DIALECTS[provider].isOwnFormat).block("native");
}

function readNativeName(root: Block, idKey: string): Field<string> {
  const id = root.parsed("name", (text) => text, undefined, idKey);
  return id.state === "absent" ? root.parsed("name", (path) => path.slice(path.lastIndexOf("/") + 1)) : id;
}
