import type { ResolvedConfig } from "../engine/rule-set";
import type { Fleet, Site } from "../fleet/fleet";
import type { Address } from "../model/address";
import type { Cluster } from "../model/cluster";
import type { Field } from "../model/field";
import { List } from "../model/list";
import type { Model } from "../model/read";
import { cidr, IpRange, subnetOf } from "../net/ip-range";
import { merged } from "../net/overlaps";
import type { AddressSpace } from "../rule/rule";

/** Gives every address that a resource holds or must reach. */
function addressesOf(model: Model): List<Address> {
  const { root, ranges, held } = model;
  if (model.kind === "pool") return List.join(root, [ranges, held]);
  const { gateways, network, vcenter, loadBalancer, proxy, registry } = model;
  const reached = [gateways, network.dnsServers, network.ntpAddresses, vcenter.ip, loadBalancer.f5.ip];
  return List.join(root, [ranges, held, ...reached, proxy.ip, registry.ip]);
}

/** Gives what tells how many pods it must have room for. */
function premisesOf(model: Model): Field<unknown>[] {
  if (model.kind === "pool") return [model.replicas, model.autoscaling.max];
  return [model.network.maxPodsPerNode, model.controlPlane.replicas];
}

/**
 * Gives what a new address must keep clear of: the site, and the nodes and VIPs of what may be in it. It gives undefined
 * while any of that is unknown, or sensitive and so could be told from the choice.
 */
export function takenAround({ models }: Site, fleet: Fleet): IpRange[] | undefined {
  // While a link waits for the end of the stack, its site may turn out to be any of those in sight.
  const isWaiting = fleet.hasWaitingLinks && models.some(({ parent }) => parent.gap);
  const strangers = isWaiting ? fleet.allModels() : fleet.unplaced();
  const links = isWaiting ? [] : models.map(({ parent }) => parent);
  const lists = [...models.map(addressesOf), ...strangers.map(({ held }) => held)];
  const fields = [
    ...lists.flatMap(({ items, holes }) => [...items, ...holes]),
    ...links,
    ...models.flatMap(premisesOf),
  ];
  if (fields.some(({ gap, sensitive }) => sensitive || gap === "unknown" || gap === "secret")) return undefined;
  return lists.flatMap(({ items }) => items.flatMap(({ peek }) => peek ?? []));
}

/** Docker and the bootstrap cluster have these on the admin workstation, which must reach every cluster. */
const ON_THE_WORKSTATION = ["172.17.0.0/16", "192.168.122.0/24"].map(cidr);
const USUAL_SUBNET = 24;

/** Gives what a pod or service range must keep clear of in any site: the subnets of all nodes and VIPs in sight. */
export function takenEverywhere(fleet: Fleet): readonly IpRange[] {
  const held = fleet
    .allModels()
    .flatMap(({ held }) => held.items.flatMap(({ peek, sensitive }) => (peek?.family === 4 && !sensitive ? peek : [])));
  return merged([
    ...ON_THE_WORKSTATION,
    ...held.map(
      (one) =>
        new IpRange(subnetOf(one, USUAL_SUBNET).first, subnetOf(new IpRange(one.last, one.last), USUAL_SUBNET).last),
    ),
  ]);
}

/** Asks the rules where a new range may be. It gives undefined while one of them cannot read its options. */
export function spaceFor(cluster: Cluster, range: Address, { all }: ResolvedConfig): AddressSpace | undefined {
  const asked = all.filter(({ rule, level }) => rule.addressSpace && level !== "disabled");
  const spaces = asked.flatMap(({ rule, options }) => (options && rule.addressSpace?.(cluster, range, options)) ?? []);
  if (spaces.length < asked.length) return undefined;
  return { within: spaces.find(({ within }) => within)?.within, taken: spaces.flatMap(({ taken = [] }) => taken) };
}
