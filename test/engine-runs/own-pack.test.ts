import { secret } from "@pulumi/pulumi";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, verdicts } from "./support";

const TO_POLICIES = 'new (require("@pulumi/policy").PolicyPack)("own", { policies: pack.toPolicies(rules) });';

describeWithPulumi()("a pack of one's own", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());

  it.each([
    ["toPolicies", TO_POLICIES, true],
    [
      "an SDK of another version",
      'require("@pulumi/policy/package.json").version = "2.0.0"; pack.startPack("own", { rules });',
      true,
    ],
    [
      "an SDK whose requests cannot be seen",
      `require(${JSON.stringify(join(ROOT, "dist/lib/pulumi/sdk"))}).installedSdk = () => undefined; ${TO_POLICIES}`,
      false,
    ],
  ])("prints no secret under %s", async (name, start, seesMarks) => {
    const pack = join(engine.folder, name);
    mkdirSync(pack);
    symlinkSync(join(ROOT, "node_modules"), join(pack, "node_modules"));
    writeFileSync(join(pack, "PulumiPolicy.yaml"), "runtime: nodejs\n");
    writeFileSync(join(pack, "package.json"), '{ "name": "own", "version": "1.0.0" }');
    const load = (path: string) => `require(${JSON.stringify(join(ROOT, "dist/lib", path))})`;
    writeFileSync(join(pack, "index.js"), `const pack = ${load("pulumi")}, { rules } = ${load("")};\n${start}`);

    const services = (name: string, ranges: unknown) =>
      declareSample("vmwareCluster", name, {
        name,
        adminClusterMembership: `projects/acme-fleet/locations/global/memberships/${name}`,
        "networkConfig.serviceAddressCidrBlocks": ranges,
      });
    const outcome = await engine.preview(
      () => [services("hidden", secret(["192.168.240.0/24"])), services("plain", ["192.168.241.0/24"])],
      { pack },
    );
    expect(verdicts(outcome)).toEqual(["mandatory cidr-overlap hidden", "mandatory cidr-overlap plain"]);
    expect(JSON.stringify(outcome)).not.toContain("192.168.240");
    expect(messageOf(outcome, "cidr-overlap", "::plain")?.includes("192.168.241")).toBe(seesMarks);
  });
});
