import { expect, it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { runRule, sample, testRule, unknown, type InvalidCase } from "../../../lib/testing";
import { typeOf } from "../../../lib/testing/scenario";
import {
  BARE_METAL_CLUSTERS,
  cannotCheck,
  CLUSTERS,
  EVERY_KIND,
  fails,
  inGoogleNative,
  NODE_POOLS,
  passes,
  USER_CLUSTERS,
} from "../builders";

const UUID = "123e4567-e89b-12d3-a456-426614174000";
const LONGEST = [
  ["vmwareCluster", 40],
  ["vmwareNodePool", 40],
  ["bareMetalCluster", 40],
  ["bareMetalNodePool", 63],
] as const;
const DOTTED = ["vmwareAdminCluster", ...BARE_METAL_CLUSTERS] as const;
const named = (kind: SampleName, name: unknown): Scenario => ({ [kind]: { name } });
const refused = (kind: SampleName, name: string): InvalidCase =>
  fails(`${name} for a ${kind}`, named(kind, name), "name", `"${name}" is not made of`);

testRule(
  "names",
  {
    valid: [
      ...EVERY_KIND.flatMap((kind) => [
        ...["a", "apps-01", undefined].map((name) => passes(`${name} for a ${kind}`, named(kind, name))),
        cannotCheck(`an unknown name for a ${kind}`, named(kind, unknown)),
      ]),
      ...LONGEST.map(([kind, length]) => passes(`${length} characters for a ${kind}`, named(kind, "a".repeat(length)))),
      ...(["vmwareAdminCluster", "bareMetalAdminCluster"] as const).map((kind) =>
        passes(`64 characters for a ${kind}`, named(kind, "a".repeat(64))),
      ),
      ...DOTTED.map((kind) => passes(`a dot for a ${kind}`, named(kind, "apps.west"))),
      ...(["vmwareCluster", ...NODE_POOLS] as const).map((kind) =>
        passes(`a digit first for a ${kind}`, named(kind, "1st")),
      ),
      passes("a UUID for a cluster", named("vmwareCluster", UUID)),
      ...USER_CLUSTERS.flatMap((kind) => [
        passes(`one ${kind} name in two projects`, { [kind]: [{}, { project: "acme-lab" }] }),
        passes(`one ${kind} name in two locations`, { [kind]: [{}, { location: "us-east1" }] }),
      ]),
      passes("one pool name in two clusters", { vmwareNodePool: [{}, { vmwareCluster: "vsphere-batch" }] }),
    ],
    invalid: [
      ...EVERY_KIND.flatMap((kind) => ["Apps", "apps_1", "my apps"].map((name) => refused(kind, name))),
      ...([...CLUSTERS, "vmwareNodePool"] as const).flatMap((kind) =>
        ["apps-", "-apps"].map((name) => refused(kind, name)),
      ),
      ...(["vmwareCluster", ...NODE_POOLS] as const).map((kind) => refused(kind, "apps.west")),
      ...DOTTED.map((kind) => refused(kind, "1st")),
      ...LONGEST.map(([kind, length]) =>
        fails(
          `${length + 1} characters for a ${kind}`,
          named(kind, "a".repeat(length + 1)),
          "name",
          `has ${length + 1} characters, more than ${length}`,
        ),
      ),
      ...NODE_POOLS.map((kind) =>
        fails(`a UUID for a ${kind}`, named(kind, UUID), "name", `"${UUID}" is shaped like a UUID`),
      ),
      ...USER_CLUSTERS.map((kind) =>
        fails(
          `one ${kind} name under two admin clusters`,
          {
            [kind]: [
              { name: "apps" },
              { name: "apps", adminClusterMembership: "projects/acme-fleet/locations/global/memberships/other" },
            ],
          },
          "name",
          'name "apps" is also that of user cluster "apps"',
        ),
      ),
      fails(
        "a google-native ID",
        inGoogleNative("vmwareCluster", { vmwareClusterId: "Apps" }),
        "vmwareClusterId",
        '"Apps" is not made of',
      ),
    ],
  },
  it,
);

it("names tells the user to set a name that Pulumi generated", () => {
  const name = "a".repeat(33);
  const resources = [
    { type: typeOf("vmwareCluster"), name, props: sample("vmwareCluster", { name: `${name}-1a2b3c4` }) },
  ];
  expect(runRule("names", { resources }).findings).toMatchObject([
    { path: "name", message: expect.stringContaining("set `name`") },
  ]);
});
