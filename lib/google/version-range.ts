import Range from "semver/classes/range";
import validRange from "semver/ranges/valid";
import { getOrCreate } from "../util/objects";
import { parseVersion, type Version } from "./version";

/** This is a semver range that reads `-gke.N` as a build, not as a prerelease. */
export class VersionRange {
  /** Each part between two `||` is parsed on first use. */
  private readonly parts = new Map<string, Range>();
  /** A fleet has many clusters on few versions. */
  private readonly verdicts = new Map<string, boolean>();

  private readonly text: string;

  /** Semver would read `1.35.0-1.35.700` as one version with a tag. */
  constructor(text: string) {
    this.text = text.replace(/(?<=[\dx*]) ?[-\u2013] ?(?=v?\d+\.[\dx*])/g, " - ");
  }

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

/** Gives undefined for a text that is no range, and for a range with a part that no release could be in. */
export function parseVersionRange(text: string): VersionRange | undefined {
  const range = new VersionRange(text);
  const parts = range.toString().split("||");
  return parts.every((part) => part.trim() !== "" && validRange(part) !== null && canMatch(part)) ? range : undefined;
}

/** If any release is in a range, then one that is at or just past one of its bounds is. */
function canMatch(part: string): boolean {
  const near = new Range(part).set.flat().flatMap(({ value, semver }) => {
    if (value === "") return [];
    const { major, minor, patch, prerelease } = semver;
    const build = prerelease[0] === "gke" ? Number(prerelease[1]) : 0;
    return [patch, patch + 1].flatMap((one) =>
      [build, build + 1].map((next) => `${major}.${minor}.${one}-gke.${next}`),
    );
  });
  const range = new VersionRange(part);
  return [...near, "1.0.0", "1.28.0"].map(parseVersion).some((one) => one && one.major > 0 && range.includes(one));
}

const ranges = new Map<string, VersionRange>();

/** Gives one object for each text of a table, so that its verdicts are kept. */
export function rangeOf(text: string): VersionRange {
  return getOrCreate(ranges, text, () => new VersionRange(text));
}
