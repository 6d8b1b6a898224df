import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import {
  BARE_METAL_CLUSTERS,
  BARE_METAL_MANUAL,
  bgp,
  cannotCheck,
  CLUSTERS,
  CONTROL_PLANE_VIP,
  F5,
  fails,
  INGRESS_VIP,
  inTerraform,
  passes,
  USER_CLUSTERS,
  VMWARE_CLUSTERS,
  VMWARE_MANUAL,
  withMode,
} from "../builders";

const DHCP = { "networkConfig.staticIpConfig": undefined, "networkConfig.dhcpIpConfig.enabled": true };
const NO_MODE = { "loadBalancer.metalLbConfig": undefined };
const MANUAL = "loadBalancer.manualLbConfig";

testRule(
  "load-balancer-mode",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`the sample ${kind}`, { [kind]: {} })),
      ...VMWARE_CLUSTERS.map((kind) => passes(`complete F5 settings on a ${kind}`, { [kind]: F5 })),
      ...BARE_METAL_CLUSTERS.map((kind) => passes(`BGP on a ${kind}`, { [kind]: bgp() })),
      passes("manual mode with static workers", { vmwareCluster: VMWARE_MANUAL }),
      passes("manual mode on bare metal", { bareMetalCluster: BARE_METAL_MANUAL }),
      passes("manual mode with DHCP on an HA admin cluster", { vmwareAdminCluster: VMWARE_MANUAL }),
      passes("MetalLB with DHCP workers", { vmwareCluster: DHCP }),
      passes("a disabled manual block beside BGP", {
        bareMetalAdminCluster: { ...bgp(), [MANUAL]: { enabled: false } },
      }),
      passes("no ingress VIP without bundled ingress", {
        vmwareCluster: { [INGRESS_VIP]: undefined, disableBundledIngress: true },
      }),
      cannotCheck("an unknown load balancer", { vmwareCluster: { loadBalancer: unknown } }),
      cannotCheck("an unknown mode", { bareMetalCluster: withMode("manualLbConfig", { enabled: unknown }) }),
      cannotCheck("an unknown VIP", { bareMetalCluster: { [CONTROL_PLANE_VIP]: unknown } }),
      cannotCheck("an unknown ingress switch", {
        vmwareCluster: { [INGRESS_VIP]: undefined, disableBundledIngress: unknown },
      }),
      cannotCheck("an admin cluster that declares no load balancer", {
        bareMetalAdminCluster: { loadBalancer: undefined },
      }),
    ],
    invalid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        fails(`no mode on a ${kind}`, { [kind]: NO_MODE }, "loadBalancer", "no load balancer mode"),
        fails(
          `no block on a ${kind}`,
          { [kind]: { loadBalancer: undefined } },
          "loadBalancer",
          "no load balancer mode",
        ),
        fails(
          `no ingress VIP on a ${kind}`,
          { [kind]: { [INGRESS_VIP]: undefined } },
          INGRESS_VIP,
          "needs an ingress VIP",
        ),
      ]),
      ...CLUSTERS.map((kind) =>
        fails(
          `no control plane VIP on a ${kind}`,
          { [kind]: { [CONTROL_PLANE_VIP]: undefined } },
          CONTROL_PLANE_VIP,
          "VIP is missing",
        ),
      ),
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        fails(`two modes on a ${kind}`, { [kind]: { [MANUAL]: {} } }, "loadBalancer", "has MetalLB and manual"),
        fails(
          `F5 without an address on a ${kind}`,
          { [kind]: withMode("f5Config", { partition: "apps" }) },
          "loadBalancer.f5Config.address",
          "needs an address",
        ),
        fails(
          `F5 without a partition on a ${kind}`,
          { [kind]: withMode("f5Config", { address: "10.20.0.5" }) },
          "loadBalancer.f5Config.partition",
          "needs a partition",
        ),
      ]),
      ...BARE_METAL_CLUSTERS.map((kind) =>
        fails(
          `two modes on a ${kind}`,
          { [kind]: { ...bgp(), [MANUAL]: { enabled: true } } },
          "loadBalancer",
          "has BGP and manual",
        ),
      ),
      fails(
        "three modes",
        { vmwareCluster: { [MANUAL]: {}, "loadBalancer.f5Config": { address: "10.20.0.5", partition: "apps" } } },
        "loadBalancer",
        "has MetalLB, manual and F5 load balancing at once",
      ),
      fails(
        "a disabled manual block as the only mode",
        { bareMetalCluster: withMode("manualLbConfig", { enabled: false }) },
        "loadBalancer",
        "no load balancer mode",
      ),
      fails(
        "manual mode with DHCP workers",
        { vmwareCluster: { ...VMWARE_MANUAL, ...DHCP } },
        "networkConfig.dhcpIpConfig.enabled",
        `DHCP is on, but a manual load balancer (${MANUAL})`,
      ),
      fails("no mode in Terraform", inTerraform("vmwareCluster", NO_MODE), "load_balancer[0]", "no load balancer mode"),
    ],
  },
  it,
);
