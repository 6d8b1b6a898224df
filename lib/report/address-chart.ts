import escape from "escape-html";
import type { Address } from "../model/address";
import { label } from "../model/naming";
import { formatIp, type IpRange } from "../net/ip-range";
import { OverlapIndex } from "../net/overlap-index";
import { byPosition } from "../net/overlaps";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { list } from "../util/words";
import type { AddressPlan, Lane } from "./address-plan";

const [LEFT, LEAST_WIDTH, RIGHT] = [130, 680, 310];
const [TOP, ROW, BAR] = [78, 19, 13];
const NARROWEST_BAR = 4;
/** How far the chart shrinks to fit the page before it scrolls. */
const LEAST_ZOOM = 0.75;
const TICK_SPACING = 24;

interface Scale {
  readonly width: number;
  readonly x: (position: bigint) => number;
  readonly starts: readonly bigint[];
}

/**
 * Keeps the order of addresses but not their distances: each stretch between two ends gets a width by the logarithm
 * of its size, so a /32 shows beside a /16, and two bars overlap on the page exactly when their addresses do.
 */
function scaleOf(ranges: readonly IpRange[]): Scale {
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
  const width = Math.max(LEAST_WIDTH, Math.ceil(offset * NARROWEST_BAR));
  return {
    width,
    x: (position) => Math.round((LEFT + ((offsets.get(position) ?? 0) / offset) * width) * 10) / 10,
    starts: ranges.toSorted(byPosition).map(({ first }) => first),
  };
}

/** One site's address plan as inline SVG: a lane for each role of each resource, on a shared axis. */
export function drawAddressPlan({ groups, inConflict, overlaps }: AddressPlan): string {
  const scale = scaleOf(groups.flatMap(({ lanes }) => lanes.flatMap(({ addresses }) => addresses)));
  const span = ({ first, last }: IpRange): string =>
    `x="${scale.x(first)}" width="${(scale.x(last + 1n) - scale.x(first)).toFixed(1)}"`;

  const laneOfHit = new Map<Address, number>();
  const drawLane = ({ role, addresses }: Lane, y: number): string => {
    const isHit = (address: Address): boolean => inConflict.has(address);
    const hits = addresses.filter(isHit);
    for (const address of hits) laneOfHit.set(address, y);
    const share = hits.length < addresses.length ? ` (${hits.length} of ${addresses.length})` : "";
    const values = hits.length > 0 ? `✕ ${list(hits, 2)}${share}` : list(addresses, 2);
    // Conflicts come last, and so lie on top.
    const bars = [...addresses.filter((address) => !isHit(address)), ...hits].map((address) => {
      const kind = address.isVip ? "vip" : role.replace(/ /g, "-").toLowerCase();
      const title = text(`${address.located}${isHit(address) ? ": in conflict" : ""}`);
      return `<rect class="bar ${kind}${isHit(address) ? " conflict" : ""}" ${span(address)} y="${y + 3}" height="${BAR}"><title>${title}</title></rect>`;
    });
    return [
      `<text class="role" x="12" y="${y + 14}">${role}</text>`,
      `<path class="track" d="M${LEFT} ${y + 9.5}h${scale.width}"/>`,
      ...bars,
      `<text class="values${hits.length > 0 ? " hit" : ""}" x="${LEFT + scale.width + 12}" y="${y + 14}">${text(values)}</text>`,
    ].join("");
  };

  let y = TOP;
  const rows = groups.flatMap(({ model, lanes }) => [
    `<text class="owner" x="0" y="${(y += ROW + 4) - 5}">${text(label(model))}</text>`,
    ...lanes.map((lane) => drawLane(lane, (y += ROW) - ROW)),
  ]);
  // A band runs only between the lanes in conflict, since other clusters may use the same range rightly.
  const hits = new OverlapIndex(inConflict);
  const bands = [...groupBy(overlaps, span)].map(([where, [overlap]]) => {
    const lanes = hits.overlapping(overlap).map((address) => laneOfHit.get(address) ?? TOP);
    const [top, bottom] = [lanes.reduce((a, b) => Math.min(a, b)), lanes.reduce((a, b) => Math.max(a, b)) + ROW];
    return `<rect class="overlap" ${where} y="${top - 3}" height="${bottom - top + 6}"/>`;
  });
  const whole = LEFT + scale.width + RIGHT;
  const size = `viewBox="0 0 ${whole} ${y + 4}" style="min-width: ${whole * LEAST_ZOOM}px"`;
  return `<svg ${size} role="img" aria-label="Address plan">${[...drawTicks(scale, y), ...bands, ...rows].join("")}</svg>`;
}

function drawTicks({ x, starts }: Scale, bottom: number): string[] {
  let last = -Infinity;
  return starts.flatMap((start) => {
    if (x(start) - last < TICK_SPACING) return [];
    last = x(start);
    return `<path class="tick" d="M${last} ${TOP - 4}V${bottom}"/><text class="axis" transform="translate(${last + 2} ${TOP - 8}) rotate(-45)">${formatIp(start)}</text>`;
  });
}

function text(value: string): string {
  return escape(printable(value));
}
