import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, fails, inGoogleNative, passes, VMWARE_CLUSTERS } from "../builders";

const PEM = "-----BEGIN CERTIFICATE-----\nZXhhbXBsZQ==\n-----END CERTIFICATE-----\n";
const POOL_DATASTORE = "config.vsphereConfig.datastore";
const BOTH = { datastore: "ssd-1", storagePolicyName: "gold" };

testRule(
  "vcenter",
  {
    valid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        passes(`no block on a ${kind}`, { [kind]: { vcenter: undefined } }),
        passes(`a datastore and PEM on a ${kind}`, { [kind]: { vcenter: { datastore: "ssd-1", caCertData: PEM } } }),
        passes(`a policy and an empty datastore on a ${kind}`, { [kind]: { vcenter: { ...BOTH, datastore: "" } } }),
        passes(`other objects as paths on a ${kind}`, {
          [kind]: {
            vcenter: { datacenter: "eu/dc-1", cluster: "a/b", resourcePool: "a/Resources/b", folder: "vm/apps" },
          },
        }),
        cannotCheck(`an unknown datastore on a ${kind}`, { [kind]: { vcenter: { ...BOTH, datastore: unknown } } }),
        cannotCheck(`unknown CA data on a ${kind}`, { [kind]: { "vcenter.caCertData": unknown } }),
      ]),
      passes("a pool's datastore name", { vmwareNodePool: { [POOL_DATASTORE]: "ssd-1" } }),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        fails(
          `both kinds of storage on a ${kind}`,
          { [kind]: { vcenter: BOTH } },
          "vcenter.storagePolicyName",
          '"gold" is set beside datastore "ssd-1" (vcenter.datastore)',
        ),
        fails(
          `a datastore path on a ${kind}`,
          { [kind]: { "vcenter.datastore": "pod-1/ssd-1" } },
          "vcenter.datastore",
          '"pod-1/ssd-1" is a path',
        ),
        fails(
          `a file name as CA data on a ${kind}, without printing it`,
          { [kind]: { "vcenter.caCertData": "/etc/vcenter.pem" } },
          "vcenter.caCertData",
          /^the CA data is not a PEM certificate[^/]*$/,
        ),
      ]),
      fails(
        "a pool's datastore path",
        { vmwareNodePool: { [POOL_DATASTORE]: "/dc-1/ssd-1" } },
        POOL_DATASTORE,
        '"/dc-1/ssd-1" is a path',
      ),
      fails(
        "both kinds on a google-native control plane",
        inGoogleNative("vmwareCluster", { "controlPlaneNode.vsphereConfig": BOTH }),
        "controlPlaneNode.vsphereConfig.storagePolicyName",
        '"gold" is set beside datastore "ssd-1"',
      ),
    ],
  },
  it,
);
