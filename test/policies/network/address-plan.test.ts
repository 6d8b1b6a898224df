import { describe, expect, it } from "vitest";
import { check, cidr, rules } from "../../../lib";
import type { Scenario } from "../../../lib/rule/example";
import { resourcesOf, sensitive, TEST_CLOCK, testRule, unknown } from "../../../lib/testing";
import { blocks, cannotCheck, CONTROL_PLANE_VIP, machines, passes, warns } from "../builders";

const PLAN = {
  nodes: ["10.30.2.0/26"],
  vips: ["10.30.2.10/32", "10.30.2.96/27"],
  pods: ["192.168.0.0/16"],
  services: ["10.96.0.0/16"],
};
const under = (scenario: Scenario, ...plans: object[]) => ({ ...scenario, options: { plans } });
const PODS = "networkConfig.islandModeCidr.podAddressCidrBlocks";
const SERVICES = "networkConfig.islandModeCidr.serviceAddressCidrBlocks";
const pool = (address: string) => ({ bareMetalNodePool: { name: "other", nodePoolConfig: machines(address) } });
const NODE = "nodePoolConfig.nodeConfigs[0].nodeIp";
const cluster = { bareMetalCluster: {} };
const ELSEWHERE = { nodes: ["10.77.0.0/16"] };
const flat = (spec: object) => ({
  bmctlCluster: { "spec.clusterNetwork.flatIPv4": true, beside: [{ kind: "ClusterCIDRConfig", spec }] },
});
const floating = (address: string) => ({
  bmctlCluster: { beside: [{ kind: "NetworkGatewayGroup", spec: { floatingIPs: [address] } }] },
});
const secondAddress = (k8sIP: string) => ({ bmctlCluster: { "spec.controlPlane.nodePoolSpec.nodes[0].k8sIP": k8sIP } });
const SPLIT = { nodes: ["10.0.0.0/8"], vips: ["10.0.0.0/8", "172.30.0.0/24"] };
const unlinked = (address: string) => ({
  bareMetalNodePool: { ...pool(address).bareMetalNodePool, bareMetalCluster: unknown },
});

testRule(
  "address-plan",
  {
    valid: [
      passes("no plans", cluster),
      passes("all inside", under({ ...cluster, ...pool("10.30.2.63") }, PLAN)),
      passes("a range across two of the plan's", under(cluster, { pods: ["192.168.0.0/17", "192.168.128.0/17"] })),
      passes("another cluster's plan", under(cluster, { resource: "store-*", pods: ["172.24.0.0/14"] })),
      passes("another stack's plan", under(cluster, { stack: "edge", pods: ["172.24.0.0/14"] })),
      passes("only the first plan counts", under(cluster, { resource: "metal-*" }, { pods: ["172.24.0.0/14"] })),
      passes(
        "a pool's own name does not count",
        under({ ...cluster, ...pool("10.9.9.9") }, { ...PLAN, resource: "other" }),
      ),
      cannotCheck("an unknown range", under({ bareMetalCluster: { [PODS]: unknown } }, PLAN)),
      cannotCheck("an unknown name", under({ bareMetalCluster: { name: unknown } }, { ...PLAN, resource: "store-*" })),
      cannotCheck(
        "an unknown name, inside one of the plans that it may have",
        under({ bareMetalCluster: { name: unknown } }, { ...PLAN, resource: "store-*" }, ELSEWHERE),
      ),
      cannotCheck(
        "a pool of an unknown cluster, inside one of the plans that it may have",
        under(unlinked("10.30.2.63"), { ...PLAN, resource: "store-*" }, ELSEWHERE),
      ),
      passes(
        "a sensitive name that matches",
        under({ bareMetalCluster: { name: sensitive("store-1") } }, { ...PLAN, resource: "store-*" }, ELSEWHERE),
      ),
      passes("a pool inside every plan that it may have", under(pool("10.30.2.63"), { ...PLAN, stack: "edge" }, PLAN)),
      passes("a flat range inside", under(flat({ ipv4: { cidr: "10.77.0.0/16" } }), { pods: ["10.77.0.0/16"] })),
      passes(
        "the range of another network",
        under(flat({ network: "storage", ipv6: { cidr: "fd12::/112" } }), { pods: ["10.77.0.0/16"] }),
      ),
      passes("a floating IP among the VIPs", under(floating("172.30.0.255"), SPLIT)),
      passes("a floating IP where VIPs may be anywhere", under(floating("172.30.1.0"), { nodes: SPLIT.nodes })),
      passes("a second address inside", under(secondAddress("10.255.255.255"), SPLIT)),
    ],
    invalid: [
      ...[
        { name: "a flat range", ...under(flat({ ipv4: { cidr: "10.76.0.0/15" } }), { pods: ["10.77.0.0/16"] }) },
        { name: "an IPv6 range", ...under(flat({ ipv6: { cidr: "fd12::/112" } }), { pods: ["fd13::/64"] }) },
        { name: "a floating IP", ...under(floating("172.30.1.0"), SPLIT) },
        { name: "a second address", ...under(secondAddress("11.0.0.0"), SPLIT) },
      ].map((one) => ({ ...one, findings: [{ message: "outside the plan", level: "mandatory" as const, edits: [] }] })),
      warns(
        "a pool outside the plan of a stack that its cluster may be in",
        under(pool("10.77.0.1"), { ...PLAN, stack: "edge" }, ELSEWHERE),
        NODE,
        "(10.30.2.0/26). Bring its cluster into sight",
      ),
      warns(
        "a pool outside the plan of the other stacks",
        under(pool("10.30.2.63"), { ...PLAN, stack: "edge" }, ELSEWHERE),
        NODE,
        "(10.77.0.0/16). Bring its cluster into sight",
      ),
      blocks(
        "an unknown name, where the plan by name is for another stack",
        under(
          { bareMetalCluster: { name: unknown } },
          { resource: "store-*", stack: "edge" },
          { pods: ["10.0.0.0/8"] },
        ),
        `${PODS}[0]`,
        "for pods",
      ),
      blocks(
        "a pool outside every plan that it may have",
        under(pool("10.9.9.9"), { ...PLAN, stack: "edge" }, ELSEWHERE),
        NODE,
        "(10.30.2.0/26 and 10.77.0.0/16)",
      ),
      blocks(
        "a pod range that sticks out",
        under(cluster, { stack: "te*", pods: ["192.168.0.0/17"] }),
        `${PODS}[0]`,
        "outside the plan for pods (192.168.0.0/17)",
      ),
      blocks(
        "a service range",
        under({ bareMetalCluster: { [`${SERVICES}[0]`]: "10.97.0.0/20" } }, PLAN),
        `${SERVICES}[0]`,
        "for services",
      ),
      blocks(
        "a VIP",
        under({ bareMetalCluster: { [CONTROL_PLANE_VIP]: "10.30.2.9" } }, PLAN),
        CONTROL_PLANE_VIP,
        "for VIPs",
      ),
      blocks(
        "an address pool",
        under(cluster, { vips: ["10.30.2.10/32", "10.30.2.96/28"] }),
        "loadBalancer.metalLbConfig.addressPools[0].addresses[0]",
        "for VIPs",
      ),
      blocks(
        "a pool, by its cluster",
        under({ ...cluster, ...pool("10.30.2.64") }, { ...PLAN, resource: "metal-apps" }),
        NODE,
        "for nodes",
      ),
      blocks(
        "a pool whose cluster is elsewhere",
        under(pool("10.30.2.64"), { ...PLAN, resource: "metal-apps" }),
        NODE,
        "for nodes",
      ),
    ],
  },
  it,
);

it("a waiver of a cluster covers its pool", () => {
  const config = {
    "address-plan": { plans: [PLAN], waivers: [{ resource: "metal-apps", reason: "It moves in May." }] },
  };
  const { findings } = check(rules, resourcesOf({ ...cluster, ...pool("10.9.9.9") }), {
    config,
    now: new Date(TEST_CLOCK),
  });
  expect(findings.filter(({ rule }) => rule === "address-plan")).toMatchObject([{ path: NODE, level: "advisory" }]);
});

it.each([
  [[{ resource: "stroe-*" }], 1],
  [[{ stack: "edge" }], 1],
  [[{ stack: "edge" }, {}], 0],
  [[], 0],
])("under the plans %j, a note names %i cluster that has none", (plans, amount) => {
  const { notes } = check(rules, resourcesOf(cluster), { config: { "address-plan": { plans } } });
  expect(notes.filter((one) => one.startsWith('address-plan passed over user cluster "metal-apps"'))).toHaveLength(
    amount,
  );
});

describe("a suggested range", () => {
  const suggested = (scenario: Scenario, config = {}) =>
    check(rules, resourcesOf(scenario), { now: new Date(TEST_CLOCK), config }).findings.flatMap(({ edits = [] }) =>
      edits.map(({ value }) => value as string),
    );
  const withPods = (range: string, more = {}) => ({ [PODS]: [range], ...more });

  it("comes from the plan, and is narrower only where nothing else is free", () => {
    const from = (pods: string[]) => suggested(cluster, { "address-plan": { plans: [{ pods }] } });
    expect([from(["172.24.0.0/14"]), from(["172.24.0.0/17"])]).toEqual([["172.27.0.0/16"], ["172.24.0.0/17"]]);
  });

  it.each([
    [withPods("11.0.0.0/8"), 16],
    [withPods("192.168.0.0/22"), 16],
    [{ [SERVICES]: ["192.168.5.0/24"] }, 20],
  ])("for %j has the advised size", (bareMetalCluster, prefix) => {
    expect(suggested({ bareMetalCluster }).map((one) => cidr(one).prefix)).toEqual([prefix]);
  });

  it.each(["172.17.0.0/22", "192.168.0.0/22", "10.20.0.0/22"])(
    "near %s is clear of Docker, the bootstrap cluster and other sites",
    (range) => {
      const [value] = suggested({ bareMetalCluster: withPods(range), vmwareAdminCluster: {} });
      expect(
        ["172.17.0.0/16", "192.168.122.0/24", "10.20.1.0/24"].filter((taken) => cidr(taken).overlaps(cidr(value))),
      ).toEqual([]);
    },
  );
});
