import { Version } from "../google/version";
import type { Field } from "../model/field";
import type { Resource } from "../model/resource";
import { IpRange } from "../net/ip-range";
import type { Extent } from "../rule/finding";
import { sha256 } from "../util/hash";
import { getOrCreate } from "../util/objects";
import { shortened } from "../util/words";
import { fieldOf, type DraftFinding } from "./draft";

type NameOf = (resource: Resource) => string;

const hash = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 12);

/**
 * Identifies a finding across runs and tools. It holds no message text, no provider's spelling and no list position,
 * so rewording, moving to another tool and reordering a list all leave it as it is. It must never change.
 */
export function fingerprintOf(rule: string, { aspect, oncePerRun, fields }: DraftFinding, nameOf: NameOf): string {
  const parts = fields.map((field) => JSON.stringify([nameOf(field.resource), pathOf(field), valueOf(field)]));
  return hash([rule, aspect ?? "", oncePerRun ? [] : parts.sort()]);
}

export function markOf(fingerprintName: string): string {
  return hash(fingerprintName).slice(0, 8);
}

/** Measures findings by their single fields, so that a baseline's verdict does not depend on how they are grouped. */
export class Extents {
  /**
   * For each hash, this holds the places in a resource that have it. The second taint with one value is a fault of its
   * own.
   */
  private readonly places = new Map<Resource, Map<string, Map<string, number>>>();

  /** With `byMinor` a version counts by its minor, so that a patch upgrade reopens nothing. Earlier baselines hold it whole. */
  constructor(
    private readonly nameOf: NameOf,
    private readonly byMinor: boolean,
  ) {}

  of(rule: string, { aspect, oncePerRun, fields, was = [], extent, secret }: DraftFinding): Extent {
    if (oncePerRun) return { covers: [hash([rule, aspect])] };
    // An amount would give a sensitive value away, so it goes into the hash and must then stay as it is.
    const fault = [rule, extent?.of ?? aspect, secret && extent?.amount];
    const owner = this.nameOf(fields[0].resource);
    const covers = [
      ...fields.map((field) =>
        this.numbered(
          field,
          hash([fault, this.nameOf(field.resource), pathOf(field), extent ? null : this.valueOf(field)]),
        ),
      ),
      ...was.map(fieldOf).map((field) => hash([fault, "was", owner, pathOf(field), valueOf(field)])),
    ];
    const about = [...new Set(fields.map(({ resource }) => markOf(this.nameOf(resource))))].sort();
    return { covers, about, ...(extent && !secret && { amount: extent.amount }) };
  }

  private valueOf(field: Field<unknown>): unknown {
    return this.byMinor && field.peek instanceof Version ? field.peek.series : valueOf(field);
  }

  private numbered({ resource, path }: Field<unknown>, part: string): string {
    const ofResource = getOrCreate(this.places, resource, () => new Map<string, Map<string, number>>());
    const places = getOrCreate(ofResource, part, () => new Map<string, number>());
    const number = getOrCreate(places, path, () => places.size + 1);
    return number > 1 ? `${part}#${number}` : part;
  }
}

function pathOf({ keys }: Field<unknown>): string {
  return keys.filter((key) => typeof key === "string").join(".");
}

function valueOf({ peek: value, raw, state }: Field<unknown>): unknown {
  if (value instanceof IpRange) return value.canonical;
  // A malformed value counts as written; a block or list has no value of its own.
  if (typeof raw === "object") return typeof value === "string" ? value : null;
  if (value !== undefined) return value;
  if (state !== "malformed" || raw === undefined || raw === "") return null;
  const text = `${raw as string | number}`;
  const [start, end] = [text.indexOf("://") + 3, text.lastIndexOf("@")];
  return `"${shortened(start > 2 && end >= start ? `${text.slice(0, start)}***${text.slice(end)}` : text, 80)}"`;
}
