import type { Cluster } from "../../lib/model/cluster";
import { previousOf } from "../../lib/model/read";

import { docs, pages } from "../../lib/google/sources";
import { controlPlaneSize } from "../../lib/model/cluster-facts";
import { option } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { byDefault } from "../shared/phrases";

export default defineRule({
  id: "control-plane-ha",
  summary: "The control plane has an odd number of nodes, and at least three.",
  why: "etcd needs a majority of its members. One or two nodes survive no failure, and an even number survives no more than the odd one below it. An omitted VMware `replicas` is 1.",
  fix: "Run three control plane nodes. To replace a bare metal node (3, 2, 3), add a waiver that expires.",
  level: "mandatory",
  severity: "high",
  basis: "practice",
  sharedFault: "control plane size",
  sources: [
    docs.bareMetal("installing/install-prep"),
    pages.vmwareUserConfig,
    docs.bareMetal("how-to/update-clusters"),
  ],
  options: {
    minReplicas: option("The fewest control plane nodes to accept.", (z) => z.int().min(1), 3),
  },
  example: {
    fails: {
      bareMetalCluster: {
        "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.2.11" }],
      },
    },
    passes: {
      bareMetalCluster: {
        "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [
          { nodeIp: "10.30.2.11" },
          { nodeIp: "10.30.2.12" },
          { nodeIp: "10.30.2.13" },
        ],
      },
    },
  },

  cluster(cluster, { report, options: { minReplicas } }) {
    const { size, field } = controlPlaneSize(cluster);
    // Having no node at all is a finding of control-plane-replicas.
    if (!size || (size >= minReplicas && size % 2 === 1)) return;
    const fault = size < minReplicas ? `fewer than ${minReplicas}` : "an even number";
    const wanted = cluster.platform === "vmware" ? 3 : Math.max(minReplicas, size) | 1;
    report(field, `the control plane has ${count(size, "node")}${byDefault(field)}, which is ${fault}`, {
      fix:
        wanted < minReplicas
          ? "VMware takes at most 3, so this needs a waiver."
          : `Run ${count(wanted, "control plane node")}.`,
      aspect: String(size),
      doubtful:
        isGrowing(cluster, size, minReplicas) && "Google allows an even number while a node is added or replaced",
      extent: size < minReplicas ? { of: "nodes", amount: minReplicas - size } : undefined,
    });
  },
});

/** A bare metal control plane that was large enough may have one node more or less for a while. */
function isGrowing(cluster: Cluster, size: number, fewest: number): boolean {
  const before = cluster.platform === "bare-metal" && size >= fewest ? previousOf(cluster) : undefined;
  return before?.kind !== "pool" && Math.abs((before?.controlPlane.nodeGroup.nodes.items.length ?? NaN) - size) === 1;
}
