import { getOrCreate } from "../util/objects";
import { builds } from "./builds";
import { knownIssues } from "./known-issues";
import type { KnownIssue } from "./known-issues/row";
import { releases, type Release } from "./releases";
import { parseVersion, type Minor, type Version } from "./version";

type Platform = keyof typeof builds;

export interface AddedPatch {
  /** Left out, both platforms have it. */
  readonly platform?: Platform;
  readonly version: Version;
}

/** Holds Google's releases and known issues for one run: this pack's rows, and those that the config adds. */
export class Tables {
  /** They are in order, and a row of the config has taken the place of ours for the same minor. */
  readonly releases: readonly Release[];
  readonly knownIssues: readonly KnownIssue[];
  /** The data is known to be complete up to this day. */
  readonly asOf: string;
  private readonly versions = new Map<string, readonly Version[]>();

  constructor(
    addedReleases: readonly Release[] = [],
    addedIssues: readonly KnownIssue[] = [],
    private readonly addedPatches: readonly AddedPatch[] = [],
  ) {
    const byMinor = new Map([...releases.rows, ...addedReleases].map((row) => [row.minor, row]));
    this.releases = [...byMinor.values()].sort((a, b) => Number(a.minor.slice(2)) - Number(b.minor.slice(2)));
    this.knownIssues = [...knownIssues.rows, ...addedIssues];
    this.asOf = addedReleases.reduce((latest, { released }) => (released > latest ? released : latest), releases.asOf);
  }

  /** Gives the day by which a version's support had ended. A minor older than the table ended no later than its first row. */
  endOfSupport(version: Version): string | undefined {
    const [oldest] = this.releases;
    if (oldest && version.before(oldest.minor)) return oldest.supportedUntil;
    return this.releases.find(({ minor }) => version.isOn(minor))?.supportedUntil;
  }

  /** Gives the released versions of a minor, oldest first. */
  versionsOf(platform: Platform, { series }: Version): readonly Version[] {
    return getOrCreate(this.versions, `${platform} ${series}`, () => {
      const own = (builds[platform].rows[series as Minor] ?? []).flatMap(
        (one) => parseVersion(`${series}.${one}`) ?? [],
      );
      const added = this.addedPatches.filter((one) => (one.platform ?? platform) === platform);
      return [...own, ...added.flatMap(({ version }) => (version.series === series ? version : []))].sort((a, b) =>
        a.compare(b),
      );
    });
  }

  /** Only our own list is whole, so a patch after its newest may exist. */
  wasNeverReleased(platform: Platform, version: Version): boolean {
    const newest = builds[platform].rows[version.series as Minor]?.at(-1);
    const isIt = ({ patch, build = version.build }: Version): boolean =>
      patch === version.patch && (version.build ?? build) === build;
    return version.patch <= parseInt(newest ?? "-1") && !this.versionsOf(platform, version).some(isIt);
  }

  /** Gives the minors that are supported on a day, oldest first. */
  supportedMinors(day: string): Minor[] {
    return this.releases.flatMap(({ minor, released, supportedUntil = day }) =>
      released <= day && day <= supportedUntil ? minor : [],
    );
  }
}

export const OWN_TABLES = new Tables();
