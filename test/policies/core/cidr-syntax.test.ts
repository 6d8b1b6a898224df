import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import {
  changed,
  CLUSTERS,
  fails,
  metalAdmin,
  metalUser,
  passes,
  podsOf,
  servicesOf,
  stillFails,
  undecided,
  VMWARE_CLUSTERS,
  vmwareUser,
} from "../builders-network";

const MALFORMED = [
  "10.0.0.0",
  "10.1/16",
  "010.0.0.0/8",
  "0xa.0.0.0/8",
  "10.0.0.256/16",
  "10.0.0.0/33",
  "10.0.0.0/",
  "10.0.0.0/-1",
  "10.0.0.0/16 ",
  "10.0.0.0-10.0.0.9",
  "fd00::/129",
];
const PODS = podsOf("vmwareCluster");
const SERVICES = servicesOf("bareMetalCluster");

testRule(
  "cidr-syntax",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        passes(`host bits on ${kind}`, changed(kind, { [podsOf(kind)]: ["192.168.3.7/16"] })),
        undecided(`an unknown entry on ${kind}`, changed(kind, { [servicesOf(kind)]: [unknown] })),
      ]),
      ...["0.0.0.0/0", "10.0.0.1/32"].map((range) => passes(range, vmwareUser({ [PODS]: [range] }))),
      passes("dual stack on bare metal", metalUser({ [SERVICES]: ["10.96.0.0/20", "fd00::/116"] })),
      undecided("an unknown list", vmwareUser({ [PODS]: unknown })),
      undecided("an omitted networkConfig on VMware", vmwareUser({ networkConfig: undefined })),
      undecided("an omitted networkConfig on an admin cluster", metalAdmin({ networkConfig: undefined })),
    ],
    invalid: [
      ...MALFORMED.map((range) =>
        fails(`"${range}"`, vmwareUser({ [PODS]: [range] }), `${PODS}[0]`, `pod range "${range}" is not a CIDR`),
      ),
      ...CLUSTERS.flatMap((kind) => [
        fails(
          `a word on ${kind}`,
          changed(kind, { [servicesOf(kind)]: ["auto"] }),
          `${servicesOf(kind)}[0]`,
          'service range "auto"',
        ),
        fails(`an empty list on ${kind}`, changed(kind, { [podsOf(kind)]: [] }), podsOf(kind), "no pod range"),
      ]),
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        fails(
          `two ranges on ${kind}`,
          changed(kind, { [PODS]: ["10.0.0.0/16", "10.1.0.0/16"] }),
          PODS,
          '2 pod ranges ("10.0.0.0/16" and "10.1.0.0/16")',
        ),
        fails(`IPv6 on ${kind}`, changed(kind, { [PODS]: ["fd00::/64"] }), `${PODS}[0]`, "fd00::/64 is IPv6"),
      ]),
      fails("an omitted list", metalUser({ [SERVICES]: undefined }), SERVICES, "no service range"),
      fails("an empty entry", metalUser({ [SERVICES]: [""] }), `${SERVICES}[0]`, "service range is missing"),
      fails("text for a list", metalUser({ [SERVICES]: "10.96.0.0/20" }), SERVICES, '"10.96.0.0/20" is not a list'),
      {
        name: "an omitted networkConfig on a bare metal user cluster",
        ...metalUser({ networkConfig: undefined }),
        findings: ["no pod range", "no service range"],
      },
      stillFails(
        "a fault beside an unknown",
        metalUser({ [SERVICES]: [unknown, "10.96/20"] }),
        `${SERVICES}[1]`,
        '"10.96/20"',
      ),
      stillFails(
        "two VMware ranges, one unknown",
        vmwareUser({ [PODS]: ["10.0.0.0/16", unknown] }),
        PODS,
        '2 pod ranges ("10.0.0.0/16" and',
      ),
    ],
  },
  it,
);
