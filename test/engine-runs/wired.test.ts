import type { BareMetalAdminCluster, BareMetalCluster } from "@pulumi/gcp/gkeonprem";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { CONTROL_PLANE_VIP } from "../cli/documents";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, readJson, run, verdicts } from "./support";

function site(name: string, user = {}, pool = {}) {
  const admin = declareSample("bareMetalAdminCluster", `${name}-admin`, {
    name: `${name}-admin`,
  }) as BareMetalAdminCluster;
  const adminClusterMembership = admin.fleets[0].membership;
  const cluster = declareSample("bareMetalCluster", name, {
    name,
    adminClusterMembership,
    ...user,
  }) as BareMetalCluster;
  declareSample("bareMetalNodePool", `${name}-workers`, { bareMetalCluster: cluster.id, ...pool });
}

describeWithPulumi()("wired links under the real engine", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());

  it("block a taken VIP and a forbidden skew in a first preview, and leave clean sites alone", async () => {
    const program = () => {
      site("clean");
      site("taken", { [CONTROL_PLANE_VIP]: "10.30.1.10" });
      site("ahead", { bareMetalVersion: "1.36.100-gke.144" });
    };
    const outcome = await engine.preview(program);
    expect(verdicts(outcome)).toEqual(["mandatory address-conflict taken", "mandatory version-skew ahead"]);
    expect(outcome.passed).toBe(false);
  });

  it("never let the faulty user cluster be created without a preview", async () => {
    const program = () => site("taken", { [CONTROL_PLANE_VIP]: "10.30.1.10" });
    const [preview, up] = [
      await engine.preview(program, { stack: "skip" }),
      await engine.up(program, { stack: "skip" }),
    ];
    const created = JSON.parse(await engine.export("skip")).deployment.resources.map(({ urn }) =>
      urn.split("::").at(-1),
    );
    expect(up.passed).toBe(false);
    expect(messageOf(up, "address-conflict")).toBe(messageOf(preview, "address-conflict"));
    expect(created).toContain("taken-admin");
    expect(created).not.toContain("taken");
  });

  it("keep a baseline that check wrote for a generated name", async () => {
    // Only newer CLIs know the pattern. The others generate a name with a random suffix.
    const stackConfig = { "pulumi:autonaming.pattern": "${stack}-${name}-${hex(4)}" };
    const program = () =>
      site(
        "auto",
        { name: undefined, "networkConfig.islandModeCidr.podAddressCidrBlocks": ["203.0.0.0/16"] },
        { "nodePoolConfig.labels": { "not a key": "x" } },
      );
    await engine.up(program, { stack: "auto", stackConfig, pack: null });
    const [exported, baseline] = ["export.json", "baseline.json"].map((name) => join(engine.folder, name));
    writeFileSync(exported, await engine.export("auto"));
    await run("node", [join(ROOT, "dist/lib/cli/main.js"), "check", exported, "--write-baseline", baseline], ROOT);
    // The fresh stack stands for the same one before its first deployment.
    const config = { ...readJson(baseline), fleet: { stacks: [] } };
    for (const stack of ["auto", "fresh"]) {
      const outcome = await engine.preview(program, { stack, stackConfig, config });
      expect(verdicts(outcome), stack).toEqual(["advisory cidr-private auto", "advisory labels auto-workers"]);
    }
  });
});
