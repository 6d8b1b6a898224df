import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Bucket } from "@pulumi/gcp/storage";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { describeWithPulumi } from "../tools";
import { copyCheckout, declareSample, keepOnlyBuildTools, run, seedModules, verdicts } from "./support";

const TSC = join(ROOT, "node_modules/typescript/bin/tsc");

const PLAN = {
  format_version: "1.2",
  resource_changes: [
    {
      address: "google_gkeonprem_vmware_node_pool.gpu",
      mode: "managed",
      type: "google_gkeonprem_vmware_node_pool",
      change: {
        actions: ["create"],
        after: { name: "gpu", vmware_cluster: "apps", config: [{ image_type: "cos_cgv2", taints: [{ key: "gpu" }] }] },
      },
    },
  ],
};

const CONSUMER = `
import { defineRule, parseCidr, rules, type Rule } from "gkeonprem-policy";
import { toPolicies } from "gkeonprem-policy/pulumi";
import { runRule } from "gkeonprem-policy/testing";

const first: Rule = rules[0];
// @ts-expect-error: the types are real, so a rule needs more than an id
export const incomplete = () => defineRule({ id: "x" });
const { findings } = runRule("auto-repair", { vmwareCluster: { autoRepairConfig: { enabled: false } } });
console.log(first.id, parseCidr("10.0.0.0/24")?.size, toPolicies([first])[0].name, findings.length);
`;

describeWithPulumi()("the package, installed outside the checkout", () => {
  let engine: Engine;
  let tarball: string;

  beforeAll(async () => {
    engine = new Engine();
    const checkout = copyCheckout(join(engine.folder, "checkout"), { built: true });
    // Without the sources `prepare` builds nothing. The install from a git URL tests that it does with them.
    rmSync(join(checkout, "policies"), { recursive: true });
    tarball = join(checkout, (await run("npm", ["pack", "--loglevel=error"], checkout)).trim());
  });
  afterAll(() => engine.dispose());

  async function gitUrl() {
    const repository = copyCheckout(join(engine.folder, "repository"), { withModules: false });
    keepOnlyBuildTools(repository);
    const git = (...args: string[]) =>
      run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], repository);
    await git("init");
    await git("add", ".");
    await git("commit", "--no-gpg-sign", "--message", "Copy");
    return `git+${pathToFileURL(repository).href}`;
  }

  describe.each(["tarball", "git URL"])("from a %s", (source) => {
    let project: string;

    beforeAll(async () => {
      project = join(engine.folder, source.replace(" ", "-"), "project");
      mkdirSync(project, { recursive: true });
      writeFileSync(join(project, "package.json"), "{}");
      await seedModules(project);
      await run("npm", ["install", source === "tarball" ? tarball : await gitUrl()], project);
    });

    it("leaves out the compiler's record of its last build, which is named so that npm never packs it", () => {
      expect(readdirSync(join(project, "node_modules/gkeonprem-policy/dist")).sort()).toEqual(["lib", "policies"]);
    });

    it("checks a plan", async () => {
      writeFileSync(join(project, "plan.json"), JSON.stringify(PLAN));
      await expect(run("npx", ["--no", "gkeonprem-policy", "check", "plan.json"], project)).rejects.toMatchObject({
        code: 1,
        stdout: expect.stringContaining("config[0].taints[0].effect: the taint has no effect"),
      });
    });

    it("works as --policy-pack, with a shipped profile", async () => {
      const pack = join(project, "node_modules/gkeonprem-policy");
      const program = () => declareSample("vmwareCluster", "apps", { "controlPlaneNode.replicas": 2 });
      const outcome = await engine.preview(program, { pack, config: join(pack, "profiles/lab.json") });
      expect(verdicts(outcome), outcome.error).toEqual([
        "advisory control-plane-ha apps",
        "mandatory control-plane-replicas apps",
      ]);
    });

    it.each([
      ["consumer.mts", "node16", "node16", "consumer.mjs"],
      ["consumer.cts", "node16", "node16", "consumer.cjs"],
      ["consumer.ts", "commonjs", "node", "consumer.js"],
    ])("loads with types from %s under module %s and resolution %s", async (file, module, resolution, output) => {
      writeFileSync(join(project, file), CONSUMER);
      const flags = [
        "--strict",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        module,
        "--moduleResolution",
        resolution,
      ];
      await run("node", [TSC, ...flags, file], project);
      expect(await run("node", [output], project)).toBe("cidr-syntax 256 cidr-syntax 1\n");
    });
  });

  describe("in an organization's own pack", () => {
    let pack: string;

    beforeAll(async () => {
      pack = join(engine.folder, "org-pack");
      cpSync(join(ROOT, "examples/org-pack"), pack, {
        recursive: true,
        filter: (path) => !/org-pack.(node_modules|dist)/.test(path),
      });
      const manifest = readFileSync(join(pack, "package.json"), "utf8");
      writeFileSync(join(pack, "package.json"), manifest.replace("file:../..", `file:${tarball}`));
      await seedModules(pack);
      await run("npm", ["install"], pack);
      await run("npm", ["run", "build"], pack);
    });

    it("passes its own rule's test under node:test", async () => {
      expect(await run("npm", ["test"], pack)).toMatch(/pass 5\n. fail 0/);
    });

    it("runs our rules with its defaults, its own rule, and an ordinary policy that sees its props", async () => {
      const annotations = { "example.com/cost-centre": "4711" };
      const outcome = await engine.preview(
        () => {
          declareSample("vmwareCluster", "shared-space", {
            annotations,
            "networkConfig.podAddressCidrBlocks": ["100.64.0.0/16"],
          });
          declareSample("bareMetalCluster", "public", {
            "networkConfig.islandModeCidr.podAddressCidrBlocks": ["8.8.0.0/16"],
          });
          new Bucket("uniform", { location: "US", uniformBucketLevelAccess: true });
          new Bucket("fine-grained", { location: "US" });
        },
        { pack },
      );
      expect(verdicts(outcome), outcome.error).toEqual([
        "advisory non-root-login public",
        "mandatory cidr-private public",
        "mandatory cost-centre public",
        "mandatory uniform-bucket-access fine-grained",
      ]);
    });
  });
});
