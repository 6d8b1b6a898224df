import { describe, it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { bgp, cannotCheck, fails, passes } from "../builders";

const ASN = "loadBalancer.bgpLbConfig.asn";
const PEERS = "loadBalancer.bgpLbConfig.bgpPeerConfigs";
const peer = (fields: Props = {}): Props => ({ asn: 65002, ipAddress: "10.30.0.1", ...fields });
const peers = (...bgpPeerConfigs: unknown[]): Props => bgp({ bgpPeerConfigs });

for (const [kind, subnet] of [
  ["bareMetalAdminCluster", "10.30.1"],
  ["bareMetalCluster", "10.30.2"],
] as const) {
  const covering = (...hosts: number[]): Props => peer({ controlPlaneNodes: hosts.map((host) => `${subnet}.${host}`) });
  describe(kind, () =>
    testRule(
      "bgp-peers",
      {
        valid: [
          passes("a cluster without BGP", { [kind]: {} }),
          ...[1, 4273481989, 4294967295].flatMap((asn) => [
            passes(`cluster ASN ${asn}`, { [kind]: bgp({ asn }) }),
            passes(`peer ASN ${asn}`, { [kind]: peers(peer({ asn })) }),
          ]),
          passes("peers that share the nodes", { [kind]: peers(covering(11, 12), covering(13)) }),
          passes("a peer without a list, which covers the rest", { [kind]: peers(covering(11), peer()) }),
          passes("a stale address in a list", { [kind]: peers(covering(11, 12, 13, 14)) }),
          cannotCheck("unknown ASNs", { [kind]: bgp({ asn: unknown, bgpPeerConfigs: [peer({ asn: unknown })] }) }),
          cannotCheck("unknown peers", { [kind]: bgp({ bgpPeerConfigs: unknown }) }),
          cannotCheck("an unknown peer, which may cover the rest", { [kind]: peers(covering(11), unknown) }),
          cannotCheck("an unknown listed node", {
            [kind]: peers(covering(11, 12), peer({ controlPlaneNodes: [unknown] })),
          }),
        ],
        invalid: [
          fails("an empty list of peers", { [kind]: peers() }, PEERS, "has no peer"),
          fails("omitted peers", { [kind]: bgp({ bgpPeerConfigs: undefined }) }, PEERS, "has no peer"),
          fails("no cluster ASN", { [kind]: bgp({ asn: undefined }) }, ASN, "ASN is missing"),
          fails("no peer ASN", { [kind]: peers(peer({ asn: undefined })) }, `${PEERS}[0].asn`, "ASN is missing"),
          ...[0, 4294967296].flatMap((asn) => [
            fails(`cluster ASN ${asn}`, { [kind]: bgp({ asn }) }, ASN, `${asn} is outside 1 to 4294967295`),
            fails(`peer ASN ${asn}`, { [kind]: peers(peer({ asn })) }, `${PEERS}[0].asn`, `${asn} is outside`),
          ]),
          fails(
            "a peer with the cluster's ASN",
            { [kind]: peers(peer(), peer({ asn: 65001 })) },
            `${PEERS}[1].asn`,
            `ASN 65001 at ${PEERS}[1].asn is the cluster's own`,
          ),
          fails(
            "one node without a peer",
            { [kind]: peers(covering(11), covering(12)) },
            PEERS,
            `no BGP peer covers control plane node ${subnet}.13`,
          ),
          fails(
            "two nodes without a peer, once",
            { [kind]: peers(covering(11)) },
            PEERS,
            `node ${subnet}.12 and node ${subnet}.13`,
          ),
          fails(
            "a node given by name",
            { [kind]: peers(peer({ controlPlaneNodes: ["cp-1"] })) },
            `${PEERS}[0].controlPlaneNodes[0]`,
            '"cp-1" is not an IP address',
          ),
        ],
      },
      it,
    ),
  );
}
