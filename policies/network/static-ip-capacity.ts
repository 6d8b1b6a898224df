import { staticWorkerAddresses } from "../../lib/model/network";
import { startingSize } from "../../lib/model/node-pool";
import { defineRule } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { writtenOut } from "../shared/phrases";
import { docs, pages } from "../shared/sources";

export default defineRule({
  id: "static-ip-capacity",
  summary: "A VMware user cluster has a static address for every worker, and one spare.",
  why: "Upgrades, updates and repairs create a node before they delete one. A pool counts at its replicas or its autoscaler minimum, whichever is larger. DHCP and control plane blocks need no spare.",
  fix: "Add addresses to the static IP blocks, or run fewer workers.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.vmware("how-to/manage-node-ip-addresses"), pages.vmwareAddressPlan],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 4 } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.replicas": 3 } },
  },

  totals({ network }, family, { report }) {
    const addresses = family.pools > 0 ? staticWorkerAddresses(network) : undefined;
    if (addresses === undefined) return;
    const workers = family.sum(startingSize);
    if (addresses > workers.atLeast) return;
    const needed = `${workers.atLeast + 1} (${writtenOut(workers, "1 spare")})`;
    report(
      network.workerBlocks.field,
      `the cluster has ${count(addresses, "static address", "static addresses")} and needs ${needed}`,
      { extent: { of: "addresses", amount: workers.atLeast + 1 - addresses } },
    );
  },
});
