import { IpRange } from "./ip-range";
import { OverlapIndex } from "./overlap-index";

export function byPosition(a: IpRange, b: IpRange): number {
  return a.first < b.first ? -1 : a.first > b.first ? 1 : 0;
}

/** Gives the groups of two or more ranges that overlap one another, directly or in a chain, each in its given order. */
export function overlappingGroups<T extends IpRange>(ranges: readonly T[]): [T, ...T[]][] {
  const chains: T[][] = [];
  let reach = -1n;
  for (const range of ranges.toSorted(byPosition)) {
    if (range.first > reach) chains.push([]);
    chains.at(-1)?.push(range);
    if (range.last > reach) reach = range.last;
  }
  const groups = chains.filter((chain): chain is [T, ...T[]] => chain.length > 1);
  if (groups.length === 0) return groups;
  const order = new Map(ranges.map((range, index) => [range, index]));
  return groups.map((group) => group.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
}

/** Tells whether the blocks together hold every address of the range. */
export function covers(blocks: readonly IpRange[], range: IpRange): boolean {
  if (blocks.some((block) => block.contains(range))) return true;
  let next = range.first;
  for (const block of blocks.toSorted(byPosition)) {
    if (block.first <= next && block.last >= next) next = block.last + 1n;
  }
  return next > range.last;
}

/** Gives the same addresses in as few ranges as overlaps allow, in order. */
export function merged(ranges: readonly IpRange[]): readonly IpRange[] {
  if (ranges.length < 2) return ranges;
  const runs: IpRange[] = [];
  for (const range of ranges.toSorted(byPosition)) {
    const last = runs.at(-1);
    if (!last || range.first > last.last) runs.push(range);
    else if (range.last > last.last) runs[runs.length - 1] = new IpRange(last.first, range.last);
  }
  return runs;
}

/** A few ranges against many is the common case, and cheaper than building an index. */
function isWorthAnIndex(left: readonly IpRange[], right: readonly IpRange[]): boolean {
  return left.length > 8 && right.length > 8;
}

/** Gives the ranges on the left that touch any on the right. */
export function touching<L extends IpRange>(left: readonly L[], right: readonly IpRange[]): L[] {
  if (!isWorthAnIndex(left, right)) return left.filter((range) => right.some((other) => other.overlaps(range)));
  const index = new OverlapIndex(right);
  return left.filter((range) => index.touches(range));
}

/** For each range on the left that touches any on the right, this gives the ones that it touches. */
export function overlapsBetween<L extends IpRange, R extends IpRange>(
  left: readonly L[],
  right: readonly R[],
): [L, [R, ...R[]]][] {
  const index = isWorthAnIndex(left, right) ? new OverlapIndex(right) : undefined;
  const found: [L, [R, ...R[]]][] = [];
  const seen = new Set<string>();
  for (const range of left) {
    // Thousands of copies on both sides would make millions of pairs.
    if (index && seen.size === seen.add(range.canonical).size) continue;
    const touched = index?.overlapping(range) ?? right.filter((other) => other.overlaps(range));
    if (touched.length > 0) found.push([range, touched as [R, ...R[]]]);
  }
  return found;
}
