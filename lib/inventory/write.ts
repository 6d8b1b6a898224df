import type { Declaration } from "../changes/identity";
import { groupByStatus } from "../changes/status";
import { Block, type MapEntry, type Part } from "../model/block";
import { withoutCredentialsIn, type Field } from "../model/field";
import { List } from "../model/list";
import { partsOf } from "../model/parts";
import { formatReference } from "../model/reference";
import type { Resource } from "../model/resource";
import { resourceType, resourceTypes } from "../model/resource-types";
import { getOrCreate, type Props } from "../util/objects";
import { FORMAT_VERSION, NOT_STORED, type InventoryFile, type StoredEntry } from "./format";

const LONGEST_VALUE = 1024;
const CERTIFICATE = /^caCert/;

/** Stores all of a resource's inputs, in pulumi-gcp's spelling, but for secrets, credentials and bulk. */
class EntryWriter {
  /** Says how many values were unknown or secret. */
  leftOut = 0;
  private readonly groups = new Map<string, string>();

  write({ model, identity, origin }: Declaration, group?: string): StoredEntry {
    const { platform, kind, resource, root, name, project, location, parent } = model;
    const own = resourceType(resource.type);
    const common =
      model.dialect.throughProvider && resourceTypes.find((one) => one.platform === platform && one.kind === kind);
    const props = this.block(root);
    // google-native has other keys for the two.
    if (own?.provider === "google-native") {
      for (const field of [name, parent]) if (field.state !== "lacking") props[field.key] = this.value(field);
      if (typeof props.name === "string") props.name = name.peek;
    }
    const { wiredParent } = resource;
    if (wiredParent && !wiredParent.isNameUnknown) props[parent.key] = formatReference(wiredParent);
    const cloud = {
      ...resource.cloud,
      project:
        project.peek === undefined && !project.sensitive && !parent.sensitive
          ? (identity.projectId ?? identity.projectNumber)
          : undefined,
      location: location.peek === undefined && !parent.sensitive ? identity.location : undefined,
    };
    return {
      id: resource.id,
      type: common ? common.token : resource.type,
      name: resource.name,
      isAutoNamed: resource.isAutoNamed,
      defaultProject: resource.defaultProject,
      cloud: Object.values(cloud).some(Boolean) ? cloud : undefined,
      source: resource.isState ? "state" : "declaration",
      group: group ?? getOrCreate(this.groups, origin, () => String(this.groups.size + 1)),
      props,
    };
  }

  private block(block: Block): Props {
    const entries = partsOf(block).map(([{ key }, part]) => [key, this.part(part)] as const);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  private part(part: Part): unknown {
    if (part instanceof Block) return part.gap ? this.hidden() : part.peek && this.block(part);
    if (!(part instanceof List)) return this.value(part);
    const { field, items } = part;
    if (field.gap || (field.sensitive && items.length > 0)) return this.hidden();
    if (items.length === 0) return undefined;
    if (field.node?.type.kind === "map")
      return Object.fromEntries(items.map(({ key, peek }) => [key, this.value((peek as MapEntry).value) ?? ""]));
    return items.map((item) => (item.peek instanceof Block ? this.block(item.peek) : this.value(item)));
  }

  private value(field: Field<unknown>): unknown {
    const { key, raw, state, gap, sensitive } = field;
    if (raw === "" || (raw === undefined && (!gap || gap === "malformed"))) return undefined;
    if (state === "known" && typeof raw === "symbol") return NOT_STORED;
    if (sensitive || raw === undefined || typeof raw === "symbol" || typeof raw === "object") return this.hidden();
    const text = `${raw as string | number}`;
    const isBulk = text.length > LONGEST_VALUE || CERTIFICATE.test(String(key));
    return isBulk || withoutCredentialsIn(field, text) !== text ? NOT_STORED : raw;
  }

  private hidden(): Props {
    this.leftOut++;
    return NOT_STORED;
  }
}

/** Gives the inventory of the declarations, and how many of its values are unknown or secret and so left out. */
export function writeInventory(
  declarations: readonly Declaration[],
  now: Date,
  groupOf?: (declaration: Declaration) => string,
): { file: InventoryFile; leftOut: number } {
  const writer = new EntryWriter();
  const resources = declarations.map((one) => writer.write(one, groupOf?.(one)));
  return { file: { version: FORMAT_VERSION, generatedAt: now.toISOString(), resources }, leftOut: writer.leftOut };
}

/** Gives the inventory of what the inputs declare, as the `fleet` rule takes it. */
export function inventoryOf(resources: readonly Resource[], now = new Date()): InventoryFile {
  const { live, abandoned } = groupByStatus(resources);
  return writeInventory([...live, ...abandoned], now).file;
}
