import { afterAll, describe, expect, it } from "vitest";
import { readInput, rules, sensitive, UNKNOWN, type Resource } from "../../lib";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, sample } from "../../lib/testing";
import { folderWith } from "../cli/command";
import { exportOf } from "../cli/documents";
import { releaseModules } from "../cli/rule-modules";
import { startPack } from "../pulumi/callbacks";
import { everywhere, inPulumi } from "./everywhere";
import {
  baselineOf,
  DRIVERS,
  inStack,
  inventoryOf,
  judge,
  messages,
  metal,
  PODS,
  under,
  verdicts,
  VIP,
} from "./support";

afterAll(releaseModules);

const knowing = (...stacks: Resource[][]) => ({ inventory: inventoryOf(stacks), maxAgeDays: 100_000 });
const NODES_OF_POOL = "nodePoolConfig.nodeConfigs";
const SHARED = { [VIP]: "10.40.0.10" };
const CONFLICT = ["mandatory address-conflict"];

describe("fleet.sites", () => {
  const store = (at: number) =>
    inStack(`s${at}`, { bareMetalCluster: metal(`apps-${at}`, at, { ...SHARED, ...under(`store-${at}`) }) });

  it.each<[string[][], string[]]>([
    [[], []],
    [[["*"]], CONFLICT],
    [[["store-*"]], CONFLICT],
    [[["store-?"]], CONFLICT],
    [[["store-1", "*-2"]], CONFLICT],
    [[["store-1"], ["*-2"]], []],
    [
      [
        ["store-1", "hub"],
        ["hub", "*-2"],
      ],
      CONFLICT,
    ],
    [[["store-1"], ["store-2"], ["store-*"]], CONFLICT],
  ])("%j gives two stores on one address %j", async (sites, expected) => {
    expect((await everywhere([...store(1), ...store(2)], { fleet: { sites } })).verdicts).toEqual(expected);
    expect((await everywhere([...store(2), ...store(1)], { fleet: { sites } })).verdicts).toEqual(expected);
    const split = await everywhere(store(2), { fleet: { sites, ...knowing(store(1)) } });
    expect(split.verdicts.filter((one) => one !== "advisory fleet")).toEqual(expected);
  });

  it("reports each name or glob that matches nothing, given an inventory", async () => {
    const sites = [["store-1", "store-2", "stor-3", "shop-*", "s*"], ["*"]];
    const mine = inStack("s2", { bareMetalCluster: metal("apps-2", 2, under("store-2")) });
    const found = await everywhere(mine, { fleet: { sites, ...knowing(store(1)) } });
    expect(
      messages(found)
        .map((message) => /has "(.*?)", which matches no/.exec(message)?.[1])
        .sort(),
    ).toEqual(["shop-*", "stor-3"]);
    expect((await everywhere(mine, { fleet: { sites } })).findings).toEqual([]);
  });
});

describe("fleet.profiles", () => {
  const NODES = "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs";
  const oneNode = (name: string, at: number) => metal(name, at, { [NODES]: [{ nodeIp: `10.40.${at}.11` }] });
  const LAB = { profile: "lab", resource: "lab-*" };
  const AUDIT = { ...LAB, profile: "audit" };
  const blocked = async (profiles: object[], resources: Resource[], more = {}) =>
    verdicts(await everywhere(resources, { fleet: { profiles, ...more } })).filter((one) =>
      one.startsWith("mandatory"),
    );

  it("passes a one-node lab cluster, says why, and blocks a production one", async () => {
    const both = resourcesOf({ bareMetalCluster: [oneNode("lab-1", 1), oneNode("prod-1", 2)] });
    const { findings } = await everywhere(both, { fleet: { profiles: [LAB] } });
    expect(findings.filter(({ rule }) => rule === "control-plane-ha")).toMatchObject([
      { level: "advisory", profile: "lab", message: expect.stringContaining("under the profile lab") },
      { level: "mandatory", message: expect.not.stringContaining("only warns") },
    ]);
  });

  it.each([
    [{ stack: "dev-*" }, 0],
    [{ stack: "prod" }, 1],
    [{ stack: "dev-*", resource: "apps" }, 0],
    [{ stack: "dev-*", resource: "other" }, 1],
    [{ stack: "prod", resource: "apps" }, 1],
  ])("with %j blocks %i", async (entry, amount) => {
    const dev = inStack("dev-1", { bareMetalCluster: oneNode("apps", 1) });
    expect(await blocked([{ profile: "lab", ...entry }], dev)).toHaveLength(amount);
  });

  it("leaves what the platform refuses blocked under lab, and not under audit", async () => {
    const overlapping = resourcesOf({ vmwareCluster: { name: "lab-1", [PODS]: ["10.96.0.0/16"] } });
    expect(await blocked([LAB], overlapping)).toEqual(["mandatory cidr-overlap lab-1"]);
    expect(await blocked([LAB, AUDIT], overlapping)).toEqual([]);
  });

  it("lets no lab cluster take a production VIP, in one stack or from another", async () => {
    const [prod, lab, other] = ["prod-1", "lab-1", "lab-2"].map((name, at) =>
      inStack(name, { bareMetalCluster: metal(name, at + 1, SHARED) }),
    );
    expect(await blocked([AUDIT], [...prod, ...lab])).toHaveLength(1);
    expect(await blocked([AUDIT], [...lab, ...prod])).toHaveLength(1);
    expect(await blocked([AUDIT], [...lab, ...other])).toEqual([]);
    for (const entry of [AUDIT, { profile: "audit", stack: "lab-*" }]) {
      expect(await blocked([entry], lab, knowing(prod))).toEqual(["mandatory address-conflict lab-1"]);
      expect(await blocked([entry], lab, knowing(other))).toEqual([]);
    }
  });

  describe("a pool follows its cluster", () => {
    const pool = (name: string, cluster: string) =>
      inStack("lab", {
        bareMetalNodePool: {
          name,
          bareMetalCluster: cluster,
          [NODES_OF_POOL]: [{ nodeIp: `10.50.0.${name.length}` }],
          "nodePoolConfig.taints": [{ key: "a", effect: "Never" }],
        },
      });
    const clusters = (stack: string) => inStack(stack, { bareMetalCluster: [metal("lab-1", 1), metal("prod-1", 2)] });
    const pools = [...pool("workers", "lab-1"), ...pool("lab-workers", "prod-1")];
    const ONLY_PRODUCTION = ["mandatory taint-effect lab-workers"];

    it("in its stack, in the inventory or out of sight", async () => {
      expect(await blocked([AUDIT], [...clusters("lab"), ...pools])).toEqual(ONLY_PRODUCTION);
      expect(await blocked([AUDIT], pools, knowing(clusters("other")))).toEqual(ONLY_PRODUCTION);
      expect(await blocked([AUDIT], pools)).toEqual(ONLY_PRODUCTION);
    });

    it("into the cluster's stack", async () => {
      expect(await blocked([{ profile: "audit", stack: "lab" }], pools, knowing(clusters("prod")))).toHaveLength(2);
      expect(await blocked([{ profile: "audit", stack: "dev" }], pools, knowing(clusters("dev")))).toEqual([]);
    });
  });

  it("never raises a level", async () => {
    const lab = resourcesOf({ bareMetalCluster: oneNode("lab-1", 1) });
    const config = { fleet: { profiles: [LAB] }, "control-plane-ha": "disabled" };
    expect(judge("fleet control-plane-ha", lab, config).findings).toEqual([]);
    const { check } = folderWith({ "in.json": exportOf(lab), "config.json": { fleet: config.fleet } });
    const { findings } = await check("in.json --config config.json --profile audit");
    expect(new Set(findings.map(({ level, profile }) => profile ?? level))).toEqual(new Set(["advisory"]));
  });

  it.each([
    [{ profile: "lab" }, 'needs "resource" or "stack"'],
    [{ profile: "production", stack: "*" }, "profiles[0].profile"],
    [{ profile: "lab", stack: "*", resources: "lab-*" }, "resources"],
  ])("refuses %j, and lowers nothing by it", async (entry, words) => {
    const config = { fleet: { profiles: [entry] } };
    const { status, stderr } = await folderWith({ "config.json": config }).run("config config.json");
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(words) });
    expect(inPulumi(resourcesOf({ bareMetalCluster: oneNode("lab-1", 1) }), config, rules)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ rule: "fleet", message: expect.stringContaining(words) }),
        expect.objectContaining({ rule: "control-plane-ha", level: "mandatory" }),
      ]),
    );
  });
});

describe("a name from an organization's auto-naming pattern", () => {
  const named = (name: string, __defaults = ["name"]) =>
    inStack("prod", { vmwareCluster: { name, __defaults, [PODS]: ["203.0.0.0/16"] } }, { name: "apps" });
  const read = (resources: Resource[]) => [...readInput(JSON.stringify(exportOf(resources))).resources];
  const fingerprints = async (resources: Resource[]) =>
    (await everywhere(resources)).findings.map(({ fingerprint }) => fingerprint);

  it("is no part of a fingerprint, as a written one is", async () => {
    const first = await fingerprints(named("prod-apps-x1"));
    expect(first).toHaveLength(1);
    expect(await fingerprints(named("prod-apps-y2"))).toEqual(first);
    expect(await fingerprints(named("prod-apps-x1", []))).not.toEqual(await fingerprints(named("prod-apps-y2", [])));
  });

  it("keeps its baseline when the next preview draws another", () => {
    const config = baselineOf("cidr-private", read(named("prod-apps-x1")));
    expect(verdicts(judge("cidr-private", read(named("prod-apps-y2")), config))).toEqual(["waived cidr-private apps"]);
  });

  it("keeps a waiver that was stored under the cloud name", () => {
    const config = baselineOf("cidr-private", read(named("prod-apps-x1", [])));
    const result = judge("cidr-private", read(named("prod-apps-x1")), config);
    expect(verdicts(result)).toEqual(["waived cidr-private apps"]);
    expect(result.unusedWaivers).toEqual([]);
    const worse = read(named("prod-apps-x1")).map((one) => ({
      ...one,
      props: sample("vmwareCluster", { name: "prod-apps-x1", [PODS]: ["204.0.0.0/16"] }),
    }));
    expect(verdicts(judge("cidr-private", worse, config))).toEqual(["mandatory cidr-private apps"]);
  });

  it("gives a clash the same fingerprint from both stacks", async () => {
    const [a, b] = ["a", "b"].map((name, at) =>
      inStack(name, { bareMetalCluster: metal(`${name}-x1`, at + 1, { ...SHARED, __defaults: ["name"] }) }, { name }),
    );
    const from = async (one: Resource[], other: Resource[]) =>
      (await everywhere(one, { fleet: knowing(read(other)) })).findings.map(({ fingerprint }) => fingerprint);
    expect(await from(a, b)).toHaveLength(1);
    expect(await from(a, b)).toEqual(await from(b, a));
  });
});

describe("a cluster that is only looked up", () => {
  const [cluster] = resourcesOf({ vmwareCluster: {} });
  const levels = (props: object) => {
    const pack = startPack();
    pack.arrive({ ...cluster, props: { ...props } });
    pack.finish([cluster]);
    return pack.violations.map(({ rule, enforcementLevel = "its own level" }) => `${rule} at ${enforcementLevel}`);
  };

  it.each([{}, { project: "acme-fleet", location: "us-west1", __defaults: [] }])("with %j only warns", (props) => {
    expect(levels(props)).toEqual(["not-checked at advisory"]);
  });

  it("is told from a declaration that lacks its fields", () => {
    expect(levels({ name: "apps", location: "us-west1" })).toContain("load-balancer-mode at its own level");
  });
});

describe.each(DRIVERS)("an unknown membership under %s", (_, drive) => {
  const hint = (admins: Scenario, changes: object = { adminClusterMembership: UNKNOWN }) =>
    drive(rules, resourcesOf({ ...admins, vmwareCluster: { ...changes } }))
      .findings.filter(({ rule }) => rule === "not-checked")
      .map(({ message }) => /literal membership, as in "(.*?)"/.exec(message)?.[1]);
  const ANY = "projects/PROJECT/locations/global/memberships/ADMIN";

  it("gives the literal where one admin cluster of the platform is in sight", () => {
    expect(hint({ vmwareAdminCluster: {}, bareMetalAdminCluster: {} })).toEqual([
      under("vsphere-admin").adminClusterMembership,
    ]);
  });

  it("gives its form where none or two are", () => {
    expect(hint({})).toEqual([ANY]);
    expect(hint({ vmwareAdminCluster: [{}, { name: "second" }] })).toEqual([ANY]);
  });

  it("gives no name that is secret", () => {
    expect(hint({ vmwareAdminCluster: { name: sensitive("hunter2") } })).toEqual([ANY]);
  });

  it("is not advised for another unknown", () => {
    expect(hint({ vmwareAdminCluster: {} }, { [VIP]: UNKNOWN })).toEqual([undefined]);
  });
});
