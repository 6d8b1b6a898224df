import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { blocks, cannotCheck, passes, warns } from "../builders";

// Each row has its cases in test/guides. These are about how the rule applies a row.

const windows = (more = {}) => ({
  vmwareCluster: {
    onPremVersion: "1.30.1200-gke.63",
    enableControlPlaneV2: false,
    "dataplaneV2.dataplaneV2Enabled": false,
    ...more,
  },
  vmwareNodePool: { "config.imageType": "windows" },
});
const named = (name: unknown) => ({ vmwareNodePool: { name } });
const underAdvanced = (fate?: "created" | "kept") => ({
  vmwareAdminCluster: { onPremVersion: "1.32.1100-gke.84", enableAdvancedCluster: true },
  vmwareCluster: { onPremVersion: "1.32.1100-gke.84", enableAdvancedCluster: false },
  fate,
});

testRule(
  "guide-requirements",
  {
    valid: [
      passes("a pool that meets its rows", named("web")),
      cannotCheck("an unknown that a row asks about", named(unknown)),
      passes("a cluster that exists, under a row about new ones", underAdvanced("kept")),
      passes("a cluster whose fate cannot be told", underAdvanced()),
    ],
    invalid: [
      warns("a row with a doubt", named("1web"), "name", "must start with a letter"),
      blocks("a row about an admin cluster", underAdvanced("created"), "enableAdvancedCluster", "must be advanced"),
      {
        name: "two rows about a pool, each once",
        ...windows(),
        findings: ["needs Dataplane V2", "configured with gkectl"],
      },
    ],
  },
  it,
);
