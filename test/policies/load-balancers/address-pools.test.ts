import { expect, it } from "vitest";
import { runRule, testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADDRESS_POOLS,
  BARE_METAL_MANUAL,
  bgp,
  cannotCheck,
  fails,
  inTerraform,
  machines,
  METAL_LB_POOL,
  passes,
  USER_CLUSTERS,
  VMWARE_MANUAL,
} from "../builders";

const FIRST = `${ADDRESS_POOLS}[0].addresses[0]`;
const named = (pool: unknown, ...addresses: unknown[]): Props => ({ pool, addresses });
const pools = (...all: Props[]): Props => ({ [ADDRESS_POOLS]: all });
const entries = (...addresses: unknown[]): Props => pools(named("services", ...addresses));
const WITH_VCENTER = { "vcenter.address": "10.20.0.9" };

testRule(
  "address-pools",
  {
    valid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        ...[
          "10.40.0.0/24",
          "10.40.0.7/32",
          "10.40.0.7/28",
          "10.40.0.1 - 10.40.0.9",
          "10.40.0.1-10.40.0.1",
          "fd00::1/128",
          "fd00::1-fd00::9",
        ].map((entry) => passes(`${entry} on a ${kind}`, { [kind]: entries(entry) })),
        passes(`adjacent pools on a ${kind}`, {
          [kind]: pools(named("lbpool_1", "10.40.0.0/28"), named("lbpool_2", "10.40.0.16/28")),
        }),
        cannotCheck(`an unknown entry on a ${kind}`, { [kind]: entries(unknown) }),
        cannotCheck(`unknown pools on a ${kind}`, { [kind]: { [ADDRESS_POOLS]: unknown } }),
      ]),
      passes("a pool that fills the gaps between what is taken", {
        vmwareCluster: entries("10.20.2.2-10.20.2.9", "10.20.2.14-10.20.2.20", "10.20.2.25-10.20.2.255"),
      }),
      passes("a pool next to the workers", {
        bareMetalCluster: entries("10.30.2.23-10.30.2.119"),
        bareMetalNodePool: {},
      }),
      passes("a pool next to vCenter", { vmwareAdminCluster: WITH_VCENTER, vmwareCluster: entries("10.20.0.10/32") }),
      passes("manual mode, which has no pools", { vmwareCluster: VMWARE_MANUAL, bareMetalCluster: BARE_METAL_MANUAL }),
      passes("admin clusters without pools", {
        vmwareAdminCluster: {},
        bareMetalAdminCluster: bgp({ addressPools: undefined }),
      }),
      cannotCheck("two unknown names", {
        vmwareCluster: pools(named(unknown, "10.40.0.0/28"), named(unknown, "10.40.0.16/28")),
      }),
    ],
    invalid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        fails(`no pool on a ${kind}`, { [kind]: pools() }, ADDRESS_POOLS, "no address pool"),
        fails(
          `no name on a ${kind}`,
          { [kind]: pools(named(undefined, "10.40.0.0/28")) },
          `${ADDRESS_POOLS}[0].pool`,
          "has no name",
        ),
        fails(`no addresses on a ${kind}`, { [kind]: entries() }, `${ADDRESS_POOLS}[0].addresses`, "has no addresses"),
        ...["10.40.0.7", "fd00::1", "10.40.0.0/33", "10.40.0.1-9", "10.40.0.1-fd00::9", "services"].map((entry) =>
          fails(`${entry} on a ${kind}`, { [kind]: entries(entry) }, FIRST, `"${entry}" is not a CIDR or a range`),
        ),
        ...["10.40.0.2-10.40.0.1", "10.40.0.9 - 10.40.0.1"].map((entry) =>
          fails(`${entry} on a ${kind}`, { [kind]: entries(entry) }, FIRST, `"${entry}" is reversed`),
        ),
        fails(
          `an overlap within a pool on a ${kind}`,
          { [kind]: entries("10.40.0.0/28", "10.40.0.15-10.40.0.20") },
          FIRST,
          "10.40.0.0/28 overlaps address pool 10.40.0.15-10.40.0.20",
        ),
        fails(
          `an overlap between pools on a ${kind}`,
          { [kind]: pools(named("a", "10.40.0.0/28"), named("b", "10.40.0.15/32")) },
          FIRST,
          `10.40.0.15/32 (${ADDRESS_POOLS}[1].addresses[0])`,
        ),
        fails(
          `one name twice on a ${kind}`,
          { [kind]: pools(named("a", "10.40.0.0/28"), named("a", "10.40.0.16/28")) },
          `${ADDRESS_POOLS}[1].pool`,
          `"a" is already used at ${ADDRESS_POOLS}[0].pool`,
        ),
      ]),
      ...(
        [
          ["vmwareCluster", "control plane VIP", "10.20.2.10"],
          ["vmwareCluster", "gateway", "10.20.2.1"],
          ["vmwareCluster", "node", "10.20.2.13"],
          ["vmwareCluster", "node", "10.20.2.24"],
          ["vmwareCluster", "DNS server", "10.20.0.2"],
          ["bareMetalCluster", "control plane VIP", "10.30.2.10"],
          ["bareMetalCluster", "node", "10.30.2.13"],
        ] as const
      ).map(([kind, role, ip]) =>
        fails(
          `a pool that holds ${role} ${ip}`,
          { [kind]: entries(`${ip}/32`) },
          FIRST,
          `${ip}/32 holds ${role} ${ip}`,
        ),
      ),
      fails(
        "a pool that holds an NTP server",
        { vmwareCluster: { "networkConfig.hostConfig.ntpServers": ["10.20.2.119"] } },
        FIRST,
        "holds NTP server 10.20.2.119",
      ),
      fails(
        "a pool that holds the admin cluster's vCenter",
        { vmwareAdminCluster: WITH_VCENTER, vmwareCluster: entries("10.20.0.8/30") },
        FIRST,
        'holds vCenter 10.20.0.9 (vcenter.address) of admin cluster "vsphere-admin"',
      ),
      fails(
        "a pool that holds a load balancer node",
        { bareMetalCluster: { [METAL_LB_POOL]: machines("10.30.2.119") } },
        FIRST,
        "holds node 10.30.2.119",
      ),
      fails(
        "a pool that holds a worker",
        { bareMetalCluster: entries("10.30.2.22-10.30.2.119"), bareMetalNodePool: {} },
        FIRST,
        /holds node 10\.30\.2\.22 .* of node pool "metal-workers"/,
      ),
      fails(
        "an overlap beside an unknown entry",
        { vmwareCluster: entries("10.40.0.0/28", unknown, "10.40.0.1/32") },
        FIRST,
        "overlaps address pool 10.40.0.1/32",
      ),
      fails(
        "BGP without a pool",
        { bareMetalCluster: bgp({ addressPools: [] }) },
        "loadBalancer.bgpLbConfig.addressPools",
        "no address pool",
      ),
      fails(
        "a bare address in Terraform",
        inTerraform("bareMetalCluster", entries("10.40.0.7")),
        "load_balancer[0].metal_lb_config[0].address_pools[0].addresses[0]",
        '"10.40.0.7" is not a CIDR',
      ),
    ],
  },
  it,
);

it.each([
  ["10.40.0.7", "10.40.0.7/32"],
  ["fd00::1", "fd00::1/128"],
  ["10.40.0.9 - 10.40.0.1", "10.40.0.1-10.40.0.9"],
])("address-pools respells %s as %s", (entry, respelled) => {
  expect(runRule("address-pools", { vmwareCluster: entries(entry) }).findings[0]?.message).toContain(respelled);
});
