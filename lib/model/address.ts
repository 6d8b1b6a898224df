import { IpRange, parseCidr, parseIp, parseSpan } from "../net/ip-range";
import type { Parse } from "./block";
import type { Field } from "./field";

/** Says what an address is for, in the words that messages use. */
export type Role =
  | "pod range"
  | "service range"
  | "node"
  | "gateway"
  | "control plane VIP"
  | "ingress VIP"
  | "add-ons VIP"
  | "address pool"
  | "flat pod range"
  | "floating IP"
  | "Seesaw machine"
  | "Seesaw VIP"
  | "DNS server"
  | "NTP server"
  | "vCenter"
  | "F5 load balancer"
  | "proxy"
  | "registry"
  | "BGP peer"
  | "maintenance range";

/** This is a declared address or range, which knows its field and so can be the subject of a finding. */
export class Address extends IpRange {
  constructor(
    range: IpRange,
    readonly role: Role,
    readonly field: Field<unknown>,
    private readonly text: string,
  ) {
    super(range.first, range.last, range.prefix);
  }

  get isVip(): boolean {
    return this.role.endsWith("VIP");
  }

  /** Gives the address with its role, as in `node 10.0.0.5`. */
  get named(): string {
    return `${this.role} ${this.toString()}`;
  }

  /** Gives the address with its role and field, for the other side of a conflict. */
  get located(): string {
    return `${this.named} (${this.field.path})`;
  }

  override toString(): string {
    return this.field.sensitive ? "(sensitive)" : this.text;
  }
}

/** Holds the ways in which a field may be written. */
export const forms = {
  ip: parseIp,
  ipv4: (text) => onlyIpv4(parseIp(text)),
  cidr: parseCidr,
  ipv4OrCidr: (text) => onlyIpv4(parseIp(text) ?? parseCidr(text)),
  cidrOrSpan: (text) => parseCidr(text) ?? parseSpan(text),
  anyIpv4: (text) => onlyIpv4(parseIp(text) ?? parseCidr(text) ?? parseSpan(text)),
} satisfies Record<string, (text: string) => IpRange | undefined>;

function onlyIpv4(range: IpRange | undefined): IpRange | undefined {
  return range?.family === 4 ? range : undefined;
}

export function address(role: Role, form: (text: string) => IpRange | undefined): Parse<Address> {
  return (text, field) => {
    const range = form(text);
    return range && new Address(range, role, field, text);
  };
}

/** Gives the address in a host, `host:port` or URL. A host name is valid, and holds none. */
export function hostAddress(role: Role): Parse<Address> {
  return (text, field) => {
    const afterCredentials = text.slice(text.lastIndexOf("@") + 1).trim();
    const host = parseIp(text) ? text : (/^(?:\w+:\/\/)?([^:/]*)/.exec(afterCredentials)?.[1] ?? "");
    return address(role, parseIp)(host, field) ?? null;
  };
}
