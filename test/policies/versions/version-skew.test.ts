import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { BARE_METAL_CLUSTERS, cannotCheck, onVersion, passes, versionField, VMWARE_CLUSTERS } from "../builders";

type Pair = readonly [parent: SampleName, child: SampleName];
const POOL: Pair = ["vmwareCluster", "vmwareNodePool"];

/** A row is the parent's version, the child's, and the fault if there is one. */
const TABLES: [Pair, [string, string, string?][]][] = [
  [
    VMWARE_CLUSTERS,
    [
      ["1.35.600-gke.140", "1.35.600-gke.141"],
      ["1.35.1000", "1.35.900"],
      ["1.35.900", "1.35.1000", "is newer than"],
      ["1.31.0", "1.31.100", "is newer than"],
      ["1.35.600", "1.36.0", "is newer than"],
      ["1.35.600", "1.33.0"],
      ["1.35.0", "1.32.1100", "is 3 minors (at most 2 allowed) behind"],
      ["1.31.0", "1.29.0"],
      ["1.31.0", "1.28.0", "is 3 minors (at most 2 allowed) behind"],
      ["1.30.0", "1.30.1200"],
      ["1.30.1200", "1.30.0"],
      ["1.30.0", "1.29.0", "is on an earlier minor (allowed only from admin version 1.31) than"],
      ["1.30.0", "1.31.0", "needs an admin cluster on 1.31 or later, not"],
      ["1.28.0", "1.30.0"],
      ["1.16.0", "1.29.0"],
      ["1.16.0", "1.30.0", "is 3 minors (at most 2 allowed) ahead of"],
      ["1.15.0", "1.28.0"],
      ["1.15.0", "1.16.0"],
      ["1.14.0", "1.16.0", "is 2 minors (at most 1 allowed) ahead of"],
    ],
  ],
  [
    BARE_METAL_CLUSTERS,
    [
      ["1.35.0", "1.35.600"],
      ["1.35.600", "1.36.0", "is on a later minor than"],
      ["1.16.0", "1.28.0", "is on a later minor than"],
      ["1.35.600", "1.33.0"],
      ["1.35.0", "1.32.1100", "is 3 minors (at most 2 allowed) behind"],
      ["1.29.0", "1.16.0"],
      ["1.29.0", "1.15.0", "is 3 minors (at most 2 allowed) behind"],
      ["1.28.0", "1.16.0"],
      ["1.28.0", "1.15.0", "is 2 minors (at most 1 allowed) behind"],
    ],
  ],
  [
    POOL,
    [
      ["1.35.0", "1.35.600"],
      ["1.35.600", "1.36.0", "is on a later minor than"],
      ["1.35.600", "1.33.0"],
      ["1.35.0", "1.32.1100", "is 3 minors (at most 2 allowed) behind"],
      ["1.28.0", "1.15.0"],
      ["1.16.0", "1.15.0"],
      ["1.16.0", "1.14.0", "is 2 minors (at most 1 allowed) behind"],
    ],
  ],
];

const pair = ([parent, child]: Pair, above: unknown, own: unknown): Scenario => ({
  ...onVersion(parent, above),
  ...onVersion(child, own, child === "vmwareNodePool" ? { "config.enableLoadBalancer": false } : {}),
});
const rows = TABLES.flatMap(([kinds, table]) =>
  table.map(([above, own, fault]) => ({
    name: `a ${kinds[1]} on ${own} under ${above}`,
    ...pair(kinds, above, own),
    findings: fault ? [{ path: versionField(kinds[1]), message: `version ${own} ${fault} ${above} of ` }] : [],
  })),
);
const tied = (what: string, pool: Props, cluster: Props = {}) => ({
  name: `${what} behind its cluster, as a warning`,
  ...onVersion("vmwareCluster", "1.31.200", cluster),
  ...onVersion("vmwareNodePool", "1.31.100", pool),
  findings: [{ path: "onPremVersion", level: "advisory" as const, message: `which ${what} must run` }],
});

testRule(
  "version-skew",
  {
    valid: [
      ...rows.filter(({ findings }) => findings.length === 0),
      passes("a load balancer pool on its cluster's version", {
        ...onVersion("vmwareCluster", "1.35.0"),
        ...onVersion("vmwareNodePool", "1.35.0"),
      }),
      passes("a pool without a version", pair(POOL, "1.35.0", undefined)),
      passes("a bare metal pool, which has no version", { bareMetalCluster: {}, bareMetalNodePool: {} }),
      passes("a user cluster of another admin cluster", {
        vmwareAdminCluster: { name: "other-admin" },
        ...onVersion("vmwareCluster", "1.36.0"),
      }),
      ...TABLES.flatMap(([kinds]) => [
        cannotCheck(`an unknown version on a ${kinds[1]}`, pair(kinds, "1.35.0", unknown)),
        cannotCheck(`an unknown version above a ${kinds[1]}`, pair(kinds, unknown, "1.35.0")),
      ]),
    ],
    invalid: [
      ...rows.filter(({ findings }) => findings.length > 0),
      tied("a pool that runs the load balancer", {}),
      tied("a Windows pool", { "config.enableLoadBalancer": false, "config.imageType": "windows" }),
      tied(
        "a pool of an advanced cluster on 1.31",
        { "config.enableLoadBalancer": false },
        { enableAdvancedCluster: true },
      ),
    ],
  },
  it,
);
