import { InputError } from "../io/input-error";
import { resourceTypes } from "../model/resource-types";
import { didYouMean, nearest } from "../util/nearest";
import { isObject } from "../util/objects";
import { quote } from "../util/printable";
import type { Checks, Rule } from "./rule";

/** Says of each check what it needs beside its resource, and whether it is only about one kind. */
export const CHECKS: Record<
  keyof Checks<never>,
  { needs?: "others" | "change"; only?: "cluster" | "pool" | "advice" }
> = {
  resource: {},
  cluster: { only: "cluster" },
  pool: { only: "pool" },
  poolOf: { needs: "others" },
  userOf: { needs: "others", only: "cluster" },
  clash: { needs: "others" },
  totals: { needs: "others" },
  finalTotals: { needs: "others" },
  change: { needs: "change" },
  creation: { needs: "change" },
  deletion: { needs: "change" },
  named: { needs: "others" },
  addressSpace: { only: "advice" },
};
const NAMES = Object.keys(CHECKS);

function functionsOf(rule: object): [string, object][] {
  return Object.entries(rule).filter((entry): entry is [string, object] => typeof entry[1] === "function");
}

/** Gives the functions of a rule that the engine never calls. */
export function strayFunctionsOf(rule: Rule): string[] {
  return functionsOf(rule).flatMap(([key]) => (NAMES.includes(key) ? [] : key));
}

/** Throws for a rule that would pass everything, or some things, in silence. */
export function refuseIfMiswritten(rule: Rule): void {
  const refuse = (fault: string): never => {
    throw new InputError(`the rule ${quote(rule.id)} ${fault}`);
  };
  if (!isObject(rule) || typeof rule.id !== "string" || !isObject(rule.options))
    throw new InputError(`${quote(rule)} is no rule; make each with defineRule`);
  if (!["mandatory", "advisory", "disabled", "remediate"].includes(rule.level))
    refuse(`has the level ${quote(rule.level)}, which is none`);
  const platform = rule.only?.platform;
  if (platform !== undefined && !resourceTypes.some((type) => type.platform === platform))
    refuse(`is only for the platform ${quote(platform)}, which is neither "vmware" nor "bare-metal"`);
  const misspelt = strayFunctionsOf(rule).find((key) => nearest(key, NAMES));
  if (misspelt) refuse(`has ${quote(misspelt)}, which is no check${didYouMean(misspelt, NAMES)}`);
  const checks = functionsOf(rule).filter(([key]) => NAMES.includes(key));
  // The engine itself makes the findings of `not-checked`.
  if (checks.length === 0 && !rule.isRequired) refuse(`has no check; give it one of ${NAMES.slice(0, -2).join(", ")}`);
  for (const [key, check] of checks) {
    if (Symbol.toStringTag in check)
      refuse(`has an async or generator ${key} check, whose findings would come too late`);
  }
}

const trusted = new WeakSet<object>();

/** Marks this pack's own checks, which its tests hold to what is otherwise guarded at run time. */
export function trust<T extends Rule>(rule: T): T {
  for (const [, check] of functionsOf(rule)) trusted.add(check);
  return rule;
}

export function isTrusted(rule: Rule): boolean {
  return functionsOf(rule).every(([, check]) => trusted.has(check));
}
