import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { bmctl, METAL_ADMIN } from "../../cluster-files/support";
import { blocks, cannotCheck, passes, warns } from "../builders";

const ACCOUNTS = "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts";

testRule(
  "cluster-type",
  {
    valid: [
      passes("a plain admin cluster", bmctl(METAL_ADMIN)),
      passes("the API's admin cluster with administrators", { bareMetalAdminCluster: {} }),
      passes("a standalone edge cluster", bmctl({ "spec.type": "standalone", "spec.profile": "edge" })),
      ...["user", "hybrid", "standalone"].map((type) =>
        passes(
          `accounts, ingress and pools on type ${type}`,
          bmctl({ "spec.type": type, "spec.profile": "default", [ACCOUNTS]: ["ops@example.com"] }),
        ),
      ),
      cannotCheck("edge on an unknown type", bmctl({ "spec.type": unknown, "spec.profile": "edge" })),
    ],
    invalid: [
      ...[METAL_ADMIN, { "spec.type": "user" }, { "spec.type": "hybrid" }].map((changes) =>
        blocks(
          `edge on type ${changes["spec.type"]}`,
          bmctl({ ...changes, "spec.profile": "edge" }),
          "spec.profile",
          `of type "${changes["spec.type"]}"`,
        ),
      ),
      blocks(
        "an admin cluster's accounts",
        bmctl({ ...METAL_ADMIN, [ACCOUNTS]: ["ops@example.com"] }),
        ACCOUNTS,
        "cannot have",
      ),
      warns(
        "an admin cluster's ingress",
        bmctl({ ...METAL_ADMIN, "spec.loadBalancer.vips.ingressVIP": "10.30.1.9" }),
        "spec.loadBalancer.vips.ingressVIP",
        "no ingress",
      ),
      warns(
        "an admin cluster's pools",
        bmctl({ "spec.type": "admin", "spec.loadBalancer.vips.ingressVIP": undefined }),
        "spec.loadBalancer.addressPools",
        "no address pools",
      ),
    ],
  },
  it,
);
