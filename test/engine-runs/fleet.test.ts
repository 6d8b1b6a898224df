import type { CustomResource } from "@pulumi/pulumi";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { corrected, faulty } from "../../examples/fleet/choices";
import { declareFleet } from "../../examples/fleet/fleet";
import { rules } from "../../lib";
import { profileConfig } from "../../lib/config/config";
import type { SampleName } from "../../lib/rule/example";
import { runRule, samples } from "../../lib/testing";
import { withChanges } from "../../lib/testing/scenario";
import { Engine, type Outcome } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { describeWithPulumi } from "../tools";
import { declare, declareSample, messageOf, run, verdicts } from "./support";

describeWithPulumi()("the example fleet under the real engine", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());

  it("is blocked for each fault of the faulty twin", async () => {
    const outcome = await engine.preview(() => declareFleet(faulty));
    expect(outcome.passed).toBe(false);
    expect(verdicts(outcome)).toEqual([
      "mandatory address-conflict edge-general",
      "mandatory anti-affinity vsphere-batch",
      "mandatory cidr-overlap vsphere-apps",
      "mandatory cidr-private vsphere-batch",
      "mandatory control-plane-ha metal-edge",
      "mandatory taint-effect batch-gpu",
      "mandatory version-format metal-edge",
    ]);
  });

  it("passes in silence once corrected, also under the example config", async () => {
    for (const config of [undefined, join(ROOT, "examples/config/organization.json")]) {
      const outcome = await engine.preview(() => declareFleet(corrected), { config });
      expect(outcome).toMatchObject({ passed: true, violations: [] });
    }
  });

  it("is only warned about under the audit profile", async () => {
    const outcome = await engine.preview(() => declareFleet(faulty), { config: join(ROOT, "profiles/audit.json") });
    expect(outcome.passed).toBe(true);
    expect(outcome.violations.map(({ enforcementLevel }) => enforcementLevel)).toEqual(Array(7).fill("advisory"));
  });

  it("lets a one-node test cluster through under the lab profile", async () => {
    const oneNode = {
      "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": [{ nodeIp: "10.30.2.11" }],
    };
    const outcome = await engine.preview(() => declareSample("bareMetalCluster", "test", oneNode), {
      config: join(ROOT, "profiles/lab.json"),
    });
    expect(outcome.passed).toBe(true);
    expect(verdicts(outcome)).toEqual(["advisory control-plane-ha test"]);
  });

  it("holds each stack to its own address plan, and only warns of a pool whose cluster is elsewhere", async () => {
    const plans = [{ stack: "edge", nodes: ["10.30.0.0/16"] }, { nodes: ["10.77.0.0/16"] }];
    const preview = async (kind: SampleName, stack: string) => {
      const options = { stack, config: { "address-plan": { plans } } };
      return verdicts(await engine.preview(() => declareSample(kind, "one"), options)).join();
    };
    expect(await preview("bareMetalCluster", "edge")).toBe("");
    expect(await preview("bareMetalCluster", "dev")).toBe("mandatory address-plan one");
    expect(await preview("bareMetalNodePool", "dev")).toBe("advisory address-plan one");
  });

  it("is shown by npm start", async () => {
    expect(await run("npm", ["start"], ROOT)).toMatch(
      /\[mandatory\] .*cidr-overlap[^]*\[mandatory\] .*immutable-fields[^]*was blocked, the corrected fleet passed, and its changed pod range was blocked/,
    );
  });

  describe("with a planted fault for each rule", () => {
    // An unknown value, a change and Google's own files have tests of their own.
    const planted = rules.filter(
      (rule) => !rule.example!.fate && !rule.example!.before && !rule.only?.ownFormats && rule.id !== "not-checked",
    );
    let outcome: Outcome;

    // One preview holds a copy of the fleet for each rule, in a project named after it.
    beforeAll(async () => {
      await engine.up(() => declareFleet(corrected), { stack: "source", pack: null });
      const states: { type: string; urn: string; inputs: { name: string } }[] = JSON.parse(
        await engine.export("source"),
      ).deployment.resources;
      const config = profileConfig(planted, "production");
      for (const { id, level, example } of planted) {
        config[id] = { enforcementLevel: level === "disabled" ? "mandatory" : level, ...example!.options };
      }
      // Two rules would tell of that copy's old version, and only one of them is read.
      const waivers = [{ resource: "version-supported/*", reason: "It is planted for another rule." }];
      config["version-allowed"] = { ...(config["version-allowed"] as object), waivers };
      config.fleet = { ...(config.fleet as object), stacks: [] };
      const program = () => {
        for (const { id, example } of planted) {
          let dependsOn: CustomResource | undefined;
          for (const { type, urn, inputs } of states.filter(({ type }) => type.startsWith("gcp:gkeonprem"))) {
            const kind = (Object.keys(samples) as SampleName[]).find((one) => samples[one].name === inputs.name);
            const changed = withChanges(inputs, (kind && (example!.fails[kind] as object)) ?? {});
            const props = JSON.parse(JSON.stringify(changed).replaceAll("acme-fleet", id));
            dependsOn = declare(type, `${id}/${urn.split("::").at(-1)}`, props, { dependsOn });
          }
        }
      };
      outcome = await engine.preview(program, { stack: "planted", config });
    });

    it.each(planted)("gives the finding of $id", (rule) => {
      const { fails, options } = rule.example!;
      const [expected] = runRule(rule, { ...fails, options, fate: "created" }).findings;
      if (rule.id === "fleet") {
        expect(verdicts(outcome).filter((verdict) => verdict.includes(" fleet "))).toHaveLength(1);
        expect(messageOf(outcome, "fleet")).toContain("(2026-01-05), and maxAgeDays is 30");
        return;
      }
      const found = outcome.violations.filter(
        (one) => one.policyName === rule.id && one.resourceUrn!.includes(`::${rule.id}/`),
      );
      // The copies differ from the samples in their project and in their names in the program.
      const messages = found.map(({ message }) =>
        message.replace(/ \([\w-]+\/[\w-]+\)/g, "").replaceAll(`"${rule.id}"`, '"acme-fleet"'),
      );
      // A proposed range keeps clear of the whole site, which is larger here than in the example.
      // In a long message, that range also takes the place of the general fix.
      const anyRange = (text: string) =>
        text.replace(/Use [\d.]+\//g, "Use RANGE/").replaceAll(`${expected!.fix} Use`, "Use");
      expect(anyRange(messages.join("\n"))).toContain(anyRange(expected!.message));
      expect(messages.join("\n")).toContain(expected!.path);
    });
  });
});
