import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, fails, passes } from "../builders";

const MIN = "nodePoolAutoscaling.minReplicas";
const scales = (minReplicas: unknown, maxReplicas: unknown, changes: Props = {}): Scenario => ({
  vmwareNodePool: { nodePoolAutoscaling: { minReplicas, maxReplicas }, ...changes },
});
const WINDOWS = { "config.imageType": "windows" };

testRule(
  "autoscaling",
  {
    valid: [
      passes("pools that do not scale", { vmwareNodePool: {}, bareMetalNodePool: {} }),
      passes("a minimum of 1", scales(1, 5)),
      passes("a minimum equal to the maximum", scales(3, 3)),
      passes("replicas outside the bounds", scales(4, 5, { "config.replicas": 9 })),
      passes("a Windows pool that does not scale", { vmwareNodePool: WINDOWS }),
      cannotCheck("an unknown minimum", scales(unknown, 3)),
      cannotCheck("an unknown maximum", scales(3, unknown)),
      cannotCheck("an unknown block", { vmwareNodePool: { ...WINDOWS, nodePoolAutoscaling: unknown } }),
    ],
    invalid: [
      fails("a minimum of 0", scales(0, 3), MIN, "minimum of 0 replicas is under 1"),
      fails("a minimum of 0 beside an unknown maximum", scales(0, unknown), MIN, "minimum of 0 replicas is under 1"),
      fails("an omitted minimum", scales(undefined, 3), MIN, "minimum of 0 replicas (the default) is under 1"),
      fails(
        "a minimum over the maximum",
        scales(4, 3),
        MIN,
        "minimum of 4 replicas is over the maximum of 3 at nodePoolAutoscaling.maxReplicas",
      ),
      fails(
        "an omitted maximum",
        scales(1, undefined),
        MIN,
        "minimum of 1 replica is over the maximum of 0 (the default)",
      ),
      fails("a Windows pool", scales(1, 3, WINDOWS), "nodePoolAutoscaling", "a Windows pool cannot autoscale"),
    ],
  },
  it,
);
