import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { BARE_METAL_MANUAL, bgp, cannotCheck, CONTROL_PLANE_VIP, fails, passes } from "../builders";

const at = (vip: unknown, more = {}) => ({ bareMetalAdminCluster: { ...more, [CONTROL_PLANE_VIP]: vip } });

testRule(
  "vip-placement",
  {
    valid: [
      passes("the last address of the nodes' /20", at("10.30.15.255")),
      passes("any address under a manual load balancer", at("10.99.0.1", BARE_METAL_MANUAL)),
      passes("the next /24 under BGP", at("10.30.2.0", bgp())),
      cannotCheck("an unknown VIP", at(unknown)),
    ],
    invalid: [
      fails("the next /20", at("10.30.16.0"), CONTROL_PLANE_VIP, "far from every node"),
      fails("the nodes' /24 under BGP", at("10.30.1.255", bgp()), CONTROL_PLANE_VIP, "among the nodes"),
    ],
  },
  it,
);
