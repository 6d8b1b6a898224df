import type { Address } from "../../lib/model/address";
import type { Field } from "../../lib/model/field";
import { label } from "../../lib/model/naming";
import type { Sum } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";

/** Gives the fault in a malformed field, as in `gateway "x" is not an IPv4 address`. */
export function isNot(field: Field<unknown>, what: string, form: string): string {
  return field.raw === undefined || field.raw === "" ? `${what} is missing` : `${what} ${field} is not ${form}`;
}

export function named(addresses: readonly Address[]): string {
  return list(addresses.map((address) => address.named));
}

const ROOM_FOR_PATHS = 150;

/** Names addresses with their paths. Where those would fill the message, only the first has its own. */
export function located(addresses: readonly Address[]): string {
  const whole = list(
    addresses.map((address) => address.located),
    3,
  );
  return whole.length <= ROOM_FOR_PATHS
    ? whole
    : list(
        addresses.map((address, index) => (index === 0 ? address.located : address.named)),
        3,
      );
}

/** Tells the reader that a value is not in their source. */
export function byDefault(field: Field<unknown>): string {
  return field.defaulted ? " (the default)" : "";
}

/** Gives a sum over pools written out, as in `3 in node pool "a" + 4 in node pool "b" + 1 spare`. */
export function writtenOut({ atLeast, terms }: Sum, ...more: string[]): string {
  const others = terms.reduce((rest, { amount }) => rest - amount, atLeast);
  const pools = terms.map(({ pool, amount }) => `${amount} in ${label(pool)}`);
  return [...pools, ...(others > 0 ? [`${others} in other pools`] : []), ...more].join(" + ");
}
