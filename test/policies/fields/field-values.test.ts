import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { blocks, cannotCheck, passes, warns } from "../builders";

const [MODE, REGION, POOLS] = [
  "spec.clusterNetwork.forwardMode",
  "spec.clusterOperations.location",
  "spec.nodePoolUpgradeStrategy.concurrentNodePools",
];
const flag = (argument: string) => ({ bareMetalCluster: { "controlPlane.apiServerArgs": [{ argument, value: "1" }] } });

testRule(
  "field-values",
  {
    valid: [
      passes("a listed word", { bmctlCluster: { [MODE]: "dsr" } }),
      ...[0, 1].map((amount) => passes(`${amount} pools at once`, { bmctlCluster: { [POOLS]: amount } })),
      passes("a flag without dashes", flag("audit-log-maxage")),
      passes("a value that another rule reports", { gkectlCluster: { "nodePools.0.bootDiskSizeGB": 39 } }),
      cannotCheck("a placeholder", { bmctlCluster: { [MODE]: unknown } }),
    ],
    invalid: [
      blocks("a word in another case", { bmctlCluster: { [MODE]: "DSR" } }, MODE, "Use dsr"),
      ...[-1, 2].map((amount) =>
        blocks(`${amount} pools at once`, { bmctlCluster: { [POOLS]: amount } }, POOLS, "outside 0 to 1"),
      ),
      blocks("a region with capitals", { bmctlCluster: { [REGION]: "US-West1" } }, REGION, "in lower case"),
      blocks(
        "a flag with dashes",
        flag("--audit-log-maxage"),
        "controlPlane.apiServerArgs[0].argument",
        "leading dashes",
      ),
      warns(
        "a search domain with a space",
        { vmwareCluster: { "networkConfig.hostConfig.dnsSearchDomains": ["a b"] } },
        "networkConfig.hostConfig.dnsSearchDomains[0]",
        "domain name",
      ),
    ],
  },
  it,
);
