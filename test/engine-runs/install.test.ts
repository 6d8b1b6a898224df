import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Bucket } from "@pulumi/gcp/storage";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Finding } from "../../lib";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { describeWithPulumi } from "../tools";
import { copyCheckout, declareSample, keepOnlyBuildTools, messageOf, run, seedModules, verdicts } from "./support";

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

/** Every cluster has its own admin cluster, so only the config puts the two stores on one network. */
function declareOrganization() {
  const cluster = (name: string, changes = {}, options = {}) =>
    declareSample(
      "bareMetalCluster",
      name,
      {
        name,
        adminClusterMembership: `projects/acme-fleet/locations/global/memberships/${name}-admin`,
        annotations: { "example.com/team": "retail" },
        "clusterOperations.enableApplicationLogs": true,
        "networkConfig.islandModeCidr.podAddressCidrBlocks": ["100.64.0.0/16"],
        ...changes,
      },
      options,
    );
  const nodes = (...addresses: string[]) => ({
    "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs": addresses.map((nodeIp) => ({ nodeIp })),
  });
  cluster("lab-one", nodes("10.30.2.11"));
  cluster("prod-one", nodes("10.30.2.11"));
  cluster("silent", { "clusterOperations.enableApplicationLogs": false });
  const onFirstVip = {
    ...nodes("10.30.2.31", "10.30.2.32", "10.30.2.33"),
    "loadBalancer.vipConfig.ingressVip": "10.30.2.200",
    "loadBalancer.metalLbConfig.addressPools.0.addresses": ["10.30.2.200-10.30.2.219"],
  };
  cluster("store-2", onFirstVip, { dependsOn: cluster("store-1") });
  new Bucket("uniform", { location: "US", uniformBucketLevelAccess: true });
  new Bucket("fine-grained", { location: "US" });
}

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
      // npm 12 refuses a git URL without the flag.
      const what = source === "tarball" ? [tarball] : ["--allow-git=root", await gitUrl()];
      await run("npm", ["install", ...what], project);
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
      const program = () => declareSample("vmwareCluster", "apps", { antiAffinityGroups: { aagConfigDisabled: true } });
      const outcome = await engine.preview(program, { pack, config: join(pack, "profiles/lab.json") });
      expect(verdicts(outcome), outcome.error).toEqual(["advisory anti-affinity apps"]);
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

    it("passes its own rules' tests under node:test", async () => {
      expect(await run("npm", ["test"], pack)).toMatch(/pass 8\n. fail 0/);
    });

    it("gives the same verdicts in a preview and in check, from one config and one rules module", async () => {
      const config = join(pack, "policy.json");
      const expected = [
        "advisory control-plane-ha lab-one",
        "mandatory address-conflict store-2",
        "mandatory application-logs silent",
        "mandatory control-plane-ha prod-one",
      ];
      const outcome = await engine.preview(declareOrganization, { pack, config });
      expect(verdicts(outcome), outcome.error).toEqual([...expected, "mandatory uniform-bucket-access fine-grained"]);
      expect(messageOf(outcome, "control-plane-ha", "lab-one")).toContain("under the profile lab");

      const { output } = await engine.preview(declareOrganization, { pack: null, flags: ["--json"] });
      writeFileSync(join(pack, "preview.json"), output);
      // The checkout's command, which has to hand over to the copy that the rules import.
      const command = [join(ROOT, "dist/lib/cli/main.js"), "check", "preview.json", "--format", "json"];
      const failure = await run("node", [...command, "--rules", "dist/rules.js", "--config", config], pack).catch(
        (error) => error,
      );
      expect(failure).toMatchObject({ code: 1, stderr: "" });
      const findings: Finding[] = JSON.parse(failure.stdout).findings;
      expect(findings.map((one) => `${one.level} ${one.rule} ${one.resource.split("::").at(-1)}`).sort()).toEqual(
        expected,
      );
      for (const { rule, resource, fingerprint } of findings)
        expect(messageOf(outcome, rule, resource)).toContain(`[finding ${fingerprint}]`);
    });
  });
});
