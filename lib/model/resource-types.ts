import { fieldTable, type FieldTable } from "../google/field-table";

export type Platform = "vmware" | "bare-metal";
export type Kind = "admin" | "user" | "pool";
export type Provider = "pulumi-gcp" | "google-native" | "terraform" | "bmctl" | "gkectl" | "api";

export interface ResourceType {
  readonly token: string;
  readonly provider: Provider;
  readonly platform: Platform;
  readonly kind: Kind;
}

const PREFIXES: Record<Provider, string> = {
  "pulumi-gcp": "gcp:gkeonprem/",
  "google-native": "google-native:gkeonprem/v1:",
  terraform: "google_gkeonprem_",
  bmctl: "bmctl:",
  gkectl: "gkectl:",
  api: "api:",
};

/** pulumi-gcp's casing is irregular: `vMwareCluster`, but `vmwareAdminCluster`. */
const TYPES: [Provider, Platform, Kind, string][] = [
  ["pulumi-gcp", "vmware", "admin", "vmwareAdminCluster:VmwareAdminCluster"],
  ["pulumi-gcp", "vmware", "user", "vMwareCluster:VMwareCluster"],
  ["pulumi-gcp", "vmware", "pool", "vMwareNodePool:VMwareNodePool"],
  ["pulumi-gcp", "bare-metal", "admin", "bareMetalAdminCluster:BareMetalAdminCluster"],
  ["pulumi-gcp", "bare-metal", "user", "bareMetalCluster:BareMetalCluster"],
  ["pulumi-gcp", "bare-metal", "pool", "bareMetalNodePool:BareMetalNodePool"],
  ["google-native", "vmware", "user", "VmwareCluster"],
  ["google-native", "vmware", "pool", "VmwareNodePool"],
  ["google-native", "bare-metal", "admin", "BareMetalAdminCluster"],
  ["google-native", "bare-metal", "user", "BareMetalCluster"],
  ["google-native", "bare-metal", "pool", "BareMetalNodePool"],
  ["terraform", "vmware", "admin", "vmware_admin_cluster"],
  ["terraform", "vmware", "user", "vmware_cluster"],
  ["terraform", "vmware", "pool", "vmware_node_pool"],
  ["terraform", "bare-metal", "admin", "bare_metal_admin_cluster"],
  ["terraform", "bare-metal", "user", "bare_metal_cluster"],
  ["terraform", "bare-metal", "pool", "bare_metal_node_pool"],
];

/**
 * Holds what the readers make of Google's own files and listings. A hybrid or standalone cluster counts as a user
 * cluster.
 */
const READ_TYPES: typeof TYPES = [
  ["bmctl", "bare-metal", "admin", "AdminCluster"],
  ["bmctl", "bare-metal", "user", "Cluster"],
  ["bmctl", "bare-metal", "pool", "NodePool"],
  ["gkectl", "vmware", "admin", "AdminCluster"],
  ["gkectl", "vmware", "user", "UserCluster"],
  ["gkectl", "vmware", "pool", "NodePool"],
  ["api", "vmware", "admin", "vmwareAdminClusters"],
  ["api", "vmware", "user", "vmwareClusters"],
  ["api", "vmware", "pool", "vmwareNodePools"],
  ["api", "bare-metal", "admin", "bareMetalAdminClusters"],
  ["api", "bare-metal", "user", "bareMetalClusters"],
  ["api", "bare-metal", "pool", "bareMetalNodePools"],
];

function typesOf(rows: typeof TYPES): ResourceType[] {
  return rows.map(([provider, platform, kind, name]) => ({
    token: PREFIXES[provider] + name,
    provider,
    platform,
    kind,
  }));
}

/** Holds the providers' types. */
export const resourceTypes: readonly ResourceType[] = typesOf(TYPES);

/** Gives the tokens that other packages have for the same inputs. */
function otherTokensOf({ token, provider }: ResourceType): string[] {
  if (provider === "terraform") return [`pulumi:terraform:${token}`];
  if (provider !== "pulumi-gcp") return [];
  // Pulumi's bridge to the Terraform provider spells the inputs as pulumi-gcp does.
  const name = token.slice(token.lastIndexOf(":") + 1).replace("VMware", "Vmware");
  return ["google", "google-beta"].map((bridge) => `${bridge}:index/gkeonprem${name}:Gkeonprem${name}`);
}

const byToken = new Map(
  [...resourceTypes, ...typesOf(READ_TYPES)].flatMap((type) =>
    [type.token, ...otherTokensOf(type)].map((token) => [token, type] as const),
  ),
);

export function resourceType(token: string): ResourceType | undefined {
  return byToken.get(token);
}

/**
 * Matches the providers' own namespaces, any package's cluster or pool by that name, and Google's Kubernetes kinds for
 * them.
 */
const GKEONPREM = [
  /^(?:(?:gcp|google-native|google-beta):gkeonprem\/|google_gkeonprem_)/,
  /gkeonprem.{0,80}(?:vmware|bare_?metal)\w{0,20}(?:cluster|pool)/i,
  /^kubernetes:baremetal\.cluster\.gke\.io\/\w+:(?:Cluster|NodePool)(?:Patch)?$/,
  /^kubernetes:onprem\.cluster\.gke\.io\/\w+:OnPrem(?:AdminCluster|UserCluster|NodePool)(?:Patch)?$/,
];
const IAM = /(?:Iam(?:Policy|Binding|Member)|_iam_(?:policy|binding|member))$/;

/**
 * Tells whether the pack answers for a type. That includes types newer than the pack, which it reports as not checked.
 */
export function isGkeonpremType(token: string): boolean {
  return byToken.has(token) || (GKEONPREM.some((pattern) => pattern.test(token)) && !IAM.test(token));
}

export function tableOf({ platform, kind }: Pick<ResourceType, "platform" | "kind">): FieldTable {
  return fieldTable(`${platform} ${kind}`);
}
