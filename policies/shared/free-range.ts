import type { Address } from "../../lib/model/address";
import { nearestFreeBlock } from "../../lib/net/free-range";
import type { CandidateEdit } from "../../lib/rule/candidate-edit";

const PREFIXES = Array.from({ length: 17 }, (_, index) => 8 + index);
const ADVISED = { pod: 16, service: 20 };

/**
 * Looks for the nearest free range in place of a pod or service range. It has the advised size, or is wider where the
 * rules refuse that, or narrower where nothing else is free. It is never narrower than `narrowest`.
 */
export function freeRangeFor(range: Address, narrowest = 24): CandidateEdit[] {
  if (range.family !== 4) return [];
  const advised = range.role === "pod range" ? ADVISED.pod : ADVISED.service;
  const sizes = [...PREFIXES.filter((one) => one <= advised).reverse(), ...PREFIXES.filter((one) => one > advised)];
  return [
    {
      field: range,
      because: "which nothing declared in this site touches",
      *search(taken, within) {
        for (const size of sizes.filter((one) => one <= narrowest)) {
          const block = nearestFreeBlock(range.first, size, taken, within);
          if (block) yield block;
        }
      },
    },
  ];
}
