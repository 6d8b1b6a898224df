import { expect, it } from "vitest";
import { rules } from "../../lib";
import { runRule, type Input } from "../../lib/testing";
import { BGP, bmctl, DOMAINS, gkectl, ipBlock, METAL_ADMIN, VSPHERE_ADMIN } from "../cluster-files/support";

const findingsOf = (input: Input) =>
  rules
    .filter(({ id }) => !["not-checked", "fleet"].includes(id))
    .flatMap((rule) => runRule(rule, input).findings)
    .map(({ level, rule, path }) => `${level} ${rule} ${path}`);
const changed = (before: Input, after: Input): Input => ({ before, ...after });

const SERVICES = "spec.clusterNetwork.services.cidrBlocks";
const OIDC = { issuerURL: "https://id.example.com", clientID: "kubectl", kubectlRedirectURL: "http://localhost:9000" };
const REGISTRY = {
  address: "registry.example.com",
  caCertPath: "ca.pem",
  credentials: { fileRef: { path: "c.yaml", entry: "r" } },
};
const peer = (peerASN: number) => ({ kind: "BGPPeer", spec: { localASN: 65001, peerASN, peerIP: "10.30.0.1" } });
const inBlocks = (...groups: number[][]) => ({
  ...DOMAINS,
  blockFiles: {
    domains: {
      blocks: [
        ipBlock("10.20.2", 21, 22, 23, 24),
        ...groups.map((hosts) => ({
          ...ipBlock("10.20.2"),
          ips: hosts.map((host) => ({ ip: `10.20.2.${host}`, isControlPlane: true })),
        })),
      ],
    },
  },
});

/** Each row has a valid input, a faulty one, and the one finding that tells them apart. */
it.each<[string, Input, Input, string]>([
  [
    "a project's id",
    bmctl(),
    bmctl({ "spec.gkeConnect.projectID": "Acme Fleet" }),
    "mandatory field-values spec.gkeConnect.projectID",
  ],
  [
    "a zone for a region",
    { vmwareCluster: {} },
    { vmwareCluster: { location: "us-west1-a" } },
    "mandatory field-values location",
  ],
  [
    "a pool without machines",
    { bareMetalNodePool: {} },
    { bareMetalNodePool: { "nodePoolConfig.nodeConfigs": [] } },
    "advisory required-fields nodePoolConfig.nodeConfigs",
  ],
  [
    "a field below a section that the reader works out",
    { bareMetalCluster: {} },
    { bareMetalCluster: { "upgradePolicy.policy": "PARALLEL" } },
    "mandatory field-values upgradePolicy.policy",
  ],
  [
    "a BGPPeer of the cluster's own system",
    bmctl(BGP, peer(65002)),
    bmctl(BGP, peer(65001)),
    "mandatory bgp-peers BGPPeer.spec.peerASN",
  ],
  [
    "a redirect that is no URL",
    bmctl({ "spec.authentication.oidc": OIDC }),
    bmctl({ "spec.authentication.oidc": { ...OIDC, kubectlRedirectURL: "localhost" } }),
    "advisory endpoints spec.authentication.oidc.kubectlRedirectURL",
  ],
  [
    "an admin cluster's service range",
    changed(bmctl(METAL_ADMIN), bmctl({ ...METAL_ADMIN, [SERVICES]: ["10.96.0.0/19"] })),
    changed(bmctl(METAL_ADMIN), bmctl({ ...METAL_ADMIN, [SERVICES]: ["10.96.0.0/21"] })),
    `mandatory immutable-fields ${SERVICES}`,
  ],
  [
    "the region of logs, which the API's region follows",
    bmctl({ "spec.clusterOperations.location": "us-east1" }),
    changed(bmctl(), bmctl({ "spec.clusterOperations.location": "us-east1" })),
    "mandatory immutable-fields spec.clusterOperations.location",
  ],
  [
    "a registry that goes",
    gkectl(VSPHERE_ADMIN),
    changed(gkectl({ ...VSPHERE_ADMIN, privateRegistry: REGISTRY }), gkectl(VSPHERE_ADMIN)),
    "mandatory immutable-fields privateRegistry.address",
  ],
  [
    "the storage of a control plane",
    gkectl({ "masterNode.vsphere.datastore": "b" }),
    changed(gkectl({ "masterNode.vsphere.datastore": "a" }), gkectl({ "masterNode.vsphere.datastore": "b" })),
    "mandatory immutable-fields masterNode.vsphere.datastore",
  ],
  [
    "control plane addresses in two blocks",
    gkectl(inBlocks([11, 12, 13])),
    gkectl(inBlocks([11, 12], [13])),
    "mandatory topology-domains blocks[2]",
  ],
])("finds %s", (_, valid, faulty, finding) => {
  const known = findingsOf(valid);
  expect(findingsOf(faulty).filter((one) => !known.includes(one))).toEqual([finding]);
});
