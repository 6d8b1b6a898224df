import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, CLUSTERS, fails, inTerraform, passes, VMWARE_CLUSTERS } from "../builders";

const ENABLED = "autoRepairConfig.enabled";

testRule(
  "auto-repair",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`a ${kind} without the block`, { [kind]: {} })),
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        passes(`true on a ${kind}`, { [kind]: { [ENABLED]: true } }),
        cannotCheck(`an unknown value on a ${kind}`, { [kind]: { [ENABLED]: unknown } }),
      ]),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.map((kind) =>
        fails(`false on a ${kind}`, { [kind]: { [ENABLED]: false } }, ENABLED, "false turns automatic node repair off"),
      ),
      fails(
        "a quoted false in Terraform",
        inTerraform("vmwareCluster", { [ENABLED]: "false" }),
        "auto_repair_config[0].enabled",
        "repair off",
      ),
    ],
  },
  it,
);
