import { satisfies } from "semver";
import { describe, expect, it } from "vitest";
import { alternativesOf, type Conditions } from "../../lib/google/condition";
import { fieldTable } from "../../lib/google/field-table";
import { knownIssues } from "../../lib/google/known-issues";
import { operations } from "../../lib/google/operations";
import { FEATURES } from "../../lib/google/operations/updates";
import { parseVersionRange } from "../../lib/google/version-range";
import { CLUSTER_FACTS, OWN_FACTS, WIDER_FACTS } from "../../policies/shared/facts";
import { releases } from "../../lib/google/releases";
import { parseVersion } from "../../lib/google/version";

// A misspelt key in a condition never holds, so its row would pass everything in silence.

type Platform = "vmware" | "bare-metal" | undefined;

function isPath(path: string, platform: Platform, kinds: readonly ("admin" | "user" | "pool")[]) {
  const bare = path.replace(/\[\]$/, "");
  const [, beside, rest] = /^(header|companions\[\])\.(.*)/.exec(bare) ?? [];
  if (beside) return fieldTable(beside === "header" ? "header" : "companion").file.byPath.has(rest);
  const tables = (platform ? [platform] : (["vmware", "bare-metal"] as const)).flatMap((one) =>
    kinds.map((kind) => fieldTable(`${one} ${kind}`)),
  );
  return tables.some(({ api, file }) => api.byPath.has(bare) || file.byPath.has(bare));
}

function strayKeysIn(conditions: Conditions, platform: Platform, ofPool = false) {
  return alternativesOf(conditions).flatMap((condition) =>
    Object.entries(condition).flatMap(([key, test]) => {
      const subject = key.replace(/^(?:(?:was|pool|admin|user|changed) )+/, "");
      if (subject === "version") return parseVersionRange(String(test)) ? [] : key;
      if (subject === "operation")
        return [test].flat().every((id) => operations.some((one) => one.id === id)) ? [] : key;
      const isFact =
        subject.startsWith("annotation ") || [CLUSTER_FACTS, OWN_FACTS, WIDER_FACTS].some((facts) => subject in facts);
      return isFact || isPath(subject, platform, ofPool || key.startsWith("pool ") ? ["pool"] : ["admin", "user"])
        ? []
        : key;
    }),
  );
}

describe.each(operations)("the operation $id", ({ platform, kinds, when, at, limits = [], mayChange = [] }) => {
  it("names only fields and facts that exist", () => {
    const places = [at, ...limits.map((one) => one.at ?? at)].map((key) => ({ [key]: "1.30" }));
    const conditions = [when, ...places, ...limits.map((one) => one.when), ...mayChange.map((one) => one.when ?? {})];
    expect(conditions.flatMap((one) => strayKeysIn(one, platform, kinds.includes("pool")))).toEqual([]);
    expect(mayChange.flatMap(({ paths }) => paths).filter((path) => !isPath(path, platform, kinds))).toEqual([]);
  });
});

it("each feature has fields that exist", () => {
  expect(
    Object.values(FEATURES)
      .flat()
      .filter((path) => !isPath(path, "vmware", ["admin", "user"])),
  ).toEqual([]);
});

it.each(knownIssues.rows)(
  "the known issue $platform $id is well formed",
  ({ platform, versions, when, fails, onlyInRoutes, problem }) => {
    expect(parseVersionRange(versions)).toBeDefined();
    expect(strayKeysIn(when ?? {}, platform)).toEqual([]);
    expect(problem).not.toMatch(/\.$/);
    if (onlyInRoutes) expect([when, fails]).toEqual([undefined, undefined]);
    if (fails) expect(when).toBeDefined();
  },
);

it("a range includes just what semver's does", () => {
  const ranges = [
    ...knownIssues.rows.map(({ versions }) => versions),
    ">= 1.28",
    "^1.2",
    "~ 1.30",
    "<=1.30",
    "1",
    "<1.5",
  ];
  const versions = ["0.7.0", "2.0.0", ...releases.rows.flatMap(({ minor }) => [`${minor}.0`, `${minor}.500`])];
  for (const text of ranges.filter((one) => !one.includes("gke")))
    expect(versions.filter((one) => parseVersionRange(text)!.includes(parseVersion(one)!))).toEqual(
      versions.filter((one) => satisfies(one, text)),
    );
});
