import { Sensitive, type Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { objectAt, textAt, type Props } from "../util/objects";
import { readBmctl } from "./bmctl/objects";
import { Cursor } from "./cursor";

// A bare metal Cluster or NodePool that Pulumi or Terraform declares is the object of a bmctl file.

/** Holds the Terraform types that may hold any Kubernetes object. */
const MANIFESTS = new Set(["kubernetes_manifest", "kubectl_manifest"]);
const READABLE = /^kubernetes:baremetal\.cluster\.gke\.io\/v1:(?:Cluster|NodePool)$/;

const terraformTypeOf = (type: string): string => type.replace(/^pulumi:terraform:/, "");

/** Tells whether a resource of this type is, or may turn out to be, a cluster or pool. */
export function mayBeOurs(type: string): boolean {
  return isGkeonpremType(type) || MANIFESTS.has(terraformTypeOf(type));
}

/** The resource with its Kubernetes object read, if it is one. Any other object gives nothing. */
export function withObjectRead(resource: Resource): Resource | [] {
  const isManifest = MANIFESTS.has(terraformTypeOf(resource.type));
  if (resource.unread || (!isManifest && !resource.type.startsWith("kubernetes:"))) return resource;
  const type = isManifest ? pulumiTypeOf(resource.props) : resource.type;
  if (!isGkeonpremType(type)) return [];

  const [, apiVersion, kind] = type.split(":");
  const read = (props: Props): Resource | undefined => {
    if (!READABLE.test(type) || (isManifest && !props.manifest)) return undefined;
    const written = isManifest ? props.manifest : { apiVersion, kind, ...props };
    const keys = isManifest ? ["manifest"] : [];
    const document = { file: undefined, text: "", index: 0 };
    const [object] = readBmctl([Cursor.top(written, { document, keys, prefix: keys[0], isLiteral: true })]).resources;
    if (!object) return undefined;
    const { type: own, props: translated, spelled, unread } = object;
    return { ...resource, type: own, declaredAs: resource.type, props: translated, spelled, unread };
  };
  const current = read(resource.props);
  if (!current) return { ...resource, type, props: {}, unread: `the pack cannot read a ${kind} in this form` };
  const old = resource.previous && read(resource.previous);
  return { ...current, previous: old?.props, predecessor: old && { ...old, previous: undefined } };
}

function pulumiTypeOf(props: Props): string {
  const plain = (value: unknown): unknown => (value instanceof Sensitive ? value.value : value);
  const { apiVersion = props.api_version, kind = props.kind } = objectAt(plain(props.manifest));
  const inBody = (key: string): string | undefined =>
    new RegExp(`^["']?${key}["']?: *["']?([\\w./]+)`, "m").exec(textAt(plain(props.yaml_body)) ?? "")?.[1];
  return `kubernetes:${textAt(plain(apiVersion)) ?? inBody("apiVersion")}:${textAt(plain(kind)) ?? inBody("kind")}`;
}
