import { quote } from "../util/printable";
import type { CheckResult } from "./batch";
import type { Setup } from "../config/setup";

/** Says which admin clusters were joined to a checked site and are nowhere in sight: misspelt, or in another stack. */
export function notesOnSites(setups: readonly Setup[], result: CheckResult): string[] {
  const lists = setups.flatMap(({ rule, level, options }) =>
    level !== "disabled" && options ? (rule.fleet?.(options).sites ?? []) : [],
  );
  if (lists.length === 0) return [];
  const seen = new Set(result.sites().flatMap(({ names }) => names));
  const joined = new Set(lists.filter((names) => names.some((name) => seen.has(name))).flat());
  return [...joined]
    .filter((name) => !seen.has(name))
    .map((name) => `The option sites names ${quote(name)}, which is not in sight, so its addresses were not compared.`);
}
