import type { Cluster } from "../../lib/model/cluster";
import { label } from "../../lib/model/naming";
import { defineRule, type Report } from "../../lib/rule/rule";
import { docs } from "../../lib/google/sources";
import { ifUpdatedSince } from "../shared/stale";

export default defineRule({
  id: "platform-version",
  summary: "A VMware admin cluster's required platform version covers itself and its user clusters.",
  why: "A user cluster cannot be created until the bundle for its version is installed. Bundles can be installed by other means, so this rule warns.",
  fix: "Raise the required platform version to the newest version in use.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.api("vmwareAdminClusters"), docs.vmware("how-to/create-user-cluster")],
  example: {
    fails: { vmwareAdminCluster: { "platformConfig.requiredPlatformVersion": "1.34.900" } },
    passes: { vmwareAdminCluster: { "platformConfig.requiredPlatformVersion": "1.35.600" } },
  },

  cluster(admin, { report }) {
    checkCovers(admin, admin, report);
  },

  userOf(user, admin, { report }) {
    checkCovers(admin, user, report);
  },
});

function checkCovers(admin: Cluster, cluster: Cluster, report: Report): void {
  const field = admin.requiredPlatformVersion;
  const required = field.known;
  const version = required && cluster.version.known;
  if (version && required.compare(version) < 0) {
    report(field, `platform version ${required} is below ${version} of ${label(cluster)}`, {
      related: [cluster.version],
      doubtful: ifUpdatedSince(admin),
    });
  }
}
