import type { NodeGroup } from "../../lib/model/node-group";
import { touching } from "../../lib/net/overlaps";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "maintenance-drain",
  summary: "Maintenance ranges drain neither most of the control plane nor every load balancer node.",
  why: "Every node inside these ranges is cordoned and drained at once.",
  fix: "Narrow the ranges, and take the nodes in turns.",
  level: "advisory",
  severity: "high",
  basis: "platform",
  only: { platform: "bare-metal" },
  sources: [docs.bareMetal("how-to/maintenance-mode")],
  example: {
    fails: { bareMetalCluster: { "maintenanceConfig.maintenanceAddressCidrBlocks": ["10.30.2.0/24"] } },
    passes: { bareMetalCluster: { "maintenanceConfig.maintenanceAddressCidrBlocks": ["10.30.2.11/32"] } },
  },

  cluster({ maintenanceRanges, controlPlane, loadBalancer }, { report }) {
    const ranges = maintenanceRanges.known;
    if (ranges.length === 0) return;
    const check = ({ nodes }: NodeGroup, what: string, isTooMany: (drained: number, size: number) => boolean): void => {
      const drained = touching(nodes.known, ranges);
      const size = nodes.length;
      if (!size || !isTooMany(drained.length, size)) return;
      const message = `maintenance on ${list(ranges)} drains ${drained.length} of ${size} ${what} nodes (${list(drained)})`;
      report(maintenanceRanges.field, message, { related: drained });
    };
    check(controlPlane.nodeGroup, "control plane", (drained, size) => drained > size / 2);
    check(loadBalancer.nodeGroup, "load balancer", (drained, size) => drained === size);
  },
});
