import { relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { toJson } from "../io/json";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import type { Props } from "../util/objects";
import { printable } from "../util/printable";
import { countsOf, remarksOf, summaryOf, withPath, type Report } from "./report";

export function renderSarif(report: Report): string {
  const { rules, findings, version } = report;
  const notifications = [...remarksOf(report), summaryOf(report)].map((text) => ({
    level: "note",
    message: message(text),
  }));
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "gkeonprem-policy", version, rules: rules.map(descriptorOf) } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results: findings.map((finding) => resultOf(finding, rules)),
        properties: countsOf(report),
      },
    ],
  });
}

function descriptorOf({ id, summary, why, fix, sources, level, basis, severity }: Rule): Props {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: fix },
    helpUri: sources[0],
    defaultConfiguration: { level: level === "mandatory" ? "error" : "warning" },
    properties: { tags: [basis], severity },
  };
}

function resultOf(finding: Finding, rules: readonly Rule[]): Props {
  const { rule, level, resource, file, fingerprint, waiver } = finding;
  return {
    ruleId: rule,
    ruleIndex: rules.findIndex(({ id }) => id === rule),
    level: level === "mandatory" ? "error" : "warning",
    message: message(`${printable(resource)}: ${withPath(finding)}`),
    locations: [
      {
        // A plan says nothing of where a resource stands in the source, and GitHub requires a line.
        physicalLocation: {
          artifactLocation: { uri: uriOf(file ?? "stdin") },
          region: { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 },
        },
        logicalLocations: [{ fullyQualifiedName: resource, kind: "resource" }],
      },
    ],
    partialFingerprints: { "gkeonpremPolicy/v1": fingerprint, primaryLocationLineHash: `${fingerprint}:1` },
    suppressions: waiver && [{ kind: "external", justification: waiver.reason }],
  };
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder. */
function message(text: string): Props {
  return { text: text.replaceAll("](", "\\]\\(").replace(/[{}]/g, "$&$&") };
}

function uriOf(file: string): string {
  const steps = relative(".", file.toWellFormed()).split(sep);
  return steps[0] === ".." ? pathToFileURL(file).href : steps.map(encodeURIComponent).join("/");
}
