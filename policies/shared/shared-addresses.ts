import type { Address } from "../../lib/model/address";
import { overlappingGroups, touching } from "../../lib/net/overlaps";

export interface SharedAddresses {
  readonly ours: [Address, ...Address[]];
  readonly theirs: Address[];
}

/** Says where two resources' addresses meet. The groups are the same whichever of the two comes first. */
export function sharedAddresses(ours: readonly Address[], theirs: readonly Address[]): SharedAddresses[] {
  const [own, others] = [new Set(touching(ours, theirs)), new Set(touching(theirs, ours))];
  const groups = overlappingGroups([...own, ...others]);
  const isNodes = (group: Address[]): boolean => group.every(({ role }) => role === "node");
  const nodes = fewOrOne(groups.filter(isNodes));
  return [...groups.filter((group) => !isNodes(group)), ...nodes].map(([first, ...rest]) => ({
    ours: [first, ...rest.filter((address) => own.has(address))],
    theirs: rest.filter((address) => others.has(address)),
  }));
}

/** More than a few repeats have one cause, such as a copied list, and make one finding. */
export function fewOrOne<T>(groups: [T, ...T[]][]): [T, ...T[]][] {
  return groups.length > 3 ? [groups.flat() as [T, ...T[]]] : groups;
}
