import type { Cluster } from "../../lib/model/cluster";
import type { Report } from "../../lib/rule/rule";
import { checkGates } from "./apply-rows";
import { nameFix } from "./name-fix";

const LONGEST_NEW_ADMIN_NAME = 20;

/** Reports what an existing VMware cluster may keep, and a new one is refused. */
export function checkClosedToNewClusters(cluster: Cluster, report: Report): void {
  checkGates(cluster, "new-cluster", report);
  const { kind, name } = cluster;
  const length = kind === "admin" && cluster.dialect.throughProvider ? (name.known?.length ?? 0) : 0;
  if (length > LONGEST_NEW_ADMIN_NAME) {
    const message = `name ${name} has ${length} characters, and a new admin cluster may have ${LONGEST_NEW_ADMIN_NAME}`;
    report(name, message, { fix: nameFix(cluster, "Shorten it before creation.") });
  }
}
