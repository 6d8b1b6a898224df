import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import {
  BARE_METAL_CLUSTERS,
  changed,
  CONTROL_PLANE_NODES,
  fails,
  manyMachines,
  metalAdmin,
  metalUser,
  passes,
  stillFails,
  undecided,
  vmwareUser,
} from "../builders-network";

const PATH = "nodeConfig.maxPodsPerNode";
const ONE_NODE = { [CONTROL_PLANE_NODES]: manyMachines(1) };
const UNKNOWN_NODES = { [CONTROL_PLANE_NODES]: unknown };

testRule(
  "max-pods-per-node",
  {
    valid: [
      ...BARE_METAL_CLUSTERS.flatMap((kind) =>
        [32, 250, "110", undefined, 0].map((pods) =>
          passes(`${pods ?? "no value"} on ${kind}`, changed(kind, { [PATH]: pods })),
        ),
      ),
      passes("64 on a one-node admin cluster", metalAdmin({ ...ONE_NODE, [PATH]: 64 })),
      passes("32 on a one-node user cluster", metalUser({ ...ONE_NODE, [PATH]: 32 })),
      passes("VMware, which lacks the field", { ...vmwareUser({ [PATH]: 1 }), allowUnknownPaths: true }),
      undecided("an unknown value", metalUser({ [PATH]: unknown })),
      undecided("32 on an admin cluster of unknown size", metalAdmin({ ...UNKNOWN_NODES, [PATH]: 32 })),
      ...[64, 250].map((pods) =>
        passes(`${pods} on an admin cluster of unknown size`, metalAdmin({ ...UNKNOWN_NODES, [PATH]: pods })),
      ),
    ],
    invalid: [
      ...BARE_METAL_CLUSTERS.flatMap((kind) =>
        [31, 251, "300", -1].map((pods) =>
          fails(
            `${pods} on ${kind}`,
            changed(kind, { [PATH]: pods }),
            PATH,
            `${pods} pods per node is outside the range 32 to 250`,
          ),
        ),
      ),
      ...[63, 251].map((pods) =>
        fails(
          `${pods} on a one-node admin cluster`,
          metalAdmin({ ...ONE_NODE, [PATH]: pods }),
          PATH,
          `${pods} pods per node is outside the range 64 to 250`,
        ),
      ),
      stillFails(
        "31 on an admin cluster of unknown size",
        metalAdmin({ ...UNKNOWN_NODES, [PATH]: 31 }),
        PATH,
        "31 pods",
      ),
    ],
  },
  it,
);
