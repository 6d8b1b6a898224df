import type { Address } from "../../lib/model/address";
import { nearestPrivateBlock } from "../../lib/net/free-range";
import type { CandidateEdit } from "../../lib/rule/candidate-edit";

const PREFIXES = Array.from({ length: 17 }, (_, index) => 8 + index);

/**
 * Gives the nearest free private range in place of a pod or service range: of its size, or else wider, or else
 * narrower.
 */
export function freeRangeFor(range: Address, prefix = range.prefix): CandidateEdit[] {
  if (range.family !== 4 || prefix === undefined) return [];
  // A rule that asks for a wider range refuses the narrower ones.
  const narrower = prefix < (range.prefix ?? prefix) ? [] : PREFIXES.filter((one) => one > prefix);
  const sizes = [...PREFIXES.filter((one) => one <= prefix).reverse(), ...narrower];
  const candidate: CandidateEdit = {
    field: range,
    because: "which nothing declared in this site touches",
    *search(taken) {
      for (const size of sizes) {
        const block = nearestPrivateBlock(range.first, size, taken);
        if (block) yield block;
      }
    },
  };
  return [candidate];
}
