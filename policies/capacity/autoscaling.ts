import { defineRule } from "../../lib/rule/rule";
import { count } from "../../lib/util/words";
import { byDefault } from "../shared/phrases";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "autoscaling",
  summary: "An autoscaled pool has a minimum from 1 up to its maximum, and does not run Windows.",
  why: "The cluster autoscaler does not scale to zero, and does not support Windows pools.",
  fix: "Set a minimum of at least 1, and a maximum that is no lower.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/cluster-autoscaler"), pages.vmwareUserConfig],
  example: {
    fails: { vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 0, maxReplicas: 3 } } },
    passes: { vmwareNodePool: { nodePoolAutoscaling: { minReplicas: 1, maxReplicas: 3 } } },
  },

  pool({ autoscaling: { block, min, max }, imageType }, { report }) {
    if (!block.present) return;
    const [fewest, most] = [min.known, max.known];
    if (fewest !== undefined && fewest < 1) {
      report(min, `the minimum of ${fewest} replicas${byDefault(min)} is under 1`);
    } else if (fewest !== undefined && most !== undefined && fewest > most) {
      const message = `the minimum of ${count(fewest, "replica")} is over the maximum of ${most}${byDefault(max)}`;
      report(min, `${message} at ${max.path}`, { related: [max] });
    }
    if (imageType.known === "windows") {
      report(block, "a Windows pool cannot autoscale", { fix: "Remove autoscaling from it.", related: [imageType] });
    }
  },
});
