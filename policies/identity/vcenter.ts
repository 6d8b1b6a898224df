import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { label } from "../../lib/model/naming";
import { previousOf } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { isCurrent } from "../shared/cluster-file-fields";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "vcenter",
  summary: "vCenter storage is one datastore name or one storage policy, and the CA data is PEM.",
  finds: [
    "A datastore beside a storage policy, a datastore that is a path, and CA data that is no PEM certificate.",
    "In a gkectl file: a user cluster's own datacenter, vSphere cluster, vCenter or registry without the fields that then follow; as a warning, a data disk on an HA admin cluster.",
  ],
  why: "Google refuses both kinds of storage at once, a datastore given as a path, and a file name in place of a certificate. Other vCenter objects may be paths.",
  fix: "Give either a datastore or a storage policy.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/create-admin-cluster-terraform"), pages.vmwareAdminConfig, pages.vmwareUserConfig],
  example: {
    fails: { vmwareAdminCluster: { "vcenter.datastore": "/dc-1/datastore/ssd-1" } },
    passes: { vmwareAdminCluster: { "vcenter.datastore": "ssd-1" } },
  },

  cluster(cluster, { report }) {
    const { vcenter } = cluster;
    // The API may list both, for what a cluster inherits.
    for (const { datastore, storagePolicy } of cluster.dialect.isListed ? [] : [vcenter, vcenter.controlPlaneStorage]) {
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
    if (cluster.dialect.isOwnFormat && cluster.platform === "vmware" && isCurrent(cluster)) checkFile(cluster, report);
    if (vcenter.caIsPem.known === false) {
      report(vcenter.caIsPem, "the CA data is not a PEM certificate", {
        fix: "Give the certificate's text, not a path.",
      });
    }
  },

  pool({ datastore, storagePolicy }, { report }) {
    checkDatastore(datastore, report);
    if (datastore.known !== undefined && storagePolicy.known !== undefined)
      report(
        storagePolicy,
        `storage policy ${storagePolicy} is set beside datastore ${datastore} (${datastore.path})`,
        { related: [datastore] },
      );
  },

  userOf(user, admin, { report }) {
    if (user.dialect.isOwnFormat && user.platform === "vmware") checkOwnServers(user, admin, report);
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

/** Reports each group of which a gkectl file gives no field, although its cause needs one. */
function checkNeeded(
  cause: Field<string>,
  groups: readonly (readonly [Field<unknown>, ...Field<unknown>[]])[],
  report: Report,
): void {
  for (const group of groups.filter((fields) => fields.every(({ absent }) => absent)))
    report(group[0], `${cause.path} is set, so ${group.map(({ path }) => path).join(" or ")} must be too`, {
      fix: "Set it.",
    });
}

function checkFile({ root, kind, controlPlane, vcenter, network }: Cluster, report: Report): void {
  const field = (key: string): Field<string> => root.block("vcenter").text(key);
  if (kind === "admin") {
    if (field("dataDisk").known && controlPlane.replicas.known === 3)
      report(field("dataDisk"), "an HA admin cluster has no data disk", {
        fix: "Remove it.",
        doubtful: "only gkectl's template says so",
      });
    return;
  }
  const always = [[network.vcenterNetwork], [vcenter.datastore, vcenter.storagePolicy]] as const;
  if (field("datacenter").known)
    checkNeeded(field("datacenter"), [...always, [field("cluster"), field("resourcePool")]], report);
  else if (field("cluster").known)
    checkNeeded(field("cluster"), [...always, [field("datacenter")]], (subject, message, details) =>
      report(subject, message, { ...details, doubtful: "the guide to user clusters sets the vSphere cluster alone" }),
    );
}

function checkOwnServers(user: Cluster, admin: Cluster, report: Report): void {
  const addressOf = ({ root }: Cluster): Field<string> => root.block("vcenter").text("address");
  const differs = (own: Field<string>, above: Field<string>): boolean =>
    own.known !== undefined && above.known !== undefined && own.known !== above.known;
  const hasOwnVcenter = differs(addressOf(user), addressOf(admin));
  if (hasOwnVcenter) checkNeeded(addressOf(user), [[user.root.block("vcenter").text("datacenter")]], report);
  const own = hasOwnVcenter
    ? addressOf(user)
    : differs(user.registry.address, admin.registry.address) && user.registry.address;
  if (own && user.controlPlane.v2.known === false)
    report(own, `another server than that of ${label(admin)} needs Controlplane V2`, {
      fix: "Enable Controlplane V2.",
    });
}
