import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import {
  ADMIN_BLOCK,
  changed,
  DHCP,
  DNS,
  fails,
  metalUser,
  NTP,
  passes,
  REPLICAS,
  stillFails,
  undecided,
  VMWARE_CLUSTERS,
  vmwareAdmin,
  vmwareUser,
} from "../builders-network";

const servers = (amount: number): string[] => Array.from({ length: amount }, (_, index) => `10.20.0.${index + 1}`);
const NONE = { [DNS]: [], [NTP]: [] };
const KUBECEPTION = { enableControlPlaneV2: false, "networkConfig.controlPlaneV2Config": undefined };

testRule(
  "dns-ntp",
  {
    valid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        passes(`one server of each on ${kind}`, changed(kind, {})),
        passes(`three DNS and four NTP servers on ${kind}`, changed(kind, { [DNS]: servers(3), [NTP]: servers(4) })),
        passes(`an omitted hostConfig on ${kind}`, changed(kind, { "networkConfig.hostConfig": undefined })),
      ]),
      passes("no servers with DHCP and kubeception", vmwareUser({ ...DHCP, ...KUBECEPTION, ...NONE })),
      passes(
        "no servers on a one-node DHCP admin cluster",
        vmwareAdmin({ [REPLICAS]: 1, [ADMIN_BLOCK]: undefined, ...NONE }),
      ),
      passes("servers whose addresses are unknown", vmwareUser({ [DNS]: [unknown], [NTP]: [unknown] })),
      passes("bare metal, which lacks the fields", { ...metalUser(NONE), allowUnknownPaths: true }),
      undecided("an unknown list", vmwareUser({ [DNS]: unknown })),
      undecided("an unknown hostConfig", vmwareUser({ "networkConfig.hostConfig": unknown })),
      undecided(
        "no servers where Controlplane V2 is unknown",
        vmwareUser({ ...DHCP, ...NONE, enableControlPlaneV2: unknown }),
      ),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        fails(
          `four DNS servers on ${kind}`,
          changed(kind, { [DNS]: servers(4) }),
          DNS,
          /4 DNS servers \("10.20.0.1".*"10.20.0.4"\)/,
        ),
        fails(`an empty DNS list on ${kind}`, changed(kind, { [DNS]: [] }), DNS, "no DNS server"),
        fails(`an omitted NTP list on ${kind}`, changed(kind, { [NTP]: undefined }), NTP, "no NTP server"),
      ]),
      fails("static workers with kubeception", vmwareUser({ ...KUBECEPTION, [DNS]: [] }), DNS, "no DNS server"),
      fails("DHCP workers with Controlplane V2", vmwareUser({ ...DHCP, [NTP]: [] }), NTP, "no NTP server"),
      {
        name: "an empty hostConfig",
        ...vmwareUser({ "networkConfig.hostConfig": {} }),
        findings: [{ path: DNS }, { path: NTP }],
      },
      fails(
        "four DNS servers, one unknown",
        vmwareUser({ [DNS]: [...servers(3), unknown] }),
        DNS,
        '4 DNS servers ("10.20.0.1",',
      ),
      stillFails(
        "no NTP server beside unknown DNS servers",
        vmwareUser({ [DNS]: unknown, [NTP]: [] }),
        NTP,
        "no NTP server",
      ),
    ],
  },
  it,
);
