import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { blocks, passes } from "../builders";

const [OLD, NEW] = [
  { gkeOnPremVersion: "1.32.700-gke.64", enableAdvancedCluster: false },
  { gkeOnPremVersion: "1.33.300-gke.60", enableAdvancedCluster: true },
];
const VPC = { "stackdriver.enableVPC": true };
const change = (before: object, after: object) => ({
  before: { gkectlCluster: { ...before } },
  gkectlCluster: { ...after },
});

testRule(
  "known-failures",
  {
    valid: [
      passes("a conversion", change(OLD, NEW)),
      passes("the setting without a conversion", change({ ...OLD, ...VPC }, { ...OLD, ...VPC })),
    ],
    invalid: [
      blocks(
        "a conversion with the setting",
        change({ ...OLD, ...VPC }, { ...NEW, ...VPC }),
        "stackdriver.enableVPC",
        "on 1.33.300-gke.60",
      ),
    ],
  },
  it,
);
