import { afterAll, beforeAll, expect, it } from "vitest";
import type { InventoryFile } from "../../lib/inventory/format";
import { resourcesOf } from "../../lib/testing";
import { Engine } from "../../scripts/engine/engine";
import { folderWith } from "../cli/command";
import { planOf } from "../cli/documents";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, verdicts } from "./support";

const PODS = "networkConfig.podAddressCidrBlocks";
const RUNNING = { bareMetalVersion: "1.36.100-gke.144" };

const running = () => [
  declareSample("vmwareCluster", "vsphere-apps"),
  declareSample("bareMetalCluster", "metal-apps", RUNNING),
];
const changed = () => [
  declareSample("vmwareCluster", "vsphere-apps", { [PODS]: ["172.16.0.0/16"] }),
  declareSample("bareMetalCluster", "metal-apps", { bareMetalVersion: "1.35.600-gke.141" }),
];

const both = (level: string) => [`${level} immutable-fields vsphere-apps`, `${level} upgrade-path metal-apps`];

async function inventoryOf(document: unknown): Promise<InventoryFile> {
  return JSON.parse((await folderWith({ "in.json": document }).run("inventory in.json")).stdout);
}

describeWithPulumi()("a stack's own inventory as its previous state", () => {
  let engine: Engine;
  let exported: string;
  const preview = (program: () => unknown, inventory: object, config = {}) =>
    engine.preview(program, {
      config: { fleet: { inventory }, ...config },
    });

  beforeAll(async () => {
    engine = new Engine();
    await engine.up(running, { pack: null });
    exported = await engine.export();
  });
  afterAll(() => engine.dispose());

  it("passes the unchanged stack in silence", async () => {
    expect(await preview(running, await inventoryOf(exported))).toMatchObject({ passed: true, violations: [] });
  });

  it("blocks a changed pod range and a downgrade, until they have the waivers that the findings give", async () => {
    const inventory = await inventoryOf(exported);
    const blocked = await preview(changed, inventory);
    expect(blocked.passed).toBe(false);
    expect(verdicts(blocked)).toEqual(both("mandatory"));
    expect(messageOf(blocked, "immutable-fields")).toMatch(/192\.168\.0\.0\/16.* to .*172\.16\.0\.0\/16/);
    expect(messageOf(blocked, "upgrade-path")).toContain("from 1.36.100-gke.144 back to 1.35.600-gke.141");

    const config = blocked.violations.map(({ policyName, message }) => {
      expect(message).toContain("The previous state is the inventory of 2026-12-01.");
      const [, waiver] = new RegExp(`add (\\{.*\\}) to the waivers of ${policyName}`).exec(message)!;
      return [policyName, { waivers: [{ ...JSON.parse(waiver), reason: "Rebuilt on purpose." }] }];
    });
    const waived = await preview(changed, inventory, Object.fromEntries(config));
    expect(waived.passed, waived.error).toBe(true);
    expect(verdicts(waived)).toEqual(both("advisory"));
    expect(messageOf(waived, "upgrade-path")).toContain("Waived: Rebuilt on purpose.");
  });

  it("only warns on entries from a plan", async () => {
    const inventory = await inventoryOf(planOf({ vmwareCluster: {}, bareMetalCluster: RUNNING }));
    const outcome = await preview(changed, inventory);
    expect(outcome.passed, outcome.error).toBe(true);
    expect(verdicts(outcome)).toEqual(both("advisory"));
    expect(messageOf(outcome, "immutable-fields")).toContain("not known to come from a state");
  });

  it("only warns on entries of version 1", async () => {
    const resources = resourcesOf({ vmwareCluster: {}, bareMetalCluster: RUNNING }).map(({ id, type, props }) => {
      const { name, project, location, adminClusterMembership, onPremVersion, bareMetalVersion } = props;
      const networkConfig = onPremVersion && { podAddressCidrBlocks: ["192.168.0.0/16"] };
      const kept = { name, project, location, adminClusterMembership, onPremVersion, bareMetalVersion, networkConfig };
      return {
        id,
        type,
        name,
        props: { ...kept, ...(onPremVersion ? { enableControlPlaneV2: true, controlPlaneNode: { replicas: 3 } } : {}) },
      };
    });
    const outcome = await preview(changed, { version: 1, generatedAt: "2026-11-28T09:00:00Z", resources });
    expect(outcome.passed, outcome.error).toBe(true);
    expect(verdicts(outcome).filter((verdict) => !verdict.includes("not-checked"))).toEqual(both("advisory"));
    expect(messageOf(outcome, "immutable-fields")).toContain("the inventory of 2026-11-28");
  });
});
