import type { Cluster } from "../../lib/model/cluster";
import { staticWorkerAddresses } from "../../lib/model/network";
import { startingSize } from "../../lib/model/node-pool";
import { defineRule, type Family, type Report } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { writtenOut } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";
import { ifUpdatedSince } from "../shared/stale";

export default defineRule({
  id: "static-ip-capacity",
  summary: "A VMware user cluster has a static address for every worker, and one spare.",
  finds: [
    "A user cluster with too few static addresses for its pools.",
    "An admin cluster in a gkectl file with too few for the control planes that it hosts under kubeception, and for its own three nodes unless it is HA.",
  ],
  why: "Upgrades, updates and repairs create a node before they delete one. A pool counts at its replicas or its autoscaler minimum, whichever is larger. DHCP and control plane blocks need no spare.",
  fix: "Add addresses to the static IP blocks, or run fewer workers.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/manage-node-ip-addresses"), pages.vmwareAddressPlan],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 4 } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 3 } },
  },

  totals(cluster, family, { report }) {
    const { network } = cluster;
    if (cluster.kind === "admin" && cluster.dialect.isOwnFormat) checkAdmin(cluster, family, report);
    const addresses = family.pools > 0 ? staticWorkerAddresses(network) : undefined;
    if (addresses === undefined) return;
    const workers = family.sum(startingSize);
    if (addresses > workers.atLeast) return;
    const needed = `${workers.atLeast + 1} (${writtenOut(workers, "1 spare")})`;
    report(
      network.workerBlocks.field,
      `the cluster has ${count(addresses, "static address", "static addresses")} and needs ${needed}`,
      { extent: { of: "addresses", amount: workers.atLeast + 1 - addresses }, doubtful: ifUpdatedSince(cluster) },
    );
  },
});

function checkAdmin({ network, controlPlane }: Cluster, { hostedNodes }: Family, report: Report): void {
  const addresses = staticWorkerAddresses(network);
  const own = addresses !== undefined && controlPlane.replicas.known === 1 ? 3 : 0;
  const hosted = addresses === undefined ? 0 : hostedNodes();
  if (addresses === undefined || own + hosted === 0 || addresses > own + hosted) return;
  const needed = `${own + hosted + 1} (${hosted} for kubeception + ${own} of its own + 1 spare)`;
  report(
    network.workerBlocks.field,
    `the cluster has ${count(addresses, "static address", "static addresses")} and needs ${needed}`,
    {
      fix: "Add addresses to its IP block file.",
      extent: { of: "addresses", amount: own + hosted + 1 - addresses },
      doubtful: addresses > hosted && "only an old guide counts its own nodes",
    },
  );
}
