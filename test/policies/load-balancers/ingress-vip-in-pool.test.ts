import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  ADDRESS_POOLS,
  BARE_METAL_MANUAL,
  bgp,
  cannotCheck,
  F5,
  fails,
  inGoogleNative,
  INGRESS_VIP,
  passes,
  USER_CLUSTERS,
  VMWARE_MANUAL,
} from "../builders";

const RANGE = "10.40.0.16-10.40.0.31";
const pools = (...entries: unknown[]): Props[] =>
  entries.map((entry, index) => ({ pool: `pool-${index}`, addresses: [entry] }));
const ingress = (vip: unknown, ...entries: unknown[]): Props => ({
  [INGRESS_VIP]: vip,
  [ADDRESS_POOLS]: pools(...entries),
});
const OUTSIDE = { [INGRESS_VIP]: "10.40.0.1" };

testRule(
  "ingress-vip-in-pool",
  {
    valid: [
      passes("no pool at all, which address-pools reports", { vmwareCluster: ingress("10.40.0.1") }),
      ...USER_CLUSTERS.flatMap((kind) => [
        passes(`a pool's first address on a ${kind}`, { [kind]: ingress("10.40.0.16", RANGE) }),
        passes(`a pool's last address on a ${kind}`, { [kind]: ingress("10.40.0.31", "10.40.0.16/28") }),
        passes(`a /32 in a second pool on a ${kind}`, { [kind]: ingress("10.40.0.1", RANGE, "10.40.0.1/32") }),
        cannotCheck(`an unknown VIP on a ${kind}`, { [kind]: ingress(unknown, RANGE) }),
        cannotCheck(`an unknown entry on a ${kind}`, { [kind]: ingress("10.40.0.1", RANGE, unknown) }),
      ]),
      passes("a manually assigned pool", { vmwareCluster: { [`${ADDRESS_POOLS}.0.manualAssign`]: true } }),
      passes("a BGP pool", { bareMetalCluster: bgp() }),
      passes("bundled ingress off", { vmwareCluster: { ...OUTSIDE, disableBundledIngress: true } }),
      passes("manual mode", { vmwareCluster: VMWARE_MANUAL, bareMetalCluster: BARE_METAL_MANUAL }),
      passes("integrated F5", { vmwareCluster: F5 }),
      passes("no ingress VIP", { vmwareCluster: { [INGRESS_VIP]: undefined } }),
      passes("admin clusters", { vmwareAdminCluster: {}, bareMetalAdminCluster: bgp() }),
      cannotCheck("a malformed entry", { vmwareCluster: ingress("10.40.0.1", "10.40.0.1") }),
    ],
    invalid: [
      ...USER_CLUSTERS.flatMap((kind) =>
        ["10.40.0.15", "10.40.0.32"].map((vip) =>
          fails(
            `${vip} on a ${kind}`,
            { [kind]: ingress(vip, RANGE) },
            INGRESS_VIP,
            `ingress VIP ${vip} is in none of the pools (${RANGE})`,
          ),
        ),
      ),
      fails(
        "a VIP outside the BGP pools",
        { bareMetalCluster: { ...bgp(), ...OUTSIDE } },
        INGRESS_VIP,
        "10.40.0.1 is in none of the pools (10.30.2.100-10.30.2.119)",
      ),
      fails(
        "a stray VIP in google-native",
        inGoogleNative("vmwareCluster", OUTSIDE),
        INGRESS_VIP,
        "10.40.0.1 is in none",
      ),
    ],
  },
  it,
);
