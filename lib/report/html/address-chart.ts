import { placeOf } from "../../api/report";
import type { Address } from "../../model/address";
import type { Gap } from "../../model/field";
import type { IpRange } from "../../net/ip-range";
import { dayOf } from "../../util/days";
import { statusOf } from "../../findings/causes";
import { slotsOf, type Holder, type Slot } from "./address-plan";
import { aboutItem } from "./filters";
import { badge, h, joined, type Content } from "./markup";
import { titleOf, type Page, type SiteView } from "./page";

const GAPS: Record<Gap, string> = {
  unknown: "unknown until apply",
  secret: "sensitive",
  malformed: "missing or malformed",
  undeclared: "not declared",
  "not-in-format": "not in this format",
  "left-out": "not in the inventory",
};
/**
 * Keeps the order of addresses but not their distances: each stretch between two ends gets a width by the logarithm
 * of its size, so a /32 shows beside a /16, and two bars overlap on the page exactly when their addresses do.
 */
function scaleOf(ranges: readonly IpRange[]): (position: bigint) => number {
  const steps = new Map<bigint, number>();
  for (const { first, last } of ranges) {
    steps.set(first, (steps.get(first) ?? 0) + 1);
    steps.set(last + 1n, (steps.get(last + 1n) ?? 0) - 1);
  }
  const offsets = new Map<bigint, number>();
  let [offset, depth, previous] = [0, 0, undefined as bigint | undefined];
  for (const position of [...steps.keys()].sort((a, b) => (a < b ? -1 : 1))) {
    const bits = previous === undefined ? 0 : Math.log2(Math.min(Number(position - previous), 2 ** 24));
    if (previous !== undefined) offset += depth > 0 ? 1 + bits / 2 : 1 + bits / 8;
    offsets.set(position, offset);
    depth += steps.get(position) ?? 0;
    previous = position;
  }
  return (position) => (100 * (offsets.get(position) ?? 0)) / offset;
}

function hueOf({ role, isVip }: Address): string {
  if (isVip || role === "address pool") return "vip";
  return role === "node" ? "node" : role === "pod range" || role === "service range" ? "range" : "other";
}

/** Gives a lane for each role of each resource: its addresses as text, and as bars on an axis that the site shares. */
export function drawAddressPlan(site: SiteView, page: Page): Content {
  const { holders, conflicts } = site.plan;
  const x = scaleOf(holders.flatMap(slotsOf).flatMap(({ address }) => address ?? []));
  const bar = (kind: string, { first, last }: IpRange): Content =>
    h`<rect class="${kind}" x="${x(first).toFixed(2)}%" width="${(x(last + 1n) - x(first)).toFixed(2)}%"/>`;

  const entry = ({ field, address }: Slot): Content => {
    const id = page.isNamed(field) && h` id="${page.idOf(field)}"`;
    if (!address) return h`<i${id}>${field.sensitive || !field.gap ? GAPS.secret : GAPS[field.gap]}</i>`;
    const finding = conflicts.get(address)?.finding;
    if (!finding) return h`<code${id}>${address.toString()}</code>`;
    const status = statusOf(finding);
    return h`<a${id} class="conflict ${status}" href="#${page.idOf(finding)}"><code>${address.toString()}</code> conflict, ${status}</a>`;
  };
  const lane = ([name, all]: readonly [string, readonly Slot[]]): Content => {
    // A cluster's IP blocks mostly share one gateway.
    const isRepeat = ({ field, address }: Slot): boolean =>
      address?.role === "gateway" &&
      !page.isNamed(field) &&
      all.find((one) => one.address?.overlaps(address))?.field !== field;
    const slots = all.filter((slot) => !isRepeat(slot));
    const addresses = slots.flatMap(({ address }) => address ?? []);
    const shared = addresses
      .flatMap((address) => conflicts.get(address) ?? [])
      .map(({ finding, shared }) => shared.map((part) => bar(`shared ${statusOf(finding)}`, part)));
    const bars = [addresses.map((address) => bar(hueOf(address), address)), shared];
    return h`<div class="lane"><span>${name}</span><span>${joined(slots.map(entry), " ")}</span><svg aria-hidden="true">${bars}</svg></div>\n`;
  };
  const holder = (one: Holder): Content => {
    const { model, lanes } = one;
    const addresses = slotsOf(one).flatMap(({ address }) => address ?? []);
    const { id, file, entry } = model.resource;
    return h`<div class="holder ${model.kind}${entry && " inventory"}" id="${page.idOf(model.resource)}"${aboutItem(page, { models: [model], sites: [site], addresses })}>
<h4>${titleOf(model)} ${entry && badge("plain", `from the inventory of ${dayOf(entry.asOf)}`)}</h4>
<p class="soft"><code>${placeOf({ resource: id, file })}</code></p>${[...lanes].map(lane)}</div>`;
  };
  return holders.map(holder);
}
