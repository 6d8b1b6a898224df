import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import {
  changed,
  CLUSTERS,
  CONTROL_PLANE_NODES,
  fails,
  INGRESS_VIP,
  machines,
  metalUser,
  passes,
  podsOf,
  servicesOf,
  stillFails,
  undecided,
} from "../builders-network";

const PODS = podsOf("bareMetalCluster");
const pods = (ranges: unknown[], ...allowedRanges: string[]): Input => ({
  ...metalUser({ [PODS]: ranges }),
  options: { allowedRanges },
});
const PRIVATE = ["10.0.0.0/8", "10.255.255.0/24", "172.16.0.0/12", "172.31.0.0/16", "192.168.0.0/16", "192.168.9.9/16"];
const PUBLIC = [
  "9.255.0.0/16",
  "11.0.0.0/16",
  "10.0.0.0/7",
  "172.15.0.0/16",
  "172.32.0.0/16",
  "172.16.0.0/11",
  "192.167.0.0/16",
  "192.169.0.0/16",
  "192.168.0.0/15",
  "100.64.0.0/16",
  "0.0.0.0/0",
];

testRule(
  "cidr-private",
  {
    valid: [
      ...PRIVATE.map((range) => passes(range, pods([range]))),
      passes("an IPv6 range", metalUser({ [servicesOf("bareMetalCluster")]: ["10.96.0.0/20", "2001:db8::/116"] })),
      passes(
        "public nodes and VIPs",
        metalUser({ [CONTROL_PLANE_NODES]: machines("203.0.113.5"), [INGRESS_VIP]: "203.0.113.6" }),
      ),
      passes("an allowed range", pods(["100.64.0.0/16"], "100.64.0.0/10")),
      passes("a range across two allowed ones", pods(["100.64.0.0/15"], "100.64.0.0/16", "100.65.0.0/16")),
      passes("a private range when others are allowed", pods(["10.0.0.0/16"], "100.64.0.0/10")),
      undecided("an unknown range", pods([unknown])),
      undecided("a malformed range", pods(["11.0/16"])),
    ],
    invalid: [
      ...PUBLIC.map((range) => fails(range, pods([range]), `${PODS}[0]`, `pod range ${range} is not wholly inside`)),
      ...CLUSTERS.map((kind) =>
        fails(
          `a public service range on ${kind}`,
          changed(kind, { [servicesOf(kind)]: ["203.0.113.0/24"] }),
          `${servicesOf(kind)}[0]`,
          "service range 203.0.113.0/24",
        ),
      ),
      fails(
        "a range wider than the allowed one",
        pods(["100.64.0.0/15"], "100.64.0.0/16"),
        `${PODS}[0]`,
        /100.64.0.0\/15 .* and 100.64.0.0\/16/,
      ),
      fails("a malformed option", pods(["10.0.0.0/16"], "100.64/10"), "", '"100.64/10" is not a CIDR'),
      stillFails("a fault beside an unknown", pods([unknown, "11.0.0.0/16"]), `${PODS}[1]`, "11.0.0.0/16"),
    ],
  },
  it,
);
