import { cidr, IpRange } from "./ip-range";
import { byPosition } from "./overlaps";

export const RFC_1918: readonly IpRange[] = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"].map(cidr);

/**
 * Gives the block of that prefix length, by default a private one, which starts nearest to an address, and touches nothing that is taken.
 */
export function nearestFreeBlock(
  near: bigint,
  prefix: number,
  taken: readonly IpRange[],
  spaces = RFC_1918,
): IpRange | undefined {
  const size = 1n << BigInt(32 - prefix);
  const distance = (first: bigint): bigint => (first > near ? first - near : near - first);
  let best: bigint | undefined;
  for (const { first, last } of gapsIn(
    spaces.filter(({ family }) => family === 4),
    taken,
  )) {
    const [lowest, highest] = [((first + size - 1n) / size) * size, ((last + 1n) / size) * size - size];
    if (lowest > highest) continue;
    const around = (near / size) * size;
    const start = around < lowest ? lowest : around > highest ? highest : around;
    if (best === undefined || distance(start) < distance(best)) best = start;
  }
  return best === undefined ? undefined : new IpRange(best, best + size - 1n, prefix);
}

/** Gives the stretches of the spaces that nothing takes. */
export function* gapsIn(spaces: readonly IpRange[], taken: readonly IpRange[]): Generator<IpRange> {
  const sorted = taken.toSorted(byPosition);
  for (const space of spaces) {
    let next = space.first;
    for (const { first, last } of sorted.filter((one) => one.overlaps(space))) {
      if (first > next) yield new IpRange(next, first - 1n);
      if (last >= next) next = last + 1n;
    }
    if (next <= space.last) yield new IpRange(next, space.last);
  }
}
