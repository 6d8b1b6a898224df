import { satisfies } from "semver";
import { expect, it } from "vitest";
import { knownIssues } from "../../lib/google/known-issues";
import { parseVersionRange } from "../../lib/google/version-range";
import { releases } from "../../lib/google/releases";
import { parseVersion } from "../../lib/google/version";

it.each(knownIssues.rows)(
  "the known issue $platform $id is well formed",
  ({ versions, when, onChange, withPool, withAdmin, withUser, fails, onlyInRoutes, problem }) => {
    expect(parseVersionRange(versions)).toBeDefined();
    const condition = when ?? onChange ?? withPool ?? withAdmin ?? withUser;
    expect(problem).not.toMatch(/\.$/);
    if (onlyInRoutes) expect([condition, fails]).toEqual([undefined, undefined]);
    if (fails) expect(condition).toBeDefined();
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
