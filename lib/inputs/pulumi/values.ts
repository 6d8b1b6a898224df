import { parseJson } from "../../io/json";
import { Sensitive, UNKNOWN, UNREADABLE, type Resource, type TeamList } from "../../model/resource";
import { isObject, listAt, objectAt, textAt, type Props } from "../../util/objects";

/** Holds what Pulumi puts in place of an unknown boolean, number, string, array, asset, archive and object. */
const UNKNOWN_SENTINELS = new Set([
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";
const MASKED_SECRET = "[secret]";
/** Holds the provider's own bookkeeping, which it adds at every level, maps of labels included. */
const BOOKKEEPING = new Set(["__defaults", "__meta"]);

function toModelValue(value: unknown): unknown {
  if (typeof value === "string")
    return UNKNOWN_SENTINELS.has(value) ? UNKNOWN : value === MASKED_SECRET ? UNREADABLE : value;
  if (Array.isArray(value)) return value.map(toModelValue);
  if (!isObject(value)) return value;
  if (value[SIGNATURE_KEY] === SECRET_SIGNATURE) {
    const plain = typeof value.plaintext === "string" ? parseJson(value.plaintext) : value.value;
    return plain === undefined ? UNREADABLE : new Sensitive(toModelValue(plain));
  }
  const props: Props = {};
  for (const key of Object.keys(value)) if (!BOOKKEEPING.has(key)) props[key] = toModelValue(value[key]);
  return props;
}

/** Gives a resource's inputs, with Pulumi's unknowns and secrets in the model's terms. */
export function pulumiProps(inputs: unknown): Props {
  return objectAt(toModelValue(objectAt(inputs)));
}

export function pulumiResource(urn: string, type: string, inputs: unknown, providerInputs: unknown): Resource {
  const [head = "", pulumiProject, , ...name] = urn.split("::");
  const props = pulumiProps(inputs);
  // An audit shows what runs, where a flag that was never set reads as false.
  const isAudit = urn.startsWith("urn:insights:");
  if (isAudit && props.enableAdvancedCluster === false) props.enableAdvancedCluster = undefined;
  return {
    id: urn,
    type,
    name: name.join("::"),
    stack: head.replace(/^urn:\w+:/, ""),
    pulumiProject,
    // The provider lists the inputs that it filled in.
    ...(listAt(objectAt(inputs).__defaults).includes("name") && { isAutoNamed: true }),
    ...(isAudit && { isState: true }),
    props,
    defaultProject: textAt(toModelValue(objectAt(providerInputs).project)),
  };
}

/** Only Google gives these a value, so in a preview a resource that is yet to be created has none of them. */
const SERVER_OUTPUTS = ["uid", "createTime", "updateTime", "etag", "state", "endpoint", "localName"];

export function hasServerOutputs(outputAt: (key: string) => unknown): boolean {
  return SERVER_OUTPUTS.map((key) => toModelValue(outputAt(key)))
    .map((value) => (value instanceof Sensitive ? value.value : value))
    .some((value) => typeof value === "string" && value !== "");
}

export function asPulumiSecret(value: unknown): Props {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };
}

/**
 * Holds the inputs that name a resource's parent, in every package. A Kubernetes object has that somewhere in `spec`.
 */
const LINKS = [
  "adminClusterMembership",
  "vmwareCluster",
  "bareMetalCluster",
  "vmwareClusterId",
  "bareMetalClusterId",
  "spec",
];

/** Gives the URNs that a resource's link to its parent depends on, from its `propertyDependencies`. */
export function linkDependencies(dependencies: Props): string[] {
  // google-native gives a cluster's own name the key that a pool has for its cluster.
  const keys = "adminClusterMembership" in dependencies ? LINKS.slice(0, 1) : LINKS;
  return keys.flatMap((key) => listAt(dependencies[key]).flatMap((urn) => textAt(urn) ?? []));
}

export const TEAM_WAIVERS_KEY = "gkeonprem-policy:waivers";

/** Gives the waivers in a stack's config, where Pulumi keeps a list as its JSON. */
export function teamListIn(config: Props): TeamList | undefined {
  const given = config[TEAM_WAIVERS_KEY];
  if (given === undefined || given === "") return undefined;
  if (JSON.stringify(given).includes(MASKED_SECRET)) return { written: undefined, secrecy: "secret" };
  try {
    return { written: typeof given === "string" ? (parseJson(given) ?? []) : given };
  } catch {
    return { written: given };
  }
}
