import escape from "escape-html";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { placeOf, remarksOf, summaryOf, withPath, type Report } from "./report";

/** One test case for each finding, and a passing one for each resource that has none. */
export function renderJunit(report: Report): string {
  const byPlace = groupBy(report.findings, placeOf);
  const places = new Set([
    ...report.resources.map(({ id, file }) => placeOf({ resource: id, file })),
    ...byPlace.keys(),
  ]);
  const cases = [...places].flatMap(
    (place) =>
      byPlace.get(place)?.map((finding) => caseOf(place, finding, report)) ??
      `<testcase classname="${escape(place)}" name="all rules"/>`,
  );
  const failures = report.findings.filter((finding) => report.fails(finding)).length;
  const totals = `name="gkeonprem-policy" tests="${cases.length}" failures="${failures}" errors="0"`;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases.map((one) => `    ${one}`),
    `    <system-out>${escape([...remarksOf(report), summaryOf(report)].join("\n"))}</system-out>`,
    `  </testsuite>`,
    `</testsuites>\n`,
  ].join("\n");
}

function caseOf(place: string, finding: Finding, report: Report): string {
  const text = escape(withPath(finding));
  const body = report.fails(finding)
    ? `<failure type="${finding.level}" message="${text}">${text}</failure>`
    : `<system-out>${finding.level}: ${text}</system-out>`;
  return `<testcase classname="${escape(place)}" name="${finding.rule} [finding ${finding.fingerprint}]">${body}</testcase>`;
}
