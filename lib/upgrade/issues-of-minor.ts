import type { KnownIssue } from "../google/known-issues/row";
import type { Tables } from "../google/tables";
import { parseVersion, Version } from "../google/version";
import { rangeOf } from "../google/version-range";
import type { Cluster } from "../model/cluster";
import { getOrCreate } from "../util/objects";

interface IssuesOfMinor {
  readonly rows: readonly KnownIssue[];
  /** Each row that a rule reports affects one of these few releases, so asking about them finds all. */
  readonly releases: readonly Version[];
}

const known = new WeakMap<Tables, Map<string, IssuesOfMinor>>();

/** Finds the known issues that some release of a minor has for this kind of cluster. */
export function issuesOfMinor(tables: Tables, { platform, kind }: Cluster, minor: Version): IssuesOfMinor {
  return getOrCreate(
    getOrCreate(known, tables, () => new Map<string, IssuesOfMinor>()),
    `${platform} ${kind} ${minor.series}`,
    () => {
      const releases: Version[] = [];
      const rows = tables.knownIssues.filter((row) => {
        if (row.platform !== platform || (row.kind ?? kind) !== kind) return false;
        const named = (row.versions.match(/[\d.]+(?:-gke\.\d+)?/g) ?? []).flatMap(
          (text) => (text.startsWith(`${minor.series}.`) && parseVersion(text)) || [],
        );
        // A bound such as `>1.35.600` names a release that it leaves out.
        const candidates = [
          ...releases,
          minor,
          ...named,
          ...named.map(({ major, patch }) => new Version(major, minor.minor, patch + 1)),
        ];
        const range = rangeOf(row.versions);
        const release = candidates.find((one) => range.includes(one));
        if (release && !row.onlyInRoutes && !releases.includes(release)) releases.push(release);
        return release !== undefined;
      });
      return { rows, releases };
    },
  );
}
