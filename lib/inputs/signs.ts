// These tell from a text alone, before it is parsed, what kind of file it may be.

/** Matches the `apiVersion` or `kind` of a cluster file. */
export const CLUSTER_FILE =
  /^[^#\n]{0,200}?(?:apiVersion["']?\s*:\s*["']?baremetal\.cluster\.gke\.io\/|kind["']?\s*:\s*["']?(?:Admin|User)Cluster\b)/im;
/** gkectl's v0 format has no kind, and its sections' names alone may be anyone's. */
const V0_SIGNS = [/^(?:admin|user)cluster:/m, /^[ \t]+(?:podiprange|serviceiprange|controlplanevip):/m];
const GCLOUD_YAML =
  /^[ \t]*name: (?:\/\/gkeonprem\.googleapis\.com\/)?projects\/\S+\/(?:vmware|bareMetal)(?:Admin)?Clusters\//m;
export const GCLOUD_TABLE = /^\s*NAME +LOCATION +(?:VERSION +(?:ADMIN_CLUSTER|PLATFORM_VERSION|STATE)|IMAGE_TYPE)\b/;
/** These keys give a cluster file away even where its `kind` or `apiVersion` is misspelt or missing. */
const CLUSTER_KEYS = [
  [/^(?:gkeOnPremVersion|bundlePath):/m, /^loadBalancer:/m, /^network:/m],
  [/^[ \t]+nodePoolSpec:/m, /^[ \t]+clusterNetwork:/m, /^spec:/m],
  [/^[ \t]+clusterName:/m, /^[ \t]+nodes:/m, /^[ \t]+- address:/m, /^spec:/m],
  [/^[ \t-]*kind: OnPrem(?:Admin|User|Node)/m],
  [/^apiVersion: networking\.gke\.io\//m, /^[ \t]+(?:peerASN|floatingIPs|peerSelector):/m],
];
const GKEONPREM =
  /google_gkeonprem_|[:/]gkeonprem[/A-Z.]|(?:baremetal|onprem)\.cluster\.gke\.io\/v|"(?:Admin|User)Cluster"|\/(?:vmware|bareMetal)(?:Admin)?Clusters\//;

/** Matches the keys under which Terraform and Pulumi list resources. */
export const PLAN_OR_STATE = /"(?:resource_changes|planned_values|root_module|newState|deployment)"\s*:/;
/** Matches what either of the two tools writes, whichever resources it holds. */
export const TOOL_OUTPUT = /"terraform_version"\s*:|"urn"\s*:\s*"urn:pulumi:/;
export const TEMPLATE = /\{%|%\{|\{\{|\$\{/;

export function startsAsJson(text: string): boolean {
  return /^\s*(?:\[|\{\s*(?:["}]|$))/.test(text);
}

/** Tells whether a file that a search found may hold a cluster, and so is worth an error if it does not parse. */
export function mayBeAnInput(text: string): boolean {
  if (startsAsJson(text)) return GKEONPREM.test(text);
  return (
    [CLUSTER_FILE, GCLOUD_YAML, GCLOUD_TABLE].some((sign) => sign.test(text)) ||
    [V0_SIGNS, ...CLUSTER_KEYS].some((signs) => signs.every((sign) => sign.test(text))) ||
    lineOfLateJson(text) > 0
  );
}

/** Finds where JSON starts after the lines of a log, as a wrapper script or a CI step prints them. Gives 0 for any other text. */
export function lineOfLateJson(text: string): number {
  const at = /^\s*(?:[^\s{[]|\[[a-z])/i.test(text) ? text.search(/^(?:\[\s*)?\{\s*"/m) : -1;
  return at > 0 && GKEONPREM.test(text) && !/^(?:---|kind:)/m.test(text) ? text.slice(0, at).split("\n").length : 0;
}

export function isJsonLines(text: string): boolean {
  const end = text.indexOf("\n", text.indexOf("{"));
  return end > 0 && text.slice(0, end).trimEnd().endsWith("}") && text.slice(end).trimStart().startsWith("{");
}

/** Recognises an inventory by how it starts, so that a damaged one is called damaged. */
export function isInventory(text: string): boolean {
  const start = /^\s*\{\s*"(?:version"\s*:[^,]{1,40},\s*")?(generatedAt|resources)"\s*:/.exec(text);
  return start?.[1] === "generatedAt" || (start !== null && text.includes('"generatedAt"'));
}

const PULUMI_YAML = /^[ \t]+type:[ \t]*["']?[\w-]+:[\w/]*gkeonprem/im;

export function isPulumiYaml(text: string): boolean {
  return PULUMI_YAML.test(text) && /^runtime:/m.test(text);
}
