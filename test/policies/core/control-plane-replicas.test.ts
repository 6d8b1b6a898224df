import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  BARE_METAL_CLUSTERS,
  changed,
  CONTROL_PLANE_NODES,
  fails,
  hosts,
  manyMachines,
  metalUser,
  passes,
  REPLICAS,
  stillFails,
  undecided,
  USER_BLOCK,
  VMWARE_CLUSTERS,
  vmwareAdmin,
  vmwareUser,
} from "../builders-network";

const addresses = (amount: number): Props[] =>
  hosts(...["10.20.2.11", "10.20.2.12", "10.20.2.13", "10.20.2.14"].slice(0, amount));
const single = (onPremVersion: unknown, more: Props = {}): Input =>
  vmwareUser({ onPremVersion, [REPLICAS]: 1, [`${USER_BLOCK}.ips`]: addresses(1), ...more });
const singleAdmin = (onPremVersion: unknown): Input =>
  vmwareAdmin({ onPremVersion, [REPLICAS]: 1, [ADMIN_BLOCK]: undefined });
const BLOCKS = [
  ["vmwareAdminCluster", ADMIN_BLOCK],
  ["vmwareCluster", USER_BLOCK],
] as const;

testRule(
  "control-plane-replicas",
  {
    valid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        passes(`3 on ${kind}`, changed(kind, { [REPLICAS]: 3 })),
        passes(`a quoted 3 on ${kind}`, changed(kind, { [REPLICAS]: "3" })),
        undecided(`an unknown count on ${kind}`, changed(kind, { [REPLICAS]: unknown })),
      ]),
      passes("1 on a 1.31 admin cluster", singleAdmin("1.31.1000")),
      passes("1 on a 1.33 user cluster that may not be advanced", single("1.33.0")),
      passes(
        "kubeception without a block",
        vmwareUser({ onPremVersion: "1.29.0", enableControlPlaneV2: undefined, [USER_BLOCK]: undefined }),
      ),
      passes(
        "three addresses of which two are a CIDR",
        vmwareUser({ [`${USER_BLOCK}.ips`]: hosts("10.20.2.11", "10.20.2.12/31") }),
      ),
      ...BARE_METAL_CLUSTERS.flatMap((kind) =>
        [1, 2, 5].map((size) =>
          passes(`${size} on ${kind}`, changed(kind, { [CONTROL_PLANE_NODES]: manyMachines(size) })),
        ),
      ),
      undecided("1 on an unknown version", singleAdmin(unknown)),
      undecided("an unknown block", vmwareUser({ [USER_BLOCK]: unknown })),
      undecided(
        "an unknown entry, which may be a CIDR",
        vmwareUser({ [`${USER_BLOCK}.ips`]: hosts("10.20.2.11", unknown) }),
      ),
      undecided("an unknown node list", metalUser({ [CONTROL_PLANE_NODES]: unknown })),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.flatMap((kind) =>
        [0, 2, "2", 4, 5].map((size) =>
          fails(
            `${JSON.stringify(size)} on ${kind}`,
            changed(kind, { [REPLICAS]: size }),
            REPLICAS,
            `${size} replicas, and VMware takes 1 or 3`,
          ),
        ),
      ),
      fails(
        "1 on a 1.32 admin cluster",
        singleAdmin("1.32.0"),
        REPLICAS,
        "1 replica, and an admin cluster on 1.32.0 needs 3",
      ),
      fails(
        "1 in advanced mode",
        single("1.32.0", { enableAdvancedCluster: true }),
        REPLICAS,
        "an advanced cluster needs 3",
      ),
      fails("1 on 1.34, where all are advanced", single("1.34.0"), REPLICAS, "an advanced cluster needs 3"),
      fails("the default", vmwareAdmin({ controlPlaneNode: undefined }), REPLICAS, "1 replica (the default)"),
      ...BLOCKS.flatMap(([kind, block]) => [
        fails(`no block on ${kind}`, changed(kind, { [block]: undefined }), block, /is missing.* 3 replicas/),
        ...[0, 2, 4].map((size) =>
          fails(
            `${size} addresses on ${kind}`,
            changed(kind, { [`${block}.ips`]: addresses(size) }),
            `${block}.ips`,
            `${size} addresses for 3 replicas`,
          ),
        ),
      ]),
      fails(
        "three addresses for one replica",
        vmwareUser({ onPremVersion: "1.32.0", [REPLICAS]: 1 }),
        `${USER_BLOCK}.ips`,
        "3 addresses for 1 replica.",
      ),
      ...BARE_METAL_CLUSTERS.flatMap((kind) => [
        fails(`no node on ${kind}`, changed(kind, { [CONTROL_PLANE_NODES]: [] }), CONTROL_PLANE_NODES, "has no node"),
        fails(
          `no node list on ${kind}`,
          changed(kind, { [CONTROL_PLANE_NODES]: undefined }),
          CONTROL_PLANE_NODES,
          "has no node",
        ),
      ]),
      fails("2 on an unknown version", vmwareUser({ onPremVersion: unknown, [REPLICAS]: 2 }), REPLICAS, "2 replicas"),
      stillFails(
        "advanced mode on an unknown version",
        single(unknown, { enableAdvancedCluster: true }),
        REPLICAS,
        "an advanced cluster",
      ),
    ],
  },
  it,
);
