import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, inTerraform, passes } from "../builders";

const skips = (skipValidations: unknown): Scenario => ({ vmwareCluster: { skipValidations } });

testRule(
  "skipped-preflight",
  {
    valid: [
      passes("an omitted list", skips(undefined)),
      passes("an empty list", skips([])),
      passes("the unspecified value", skips(["VALIDATION_SKIP_UNSPECIFIED"])),
      cannotCheck("an unknown list", skips(unknown)),
      cannotCheck("an unknown entry", skips([unknown])),
    ],
    invalid: [
      fails("ALL", skips(["ALL"]), "skipValidations", 'skips preflight checks: "ALL"'),
      fails("two skips, once", skips(["VIPS", unknown, "NET_CONFIG"]), "skipValidations", '"VIPS" and "NET_CONFIG"'),
      fails(
        "a skip in Terraform",
        inTerraform("vmwareCluster", { skipValidations: ["VIPS"] }),
        "skip_validations",
        '"VIPS"',
      ),
    ],
  },
  it,
);
