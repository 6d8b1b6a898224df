import { ModelFacts } from "../../lib/changes/facts";

import { pages } from "../../lib/google/sources";
import type { Version } from "../../lib/google/version";
import type { Cluster } from "../../lib/model/cluster";
import { isAdvancedPreview } from "../../lib/model/cluster-facts";
import { label } from "../../lib/model/naming";
import type { NodePool } from "../../lib/model/node-pool";
import { previousOf, type Model } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { ifUpdatedSince } from "../shared/stale";

/** Says how a child's version stands to its parent's where that is forbidden, with the minors that it trails by. */
type SkewFault = (child: Version, parent: Version, behind: number) => string | undefined;

const trailsByAtMost = (behind: number, most: number): string | undefined => {
  if (behind < 0) return "is on a later minor than";
  return behind > most ? `is ${behind} minors (at most ${most} allowed) behind` : undefined;
};

const vmwareUser: SkewFault = (user, admin, behind) => {
  if (admin.atLeast("1.31")) return user.compare(admin) > 0 ? "is newer than" : trailsByAtMost(behind, 2);
  // Up to 1.30 user clusters were upgraded first.
  if (behind > 0) return "is on an earlier minor (allowed only from admin version 1.31) than";
  if (user.atLeast("1.31")) return "needs an admin cluster on 1.31 or later, not";
  const most = user.atLeast("1.28") ? 2 : 1;
  return -behind > most ? `is ${count(-behind, "minor")} (at most ${most} allowed) ahead of` : undefined;
};
const bareMetalUser: SkewFault = (_, admin, behind) => trailsByAtMost(behind, admin.atLeast("1.29") ? 2 : 1);
const anyPool: SkewFault = (_, cluster, behind) => trailsByAtMost(behind, cluster.atLeast("1.28") ? 2 : 1);

export default defineRule({
  id: "version-skew",
  summary: "Admin clusters, user clusters and pools are on versions that may run together.",
  finds: [
    "Under a VMware admin cluster from 1.31: a user cluster that is newer, patch included, or more than two minors behind.",
    "Under one up to 1.30: a user cluster on an earlier minor, on 1.31 or later, or more than two minors ahead (one before 1.28).",
    "On bare metal: a user cluster on a later minor, or more than two minors behind (one under an admin cluster up to 1.28).",
    "A pool on a later minor than its cluster, or more than two minors behind (one up to 1.16).",
    "As a warning: a bare metal pool two minors behind a cluster on 1.28, which is a preview there.",
    "As a warning: a load balancer pool, a Windows pool or a pool of a 1.31 advanced cluster on another version than its cluster.",
  ],
  why: "An admin cluster manages only the versions that it knows. 1.28 directly follows 1.16.",
  fix: "Bring the two versions within the allowed skew.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareUpgrades, pages.bareMetalUpgrades],
  example: {
    fails: { vmwareAdminCluster: {}, vmwareCluster: { onPremVersion: "1.36.100-gke.144" } },
    passes: { vmwareAdminCluster: {}, vmwareCluster: { onPremVersion: "1.34.900-gke.135" } },
  },

  userOf(user, admin, { report }) {
    checkSkew(user, admin, user.platform === "vmware" ? vmwareUser : bareMetalUser, report);
  },

  poolOf(pool, cluster, { report }) {
    if (checkSkew(pool, cluster, anyPool, report)) return;
    if (pool.platform === "vmware") checkTiedPool(pool, cluster, report);
    else checkPreviewSkew(pool, cluster, report);
  },
});

function checkSkew(child: Model, parent: Model, faultOf: SkewFault, report: Report): boolean {
  const own = child.version.known;
  const above = own && parent.version.known;
  const behind = own && above?.minorsAheadOf(own);
  const fault = own && above && behind !== undefined && faultOf(own, above, behind);
  if (!fault) return false;
  report(child.version, `version ${own} ${fault} ${above} of ${label(parent)}`, {
    related: [parent.version],
    extent: { of: behind > 0 ? "minors behind" : "minors ahead", amount: Math.abs(behind) },
    // Versions only rise, so a stale entry can explain the fault only if it has the lower one.
    doubtful: ifUpdatedSince(own.compare(above) > 0 ? parent : child),
  });
  return true;
}

/** On bare metal, 1.28 allows two minors only as a preview. */
function checkPreviewSkew(pool: NodePool, cluster: Cluster, report: Report): void {
  if (new ModelFacts(cluster).hasAnnotation("preview.baremetal.cluster.gke.io/two-minor-version-node-pool", "enable"))
    return;
  const faultOf: SkewFault = (_, above, behind) => trailsByAtMost(behind, above.atLeast("1.29") ? 2 : 1);
  checkSkew(pool, cluster, faultOf, (field, message, details) =>
    report(field, message, { ...details, doubtful: "a preview on 1.28 allows two" }),
  );
}

/** Some pools cannot be upgraded apart from their cluster. */
function checkTiedPool(pool: NodePool, cluster: Cluster, report: Report): void {
  const own = pool.version.known;
  const above = own && cluster.version.known;
  if (!above || own.compare(above) === 0) return;
  let what: string | undefined;
  if (pool.runsLoadBalancer.known) what = "a pool that runs the load balancer";
  else if (pool.imageType.known === "windows") what = "a Windows pool";
  else if (isAdvancedPreview(cluster)) what = "a pool of an advanced cluster on 1.31";
  if (!what) return;
  const isRolledBack =
    pool.dialect.isOwnFormat &&
    (previousOf(pool)?.version.peek ?? previousOf(cluster)?.version.peek)?.compare(above) === 0 &&
    own.compare(above) < 0;
  // `upgrade-path` says that a Windows pool cannot be rolled back.
  if (isRolledBack && pool.imageType.known === "windows") return;
  // gkectl refuses an upgrade that leaves such a pool behind.
  const isHeldBack = pool.dialect.isOwnFormat && previousOf(cluster)?.version.peek?.compare(own) === 0;
  report(pool.version, `version ${own} is not ${above} of ${label(cluster)}, which ${what} must run`, {
    fix: "Give the pool its cluster's version.",
    related: [cluster.version],
    aspect: "tied",
    doubtful:
      !isHeldBack &&
      !isRolledBack &&
      `an upgrade ${pool.dialect.isOwnFormat ? "may pass" : "through this API passes"} through that state`,
  });
}
