import { isNew } from "../../lib/model/resource";
import { defineRule } from "../../lib/rule/rule";
import { checkClosedToNewClusters } from "../shared/closed-to-new-clusters";
import { checkGates } from "../shared/apply-rows";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "version-deprecations",
  summary: "A VMware cluster uses nothing that only upgraded clusters may keep, or that the next release removes.",
  finds: [
    "Kubeception or integrated F5 on 1.30 and 1.31, Dataplane V2 off on 1.30, advanced mode off on 1.33.",
    "One control plane replica on an admin cluster from 1.28 to 1.31, or on a 1.33 user cluster, which is advanced if new.",
    "Windows pools on 1.32, and cgroup v1 images on 1.34.",
    "An admin cluster name of more than 20 characters.",
  ],
  why: "An existing cluster runs on, but a new one is refused or the next upgrade is. Where the input shows that the cluster is new, `new-cluster` blocks instead.",
  fix: "Change it before creation, or migrate before the next upgrade.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [
    pages.vmwareUpgrades,
    docs.vmware("concepts/advanced-clusters"),
    docs.vmware("how-to/migrate-to-cgroupv2"),
    docs.vmware("how-to/create-admin-cluster-terraform"),
  ],
  example: {
    fails: { vmwareNodePool: { onPremVersion: "1.34.900-gke.135", "config.imageType": "ubuntu_containerd" } },
    passes: { vmwareNodePool: { onPremVersion: "1.34.900-gke.135", "config.imageType": "ubuntu_cgv2" } },
  },

  resource: (model, { report }) => void checkGates(model, "version-deprecations", report),
  poolOf: (pool, cluster, { report }) => void checkGates(pool, "version-deprecations", report, cluster),

  cluster(cluster, { report }) {
    if (cluster.platform === "vmware" && !isNew(cluster.resource) && !cluster.dialect.isListed)
      checkClosedToNewClusters(cluster, report);
  },
});
