import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, CONTROL_PLANE_VIP, F5, fails, onVersion, passes, VMWARE_MANUAL } from "../builders";

const BLOCK = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock";
const SUBNETS = [
  ["vmwareAdminCluster", "10.20.1", "10.20.0.255", "10.20.2.0"],
  ["vmwareCluster", "10.20.2", "10.20.1.255", "10.20.3.0"],
] as const;
const vip = (address: unknown): Props => ({ [CONTROL_PLANE_VIP]: address });
const STRAY = vip("10.20.3.10");
const manual = (kind: SampleName, version: unknown, enableAdvancedCluster?: boolean): Scenario =>
  onVersion(kind, version, { ...STRAY, ...VMWARE_MANUAL, enableAdvancedCluster });

testRule(
  "vip-subnet",
  {
    valid: [
      ...SUBNETS.flatMap(([kind, subnet]) => [
        passes(`the low end of the subnet on a ${kind}`, { [kind]: vip(`${subnet}.2`) }),
        passes(`the high end of the subnet on a ${kind}`, { [kind]: vip(`${subnet}.254`) }),
        passes(`manual mode on an advanced 1.31 ${kind}`, manual(kind, "1.31.1200", true)),
        passes(`manual mode on a 1.32 ${kind} that is not advanced`, manual(kind, "1.32.0", false)),
        passes(`manual mode on a 1.33 ${kind} that may not be advanced`, manual(kind, "1.33.0")),
        cannotCheck(`an unknown VIP on a ${kind}`, { [kind]: vip(unknown) }),
      ]),
      passes("another /24 of a /22", { vmwareCluster: { ...STRAY, [`${BLOCK}.netmask`]: "255.255.252.0" } }),
      passes("the nodes' subnet, with the gateway elsewhere", { vmwareCluster: { [`${BLOCK}.gateway`]: "10.20.3.1" } }),
      passes("the gateway's subnet, with the nodes elsewhere", {
        vmwareCluster: { ...STRAY, [`${BLOCK}.gateway`]: "10.20.3.1" },
      }),
      passes("kubeception, which is the default", { vmwareCluster: { ...STRAY, enableControlPlaneV2: undefined } }),
      passes("an admin cluster of one node, which is the default", {
        vmwareAdminCluster: { ...STRAY, controlPlaneNode: undefined },
      }),
      passes("integrated F5", { vmwareCluster: { ...STRAY, ...F5 } }),
      passes("bare metal, which declares no subnet", { bareMetalAdminCluster: STRAY, bareMetalCluster: STRAY }),
      cannotCheck("an unknown netmask", { vmwareCluster: { ...STRAY, [`${BLOCK}.netmask`]: unknown } }),
      cannotCheck("manual mode on an unknown version", manual("vmwareCluster", unknown, true)),
    ],
    invalid: SUBNETS.flatMap(([kind, subnet, ...outside]) => {
      const misses = (address: string): string =>
        `VIP ${address} is outside the control plane nodes' subnet ${subnet}.0/24`;
      return [
        ...outside.map((address) =>
          fails(`${address} on a ${kind}`, { [kind]: vip(address) }, CONTROL_PLANE_VIP, misses(address)),
        ),
        fails(
          `manual mode on an advanced 1.32 ${kind}`,
          manual(kind, "1.32.0", true),
          CONTROL_PLANE_VIP,
          misses("10.20.3.10"),
        ),
        fails(
          `manual mode on a 1.34 ${kind}, always advanced`,
          manual(kind, "1.34.0"),
          CONTROL_PLANE_VIP,
          misses("10.20.3.10"),
        ),
      ];
    }),
  },
  it,
);
