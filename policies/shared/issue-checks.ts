import { alternativesOf, type Condition } from "../../lib/google/condition";
import type { KnownIssue } from "../../lib/google/known-issues/row";
import { OWN_TABLES, type Tables } from "../../lib/google/tables";
import { rangeOf } from "../../lib/google/version-range";
import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { label } from "../../lib/model/naming";
import { previousOf } from "../../lib/model/read";
import type { Checks, Context, Report } from "../../lib/rule/rule";
import { getOrCreate, groupBy } from "../../lib/util/objects";
import { relativeOf, scopeOf, withPreviousState, witnessesOf, type Relative, type Scope } from "./conditions";
import { ifStale } from "./differences";

type Hook = Relative | "change" | "cluster";

type ByRelease = Map<string, Map<Hook, { issue: KnownIssue; condition: Condition }[]>>;

const OF_A_CHANGE = /^(?:was |changed |(?:operation|direction|edited|minors|features|migrates)$)|ControlPlaneNodes$/;

function hookOf(condition: Condition): Hook {
  return relativeOf(condition) ?? (Object.keys(condition).some((key) => OF_A_CHANGE.test(key)) ? "change" : "cluster");
}

/** Gives the checks of a rule that reports some of the known issues. */
export function issueChecks(isOwn: (issue: KnownIssue) => boolean): Checks<unknown> {
  // A fleet has many clusters on few versions.
  const byRelease = new WeakMap<Tables, ByRelease>();
  const check = (
    hook: Hook,
    cluster: Cluster,
    scopeFor: () => Scope,
    { report, tables = OWN_TABLES }: Context<unknown>,
  ): void => {
    const { platform, kind, version: field } = cluster;
    const version = field.known;
    if (!version) return;
    const rows = getOrCreate(
      getOrCreate(byRelease, tables, (): ByRelease => new Map()),
      `${platform} ${kind} ${version}`,
      () => {
        const issues = tables.knownIssues.filter(
          (one) =>
            isOwn(one) &&
            one.platform === platform &&
            (one.kind ?? kind) === kind &&
            rangeOf(one.versions).includes(version),
        );
        return groupBy(
          issues.flatMap((issue) => alternativesOf(issue.when ?? {}).map((condition) => ({ issue, condition }))),
          ({ condition }) => hookOf(condition),
        );
      },
    );
    let last: KnownIssue | undefined;
    for (const { issue, condition } of rows.get(hook) ?? []) {
      const witnesses = issue === last ? undefined : witnessesOf(condition, scopeFor());
      if (!witnesses) continue;
      const doubt = "exists" in condition && cluster.resource.changeDoubt;
      reportIssue((last = issue), witnesses[0] ?? field, cluster, doubt, report);
    }
  };
  return {
    cluster: (cluster, context) => check("cluster", cluster, () => scopeOf(cluster), context),
    poolOf: (pool, cluster, context) =>
      check("pool", cluster, () => withPreviousState({ ...scopeOf(cluster), pool }), context),
    userOf(user, admin, context) {
      check("admin", user, () => withPreviousState({ ...scopeOf(user), admin }), context);
      check("user", admin, () => withPreviousState({ ...scopeOf(admin), user }), context);
    },
    change(after, before, context) {
      if (after.kind !== "pool") check("change", after, () => withPreviousState(scopeOf(after), before), context);
    },
  };
}

function reportIssue(
  { id, versions, problem, workaround, link, fails, isAdded }: KnownIssue,
  field: Field<unknown>,
  cluster: Cluster,
  doubt: string | false | undefined,
  report: Report,
): void {
  const whose = field.resource === cluster.resource ? "" : `, the version of ${label(cluster)}`;
  const before = fails && previousOf(cluster);
  report(
    field,
    `on ${cluster.version.known ?? ""}${whose}, ${problem}${versions === "*" ? "" : ` (affects ${versions})`}`,
    {
      related: [cluster.version],
      aspect: id,
      fix: workaround ?? (isAdded && "Use another release."),
      link,
      doubtful: doubt || (isAdded ?? (before ? ifStale(before) : false)),
    },
  );
}
