import { originOf } from "../../lib/changes/identity";
import type { Cluster } from "../../lib/model/cluster";
import { label } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { quote } from "../../lib/util/printable";
import { checkAgree, companionsOfKind } from "../shared/cluster-file-fields";
import { isNot } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

const SAME_LOCATION = "Give the pool its cluster's location.";
const USER_CLUSTER = "Attach the pool to a user cluster.";

export default defineRule({
  id: "references",
  summary: "A user cluster names a fleet membership, and a pool names a user cluster in its own location.",
  finds: [
    "An admin cluster membership that is not `projects/P/locations/L/memberships/N`. L may be `global`, and P a project number.",
    "A pool in another location than its cluster.",
    "A pool on a bare metal admin cluster.",
    "In a bmctl file: a pool or another object outside its cluster's namespace, a pool that names another cluster than that namespace's, and an object that must be named `default` and is not.",
  ],
  why: "The providers build the API's URL from these fields and check none of them.",
  fix: "Name the admin cluster's fleet membership in full, not the admin cluster resource.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    pages.bareMetalUserGuide,
    docs.vmware("how-to/create-user-cluster"),
    docs.bareMetal("how-to/add-remove-node-pools"),
  ],
  example: {
    fails: { vmwareCluster: { adminClusterMembership: "vsphere-admin" } },
    passes: {
      vmwareCluster: { adminClusterMembership: "projects/acme-fleet/locations/global/memberships/vsphere-admin" },
    },
  },

  cluster(cluster, { report }) {
    const { parent, dialect, native, companions } = cluster;
    for (const { kind, name, namespace } of companions.known) {
      const isGroup = kind === "NetworkGatewayGroup";
      const doubtful = (kind === "BGPLoadBalancer" || isGroup) && "Google states no failure";
      // The guide to egress gateways makes further groups there.
      if (!isGroup || namespace.peek !== "kube-system")
        checkAgree(native.text("namespace"), namespace, report, {
          fix: "Put it in its cluster's namespace.",
          doubtful,
        });
      const mustBeDefault = isGroup ? isOnlyGroupOfBgp(cluster) : kind !== "BGPPeer" && kind !== "ClusterCIDRConfig";
      if (mustBeDefault && name.known !== undefined && name.known !== "default")
        report(name, `a ${kind} is named "default", not ${name}`, { fix: "Rename it.", doubtful });
    }
    if (!dialect.throughProvider) return;
    if (parent.absent || parent.malformed || (parent.known && parent.known.collection !== "memberships")) {
      report(parent, isNot(parent, "admin cluster membership", "of the form projects/P/locations/L/memberships/N"));
    }
  },

  pool({ parent, location, dialect, native, platform }, { report }) {
    const neighbour = native.when(platform === "bare-metal").text("clusterOfNamespace");
    if (neighbour.known && parent.known)
      report(parent, `${parent} is not ${neighbour}, the cluster of the pool's namespace`, {
        fix: "Name that cluster, or move the pool.",
      });
    if (dialect.isOwnFormat) return;
    const cluster = parent.known;
    if (parent.absent || parent.malformed) {
      report(parent, isNot(parent, "the pool's cluster", "a name or a full path"), { fix: USER_CLUSTER });
    } else if (cluster?.collection === "bareMetalAdminClusters") {
      report(parent, `${parent} is an admin cluster, which cannot have a node pool`, { fix: USER_CLUSTER });
    } else if (cluster?.location !== undefined && location.known !== undefined && location.known !== cluster.location) {
      const message = `the pool is in ${location}, but its cluster ${quote(cluster.name)} is in ${quote(cluster.location)}`;
      report(location, message, { fix: SAME_LOCATION, related: [parent] });
    }
  },

  poolOf(pool, cluster, { report }) {
    const [own, above] = [pool, cluster].map(({ native, platform }) =>
      native.when(platform === "bare-metal").text("namespace"),
    );
    const doubtful =
      originOf(pool.resource) !== originOf(cluster.resource) && "it may belong to another cluster of that name";
    if (own && above) checkAgree(above, own, report, { fix: "Put the pool in its cluster's namespace.", doubtful });
  },

  named(pool, { unfitParents = [] }, { report }) {
    for (const cluster of unfitParents) checkUnfitParent(pool, cluster, report);
  },
});

/** Peers and egress policies pick groups by name, so only a lone one that BGP takes without being told has a fixed name. */
function isOnlyGroupOfBgp(cluster: Cluster): boolean {
  const hasBgp = cluster.loadBalancer.bgp.block.present === true || companionsOfKind(cluster, "FlatIPMode").length > 0;
  const isPicked = companionsOfKind(cluster, "BGPPeer").some(({ gatewayRefs }) => gatewayRefs.peek?.length);
  return hasBgp && !isPicked && companionsOfKind(cluster, "NetworkGatewayGroup").length === 1;
}

function checkUnfitParent({ parent, location, dialect }: Model, cluster: Model, report: Report): void {
  if (dialect.isOwnFormat) {
    const message = `${parent} names ${label(cluster)}, which cannot have a node pool`;
    if (cluster.kind === "admin" && cluster.platform === "bare-metal")
      report(parent, message, { fix: USER_CLUSTER, related: [cluster.name] });
    return;
  }
  // A full path says which cluster it means, and that one is simply not in sight.
  if (parent.known?.collection !== undefined || location.known === undefined || cluster.location.known === undefined)
    return;
  const sameLocation = location.known === cluster.location.known;
  if (cluster.kind === "user" && !sameLocation) {
    const message = `the pool is in ${location}, but ${label(cluster)} is in ${cluster.location}`;
    report(location, message, {
      fix: SAME_LOCATION,
      related: [cluster.location],
      doubtful: "another stack may have a cluster of that name there",
    });
  } else if (cluster.kind === "admin" && cluster.platform === "bare-metal" && sameLocation) {
    report(parent, `${parent} names ${label(cluster)}, which cannot have a node pool`, {
      fix: USER_CLUSTER,
      related: [cluster.name],
    });
  }
}
