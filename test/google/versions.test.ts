import fc from "fast-check";
import { expect, it } from "vitest";
import { knownIssues } from "../../lib/google/known-issues";
import { releases } from "../../lib/google/releases";
import { parseVersion } from "../../lib/google/version";
import { parseVersionRange } from "../../lib/google/version-range";
import { holds } from "../seeded";

/** The oracle: every release, in the order in which they came. */
const MINORS = [12, 13, 14, 15, 16, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 100];
const RELEASES = MINORS.flatMap((minor) =>
  [0, 2, 100, 900, 1000].map((patch) => ({ minor, text: `1.${minor}.${patch}` })),
);
const release = fc.record({ at: fc.nat(RELEASES.length - 1), build: fc.constantFrom("", "-gke.9", "-gke.1930") });
const versionOf = ({ at, build }: { at: number; build: string }) => parseVersion(RELEASES[at].text + build)!;

it("orders versions as their releases came, whatever the build", () => {
  holds(fc.tuple(release, release), ([a, b]) => {
    expect(Math.sign(versionOf(a).compare(versionOf(b)))).toBe(Math.sign(a.at - b.at));
    expect(parseVersionRange(`>=${RELEASES[b.at].text}`)!.includes(versionOf(a))).toBe(a.at >= b.at);
    expect(parseVersionRange(`<${RELEASES[b.at].text}`)!.includes(versionOf(a))).toBe(a.at < b.at);
  });
});

it("counts minors by position, so that 1.28 follows 1.16", () => {
  const released = release.filter(({ at }) => RELEASES[at].minor < 100);
  holds(fc.tuple(released, released), ([a, b]) => {
    const [first, second] = [a, b].map(({ at }) => MINORS.indexOf(RELEASES[at].minor));
    expect(versionOf(a).minorsAheadOf(versionOf(b))).toBe(first - second);
  });
});

it("counts a build only against a bound that names one", () => {
  const includes = (range: string, version: string) => parseVersionRange(range)!.includes(parseVersion(version)!);
  expect(includes("1.33.600", "1.33.600-gke.39")).toBe(true);
  expect(includes("1.33.600-gke.39", "1.33.600-gke.40")).toBe(false);
  expect(includes(">=1.33.600-gke.40", "1.33.600-gke.39")).toBe(false);
  expect(includes(">=1.33.600-gke.40", "1.33.600-gke.100")).toBe(true);
  expect(includes("~1.34", "1.35.0-gke.525")).toBe(false);
});

it.each(["1.35", "v1.35.0", "1.35.0-gke", "1.35.0-rc.1", "1.035.0", "1.17.0", "1.27.900", "1.35.0 ", "latest"])(
  "refuses %j",
  (text) => {
    expect(parseVersion(text)).toBeUndefined();
  },
);

it("has data tables that are dated, sourced and well-formed", () => {
  for (const { asOf, sources } of [releases, knownIssues]) {
    expect(asOf).toMatch(/^\d{4}-\d\d-\d\d$/);
    expect(sources.length).toBeGreaterThan(0);
  }
  const days = releases.rows.map(({ released }) => released);
  expect(days).toEqual(days.toSorted());
  for (const { released, supportedUntil = "9999" } of releases.rows) expect(supportedUntil > released).toBe(true);
  for (const { versions } of knownIssues.rows) expect(parseVersionRange(versions), versions).toBeDefined();
});
