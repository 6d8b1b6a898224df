import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { CLUSTERS, fails, NODE_POOLS, passes, update, USER_CLUSTERS } from "../builders";

const NETWORK = "networkConfig.vcenterNetwork";
const MEMBERSHIP = "projects/acme-fleet/locations/global/memberships/other";
const replaced = (kind: SampleName, before: Props, after: Props, replacedBy = Object.keys(after)): Input => ({
  ...update(kind, before, after),
  replacedBy,
});

testRule(
  "cluster-replacement",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        passes(`a new ${kind}`, { [kind]: {} }),
        passes(`an update of a ${kind} in place`, update(kind, {}, { description: "Storefront" })),
      ]),
      ...NODE_POOLS.map((kind) => passes(`a replaced ${kind}`, replaced(kind, {}, { name: "batch" }))),
      passes("an unknown value that forces no replacement", update("vmwareCluster", {}, { [NETWORK]: unknown })),
    ],
    invalid: [
      ...CLUSTERS.flatMap((kind) =>
        ["name", "location", "project"].map((path) =>
          fails(
            `a new ${path} for a ${kind}`,
            replaced(kind, { [path]: "old" }, { [path]: "new" }),
            path,
            `destroyed and recreated, because ${path} changes from "old" to "new"`,
          ),
        ),
      ),
      ...USER_CLUSTERS.map((kind) =>
        fails(
          `a new admin cluster for a ${kind}`,
          replaced(kind, {}, { adminClusterMembership: MEMBERSHIP }),
          "adminClusterMembership",
          `-admin" to "${MEMBERSHIP}"`,
        ),
      ),
      fails(
        "a renamed port group",
        replaced("vmwareCluster", { [NETWORK]: "vlan-1" }, { [NETWORK]: "vlan-2" }),
        NETWORK,
        `${NETWORK} changes from "vlan-1" to "vlan-2"`,
      ),
      fails(
        "two causes, once",
        replaced("vmwareCluster", {}, { name: "shop", location: "us-east1" }),
        "name",
        'to "shop" and location changes from "us-west1" to "us-east1"',
      ),
      fails(
        "a replacement that an unknown value forces",
        replaced("vmwareCluster", {}, { name: unknown }),
        "name",
        "because name changes.",
      ),
      fails(
        "a field that the pack does not know",
        { ...replaced("bareMetalCluster", {}, { newField: 1 }), allowUnknownPaths: true },
        "",
        "because newField changes",
      ),
      fails(
        "a replacement without a cause",
        replaced("bareMetalCluster", {}, {}),
        "",
        "tainted or its replacement was asked for. Untaint it",
      ),
    ],
  },
  it,
);
