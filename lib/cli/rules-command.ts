import { readConfigs, resolveConfigs } from "../api/configs";
import { STDIO } from "../api/input-files";
import { rulesInEffect } from "../api/report-data";
import { optionSchemas } from "../config/configured-rule";
import type { Rule } from "../rule/rule";
import { groupBy, textAt } from "../util/objects";
import { printable } from "../util/printable";
import { EXIT, type ConfigFlags, type Invocation } from "./invocation";

export function rulesCommand(invocation: Invocation, id: string | undefined, flags: ConfigFlags): number {
  const { files, out, rules } = invocation;
  const configs = readConfigs(files, invocation, flags.config);
  const settings = resolveConfigs(invocation, configs, flags.profile);
  const inEffect = new Map(rulesInEffect(settings).map((one) => [one.id, one]));
  const enforced = (rule: Rule): Enforced => {
    const { level = rule.level, options = {} } = inEffect.get(rule.id) ?? {};
    const shown = Object.entries(configs.size > 0 ? options : {});
    return { ...rule, level, inEffect: shown.map(([name, value]) => printable(`${name}: ${JSON.stringify(value)}`)) };
  };
  out.write(STDIO, id === undefined ? listRules(rules.listed.map(enforced)) : explain(enforced(rules.byId(id))));
  return EXIT.passed;
}

/** This is a rule at the level that the config gives it, with a line for each of its options there. */
type Enforced = Rule & { readonly inEffect: readonly string[] };

function listRules(rules: readonly Enforced[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const entryOf = ({ id, level, summary, inEffect }: Enforced): string =>
    [`  ${id.padEnd(width)}  ${level.padEnd(9)}  ${summary}`, ...inEffect.map((line) => `      ${line}`), ""].join(
      "\n",
    );
  const topics = [...groupBy(rules, ({ topic = "own" }) => topic)];
  return topics.map(([topic, ofTopic]) => `${topic}\n${ofTopic.map(entryOf).join("")}`).join("\n");
}

function explain(rule: Enforced): string {
  const { id, level, basis, severity, summary, finds = [], why, fix, sources, inEffect } = rule;
  const options = Object.entries(optionSchemas(rule)).map(([name, schema]) => {
    const fallback = "default" in schema ? ` Default: ${JSON.stringify(schema.default)}` : "";
    return `${name}: ${textAt(schema.description) ?? ""}${fallback}`;
  });
  const sections = Object.entries({
    Finds: finds,
    Why: [why],
    Fix: [fix],
    Options: options,
    "In effect": inEffect,
    Sources: sources,
  })
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `\n${title}\n${lines.map((line) => `  ${line}\n`).join("")}`);
  return `${id} (${level}, ${basis}, ${severity} severity)\n${summary}\n${sections.join("")}`;
}
