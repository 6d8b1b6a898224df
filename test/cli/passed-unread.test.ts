import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "./cluster-files";
import { expectRefusal, expectUnread, folderWith } from "./command";
import { exportOf, OVERLAP, planOf, VALID } from "./documents";

const GOOD = { "shop.yaml": bmctlFile() };
const FAULTY = bmctlFile({ name: "depot", pods: "10.96.0.0/16" });
const PLAN = JSON.stringify({ terraform_version: "1.11.5", ...planOf(OVERLAP) });

describe("beside a good file", () => {
  it.each([
    ["site.json", ""],
    ["site.yaml", "\n"],
    ["site.json", "╷\n│ Error: Failed to load plugin schemas\n╵\n"],
    ["site.yaml", "ERROR: (gcloud.container.vmware.clusters.list) PERMISSION_DENIED\n"],
    ["site.yaml", "a: [\n"],
  ])("%s that holds %j is named", async (name, text) => {
    const { status, stdout } = await folderWith({ ...GOOD, [name]: text }).run("check .");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Passed, but 1 file/);
    expect(stdout).toContain(`${name} is empty or not valid`);
  });

  it.each([
    ["cut before its first cluster", PLAN.slice(0, 40), "cut off"],
    ["cut after it", PLAN.slice(0, -40), "cut off"],
    ["in a list after a comment", `// Exported on Monday\n[${PLAN}]`, "starts on line 2"],
    ["inside other JSON", `{"east": ${PLAN}}`, "inside other JSON"],
    [
      "that failed before its first cluster",
      '{"format_version":"1.2","terraform_version":"1.9.0","errored":true}',
      "failed",
    ],
  ])("a plan %s makes the run incomplete", async (_, text, cause) => {
    expectUnread(await folderWith({ ...GOOD, "site.json": text }).run("check ."), "site.json", cause);
  });

  it("a list of plans is read", async () => {
    const { verdicts } = await folderWith({ ...GOOD, "all.json": `[${PLAN}]` }).check(".");
    expect(verdicts).toContain("mandatory cidr-overlap");
  });

  it("gcloud's table and its empty YAML say which flag helps", async () => {
    const table = "NAME  LOCATION  VERSION  ADMIN_CLUSTER  STATE\nshop  us-west1  1.35.0-gke.1  admin  RUNNING\n";
    const { run } = folderWith({ ...GOOD, "table.yaml": table, "empty.yaml": "" });
    expectUnread(await run("check ."), "table.yaml", "add `--format json`");
    expectUnread(await run("check shop.yaml empty.yaml"), "empty.yaml", "looks the same in YAML");
  });
});

it("a file that is reached twice is no more to check than it is once", async () => {
  const { run, path } = folderWith({
    "a/main.tf": 'resource "google_gkeonprem_vmware_cluster" "a" {}',
    "a/b.json": {},
  });
  symlinkSync("main.tf", path("a/copy.tf"));
  symlinkSync("b.json", path("a/c.json"));
  expectRefusal(await run("check a"), "nothing to check", "terraform plan");
});

it("one unreadable file hides no hint", async () => {
  const { run, path } = folderWith({ "main.tf": 'resource "google_gkeonprem_vmware_cluster" "a" {}' });
  symlinkSync("nowhere", path("hosts.yaml"));
  expectRefusal(await run("check ."), "hosts.yaml", "main.tf is Terraform source");
});

describe("a template", () => {
  const template = FAULTY.replaceAll("depot", "${NAME}");

  it.each(["a.yaml.j2", "a.yaml_tmpl", "a.in", "cluster"])("is checked as %s", async (name) => {
    expect((await folderWith({ ...GOOD, [name]: template }).check(".")).verdicts).toContain("mandatory cidr-overlap");
  });

  it.each([
    ["by its values", template, FAULTY],
    ["by its name", FAULTY, bmctlFile({ name: "depot" })],
  ])("gives way to its rendered cluster, %s", async (_, text, rendered) => {
    const { summary } = await folderWith({ "a.tpl": text, "out/depot.yaml": rendered }).check(".");
    expect(summary).toMatchObject({ resources: 2, notes: [expect.stringContaining("Passed over a.tpl")] });
  });
});

describe("with a site in each folder", () => {
  const site = (name: string, version: string) => ({
    [`${name}/admin/admin.yaml`]: gkectlAdminFile({ name: `${name}-admin`, version }),
    [`${name}/user/user.yaml`]: gkectlUserFile({ name }),
    [`${name}/user/ips.yaml`]: ipBlockFile(),
  });

  it("checking all finds what checking one does", async () => {
    const { check } = folderWith({ ...site("north", "1.34.200-gke.68"), ...site("south", "1.35.600-gke.141") });
    const [one, all] = [await check("north"), await check(".")];
    expect(one.verdicts).toContain("mandatory version-skew");
    expect(all.findings).toEqual(one.findings);
    expect(String(all.summary.notes)).toMatch(
      /Assumed that admin cluster "north-admin".* manages user cluster "north"/,
    );
  });

  it("two admin clusters that are as near are not chosen between", async () => {
    const files = { ...site("north", "1.34.200-gke.68"), "north/other/admin.yaml": gkectlAdminFile({ net: "10.9.1" }) };
    expect((await folderWith(files).check(".")).verdicts).not.toContain("mandatory version-skew");
  });
});

it("the copy that gkectl get-config writes gets one note and no finding", async () => {
  const { findings, summary } = await folderWith({
    "admin.yaml": gkectlAdminFile(),
    "user.yaml": gkectlUserFile(),
    "ips.yaml": ipBlockFile(),
    "out/user.yaml": gkectlUserFile({ blockFile: "block.yaml" }),
    "out/block.yaml": ipBlockFile(),
  }).check(".");
  expect(findings).toEqual([]);
  expect((summary.notes as string[]).filter((note) => /copy|same resource/.test(note))).toHaveLength(1);
});

it("a preview with --refresh is judged", async () => {
  const steps = exportOf(OVERLAP).deployment.resources.map((state) => ({
    op: "refresh",
    urn: state.urn,
    oldState: state,
    newState: state,
  }));
  const { verdicts, summary } = await folderWith({ "p.json": { steps, changeSummary: { same: 1 } } }).check("p.json");
  expect(verdicts).toEqual(["mandatory cidr-overlap"]);
  expect(String(summary.notes)).not.toContain("--show-sames");
});

describe("a range of versions", () => {
  const under = (config: object) => folderWith({ ...GOOD, "p.json": planOf(VALID), "c.json": config });

  it.each([
    [{ deny: ["1.35.0-1.35.700"] }, 1],
    [{ deny: ["1.35.0-1.35.500"] }, 0],
    [{ range: "1.35.0-1.35.700" }, 0],
    [{ range: "1.35.0-1.35.500" }, 1],
  ])("needs no spaces in %j", async (options, status) => {
    expect((await under({ "version-allowed": options }).check("shop.yaml --config c.json")).status).toBe(status);
  });

  it.each(["1.35.0-rc.1", "1.35.700-1.35.0", ">1.36 <1.35"])(
    "is refused as %s, which no release matches",
    async (range) => {
      expect((await under({ "version-allowed": { deny: [range] } }).run("config c.json")).status).toBe(2);
    },
  );
});
