import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { previousOf } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { docs, pages } from "../shared/sources";

export default defineRule({
  id: "vcenter",
  summary: "vCenter storage is one datastore name or one storage policy, and the CA data is PEM.",
  why: "Google refuses both kinds of storage at once, a datastore given as a path, and a file name in place of a certificate. Other vCenter objects may be paths.",
  fix: "Give either a datastore or a storage policy.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.vmware("how-to/create-admin-cluster-terraform"), pages.vmwareAdminConfig, pages.vmwareUserConfig],
  example: {
    fails: { vmwareAdminCluster: { "vcenter.datastore": "/dc-1/datastore/ssd-1" } },
    passes: { vmwareAdminCluster: { "vcenter.datastore": "ssd-1" } },
  },

  cluster(cluster, { report }) {
    const { vcenter } = cluster;
    for (const { datastore, storagePolicy } of [vcenter, vcenter.controlPlaneStorage]) {
      checkDatastore(datastore, report);
      if (datastore.known !== undefined && storagePolicy.known !== undefined) {
        const message = `storage policy ${storagePolicy} is set beside datastore ${datastore} (${datastore.path})`;
        const kept = datastore === vcenter.datastore ? keptFromState(cluster) : undefined;
        report(
          storagePolicy,
          kept
            ? `${message}: the provider keeps the ${kept} from the state, even if it is emptied or left out`
            : message,
          {
            related: [datastore],
            fix: kept && `Stay with the ${kept}, or create a new cluster.`,
          },
        );
      }
    }
    if (vcenter.caIsPem.known === false) {
      report(vcenter.caIsPem, "the CA data is not a PEM certificate", {
        fix: "Give the certificate's text, not a path.",
      });
    }
  },

  pool({ datastore }, { report }) {
    checkDatastore(datastore, report);
  },
});

/** Both fields are the server's to fill in, so an update from one to the other ends up with both. */
function keptFromState(cluster: Cluster): string | undefined {
  const before = cluster.resource.previous && previousOf(cluster);
  if (!before || before.kind === "pool" || cluster.provider !== "terraform") return undefined;
  const { datastore, storagePolicy } = before.vcenter;
  return storagePolicy.absent === datastore.absent ? undefined : storagePolicy.absent ? "datastore" : "storage policy";
}

function checkDatastore(datastore: Field<string>, report: Report): void {
  if (datastore.known?.includes("/"))
    report(datastore, `datastore ${datastore} is a path`, { fix: "Give its name alone." });
}
