import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { statusOf } from "./wording";

/** From this many, findings that differ only in their names and numbers count as one fault too. */
const FEWEST_ALIKE = 4;

export type Repeat = readonly [Finding, ...Finding[]];

/** Groups the findings of one fault that is repeated across items or sites, in the order of their first. */
export function repeatsAmong(findings: readonly Finding[], exactly: boolean): Repeat[] {
  const kindOf = (one: Finding): string => `${statusOf(one)} ${one.rule} ${one.path.replace(/\[[^\]]*\]/g, "")}`;
  const alike = groupBy(findings, (one) => `${kindOf(one)} ${one.message.replace(/"[^"]*"|\S*\d\S*/g, "")}`);
  return [...alike.values()].flatMap((some) =>
    !exactly && some.length >= FEWEST_ALIKE ? [some] : [...groupBy(some, ({ message }) => message).values()],
  );
}

/** Says how many places a repeated fault has, and whether their messages differ. */
export function placesOf(repeat: Repeat): string {
  const differ = repeat.some(({ message }) => message !== repeat[0].message);
  return `${repeat.length} places${differ ? ", each with values of its own; this is the first, and --verbose shows all" : ""}`;
}
