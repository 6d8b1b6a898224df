import { matchOf } from "../../lib/changes/facts";
import type { Conditions } from "../../lib/google/condition";
import { requirements } from "../../lib/google/guides";
import type { Requirement } from "../../lib/google/guides/row";
import { docs } from "../../lib/google/sources";
import type { Model } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { getOrCreate } from "../../lib/util/objects";
import { ifStale, ifUpdatedSince } from "../shared/stale";

export default defineRule({
  id: "guide-requirements",
  summary: "A feature has what Google's guide for it requires.",
  finds: [
    "A feature on a type of cluster, or with a pool's image, that does not support it.",
    "A feature without another that it needs, or with one that it excludes, in the cluster or in its admin cluster.",
    "A field that has to go when a feature is switched off.",
  ],
  why: "The references describe one field at a time, and only the guides say how they depend on each other. [Fields](fields.md#what-the-guides-require) lists each requirement.",
  fix: "Follow the guide.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.vmware("how-to/install-overview"), docs.bareMetal("installing/install-prep")],
  example: {
    fails: { vmwareCluster: { "controlPlaneNode.cpus": 3 } },
    passes: { vmwareCluster: { "controlPlaneNode.cpus": 4 } },
  },

  resource: (model, { report }) => check("when", model, model, report),
  poolOf: (pool, cluster, { report }) => check("withPool", cluster, pool, report),
  userOf(user, admin, { report }) {
    check("withAdmin", user, admin, report);
    check("withUser", admin, user, report);
  },
  change: (after, before, { report }) => check("onChange", after, before, report),
});

const byCheck = new Map<string, Requirement[]>();

function check(key: keyof Conditions, model: Model, other: Model, report: Report): void {
  const { platform, kind } = model;
  const rows = getOrCreate(byCheck, `${platform} ${kind} ${key}`, () =>
    requirements[platform].filter((row) => row[key] && (row.kinds?.includes(kind) ?? kind !== "pool")),
  );
  for (const { [key]: conditions, id, fault, fix, doubt, at, source } of rows) {
    const match = matchOf(key, conditions, model, other);
    if (!match) continue;
    const { it, fields } = match;
    report(at ? it.fieldAt(at) : (fields[0] ?? model.version), fault, {
      fix,
      aspect: id,
      link: source,
      // A waiver of either resource covers what is between them.
      related: key === "onChange" || other === model ? [] : [model.name, other.name],
      doubtful:
        doubt ??
        it.doubt ??
        (ifUpdatedSince(other) || ifUpdatedSince(model) || (key !== "when" && it.before && ifStale(it.before))),
    });
  }
}
