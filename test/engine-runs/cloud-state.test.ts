import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { resourcesOf } from "../../lib/testing";
import { Cli } from "../../lib/pulumi/state/cli";
import { MOST_STACKS } from "../../lib/pulumi/state/other-stacks";
import { StackState } from "../../lib/pulumi/state/stack-state";
import { Engine } from "../../scripts/engine/engine";
import { exportOf } from "../cli/documents";
import { metal, VIP } from "../engine/support";
import { describeWithPulumi } from "../tools";
import { ORG, startCloud } from "./cloud-stand-in";
import { declareSample, messageOf, verdicts } from "./support";

const TOKEN = "pul-made-up-token";
const OWN = { organization: ORG, project: "fleet", stack: "dev" };

function holding(stack: string, subnet: number, more = {}) {
  const { resources } = exportOf(resourcesOf({ bareMetalCluster: metal(stack, subnet) })).deployment;
  const renamed = JSON.parse(JSON.stringify(resources).replaceAll("urn:pulumi:test::", `urn:pulumi:${stack}::`));
  return { version: 3, deployment: { resources: renamed, ...more } };
}

describeWithPulumi()("stacks in Pulumi Cloud", () => {
  let cloud: Awaited<ReturnType<typeof startCloud>>;
  let engine: Engine;
  beforeEach(async () => {
    cloud = await startCloud();
    engine = new Engine({ PULUMI_BACKEND_URL: cloud.url, PULUMI_API: cloud.url, PULUMI_ACCESS_TOKEN: TOKEN });
    vi.stubEnv("XDG_CACHE_HOME", engine.env.XDG_CACHE_HOME);
    cloud.stacks.set("acme/fleet/west", { lastUpdate: 1000, export: holding("west", 1) });
  });
  afterEach(async () => {
    vi.unstubAllEnvs();
    engine.dispose();
    await cloud.stop();
  });

  async function read(globs?: string[], env = {}) {
    cloud.exported.length = 0;
    const state = new StackState(OWN, { ...engine.env, ...env }, new Date(), true);
    await state.read(globs);
    const unread = state.takeUnread().map(({ what, error, mayBlock }) => `${mayBlock} ${what}: ${error.message}`);
    const exported = cloud.exported.filter((name) => name !== "acme/fleet/dev");
    return { state, unread, exported, names: state.sight.entries.map(({ name }) => name) };
  }
  const cached = () =>
    readdirSync(engine.env.XDG_CACHE_HOME, { recursive: true })
      .map((name) => join(engine.env.XDG_CACHE_HOME, String(name)))
      .filter((path) => path.includes("gkeonprem-policy/") && path.endsWith(".json"));

  it("block a VIP that one holds, and are named once where they cannot be read", async () => {
    for (const name of ["north", "south"]) cloud.stacks.set(`acme/fleet/${name}`, { lastUpdate: 1000, export: 403 });
    const program = () => declareSample("bareMetalCluster", "east", metal("east", 2, { [VIP]: "10.40.1.10" }));
    const outcome = await engine.preview(program, { stack: "acme/fleet/dev", config: { "not-checked": "mandatory" } });
    expect(verdicts(outcome)).toEqual(
      expect.arrayContaining(["advisory not-checked east", "mandatory address-conflict east"]),
    );
    expect(messageOf(outcome, "not-checked")).toMatch(
      /acme\/fleet\/\w+th and the stack acme\/fleet\/\w+th could not be read, since .* no right/,
    );
    expect(JSON.stringify(outcome.violations)).not.toContain(TOKEN);
  });

  it("are kept, for the user alone, until the listing shows a change", async () => {
    expect(await read()).toMatchObject({ exported: ["acme/fleet/west"], names: ["west"], unread: [] });
    expect(await read()).toMatchObject({ exported: [], names: ["west"] });
    const [file] = cached();
    expect([statSync(file).mode & 0o77, statSync(join(file, "..")).mode & 0o77]).toEqual([0, 0]);
    expect(readFileSync(file, "utf8")).not.toContain(TOKEN);
    cloud.stacks.set("acme/fleet/west", { lastUpdate: 1001, export: { version: 3, deployment: {} } });
    expect(await read()).toMatchObject({ exported: ["acme/fleet/west"], names: [] });
  });

  it("are read again before they block, in case the listing missed a change", async () => {
    await read();
    cloud.stacks.set("acme/fleet/west", { lastUpdate: 1000, export: { version: 3, deployment: {} } });
    const program = () => declareSample("bareMetalCluster", "east", metal("east", 1));
    const outcome = await engine.preview(program, { stack: "acme/fleet/dev" });
    expect([outcome.passed, verdicts(outcome)]).toEqual([true, []]);
  });

  it.each([
    ["the listing", { lastUpdate: 0, export: holding("west", 1) }],
    [
      "its state",
      { lastUpdate: 1000, export: holding("west", 1, { pending_operations: [{ type: "creating", resource: {} }] }) },
    ],
  ])("are not kept while %s shows an update", async (_, stack) => {
    cloud.stacks.set("acme/fleet/west", stack);
    expect([(await read()).names, cached()]).toEqual([["west"], []]);
  });

  it("only cost time where the cache is damaged or cannot be written", async () => {
    await read();
    const [file] = cached();
    for (const damaged of ["{", readFileSync(file, "utf8").replace("10.40.1.10", "10.40.1.77")]) {
      writeFileSync(file, damaged);
      expect(await read()).toMatchObject({ exported: ["acme/fleet/west"], names: ["west"], unread: [] });
    }
    rmSync(join(file, ".."), { recursive: true });
    writeFileSync(join(file, ".."), "");
    chmodSync(join(file, ".."), 0o400);
    expect(await read()).toMatchObject({ names: ["west"], unread: [] });
  });

  it("are not read past the limit", async () => {
    for (let at = 0; at < MOST_STACKS; at++) cloud.stacks.set(`acme/fleet/s${at}`, { lastUpdate: 1000, export: 500 });
    expect(await read()).toMatchObject({ exported: [], unread: ["false 501 other stacks: the limit is 500"] });
  });

  it("may block when they cannot be read only if they are the running one, or are named", async () => {
    for (const name of ["dev", "west"]) cloud.stacks.set(`acme/fleet/${name}`, { lastUpdate: 1000, export: 403 });
    const blocking = async (globs?: string[]) => (await read(globs)).unread.map((line) => line.split(":")[0]);
    expect(await blocking()).toEqual(["true the state of this stack", "false the stack acme/fleet/west"]);
    expect(await blocking(["acme/*/west"])).toEqual(["true the state of this stack", "true the stack acme/fleet/west"]);
  });

  it("say so where there is no CLI", async () => {
    expect((await read([], { PATH: "" })).unread).toEqual([
      "true the state of this stack: there is no `pulumi` on PATH",
    ]);
  });

  it("do not hang on a server that never answers", async () => {
    cloud.stacks.set("acme/fleet/dev", { export: null });
    const cli = new Cli({ url: cloud.url, key: cloud.url, folder: engine.folder }, engine.env, 1);
    await expect(cli.export(OWN)).rejects.toThrow("did not answer within 1 s");
  });
});
