import { expect, it } from "vitest";
import { check, ruleById } from "../../../lib";
import { resourcesOf, TEST_CLOCK, testRule } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { blocks, CONTROL_PLANE_POOL, machines, passes, update, warns } from "../builders";

const inFile = (before: Props, after: Props) => ({
  before: { gkectlCluster: before },
  gkectlCluster: { ...before, ...after },
});
const plain = (gkeOnPremVersion: string, more = {}) => ({ gkeOnPremVersion, enableAdvancedCluster: false, ...more });
const ADVANCED = { gkeOnPremVersion: "1.32.700-gke.1", enableAdvancedCluster: true };
const KUBECEPTION = plain("1.30.900-gke.1", {
  enableControlplaneV2: false,
  "loadBalancer.vips.controlPlaneVIP": "10.20.1.50",
});
const V2 = { enableControlplaneV2: true, "loadBalancer.vips.controlPlaneVIP": "10.20.2.10" };
const nodes = (...hosts: number[]) => ({ [CONTROL_PLANE_POOL]: machines(...hosts.map((host) => `10.30.2.${host}`)) });
const NODES = `${CONTROL_PLANE_POOL}.nodeConfigs`;
const metal = (version: string, more = {}) => ({ "spec.anthosBareMetalVersion": version, ...more });
const PAUSED = { "metadata.annotations": { "cluster.x-k8s.io/paused": "" } };
const SKIPS = {
  "metadata.annotations": { "preview.baremetal.cluster.gke.io/skip-minor-version-cluster-upgrade": "enable" },
};
const HELD = { "spec.nodePoolUpgradeStrategy.pause": true };
const PATCH = { gkeOnPremVersion: "1.35.700-gke.1" };
const annotated = (onPremVersion: string, team: string) => ({ onPremVersion, annotations: { team } });

testRule(
  "upgrade-path",
  {
    valid: [
      passes("a conversion by update on 1.32", inFile(plain("1.32.700-gke.1"), ADVANCED)),
      passes("a conversion by upgrade from 1.31.100", inFile(plain("1.31.100-gke.1"), ADVANCED)),
      passes("the move to Controlplane V2", inFile(KUBECEPTION, V2)),
      passes("one feature", inFile({}, { "masterNode.cpus": 8, "masterNode.memoryMB": 16384 })),
      passes("removing one control plane node", update("bareMetalCluster", nodes(11, 12, 13), nodes(11, 12))),
      passes("adding its successor", update("bareMetalCluster", nodes(11, 12), nodes(11, 12, 14))),
      passes("a skipped minor with bmctl", {
        before: { bmctlCluster: metal("1.33.100-gke.1") },
        bmctlCluster: metal("1.35.600-gke.1", SKIPS),
      }),
      passes(
        "a pool's rollback by one minor",
        update("vmwareNodePool", { onPremVersion: "1.35.0" }, { onPremVersion: "1.34.0" }),
      ),
      passes("a pause", { before: { bmctlCluster: {} }, bmctlCluster: HELD }),
      passes("a pool's size alone", inFile({}, { "nodePools.0.replicas": 4 })),
      passes("a paused cluster that stays on its version", { before: { bmctlCluster: PAUSED }, bmctlCluster: PAUSED }),
      passes(
        "a pool's annotations alone",
        update("vmwareNodePool", annotated("1.35.600", "a"), annotated("1.35.600", "b")),
      ),
    ],
    invalid: [
      blocks(
        "a conversion by update on 1.31",
        inFile(plain("1.31.900-gke.1"), { enableAdvancedCluster: true }),
        "enableAdvancedCluster",
        "converts the cluster to an advanced cluster, which needs 1.32 or later. Upgrade first.",
      ),
      blocks(
        "a conversion by upgrade from 1.31.0",
        inFile(plain("1.31.0-gke.1"), ADVANCED),
        "enableAdvancedCluster",
        "only from 1.31.100",
      ),
      blocks(
        "a conversion with COS from 1.31",
        inFile(plain("1.31.900-gke.1", { "nodePools.0.osImageType": "cos_cgv2" }), ADVANCED),
        "enableAdvancedCluster",
        "COS",
      ),
      warns(
        "Controlplane V2 with a pool behind",
        inFile({ ...KUBECEPTION, "nodePools.0.gkeOnPremVersion": "1.29.900-gke.1" }, V2),
        "nodePools[0].gkeOnPremVersion",
        "is on another version",
      ),
      warns(
        "Controlplane V2 with the old VIP",
        inFile(KUBECEPTION, { enableControlplaneV2: true }),
        "loadBalancer.vips.controlPlaneVIP",
        "keeps its control plane VIP",
      ),
      blocks(
        "two features",
        inFile({}, { "masterNode.cpus": 8, "autoRepair.enabled": false }),
        "name",
        "the control plane's size and auto repair",
      ),
      warns(
        "every control plane node at once",
        update("bareMetalCluster", nodes(11, 12, 13), nodes(14, 15, 16)),
        NODES,
        "no etcd member survives",
      ),
      warns(
        "two control plane nodes at once",
        update("bareMetalCluster", nodes(11, 12, 13), nodes(11)),
        NODES,
        "its majority",
      ),
      warns(
        "a node and its successor at once",
        update("bareMetalCluster", nodes(11, 12, 13), nodes(11, 12, 14)),
        NODES,
        "in the same step",
      ),
      warns(
        "an upgrade of a paused cluster",
        { before: { bmctlCluster: metal("1.35.100-gke.1", PAUSED) }, bmctlCluster: metal("1.35.600-gke.1", PAUSED) },
        "spec.anthosBareMetalVersion",
        "paused",
      ),
      warns(
        "a skipped minor without its annotation",
        { before: { bmctlCluster: metal("1.33.100-gke.1") }, bmctlCluster: {} },
        "spec.anthosBareMetalVersion",
        "a Preview feature",
      ),
      blocks(
        "an upgrade while one is paused",
        { before: { bmctlCluster: metal("1.35.100-gke.1", HELD) }, bmctlCluster: {} },
        "spec.anthosBareMetalVersion",
        "an earlier upgrade is paused",
      ),
      blocks(
        "an upgrade with auto repair",
        inFile({}, { ...PATCH, "autoRepair.enabled": false }),
        "gkeOnPremVersion",
        "which gkectl refuses",
      ),
      blocks(
        "an upgrade with another feature",
        inFile({}, { ...PATCH, "masterNode.cpus": 8 }),
        "gkeOnPremVersion",
        "the control plane's size",
      ),
      warns(
        "an upgrade with a pool's size",
        inFile({}, { ...PATCH, "nodePools.0.replicas": 4 }),
        "nodePools[0].replicas",
        "resizes",
      ),
      blocks(
        "a feature with a pool's size",
        inFile({}, { "masterNode.cpus": 8, "nodePools.0.replicas": 4 }),
        "nodePools[0].name",
        "one feature at a time",
      ),
      blocks(
        "a conversion that holds a pool back",
        inFile(plain("1.31.900-gke.1"), { ...ADVANCED, "nodePools.0.gkeOnPremVersion": "1.31.900-gke.1" }),
        "nodePools[0].gkeOnPremVersion",
        "holds",
      ),
      warns(
        "Controlplane V2 with encrypted Secrets",
        inFile(
          {
            ...KUBECEPTION,
            gkeOnPremVersion: "1.31.900-gke.1",
            secretsEncryption: { mode: "GeneratedKey", generatedKey: { keyVersion: 1 } },
          },
          V2,
        ),
        "secretsEncryption",
        "could not read",
      ),
      warns(
        "a pool's rollback by two minors",
        update("vmwareNodePool", { onPremVersion: "1.35.0" }, { onPremVersion: "1.33.0" }),
        "onPremVersion",
        "rolls the pool back",
      ),
      blocks(
        "a pool's annotations with its version",
        update("vmwareNodePool", annotated("1.35.500", "a"), annotated("1.35.600", "b")),
        "onPremVersion",
        "annotations",
      ),
    ],
  },
  it,
);

const UNFLAGGED = { ...KUBECEPTION, enableControlplaneV2: undefined, "network.controlPlaneIPBlock": undefined };
const POLICY = { vCenter: { storagePolicyName: "gold" } };
const STORE = { vCenter: { datastore: "ssd-1" } };

testRule(
  "immutable-fields",
  {
    valid: [
      passes("Controlplane V2 for a file that left the flag out", {
        before: { gkectlCluster: UNFLAGGED },
        gkectlCluster: { ...KUBECEPTION, ...V2 },
      }),
      passes("the move to a storage policy", inFile(STORE, POLICY)),
    ],
    invalid: [blocks("the way back", inFile(POLICY, STORE), "vCenter.storagePolicyName", "only one way")],
  },
  it,
);

testRule(
  "control-plane-replicas",
  {
    valid: [passes("kubeception", { gkectlCluster: { ...UNFLAGGED, enableControlplaneV2: false } })],
    invalid: [
      warns(
        "a file that may be of kubeception",
        { gkectlCluster: UNFLAGGED },
        "network.controlPlaneIPBlock",
        "is missing",
      ),
      blocks(
        "the same on 1.32",
        { gkectlCluster: { ...UNFLAGGED, gkeOnPremVersion: "1.32.0-gke.1" } },
        "network.controlPlaneIPBlock",
        "is missing",
      ),
    ],
  },
  it,
);

const BEHIND = { "nodePools.0.gkeOnPremVersion": "1.35.600-gke.141" };

testRule(
  "version-skew",
  {
    valid: [passes("a load balancer pool that follows", inFile({}, PATCH))],
    invalid: [
      blocks(
        "one that is held back",
        inFile({}, { ...PATCH, ...BEHIND }),
        "nodePools[0].gkeOnPremVersion",
        "runs the load balancer",
      ),
    ],
  },
  it,
);

it.each([
  ["its only pool", [], "the cluster's last"],
  [
    "the only pool that runs MetalLB",
    [{ name: "other", "config.enableLoadBalancer": false }],
    "the last that runs MetalLB",
  ],
  ["one of two such pools", [{ name: "other" }], undefined],
])("deleting %s", (_, others, words) => {
  const resources = resourcesOf({ vmwareCluster: {}, vmwareNodePool: [{}, ...others] });
  const findingsWhen = (destroyed: number[]) =>
    check(
      [ruleById("upgrade-path")],
      resources.map((one, index) => ({ ...one, fate: destroyed.includes(index) ? "destroyed" : "kept" })),
      { now: new Date(TEST_CLOCK) },
    ).findings;
  expect(findingsWhen([1])).toMatchObject(
    words ? [{ level: "mandatory", message: expect.stringContaining(words) }] : [],
  );
  expect(findingsWhen([0, 1, 2])).toEqual([]);
});
