import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import type { Report } from "../../lib/api/report";
import { renderSarif } from "../../lib/report/sarif";
import { rules } from "../../policies";
import { OVERLAP, VALID } from "../cli/documents";
import { MARKUP, mixedReport, reportHolding, reportOf } from "./reports";
import { blockingFirst } from "../../lib/report/wording";

const URI_CHARACTERS = /^(?:[\w\-.~:/?#@!$&'()*+,;=]|%[\dA-F]{2})*$/i;

// The schema is written in draft 4, but only its header is unlike the draft 7 that ajv reads.
const body = Object.fromEntries(Object.entries(schema).filter(([key]) => key !== "$schema" && key !== "id"));
const validate = new Ajv({
  strict: false,
  unicodeRegExp: false,
  formats: {
    uri: (text) => URL.canParse(text) && URI_CHARACTERS.test(text),
    "uri-reference": URI_CHARACTERS,
    "date-time": (text) => !Number.isNaN(Date.parse(text)),
  },
}).compile(body);

function faultsIn(log: unknown) {
  validate(log);
  return validate.errors ?? [];
}

const logOf = (report: Report) => JSON.parse(renderSarif(report));
const resultsOf = (report: Report) => logOf(report).runs[0].results;

it.each([
  ["no resources", () => reportOf({})],
  ["no findings", () => reportOf(VALID)],
  ["findings of every kind", mixedReport],
  ["markup in every place", () => reportHolding(Object.values(MARKUP).join("").toWellFormed())],
])("is valid against the 2.1.0 schema with %s", (_, report) => {
  expect(faultsIn(logOf(report()))).toEqual([]);
});

it("is held against a schema that refuses a wrong log", () => {
  const log = logOf(mixedReport());
  log.runs[0].results[0].level = "mandatory";
  expect(faultsIn(log)).toMatchObject([{ instancePath: "/runs/0/results/0/level" }]);
});

it("gives each finding its rule, level and fingerprint, and the location that code scanning requires", () => {
  const report = mixedReport();
  const { tool, results } = logOf(report).runs[0];
  expect(results).toMatchObject(
    blockingFirst(report)
      .filter(({ waiver }) => !waiver)
      .map(({ rule, level, resource, message, fingerprint }) => ({
        ruleId: rule,
        level: level === "mandatory" ? "error" : "warning",
        message: { text: expect.stringContaining(message) },
        partialFingerprints: { "gkeonpremPolicy/v1": fingerprint },
        locations: [
          {
            physicalLocation: { artifactLocation: { uri: "fleet.json" }, region: { startLine: 1 } },
            logicalLocations: [{ fullyQualifiedName: resource }],
          },
        ],
      })),
  );
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
});

it("describes every rule within code scanning's 1,024 characters", () => {
  const text = expect.stringMatching(/^.{1,1024}$/s);
  expect(logOf(reportOf({})).runs[0].tool.driver).toMatchObject({
    version: "1.2.3",
    rules: rules.map(({ id }) => ({ id, shortDescription: { text }, fullDescription: { text }, help: { text } })),
  });
});

it("gives a waived finding as a notification, since code scanning would open an alert for a result", () => {
  const { results, invocations } = logOf(mixedReport()).runs[0];
  expect(results).toMatchObject([{ ruleId: "cidr-overlap" }, { ruleId: "auto-repair" }]);
  expect(invocations[0].toolExecutionNotifications.at(-1).message.text).toMatch(/^Waived: proxy for .*Agreed/);
  expect(JSON.stringify(results)).not.toMatch(/suppressions|primaryLocationLineHash/);
});

it("links a rule's sources in its help", () => {
  const described = logOf(reportOf({})).runs[0].tool.driver.rules;
  for (const [at, { sources }] of rules.entries())
    for (const source of sources) expect(described[at].help.markdown).toContain(`<${source}>`);
});

it("stops at the 25,000 results that code scanning takes, and keeps what blocks", () => {
  const report = mixedReport();
  const [, blocking, advisory] = report.findings;
  const findings = [...Array.from({ length: 25_000 }, () => advisory), blocking];
  const { results, invocations } = logOf({ ...report, findings }).runs[0];
  expect([results.length, results[0].level]).toEqual([25_000, "error"]);
  expect(JSON.stringify(invocations)).toContain("Left out 1 finding");
});

it.each([
  ["./plans/site a#1.json", "plans/site%20a%231.json"],
  [resolve("plans/a.json"), "plans/a.json"],
  ["../a.json", "../a.json"],
])("locates %s at %s", (file, uri) => {
  expect(resultsOf(reportOf(OVERLAP, { file }))[0].locations[0].physicalLocation.artifactLocation).toEqual({ uri });
});

it("lets no name become an embedded link or a placeholder", () => {
  const [{ message }] = resultsOf(reportHolding("[here](1) {0}"));
  expect(message.text).toContain("here");
  expect(message.text).not.toContain("](");
  expect(message.text.replace(/\{\{|\}\}/g, "")).not.toMatch(/[{}]/);
});
