import { describe, expect, it } from "vitest";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "./cluster-files";
import { expectRefusal, folderWith } from "./command";
import { OVERLAP, planOf, VALID } from "./documents";

const MOVED = "172.20.0.0/16";

describe("--previous", () => {
  it("takes each of several paths", async () => {
    const { check } = folderWith({
      "new/a.yaml": bmctlFile({ name: "a", pods: MOVED }),
      "new/b.yaml": bmctlFile({ name: "b", pods: MOVED }),
      "a.yaml": bmctlFile({ name: "a" }),
      "b.yaml": bmctlFile({ name: "b" }),
    });
    const { verdicts } = await check("new --previous a.yaml --previous b.yaml");
    expect(verdicts).toEqual(["mandatory immutable-fields", "mandatory immutable-fields"]);
  });

  it("counts for a plan that was made from an empty state", async () => {
    const { check } = folderWith({
      "old.json": planOf({ bareMetalCluster: {} }),
      "new.json": planOf({ bareMetalCluster: { "networkConfig.islandModeCidr.podAddressCidrBlocks": [MOVED] } }),
    });
    expect((await check("new.json --previous old.json")).verdicts).toEqual(["mandatory immutable-fields"]);
    expect((await check("old.json --previous old.json")).verdicts).toEqual([]);
  });

  it.each(["old", "old/a.yaml --previous old/b.yaml"])(
    "checks the new files when one of %s does not parse",
    async (previous) => {
      const { check } = folderWith({
        "new/a.yaml": bmctlFile({ name: "a" }),
        "new/b.yaml": bmctlFile({ name: "b", pods: MOVED }),
        "old/a.yaml": bmctlFile({ name: "a" }).replace("  type:", "  type: user\n  type:"),
        "old/b.yaml": bmctlFile({ name: "b" }),
      });
      const { findings, summary } = await check(`new --previous ${previous}`);
      expect(findings.map(({ rule, file }) => `${rule} ${file}`).sort()).toEqual([
        "immutable-fields new/b.yaml",
        "not-checked new/a.yaml",
        "not-checked new/a.yaml",
      ]);
      expect(String(summary.notes)).toMatch(/old\/a.yaml has a duplicate key/);
    },
  );
});

describe("an inventory in a folder", () => {
  const files = {
    "admin.yaml": gkectlAdminFile(),
    "user.yaml": gkectlUserFile({ net: "10.20.1" }),
    "ips.yaml": ipBlockFile(),
    "inv/notes.json": {},
  };

  it("counts for --inventory", async () => {
    const { run, check } = folderWith({ ...files, "policy.json": { fleet: { admins: { "vsphere-admin": ["*"] } } } });
    await run("inventory admin.yaml --output inv/admin.json");
    const { findings, verdicts } = await check("user.yaml --config policy.json --inventory inv");
    expect(verdicts).toContain("mandatory address-conflict");
    expect(findings).toEqual((await check("user.yaml --config policy.json --inventory inv/admin.json")).findings);
  });

  it("does not bring old entries back when it is the one that is written", async () => {
    const { run, write, read } = folderWith({ "site/a.yaml": bmctlFile({ name: "a" }) });
    await run("inventory site --output site/inventory.json");
    write("site/a.yaml", bmctlFile({ name: "b" }));
    await run("inventory site --output site/inventory.json");
    expect(read("site/inventory.json")).not.toContain("cluster-a");
  });
});

describe("a report", () => {
  const OTHERS = {
    "cluster.yaml": bmctlFile(),
    "broken.yaml": bmctlFile().replace("  type:", "\ttype:"),
    "ips.yaml": ipBlockFile(),
    "other.json": planOf(VALID),
    "policy.json": { "auto-repair": "disabled" },
    "main.tf": 'resource "google_gkeonprem_vmware_cluster" "this" {}\n',
    "inventory.json": { version: 2, generatedAt: "2026-11-30T00:00:00Z", resources: [] },
  };

  it.each(Object.keys(OTHERS))("is not written over %s", async (file) => {
    const { run, read } = folderWith({ "plan.json": planOf(VALID), ...OTHERS });
    const before = read(file);
    const lines = [
      `check plan.json --output ${file}`,
      `check plan.json --format html=${file}`,
      `upgrade plan.json --output ${file}`,
    ];
    if (file !== "inventory.json") lines.push(`inventory plan.json --output ${file}`);
    for (const line of lines) expectRefusal(await run(line), file, "overwritten");
    expect(read(file)).toBe(before);
  });

  it.each(["text", "json", "sarif", "junit", "markdown", "html", "github", "gitlab"])(
    "replaces the last run's %s",
    async (format) => {
      const { run } = folderWith({ "plan.json": planOf(OVERLAP), "shop.yaml": bmctlFile({ pods: "10.96.0.0/16" }) });
      const line = `check plan.json shop.yaml --format ${format} --output report`;
      expect([(await run(line)).status, (await run(line)).status]).toEqual([1, 1]);
    },
  );
});

it("two runs that write one baseline at once keep each other's waivers", async () => {
  const faulty = (name: string) => bmctlFile({ name, pods: "10.96.0.0/16" });
  const { run, check } = folderWith({ "a.yaml": faulty("a"), "b.yaml": faulty("b"), "policy.json": {} });
  await Promise.all(
    ["a", "b"].map((name) => run(`check ${name}.yaml --config policy.json --write-baseline policy.json`)),
  );
  expect(await check("a.yaml b.yaml --config policy.json")).toMatchObject({ status: 0, summary: { waived: 2 } });
});

it.each([
  "http://proxy.example.com:3128:svc:hunter2",
  "http://svc:hunter2%40proxy.example.com:3128",
  "proxy.example.com:3128:svc:hunter2",
  "svc:hunter2%40proxy.example.com:3128",
  "http://proxy.example.com:3128@svc:hunter2",
  "http://proxy.example.com:3128 svc hunter2",
])("the password in %s reaches no report and no inventory", async (url) => {
  const admin = (proxy: string) => `${gkectlAdminFile()}proxy:\n  url: "${proxy}"\n  noProxy: localhost\n`;
  const { run } = folderWith({
    "new/shop.yaml": bmctlFile().replace("  storage:", `  proxy:\n    url: "${url}"\n  storage:`),
    "new/admin.yaml": admin(url),
    "old/admin.yaml": admin("http://old.example.com:3128"),
    "new/plan.json": planOf({ bareMetalCluster: { "proxy.uri": url } }),
  });
  for (const line of ["check new --previous old --format json", "check new --format html", "inventory new"]) {
    const { stdout, stderr } = await run(line);
    expect(stdout).toContain("shop");
    expect(stdout + stderr).not.toContain("hunter2");
  }
});

it("an inventory that is merged with a file of this moment keeps a date", async () => {
  const { run, check } = folderWith({
    "a.yaml": bmctlFile({ name: "a" }),
    "inv/b.yaml": bmctlFile({ name: "b" }),
    "c.yaml": bmctlFile({ name: "c" }),
  });
  await run("inventory a.yaml --output inv/a.json");
  expect((await check("c.yaml --inventory inv")).findings).toEqual([]);
});
