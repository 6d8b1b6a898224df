import { matchOf } from "../../lib/changes/facts";
import { ALWAYS, type Conditions } from "../../lib/google/condition";
import type { KnownIssue } from "../../lib/google/known-issues/row";
import type { Tables } from "../../lib/google/tables";
import { rangeOf } from "../../lib/google/version-range";
import type { Cluster } from "../../lib/model/cluster";
import { label } from "../../lib/model/naming";
import { previousOf, type Model } from "../../lib/model/read";
import type { Checks, Context } from "../../lib/rule/rule";
import { getOrCreate } from "../../lib/util/objects";
import { ifStale } from "./stale";

/** Gives the checks of a rule that reports some of the known issues. */
export function issueChecks(isOwn: (issue: KnownIssue) => boolean): Checks<unknown> {
  // A fleet has many clusters on few versions.
  const byRelease = new WeakMap<Tables, Map<string, KnownIssue[]>>();
  const check = (key: keyof Conditions, cluster: Cluster, other: Model, { report, tables }: Context<unknown>): void => {
    const { platform, kind, resource } = cluster;
    const version = cluster.version.known;
    if (!version) return;
    const ofTables = getOrCreate(byRelease, tables, () => new Map<string, KnownIssue[]>());
    const issues = getOrCreate(ofTables, `${platform} ${kind} ${version} ${key}`, () =>
      tables.knownIssues.filter(
        (one) =>
          isOwn(one) &&
          conditionOf(one, key) &&
          one.platform === platform &&
          (one.kind ?? kind) === kind &&
          rangeOf(one.versions).includes(version),
      ),
    );
    for (const issue of issues) {
      const match = matchOf(key, conditionOf(issue, key), cluster, other);
      if (!match) continue;
      const { id, versions, problem, workaround, link, fails, isAdded } = issue;
      const [field = cluster.version] = match.fields;
      const whose = field.resource === resource ? "" : `, the version of ${label(cluster)}`;
      const before = fails && previousOf(cluster);
      report(field, `on ${version}${whose}, ${problem}${versions === "*" ? "" : ` (affects ${versions})`}`, {
        related: [cluster.version],
        aspect: id,
        cause: `${platform} ${id}`,
        fix: workaround ?? (isAdded && "Use another release."),
        link,
        doubtful: match.it.doubt ?? isAdded ?? (before ? ifStale(before) : false),
      });
    }
  };
  return {
    cluster: (cluster, context) => check("when", cluster, cluster, context),
    poolOf: (pool, cluster, context) => check("withPool", cluster, pool, context),
    userOf(user, admin, context) {
      check("withAdmin", user, admin, context);
      check("withUser", admin, user, context);
    },
    change(after, before, context) {
      if (after.kind !== "pool") check("onChange", after, before, context);
    },
  };
}

/** An issue without any condition concerns every cluster of its versions. */
function conditionOf(issue: KnownIssue, key: keyof Conditions): Conditions["onChange"] {
  const hasOther = issue.onChange ?? issue.withPool ?? issue.withAdmin ?? issue.withUser;
  return issue[key] ?? (key === "when" && !hasOther ? ALWAYS : undefined);
}
