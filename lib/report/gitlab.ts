import type { Report } from "../api/report";
import { toJson } from "../io/json";
import type { Finding, Location } from "../rule/finding";
import { sha256 } from "../util/hash";
import type { Props } from "../util/objects";
import { accountOf, anchorOf, descriptionOf, TOOL } from "./ci";
import { blockingFirst } from "./wording";

/** Gives a Code Quality report. It is a bare list, so the outcome is its last entry. */
export function renderGitlab(report: Report): string {
  const issues = blockingFirst(report).map((finding) => ({
    check_name: finding.rule,
    description: descriptionOf(report, finding),
    severity: severityOf(report, finding),
    // GitLab shows one entry for each fingerprint, and two workspaces of one module may share ours.
    fingerprint: hashOf(finding.fingerprint, finding.resource, report.inRepository(finding.file ?? "stdin")),
    location: locationOf(anchorOf(report, finding)),
  }));
  const outcome = {
    check_name: TOOL,
    description: accountOf(report).join(" "),
    severity: report.failure ? "blocker" : "info",
    // The same from run to run, or every merge request would list it as new.
    fingerprint: hashOf(TOOL, report.failure ?? ""),
    location: locationOf(anchorOf(report, { file: report.inputs[0] })),
  };
  return toJson([...issues, outcome]);
}

function severityOf(report: Report, finding: Finding): string {
  if (report.fails(finding)) return "blocker";
  return finding.waiver ? "info" : finding.level === "mandatory" ? "major" : "minor";
}

function locationOf({ file, line }: Location): Props {
  return { path: file, lines: { begin: line } };
}

function hashOf(...parts: string[]): string {
  return sha256(JSON.stringify(parts));
}
