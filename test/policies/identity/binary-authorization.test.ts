import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, inGoogleNative, inTerraform, passes } from "../builders";

const MODE = "binaryAuthorization.evaluationMode";
const ENFORCED = { [MODE]: "PROJECT_SINGLETON_POLICY_ENFORCE" };

testRule(
  "binary-authorization",
  {
    valid: [
      passes("enforcement", { bareMetalCluster: ENFORCED }),
      passes("enforcement on a google-native admin cluster", inGoogleNative("bareMetalAdminCluster", ENFORCED)),
      passes("clusters without the field", { vmwareAdminCluster: {}, vmwareCluster: {}, bareMetalAdminCluster: {} }),
      passes("a Terraform admin cluster, which lacks the field", inTerraform("bareMetalAdminCluster", {})),
      cannotCheck("an unknown mode", { bareMetalCluster: { [MODE]: unknown } }),
    ],
    invalid: [
      ...["DISABLED", "EVALUATION_MODE_UNSPECIFIED"].map((mode) =>
        fails(mode, { bareMetalCluster: { [MODE]: mode } }, MODE, `mode "${mode}" does not enforce`),
      ),
      fails("an omitted block", { bareMetalCluster: {} }, MODE, '"DISABLED" (the default) does not enforce'),
      fails(
        "an omitted block on a google-native admin cluster",
        inGoogleNative("bareMetalAdminCluster", {}),
        MODE,
        '"DISABLED" (the default)',
      ),
    ],
  },
  it,
);
