import escape from "escape-html";
import { placeOf, type Report } from "../api/report";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable } from "../util/printable";
import { accountOf, anchorOf, linesOf, TOOL } from "./ci";
import { blockingFirst, withPath } from "./wording";
import { statusOf } from "../findings/causes";

/**
 * Gives a case for each finding, a passing one for each clean resource, and one for the run: Jenkins aborts on none.
 */
export function renderJunit(report: Report): string {
  const { findings, resources, failure } = report;
  const faulty = new Set(findings.map(({ resource, file }) => placeOf({ resource, file })));
  const clean = new Set(resources.map(({ id, file }) => placeOf({ resource: id, file })));
  const account = `<system-out>${escape(accountOf(report).join("\n"))}</system-out>`;
  const error = failure ? `<error message="${escape(printable(failure))}"/>` : "";
  const cases = [
    ...[...groupBy(blockingFirst(report), nameOf).values()].flatMap((same) =>
      // Servers count the cases of one name as one.
      same.map((one, at) => caseOf(one, `${nameOf(one)}${at > 0 ? ` (${at + 1})` : ""}`, report)),
    ),
    ...[...clean].flatMap((place) => (faulty.has(place) ? [] : `<testcase ${namesOf("all rules", place)}/>`)),
    `<testcase ${namesOf("run", "the inputs were checked")}>${error}${account}</testcase>`,
  ];
  const failures = findings.filter((finding) => report.fails(finding)).length;
  const totals = `name="${TOOL}" tests="${cases.length}" failures="${failures}" errors="${failure ? 1 : 0}"`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases.map((one) => `    ${one}`),
    `  </testsuite>`,
    `</testsuites>\n`,
  ].join("\n");
}

/** Jenkins splits `classname` at its last dot, so addresses and file names go into `name`. */
function namesOf(group: string, name: string): string {
  return `classname="${TOOL}.${escape(group)}" name="${escape(name)}"`;
}

const nameOf = (finding: Finding): string => `${placeOf(finding)} [finding ${finding.fingerprint}]`;

function caseOf(finding: Finding, name: string, report: Report): string {
  const text = escape(withPath(finding) + linesOf(report, finding));
  const body = report.fails(finding)
    ? `<failure type="${finding.level}" message="${text}">${text}</failure>`
    : `<system-out>${statusOf(finding)}: ${text}</system-out>`;
  const { file, line } = anchorOf(report, finding);
  return `<testcase ${namesOf(finding.rule, name)} file="${escape(printable(file))}" line="${line}">${body}</testcase>`;
}
