import { defineRule, type Report } from "../../lib/rule/rule";
import type { Field } from "../../lib/model/field";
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

  cluster({ vcenter }, { report }) {
    for (const { datastore, storagePolicy } of [vcenter, vcenter.controlPlaneStorage]) {
      checkDatastore(datastore, report);
      if (datastore.known !== undefined && storagePolicy.known !== undefined) {
        const message = `storage policy ${storagePolicy} is set beside datastore ${datastore} (${datastore.path})`;
        report(storagePolicy, message, { related: [datastore] });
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

function checkDatastore(datastore: Field<string>, report: Report): void {
  if (datastore.known?.includes("/"))
    report(datastore, `datastore ${datastore} is a path`, { fix: "Give its name alone." });
}
