import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { blocks, passes, warns } from "../builders";

testRule(
  "field-types",
  {
    valid: [
      passes("a file", { gkectlCluster: {}, bmctlCluster: {} }),
      passes("a number as a text, which the providers take", { vmwareCluster: { "controlPlaneNode.replicas": "3" } }),
      passes("a number where a text belongs", { gkectlCluster: { "vCenter.datastore": 12 } }),
      passes("an empty key", { gkectlCluster: { autoRepair: null, "masterNode.cpus": "" } }),
    ],
    invalid: [
      blocks(
        "a word for a number",
        { gkectlCluster: { "masterNode.replicas": "three" } },
        "masterNode.replicas",
        '"three" stands where a whole number belongs',
      ),
      blocks("a fraction", { vmwareNodePool: { "config.cpus": 2.5 } }, "config.cpus", "a whole number"),
      blocks(
        "a word for a flag",
        { bmctlCluster: { "spec.bypassPreflightCheck": "maybe" } },
        "spec.bypassPreflightCheck",
        "true or false",
      ),
      blocks(
        "a value for a list",
        { gkectlCluster: { "network.hostConfig.ntpServers": "ntp.example.com" } },
        "network.hostConfig.ntpServers",
        "a list belongs",
      ),
      blocks("a flag for a section", { gkectlCluster: { autoRepair: true } }, "autoRepair", "a section belongs"),
      warns("a number in quotes", { gkectlCluster: { "masterNode.cpus": "4" } }, "masterNode.cpus", "the quotes"),
    ],
  },
  it,
);
