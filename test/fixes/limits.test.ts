import { describe, expect, it } from "vitest";
import { check, defineRule, rules, type Cluster, type Config, type CandidateEdit } from "../../lib";
import { inventoryOf } from "../../lib/inventory/write";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, runRule, samples, sensitive, TEST_CLOCK, testRule, unknown } from "../../lib/testing";
import { ADDRESS_POOLS, CONTROL_PLANE_VIP, INGRESS_VIP, machines } from "../policies/builders";
import { cdktf, expectEditsToHold, findingOf, findingsIn, gkectl, pulumi, terraform, valuesOf } from "./support";

const PODS = "networkConfig.podAddressCidrBlocks.0";
const SERVICES = "networkConfig.serviceAddressCidrBlocks.0";
const POOL = `${ADDRESS_POOLS}.0.addresses`;
const PUBLIC = { [PODS]: "172.32.0.0/16" };
const IF_NEW = "if it is not yet created";
const AAG_OFF = { "antiAffinityGroups.aagConfigDisabled": true };

const proposed = (scenario: Scenario, config?: Config) => valuesOf(findingOf("cidr-private", pulumi(scenario), config));
const inventory = (scenario: Scenario): Config => {
  const states = resourcesOf(scenario).map((one) => ({ ...one, isState: true }));
  return { fleet: { inventory: inventoryOf(states, new Date(TEST_CLOCK)) } };
};

describe("a proposed range", () => {
  const neighbour = { vmwareAdminCluster: { [PODS]: "172.31.0.0/16" } };

  it("is named in the message, and not in the general fix", () => {
    const { message, fix, edits, resource } = findingOf("cidr-private", terraform({ vmwareCluster: PUBLIC }));
    expect(message).toMatch(/ Use 172\.31\.0\.0\/16, which nothing declared in this site touches\.$/);
    expect(fix).not.toContain("172.31");
    expect(edits).toMatchObject([{ resource, path: "network_config[0].pod_address_cidr_blocks[0]" }]);
  });

  it("keeps clear of its site, and of no other", () => {
    expect(proposed({ ...neighbour, vmwareCluster: PUBLIC })).toEqual(["172.30.0.0/16"]);
    const elsewhere = { vmwareAdminCluster: { ...neighbour.vmwareAdminCluster, name: "other" } };
    expect(proposed({ ...elsewhere, vmwareCluster: PUBLIC })).toEqual(["172.31.0.0/16"]);
  });

  it("keeps clear of the inventory", () => {
    expect(proposed({ vmwareCluster: PUBLIC }, inventory(neighbour))).toEqual(["172.30.0.0/16"]);
  });

  it("keeps clear of reserved ranges, and is withheld when they cannot be read", () => {
    const reserving = (cidr: string) => ({ "reserved-ranges": { ranges: [{ name: "office", cidr }] } });
    expect(proposed({ vmwareCluster: PUBLIC }, reserving("172.24.0.0/13"))).toEqual(["172.23.0.0/16"]);
    expect(proposed({ vmwareCluster: PUBLIC }, reserving("172.24.0.0/33"))).toEqual([]);
  });

  it("is large enough for the pools", () => {
    const vmwareNodePool = { "config.replicas": 300 };
    expect(proposed({ vmwareCluster: { [PODS]: "172.32.0.0/18" }, vmwareNodePool })).toEqual(["172.30.0.0/15"]);
  });

  it("is not given to a waived finding", () => {
    const waivers = [{ resource: "vsphere-apps", reason: "ours" }];
    expect(proposed({ vmwareCluster: PUBLIC }, { "cidr-private": { waivers } })).toEqual([]);
  });
});

describe("a field that is fixed at creation", () => {
  const scenario = { vmwareCluster: { ...PUBLIC, ...AAG_OFF } };

  it("gets a plain edit in a new cluster", () => {
    const finding = findingOf("cidr-private", terraform(scenario));
    expect(finding.edits).toHaveLength(1);
    expect(finding.message).not.toContain(IF_NEW);
  });

  it.each([pulumi(scenario), cdktf(scenario), gkectl({ "network.podCIDR": "172.32.0.0/16" })])(
    "gets a condition where the cluster may exist, case %#",
    (input) => expect(findingOf("cidr-private", input).message).toContain(IF_NEW),
  );

  it.each([
    ["an update", terraform(scenario, "update"), {}],
    ["a plan without changes", terraform(scenario, "no-op"), {}],
    ["a state", pulumi(scenario, { isState: true }), {}],
    ["its inventory entry", pulumi(scenario), inventory(scenario)],
  ])("gets no edit where %s shows the cluster, while a setting does", (_, input, config) => {
    expect(findingOf("cidr-private", input, config)).not.toHaveProperty("edits");
    expect(valuesOf(findingOf("anti-affinity", input, config))).toEqual([false]);
  });
});

describe.each([
  ["sensitive", sensitive],
  ["unknown", () => unknown],
])("a value that is %s", (_, hide) => {
  it.each<[string, Scenario]>([
    ["another range", { vmwareCluster: { ...PUBLIC, [SERVICES]: hide("172.31.0.0/20") } }],
    ["a neighbour's VIP", { vmwareCluster: PUBLIC, vmwareAdminCluster: { [CONTROL_PLANE_VIP]: hide("172.31.0.1") } }],
    [
      "a neighbour's network",
      { vmwareCluster: PUBLIC, vmwareAdminCluster: { networkConfig: hide(samples.vmwareAdminCluster.networkConfig) } },
    ],
    ["a pool's size", { vmwareCluster: PUBLIC, vmwareNodePool: { "config.replicas": hide(400) } }],
    ["the control plane's size", { vmwareCluster: { ...PUBLIC, "controlPlaneNode.replicas": hide(3) } }],
  ])("stops a range, as %s", (_, scenario) => expect(proposed(scenario)).toEqual([]));

  it("stops no switch that does not rest on it", () => {
    const input = pulumi({ vmwareCluster: { ...AAG_OFF, [SERVICES]: hide("10.96.0.0/20") } });
    expect(valuesOf(findingOf("anti-affinity", input))).toEqual([false]);
  });
});

describe("a finding on a sensitive value", () => {
  it.each<[string, Scenario]>([
    ["cidr-private", { vmwareCluster: { [PODS]: sensitive("172.32.0.0/16") } }],
    ["anti-affinity", { vmwareCluster: { antiAffinityGroups: sensitive({ aagConfigDisabled: true }) } }],
    ["machine-size", { vmwareNodePool: { "config.memoryMb": sensitive(8193) } }],
    ["ingress-vip-in-pool", { vmwareCluster: { [POOL]: sensitive(["10.20.2.110/32"]) } }],
    ["image-type", { vmwareAdminCluster: { imageType: "cos", onPremVersion: sensitive("1.35.600-gke.141") } }],
  ])("has no edit from %s", (rule, scenario) => {
    const finding = findingOf(rule, pulumi(scenario));
    expect(finding).not.toHaveProperty("edits");
    expect(JSON.stringify(finding)).not.toMatch(/172\.3[12]|819[36]|2\.110/);
  });

  it("names the cause of a bad proxy address", () => {
    const input = pulumi({ bareMetalCluster: { "proxy.uri": sensitive("http://me:hunter2@proxy.internal:3128") } });
    const { message } = findingOf("proxy", input);
    expect(message).toContain("the proxy address is given with credentials.");
    expect(message).not.toMatch(/breaks this rule|hunter2|internal/);
  });
});

describe("two proposals", () => {
  it("get different ranges", () => {
    const both = { ...PUBLIC, [SERVICES]: "172.33.0.0/16" };
    const input = pulumi({ vmwareAdminCluster: PUBLIC, vmwareCluster: both });
    expect(new Set(findingsIn(input).flatMap(valuesOf)).size).toBe(3);
    expect(expectEditsToHold(input)).toBe(3);
  });

  it("agree on one field", () => {
    const values = findingsIn(pulumi({ vmwareCluster: { [SERVICES]: "11.0.0.0/26" } })).flatMap(valuesOf);
    expect(values).toEqual(["10.255.240.0/20", "10.255.240.0/20"]);
  });

  it("do not put a range over a mended pool", () => {
    const changes = { ...PUBLIC, [POOL]: ["10.20.2.100/32", "172.31.0.9-172.31.0.1"] };
    expect(expectEditsToHold(pulumi({ vmwareCluster: changes }))).toBe(2);
  });

  it("do not mend two pool entries into an overlap", () => {
    const changes = { [POOL]: ["10.20.2.100/32", "10.20.2.119-10.20.2.110", "10.20.2.115"] };
    expect(expectEditsToHold(pulumi({ vmwareCluster: changes }))).toBe(1);
  });
});

describe("an ingress VIP", () => {
  it("is no address that a node holds, or that ends in 0", () => {
    const scenario = {
      bareMetalCluster: { [INGRESS_VIP]: "10.30.2.99", [POOL]: ["10.30.3.0/28"] },
      bareMetalNodePool: { nodePoolConfig: machines("10.30.3.1") },
    };
    expect(valuesOf(findingOf("ingress-vip-in-pool", pulumi(scenario)))).toEqual(["10.30.3.2"]);
  });
});

describe("a user's rule", () => {
  const ruleWith = (edits: (cluster: Cluster) => CandidateEdit[], fix = "Ask the platform team.") =>
    defineRule({
      id: "big-control-plane",
      summary: "Control planes have eight vCPUs.",
      why: "Ours are busy.",
      fix,
      level: "mandatory",
      severity: "low",
      basis: "practice",
      sources: [],
      cluster(cluster, { report }) {
        const cpus = cpusOf(cluster);
        if ((cpus.known ?? 8) < 8) report(cpus, "too few vCPUs", { edits: edits(cluster) });
      },
    });
  const cpusOf = (cluster: Cluster) => cluster.controlPlane.cpus;
  const setting = (value: number, fix?: string) => ruleWith((cluster) => [{ field: cpusOf(cluster), value }], fix);
  const small = { vmwareCluster: {} };

  testRule(
    setting(8),
    { invalid: [{ name: "its edit", ...small, findings: [{ edits: [8], message: "Use 8." }] }] },
    it,
  );

  it("names its value though the fix has a longer one", () => {
    expect(runRule(setting(8, "Stay below 80."), small).findings[0]?.message).toContain("Use 8.");
  });

  it("fails the tester when the finding stays, and loses only its advice in a check", () => {
    expect(() => runRule(setting(6), small)).toThrow(/With its edits made, a finding stays/);
    expect(findingOf("big-control-plane", pulumi(small), {}, [setting(6)])).not.toHaveProperty("edits");
  });

  it("loses an edit that brings a new block", () => {
    const rule = ruleWith((cluster) => [
      { field: cpusOf(cluster), value: 8 },
      { field: cluster.antiAffinityDisabled, value: true },
    ]);
    expect(findingOf(rule.id, pulumi(small), {}, [rule]).edits).toHaveLength(2);
    expect(findingOf(rule.id, pulumi(small), {}, [...rules, rule])).not.toHaveProperty("edits");
  });

  it.each(["10.20.2.10", "nonsense", undefined])("cannot propose a control plane VIP in place of %s", (vip) => {
    const rule = ruleWith((cluster) => [
      { field: cpusOf(cluster), value: 8 },
      { field: cluster.loadBalancer.controlPlaneVip, value: "10.20.2.9" },
    ]);
    const input = pulumi({ vmwareCluster: { [CONTROL_PLANE_VIP]: vip } });
    expect(findingOf(rule.id, input, {}, [rule])).not.toHaveProperty("edits");
  });

  it("cannot propose a field that a gkectl file has no place for", () => {
    const rule = ruleWith((cluster) => [
      { field: cpusOf(cluster), value: 8 },
      { field: cluster.root.text("description"), value: "big" },
    ]);
    expect(findingOf(rule.id, pulumi(small), {}, [rule]).edits).toHaveLength(2);
    expect(findingOf(rule.id, gkectl({}), {}, [rule])).not.toHaveProperty("edits");
  });

  it("gives no edit after reading a sensitive address", () => {
    const rule = ruleWith((cluster) => [
      { field: cpusOf(cluster), value: Number(cluster.loadBalancer.controlPlaneVip.known!.first % 256n) },
    ]);
    const withVip = (vip: unknown) => pulumi({ vmwareCluster: { [CONTROL_PLANE_VIP]: vip } });
    expect(valuesOf(findingOf(rule.id, withVip("10.20.2.10"), {}, [rule]))).toEqual([10]);
    expect(valuesOf(findingOf(rule.id, withVip(sensitive("10.20.2.10")), {}, [rule]))).toEqual([]);
  });

  it("does not contradict another rule's edit", () => {
    const other = defineRule({ ...setting(16), id: "bigger-control-plane" });
    expect(findingsIn(pulumi(small), {}, [setting(8), other]).map(valuesOf)).toEqual([[8], []]);
  });
});

describe("the budget", () => {
  const run = (pools: number) => {
    const vmwareNodePool = Array.from({ length: pools }, (_, n) => ({ name: `pool-${n}`, "config.memoryMb": 8193 }));
    const sizeRule = rules.filter(({ id }) => id === "machine-size");
    const { findings, notes } = check(sizeRule, resourcesOf({ vmwareCluster: {}, vmwareNodePool }));
    return { advised: findings.filter(({ edits }) => edits).length, all: findings.length, notes: notes.join() };
  };

  it("is noted only when findings went without advice", () => {
    const [few, many] = [run(10), run(100)];
    expect(few).toMatchObject({ advised: 10, notes: expect.not.stringContaining("first findings") });
    expect(many).toMatchObject({ all: 100, notes: expect.stringContaining("for the first findings only") });
    expect(many.advised).toBeGreaterThan(10);
    expect(many.advised).toBeLessThan(100);
  });

  it.each([
    ["values", { "config.labels": Object.fromEntries(Array.from({ length: 30_000 }, (_, n) => [`k${n}`, "v"])) }, 10],
    ["findings", {}, 300],
  ])("counts a resource with many %s as several", (_, bulk, faults) => {
    const taints = Array.from({ length: faults }, (_, n) => ({ key: `k${n}`, effect: "NoExecute" }));
    const effectRule = rules.filter(({ id }) => id === "taint-effect");
    const { findings, notes } = check(
      effectRule,
      resourcesOf({ vmwareNodePool: { ...bulk, "config.taints": taints } }),
    );
    const advised = findings.filter(({ edits }) => edits).length;
    expect(advised).toBeGreaterThan(0);
    expect(advised).toBeLessThan(Math.min(faults, 50));
    expect(notes.join()).toContain("for the first findings only");
  });
});

it("check goes on blocking at the level remediate", () => {
  for (const config of [{ "anti-affinity": "remediate" }, { all: "remediate" }] as Config[])
    expect(findingOf("anti-affinity", pulumi({ vmwareCluster: AAG_OFF }), config).level).toBe("mandatory");
});
