import { expect, it } from "vitest";
import { withBaseline } from "../../lib/findings/baseline";
import { groupByStatus } from "../../lib/changes/status";
import { writeInventory } from "../../lib/inventory/write";
import { formats } from "../../lib/report/formats";
import type { Report } from "../../lib/api/report";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";
import { isObject, objectAt } from "../../lib/util/objects";
import { rules } from "../../policies";
import { exportOf, secret } from "../cli/documents";
import { reportOf, reportOn } from "./reports";

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function replacing(value: unknown, text: string, by: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => replacing(item, text, by));
  if (!isObject(value)) return value === text ? by : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replacing(item, text, by)]));
}

/** All that the command can print or store. */
function outputOf(report: Report): string {
  const now = new Date(TEST_CLOCK);
  const { findings, behind, resources } = report;
  const stored = [
    writeInventory(groupByStatus(resources).live, now),
    withBaseline(rules, {}, { config: {}, profile: "production", now, findings, behind }),
  ];
  return [...Object.values(formats).map((render) => render(report)), JSON.stringify(stored)].join("\n");
}

const ALWAYS_PRINTED = outputOf(reportOf({}));
const examples = rules.flatMap(({ id, example }) =>
  example && !example.before && !example.fate ? [[id, example] as const] : [],
);

it.each(examples)("withholds each text of the example that fails %s, when that text is a secret", (id, example) => {
  const config = { [id]: { enforcementLevel: "mandatory", ...example.options } };
  // A resource's name in the program is never secret, so here it is unlike its cloud name.
  const resources = resourcesOf(example.fails).map((one, at) => ({
    ...one,
    id: `urn:pulumi:a::b::${one.type}::r${at}`,
  }));
  const changed = (text: string, by: unknown) =>
    exportOf(resources.map((one) => ({ ...one, props: objectAt(replacing(one.props, text, by)) })));
  const isOnlyThere = (text: string) => !(JSON.stringify([changed(text, ""), config]) + ALWAYS_PRINTED).includes(text);
  const texts = [...new Set(resources.flatMap(({ props }) => textsIn(props)))].filter(isOnlyThere);

  expect(texts).not.toEqual([]);
  expect(texts.filter((text) => outputOf(reportOn(changed(text, secret(text)), { config })).includes(text))).toEqual(
    [],
  );
});
