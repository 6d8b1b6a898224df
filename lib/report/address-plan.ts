import type { Site } from "../fleet/fleet";
import type { Address } from "../model/address";
import { List } from "../model/list";
import type { Model } from "../model/read";
import { IpRange } from "../net/ip-range";
import { overlappingGroups, overlapsBetween } from "../net/overlaps";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";

/** One resource's addresses of one role. */
export interface Lane {
  readonly role: Address["role"];
  readonly addresses: readonly Address[];
}

export interface AddressPlan {
  readonly site: Site;
  readonly groups: readonly { readonly model: Model; readonly lanes: readonly Lane[] }[];
  readonly inConflict: ReadonlySet<Address>;
  /** The stretches that two of them share. */
  readonly overlaps: readonly IpRange[];
}

/** What each site declares, with the overlaps that the findings name. Sites with a conflict come first. */
export function addressPlans(sites: readonly Site[], findings: readonly Finding[]): AddressPlan[] {
  const placesOf = (finding: Finding): string[] =>
    [finding, ...finding.related].map(({ resource, path }) => `${resource} ${path}`);
  const byResource = groupBy(findings, ({ resource }) => resource);
  const plans = sites.map((site) => {
    const declared = site.models.map((model) => ({ model, addresses: addressesOf(model) }));
    const all = declared.flatMap(({ addresses }) => addresses);
    const byPlace = groupBy(all, ({ field }) => `${field.resource.id} ${printable(field.path)}`);
    const conflicts = site.models
      .flatMap(({ resource }) => byResource.get(resource.id)?.filter(({ file }) => file === resource.file) ?? [])
      .flatMap((finding) =>
        overlappingGroups([...new Set(placesOf(finding))].flatMap((place) => byPlace.get(place) ?? [])),
      );
    const inConflict = new Set(conflicts.flat());
    const groups = declared.map(({ model, addresses }) => {
      const drawn = addresses.filter((address) => inConflict.has(address) || isPartOfPlan(address));
      return {
        model,
        lanes: [...groupBy(drawn, ({ role }) => role)].map(([role, addresses]) => ({ role, addresses })),
      };
    });
    return {
      site,
      groups: groups.filter(({ lanes }) => lanes.length > 0),
      inConflict,
      overlaps: conflicts.flatMap(sharedParts),
    };
  });
  return plans
    .filter(({ groups }) => groups.length > 0)
    .sort((a, b) => Number(b.inConflict.size > 0) - Number(a.inConflict.size > 0));
}

/** A bar's position would give a sensitive address away. */
function addressesOf(model: Model): Address[] {
  const { root, ranges, held } = model;
  const others =
    model.kind === "pool"
      ? []
      : [
          model.gateways,
          model.network.dnsServers,
          model.network.ntpAddresses,
          model.vcenter.ip,
          model.loadBalancer.f5.ip,
          model.proxy.ip,
          model.registry.ip,
        ];
  return List.join(root, [ranges, held, ...others]).known.filter(({ field }) => !field.sensitive);
}

function isPartOfPlan({ role, isVip }: Address): boolean {
  return isVip || ["pod range", "service range", "node", "address pool"].includes(role);
}

function sharedParts(group: readonly Address[]): IpRange[] {
  return overlapsBetween(group, group).flatMap(([address, touched]) => {
    const wider = touched.find((other) => other !== address && other.size >= address.size);
    if (!wider) return [];
    return new IpRange(
      address.first > wider.first ? address.first : wider.first,
      address.last < wider.last ? address.last : wider.last,
    );
  });
}
