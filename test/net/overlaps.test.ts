import fc from "fast-check";
import { expect, it } from "vitest";
import { IpRange } from "../../lib/net/ip-range";
import { OverlapIndex } from "../../lib/net/overlap-index";
import { covers, overlappingGroups, overlapsBetween } from "../../lib/net/overlaps";
import { holds } from "../seeded";

const range = fc
  .tuple(fc.nat(300), fc.oneof(fc.constant(0), fc.nat(40)))
  .map(([first, more]) => new IpRange(BigInt(first), BigInt(first + more)));
const ranges = fc.array(range, { maxLength: 60, size: "max" });
const addressesOf = ({ first, size }: IpRange) => Array.from({ length: size }, (_, offset) => Number(first) + offset);
const meet = (a: IpRange, b: IpRange) => addressesOf(a).some((address) => addressesOf(b).includes(address));
const positions = (all: IpRange[], some: IpRange[]) => some.map((one) => all.indexOf(one)).sort();

it("the index finds what a comparison of all pairs finds, as ranges are added", () => {
  holds(
    ranges,
    (all) => {
      const index = new OverlapIndex<IpRange>();
      all.forEach((next, at) => {
        const expected = all.slice(0, at).filter((earlier) => meet(earlier, next));
        expect(positions(all, index.overlapping(next))).toEqual(positions(all, expected));
        index.add(next);
      });
    },
    100,
  );
});

it("a search visits a logarithmic number of ranges, also when they were added in order", () => {
  let reads = 0;
  const index = new OverlapIndex<IpRange>();
  for (let at = 0n; at < 20_000n; at++)
    index.add(new Proxy(new IpRange(at, at), { get: (target, key) => (reads++, Reflect.get(target, key)) }));
  reads = 0;
  expect(index.overlapping(new IpRange(19_999n, 19_999n))).toHaveLength(1);
  expect(reads).toBeLessThan(100);
});

it("overlapsBetween agrees with all pairs, with and without an index", () => {
  const distinct = fc.uniqueArray(range, { maxLength: 40, size: "max", selector: ({ canonical }) => canonical });
  holds(
    fc.tuple(distinct, ranges),
    ([left, right]) => {
      const expected = left.map((one) =>
        positions(
          right,
          right.filter((other) => meet(one, other)),
        ),
      );
      expect(overlapsBetween(left, right).map(([, touched]) => positions(right, touched))).toEqual(
        expected.filter(({ length }) => length),
      );
    },
    100,
  );
});

it("overlappingGroups holds exactly the ranges that meet another, and no two groups meet", () => {
  holds(
    ranges,
    (all) => {
      const groups = overlappingGroups(all);
      const meeting = all.filter((one) => all.some((other) => other !== one && meet(one, other)));
      expect(positions(all, groups.flat())).toEqual(positions(all, meeting));
      const groupOf = (one: IpRange) => groups.findIndex((group) => group.includes(one));
      expect(
        meeting.every((one) => meeting.every((other) => !meet(one, other) || groupOf(one) === groupOf(other))),
      ).toBe(true);
    },
    100,
  );
});

it("covers agrees with a check of every address", () => {
  holds(fc.tuple(ranges, range), ([blocks, one]) => {
    const held = new Set(blocks.flatMap(addressesOf));
    expect(covers(blocks, one)).toBe(addressesOf(one).every((address) => held.has(address)));
  });
});

it("overlapsBetween pairs an address once, however often both sides repeat it", () => {
  const copies = () => Array.from({ length: 2000 }, () => new IpRange(7n, 7n));
  expect(overlapsBetween(copies(), copies()).map(([, touched]) => touched.length)).toEqual([2000]);
});
