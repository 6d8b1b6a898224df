import { Version } from "../google/version";
import { withoutCredentialsIn, type Field } from "../model/field";
import type { Resource } from "../model/resource";
import { IpRange } from "../net/ip-range";
import type { Extent } from "../rule/finding";
import { sha256 } from "../util/hash";
import { getOrCreate } from "../util/objects";
import { shortened } from "../util/words";
import { fieldOf, type DraftFinding } from "./draft";

/** Says what of a finding goes into its hashes. */
export interface Style {
  /** A hash confirms a guess, so one that is printed or stored must hold no secret. */
  readonly holdsSecrets: boolean;
  /** A version is covered by its minor, so that a patch upgrade reopens nothing. */
  readonly coversMinors: boolean;
}

export const TODAY: Style = { holdsSecrets: false, coversMinors: true };

export const hash = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 12);

/**
 * For each hash, this holds the places in a resource that have it. The second taint with one value is a fault of its own,
 * whichever of a run's hashers is asked about it first.
 */
export type Places = Map<Resource, Map<string, Map<string, number>>>;

/** Makes the hashes that users store, under one way of naming resources. */
export class Hasher {
  constructor(
    readonly nameOf: (resource: Resource) => string,
    private readonly style: Style,
    private readonly places: Places,
  ) {}

  /**
   * Identifies a finding across runs and tools. It holds no message text, no provider's spelling and no list position,
   * so rewording, moving to another tool and reordering a list all leave it as it is.
   */
  fingerprintOf(rule: string, draft: DraftFinding): string {
    const { oncePerRun, fields, hashed = fields } = draft;
    const parts = hashed.map((field) =>
      JSON.stringify([this.nameOf(field.resource), pathOf(field), this.valueOf(field)]),
    );
    return hash([rule, this.aspectOf(draft) ?? "", oncePerRun ? [] : parts.sort()]);
  }

  /** Measures a finding by its single fields, so that a baseline's verdict does not depend on how they are grouped. */
  extentOf(rule: string, draft: DraftFinding): Extent {
    const { oncePerRun, fields, hashed = fields, was = [], extent, secret } = draft;
    if (oncePerRun) return { covers: [hash([rule, this.aspectOf(draft)])] };
    const fault = [rule, extent?.of ?? this.aspectOf(draft), secret && this.style.holdsSecrets ? extent?.amount : null];
    const owner = this.nameOf((hashed[0] ?? fields[0]).resource);
    const covers = [
      ...hashed.map((field) =>
        this.numbered(
          field,
          hash([fault, this.nameOf(field.resource), pathOf(field), extent ? null : this.coveredValueOf(field)]),
        ),
      ),
      ...was.map(fieldOf).map((field) => hash([fault, "was", owner, pathOf(field), this.valueOf(field)])),
    ];
    return { covers, ...(extent && !secret && { amount: extent.amount }) };
  }

  /** Gives a short text that stands for one cloud resource in a baseline. */
  markOf(resource: Resource): string {
    return hash(this.nameOf(resource)).slice(0, 8);
  }

  /** A rule may have made the aspect of any value that it read. */
  private aspectOf({ aspect, secret }: DraftFinding): string | undefined {
    return secret && !this.style.holdsSecrets ? undefined : aspect;
  }

  private coveredValueOf(field: Field<unknown>): unknown {
    const value = this.valueOf(field);
    return this.style.coversMinors && value instanceof Version ? value.series : value;
  }

  private valueOf(field: Field<unknown>): unknown {
    const { peek: value, raw, state, sensitive } = field;
    const { holdsSecrets } = this.style;
    if (sensitive && !holdsSecrets) return null;
    if (value instanceof IpRange) return value.canonical;
    if (typeof value === "string") return holdsSecrets ? value : withoutCredentialsIn(field, value);
    // A malformed value counts as written; a block or list has no value of its own.
    if (typeof raw === "object") return null;
    const text = raw === undefined || typeof raw === "symbol" ? "" : `${raw as string | number}`;
    const masked = holdsSecrets ? text : withoutCredentialsIn(field, text);
    if (value !== undefined) return masked === text ? value : masked;
    if (state !== "malformed" || text === "") return null;
    const [start, end] = [masked.indexOf("://") + 3, masked.lastIndexOf("@")];
    return `"${shortened(start > 2 && end >= start ? `${masked.slice(0, start)}***${masked.slice(end)}` : masked, 80)}"`;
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
