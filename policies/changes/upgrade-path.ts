import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import type { NodePool } from "../../lib/model/node-pool";
import { previousOf } from "../../lib/model/read";
import { fateOf } from "../../lib/model/resource";
import { touching } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { changesBetween } from "../../lib/changes/compare";
import { ModelFacts } from "../../lib/changes/facts";
import { CHANGED_APART } from "../../lib/google/operations/upgrades";
import { ifStale, ifUpdatedSince } from "../shared/stale";
import { named } from "../shared/phrases";
import { checkOperations } from "./operations";

export default defineRule({
  id: "upgrade-path",
  summary: "A change is made of operations that the platform can make, each with what it needs.",
  finds: [
    "A cluster downgrade, and more minors at once than the platform or the tool takes.",
    "An upgrade, a conversion or a migration on a release or with a tool that cannot make it. The manual has [the operations](upgrade.md#operations).",
    "Deleting a VMware cluster's last node pool, or the last that runs MetalLB.",
    "A VMware pool that changes its version together with its display name, size, machines, datastore, image, labels, taints or annotations.",
    "As warnings: a preparation that Google's guide asks for, two operations that belong apart, and an upgrade while a node is in maintenance.",
  ],
  why: "The providers plan any version change, and the server refuses these during apply. Against an inventory entry, which may be stale, only a downgrade blocks.",
  fix: "Upgrade one minor at a time.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    pages.vmwareUpgrades,
    pages.bareMetalUpgrades,
    docs.vmware("how-to/cluster-lifecycle-management-tools"),
    docs.vmware("how-to/upgrade-node-pools"),
  ],
  example: {
    before: { bareMetalCluster: { bareMetalVersion: "1.35.600-gke.141" } },
    fails: { bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135" } },
    passes: { bareMetalCluster: { bareMetalVersion: "1.36.100-gke.144" } },
  },

  change(after, before, { report }) {
    if (fateOf(after.resource) === "replaced") return;
    let isRefused = false;
    checkOperations(new ModelFacts(after, { before }), undefined, (field, message, details) => {
      isRefused ||= field === after.version && !details?.aspect;
      report(field, message, details);
    });
    const to = after.version.known;
    const from = to && before.version.known;
    if (!from || isRefused) return;
    const unlessStale: Report = (subject, message, details) =>
      report(subject, message, { was: [before.version], ...details, doubtful: ifStale(before) || details?.doubtful });
    if (after.kind === "pool" && before.kind === "pool") {
      if (to.compare(from) !== 0 && after.dialect.throughProvider)
        checkAlone(before, after, `from ${from} to ${to}`, unlessStale);
    } else if (after.kind !== "pool" && after.platform === "bare-metal" && to.compare(from) > 0) {
      checkMaintenance(after, unlessStale);
    }
  },

  poolOf(pool, cluster, { report }) {
    if (previousOf(cluster))
      checkOperations(new ModelFacts(cluster), undefined, report, ["withPool", new ModelFacts(pool, { cluster })]);
  },

  userOf(user, admin, { report }) {
    const [below, above] = [new ModelFacts(user), new ModelFacts(admin)];
    checkOperations(below, undefined, report, ["withAdmin", above]);
    checkOperations(above, undefined, report, ["withUser", below]);
  },

  finalTotals(cluster, family, { report }) {
    // A cluster of a stored inventory may have gained pools since.
    const unlessStale: Report = (subject, message, details) =>
      report(subject, message, { ...details, doubtful: ifUpdatedSince(cluster) || details?.doubtful });
    for (const pool of family.deletedPools ?? [])
      checkOperations(new ModelFacts(cluster, { family, isPast: true }), undefined, unlessStale, [
        "withPool",
        new ModelFacts(pool, { cluster }),
      ]);
  },
});

function checkMaintenance({ version, nodes, maintenanceRanges, dialect, native }: Cluster, report: Report): void {
  const ranges = maintenanceRanges.known;
  const drained = ranges.length > 0 ? touching(nodes.known, ranges) : [];
  if (drained.length === 0) return;
  report(version, `preflight refuses an upgrade during maintenance on ${named(drained)}`, {
    fix: "End the maintenance first.",
    related: drained,
    doubtful: dialect.isOwnFormat
      ? native.block("spec").flag("bypassPreflightCheck").peek === true && "the file bypasses preflight"
      : "only the bmctl pages say so",
  });
}

function checkAlone(before: NodePool, after: NodePool, move: string, report: Report): void {
  // A taint has no single value, so the model's own list stands for them.
  const picks = [...CHANGED_APART, (pool: NodePool) => pool.nodeGroup.taints];
  const changes = picks.flatMap((pick) => changesBetween(before, after, pick) ?? []);
  const related = changes.flatMap(({ from, to }) =>
    from.key !== undefined && !from.isUnsure && to.key ? to.field : [],
  );
  if (related.length === 0) return;
  const message = `the pool goes ${move} and changes ${list(related.map(({ path }) => path))} in the same update`;
  report(after.version, message, { fix: "Apply the version change by itself.", related });
}
