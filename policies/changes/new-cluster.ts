import { defineRule } from "../../lib/rule/rule";
import { checkClosedToNewClusters } from "../shared/closed-to-new-clusters";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "new-cluster",
  summary: "A VMware cluster that is being created uses nothing that only upgraded clusters may keep.",
  finds: [
    "Kubeception or integrated F5 on 1.30 and 1.31, Dataplane V2 off on 1.30, advanced mode off on 1.33.",
    "One control plane replica on an admin cluster from 1.28 to 1.31, or on a 1.33 user cluster.",
    "An admin cluster before 1.28, or with a name of more than 20 characters.",
  ],
  why: "Google refuses these at creation. The rule runs where the input shows that the cluster is created or replaced, and not imported; elsewhere `version-deprecations` warns of the same.",
  fix: "Change it before creation.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    docs.vmware("concepts/advanced-clusters"),
    docs.vmware("how-to/create-admin-cluster-terraform"),
  ],
  example: {
    fate: "created",
    fails: { vmwareAdminCluster: { name: "vsphere-admin-production" } },
    passes: { vmwareAdminCluster: { name: "vsphere-admin-prod" } },
  },

  creation(cluster, { report }) {
    if (cluster.kind === "pool" || cluster.platform !== "vmware" || cluster.dialect.isListed) return;
    checkClosedToNewClusters(cluster, report);
    const { kind, version, dialect } = cluster;
    if (kind === "admin" && dialect.throughProvider && version.known?.before("1.28")) {
      report(version, `this API creates admin clusters from 1.28, and not on ${version.known}`, {
        fix: "Use a supported release.",
      });
    }
  },
});
