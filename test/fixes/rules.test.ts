import { describe, expect, it } from "vitest";
import type { Config } from "../../lib";
import type { Scenario } from "../../lib/rule/example";
import { BGP, vsphereOn } from "../cluster-files/support";
import { ADDRESS_POOLS, INGRESS_VIP } from "../policies/builders";
import {
  bmctl,
  cdktf,
  expectEditsToHold,
  findingOf,
  gkectl,
  pulumi,
  terraform,
  valuesOf,
  type Written,
} from "./support";

const PODS = "networkConfig.podAddressCidrBlocks.0";
const SERVICES = "networkConfig.serviceAddressCidrBlocks.0";
const METAL_PODS = "networkConfig.islandModeCidr.podAddressCidrBlocks.0";
const POOL = `${ADDRESS_POOLS}.0.addresses`;
const ENFORCE = "PROJECT_SINGLETON_POLICY_ENFORCE";
const taint = (effect: string) => [{ key: "gpu", value: "yes", effect }];

const OPTIONS: Config = { "reserved-ranges": { ranges: [{ name: "office", cidr: "10.200.0.0/16" }] } };

function expectEdit(rule: string, input: Written, value: unknown) {
  const config = { ...OPTIONS, "binary-authorization": rule === "binary-authorization" ? "mandatory" : "disabled" };
  const finding = findingOf(rule, input, config as Config);
  expect(valuesOf(finding)).toEqual([value]);
  expect(finding.message).toContain(finding.fix);
  if (value !== true) expect(finding.message).toContain(String(value));
  expectEditsToHold(input, config as Config);
}

const DECLARED: [string, Scenario, unknown][] = [
  ["cidr-overlap", { vmwareCluster: { [PODS]: "10.20.0.0/16" } }, "10.19.0.0/16"],
  ["cidr-private", { vmwareCluster: { [PODS]: "172.32.0.0/16" } }, "172.31.0.0/16"],
  ["cidr-private", { bareMetalCluster: { [METAL_PODS]: "11.0.0.0/16" } }, "10.255.0.0/16"],
  ["cidr-size", { vmwareCluster: { [SERVICES]: "10.96.0.0/26" } }, "10.96.0.0/20"],
  ["reserved-ranges", { vmwareCluster: { [SERVICES]: "10.200.0.0/20" } }, "10.199.240.0/20"],
  [
    "pod-capacity",
    { vmwareCluster: { [PODS]: "192.168.0.0/18" }, vmwareNodePool: { "config.replicas": 100 } },
    "172.31.0.0/16",
  ],
  ["ingress-vip-in-pool", { vmwareCluster: { [INGRESS_VIP]: "10.20.2.99" } }, "10.20.2.100"],
  ["address-pools", { vmwareCluster: { [POOL]: ["10.20.2.119-10.20.2.100"] } }, "10.20.2.100-10.20.2.119"],
  ["address-pools", { vmwareCluster: { [POOL]: ["10.20.2.100\u201310.20.2.119"] } }, "10.20.2.100-10.20.2.119"],
  ["address-pools", { bareMetalCluster: { [POOL]: ["10.30.2.100"] } }, "10.30.2.100/32"],
  ["anti-affinity", { vmwareCluster: { "antiAffinityGroups.aagConfigDisabled": true } }, false],
  ["auto-repair", { vmwareAdminCluster: { "autoRepairConfig.enabled": false } }, true],
  ["machine-size", { vmwareNodePool: { "config.memoryMb": 8193 } }, 8196],
  ["node-settings", { bareMetalNodePool: { "nodePoolConfig.operatingSystem": "linux" } }, "LINUX"],
  ["taint-effect", { vmwareNodePool: { "config.taints": taint("NoExecute") } }, "NO_EXECUTE"],
  ["binary-authorization", { bareMetalCluster: {} }, ENFORCE],
  ["image-type", { vmwareCluster: {}, vmwareNodePool: { "config.imageType": "cos" } }, "cos_cgv2"],
  ["version-deprecations", { vmwareAdminCluster: { onPremVersion: "1.34.100-gke.1", imageType: "cos" } }, "cos_cgv2"],
  ["version-features", { bareMetalCluster: { "nodeConfig.containerRuntime": "DOCKER" } }, "CONTAINERD"],
];

describe.each(Object.entries({ pulumi, terraform, cdktf }))("edits in the spelling of %s", (_, write) => {
  it.each(DECLARED)("%s, case %#", (rule, scenario, value) => expectEdit(rule, write(scenario), value));
});

describe("edits in Google's own files", () => {
  it.each<[string, Written, unknown]>([
    ["cidr-overlap", bmctl({ "spec.clusterNetwork.pods.cidrBlocks": ["10.30.0.0/16"] }), "10.29.0.0/16"],
    ["cidr-private", gkectl({ "network.podCIDR": "172.32.0.0/16" }), "172.31.0.0/16"],
    ["cidr-size", gkectl({ "network.serviceCIDR": "10.96.0.0/26" }), "10.96.0.0/20"],
    ["pod-capacity", gkectl({ "network.podCIDR": "192.168.0.0/18", "nodePools.0.replicas": 100 }), "172.31.0.0/16"],
    ["ingress-vip-in-pool", bmctl({ "spec.loadBalancer.vips.ingressVIP": "10.30.2.99" }), "10.30.2.100"],
    ["ingress-vip-in-pool", gkectl({ "loadBalancer.vips.ingressVIP": "10.20.2.99" }), "10.20.2.100"],
    ["address-pools", bmctl({ "spec.loadBalancer.addressPools.0.addresses": ["10.30.2.100"] }), "10.30.2.100/32"],
    ["anti-affinity", gkectl({ "antiAffinityGroups.enabled": false }), true],
    ["auto-repair", gkectl({ "autoRepair.enabled": false }), true],
    ["machine-size", gkectl({ "nodePools.0.memoryMB": 8193 }), 8196],
    ["machine-size", gkectl({ "masterNode.memoryMB": 8193 }), 8196],
    ["taint-effect", gkectl({ "nodePools.0.taints": taint("NO_EXECUTE") }), "NoExecute"],
    ["taint-effect", gkectl({ "nodePools.0.taints": taint("noschedule") }), "NoSchedule"],
    ["node-settings", bmctl({ "spec.controlPlane.nodePoolSpec.operatingSystem": "windows" }), "linux"],
    ["skipped-preflight", bmctl({ "spec.bypassPreflightCheck": true }), false],
    ["binary-authorization", bmctl({}), ENFORCE],
    ["bgp-peers", bmctl({ ...BGP, "spec.clusterNetwork.advancedNetworking": false }), true],
    ["image-type", gkectl({ "nodePools.0.osImageType": "ubuntu_containerd" }), "ubuntu_cgv2"],
    ["version-features", bmctl({ "spec.nodeConfig.containerRuntime": "docker" }), "containerd"],
    ["version-features", gkectl({ ...vsphereOn("1.29"), enableControlplaneV2: true, enableDataplaneV2: false }), true],
  ])("%s, case %#", expectEdit);
});

describe("what has no certain answer", () => {
  it.each<[string, Scenario]>([
    ["taint-effect", { vmwareNodePool: { "config.taints": taint("Evict") } }],
    ["image-type", { vmwareCluster: {}, vmwareNodePool: { "config.imageType": "windows" } }],
    [
      "address-conflict",
      { bareMetalAdminCluster: {}, bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.10" } },
    ],
    ["reserved-ranges", { bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.200.0.1" } }],
  ])("gets no edit from %s", (rule, scenario) => {
    expect(findingOf(rule, pulumi(scenario), OPTIONS)).not.toHaveProperty("edits");
  });

  it("gets the supported minors from version-supported", () => {
    const finding = findingOf("version-supported", pulumi({ vmwareCluster: { onPremVersion: "1.29.100-gke.1" } }));
    expect(finding.message).toMatch(/supported minor \(1\.3\d(?:, 1\.3\d)+\)/);
    expect(finding).not.toHaveProperty("edits");
  });
});
