import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import type { ClusterSupport } from "../../lib/upgrade/route";
import type { Step } from "../../lib/upgrade/steps";
import type { Scenario } from "../../lib/rule/example";
import { samples } from "../../lib/testing/samples";
import type { Props } from "../../lib/util/objects";
import { expectRefusal, folderWith } from "./command";
import { exportOf, planOf, secret } from "./documents";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile, VERSION } from "./cluster-files";

const release = (minor: number) => `1.${minor}.500-gke.1`;
const vmware = (minor: number, changes = {}) => ({ onPremVersion: release(minor), ...changes });
const metal = (minor: number, changes = {}) => ({ bareMetalVersion: release(minor), ...changes });
const bmctl = (minor: number, options = {}) => bmctlFile(options).replace(VERSION, release(minor));

interface Printed {
  target: string;
  steps: Step[];
  clusters: ClusterSupport[];
  problems: { message: string }[];
  notes: string[];
}

async function upgrade(files: Props, line: string) {
  const { status, stdout, stderr } = await folderWith(files).run(`upgrade --format json ${line}`);
  expect(stderr).toBe("");
  const printed = JSON.parse(stdout) as Printed;
  const { steps } = printed;
  return {
    ...printed,
    status,
    stdout,
    moves: steps.map(({ kind, from, to, tool }) => `${kind} ${from} ${to} ${tool}`),
    first: steps.flatMap(({ kind, to, first }) => first.map(({ path }) => `${kind} ${to} ${path}`)),
    why: printed.problems.map(({ message }) => message).join("\n"),
  };
}

const routeOf = (scenario: Scenario, line: string) => upgrade({ "a.json": exportOf(scenario) }, `a.json ${line}`);

describe("upgrade", () => {
  it.each([planOf, exportOf])("gives each step on VMware its tool (%#)", async (documentOf) => {
    const site = documentOf({ vmwareAdminCluster: vmware(31), vmwareCluster: vmware(31), vmwareNodePool: {} });
    expect(await upgrade({ "a.json": site }, "a.json --to 1.33")).toMatchObject({
      status: 0,
      moves: ["admin 1.31 1.32 gkectl", "user 1.31 1.32 provider", "admin 1.32 1.33 gkectl", "user 1.32 1.33 gkectl"],
    });
  });

  it("names what must change at the step that needs it, once", async () => {
    const { first } = await routeOf(
      {
        vmwareAdminCluster: vmware(29, { imageType: "cos", "controlPlaneNode.replicas": 1 }),
        vmwareCluster: vmware(29, {
          enableControlPlaneV2: false,
          "networkConfig.controlPlaneV2Config": undefined,
          "loadBalancer.metalLbConfig": undefined,
          "loadBalancer.f5Config": { address: "10.20.0.9", partition: "apps" },
        }),
        vmwareNodePool: { "config.imageType": "cos" },
      },
      "--to 1.36",
    );
    expect(first).toEqual([
      "admin 1.32 controlPlaneNode.replicas",
      "user 1.32 enableControlPlaneV2",
      "user 1.32 loadBalancer.f5Config",
      "admin 1.35 imageType",
      "user 1.35 config.imageType",
    ]);
  });

  it("names a change once that both a pool's and its cluster's step need", async () => {
    const vmwareNodePool = vmware(32, { "config.imageType": "windows" });
    const { first } = await routeOf({ vmwareCluster: vmware(33), vmwareNodePool }, "--to 1.36");
    expect(first).toEqual(["pool 1.33 config.imageType"]);
  });

  it("routes gkectl files, and asks to leave Seesaw", async () => {
    const version = release(31);
    const files = {
      "admin.yaml": gkectlAdminFile({ version }).replace("MetalLB", "Seesaw"),
      "user.yaml": gkectlUserFile({ version }),
      "ips.yaml": ipBlockFile(),
    };
    expect(await upgrade(files, ". --to 1.32")).toMatchObject({
      moves: ["admin 1.31 1.32 gkectl", "user 1.31 1.32 gkectl"],
      first: ["admin 1.32 loadBalancer.kind"],
    });
  });

  it("routes hybrid and standalone clusters as two sites, with their known issues", async () => {
    const files = {
      "a.yaml": `${bmctl(34, { name: "hub", type: "hybrid" })}  anthosBareMetalVersion: ${release(34)}\n`,
      "b.yaml": bmctl(34, { name: "apps", type: "user", net: "10.40.2" }),
      "c.yaml": bmctl(35, { net: "10.40.3" }),
    };
    const { steps } = await upgrade(files, ". --to 1.36");
    expect(steps.map(({ site, from, tool }) => `${site} ${from} ${tool}`)).toEqual([
      ...Array<string>(2).fill("hub 1.34 bmctl"),
      "shop 1.35 bmctl",
    ]);
    expect(steps[0].avoid).toMatchObject([{ problem: expect.stringContaining("skips a minor") }]);
    expect(steps[2].avoid).toEqual([]);
  });

  it("holds a cluster of the inventory to the same steps", async () => {
    const files = {
      "admin.json": exportOf({ vmwareAdminCluster: vmware(31) }),
      "user.json": exportOf({ vmwareCluster: vmware(31) }),
    };
    const { moves } = await upgrade(files, "admin.json user.json --to 1.35");
    expect(moves).toHaveLength(8);
    for (const line of ["user.json --inventory admin.json", "admin.json --inventory user.json"])
      expect(await upgrade(files, `${line} --to 1.35`)).toMatchObject({ moves, first: [] });
  });

  it("upgrades a cluster once that two inputs declare", async () => {
    const site = { vmwareAdminCluster: vmware(34), vmwareCluster: vmware(34), vmwareNodePool: {} };
    const files = { "a.json": exportOf(site), "b.json": planOf(site) };
    expect(await upgrade(files, "a.json b.json --to 1.35")).toMatchObject({
      status: 0,
      moves: ["admin 1.34 1.35 gkectl", "user 1.34 1.35 provider"],
    });
  });

  it("routes a listing, and says why a basic one has no route", async () => {
    const name = "projects/acme-fleet/locations/us-west1/vmwareClusters/apps";
    const files = {
      "full.json": [{ ...samples.vmwareCluster, name, ...vmware(34) }],
      "basic.json": [{ name, ...vmware(34) }],
    };
    expect((await upgrade(files, "full.json --to 1.35")).moves).toEqual(["user 1.34 1.35 provider"]);
    expect(await upgrade(files, "basic.json")).toMatchObject({
      status: 1,
      notes: [expect.stringContaining("view=FULL")],
    });
  });

  it("leads a site back into the skew where one step does", async () => {
    expect(await routeOf({ vmwareAdminCluster: vmware(33), vmwareCluster: vmware(34) }, "--to 1.34")).toMatchObject({
      status: 0,
      moves: ["admin 1.33 1.34 gkectl"],
      notes: [expect.stringContaining("outside the allowed skew today")],
    });
  });

  it("says that a target cannot be reached, and routes the other sites", async () => {
    const fleet = { vmwareAdminCluster: vmware(35), vmwareCluster: vmware(30), bareMetalAdminCluster: metal(35) };
    expect(await routeOf(fleet, "--to 1.36")).toMatchObject({
      status: 1,
      moves: ["admin 1.35 1.36 provider"],
      why: expect.stringContaining("1.36 cannot be reached"),
    });
  });

  it.each([
    ["latest", '"latest", which is no release'],
    [undefined, "not declared"],
    [secret(release(33)), "sensitive"],
  ])("has no route from the version %j", async (onPremVersion, words) => {
    const { status, steps, why, stdout } = await routeOf({ vmwareCluster: { onPremVersion } }, "--to 1.36");
    expect({ status, steps }).toEqual({ status: 1, steps: [] });
    expect(why).toContain(words);
    expect(stdout).not.toContain("1.33");
  });

  it("has no route for a pool that follows a cluster out of sight", async () => {
    expect(await routeOf({ vmwareNodePool: {} }, "--to 1.36")).toMatchObject({
      status: 1,
      why: expect.stringContaining("that of its cluster"),
    });
  });

  it("claims no support for a release that it does not know", async () => {
    const { run } = folderWith({ "a.json": exportOf({ vmwareAdminCluster: vmware(40) }) });
    const { stdout } = await run("upgrade a.json");
    expect(stdout).toContain("newer than any release that this pack knows");
    expect(stdout).not.toContain("supported");
  });

  it("downgrades nothing, and refuses a target that is no minor", async () => {
    const { run } = folderWith({ "a.json": exportOf({ vmwareAdminCluster: {} }) });
    expect(await run("upgrade a.json --to 1.30")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("already on 1.30 or later"),
    });
    for (const to of ["1.20", "1.99", "1.36.100"]) expectRefusal(await run(`upgrade a.json --to ${to}`), to, "1.35");
  });

  it.each([
    ["2025-12-18", "1.31", true],
    ["2025-12-19", "1.32", false],
  ])("aims at the oldest minor that is supported on %s", async (day, target, supported) => {
    expect(await routeOf({ bareMetalAdminCluster: metal(31) }, `--as-of ${day}`)).toMatchObject({
      target,
      clusters: [{ version: release(31), supportedUntil: "2025-12-18", supported }],
    });
  });

  it.each(["a\n# <img src=x> [b](c) `d` *e* \u001b[31m", "http://me:hunter2@example.com"])(
    "lets the name %j add nothing to Markdown",
    async (name) => {
      const { run } = folderWith({ "a.json": exportOf({ bareMetalAdminCluster: metal(35, { name }) }) });
      const { stdout } = await run("upgrade a.json --to 1.36 --format markdown");
      const tags = new MarkdownIt({ html: true }).render(stdout).match(/(?<=<)\w+/g);
      expect(tags).toEqual(["h2", "ul", "li", "ol", "li", "p"]);
      for (const text of ["\u001b", "hunter2"]) expect(stdout).not.toContain(text);
    },
  );
});
