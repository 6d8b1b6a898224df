import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import {
  changed,
  CLUSTERS,
  fails,
  metalUser,
  passes,
  podsOf,
  servicesOf,
  stillFails,
  undecided,
} from "../builders-network";

const sized = (kind: SampleName, pods: number, services: number): Input =>
  changed(kind, { [podsOf(kind)]: [`10.0.0.0/${pods}`], [servicesOf(kind)]: [`172.16.0.0/${services}`] });
const WITH_WIDEST = CLUSTERS.filter((kind) => kind !== "vmwareCluster");
const SERVICES = servicesOf("bareMetalCluster");

testRule(
  "cidr-size",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        passes(`the narrowest on ${kind}`, sized(kind, 18, 24)),
        passes(`the widest on ${kind}`, sized(kind, 8, 12)),
      ]),
      passes("wider ranges on a VMware user cluster", sized("vmwareCluster", 7, 11)),
      passes("an IPv6 range", metalUser({ [SERVICES]: ["10.96.0.0/20", "fd00::/116"] })),
      undecided("an unknown range", metalUser({ [SERVICES]: [unknown] })),
      undecided("a malformed range", metalUser({ [SERVICES]: ["10.96/28"] })),
    ],
    invalid: [
      ...CLUSTERS.flatMap((kind) => [
        fails(
          `/19 pods on ${kind}`,
          sized(kind, 19, 24),
          `${podsOf(kind)}[0]`,
          "10.0.0.0/19 is smaller than the minimum, /18",
        ),
        fails(
          `/25 services on ${kind}`,
          sized(kind, 18, 25),
          `${servicesOf(kind)}[0]`,
          "172.16.0.0/25 is smaller than the minimum, /24",
        ),
      ]),
      ...WITH_WIDEST.flatMap((kind) => [
        fails(
          `/7 pods on ${kind}`,
          sized(kind, 7, 12),
          `${podsOf(kind)}[0]`,
          "10.0.0.0/7 is larger than the maximum, /8",
        ),
        fails(
          `/11 services on ${kind}`,
          sized(kind, 8, 11),
          `${servicesOf(kind)}[0]`,
          "172.16.0.0/11 is larger than the maximum, /12",
        ),
      ]),
      stillFails(
        "a fault beside an unknown",
        metalUser({ [SERVICES]: [unknown, "10.96.0.0/28"] }),
        `${SERVICES}[1]`,
        "10.96.0.0/28",
      ),
    ],
  },
  it,
);
