import { docs } from "../../lib/google/sources";
import { controlPlaneSize } from "../../lib/model/cluster-facts";
import { defineRule } from "../../lib/rule/rule";
import { boundsOf } from "../shared/sorted-fields";

export default defineRule({
  id: "max-pods-per-node",
  summary:
    "A bare metal cluster allows 32 to 250 pods per node, and a one-node admin, hybrid or standalone cluster at least 64.",
  why: "Google refuses other values, and the setting cannot change after creation.",
  fix: "Choose a value within the limits; Google recommends at most 110.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal" },
  sources: [docs.bareMetal("limits")],
  example: {
    fails: { bareMetalCluster: { "nodeConfig.maxPodsPerNode": 10 } },
    passes: { bareMetalCluster: { "nodeConfig.maxPodsPerNode": 110 } },
  },

  cluster(cluster, { report }) {
    const field = cluster.network.maxPodsPerNode;
    const pods = field.known;
    const { min, max } = boundsOf(cluster.network.maxPodsPerNode);
    if (pods === undefined || (pods >= 64 && pods <= max)) return;
    const fewest = (cluster.role.known ?? "user") !== "user" && controlPlaneSize(cluster).size === 1 ? 64 : min;
    if (pods < fewest || pods > max) {
      const extent = pods > max ? { of: "too many", amount: pods - max } : { of: "too few", amount: fewest - pods };
      report(field, `${pods} pods per node is outside the range ${fewest} to ${max}`, { extent });
    }
  },
});
