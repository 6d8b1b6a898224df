import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, passes, USER_CLUSTERS } from "../builders";

const MEMBERSHIP = "adminClusterMembership";
const PARENTS = [
  ["vmwareNodePool", "vmwareCluster", "vsphere-apps"],
  ["bareMetalNodePool", "bareMetalCluster", "metal-apps"],
] as const;
const fullPath = (location: string, collection: string, name: string): string =>
  `projects/acme-fleet/locations/${location}/${collection}/${name}`;

testRule(
  "references",
  {
    valid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        ...[
          fullPath("global", "memberships", "admin"),
          fullPath("europe-west1", "memberships", "admin"),
          "projects/123456789/locations/global/memberships/admin",
        ].map((membership) => passes(`${membership} on a ${kind}`, { [kind]: { [MEMBERSHIP]: membership } })),
        cannotCheck(`an unknown membership on a ${kind}`, { [kind]: { [MEMBERSHIP]: unknown } }),
      ]),
      passes("admin clusters, which name no membership", { vmwareAdminCluster: {}, bareMetalAdminCluster: {} }),
      ...PARENTS.flatMap(([pool, cluster, name]) => [
        passes(`a ${pool} beside its cluster`, { [cluster]: {}, [pool]: {} }),
        passes(`a ${pool} with no cluster in sight`, { [pool]: { location: "us-east1" } }),
        passes(`a ${pool} with a namesake of its cluster elsewhere`, {
          [cluster]: [{ location: "us-east1" }, {}],
          [pool]: {},
        }),
        passes(`a ${pool} whose full path names a cluster out of sight`, {
          [cluster]: {},
          [pool]: { location: "us-east1", [cluster]: fullPath("us-east1", `${cluster}s`, name) },
        }),
        cannotCheck(`a ${pool} of an unknown cluster`, { [pool]: { [cluster]: unknown } }),
      ]),
      passes("a pool on a user cluster with its admin cluster's name", {
        bareMetalAdminCluster: { name: "metal-apps" },
        bareMetalCluster: {},
        bareMetalNodePool: {},
      }),
    ],
    invalid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        ...[
          "admin",
          "projects/acme-fleet/memberships/admin",
          fullPath("global", "memberships", ""),
          fullPath("us-west1", "vmwareAdminClusters", "admin"),
        ].map((membership) =>
          fails(
            `${membership} on a ${kind}`,
            { [kind]: { [MEMBERSHIP]: membership } },
            MEMBERSHIP,
            `"${membership}" is not of the form projects/P/locations/L/memberships/N`,
          ),
        ),
        fails(
          `no membership on a ${kind}`,
          { [kind]: { [MEMBERSHIP]: undefined } },
          MEMBERSHIP,
          "membership is missing",
        ),
      ]),
      ...PARENTS.flatMap(([pool, cluster, name]) => [
        fails(
          `a ${pool} away from its cluster`,
          { [cluster]: {}, [pool]: { location: "us-east1" } },
          "location",
          `in "us-east1", but user cluster "${name}" is in "us-west1"`,
        ),
        fails(
          `a ${pool} away from its full path`,
          { [pool]: { [cluster]: fullPath("us-east1", `${cluster}s`, name) } },
          "location",
          `in "us-west1", but its cluster "${name}" is in "us-east1"`,
        ),
        fails(`a ${pool} without a cluster`, { [pool]: { [cluster]: undefined } }, cluster, "cluster is missing"),
        fails(
          `a ${pool} with half a path`,
          { [pool]: { [cluster]: "clusters/apps" } },
          cluster,
          '"clusters/apps" is not a name or a full path',
        ),
      ]),
      fails(
        "a pool that names an admin cluster",
        { bareMetalAdminCluster: {}, bareMetalNodePool: { bareMetalCluster: "metal-admin" } },
        "bareMetalCluster",
        'admin cluster "metal-admin", which cannot have a node pool',
      ),
      fails(
        "a pool with an admin cluster's path",
        { bareMetalNodePool: { bareMetalCluster: fullPath("us-west1", "bareMetalAdminClusters", "metal-admin") } },
        "bareMetalCluster",
        'metal-admin" is an admin cluster',
      ),
    ],
  },
  it,
);
