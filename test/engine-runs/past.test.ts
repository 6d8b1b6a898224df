import { secret, StackReference } from "@pulumi/pulumi";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sample } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import { Engine, type RunOptions } from "../../scripts/engine/engine";
import { metal, PODS, REPLICAS, VIP } from "../engine/support";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, verdicts } from "./support";

const ALONE = { fleet: { stacks: [] } };
const OTHER_PODS = { [PODS]: ["172.16.0.0/16"] };
const apps = (changes = {}, name = "apps", options = {}) => declareSample("vmwareCluster", name, changes, options);
const pool = (name: string, replicas: number, enableLoadBalancer = false, options = {}) =>
  declareSample(
    "vmwareNodePool",
    name,
    { name, [REPLICAS]: replicas, "config.enableLoadBalancer": enableLoadBalancer },
    options,
  );

describeWithPulumi()("the pack's reading of state", () => {
  let engine: Engine;
  let log: string;

  /** Gives the commands that the pack ran as well. */
  async function logged(operation: "preview" | "up", program: () => unknown, options: RunOptions) {
    writeFileSync(log, "");
    const outcome = await engine[operation](program, options);
    const lines = readFileSync(log, "utf8").split("\n").filter(Boolean);
    return { ...outcome, commands: lines.map((line) => line.replace(" --non-interactive", "")).sort() };
  }
  const deploy = async (stack: string, program: () => unknown) =>
    expect((await engine.up(program, { stack, pack: null })).error).toBeUndefined();

  beforeAll(() => {
    engine = new Engine();
    log = join(engine.folder, "log");
    // Only the pack has that variable.
    const listener = `require("node:diagnostics_channel").subscribe("child_process", ({ process: child }) =>
      child.once("spawn", () => require("node:fs").appendFileSync(${JSON.stringify(log)}, child.spawnargs.slice(1).join(" ") + "\\n")));`;
    writeFileSync(`${log}.cjs`, `if (process.env.PULUMI_NODEJS_DRY_RUN) ${listener}`);
    engine.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS} --require ${JSON.stringify(`${log}.cjs`)}`;
  });
  afterAll(() => engine.dispose());

  describe("of its own stack", () => {
    const options = { stack: "own", config: ALONE };
    const running = () => [apps(), pool("workers", 2, true), pool("batch", 1)];
    beforeAll(() => deploy("own", running));

    it("starts no process for a stack without clusters, or under readState: false", async () => {
      expect((await logged("preview", () => undefined, { stack: "own" })).commands).toEqual([]);
      const off = await logged("preview", () => apps(OTHER_PODS), {
        stack: "own",
        config: { fleet: { readState: false } },
      });
      expect([off.commands, verdicts(off)]).toEqual([[], []]);
    });

    it("reads it once, and says once that a parent is not in sight", async () => {
      const outcome = await logged("preview", running, { ...options, config: { ...ALONE, all: "mandatory" } });
      expect(outcome.commands).toEqual(["stack export --stack=organization/fleet/own"]);
      expect(outcome.violations.filter(({ policyName }) => policyName === "fleet")).toMatchObject([
        {
          enforcementLevel: "advisory",
          message: expect.stringContaining('The admin cluster "vsphere-admin" is not in sight'),
        },
      ]);
    });

    it.each([
      ["a changed pod range", () => [apps(OTHER_PODS)], "immutable-fields apps"],
      ["a rename", () => [apps({}, "renamed")], "cluster-replacement renamed"],
      [
        "a pool that outgrows the addresses",
        () => pool("workers", 5, true, { dependsOn: apps() }),
        "static-ip-capacity workers",
      ],
    ])("stops %s before an update makes it", async (_, program, fault) => {
      const before = JSON.parse(await engine.export("own")).deployment.resources;
      expect(verdicts(await engine.up(program, options))).toEqual([`mandatory ${fault}`]);
      const inputsOf = (all: { inputs: object }[]) => all.map(({ inputs }) => JSON.stringify(inputs)).sort();
      expect(inputsOf(JSON.parse(await engine.export("own")).deployment.resources)).toEqual(inputsOf(before));
    });

    it("does not block on a pool that --target leaves alone", async () => {
      const target = `urn:pulumi:own::fleet::${typeOf("vmwareCluster")}::apps`;
      const outcome = await engine.preview(() => [apps(), pool("batch", 1)], {
        ...options,
        flags: ["--target", target],
      });
      expect(outcome.passed, outcome.error).toBe(true);
      const listsAll = Number((await engine.cli(["version"])).split(".")[1]) >= 187;
      expect(messageOf(outcome, "upgrade-path")).toEqual(
        listsAll ? undefined : expect.stringContaining("under --target"),
      );
    });

    it("only warns of a refused creation in an update, where it may be an import", async () => {
      const program = () => declareSample("vmwareAdminCluster", "admin", { name: "vsphere-admin-production" });
      const outcome = await engine.up(program, { stack: "created", config: ALONE });
      expect([outcome.passed, verdicts(outcome)]).toEqual([true, ["advisory new-cluster admin"]]);
    });

    it("does not take an import for a creation", async () => {
      const changes = { name: "vsphere-admin-production" };
      const id = JSON.stringify(sample("vmwareAdminCluster", changes));
      const outcome = await engine.preview(
        () => declareSample("vmwareAdminCluster", "admin", changes, { import: id }),
        {
          stack: "imported",
          config: ALONE,
        },
      );
      expect(outcome.passed, outcome.error).toBe(true);
      // An older CLI shows a policy no import at all.
      expect(verdicts(outcome)).toEqual([
        expect.stringMatching(/^advisory (?:version-deprecations|not-checked) admin$/),
      ]);
    });

    it("lets a stack go back after an update that failed", async () => {
      await deploy("failed", () => apps(OTHER_PODS));
      const state = JSON.parse(await engine.export("failed"));
      state.deployment.resources.at(-1).initErrors = ["The pod range is immutable."];
      writeFileSync(join(engine.folder, "failed.json"), JSON.stringify(state));
      await engine.cli(["stack", "import", "--stack", "organization/fleet/failed", "--file", "failed.json"]);
      const outcome = await engine.preview(apps, { stack: "failed", config: ALONE });
      expect(verdicts(outcome)).toEqual(["advisory immutable-fields apps"]);
      expect(messageOf(outcome, "immutable-fields")).toContain("its last update did not finish");
    });

    it("asks for secrets only where a rule compares one, and prints none", async () => {
      const options = { stack: "secrets", config: ALONE };
      const shop = (name: string, description: string) =>
        declareSample("bareMetalCluster", name, { description: secret(description) });
      await deploy("secrets", () => shop("shop", "Before"));
      expect((await logged("preview", () => shop("shop", "After"), options)).commands).toHaveLength(1);

      await deploy("secrets", () => apps({ [PODS]: secret(["172.29.0.0/16"]) }));
      const outcome = await logged("preview", () => apps({ [PODS]: secret(["172.30.0.0/16"]) }), options);
      expect(outcome.commands.filter((command) => command.endsWith("--show-secrets"))).toHaveLength(1);
      expect(verdicts(outcome)).toEqual(["mandatory immutable-fields apps"]);
      expect(outcome.output + JSON.stringify(outcome.violations)).not.toMatch(/172\.(?:29|30)/);
    });
  });

  describe("of other stacks", () => {
    const store = (name: string, subnet: number, changes = {}) =>
      declareSample("bareMetalCluster", name, metal(name, subnet, changes));
    const UPGRADED = { bareMetalVersion: "1.36.100-gke.144" };
    const admin = (changes = {}) => declareSample("bareMetalAdminCluster", "admin", changes);
    const ahead = () => store("east", 2, UPGRADED);
    beforeAll(async () => {
      await engine.up(admin, { project: "admins", stack: "prod", pack: null });
      await deploy("west", () => [new StackReference("organization/admins/prod"), store("west", 1)]);
    });

    it("meets the admin cluster that a sibling refers to, as it is now", async () => {
      const blocked = await engine.preview(ahead, { stack: "east" });
      expect(verdicts(blocked)).toEqual(["mandatory version-skew east"]);
      expect(messageOf(blocked, "version-skew")).toContain("Compared with the stack organization/admins/prod.");
      await engine.up(() => admin(UPGRADED), { project: "admins", stack: "prod", pack: null });
      expect(verdicts(await engine.preview(ahead, { stack: "east" }))).toEqual([]);
    });

    it("exports no other stack on the second run, but the one that it blocks on", async () => {
      const exports = ({ commands }: { commands: string[] }) =>
        commands.flatMap((line) => /--stack=organization\/(.*)/.exec(line)?.[1] ?? []);
      expect(exports(await logged("preview", ahead, { stack: "east" }))).not.toContain("fleet/west");
      const outcome = await logged("preview", () => store("east", 2, { [VIP]: "10.40.1.10" }), { stack: "east" });
      expect(verdicts(outcome)).toContain("mandatory address-conflict east");
      expect(exports(outcome)).toContain("fleet/west");
      expect(exports(outcome)).not.toContain("admins/prod");
    });

    it("only warns of an old conflict, unless the option names the stack", async () => {
      const program = () =>
        store("north", 3, {
          "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs.0.nodeIp": "10.40.1.11",
        });
      await deploy("north", program);
      const conflicts = async (config?: object) =>
        verdicts(await engine.preview(program, { stack: "north", config })).filter((one) => one.includes("conflict"));
      expect(await conflicts()).toEqual(["advisory address-conflict north"]);
      expect(await conflicts({ fleet: { stacks: ["organization/fleet/w*"] } })).toEqual([
        "mandatory address-conflict north",
      ]);
    });

    it("says once that a glob matches nothing, which blocks if not-checked does", async () => {
      const config = { "not-checked": "mandatory", fleet: { stacks: ["organization/fleet/east", "acme/nowhere/*"] } };
      const outcome = await engine.preview(() => [store("a", 4), store("b", 5)], { stack: "east", config });
      expect(verdicts(outcome)).toEqual([expect.stringMatching(/^mandatory not-checked/)]);
      expect(messageOf(outcome, "not-checked")).toContain('the stacks "acme/nowhere/*" could not be read');
    });

    it("never decrypts one, and says once what that hid", async () => {
      await engine.up(() => admin({ bareMetalVersion: secret("1.35.600-gke.141") }), {
        project: "admins",
        stack: "prod",
        pack: null,
      });
      const config = { "not-checked": "mandatory", fleet: { stacks: ["organization/admins/*"] } };
      const outcome = await logged("preview", () => [store("a", 4), store("b", 5)], { stack: "east", config });
      expect(outcome.commands.join()).not.toContain("secrets");
      expect(outcome.violations).toMatchObject([
        {
          enforcementLevel: "advisory",
          message: expect.stringContaining("bareMetalVersion of the stack organization/admins/prod"),
        },
      ]);
    });
  });
});
