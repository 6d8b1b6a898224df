import { optionSchemas } from "../config/setup";
import { runsInPulumi, type Rule } from "../rule/rule";
import { groupBy, textAt } from "../util/objects";
import { STDIO } from "./files";
import { EXIT, type Invocation } from "./invocation";

export function rulesCommand({ files, rules }: Invocation, id: string | undefined): number {
  files.write(STDIO, id === undefined ? listRules(rules.listed) : explain(rules.byId(id)));
  return EXIT.passed;
}

function listRules(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const topics = [...groupBy(rules, ({ topic = "own" }) => topic)].map(([topic, ofTopic]) => {
    const lines = ofTopic.map(({ id, level, summary }) => `  ${id.padEnd(width)}  ${level.padEnd(9)}  ${summary}\n`);
    return `${topic}\n${lines.join("")}`;
  });
  return topics.join("\n");
}

function explain(rule: Rule): string {
  const { id, level, basis, severity, summary, finds = [], why, fix, sources } = rule;
  const options = Object.entries(optionSchemas(rule)).map(([name, schema]) => {
    const fallback = "default" in schema ? ` Default: ${JSON.stringify(schema.default)}` : "";
    return `${name}: ${textAt(schema.description) ?? ""}${fallback}`;
  });
  const sections = Object.entries({ Finds: finds, Why: [why], Fix: [fix], Options: options, Sources: sources })
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `\n${title}\n${lines.map((line) => `  ${line}\n`).join("")}`);
  const where = runsInPulumi(rule) ? "" : ", needs a plan or a preview and so runs in `check` only";
  return `${id} (${level}, ${basis}, ${severity} severity${where})\n${summary}\n${sections.join("")}`;
}
