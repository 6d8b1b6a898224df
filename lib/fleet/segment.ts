import type { Address } from "../model/address";
import type { List } from "../model/list";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { OverlapIndex } from "../net/overlap-index";
import { getOrCreate } from "../util/objects";

/** One address is set against this many other resources at most, or a thousand copies would make a million pairs. */
export const MOST_CLASHES = 25;

/** The addresses and hostnames in use on one network. */
export class Segment {
  private readonly held = new OverlapIndex<Address>();
  /** Apart from the rest, because clusters may share pod and service ranges and are never compared on them. */
  private readonly ranges = new OverlapIndex<Address>();
  private readonly hostnames = new Map<string, Resource[]>();

  add(model: Model): void {
    for (const address of valuesOf(model.held)) this.held.add(address);
    for (const range of valuesOf(model.ranges)) this.ranges.add(range);
    for (const hostname of hostnamesOf(model)) getOrCreate(this.hostnames, hostname, () => []).push(model.resource);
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
    const keepOwner = ({ field }: Address): boolean => keep(field.resource);
    const search = (index: OverlapIndex<Address>, address: Address): void => {
      if (others.size > 0) others.clear();
      index.search(address, keepOwner);
    };
    for (const address of valuesOf(model.held)) {
      search(this.held, address);
      search(this.ranges, address);
    }
    for (const range of valuesOf(model.ranges)) search(this.held, range);
    for (const hostname of hostnamesOf(model)) {
      if (others.size > 0) others.clear();
      this.hostnames.get(hostname)?.every(keep);
    }
  }
}

function valuesOf<T>(list: List<T>): T[] {
  const values: T[] = [];
  for (const { value } of list.items) if (value !== undefined) values.push(value);
  return values;
}

function hostnamesOf(model: Model): string[] {
  const hosts = model.kind === "pool" ? [] : valuesOf(model.network.hosts);
  return hosts.map(({ hostname }) => hostname.value?.toLowerCase()).filter((name) => name !== undefined);
}
