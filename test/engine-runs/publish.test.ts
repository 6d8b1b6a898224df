import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { rules } from "../../lib";
import { Engine } from "../../scripts/engine/engine";
import { describeWithPulumi } from "../tools";
import { ORG, startCloud } from "./cloud-stand-in";
import { copyCheckout, declareSample, keepOnlyBuildTools, messageOf, readJson, run, verdicts } from "./support";

const faulty = () =>
  declareSample("vmwareCluster", "apps", { "networkConfig.serviceAddressCidrBlocks": ["192.168.240.0/24"] });

describeWithPulumi().each([
  { how: "npm run publish-pack", lean: true },
  { how: "a plain pulumi policy publish", lean: false },
])("a pack published with $how", ({ lean }) => {
  let cloud: Awaited<ReturnType<typeof startCloud>>;
  let engine: Engine;
  let checkout: string;
  const pack = `${ORG}/gkeonprem-policy`;
  const enforced = { pack: null, stack: `${ORG}/fleet/dev` };
  const version = () => cloud.published!.versionTag;

  function configFile(config: object) {
    const path = join(engine.folder, "organization.json");
    writeFileSync(path, JSON.stringify(config));
    return path;
  }

  beforeAll(async () => {
    cloud = await startCloud();
    engine = new Engine({ PULUMI_BACKEND_URL: cloud.url, PULUMI_API: cloud.url, PULUMI_ACCESS_TOKEN: "made-up" });
    checkout = copyCheckout(join(engine.folder, "checkout"), { built: !lean });
    if (lean) {
      await run("npm", ["run", "publish-pack", "--", ORG], checkout, engine.env);
    } else {
      keepOnlyBuildTools(checkout);
      await engine.cli(["policy", "publish", ORG], checkout);
    }
  });
  afterAll(async () => {
    await cloud.stop();
    engine.dispose();
  });

  it("registers every rule", () => {
    expect(cloud.published!.policies.map(({ name }) => name).sort()).toEqual(rules.map(({ id }) => id).sort());
  });

  it("carries what Pulumi Cloud shows of it, where the CLI sends that", async () => {
    const [, minor] = (await engine.cli(["version"])).split(".").map(Number);
    const shown = {
      displayName: "Google Distributed Cloud (gkeonprem)",
      readme: expect.stringContaining("not-checked"),
      provider: "gcp",
      tags: expect.arrayContaining(["gkeonprem"]),
    };
    expect(cloud.published).toMatchObject(minor >= 197 ? shown : { displayName: shown.displayName });
  });

  it("passes validate-config for the profiles, and fails it for an option of the wrong type", async () => {
    const validate = (path: string) => engine.cli(["policy", "validate-config", pack, version(), "--config", path]);
    for (const profile of ["production", "lab", "audit"]) {
      expect(await validate(join(checkout, "profiles", `${profile}.json`))).toContain("valid");
    }
    await expect(validate(configFile({ "control-plane-ha": { minReplicas: "three" } }))).rejects.toThrow(
      "Expected: integer",
    );
  });

  it("blocks a preview that names no pack, until the organization's config waives the finding", async () => {
    const enable = (path: string) => engine.cli(["policy", "enable", pack, version(), "--config", path]);
    await enable(join(checkout, "profiles", "production.json"));
    const blocked = await engine.preview(faulty, enforced);
    expect(verdicts(blocked), blocked.error).toEqual(["mandatory cidr-overlap apps"]);
    expect(blocked.passed).toBe(false);
    expect(cloud.reportedViolations[0]).toMatchObject({ policyName: "cidr-overlap", enforcementLevel: "mandatory" });

    const finding = /\[finding (\w+)\]/.exec(messageOf(blocked, "cidr-overlap")!)![1];
    await enable(
      configFile({ "cidr-overlap": { waivers: [{ resource: "apps", finding, reason: "Rebuilt in March." }] } }),
    );
    const waived = await engine.preview(faulty, enforced);
    expect(verdicts(waived)).toEqual(["advisory cidr-overlap apps"]);
    expect(waived.passed).toBe(true);
    expect(cloud.downloads).toBe(1);
  });

  if (!lean) return;
  const installedPack = () => {
    const policies = join(engine.env.PULUMI_HOME!, "policies", ORG);
    return join(policies, readdirSync(policies)[0]!);
  };

  it("installs only the compiled code and the dependencies that the pack loads", () => {
    const installed = installedPack();
    const manifest = readJson(join(installed, "package.json"));
    expect(manifest).not.toHaveProperty("scripts");
    expect(manifest).not.toHaveProperty("devDependencies");
    const folders = readdirSync(join(installed, "dist/lib"));
    for (const folder of ["cli", "report", "testing"]) expect(folders).not.toContain(folder);
    for (const reader of ["terraform/files.js", "gkectl", "api"])
      expect(readdirSync(join(installed, "dist/lib/inputs"), { recursive: true })).not.toContain(reader);
    expect(readdirSync(join(installed, "node_modules", "@pulumi")).sort()).toEqual(["policy", "pulumi"]);
    const modules = readdirSync(join(installed, "node_modules"));
    for (const name of ["typescript", "commander", "escape-html"]) expect(modules).not.toContain(name);
  });

  it("installs the versions of the checkout's lock file", async () => {
    const installed = installedPack();
    const locked = readJson(join(checkout, "package-lock.json")).packages;
    const isLocked = Number.parseInt(await run("npm", ["--version"], checkout)) < 12;
    const direct = Object.keys(readJson(join(installed, "package.json")).dependencies);
    const paths = isLocked
      ? Object.keys(readJson(join(installed, "npm-shrinkwrap.json")).packages).filter(Boolean)
      : direct.map((name) => `node_modules/${name}`);
    expect(paths).toContain("node_modules/zod");
    expect(paths).not.toContain("node_modules/commander");
    for (const path of paths)
      expect(readJson(join(installed, path, "package.json")).version.replace(/^v/, ""), path).toBe(
        locked[path].version,
      );
  });
});
