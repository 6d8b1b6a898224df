import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADMIN_BLOCK,
  changed,
  CONTROL_PLANE_VIP,
  fails,
  hosts,
  MANUAL,
  metalUser,
  passes,
  stillFails,
  undecided,
  USER_BLOCK,
  VMWARE_CLUSTERS,
  vmwareAdmin,
  VMWARE_MANUAL,
  vmwareUser,
  WORKER_BLOCK,
} from "../builders-network";

const [IPS, WORKER] = [`${WORKER_BLOCK}.ips`, `${WORKER_BLOCK}.ips[0].ip`];
const STRAY_VIP = { [CONTROL_PLANE_VIP]: "10.20.9.10" };
const manual = (onPremVersion: string, more: Props = {}): Props => ({
  ...VMWARE_MANUAL,
  ...STRAY_VIP,
  onPremVersion,
  ...more,
});

testRule(
  "node-subnet",
  {
    valid: [
      passes("both ends of the subnet", vmwareUser({ [IPS]: hosts("10.20.2.0", "10.20.2.255", "10.20.2.128/26") })),
      passes(
        "a /22 with its gateway at the end",
        vmwareUser({
          [WORKER_BLOCK]: { gateway: "10.20.3.254", netmask: "255.255.252.0", ips: hosts("10.20.0.5", "10.20.2.5") },
        }),
      ),
      passes("DHCP", vmwareAdmin()),
      passes("bare metal", metalUser({ ...MANUAL, ...STRAY_VIP })),
      passes("a manual VIP inside the subnet", vmwareUser({ ...VMWARE_MANUAL, onPremVersion: "1.31.0" })),
      passes("an outside VIP with kubeception", vmwareUser(manual("1.29.0", { enableControlPlaneV2: false }))),
      passes("an outside VIP with MetalLB, which vip-subnet blocks", vmwareUser(STRAY_VIP)),
      passes(
        "an outside manual VIP on advanced 1.32, which vip-subnet blocks",
        vmwareUser(manual("1.32.0", { enableAdvancedCluster: true })),
      ),
      ...["gateway", "netmask", "ips"].map((key) =>
        undecided(`unknown ${key}`, vmwareUser({ [`${WORKER_BLOCK}.${key}`]: unknown })),
      ),
      undecided("a malformed netmask", vmwareUser({ [`${WORKER_BLOCK}.netmask`]: "30" })),
    ],
    invalid: [
      ...["10.20.1.255", "10.20.3.0", "10.20.2.0/23"].map((ip) =>
        fails(
          `worker ${ip}`,
          vmwareUser({ [WORKER]: ip }),
          WORKER,
          `subnet 10.20.2.0/24 of gateway "10.20.2.1" does not hold node ${ip}`,
        ),
      ),
      fails(
        "a wrong gateway once",
        vmwareUser({ [`${USER_BLOCK}.gateway`]: "10.20.3.254" }),
        `${USER_BLOCK}.ips[0].ip`,
        /10.20.3.0\/24 .* node 10.20.2.11, node 10.20.2.12 and node 10.20.2.13/,
      ),
      fails(
        "a narrow netmask on an admin cluster",
        vmwareAdmin({ [`${ADMIN_BLOCK}.netmask`]: "255.255.255.248" }),
        `${ADMIN_BLOCK}.ips[0].ip`,
        "10.20.1.0/29",
      ),
      ...VMWARE_CLUSTERS.map((kind) =>
        fails(
          `an outside manual VIP on ${kind}`,
          changed(kind, manual("1.32.0")),
          CONTROL_PLANE_VIP,
          /VIP 10.20.9.10 is outside .* 10.20.[12].0\/24/,
        ),
      ),
      fails(
        "an outside manual VIP on advanced 1.31",
        vmwareUser(manual("1.31.0", { enableAdvancedCluster: true })),
        CONTROL_PLANE_VIP,
        "10.20.9.10",
      ),
      stillFails(
        "a fault beside an unknown",
        vmwareUser({ [IPS]: hosts("10.20.3.5", unknown) }),
        WORKER,
        "node 10.20.3.5",
      ),
    ],
  },
  it,
);
