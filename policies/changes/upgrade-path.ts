import type { MapEntry } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvanced, isAdvancedPreview } from "../../lib/model/cluster-facts";
import type { Field } from "../../lib/model/field";
import type { List } from "../../lib/model/list";
import type { Taint } from "../../lib/model/node-group";
import type { NodePool } from "../../lib/model/node-pool";
import type { Model } from "../../lib/model/read";
import { fateOf } from "../../lib/model/resource";
import { touching } from "../../lib/net/overlaps";
import { defineRule, type Report } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import type { Version } from "../../lib/google/version";
import { changeOf, ifStale, listChangeOf } from "../shared/differences";
import { named } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

const WITH_GKECTL = "Make this change with gkectl, then bring the declaration in line.";

export default defineRule({
  id: "upgrade-path",
  summary: "A version change is an upgrade that the platform can make in one step.",
  finds: [
    "A cluster downgrade. A VMware node pool may be rolled back.",
    "More than one minor at once; more than two for a bare metal cluster going to 1.33 or later, or a pool going to 1.28 or later.",
    "A VMware change that needs gkectl: any admin cluster upgrade, 1.32 to 1.33, or becoming an advanced cluster.",
    "A VMware pool that changes its version together with its display name, size, machines, datastore, image, labels or taints.",
    "As warnings: an upgrade of a 1.31 advanced cluster, and one while a bare metal control plane or load balancer node is in maintenance.",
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
    const to = after.version.known;
    const from = to && before.version.known;
    if (!from || fateOf(after.resource) === "replaced") return;
    const [direction, step, most] = [to.compare(from), to.minorsAheadOf(from) ?? 0, longestStep(after, to)];
    const move = `from ${from} to ${to}`;
    const was = [before.version];
    // Anything but a downgrade may have been done since, in steps or with gkectl.
    const unlessStale: Report = (subject, message, details) =>
      report(subject, message, { was, ...details, doubtful: ifStale(before) || details?.doubtful });
    if (direction < 0 && after.kind !== "pool") {
      report(after.version, `a cluster cannot be downgraded ${move}`, {
        fix: "Keep the version, or choose a later one.",
        was,
      });
    } else if (step > most) {
      unlessStale(after.version, `the upgrade ${move} spans ${step} minors, and at most ${most} may be taken at once`, {
        fix: most > 1 ? `Upgrade at most ${most} minors at a time.` : undefined,
      });
    } else if (after.kind === "pool" && before.kind === "pool") {
      if (direction !== 0 && after.dialect.throughProvider) checkAlone(before, after, move, unlessStale);
    } else if (after.kind !== "pool" && before.kind !== "pool") {
      if (after.platform === "vmware") checkVmware(before, after, from, to, unlessStale);
      else if (direction > 0) checkMaintenance(after, unlessStale);
    }
  },
});

function checkVmware(before: Cluster, after: Cluster, from: Version, to: Version, report: Report): void {
  const { kind, version, advanced } = after;
  const { throughProvider } = after.dialect;
  if (throughProvider && to.compare(from) > 0 && (kind === "admin" || (from.isOn("1.32") && to.isOn("1.33")))) {
    report(version, `this API cannot upgrade the ${kind} cluster from ${from} to ${to}`, { fix: WITH_GKECTL });
  } else if (throughProvider && becomesAdvanced(before, after, from)) {
    report(advanced, "this API cannot convert a cluster to advanced", { fix: WITH_GKECTL });
  } else if (to.atLeast("1.32") && isAdvancedPreview(before)) {
    report(version, `a cluster that was created advanced on 1.31 cannot be upgraded to ${to}`, {
      fix: "Create a new cluster on a later release.",
      doubtful: !after.dialect.isOwnFormat && "only the gkectl pages say so",
    });
  }
}

function checkMaintenance({ version, nodes, maintenanceRanges }: Cluster, report: Report): void {
  const ranges = maintenanceRanges.known;
  const drained = ranges.length > 0 ? touching(nodes.known, ranges) : [];
  if (drained.length === 0) return;
  report(version, `preflight refuses an upgrade during maintenance on ${named(drained)}`, {
    fix: "End the maintenance first.",
    related: drained,
    doubtful: "only the bmctl pages say so",
  });
}

function longestStep({ platform, kind }: Model, target: Version): number {
  if (kind === "pool") return target.atLeast("1.28") ? 2 : 1;
  return platform === "bare-metal" && target.atLeast("1.33") ? 2 : 1;
}

function becomesAdvanced(before: Cluster, after: Cluster, from: Version): boolean {
  const wasNot =
    from.before("1.34") && (before.advanced.known === false || (before.advanced.absent && from.before("1.33")));
  return wasNot && isAdvanced(after);
}

function checkAlone(before: NodePool, after: NodePool, move: string, report: Report): void {
  const settings = (pool: NodePool): Field<unknown>[] => {
    const { replicas, cpus, memoryMb, bootDiskGb, imageType, runsLoadBalancer, autoscaling } = pool;
    const others = [pool.root.text("displayName"), pool.datastore, pool.root.block("config").text("image")];
    return [
      ...others,
      replicas,
      cpus,
      memoryMb,
      bootDiskGb,
      imageType,
      runsLoadBalancer,
      autoscaling.min,
      autoscaling.max,
    ];
  };
  const olds = settings(before);
  const related = settings(after).filter((field, index) => changeOf(olds[index] ?? field, field));
  for (const part of ["labels", "taints"] as const) {
    const current = contentOf(after.nodeGroup[part]);
    const old = current && contentOf(before.nodeGroup[part]);
    if (old && old !== current) related.push(after.nodeGroup[part].field);
  }
  if (listChangeOf(before.hostGroups, after.hostGroups)) related.push(after.hostGroups.field);
  if (related.length === 0) return;
  const message = `the pool goes ${move} and changes ${list(related.map(({ path }) => path))} in the same update`;
  report(after.version, message, { fix: "Apply the version change by itself.", related });
}

/** Gives labels or taints as one text. It is empty where they are left out, and so may be the server's to fill in. */
function contentOf(entries: List<MapEntry> | List<Taint>): string | undefined {
  const fields = entries.all?.map((entry) => Object.values(entry) as Field<string>[]);
  if (!fields || fields.flat().some(({ known }) => known === undefined)) return undefined;
  return fields
    .map((parts) => parts.map(({ known }) => known).join(" "))
    .sort()
    .join();
}
