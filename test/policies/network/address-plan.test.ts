import { describe, expect, it } from "vitest";
import { check, cidr, rules } from "../../../lib";
import type { Scenario } from "../../../lib/rule/rule";
import { resourcesOf, TEST_CLOCK, testRule, unknown } from "../../../lib/testing";
import { blocks, cannotCheck, CONTROL_PLANE_VIP, machines, passes } from "../builders";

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
    ],
    invalid: [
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
