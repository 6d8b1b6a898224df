import { isAbsolute } from "node:path";
import { z } from "zod";
import { Address } from "../model/address";
import type { Field } from "../model/field";
import type { List } from "../model/list";
import type { Model } from "../model/read";
import { UNKNOWN, type Resource } from "../model/resource";
import { resourceType, resourceTypes } from "../model/resource-types";
import { decodeText, InputError, parseJson, readBytes } from "../io/json";
import { isObject, objectAt, type Props } from "../util/objects";
import { quote } from "../util/printable";

/** The one annotation that a rule across resources reads. */
export const SKIP_POD_RANGE_CHECK = "baremetal.cluster.gke.io/skip-pod-cidr-size-check";

const FORMAT_VERSION = 1;

const fileSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  generatedAt: z.iso.datetime({ offset: true }),
  resources: z.array(
    z.object({
      id: z.string(),
      type: z.string().refine((token) => resourceType(token) !== undefined, "is no gkeonprem type"),
      name: z.string().optional(),
      defaultProject: z.string().optional(),
      props: z.custom<Props>(isObject, "is no object"),
    }),
  ),
});

/** The clusters and pools of other stacks, as it is stored. Props are in pulumi-gcp's spelling, whatever the source. */
export type InventoryFile = z.output<typeof fileSchema>;

export interface Inventory {
  readonly generatedAt: Date;
  readonly resources: readonly Resource[];
}

/** The inventory of the models, and how many of its values are unknown or secret and so left out. */
export function writeInventory(models: readonly Model[], now: Date): { file: InventoryFile; leftOut: number } {
  let leftOut = 0;
  const resources = models.map((model) => {
    const { id, name, defaultProject, type } = model.resource;
    const props: Props = {};
    for (const field of sharedFields(model)) {
      const hidden = field.gap !== undefined || (field.sensitive && field.raw !== undefined);
      if (hidden) leftOut++;
      if (hidden) setAt(props, field.cause.keys, { unknown: true });
      else if (field.state === "known" && !field.defaulted) setAt(props, field.keys, storedValue(field));
    }
    const same = resourceTypes.find(({ platform, kind }) => platform === model.platform && kind === model.kind);
    return { id, type: same?.token ?? type, name, defaultProject, props };
  });
  return { file: { version: FORMAT_VERSION, generatedAt: now.toISOString(), resources }, leftOut };
}

/** Only what the rules across resources read. */
function sharedFields(model: Model): Field<unknown>[] {
  const all = <T>({ holes, items }: List<T>): Field<unknown>[] => [...holes, ...items];
  const skips = model.annotations.items.flatMap(({ value }) =>
    value?.key.value === SKIP_POD_RANGE_CHECK ? value.key : [],
  );
  const common = [model.name, model.project, model.location, model.parent, model.version, ...skips];
  if (model.kind === "pool") {
    const { replicas, autoscaling, imageType, runsLoadBalancer, nodeGroup, held } = model;
    const effects = nodeGroup.taints.flatMap(({ effect }) => effect);
    return [
      ...common,
      replicas,
      autoscaling.min,
      autoscaling.max,
      imageType,
      runsLoadBalancer,
      ...all(effects),
      ...all(held),
    ];
  }
  const { network, controlPlane, loadBalancer } = model;
  return [
    ...common,
    model.requiredPlatformVersion,
    model.advanced,
    model.vcenter.ip,
    controlPlane.replicas,
    controlPlane.v2,
    network.maxPodsPerNode,
    ...all(loadBalancer.modes),
    ...all(model.ranges),
    ...all(model.held),
    ...all(network.hosts.flatMap(({ hostname }) => hostname)),
  ];
}

function storedValue({ value, raw }: Field<unknown>): unknown {
  // A load balancer mode is a block, which bare metal's manual mode must also switch on.
  if (isObject(raw)) return { enabled: true };
  if (value instanceof Address) return value.toString();
  return typeof value === "object" ? raw : value;
}

function setAt(props: Props, keys: readonly (string | number)[], value: unknown): void {
  const [key, next] = keys;
  if (key === undefined) return;
  // Skipped list items stay as empty blocks, so that the others keep their positions.
  if (Array.isArray(props)) while (props.length < Number(key)) props.push({});
  if (next === undefined) props[key] = value;
  else setAt((props[key] ??= typeof next === "number" ? [] : {}) as Props, keys.slice(1), value);
}

/** Reads an inventory from an absolute path, or as given inline. */
export function loadInventory(source: unknown): Inventory {
  if (typeof source === "string" && !isAbsolute(source)) {
    throw new InputError("is not an absolute path; a policy pack does not run in your project's folder");
  }
  const json = typeof source === "string" ? parseJson(decodeText(readBytes(source))) : source;
  const { version } = objectAt(json);
  if (typeof version === "number" && version > FORMAT_VERSION && "generatedAt" in objectAt(json)) {
    throw new InputError(`has format version ${quote(version)}, which needs a newer gkeonprem-policy`);
  }
  const { data, error } = fileSchema.safeParse(json);
  if (!data) {
    const fault = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`)[0] ?? "";
    throw new InputError(`is not an inventory (${fault}); make one with \`gkeonprem-policy inventory\``);
  }
  const resources = data.resources.map((entry) => ({ ...entry, props: objectAt(withUnknowns(entry.props)) }));
  return { generatedAt: new Date(data.generatedAt), resources };
}

function withUnknowns(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withUnknowns);
  if (!isObject(value)) return value;
  if (value.unknown === true) return UNKNOWN;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withUnknowns(item)]));
}
