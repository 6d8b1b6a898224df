import type { Site } from "../../fleet/fleet";
import type { Address } from "../../model/address";
import type { Field } from "../../model/field";
import { List } from "../../model/list";
import { clusterNameOf } from "../../model/naming";
import type { Model } from "../../model/read";
import { IpRange } from "../../net/ip-range";
import { overlappingGroups, overlapsBetween } from "../../net/overlaps";
import type { Finding } from "../../rule/finding";
import { getOrCreate, groupBy } from "../../util/objects";

/** This is an address, or a field whose address is not known or must not be shown. */
export interface Slot {
  readonly field: Field<unknown>;
  readonly address: Address | undefined;
}

export interface Holder {
  readonly model: Model;
  /** Holds its addresses by what they are for. */
  readonly lanes: ReadonlyMap<string, readonly Slot[]>;
}

export interface Conflict {
  readonly finding: Finding;
  /** Holds the stretches that this address shares with another of the finding. */
  readonly shared: readonly IpRange[];
}

export interface AddressPlan {
  /** Holds each cluster, followed by its pools. */
  readonly holders: readonly Holder[];
  readonly conflicts: ReadonlyMap<Address, Conflict>;
}

/**
 * Gives what a site declares, with the overlaps that findings name. An address keeps the first finding that names it.
 */
export function addressPlan(site: Site, faults: ReadonlyMap<Finding, readonly Field<unknown>[]>): AddressPlan {
  const holders = inFamilies(site.models).map((model) => ({ model, lanes: lanesOf(model) }));
  const byField = new Map(holders.flatMap(slotsOf).map(({ field, address }) => [field, address]));
  const conflicts = new Map<Address, Conflict>();
  for (const [finding, fields] of faults) {
    for (const group of overlappingGroups([...new Set(fields)].flatMap((field) => byField.get(field) ?? []))) {
      // There is one for each distinct range, so that thousands of copies of an address make no pairs.
      const copies = groupBy(group, ({ canonical }) => canonical);
      const distinct = [...copies.values()].map(([first]) => first);
      for (const [address, touched] of overlapsBetween(distinct, distinct)) {
        const same = copies.get(address.canonical) ?? [];
        const others = same.length > 1 ? [address] : touched.filter((other) => other !== address);
        const shared = others.map((other) => intersection(address, other));
        for (const one of same) if (!conflicts.has(one)) conflicts.set(one, { finding, shared });
      }
    }
  }
  return { holders, conflicts };
}

export function slotsOf({ lanes }: Holder): Slot[] {
  return [...lanes.values()].flat();
}

function intersection(a: IpRange, b: IpRange): IpRange {
  return new IpRange(a.first > b.first ? a.first : b.first, a.last < b.last ? a.last : b.last);
}

function inFamilies(models: readonly Model[]): Model[] {
  const clusters = models.filter(({ kind }) => kind !== "pool");
  const named = groupBy(clusters, ({ name }) => (name.sensitive ? "" : (name.peek ?? "")));
  const pools = groupBy(
    models.filter(({ kind }) => kind === "pool"),
    (pool) => {
      const name = clusterNameOf(pool);
      const namesakes = name ? named.get(name) : undefined;
      return namesakes?.find(({ resource }) => resource.file === pool.resource.file) ?? namesakes?.[0];
    },
  );
  const adminsFirst = clusters.toSorted((a, b) => Number(b.kind === "admin") - Number(a.kind === "admin"));
  return [...adminsFirst.flatMap((one) => [one, ...(pools.get(one) ?? [])]), ...(pools.get(undefined) ?? [])];
}

function lanesOf(model: Model): Map<string, Slot[]> {
  const lanes = new Map<string, Slot[]>();
  for (const [name, ...parts] of sourcesOf(model)) {
    const { items, holes } = List.join(model.root, parts);
    // A bar's position would give a sensitive address away.
    const slots = items
      .filter(({ peek, gap, sensitive }) => sensitive || (peek ?? gap))
      .map((field): Slot => ({ field, address: field.sensitive ? undefined : field.peek }));
    for (const slot of [...slots, ...[...new Set(holes)].map((field) => ({ field, address: undefined }))]) {
      const role = slot.address?.role ?? "node";
      if (slot.field.gap !== "undeclared") getOrCreate(lanes, role === "node" ? name : role, () => []).push(slot);
    }
  }
  return lanes;
}

/** The name is for nodes, whose role does not tell their kind, and for what cannot be read and so has no role. */
function sourcesOf(model: Model): [name: string, ...(List<Address> | Field<Address>)[]][] {
  if (model.kind === "pool")
    return [
      ["worker node", model.nodes],
      ["other address", model.otherAddresses],
    ];
  const { network, loadBalancer } = model;
  const { controlPlaneVip, ingressVip, vips } = loadBalancer;
  return [
    ["pod range", network.podRanges],
    ["service range", network.serviceRanges],
    ["control plane node", network.controlPlaneBlock.ips, model.controlPlane.nodeGroup.nodes],
    [model.kind === "admin" ? "node" : "worker node", network.workerIps],
    ["load balancer node", loadBalancer.nodeGroup.nodes],
    ["control plane VIP", controlPlaneVip],
    ["ingress VIP", ingressVip],
    ["add-ons VIP", ...vips.items.filter((vip) => vip !== controlPlaneVip && vip !== ingressVip)],
    ["address pool", loadBalancer.poolRanges],
    ["other address", model.otherAddresses],
    ["gateway", model.gateways],
    ["DNS server", network.dnsServers],
    ["NTP server", network.ntpAddresses],
    ["BGP peer", loadBalancer.bgp.peers.flatMap(({ address }) => address)],
    ["maintenance range", model.maintenanceRanges],
    ["vCenter", model.vcenter.ip],
    ["F5 load balancer", loadBalancer.f5.ip],
    ["proxy", model.proxy.ip],
    ["registry", model.registry.ip],
  ];
}
