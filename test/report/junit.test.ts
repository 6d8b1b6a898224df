import { SaxesParser } from "saxes";
import { expect, it } from "vitest";
import { placeOf, type Report } from "../../lib/api/report";
import { renderJunit } from "../../lib/report/junit";
import { blockingFirst, withPath } from "../../lib/report/wording";
import { VALID } from "../cli/documents";
import { MARKUP, mixedReport, reportHolding, reportOf } from "./reports";

/** The elements in document order. The parser throws on XML that is not well-formed. */
function elementsOf(report: Report) {
  const elements: { name: string; attributes: Record<string, string>; text: string }[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => void elements.push({ name, attributes, text: "" }));
  parser.on("text", (text) => {
    const last = elements.at(-1);
    if (last) last.text += text.trim();
  });
  parser.write(renderJunit(report)).close();
  return { elements, named: (wanted: string) => elements.filter(({ name }) => name === wanted) };
}

it("has a passing case for each resource of a valid fleet, and one for the run", () => {
  const { named } = elementsOf(reportOf(VALID));
  expect(named("testsuite")).toMatchObject([{ attributes: { tests: "7", failures: "0", errors: "0" } }]);
  expect(named("testcase")).toHaveLength(7);
  expect(named("failure")).toEqual([]);
});

it("fails the cases that fail the run, and shows the other findings as output", () => {
  const { named } = elementsOf(mixedReport());
  expect(named("testsuites")).toMatchObject([{ attributes: { tests: "7", failures: "1" } }]);
  expect(named("failure")).toMatchObject([
    { attributes: { type: "mandatory" }, text: expect.stringContaining("192.168.240.0/24") },
  ]);
  expect(named("system-out").map(({ text }) => text.split(" ")[0])).toEqual(["advisory:", "waived:", "Blocked"]);
});

it("has a case when there is no resource, since Jenkins aborts on none", () => {
  expect(elementsOf(reportOf({})).named("testcase")).toHaveLength(1);
});

it("has an error for an input that failed", () => {
  const { named } = elementsOf(reportOf(VALID, { failure: "<failed>" }));
  expect(named("testsuite")).toMatchObject([{ attributes: { errors: "1" } }]);
  expect(named("error")).toMatchObject([{ attributes: { message: "<failed>" } }]);
});

it("follows the level that fails the run", () => {
  const { named } = elementsOf({ ...mixedReport(), fails: ({ waiver }) => !waiver });
  expect(named("testsuite")).toMatchObject([{ attributes: { failures: "2" } }]);
  expect(named("failure")).toHaveLength(2);
});

it.each(Object.entries(MARKUP))("keeps %s as text", (_, text) => {
  const report = reportHolding(text);
  const { elements, named } = elementsOf(report);
  expect(new Set(elements.map(({ name }) => name))).toEqual(
    new Set(["testsuites", "testsuite", "testcase", "failure", "system-out"]),
  );
  expect(
    named("testcase")
      .slice(0, -1)
      .map(({ attributes }) => [attributes.classname, attributes.name.replace(/ \(2\)$/, "")]),
  ).toEqual(
    blockingFirst(report).map((one) => [
      `gkeonprem-policy.${one.rule}`,
      `${placeOf(one)} [finding ${one.fingerprint}]`,
    ]),
  );
  expect(named("failure").map(({ text }) => text)).toEqual(report.findings.filter(report.fails).map(withPath));
});
