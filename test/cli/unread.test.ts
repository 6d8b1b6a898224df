import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { checkFiles, InputError, readInput } from "../../lib";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "./cluster-files";
import { expectRefusal, folderWith, NOW } from "./command";
import { OVERLAP, planOf } from "./documents";

const FAULTY = bmctlFile({ name: "faulty", pods: "10.96.0.0/16" });
const user = gkectlUserFile();

const UNREAD = {
  "a misspelt kind": [user.replace("UserCluster", "UserCluser"), 'write "UserCluster"'],
  "a missing kind": [user.replace("kind: UserCluster\n", ""), "without a kind"],
  "another tool's apiVersion": [user.replace("apiVersion: v1", "apiVersion: apps/v1"), 'write "v1"'],
  "a misspelt pool beside its cluster": [bmctlFile().replace("kind: NodePool", "kind: NodePol"), 'write "NodePool"'],
  "a misspelt apiVersion": [
    bmctlFile().replaceAll("baremetal.cluster", "baremetal.clusters"),
    "baremetal.cluster.gke.io/v1",
  ],
  "a misspelt companion": [`${bmctlFile()}---\napiVersion: networking.gke.io/v1\nkind: BGPPear\n`, 'write "BGPPeer"'],
  "broken YAML": [bmctlFile().replace("  type:", "\ttype:"), "not valid YAML"],
  "a log line before JSON": [`Acquiring state lock.\n${JSON.stringify(planOf(OVERLAP))}`, "starts on line 2"],
  "the server's own record": ["apiVersion: onprem.cluster.gke.io/v1alpha1\nkind: OnPremUserCluster\n", "gkectl file"],
};

describe.each(Object.entries(UNREAD))("a file with %s", (_, [text, cause]) => {
  it.each(["site", "site/a.yaml site/b.yaml", "site/a.yaml --inventory site/b.yaml"])(
    "is named by check %s, and the rest is checked",
    async (paths) => {
      const { run } = folderWith({ "site/a.yaml": FAULTY, "site/b.yaml": text });
      const { status, stdout, stderr } = await run(`check ${paths} --format json`);
      const report = JSON.parse(stdout);
      expect(status).toBe(2);
      expect(stderr).toContain("--exclude");
      expect(report).toMatchObject({
        verdict: "incomplete",
        unread: [{ file: "site/b.yaml", cause: expect.stringContaining(cause) }],
      });
      expect(report.findings).toContainEqual(expect.objectContaining({ rule: "cidr-overlap", file: "site/a.yaml" }));
    },
  );

  it("can be passed over", async () => {
    const { run } = folderWith({ "site/a.yaml": FAULTY, "site/b.yaml": text });
    expect((await run("check site --exclude b.yaml")).status).toBe(1);
  });
});

it.each(["text", "json", "sarif", "junit", "markdown", "html", "github", "gitlab"])(
  "%s names every unread file and its cause",
  async (format) => {
    const broken = Object.fromEntries(
      [1, 2, 3, 4, 5, 6].map((index) => [`broken${index}.yaml`, UNREAD["broken YAML"][0]]),
    );
    const { status, stdout } = await folderWith({ "a.yaml": FAULTY, ...broken }).run(
      `check . --format ${format} --fail-on never`,
    );
    expect(status).toBe(2);
    for (const word of [...Object.keys(broken), "a tab as indentation", "--exclude"]) expect(stdout).toContain(word);
  },
);

it("a link that leads nowhere is named, in a folder and by itself", async () => {
  const { path, root } = folderWith({ "a.yaml": bmctlFile() });
  symlinkSync("gone.yaml", path("b.yaml"));
  for (const paths of [["."], ["a.yaml", "b.yaml"]])
    expect(await checkFiles(paths, { cwd: root, now: new Date(NOW) })).toMatchObject({
      verdict: "incomplete",
      unread: [{ file: "b.yaml", cause: "is a link that leads nowhere" }],
    });
});

it("there is no report, baseline or route when a part is unread that it needs", async () => {
  const { run, root } = folderWith({
    "bad/a.yaml": UNREAD["broken YAML"][0],
    "bad/b.yaml": UNREAD["a misspelt kind"][0],
    "good.yaml": FAULTY,
  });
  for (const line of ["check bad", "check . --write-baseline policy.json", "upgrade ."])
    expectRefusal(await run(line), "a.yaml", "b.yaml", "--exclude");
  await expect(checkFiles("bad", { cwd: root })).rejects.toThrow(InputError);
  expect(readInput(UNREAD["a misspelt pool beside its cluster"][0]).failure).toContain("NodePol");
});

it("a cluster whose new file is unread has not been destroyed", async () => {
  const { run } = folderWith({
    "old/a.yaml": bmctlFile(),
    "old/b.yaml": FAULTY,
    "new/a.yaml": UNREAD["broken YAML"][0],
    "new/b.yaml": FAULTY,
  });
  expect((await run("check new --previous old")).stdout).not.toContain("destroyed");
});

describe("what needs another tool first", () => {
  const SOURCES = [
    ["main.tf", 'resource "google_gkeonprem_vmware_cluster" "this" {}', "terraform plan"],
    ["cluster.yaml.j2", `{% if on %}\n${bmctlFile()}{% endif %}\n`, "render it"],
    ["install.sh", `cat > a.yaml <<END\n${bmctlFile()}END\n`, "the file that it writes"],
    ["create", "#!/bin/sh\ngcloud container vmware clusters create shop\n", "--format json"],
    ["index.ts", 'new gcp.gkeonprem.VMwareCluster("shop", args);', "pulumi preview"],
    ["Pulumi.yaml", "runtime: yaml\nresources:\n  shop:\n    type: gcp:gkeonprem:BareMetalCluster\n", "pulumi preview"],
  ];

  it.each(SOURCES)("%s is named with what to do, where there is nothing to check", async (file, text, advice) => {
    expectRefusal(await folderWith({ [`site/${file}`]: text }).run("check site"), `site/${file}`, advice);
  });

  it.each(SOURCES)("%s gets a note beside a cluster file", async (file, text) => {
    const { status, summary } = await folderWith({ [file]: text, "a.yaml": bmctlFile() }).check(".");
    expect([status, summary.notes]).toEqual([0, [expect.stringContaining(file)]]);
  });

  it("Terraform source gets none beside a plan", async () => {
    const { summary } = await folderWith({ "main.tf": SOURCES[0][1], "plan.json": planOf(OVERLAP) }).check(".");
    expect(String(summary.notes)).not.toContain("main.tf");
  });
});

describe("files as people have them", () => {
  const listed = {
    name: "projects/acme-fleet/locations/us-west1/bareMetalClusters/depot",
    networkConfig: {
      islandModeCidr: { podAddressCidrBlocks: ["10.96.0.0/16"], serviceAddressCidrBlocks: ["10.96.0.0/20"] },
    },
  };
  const asset = {
    name: `//gkeonprem.googleapis.com/${listed.name}`,
    assetType: "gkeonprem.googleapis.com/BareMetalCluster",
    resource: { data: listed },
  };
  const bucket = { name: "//storage.googleapis.com/logs", assetType: "storage.googleapis.com/Bucket" };

  it.each([
    [
      "a byte order mark before a later document",
      `${gkectlAdminFile()}---\n\ufeff${user.replace("192.168.0.0/16", "10.96.0.0/16")}`,
    ],
    ["gcloud's YAML", `---\n${stringify(listed)}---\n${stringify({ ...listed, name: `${listed.name}2` })}`],
    ["a list of assets", JSON.stringify([bucket, asset])],
    ["assets as YAML", `---\n${stringify(bucket)}---\n${stringify(asset)}`],
    ["an export of assets", [bucket, asset].map((one) => JSON.stringify(one)).join("\n")],
  ])("%s is read", async (_, text) => {
    expect((await folderWith({ "a.yaml": text, "ips.yaml": ipBlockFile() }).check(".")).verdicts).toContain(
      "mandatory cidr-overlap",
    );
  });

  it.each([
    ["antiAffinityGroups: { enabled: n }", ["mandatory anti-affinity"]],
    ["antiAffinityGroups: { enabled: True }", []],
    ["    bootDiskSizeGB: 1_024", []],
    ["    bootDiskSizeGB: 3_9", ["mandatory machine-size"]],
    ["    labels: { a: yes, b: 1.30, c: 12 }", []],
  ])("%s is read by YAML 1.1", async (line, verdicts) => {
    expect(
      (await folderWith({ "a.yaml": `${user}${line}\n`, "ips.yaml": ipBlockFile() }).check("a.yaml")).verdicts,
    ).toEqual(verdicts);
  });

  it.each(["patches: [{ path: parts/a.yaml }]", "patchesStrategicMerge: [parts/a.yaml]"])(
    "a file under `%s` is partial",
    async (patches) => {
      const { check } = folderWith({
        "kustomization.yaml": patches,
        "parts/a.yaml": bmctlFile({ type: "admin" }).replace(/ {2}storage:[^]*/, ""),
      });
      for (const path of [".", "parts/a.yaml"]) expect((await check(path)).verdicts).toEqual(["advisory not-checked"]);
    },
  );

  it("one placeholder for the project hides no conflict", async () => {
    const text = bmctlFile().replaceAll("acme-fleet", "$PROJECT").replace("10.40.1.22", "10.40.1.11");
    expect((await folderWith({ "a.yaml": text }).check("a.yaml")).verdicts).toContain("mandatory address-unique");
  });
});

describe("names", () => {
  it("two pools of one name block", async () => {
    const text = user + user.slice(user.indexOf("  - name: workers"));
    expect(
      (await folderWith({ "a.yaml": text, "ips.yaml": ipBlockFile([21, 22, 23, 24, 25, 26, 27]) }).check("a.yaml"))
        .verdicts,
    ).toEqual(["mandatory names"]);
  });

  it("a copy with the old name warns, and is no change of the original", async () => {
    const { check } = folderWith({
      "old/a.yaml": bmctlFile(),
      "new/a.yaml": bmctlFile(),
      "new/b.yaml": bmctlFile({ net: "10.40.2" }),
      "same/a.yaml": bmctlFile(),
      "same/b.yaml": bmctlFile(),
    });
    expect((await check("new --previous old")).verdicts).toEqual(["advisory names"]);
    expect((await check("same")).verdicts).toEqual([]);
  });

  it("admin clusters without a name have a baseline each", async () => {
    const nameless = (net: string) =>
      gkectlAdminFile({ net }).replace("name: vsphere-admin\n", "").replace("192.168.0.0/16", "10.96.0.0/16");
    const { run, check } = folderWith({
      "east/admin.yaml": nameless("10.20.1"),
      "west/admin.yaml": nameless("10.21.1"),
      ".git/HEAD": "",
    });
    await run("check east --write-baseline policy.json");
    expect((await check("admin.yaml --config ../policy.json", { cwd: "east" })).status).toBe(0);
    expect((await check("west --config policy.json")).status).toBe(1);
  });
});
