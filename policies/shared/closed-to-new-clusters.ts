import type { Cluster } from "../../lib/model/cluster";
import type { Report } from "../../lib/rule/rule";
import { nameFix } from "./name-fix";
import { byDefault } from "./phrases";
import { retiredFeatures } from "./retired-features";

const LONGEST_NEW_ADMIN_NAME = 20;

/** Reports what an existing VMware cluster may keep, and a new one is refused. */
export function checkClosedToNewClusters(cluster: Cluster, report: Report): void {
  for (const feature of retiredFeatures) {
    const field = feature.usedBy(cluster);
    const version = field && cluster.version.known;
    if (field && version?.atLeast(feature.closedFrom) && version.before(feature.removedFrom)) {
      const message = `${feature.name(field)} is refused for a new cluster on ${version}, and for any from ${feature.removedFrom}`;
      report(field, message, { fix: feature.fix });
    }
  }
  checkSingleReplica(cluster, report);
  const { kind, name } = cluster;
  const length = kind === "admin" && cluster.dialect.throughProvider ? (name.known?.length ?? 0) : 0;
  if (length > LONGEST_NEW_ADMIN_NAME) {
    const message = `name ${name} has ${length} characters, and a new admin cluster may have ${LONGEST_NEW_ADMIN_NAME}`;
    report(name, message, { fix: nameFix(cluster, "Shorten it before creation.") });
  }
}

function checkSingleReplica(
  { kind, controlPlane: { replicas }, version: field, advanced, dialect }: Cluster,
  report: Report,
): void {
  const version = replicas.known === 1 ? field.known : undefined;
  const refusedIfNew =
    kind === "admin"
      ? version?.atLeast("1.28") && version.before("1.32")
      : version?.atLeast(dialect.advancedFrom) &&
        version.before("1.34") &&
        advanced.known === undefined &&
        !advanced.gap;
  if (version && refusedIfNew) {
    report(replicas, `1 replica${byDefault(replicas)} is refused for a new ${kind} cluster on ${version}`, {
      fix: "Set 3 replicas.",
    });
  }
}
