import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  BARE_METAL_CLUSTERS,
  changed,
  CLUSTERS,
  CONTROL_PLANE_NODES,
  fails,
  machines,
  manyMachines,
  metalAdmin,
  metalUser,
  passes,
  REPLICAS,
  undecided,
  VMWARE_CLUSTERS,
  vmwareUser,
} from "../builders-network";

const nodes = (size: number, options?: Props): Input => ({
  ...metalUser({ [CONTROL_PLANE_NODES]: manyMachines(size) }),
  options,
});

testRule(
  "control-plane-ha",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`three on ${kind}`, changed(kind, {}))),
      passes("five", nodes(5)),
      passes("a quoted 3", vmwareUser({ [REPLICAS]: "3" })),
      passes("one where one is enough", nodes(1, { minReplicas: 1 })),
      passes("five where five are asked for", nodes(5, { minReplicas: 5 })),
      passes(
        "three nodes with unknown addresses",
        metalUser({ [CONTROL_PLANE_NODES]: machines(unknown, unknown, unknown) }),
      ),
      undecided("unknown replicas", vmwareUser({ [REPLICAS]: unknown })),
      undecided("an unknown node list", metalUser({ [CONTROL_PLANE_NODES]: unknown })),
      undecided("an admin cluster that declares no control plane", metalAdmin({ controlPlane: undefined })),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        fails(`a quoted 1 on ${kind}`, changed(kind, { [REPLICAS]: "1" }), REPLICAS, "1 node, which is fewer than 3"),
        fails(`the default on ${kind}`, changed(kind, { [REPLICAS]: undefined }), REPLICAS, "1 node (the default)"),
      ]),
      ...BARE_METAL_CLUSTERS.map((kind) =>
        fails(
          `two on ${kind}`,
          changed(kind, { [CONTROL_PLANE_NODES]: manyMachines(2) }),
          CONTROL_PLANE_NODES,
          "2 nodes, which is fewer than 3. Run 3",
        ),
      ),
      fails("four", nodes(4), CONTROL_PLANE_NODES, "4 nodes, which is an even number. Run 5"),
      fails("four on VMware, which takes no five", vmwareUser({ [REPLICAS]: 4 }), REPLICAS, "an even number. Run 3"),
      fails(
        "two where one is enough",
        nodes(2, { minReplicas: 1 }),
        CONTROL_PLANE_NODES,
        "2 nodes, which is an even number",
      ),
      fails("three where four are asked for", nodes(3, { minReplicas: 4 }), CONTROL_PLANE_NODES, "fewer than 4. Run 5"),
      fails(
        "a minimum that VMware cannot meet",
        { ...vmwareUser(), options: { minReplicas: 5 } },
        REPLICAS,
        "3 nodes, which is fewer than 5. VMware takes at most 3",
      ),
      fails(
        "two nodes, one unknown",
        metalUser({ [CONTROL_PLANE_NODES]: machines("10.30.2.11", unknown) }),
        CONTROL_PLANE_NODES,
        "2 nodes",
      ),
      fails("four where four are asked for", nodes(4, { minReplicas: 4 }), CONTROL_PLANE_NODES, "an even number"),
    ],
  },
  it,
);
