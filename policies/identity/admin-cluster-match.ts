import { docs, pages } from "../../lib/google/sources";
import type { Cluster } from "../../lib/model/cluster";
import { label } from "../../lib/model/naming";
import { isProjectNumber } from "../../lib/model/reference";
import { defineRule, type Report } from "../../lib/rule/rule";
import { quote } from "../../lib/util/printable";
import { ifUpdatedSince } from "../shared/stale";

export default defineRule({
  id: "admin-cluster-match",
  summary: "A user cluster is in its admin cluster's project and, on VMware, has the same kind of load balancer.",
  finds: [
    "Another project or kind of load balancer.",
    "A private registry in a gkectl file, under an admin cluster without one.",
  ],
  why: "The API answers 403 for a membership in another project, and takes only the admin cluster's kind of load balancer. Clusters made with gkectl may mix kinds, so this rule warns. Project IDs are compared with IDs only.",
  fix: "Match the admin cluster.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [docs.vmware("how-to/cluster-lifecycle-management-tools"), pages.bareMetalUserGuide],
  example: { fails: { vmwareCluster: { project: "acme-apps" } }, passes: { vmwareCluster: { project: "acme-fleet" } } },

  cluster({ parent, project, resource }, { report }) {
    const fleet = parent.known?.project;
    if (fleet === undefined || isProjectNumber(fleet)) return;
    const own = project.absent ? resource.defaultProject : project.known;
    if (own !== undefined && !isProjectNumber(own) && own !== fleet) {
      report(
        project,
        `the cluster is in project ${quote(own)}, but its admin cluster's membership is in ${quote(fleet)}`,
        {
          fix: "Create the user cluster in the admin cluster's fleet project.",
          related: [parent],
        },
      );
    }
  },

  userOf(user, admin, { report }) {
    if (user.dialect.isOwnFormat) checkFile(user, admin, report);
    if (user.platform !== "vmware" || !user.dialect.throughProvider) return;
    const [own, above] = [user, admin].map(({ loadBalancer: { modes } }) =>
      modes.all?.length === 1 ? modes.entries[0] : undefined,
    );
    const isException = own?.peek === "MetalLB" && above?.peek === "Seesaw";
    if (own?.known && above?.known && own.known !== above.known && !isException) {
      report(own, `the cluster uses ${own.known} load balancing, but ${label(admin)} uses ${above.known}`, {
        related: [above],
        doubtful: ifUpdatedSince(admin),
      });
    }
  },
});

function checkFile(user: Cluster, admin: Cluster, report: Report): void {
  const [own, above] = [user.project.known, admin.project.known];
  if (own !== undefined && above !== undefined && !isProjectNumber(above) && own !== above)
    report(user.project, `the cluster is in project ${quote(own)}, but ${label(admin)} is in ${quote(above)}`, {
      related: [admin.project],
    });
  const { address } = user.registry;
  if (address.known !== undefined && admin.dialect.isOwnFormat && admin.registry.address.absent)
    report(address, `the cluster has a private registry, and ${label(admin)} has none`, {
      related: [admin.registry.address],
    });
}
