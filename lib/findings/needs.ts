import type { ConfiguredRule } from "../config/configured-rule";
import { previousOf } from "../model/read";
import { leaves } from "../model/resource";
import { looksAcross, looksAtChanges, type Rule } from "../rule/rule";
import type { DraftFinding } from "./draft";
import { hash } from "./fingerprint";

// A baseline stores what each finding rested on, so that a later run without it does not take the fault for repaired.

export const CHANGE = "change";

/** Gives undefined where the rule needs nothing but the resource. */
export function needsOf(
  configured: ConfiguredRule,
  fleet: ConfiguredRule | undefined,
  draft: DraftFinding,
): string[] | undefined {
  const { rule } = configured;
  if (!looksAtChanges(rule) && !looksAcross(rule) && !canBeStricter(rule)) return undefined;
  const compared = rule.change ? (draft.compared?.models() ?? []) : [];
  const isOfChange = draft.isOfChange ?? compared.some((model) => leaves(model.resource) || previousOf(model));
  return [...(isOfChange ? [CHANGE] : []), ...[settingsOf(configured, fleet) ?? []].flat()];
}

/** Tells whether a config can make the rule find more. */
export function canBeStricter(rule: Rule): boolean {
  return rule.readsAddedRows === true || strictOptionsOf(rule).length > 0;
}

/** Gives a hash of the options that are set and can make the rule find more. */
export function settingsOf({ rule, given }: ConfiguredRule, fleet: ConfiguredRule | undefined): string | undefined {
  const rows = rule.readsAddedRows ? ["knownIssues", "releases"].map((name) => [name, fleet?.given[name]]) : [];
  const set = [...strictOptionsOf(rule).map((name) => [name, given[name]]), ...rows].filter(
    ([, value]) => value !== undefined,
  );
  return set.length > 0 ? `options ${hash(set)}` : undefined;
}

function strictOptionsOf({ options, loosening = [] }: Rule): string[] {
  return Object.keys(options).filter((name) => !loosening.includes(name));
}
