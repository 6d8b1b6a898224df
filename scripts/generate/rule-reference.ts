import { inspect } from "node:util";
import { optionSchemas } from "../../lib/config/configured-rule";
import { withPath } from "../../lib/report/wording";
import { looksAcross, type Rule } from "../../lib/rule/rule";
import type { Example, Scenario } from "../../lib/rule/example";
import { exampleCases, runRule, TEST_CLOCK } from "../../lib/testing";
import { groupBy, textAt, type Props } from "../../lib/util/objects";

const TOPICS: Record<string, string> = {
  core: "Core",
  network: "Network and addresses",
  "load-balancers": "Load balancers",
  capacity: "Capacity and availability",
  versions: "Versions",
  identity: "Identity and security",
  files: "Files of bmctl and gkectl",
  fields: "Every field",
  changes: "Changes",
};
const LEVELS = { mandatory: "blocks", advisory: "warns", disabled: "off" };

const INTRODUCTION = `<!-- Generated from the rules by \`npm run generate\`. -->

# Rule reference

A rule covers every resource that has its field, on both platforms and through every provider. A **platform** rule finds what Google, Kubernetes or the provider refuses, or what breaks the cluster. A **practice** rule finds what works but is unwise in production. Every rule also takes [\`waivers\`](configuration.md#waivers). See [what the rules cannot see](limits.md).

Each example is a set of changes to the [valid samples](testing-rules.md#samples), and runs as a test with the clock at ${TEST_CLOCK.slice(0, 10)}.`;

export function ruleReference(rules: readonly Rule[]): string {
  const topics = [...groupBy(rules, ({ topic = "" }) => TOPICS[topic] ?? topic)];
  const index = topics.flatMap(([topic, ofTopic]) => [
    `| **${topic}** | | | |`,
    ...ofTopic.map(
      ({ id, level, basis, summary }) => `| [\`${id}\`](#${id}) | ${LEVELS[level]} | ${basis} | ${summary} |`,
    ),
  ]);
  const table = ["| Rule | Default | Basis | Holds that |", "| --- | --- | --- | --- |", ...index].join("\n");
  const sections = topics.flatMap(([topic, ofTopic]) => [`## ${topic}`, ...ofTopic.flatMap(sectionOf)]);
  return `${[INTRODUCTION, table, ...sections].join("\n\n")}\n`;
}

function sectionOf(rule: Rule): string[] {
  const { id, summary, finds, why, fix, level, basis, severity, sources, example } = rule;
  const facts = [`Default: **${level}**`, `basis: ${basis}`, `severity: ${severity}`];
  if (looksAcross(rule)) facts.push("looks across resources");
  if (rule.change) facts.push("compares with the previous state");
  const options = Object.entries(optionSchemas(rule))
    .filter(([name]) => name !== "waivers")
    .map(
      ([name, schema]) =>
        `| \`${name}\` | ${defaultOf(schema)} | ${textAt(schema.description)?.replaceAll("*", "\\*")} |`,
    );
  return [
    `### ${id}`,
    summary,
    `${facts.join("; ")}.`,
    finds && `It finds:\n\n${finds.map((one) => `- ${one}`).join("\n")}`,
    `**Why.** ${why}`,
    `**Fix.** ${fix}`,
    options.length > 0 && ["| Option | Default | Meaning |", "| --- | --- | --- |", ...options].join("\n"),
    example && exampleOf(rule, example),
    `Sources: ${sources.map((url) => `[${titleOf(url)}](${url})`).join(", ")}.`,
  ].filter((part) => typeof part === "string");
}

function defaultOf(schema: Props): string {
  return "default" in schema ? `\`${JSON.stringify(schema.default)}\`` : "none";
}

function titleOf(url: string): string {
  const page = url
    .split("/")
    .filter(Boolean)
    .slice(url.endsWith("/create") ? -2 : -1)
    .join("/");
  const platform = /\/(vmware|bare-metal)\/docs\//.exec(url)?.[1];
  return platform ? `${platform}: ${page}` : page;
}

function exampleOf(rule: Rule, example: Example): string {
  const { options, passingOptions, before, fate, passingFate = fate, fails, passes } = example;
  const [failing] = exampleCases(example).invalid;
  const findings = failing ? runRule(rule, failing).findings.map((finding) => `// ${withPath(finding)}`) : [];
  const lines = [
    ...(options ? [`options: ${code(options)}`, ""] : []),
    ...(before ? ["// Before", ...scenario(before), ""] : []),
    ...[`// Fails${fate ? ` when ${fate}` : ""}`, ...scenario(fails), ...findings, ""],
    ...[
      `// Passes${passingFate ? ` when ${passingFate}` : ""}`,
      ...(passingOptions ? [`options: ${code(passingOptions)}`] : []),
      ...scenario(passes),
    ],
  ];
  return `\`\`\`js\n${lines.join("\n")}\n\`\`\``;
}

function scenario(resources: Scenario): string[] {
  return Object.entries(resources).map(([name, changes]) => `${name}: ${code(changes)}`);
}

function code(value: unknown): string {
  return inspect(value, { depth: Infinity, breakLength: 100, compact: 6 }).replace(/Symbol\([^)]*\)/g, "unknown");
}
