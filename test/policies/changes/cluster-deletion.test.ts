import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { CLUSTERS, NODE_POOLS, passes, update, USER_CLUSTERS, warns } from "../builders";

testRule(
  "cluster-deletion",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        ...(["created", "kept", "forgotten", "unknown"] as const).map((fate) =>
          passes(`a ${kind} whose fate is ${fate}`, { [kind]: {}, fate }),
        ),
        passes(`a replaced ${kind}, which has a rule of its own`, { ...update(kind, {}, {}), replacedBy: [] }),
      ]),
      ...NODE_POOLS.map((kind) => passes(`a destroyed ${kind}`, { [kind]: {}, fate: "destroyed" })),
    ],
    invalid: [
      ...USER_CLUSTERS.map((kind) =>
        warns(
          `a destroyed ${kind}`,
          { [kind]: { name: "shop" }, fate: "destroyed" },
          "",
          'user cluster "shop" would be destroyed, with all its workloads',
        ),
      ),
      ...["vmwareAdminCluster", "bareMetalAdminCluster"].map((kind) =>
        warns(`a destroyed ${kind}`, { [kind]: {}, fate: "destroyed" }, "", "in the state alone, and run on unmanaged"),
      ),
    ],
  },
  it,
);
