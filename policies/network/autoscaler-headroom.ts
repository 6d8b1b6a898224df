import { staticWorkerAddresses } from "../../lib/model/network";
import { largestSize, startingSize } from "../../lib/model/node-pool";
import { defineRule } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { writtenOut } from "../shared/phrases";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "autoscaler-headroom",
  summary: "The static addresses suffice for every pool at its autoscaler maximum.",
  why: "The cluster starts, but the autoscaler cannot add a node that has no address, and that shows only under load.",
  fix: "Add addresses to the static IP blocks, or lower a pool's maximum.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/cluster-autoscaler"), docs.vmware("how-to/manage-node-ip-addresses")],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 6 } } },
    passes: { vmwareCluster: {}, vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 3, maxReplicas: 3 } } },
  },

  finalTotals({ network }, family, { report }) {
    const addresses = family.pools > 0 ? staticWorkerAddresses(network) : undefined;
    if (addresses === undefined) return;
    const [today, most] = [family.sum(startingSize), family.sum(largestSize)];
    if (addresses <= today.atLeast || addresses > most.atLeast) return;
    const needed = `${most.atLeast + 1} (${writtenOut(most, "1 spare")})`;
    report(
      network.workerBlocks.field,
      `the cluster has ${count(addresses, "static address", "static addresses")} and at full scale needs ${needed}`,
      { extent: { of: "addresses", amount: most.atLeast + 1 - addresses }, isTooLarge: true },
    );
  },
});
