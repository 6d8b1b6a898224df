import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, run, verdicts } from "./support";

describeWithPulumi()("files that the command writes, under the real engine", () => {
  let engine: Engine;
  const file = (name: string) => join(engine.folder, name);
  const command = (...args: string[]) => run("node", [join(ROOT, "dist/lib/cli/main.js"), ...args], engine.folder);
  const admin = (changes = {}) => declareSample("bareMetalAdminCluster", "admin", changes);
  const takesAdminVip = () =>
    declareSample("bareMetalCluster", "apps", { "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.10" });

  async function exportOf(stack: string, program: () => unknown) {
    await engine.up(program, { stack, pack: null });
    writeFileSync(file(`${stack}.json`), await engine.export(stack));
    return `${stack}.json`;
  }

  beforeAll(async () => {
    engine = new Engine();
    await command("inventory", await exportOf("platform", admin), "--output", "inventory.json");
  });
  afterAll(() => engine.dispose());

  // The stack that the inventory was made from is in this project, and would be read in its place.
  const knowing = (inventory: unknown) => ({ config: { fleet: { inventory, readState: false } } });

  it("blocks a VIP of another stack's cluster, given the inventory by path", async () => {
    const outcome = await engine.preview(takesAdminVip, knowing(file("inventory.json")));
    expect(verdicts(outcome)).toEqual(["mandatory address-conflict apps"]);
    expect(messageOf(outcome, "address-conflict")).toContain('of admin cluster "metal-admin"');
  });

  it("lets a stack that is read take the place of its entries", async () => {
    const stale = readFileSync(file("inventory.json"), "utf8").replace("10.30.1.10", "10.30.2.10");
    const program = () => declareSample("bareMetalCluster", "apps", { bareMetalVersion: "1.36.100-gke.144" });
    expect(verdicts(await engine.preview(program, knowing(JSON.parse(stale))))).toEqual([
      "advisory version-skew apps",
      "mandatory address-conflict apps",
    ]);
    expect(verdicts(await engine.preview(program, { config: { fleet: { inventory: JSON.parse(stale) } } }))).toEqual([
      "mandatory version-skew apps",
    ]);
  });

  it("lets a resource replace its own entry, which then holds no address", async () => {
    const program = () => [takesAdminVip(), admin({ "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.9" })];
    const outcome = await engine.preview(program, { stack: "platform", ...knowing(file("inventory.json")) });
    expect(verdicts(outcome)).toEqual(["mandatory immutable-fields admin"]);
  });

  it("does not pass over an unreadable inventory", async () => {
    const outcome = await engine.preview(takesAdminVip, { config: { fleet: { inventory: file("missing.json") } } });
    expect(verdicts(outcome)).toEqual(["advisory fleet apps", "advisory not-checked apps"]);
    expect(messageOf(outcome, "fleet")).toContain("missing.json: no such file");
  });

  it("keeps a baseline's faults visible, and blocks a new one on the same resource", async () => {
    const pool =
      (...effects: string[]) =>
      () => {
        const taints = effects.map((effect, index) => ({ key: `taint-${index}`, effect }));
        return [admin(), takesAdminVip(), declareSample("vmwareNodePool", "pool", { "config.taints": taints })];
      };
    writeFileSync(file("given.json"), JSON.stringify({ "cluster-deletion": { waivers: [] }, fleet: { stacks: [] } }));
    await command(
      "check",
      await exportOf("old", pool("NoExecute")),
      "--config",
      "given.json",
      "--write-baseline",
      "baseline.json",
    );
    const options = { stack: "old", config: file("baseline.json") };

    const unchanged = await engine.preview(pool("NoExecute"), options);
    expect(unchanged.passed, unchanged.error).toBe(true);
    expect(verdicts(unchanged).map((verdict) => verdict.split(" ")[1])).toEqual(["address-conflict", "taint-effect"]);
    const worse = await engine.preview(pool("NoExecute", "NoExecute"), options);
    expect(verdicts(worse).filter((verdict) => verdict.endsWith("pool"))).toEqual([
      "advisory taint-effect pool",
      "mandatory taint-effect pool",
    ]);
  });
});
