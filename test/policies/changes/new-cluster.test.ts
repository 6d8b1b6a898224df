import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { blocks, cannotCheck, F5, onVersion, passes, update } from "../builders";

const [ADMIN, USER] = ["vmwareAdminCluster", "vmwareCluster"] as const;
const REPLICAS = "controlPlaneNode.replicas";
const named = (length: number) => ({ name: "a".repeat(length) });
const created = (kind: SampleName, version: unknown, changes: Props = {}): Input => ({
  ...onVersion(kind, version, changes),
  fate: "created",
});

/** What is closed, the path of the finding, the versions that refuse it, and their neighbours. */
const CLOSED: [SampleName, Props, string, refused: string[], allowed: string[]][] = [
  [USER, { enableControlPlaneV2: false }, "enableControlPlaneV2", ["1.30.0", "1.31.900"], ["1.29.900", "1.32.0"]],
  [USER, F5, "loadBalancer.f5Config", ["1.30.0", "1.31.900"], ["1.29.900", "1.32.0"]],
  [
    USER,
    { "dataplaneV2.dataplaneV2Enabled": false },
    "dataplaneV2.dataplaneV2Enabled",
    ["1.30.0"],
    ["1.29.900", "1.31.0"],
  ],
  [USER, { enableAdvancedCluster: false }, "enableAdvancedCluster", ["1.33.0"], ["1.32.900", "1.34.0"]],
  [USER, { [REPLICAS]: 1 }, REPLICAS, ["1.33.0"], ["1.32.900", "1.34.0"]],
  [ADMIN, { [REPLICAS]: 1 }, REPLICAS, ["1.28.0", "1.31.900"], ["1.32.0"]],
  [ADMIN, {}, "onPremVersion", ["1.16.9"], ["1.28.0"]],
];

testRule(
  "new-cluster",
  {
    valid: [
      ...CLOSED.flatMap(([kind, changes, path, , allowed]) =>
        allowed.map((version) => passes(`${path} of a new ${kind} on ${version}`, created(kind, version, changes))),
      ),
      passes("an admin cluster's name of 20 characters", created(ADMIN, "1.35.0", named(20))),
      passes("a user cluster's name of 21", created(USER, "1.35.0", named(21))),
      passes("a bare metal admin cluster's name of 21", created("bareMetalAdminCluster", "1.35.0", named(21))),
      ...(["kept", "updated", "unknown", "destroyed"] as const).map((fate) =>
        passes(`a long name on a cluster whose fate is ${fate}`, { [ADMIN]: named(21), fate }),
      ),
      cannotCheck("an unknown name", created(ADMIN, "1.35.0", { name: unknown })),
    ],
    invalid: [
      ...CLOSED.flatMap(([kind, changes, path, refused]) =>
        refused.map((version) =>
          blocks(`${path} of a new ${kind} on ${version}`, created(kind, version, changes), path, `on ${version}`),
        ),
      ),
      blocks(
        "an admin cluster's name of 21 characters",
        created(ADMIN, "1.35.0", named(21)),
        "name",
        "has 21 characters",
      ),
      blocks(
        "the same in a replacement",
        { ...update(ADMIN, {}, named(21)), replacedBy: ["name"] },
        "name",
        "may have 20",
      ),
    ],
  },
  it,
);
