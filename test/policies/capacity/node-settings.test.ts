import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  BARE_METAL_CLUSTERS,
  bgp,
  BGP_POOL,
  cannotCheck,
  CONTROL_PLANE_POOL,
  fails,
  inGoogleNative,
  METAL_LB_POOL,
  passes,
} from "../builders";

const HOST_GROUPS = "config.vsphereConfig.hostGroups";
const GROUPS: [SampleName, string, Props][] = [
  ["bareMetalAdminCluster", CONTROL_PLANE_POOL, {}],
  ["bareMetalCluster", CONTROL_PLANE_POOL, {}],
  ["bareMetalCluster", METAL_LB_POOL, {}],
  ["bareMetalCluster", BGP_POOL, bgp()],
  ["bareMetalNodePool", "nodePoolConfig", {}],
];
const RATES = [
  ["registryPullQps", "registry pull rate"],
  ["registryBurst", "registry burst"],
] as const;
const kubelet = (kind: SampleName, key: string, value: unknown): Scenario => ({
  [kind]: { ...bgp(), [`${BGP_POOL}.kubeletConfig.${key}`]: value },
});

testRule(
  "node-settings",
  {
    valid: [
      ...[undefined, [], ["rack-a"]].map((groups) =>
        passes(`host groups ${JSON.stringify(groups)}`, { vmwareNodePool: { [HOST_GROUPS]: groups } }),
      ),
      ...["LINUX", "OPERATING_SYSTEM_UNSPECIFIED", undefined].map((system) =>
        passes(`operating system ${system}`, { bareMetalNodePool: { "nodePoolConfig.operatingSystem": system } }),
      ),
      ...RATES.flatMap(([key]) => [
        passes(`a ${key} of 0`, kubelet("bareMetalCluster", key, 0)),
        cannotCheck(`an unknown ${key}`, kubelet("bareMetalCluster", key, unknown)),
      ]),
      cannotCheck("unknown host groups", { vmwareNodePool: { [HOST_GROUPS]: unknown } }),
      cannotCheck("an unknown operating system", { bareMetalNodePool: { "nodePoolConfig.operatingSystem": unknown } }),
    ],
    invalid: [
      fails(
        "two host groups",
        { vmwareNodePool: { [HOST_GROUPS]: ["rack-a", "rack-b"] } },
        HOST_GROUPS,
        '2 host groups ("rack-a" and "rack-b")',
      ),
      ...GROUPS.map(([kind, group, changes]) =>
        fails(
          `WINDOWS in ${group} of a ${kind}`,
          { [kind]: { ...changes, [`${group}.operatingSystem`]: "WINDOWS" } },
          `${group}.operatingSystem`,
          'operating system "WINDOWS"',
        ),
      ),
      ...RATES.flatMap(([key]) => [
        ...BARE_METAL_CLUSTERS.map((kind) =>
          fails(
            `a negative ${key} on a ${kind}`,
            kubelet(kind, key, -1),
            `${BGP_POOL}.kubeletConfig.${key}`,
            "-1 is negative",
          ),
        ),
        fails(
          `a negative ${key} on a google-native pool`,
          inGoogleNative("bareMetalNodePool", {
            bareMetalCluster: undefined,
            bareMetalClusterId: "metal-apps",
            [`nodePoolConfig.kubeletConfig.${key}`]: -1,
          }),
          `nodePoolConfig.kubeletConfig.${key}`,
          "-1 is negative",
        ),
      ]),
    ],
  },
  it,
);
