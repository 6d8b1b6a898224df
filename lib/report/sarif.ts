import { countsOf, placeOf, verdictOf, type Report } from "../api/report";
import { toJson } from "../io/json";
import type { Finding, Location } from "../rule/finding";
import type { Rule } from "../rule/rule";
import type { Props } from "../util/objects";
import { printable } from "../util/printable";
import { count } from "../util/words";
import { accountOf, anchorOf, descriptionOf, TOOL } from "./ci";
import { blockingFirst, withPath } from "./wording";

/** GitHub refuses a log with more results, and keeps no more locations of one. */
const [MOST_RESULTS, MOST_RELATED] = [25_000, 100];

export function renderSarif(report: Report): string {
  const { rules, findings, version, failure } = report;
  // GitHub ignores `suppressions`, and would open an alert for a waived result.
  const open = blockingFirst(report).filter(({ waiver }) => !waiver);
  const over = open.length - MOST_RESULTS;
  const notifications = [
    ...accountOf(report),
    ...(over > 0 ? [`Left out ${count(over, "finding")}, which the other formats list.`] : []),
    ...findings.flatMap((one) => (one.waiver ? `Waived: ${one.rule} for ${descriptionOf(report, one)}` : [])),
  ].map((text) => ({ level: "note", message: message(text) }));
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: TOOL, version, rules: rules.map(descriptorOf) } },
        invocations: [{ executionSuccessful: !failure, toolExecutionNotifications: notifications }],
        results: open.slice(0, MOST_RESULTS).map((finding) => resultOf(finding, report)),
        properties: { verdict: verdictOf(report), ...countsOf(report) },
      },
    ],
  });
}

/** GitHub shows `help.markdown` and `tags`, but neither `helpUri` nor `severity`. */
function descriptorOf({ id, summary, why, fix, sources, level, basis, severity }: Rule): Props {
  const links = sources.map((source) => `- <${source}>`).join("\n");
  const prose = `${why}\n\n**Fix:** ${fix}`.replace(/`[^`]*`|</g, (match) => (match === "<" ? "&lt;" : match));
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: fix, markdown: `${prose}\n\n${links}`.trim() },
    helpUri: sources[0],
    defaultConfiguration: { level: level === "mandatory" ? "error" : "warning" },
    properties: { tags: [basis, `${severity} severity`], severity },
  };
}

function resultOf(finding: Finding, report: Report): Props {
  const { rule, level, resource, fingerprint } = finding;
  const related = finding.related.filter(({ location, file }) => location ?? file).slice(0, MOST_RELATED);
  return {
    ruleId: rule,
    ruleIndex: report.rules.findIndex(({ id }) => id === rule),
    level: level === "mandatory" ? "error" : "warning",
    message: message(`${placeOf(finding)}: ${withPath(finding)} [finding ${fingerprint}]`),
    locations: [
      {
        physicalLocation: physical(anchorOf(report, finding)),
        logicalLocations: [{ fullyQualifiedName: resource, kind: "resource" }],
      },
    ],
    relatedLocations: related.map((one, index) => ({
      id: index + 1,
      physicalLocation: physical(anchorOf(report, one)),
      message: message(printable(`${one.resource} ${one.path}`.trim())),
    })),
    // `primaryLocationLineHash` is left to the upload, which warns of any that is not its own.
    partialFingerprints: { "gkeonpremPolicy/v1": fingerprint },
  };
}

function physical({ file, line, column }: Location): Props {
  return {
    artifactLocation: { uri: file.toWellFormed().split("/").map(encodeURIComponent).join("/") },
    region: { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 },
  };
}

/** In a SARIF message `[text](target)` is a link and `{0}` a placeholder. */
function message(text: string): Props {
  return { text: text.replaceAll("](", "\\]\\(").replace(/[{}]/g, "$&$&") };
}
