import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { blocks, cannotCheck, passes } from "../builders";

// The guides' own configurations, and a breach of each requirement, are in test/guides. These cases are about what cannot be told.

const object = (kind: string, name: unknown, spec: object, labels?: object) => ({
  kind,
  metadata: { name, labels },
  spec,
});
const group = (name: unknown, host = 50) => object("NetworkGatewayGroup", name, { floatingIPs: [`10.30.2.${host}`] });
const mode = (peerSelector: unknown) => object("FlatIPMode", "default", { enableBGPIPv4: true, peerSelector });
const peer = (labels: object) =>
  object("BGPPeer", "a", { localASN: 64700, peerASN: 64701, peerIP: "10.30.2.1" }, labels);
const flat = (...beside: object[]) => ({
  bmctlCluster: { "spec.clusterNetwork.flatIPv4": true, "spec.clusterNetwork.advancedNetworking": true, beside },
});

testRule(
  "companions",
  {
    valid: [
      passes("a copy of an object", flat(group("default"), group("default"))),
      passes(
        "a peer with more labels than are asked for",
        flat(group("default"), mode({ a: "1" }), peer({ a: "1", b: "2" })),
      ),
      passes(
        "a selector with matchLabels",
        flat(group("default"), mode({ matchLabels: { a: "1" } }), peer({ a: "1" })),
      ),
      passes("a selector of expressions", flat(group("default"), mode({ matchExpressions: [{ key: "a" }] }), peer({}))),
      cannotCheck("a label that is a placeholder", flat(group("default"), mode({ a: "1" }), peer({ a: unknown }))),
      cannotCheck("names that are placeholders", flat(group(unknown), group(unknown, 51))),
    ],
    invalid: [
      blocks(
        "a peer with only one of two labels",
        flat(group("default"), mode({ a: "1", b: "2" }), peer({ a: "1" })),
        "FlatIPMode.spec.peerSelector",
        "picks no BGPPeer",
      ),
    ],
  },
  it,
);
