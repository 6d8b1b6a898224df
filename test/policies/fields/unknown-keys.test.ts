import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { fails, passes } from "../builders";

testRule(
  "unknown-keys",
  {
    valid: [
      passes("the samples", { gkectlCluster: {}, bmctlCluster: {} }),
      passes("a key of an older release", { gkectlCluster: { gcrKeyPath: "key.json" } }),
      passes("a label of the user's", { gkectlCluster: { "nodePools.0.labels": { podCDIR: "a" } } }),
    ],
    invalid: [
      fails(
        "a misspelling",
        { gkectlCluster: { "network.podCDIR": "10.0.0.0/16" } },
        "network.podCDIR",
        "did you mean podCIDR?",
      ),
      fails(
        "the wrong depth",
        { bmctlCluster: { "spec.maxPodsPerNode": 64 } },
        "spec.maxPodsPerNode",
        "spec.nodeConfig.podDensity.maxPodsPerNode",
      ),
      fails(
        "the wrong case",
        { gkectlCluster: { autorepair: { enabled: true } } },
        "autorepair",
        "is spelt autoRepair",
      ),
      fails("both cases", { gkectlCluster: { "network.podCidr": "10.0.0.0/16" } }, "network.podCidr", "is ignored"),
      fails("a key like none", { gkectlCluster: { zzzzzzzz: 1 } }, "zzzzzzzz", "is no field here."),
    ],
  },
  it,
);
