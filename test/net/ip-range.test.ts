import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseCidr, parseIp, parseNetmask, parseSpan } from "../../lib/net/ip-range";
import { holds } from "../seeded";

const dotted = (address: number) => [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");
const bits = (address: number) => address.toString(2).padStart(32, "0");
/** Mostly close together, so that many pairs meet. */
const address = fc.oneof(fc.nat(2 ** 32 - 1), fc.integer({ min: 0x0a000000, max: 0x0a0003ff }));
const block = fc.record({ address, prefix: fc.nat(32) });

describe("CIDRs, against an oracle on strings of bits", () => {
  it("overlap when one's prefix starts the other's, and contain likewise", () => {
    holds(
      fc.tuple(block, block),
      ([a, b]) => {
        const [first, second] = [a, b].map((one) => parseCidr(`${dotted(one.address)}/${one.prefix}`)!);
        const [left, right] = [a, b].map((one) => bits(one.address).slice(0, one.prefix));
        expect(first.contains(second)).toBe(right.startsWith(left));
        expect(first.overlaps(second)).toBe(right.startsWith(left) || left.startsWith(right));
        expect(first.size).toBe(2 ** (32 - a.prefix));
      },
      2000,
    );
  });

  it("print as the block around the address", () => {
    holds(block, ({ address, prefix }) => {
      const network = parseInt(bits(address).slice(0, prefix).padEnd(32, "0"), 2);
      expect(String(parseCidr(`${dotted(address)}/${prefix}`))).toBe(`${dotted(network)}/${prefix}`);
    });
  });
});

it("reads a span exactly when its ends are in order", () => {
  holds(fc.tuple(address, address, fc.constantFrom("-", " - ")), ([from, to, dash]) => {
    expect(parseSpan(dotted(from) + dash + dotted(to))?.size).toBe(from <= to ? to - from + 1 : undefined);
  });
});

it.each([
  "10.1/16",
  "010.0.0.0/8",
  "0x0a.0.0.0/8",
  "167772160/8",
  "10.0.0.0/33",
  "10.0.0.0/08",
  "10.0.0.0/",
  "10.0.0.256/24",
  "10.0.0.0./8",
  " 10.0.0.0/8",
  "10.0.0.0/8\n",
  "10.0.0.0",
  "fe80::1%eth0/64",
  "::/129",
  "",
])("refuses %j as a CIDR", (text) => expect(parseCidr(text)).toBeUndefined());

it("never lets IPv4 and IPv6 meet", () => {
  expect(parseCidr("::/0")!.overlaps(parseCidr("0.0.0.0/0")!)).toBe(false);
  expect(parseCidr("fd00::/8")!.contains(parseIp("fd12::1")!)).toBe(true);
  expect(parseSpan("10.0.0.1-fd00::1")).toBeUndefined();
});

it("reads contiguous dotted netmasks only", () => {
  expect(["255.255.252.0", "255.255.255.255", "255.255.252.1", "24"].map(parseNetmask)).toEqual([
    22,
    32,
    undefined,
    undefined,
  ]);
});

it("refuses a leading zero in the IPv4 part of an IPv6 address", () => {
  expect(parseIp("::ffff:010.0.0.1")).toBeUndefined();
  expect(parseIp("::ffff:10.0.0.1")?.size).toBe(1);
});
