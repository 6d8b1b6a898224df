import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, onVersion, passes } from "../builders";

const REQUIRED = "platformConfig.requiredPlatformVersion";
const requires = (version: unknown): Scenario => ({ vmwareAdminCluster: { [REQUIRED]: version } });
const withUser = (required: string, user: unknown): Scenario => ({
  ...requires(required),
  ...onVersion("vmwareCluster", user),
});

testRule(
  "platform-version",
  {
    valid: [
      ...[undefined, "1.35.600", "1.35.600-gke.140", "1.35.1000", "1.36.0"].map((version) =>
        passes(`${version} on a 1.35.600 admin cluster`, requires(version)),
      ),
      passes("the version of the newest user cluster", withUser("1.36.0", "1.36.0-gke.532")),
      passes("a newer user cluster where none is required", {
        vmwareAdminCluster: {},
        ...onVersion("vmwareCluster", "1.36.0"),
      }),
      passes("bare metal", { bareMetalAdminCluster: {}, bareMetalCluster: {} }),
      cannotCheck("an unknown platform version", requires(unknown)),
      cannotCheck("an unknown user cluster version", withUser("1.35.600", unknown)),
    ],
    invalid: [
      fails(
        "a patch below the admin cluster",
        requires("1.35.500"),
        REQUIRED,
        '1.35.500 is below 1.35.600-gke.141 of admin cluster "vsphere-admin"',
      ),
      fails(
        "a patch below a user cluster",
        withUser("1.35.600", "1.35.700"),
        REQUIRED,
        '1.35.600 is below 1.35.700 of user cluster "vsphere-apps"',
      ),
    ],
  },
  it,
);
