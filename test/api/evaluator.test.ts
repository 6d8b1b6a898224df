import { describe, expect, it } from "vitest";
import { check, defineRule, ruleById, rules, upgradeRoutes, type Rule } from "../../lib";
import { inventoryOf } from "../../lib/inventory/write";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";

const now = new Date(TEST_CLOCK);
const described = {
  summary: "",
  why: "",
  fix: "Wait.",
  level: "mandatory",
  severity: "low",
  basis: "practice",
  sources: [],
} as const;

describe("a route", () => {
  const site = resourcesOf({ bareMetalAdminCluster: { bareMetalVersion: "1.33.100-gke.1" } });
  const stepsUnder = (list: readonly Rule[], config = {}) =>
    upgradeRoutes(check(list, site, { now, config }), "1.35").sites[0].steps.map(({ to }) => to);
  const oneAtATime = (id: string) =>
    defineRule({
      ...described,
      id,
      change(after, before, { report }) {
        if (after.version.known!.minorsAheadOf(before.version.known!)! > 1)
          report(after.version, "one minor at a time");
      },
    });
  const forbidding = (id: string) =>
    defineRule({
      ...described,
      id,
      change({ version }, _, { report }) {
        if (version.known!.isOn("1.35")) report(version, "1.35 is not approved");
      },
    });
  const others = rules.filter(({ id }) => id !== "upgrade-path");

  it("follows the organization's own upgrade-path", () => {
    expect(stepsUnder([...others, oneAtATime("upgrade-path")])).toEqual(["1.34", "1.35"]);
    const { problems } = upgradeRoutes(check([...others, forbidding("upgrade-path")], site, { now }), "1.35").sites[0];
    expect(problems).toEqual([expect.stringContaining("1.35 is not approved")]);
  });

  it("follows a blocking rule of another name, unless it is turned off", () => {
    expect(stepsUnder([...rules, forbidding("approved")])).toEqual([]);
    expect(stepsUnder([...rules, forbidding("approved")], { approved: "advisory" })).toEqual(stepsUnder(rules));
  });

  it("keeps to Google's limits where the list has no rule about them", () => {
    expect(stepsUnder([ruleById("names")])).toEqual(stepsUnder(rules));
  });
});

describe("an edit", () => {
  const reversed = {
    "loadBalancer.metalLbConfig.addressPools.0.addresses": ["10.20.2.100/32", "10.20.1.12-10.20.1.10"],
  };
  const editsUnder = (config: object) =>
    check(rules, resourcesOf({ vmwareCluster: reversed }), { now, config: { ...config } }).findings.find(
      ({ rule }) => rule === "address-pools",
    )!.edits;

  it("takes no address that the inventory holds", () => {
    expect(editsUnder({})).toMatchObject([{ value: "10.20.1.10-10.20.1.12" }]);
    expect(
      editsUnder({ fleet: { inventory: inventoryOf(resourcesOf({ vmwareAdminCluster: {} }), now) } }),
    ).toBeUndefined();
  });

  it("is held to the organization's own immutable-fields", () => {
    const fixed = defineRule({
      ...described,
      id: "immutable-fields",
      change(after, before, { report }) {
        if (after.kind === "user" && before.kind === "user" && after.autoRepair.known !== before.autoRepair.known)
          report(after.autoRepair, "fixed");
      },
    });
    const running = resourcesOf({ vmwareCluster: { "autoRepairConfig.enabled": false } }).map((one) => ({
      ...one,
      isState: true,
    }));
    const editsWith = (list: Rule[]) => check(list, running, { now }).findings[0].edits;
    expect(editsWith([ruleById("auto-repair")])).toMatchObject([{ value: true }]);
    expect(editsWith([ruleById("auto-repair"), fixed])).toBeUndefined();
  });
});
