import type { Address } from "../model/address";
import type { Field } from "../model/field";
import type { List } from "../model/list";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { nodeNameOf } from "../model/network";
import { IpRange } from "../net/ip-range";
import { OverlapIndex } from "../net/overlap-index";
import { merged } from "../net/overlaps";
import { getOrCreate } from "../util/objects";

/** One address is set against this many other resources at most, or a thousand copies would make a million pairs. */
export const MOST_CLASHES = 25;

/** This is a range of addresses with the resource that has it. */
class OwnedRange extends IpRange {
  constructor(
    { first, last }: IpRange,
    readonly resource: Resource,
  ) {
    super(first, last);
  }
}

/** Indexes the addresses and hostnames in use on one network. */
export class AddressIndex {
  private readonly held = new OverlapIndex<OwnedRange>();
  /** These are kept apart, because clusters may share pod and service ranges and are never compared on them. */
  private readonly ranges = new OverlapIndex<OwnedRange>();
  private readonly hostnames = new Map<string, Resource[]>();
  /** Holds what cannot be read of its external members, and so is in no index. */
  readonly unread: Field<unknown>[] = [];

  add(model: Model): void {
    const { resource } = model;
    for (const address of rangesIn(model.held)) this.held.add(new OwnedRange(address, resource));
    for (const range of rangesIn(model.ranges)) this.ranges.add(new OwnedRange(range, resource));
    for (const hostname of hostnamesOf(model)) getOrCreate(this.hostnames, hostname, () => []).push(resource);
  }

  /** Adds to `found` the resources that clash with the model, among those that still count. */
  findClashes(model: Model, counts: (resource: Resource) => boolean, found: Set<Resource>): void {
    const others = new Set<Resource>();
    const keep = (resource: Resource): boolean => {
      if (resource === model.resource || !counts(resource)) return true;
      found.add(resource);
      others.add(resource);
      return others.size < MOST_CLASHES;
    };
    const keepOwner = ({ resource }: OwnedRange): boolean => keep(resource);
    const search = (index: OverlapIndex<OwnedRange>, range: IpRange): void => {
      if (others.size > 0) others.clear();
      index.search(range, keepOwner);
    };
    for (const address of rangesIn(model.held)) {
      search(this.held, address);
      search(this.ranges, address);
    }
    for (const range of rangesIn(model.ranges)) search(this.held, range);
    for (const hostname of hostnamesOf(model)) {
      if (others.size > 0) others.clear();
      this.hostnames.get(hostname)?.every(keep);
    }
  }
}

/** The addresses are merged, so that a resource that repeats one is met once. */
function rangesIn(addresses: List<Address>): readonly IpRange[] {
  return merged(valuesOf(addresses));
}

function valuesOf<T>(list: List<T>): T[] {
  const values: T[] = [];
  for (const { peek: value } of list.items) if (value !== undefined) values.push(value);
  return values;
}

function hostnamesOf(model: Model): Set<string> {
  const hosts = model.kind === "pool" ? [] : valuesOf(model.network.hosts);
  return new Set(
    hosts.map(({ hostname }) => hostname.peek && nodeNameOf(hostname.peek)).filter((name) => name !== undefined),
  );
}
