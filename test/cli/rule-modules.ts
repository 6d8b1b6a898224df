import type { Rule } from "../../lib";

const KEY = "gkeonpremTestModules";
const held: object[] = [];

/** The source of a module that exports these values. In a source of your own, EXPORTS stands for them. */
export function moduleOf(exported: object, source = "export const { rules, policies } = EXPORTS;"): string {
  // A module in a temporary folder cannot import the library's TypeScript.
  Reflect.set(globalThis, KEY, held);
  return source.replace("EXPORTS", `globalThis.${KEY}[${held.push(exported) - 1}]`);
}

export function releaseModules(): void {
  held.length = 0;
  Reflect.deleteProperty(globalThis, KEY);
}

/** A rule with these checks, which has not been through `defineRule`. */
export function ownRule(checks: Partial<Rule>): Rule {
  const texts = { summary: "Clusters are ours.", why: "We say so.", fix: "Mend it.", sources: [] };
  const kind = { level: "mandatory", severity: "low", basis: "practice" } as const;
  return { id: "own", ...texts, ...kind, options: {}, presets: {}, ...checks };
}
