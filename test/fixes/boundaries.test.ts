import { describe, expect, it } from "vitest";
import { check, cidr, defineRule, rules, type Cluster, type Field, type Resource } from "../../lib";
import { inventoryOf } from "../../lib/inventory/write";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK, unknown } from "../../lib/testing";

const now = new Date(TEST_CLOCK);
const PODS = "networkConfig.podAddressCidrBlocks";
const PUBLIC = { [PODS]: ["11.0.0.0/16"] };
const suggested = (resources: Resource[], config = {}) =>
  check(rules, resources, { now, config }).findings.find(({ rule }) => rule === "cidr-private")!.edits?.[0].value as
    string | undefined;

describe("a suggested range", () => {
  const usual = suggested(resourcesOf({ vmwareCluster: PUBLIC }))!;
  const inside = usual.replace("0/16", "5");

  it.each<[string, Scenario, object]>([
    ["a DNS server", { vmwareCluster: { ...PUBLIC, "networkConfig.hostConfig.dnsServers": [inside] } }, {}],
    ["a reserved range", { vmwareCluster: PUBLIC }, { "reserved-ranges": { ranges: [{ name: "WAN", cidr: usual }] } }],
    [
      "a pool of the inventory",
      { vmwareCluster: PUBLIC },
      {
        fleet: {
          inventory: inventoryOf(
            resourcesOf({ bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": inside } }),
            now,
          ),
        },
      },
    ],
  ])("keeps clear of %s", (_, scenario, config) => {
    expect(cidr(suggested(resourcesOf(scenario), config)!).overlaps(cidr(usual))).toBe(false);
  });

  it("may lie in a range that a disabled rule reserves", () => {
    const config = { "reserved-ranges": { enforcementLevel: "disabled", ranges: [{ name: "WAN", cidr: usual }] } };
    expect(suggested(resourcesOf({ vmwareCluster: PUBLIC }), config)).toBe(usual);
  });

  it.each<[string, Scenario, object]>([
    ["an address", { vmwareCluster: { ...PUBLIC, "networkConfig.hostConfig.dnsServers": [unknown] } }, {}],
    ["the control plane's size", { vmwareCluster: { ...PUBLIC, "controlPlaneNode.replicas": unknown } }, {}],
    ["a pool's size", { vmwareCluster: PUBLIC, vmwareNodePool: { "config.replicas": unknown } }, {}],
    ["what is reserved", { vmwareCluster: PUBLIC }, { "reserved-ranges": { ranges: "WAN" } }],
  ])("is not offered while %s cannot be read", (_, scenario, config) =>
    expect(suggested(resourcesOf(scenario), config)).toBeUndefined(),
  );

  it.each([{ isState: true }, { fate: "kept" }] as const)(
    "is not offered to a cluster that exists (%j)",
    (existing) => {
      expect(suggested(resourcesOf({ vmwareCluster: PUBLIC }).map((one) => ({ ...one, ...existing })))).toBeUndefined();
    },
  );
});

it.each<[string, (cluster: Cluster) => Field<unknown>, unknown, boolean]>([
  ["a control plane VIP", ({ loadBalancer }) => loadBalancer.controlPlaneVip, "10.20.2.9", false],
  ["a node", ({ nodes }) => nodes.entries[0], "10.20.2.9", false],
  ["a field that its kind lacks", ({ loginUser }) => loginUser, "deploy", false],
  ["an ingress VIP", ({ loadBalancer }) => loadBalancer.ingressVip, "10.20.2.101", true],
])("an edit of %s is offered only where a declaration can vouch for it", (_, fieldOf, value, isOffered) => {
  const own = defineRule({
    id: "own",
    summary: "",
    why: "",
    fix: "",
    level: "mandatory",
    severity: "low",
    basis: "practice",
    sources: [],
    cluster(cluster, { report }) {
      if (String(fieldOf(cluster).known) !== value)
        report(cluster.root, "wrong", { edits: [{ field: fieldOf(cluster), value }] });
    },
  });
  expect(check([own], resourcesOf({ vmwareCluster: {} }), { now }).findings[0].edits !== undefined).toBe(isOffered);
});
