import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, CLUSTERS, F5, fails, onVersion, passes, VMWARE_CLUSTERS } from "../builders";

const REPLICAS = "controlPlaneNode.replicas";
const ADVANCED = "enableAdvancedCluster";
const DATAPLANE = "dataplaneV2.dataplaneV2Enabled";
const IMAGE = "config.imageType";

/** A setting, the minors just outside its warning, those at the ends of it, and the finding there. */
type Window = [kind: SampleName, changes: Props, silent: string[], warned: string[], path: string, message: string];
const WINDOWS: Window[] = [
  [
    "vmwareCluster",
    { enableControlPlaneV2: undefined },
    ["1.29", "1.32"],
    ["1.30", "1.31"],
    "enableControlPlaneV2",
    "refused for a new cluster on VERSION, and for any from 1.32",
  ],
  [
    "vmwareCluster",
    { [DATAPLANE]: false },
    ["1.29", "1.31"],
    ["1.30"],
    DATAPLANE,
    "V2 off is refused for a new cluster on VERSION, and for any from 1.31",
  ],
  ...VMWARE_CLUSTERS.flatMap((kind): Window[] => [
    [
      kind,
      F5,
      ["1.29", "1.32"],
      ["1.30", "1.31"],
      "loadBalancer.f5Config",
      "F5 is refused for a new cluster on VERSION, and for any from 1.32",
    ],
    [
      kind,
      { [ADVANCED]: false },
      ["1.32", "1.34"],
      ["1.33"],
      ADVANCED,
      "mode off is refused for a new cluster on VERSION, and for any from 1.34",
    ],
  ]),
  [
    "vmwareAdminCluster",
    { [REPLICAS]: undefined },
    ["1.16", "1.32"],
    ["1.28", "1.31"],
    REPLICAS,
    "1 replica (the default) is refused for a new admin cluster on VERSION",
  ],
  [
    "vmwareCluster",
    { [REPLICAS]: 1 },
    ["1.32", "1.34"],
    ["1.33"],
    REPLICAS,
    "1 replica is refused for a new user cluster on VERSION",
  ],
  [
    "vmwareNodePool",
    { [IMAGE]: "windows" },
    ["1.31", "1.33"],
    ["1.32"],
    IMAGE,
    '"windows" is removed in the minor after VERSION',
  ],
  ...["ubuntu_containerd", "cos"].flatMap((image): Window[] => [
    [
      "vmwareNodePool",
      { [IMAGE]: image },
      ["1.33", "1.35"],
      ["1.34"],
      IMAGE,
      `"${image}" is removed in the minor after VERSION`,
    ],
    [
      "vmwareAdminCluster",
      { imageType: image },
      ["1.33", "1.35"],
      ["1.34"],
      "imageType",
      `"${image}" is removed in the minor after VERSION`,
    ],
  ]),
];
const title = (kind: SampleName, changes: Props, minor: string): string =>
  `${Object.entries(changes)
    .at(-1)
    ?.map((part) => JSON.stringify(part))
    .join(": ")} of a ${kind} on ${minor}`;
const cosPool = (own: string | undefined, cluster: unknown): Scenario => ({
  ...onVersion("vmwareCluster", cluster),
  ...onVersion("vmwareNodePool", own, { [IMAGE]: "cos" }),
});

testRule(
  "version-deprecations",
  {
    valid: [
      ...WINDOWS.flatMap(([kind, changes, silent]) =>
        silent.map((minor) => passes(title(kind, changes, minor), onVersion(kind, `${minor}.0`, changes))),
      ),
      ...CLUSTERS.flatMap((kind) =>
        ["1.30.0", "1.33.0", "1.34.0"].map((version) =>
          passes(`omitted settings of a ${kind} on ${version}`, onVersion(kind, version)),
        ),
      ),
      passes("a pool that is held back from its cluster's 1.34", cosPool("1.33.0", "1.34.0")),
      passes("an admin name of 20 characters", { vmwareAdminCluster: { name: "a".repeat(20) } }),
      passes("other names of 21 characters", {
        vmwareCluster: { name: "a".repeat(21) },
        bareMetalAdminCluster: { name: "b".repeat(21) },
      }),
      cannotCheck("integrated F5 on an unknown version", onVersion("vmwareCluster", unknown, F5)),
      cannotCheck("a pool whose cluster's version is unknown", cosPool(undefined, unknown)),
      cannotCheck("an unknown admin name", { vmwareAdminCluster: { name: unknown } }),
    ],
    invalid: [
      ...WINDOWS.flatMap(([kind, changes, , warned, path, message]) =>
        warned.map((minor) =>
          fails(
            title(kind, changes, minor),
            onVersion(kind, `${minor}.0`, changes),
            path,
            message.replace("VERSION", `${minor}.0`),
          ),
        ),
      ),
      fails(
        "a pool on its cluster's 1.34",
        cosPool(undefined, "1.34.0"),
        IMAGE,
        'after 1.34.0, the version of user cluster "vsphere-apps"',
      ),
      fails(
        "an admin name of 21 characters",
        { vmwareAdminCluster: { name: "a".repeat(21) } },
        "name",
        "has 21 characters, and a new admin cluster may have 20",
      ),
    ],
  },
  it,
);
