import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { BARE_METAL_CLUSTERS, cannotCheck, fails, passes } from "../builders";

const USER = "nodeAccessConfig.loginUser";

testRule(
  "non-root-login",
  {
    valid: [
      ...BARE_METAL_CLUSTERS.flatMap((kind) => [
        passes(`another user on a ${kind}`, { [kind]: { [USER]: "rootless" } }),
        cannotCheck(`an unknown user on a ${kind}`, { [kind]: { [USER]: unknown } }),
      ]),
      passes("VMware, which has no login user", { vmwareAdminCluster: {}, vmwareCluster: {} }),
    ],
    invalid: BARE_METAL_CLUSTERS.flatMap((kind) => [
      fails(`root on a ${kind}`, { [kind]: { [USER]: "root" } }, USER, 'the login user is "root".'),
      fails(`an omitted user on a ${kind}`, { [kind]: {} }, USER, '"root" (the default)'),
    ]),
  },
  it,
);
