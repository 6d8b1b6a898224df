import { fromByteArray, IPv4, IPv6 } from "ipaddr.js";

/** IPv6 positions start here, so both families share one number line and never overlap. */
const IPV6_START = 1n << 128n;

/** This is a run of consecutive addresses of one family. A single address is a run of one. */
export class IpRange {
  constructor(
    readonly first: bigint,
    readonly last: bigint,
    /** It is set when the range was written as a CIDR. */
    readonly prefix?: number,
  ) {}

  get family(): 4 | 6 {
    return this.first < IPV6_START ? 4 : 6;
  }

  get size(): number {
    return Number(this.last - this.first + 1n);
  }

  contains(other: IpRange): boolean {
    return this.first <= other.first && other.last <= this.last;
  }

  overlaps(other: IpRange): boolean {
    return this.first <= other.last && other.first <= this.last;
  }

  /** Gives one spelling for each set of addresses, however it was written. */
  get canonical(): string {
    return this.first === this.last ? formatIp(this.first) : `${formatIp(this.first)}-${formatIp(this.last)}`;
  }

  toString(): string {
    return this.prefix === undefined ? this.canonical : `${formatIp(this.first)}/${this.prefix}`;
  }
}

function formatIp(position: bigint): string {
  const length = position < IPV6_START ? 4 : 16;
  const bytes = Array.from({ length }, (_, index) => Number((position >> BigInt(8 * (length - 1 - index))) & 0xffn));
  return fromByteArray(bytes).toString();
}

/** ipaddr.js also reads short, octal and hex forms, which Google and Kubernetes refuse. */
const OCTET = /(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)/.source;
const DOTTED_DECIMAL = new RegExp(`^${OCTET}\\.${OCTET}\\.${OCTET}\\.${OCTET}$`);
const PREFIX_LENGTH = /^(?:0|[1-9]\d{0,2})$/;

function positionOf(text: string): bigint | undefined {
  const octets = DOTTED_DECIMAL.exec(text);
  if (octets)
    return BigInt(((Number(octets[1]) * 256 + Number(octets[2])) * 256 + Number(octets[3])) * 256 + Number(octets[4]));
  if (!text.includes(":") || text.includes("%") || !IPv6.isValid(text)) return undefined;
  if (text.includes(".") && !DOTTED_DECIMAL.test(text.slice(text.lastIndexOf(":") + 1))) return undefined;
  return IPV6_START + IPv6.parse(text).parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
}

export function parseIp(text: string): IpRange | undefined {
  const position = positionOf(text);
  return position === undefined ? undefined : new IpRange(position, position);
}

/** Gives the block of the given prefix length around an address. */
export function subnetOf(address: IpRange, prefix: number): IpRange {
  const hostBits = (1n << BigInt((address.family === 4 ? 32 : 128) - prefix)) - 1n;
  return new IpRange(address.first & ~hostBits, address.first | hostBits, prefix);
}

/** Host bits may be set: `10.0.0.9/24` is the block around that address. */
export function parseCidr(text: string): IpRange | undefined {
  const slash = text.indexOf("/");
  const length = text.slice(slash + 1);
  const address = slash > 0 && PREFIX_LENGTH.test(length) ? parseIp(text.slice(0, slash)) : undefined;
  if (!address || Number(length) > (address.family === 4 ? 32 : 128)) return undefined;
  return subnetOf(address, Number(length));
}

/** Reads `first-last`, with or without spaces around the dash. A reversed span is no range. */
export function parseSpan(text: string): IpRange | undefined {
  const dash = text.indexOf("-");
  if (dash < 0) return undefined;
  const from = parseIp(text.slice(0, dash).trimEnd());
  const to = parseIp(text.slice(dash + 1).trimStart());
  return from && from.family === to?.family && from.first <= to.first ? new IpRange(from.first, to.first) : undefined;
}

/** Gives the prefix length of a dotted netmask. */
export function parseNetmask(text: string): number | undefined {
  return DOTTED_DECIMAL.test(text) ? (IPv4.parse(text).prefixLengthFromSubnetMask() ?? undefined) : undefined;
}

/** Parses a range that is written in source code, where a typo is a bug. */
export function cidr(text: string): IpRange {
  const range = parseCidr(text);
  if (!range) throw new Error(`${text} is not a CIDR`);
  return range;
}
