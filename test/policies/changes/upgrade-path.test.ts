import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  BARE_METAL_CLUSTERS,
  cannotCheck,
  CLUSTERS,
  fails,
  inTerraform,
  passes,
  update,
  USER_CLUSTERS,
  versioned,
  versionField,
  VMWARE_CLUSTERS,
  warns,
} from "../builders";

const ADVANCED = "enableAdvancedCluster";
const move = (kind: SampleName, from: unknown, to: unknown, after: Props = {}, before: Props = {}): Input =>
  update(kind, { ...versioned(kind, from), ...before }, { ...versioned(kind, to), ...after });

/** The kinds, the two versions, and the fault if there is one. MOVE stands for "from … to …". */
const MOVES: [readonly SampleName[], string, string, string?][] = [
  [CLUSTERS, "1.35.600-gke.141", "1.35.600-gke.141"],
  [CLUSTERS, "1.35.1000", "1.35.900", "and a cluster cannot be downgraded"],
  [CLUSTERS, "1.35.0", "1.34.900", "and a cluster cannot be downgraded"],
  [USER_CLUSTERS, "1.35.900", "1.35.1000"],
  [USER_CLUSTERS, "1.34.900", "1.35.0"],
  [USER_CLUSTERS, "1.16.10", "1.28.0"],
  [USER_CLUSTERS, "1.16.10", "1.29.0", "MOVE, which spans 2 minors, and at most 1 may be taken at once"],
  [["vmwareCluster"], "1.34.0", "1.36.0", "MOVE, which spans 2 minors, and at most 1 may be taken at once"],
  [["vmwareCluster"], "1.31.0", "1.32.0"],
  [["vmwareCluster"], "1.32.0", "1.32.100"],
  [["vmwareCluster"], "1.32.1100", "1.33.0", "MOVE, which this API cannot do"],
  [["vmwareCluster"], "1.33.0", "1.34.0"],
  [["vmwareAdminCluster"], "1.35.500", "1.35.600", "MOVE, which this API cannot do"],
  [["vmwareAdminCluster"], "1.34.0", "1.35.0", "MOVE, which this API cannot do"],
  [BARE_METAL_CLUSTERS, "1.32.0", "1.33.0"],
  [BARE_METAL_CLUSTERS, "1.30.0", "1.32.0", "MOVE, which spans 2 minors, and at most 1 may be taken at once"],
  [BARE_METAL_CLUSTERS, "1.32.0", "1.35.0", "MOVE, which spans 3 minors, and at most 2 may be taken at once"],
  [["vmwareNodePool"], "1.35.0", "1.34.900"],
  [["vmwareNodePool"], "1.32.0", "1.33.0"],
  [["vmwareNodePool"], "1.15.0", "1.28.0"],
  [["vmwareNodePool"], "1.14.0", "1.16.0", "MOVE, which spans 2 minors, and at most 1 may be taken at once"],
  [["vmwareNodePool"], "1.32.0", "1.35.0", "MOVE, which spans 3 minors, and at most 2 may be taken at once"],
];
const moves = MOVES.flatMap(([kinds, from, to, fault]) =>
  kinds.map((kind) => ({
    name: `a ${kind} from ${from} to ${to}`,
    ...move(kind, from, to),
    findings: fault ? [{ path: versionField(kind), message: fault.replace("MOVE", `from ${from} to ${to}`) }] : [],
  })),
);
const POOL_EDITS = Object.entries({
  "config.replicas": 4,
  "config.cpus": 8,
  "config.memoryMb": 16384,
  "config.bootDiskSizeGb": 80,
  "config.imageType": "cos_cgv2",
  "config.enableLoadBalancer": false,
  "nodePoolAutoscaling.maxReplicas": 9,
});
const [LABELS, TAINTS] = ["config.labels", "config.taints"];
const GPU = { key: "dedicated", value: "gpu", effect: "NO_SCHEDULE" };
const SPOT = { key: "spot", value: "true", effect: "NO_EXECUTE" };
const upgradeWith = (path: string, before: unknown, after: unknown): Input =>
  move("vmwareNodePool", "1.34.0", "1.35.0", { [path]: after }, { [path]: before });
const NODE_EDITS: [what: string, path: string, before: unknown, after: unknown][] = [
  ["another label value", LABELS, { team: "web" }, { team: "data" }],
  ["an added label", LABELS, { team: "web" }, { team: "web", tier: "gold" }],
  ["a removed label", LABELS, { team: "web", tier: "gold" }, { team: "web" }],
  ["another taint effect", TAINTS, [GPU], [{ ...GPU, effect: "NO_EXECUTE" }]],
  ["an added taint", TAINTS, [GPU], [GPU, SPOT]],
  ["a removed taint", TAINTS, [GPU, SPOT], [GPU]],
];

testRule(
  "upgrade-path",
  {
    valid: [
      ...moves.filter(({ findings }) => findings.length === 0),
      passes("a new cluster", { vmwareCluster: {} }),
      passes("an older version for a replaced cluster", {
        ...move("vmwareCluster", "1.35.0", "1.34.0"),
        replacedBy: ["name"],
      }),
      passes("a pool that gets its first version", move("vmwareNodePool", undefined, "1.35.0")),
      passes("a pool that grows on its version", move("vmwareNodePool", "1.35.0", "1.35.0", { "config.replicas": 4 })),
      passes(
        "a pool's upgrade that spells out a default",
        move("vmwareNodePool", "1.34.0", "1.35.0", { "config.cpus": 4 }),
      ),
      ...NODE_EDITS.map(([what, path, before, after]) =>
        passes(
          `${what} without an upgrade`,
          move("vmwareNodePool", "1.35.0", "1.35.0", { [path]: after }, { [path]: before }),
        ),
      ),
      passes("a pool's upgrade with its labels reordered", upgradeWith(LABELS, { a: "1", b: "2" }, { b: "2", a: "1" })),
      passes("a pool's upgrade with its taints reordered", upgradeWith(TAINTS, [GPU, SPOT], [SPOT, GPU])),
      passes(
        "a pool's upgrade without the labels that the server filled in",
        upgradeWith(LABELS, { a: "1" }, undefined),
      ),
      cannotCheck("a pool's upgrade with an unknown label", upgradeWith(LABELS, { a: "1" }, { a: unknown })),
      cannotCheck("a pool's upgrade with unknown taints", upgradeWith(TAINTS, [GPU], unknown)),
      passes("the advanced flag spelled out on 1.33", move("vmwareCluster", "1.33.0", "1.33.0", { [ADVANCED]: true })),
      ...CLUSTERS.map((kind) => cannotCheck(`an unknown version for a ${kind}`, move(kind, "1.35.0", unknown))),
    ],
    invalid: [
      ...moves.filter(({ findings }) => findings.length > 0),
      ...BARE_METAL_CLUSTERS.map((kind) =>
        warns(
          `a skipped minor of a ${kind}`,
          move(kind, "1.31.0", "1.33.0"),
          "bareMetalVersion",
          "allows no skipped minor",
        ),
      ),
      ...VMWARE_CLUSTERS.flatMap((kind) =>
        [false, undefined].map((was) =>
          fails(
            `a 1.32 ${kind} whose advanced flag goes from ${was} to true`,
            move(kind, "1.32.0", "1.32.0", { [ADVANCED]: true }, { [ADVANCED]: was }),
            ADVANCED,
            "converts the cluster to an advanced cluster, which this API cannot do",
          ),
        ),
      ),
      fails(
        "the conversion that 1.34 forces",
        move("vmwareCluster", "1.33.0", "1.34.0", {}, { [ADVANCED]: false }),
        ADVANCED,
        "converts the cluster to an advanced cluster, which this API cannot do",
      ),
      ...POOL_EDITS.map(([path, value]) =>
        fails(
          `a pool's upgrade together with ${path}`,
          move("vmwareNodePool", "1.34.0", "1.35.0", { [path]: value }),
          "onPremVersion",
          `from 1.34.0 to 1.35.0 and changes ${path} in the same update`,
        ),
      ),
      ...NODE_EDITS.map(([what, path, before, after]) =>
        fails(
          `a pool's upgrade together with ${what}`,
          upgradeWith(path, before, after),
          "onPremVersion",
          `changes ${path} in the same update`,
        ),
      ),
      fails(
        "a downgrade in Terraform",
        inTerraform("bareMetalCluster", { bareMetalVersion: "1.34.0" }, {}),
        "bare_metal_version",
        "from 1.35.600-gke.141 back to 1.34.0",
      ),
    ],
  },
  it,
);
