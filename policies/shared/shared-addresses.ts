import type { Address } from "../../lib/model/address";
import { overlappingGroups, overlapsBetween } from "../../lib/net/overlaps";

export interface SharedAddresses {
  readonly ours: [Address, ...Address[]];
  readonly theirs: Address[];
}

/** Where two resources' addresses meet. The groups are the same whichever of the two comes first. */
export function sharedAddresses(ours: readonly Address[], theirs: readonly Address[]): SharedAddresses[] {
  const overlaps = overlapsBetween(ours, theirs);
  const own = new Set(overlaps.map(([address]) => address));
  const others = new Set(overlaps.flatMap(([, touched]) => touched));
  return overlappingGroups([...own, ...others]).map(([first, ...rest]) => ({
    ours: [first, ...rest.filter((address) => own.has(address))],
    theirs: rest.filter((address) => others.has(address)),
  }));
}
