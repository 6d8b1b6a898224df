import { runsOn } from "../../lib/changes/status";
import { label } from "../../lib/model/naming";
import { fateOf } from "../../lib/model/resource";
import { defineRule } from "../../lib/rule/rule";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "cluster-deletion",
  summary: "A change destroys no cluster.",
  why: "The providers delete a user cluster by force, with its pools and workloads. They never delete an admin cluster: it only leaves the state, and runs on with its addresses.",
  fix: "If it is meant to run on, restore its declaration, or take it out of the state without deleting it.",
  level: "advisory",
  severity: "high",
  basis: "practice",
  sources: [
    docs.provider("vmware_cluster"),
    docs.provider("bare_metal_cluster"),
    docs.provider("bare_metal_admin_cluster"),
  ],
  example: { fate: "destroyed", fails: { vmwareCluster: {} }, passes: { vmwareCluster: {} }, passingFate: "forgotten" },

  deletion(cluster, { report }) {
    if (cluster.kind === "pool" || fateOf(cluster.resource) !== "destroyed") return;
    if (!runsOn(cluster)) report(cluster.root, `${label(cluster)} would be destroyed, with all its workloads`);
    else
      report(cluster.root, `${label(cluster)} would be destroyed in the state alone, and run on unmanaged`, {
        fix: "Restore its declaration, or unenroll and delete it with Google's own tools.",
      });
  },
});
