import type { Fleet, Site } from "../fleet/fleet";
import type { Address } from "../model/address";
import { Field } from "../model/field";
import { List } from "../model/list";
import type { Model } from "../model/read";
import type { IpRange } from "../net/ip-range";
import type { ResolvedConfig } from "../engine/rule-set";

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
 * Gives what a new range must keep clear of: the site, the nodes and VIPs of what may be in it, and the reserved
 * ranges. It gives undefined while any of that is unknown, or sensitive and so could be told from the choice.
 */
export function takenAround({ models }: Site, fleet: Fleet, { all }: ResolvedConfig): IpRange[] | undefined {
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
  const reserved = all.find(({ rule, level }) => rule.id === "reserved-ranges" && level !== "disabled");
  if (reserved && !reserved.options) return undefined;
  return [
    ...lists.flatMap(({ items }) => items.flatMap(({ peek }) => peek ?? [])),
    ...((reserved?.options?.ranges ?? []) as { cidr: IpRange }[]).map(({ cidr }) => cidr),
  ];
}
