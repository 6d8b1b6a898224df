import Range from "semver/classes/range";
import validRange from "semver/ranges/valid";
import { getOrCreate } from "../util/objects";
import type { Version } from "./version";

/** This is a semver range that reads `-gke.N` as a build, not as a prerelease. */
export class VersionRange {
  /** It is parsed on first use, since most rows of a table concern no version of the run. */
  private range: Range | undefined;
  /** A fleet has many clusters on few versions. */
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly text: string) {}

  /** The build counts only against a bound that names one: `>=1.34.0` takes every build of 1.34.0. */
  includes(version: Version): boolean {
    const withBuild = version.toString();
    return getOrCreate(this.verdicts, withBuild, () =>
      (this.range ??= new Range(this.text)).set.some((bounds) =>
        bounds.every((bound) => bound.test(bound.value.includes("-gke.") ? withBuild : version.release)),
      ),
    );
  }

  toString(): string {
    return this.text;
  }
}

export function parseVersionRange(text: string): VersionRange | undefined {
  return text.trim() !== "" && validRange(text) !== null ? new VersionRange(text) : undefined;
}
