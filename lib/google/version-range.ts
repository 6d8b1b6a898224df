import Range from "semver/classes/range";
import validRange from "semver/ranges/valid";
import { getOrCreate } from "../util/objects";
import type { Version } from "./version";

/** This is a semver range that reads `-gke.N` as a build, not as a prerelease. */
export class VersionRange {
  /** Each part between two `||` is parsed on first use. */
  private readonly parts = new Map<string, Range>();
  /** A fleet has many clusters on few versions. */
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly text: string) {}

  /** The build counts only against a bound that names one: `>=1.34.0` takes every build of 1.34.0. */
  includes(version: Version): boolean {
    const withBuild = version.toString();
    return getOrCreate(this.verdicts, withBuild, () =>
      this.text
        .split("||")
        .some(
          (part) =>
            !endsBefore(part.trim(), version) &&
            getOrCreate(this.parts, part, () => new Range(part)).set.some((bounds) =>
              bounds.every((bound) => bound.test(bound.value.includes("-gke.") ? withBuild : version.release)),
            ),
        ),
    );
  }

  toString(): string {
    return this.text;
  }
}

/** Most known issues end on an earlier minor, and parsing them all would be a tenth of a small run. */
function endsBefore(part: string, { major, minor }: Version): boolean {
  const [, last] = /(?:^|[\d-] )(?:<=?)?1\.(\d+)\S*$/.exec(part) ?? [];
  return major === 1 && Number(last) < minor;
}

export function parseVersionRange(text: string): VersionRange | undefined {
  return text.trim() !== "" && validRange(text) !== null ? new VersionRange(text) : undefined;
}

const ranges = new Map<string, VersionRange>();

/** Gives one object for each text of a table, so that its verdicts are kept. */
export function rangeOf(text: string): VersionRange {
  return getOrCreate(ranges, text, () => new VersionRange(text));
}
