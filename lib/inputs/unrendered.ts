import { basename } from "node:path";
import { UNKNOWN, type Resource } from "../model/resource";
import { isObject, objectAt } from "../util/objects";
import { list } from "../util/words";
import { isPulumiYaml, mayBeAnInput } from "./signs";

/** This is a kind of file that declares clusters, and has to go through its own tool first. */
export interface SourceKind {
  readonly name: string;
  readonly advice: string;
  /** Tells whether a resource may be what that tool made of the file. */
  readonly yields: (resource: Resource, file: string) => boolean;
}

export const SHOW_PLAN = "`terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`";
export const PREVIEW = "run `pulumi preview --policy-pack`, or check what `pulumi preview --json --show-sames` prints";

const TERRAFORM: SourceKind = {
  name: "Terraform source",
  advice: `run ${SHOW_PLAN}`,
  yields: ({ type, declaredAs = type, id }) =>
    /^(?:google|kubernetes|kubectl)_/.test(declaredAs) && !id.startsWith("urn:"),
};
const PULUMI: SourceKind = { name: "a Pulumi program", advice: PREVIEW, yields: ({ id }) => id.startsWith("urn:") };
const SCRIPT: SourceKind = {
  name: "a script",
  advice: "check the file that it writes, or what gcloud lists with `--format json`",
  yields: () => false,
};
const TEMPLATE: SourceKind = {
  name: "a template",
  advice: "render it, and check the result",
  yields: (resource, file) => resource.file !== undefined && file.startsWith(`${resource.file}.`),
};

const GCLOUD_CREATE = /gcloud\s+(?:\w+\s+)?container\s+(?:vmware|bare-metal)\s+[\w-]+\s+create\b/;
const CONSTRUCTOR = /gkeonprem\.(?:v1\.)?(?:New)?(?:vmware|baremetal)(?:AdminCluster|Cluster|NodePool)\(/i;

/** Recognises the source that cannot be read as it is. */
export function sourceKindOf(file: string, text: string): SourceKind | undefined {
  if (/\.(?:tf|tofu)$/i.test(file))
    return /"google_gkeonprem_|baremetal\.cluster\.gke\.io\/v/.test(text) || mayBeAnInput(text) ? TERRAFORM : undefined;
  if (/\.(?:[cm]?[jt]s|py|go|cs)$/i.test(file) && CONSTRUCTOR.test(text)) return PULUMI;
  if (text.startsWith("#!") || /\.(?:sh|bash|ps1)\b/i.test(basename(file)))
    return mayBeAnInput(text) || GCLOUD_CREATE.test(text) ? SCRIPT : undefined;
  return isPulumiYaml(text) ? PULUMI : undefined;
}

/** Gives the kind of a file that shows a cluster and does not parse, unless it is just some text that quotes one. */
export function unreadableKindOf(file: string): SourceKind | undefined {
  return /ya?ml|json|j2|jinja|t[em]*pl|erb/i.test(basename(file).replace(/^[^.]*/, "")) ? TEMPLATE : undefined;
}

export function hintOn({ name, advice }: SourceKind, files: readonly string[]): string {
  return `${files.length > 1 ? "Each of " : ""}${list(files)} is ${name}; ${advice}.`;
}

/** Tells whether the resources hold what a template's clusters become, by name or else by every value that it gives. */
export function isRendered(template: readonly Resource[], resources: readonly Resource[]): boolean {
  const clusters = template.filter(({ type }) => !/pool/i.test(type));
  return (clusters.length > 0 ? clusters : template).every((one) =>
    resources.some(
      ({ id, type, props }) =>
        type === one.type && ((id === one.id && typeof props.name === "string") || fits(one.props, props)),
    ),
  );
}

function fits(pattern: unknown, value: unknown): boolean {
  if (pattern === UNKNOWN || pattern === undefined) return true;
  if (Array.isArray(pattern)) return Array.isArray(value) && pattern.every((item, at) => fits(item, value[at]));
  if (!isObject(pattern)) return pattern === value;
  return Object.entries(pattern).every(([key, item]) => fits(item, objectAt(value)[key]));
}
