import { describe, expect, it } from "vitest";
import { check, defineRule, rules, upgradeRoutes, type Rule } from "../../lib";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";

const stepsOf = (scenario: Scenario, to: string, config = {}, list: readonly Rule[] = rules) =>
  upgradeRoutes(check(list, resourcesOf(scenario), { now: new Date(TEST_CLOCK), config }), to).sites.flatMap(
    ({ steps }) => steps,
  );
const metal = (bareMetalVersion: string, more = {}) => ({ bareMetalVersion, ...more });
const vmware = (onPremVersion: string | undefined, more = {}) => ({ onPremVersion, ...more });

describe("a step avoids", () => {
  const avoided = (scenario: Scenario, to: string) =>
    stepsOf(scenario, to)
      .at(-1)!
      .avoid.map(({ problem }) => problem)
      .join("\n");
  const NICS = { "networkConfig.multipleNetworkInterfacesConfig.enabled": true };

  it.each([
    [
      "a later patch's issue",
      "1.30",
      "super-admin.conf",
      { bareMetalCluster: metal("1.29.900") },
      { vmwareCluster: vmware("1.29.900") },
    ],
    [
      "the issue of a setting",
      "1.34",
      "Whereabouts",
      { bareMetalCluster: metal("1.33.900", NICS) },
      { bareMetalCluster: metal("1.33.900") },
    ],
    [
      "that of a pool",
      "1.33",
      "no annotations",
      { bareMetalCluster: metal("1.32.900"), bareMetalNodePool: {} },
      { bareMetalCluster: metal("1.32.900") },
    ],
    [
      "that of its admin cluster",
      "1.35",
      "pods per node",
      {
        bareMetalAdminCluster: metal("1.35.600"),
        bareMetalCluster: metal("1.34.900", { "nodeConfig.maxPodsPerNode": 64 }),
      },
      { bareMetalAdminCluster: metal("1.35.600"), bareMetalCluster: metal("1.34.900") },
    ],
    [
      "that of a skipped minor",
      "1.35",
      "skips a minor",
      { bmctlCluster: { "spec.anthosBareMetalVersion": "1.33.900" } },
      { bmctlCluster: { "spec.anthosBareMetalVersion": "1.34.900" } },
    ],
  ])("%s, where the cluster would meet it", (_, to, words, meets, spared) => {
    expect(avoided(meets, to)).toContain(words);
    expect(avoided(spared, to)).not.toContain(words);
  });
});

it("a step warns of what the rules doubt, by minors", () => {
  const maintenance = { "maintenanceConfig.maintenanceAddressCidrBlocks": ["10.30.2.11/32"] };
  expect(stepsOf({ bareMetalCluster: metal("1.34.900", maintenance) }, "1.35")).toMatchObject([
    { warnings: [expect.stringContaining("during maintenance")] },
  ]);
});

it("a pool with a version of its own catches up with its cluster, and then moves with it", () => {
  const [pool, cluster, ...rest] = stepsOf(
    { vmwareCluster: vmware("1.34.900"), vmwareNodePool: vmware("1.33.900") },
    "1.35",
  );
  expect(pool).toMatchObject({ kind: "pool", from: "1.33", to: "1.34", pools: [], avoid: [] });
  expect(cluster).toMatchObject({ to: "1.35", pools: [{ resource: pool.resource }], warnings: [] });
  expect(rest).toEqual([]);
  expect(pool).not.toHaveProperty("file");
});

describe("what must change first", () => {
  const OLD_IMAGE = { "config.imageType": "ubuntu_containerd" };
  const firstOf = (pool: object, config = {}) =>
    stepsOf({ vmwareCluster: vmware("1.34.900"), vmwareNodePool: { ...pool } }, "1.36", config).map(({ kind, first }) =>
      [kind, ...first.map(({ rule }) => rule)].join(" "),
    );

  it("is named once, at the step that brings the refusal", () => {
    expect(firstOf(vmware(undefined, OLD_IMAGE))).toEqual(["user image-type", "user"]);
    expect(firstOf(vmware("1.34.900", OLD_IMAGE)).filter((line) => line.includes(" "))).toEqual(["user image-type"]);
  });

  it("leaves out what is refused already, and the rules that are off", () => {
    expect(firstOf(vmware(undefined, { "config.imageType": "debian" }))).toEqual(["user", "user"]);
    expect(firstOf(vmware(undefined, OLD_IMAGE), { "image-type": "disabled" })).toEqual(["user", "user"]);
  });
});

describe("an organization's blocking rule about a cluster and its admin cluster", () => {
  const site = { bareMetalAdminCluster: metal("1.30.900"), bareMetalCluster: metal("1.30.900") };
  const under = (userOf: Rule["userOf"]) => {
    const own = defineRule({
      id: "own",
      summary: "",
      why: "",
      fix: "",
      level: "mandatory",
      severity: "low",
      basis: "practice",
      sources: [],
      userOf,
    });
    return stepsOf(site, "1.32", {}, [...rules, own]).length;
  };

  it("counts where it is about their versions, or fails", () => {
    expect(
      under(
        (user, admin, { report }) =>
          void (user.version.known!.series !== admin.version.known!.series && report(user.version, "apart")),
      ),
    ).toBe(0);
    expect(
      under(
        (user, admin, { report }) =>
          void (user.version.known!.series !== admin.version.known!.series && report(admin.version, "apart")),
      ),
    ).toBe(0);
    expect(under(() => JSON.parse("") as undefined)).toBe(0);
  });

  it("does not where it is about anything else", () =>
    expect(under((user, _, { report }) => report(user.name, "always"))).toBe(4));
});
