import { describe, expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import { resourcesOf, sample } from "../../lib/testing";
import { knowing, under } from "../engine/support";
import { inTerraform } from "../policies/builders";
import { checked, found, METAL_ADMIN, nodePool, nodes, read, VSPHERE_ADMIN } from "./support";

const KINDS = [
  "vmwareAdminCluster",
  "vmwareCluster",
  "vmwareNodePool",
  "bareMetalAdminCluster",
  "bareMetalCluster",
  "bareMetalNodePool",
];
const NUMBERS = new Set(["cpus", "memory", "memoryMb", "replicas"]);

/** A sample as the API prints it: under its full name, with 64-bit integers as text. */
function listed(kind, changes = {}) {
  const { name, project, location, vmwareCluster, bareMetalCluster, ...props } = sample(kind, changes);
  const parent = vmwareCluster
    ? `vmwareClusters/${vmwareCluster}/`
    : bareMetalCluster
      ? `bareMetalClusters/${bareMetalCluster}/`
      : "";
  const object = {
    name: `projects/${project}/locations/${location}/${parent}${kind}s/${name}`,
    state: "RUNNING",
    ...props,
  };
  return JSON.parse(JSON.stringify(object, (key, value) => (NUMBERS.has(key) ? String(value) : value)));
}

describe.each(KINDS)("%s", (kind) => {
  const object = listed(kind);

  it("is read from describe, list and REST", () => {
    for (const json of [object, [object], { [`${kind}s`]: [object] }])
      expect(read(json)).toMatchObject([{ type: `api:${kind}s`, name: sample(kind).name, isState: true }]);
  });

  it("is not checked in the basic view", () => {
    const { findings } = checked(read([{ name: object.name, adminClusterMembership: object.adminClusterMembership }]));
    expect(findings).toMatchObject([{ rule: "not-checked", message: expect.stringContaining("view=FULL") }]);
  });
});

it("finds nothing in two valid sites", () => {
  expect(found(read(KINDS.map((kind) => listed(kind))))).toEqual([]);
});

it.each([
  ["vmwareCluster", { autoRepairConfig: {} }, ["advisory auto-repair autoRepairConfig.enabled"]],
  ["vmwareCluster", { dataplaneV2: {} }, ["mandatory version-features dataplaneV2.dataplaneV2Enabled"]],
  ["vmwareCluster", { antiAffinityGroups: {}, authorization: undefined, name: "a".repeat(41) }, []],
  [
    "vmwareCluster",
    { "loadBalancer.vipConfig.controlPlaneVip": "10.20.3.10" },
    ["advisory vip-subnet loadBalancer.vipConfig.controlPlaneVip"],
  ],
  ["vmwareAdminCluster", { name: "a".repeat(34), "vcenter.caCertData": "LS0t" }, []],
  ["vmwareNodePool", { nodePoolAutoscaling: {} }, []],
  ["bareMetalNodePool", { "nodePoolConfig.taints": [{ key: "gpu", effect: "NO_SCHEDULE" }] }, []],
])("judges a listed %s with %j", (kind, changes, expected) => {
  expect(found(read(listed(kind, changes)))).toEqual(expected);
});

it("reads what is left out as zero or off", () => {
  expect(read(listed("vmwareNodePool", { "config.replicas": undefined }))[0].props).toMatchObject({
    config: { replicas: 0 },
  });
  expect(
    read(listed("vmwareAdminCluster", { onPremVersion: "1.33.0-gke.1", "loadBalancer.metalLbConfig": {} }))[0].props,
  ).toMatchObject({ enableAdvancedCluster: false, loadBalancer: { metalLbConfig: { enabled: false } } });
});

it("keeps a proxy's bypass list", () => {
  const proxied = (noProxy) =>
    read(listed("bareMetalCluster", { proxy: { uri: "http://proxy.example.com", noProxy } }));
  expect(found(proxied(["a"]), knowing(proxied(["b"])))).toEqual(["mandatory immutable-fields proxy.noProxy"]);
});

it("links by a membership of another name", () => {
  const admin = listed("vmwareAdminCluster", {
    onPremVersion: "1.34.100-gke.1",
    fleet: { membership: "projects/1234/locations/global/memberships/old-name" },
  });
  expect(found(read([admin, listed("vmwareCluster", under("old-name"))]))).toContain(
    "mandatory version-skew onPremVersion",
  );
});

it.each([
  [[], []],
  [{ vmwareClusters: [], nextPageToken: "next" }, [expect.stringContaining("one page")]],
  [{ unreachable: ["us-east1"] }, [expect.stringContaining("us-east1")]],
])("says what %j lacks", (json, notes) => {
  expect(readInput(Buffer.from(JSON.stringify(json)))).toEqual({
    resources: [],
    isPartial: notes.length > 0 || undefined,
    notes,
  });
});

describe("one faulty fleet in every dialect", () => {
  const TAINTS = [{ key: "not a key", effect: "NO_EXECUTE" }];
  const OWN_TAINTS = [{ key: "not a key", effect: "NoExecute" }];
  const verdicts = (resources) =>
    checked(resources)
      .findings.map(({ level, rule }) => `${level} ${rule}`)
      .sort();

  it.each([
    {
      platform: "VMware",
      fleet: {
        vmwareAdminCluster: { onPremVersion: "1.34.900-gke.135" },
        vmwareCluster: {
          "antiAffinityGroups.aagConfigDisabled": true,
          "networkConfig.serviceAddressCidrBlocks": ["192.168.0.0/20"],
          "loadBalancer.vipConfig.ingressVip": "10.20.1.10",
        },
        vmwareNodePool: { "config.replicas": 4, "config.taints": TAINTS },
      },
      files: {
        gkectlCluster: [
          { ...VSPHERE_ADMIN, bundlePath: "gke-onprem-vsphere-1.34.900-gke.135.tgz" },
          {
            "antiAffinityGroups.enabled": false,
            "network.serviceCIDR": "192.168.0.0/20",
            "loadBalancer.vips.ingressVIP": "10.20.1.10",
            "nodePools.0.replicas": 4,
            "nodePools.0.taints": OWN_TAINTS,
          },
        ],
      },
      blocking: [
        "address-conflict",
        "anti-affinity",
        "cidr-overlap",
        "ingress-vip-in-pool",
        "static-ip-capacity",
        "taint-syntax",
        "version-skew",
      ],
    },
    {
      platform: "bare metal",
      fleet: {
        bareMetalAdminCluster: { bareMetalVersion: "1.34.900-gke.135" },
        bareMetalCluster: { "nodeConfig.maxPodsPerNode": 251, "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.10" },
        bareMetalNodePool: {
          "nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.2.11" }, { nodeIp: "10.30.2.119" }],
          "nodePoolConfig.taints": TAINTS,
        },
      },
      files: {
        bmctlCluster: [
          { ...METAL_ADMIN, "spec.anthosBareMetalVersion": "1.34.900-gke.135" },
          {
            "spec.nodeConfig.podDensity.maxPodsPerNode": 251,
            "spec.loadBalancer.vips.controlPlaneVIP": "10.30.1.10",
            beside: [nodePool({ nodes: nodes("10.30.2.11", "10.30.2.119"), taints: OWN_TAINTS })],
          },
        ],
      },
      blocking: [
        "address-conflict",
        "address-pools",
        "address-unique",
        "max-pods-per-node",
        "taint-syntax",
        "version-skew",
      ],
    },
  ])("gives the same findings on $platform", ({ fleet, files, blocking }) => {
    const parts = Object.entries(fleet);
    const expected = verdicts(resourcesOf(fleet));
    expect(expected.filter((one) => one.startsWith("mandatory"))).toEqual(blocking.map((rule) => `mandatory ${rule}`));
    expect({
      terraform: verdicts(parts.map(([kind, changes]) => ({ ...inTerraform(kind, changes).resources[0], id: kind }))),
      listing: verdicts(read(parts.map(([kind, changes]) => listed(kind, changes)))),
      files: verdicts(resourcesOf(files)),
    }).toEqual({ terraform: expected, listing: expected, files: expected });
  });
});
