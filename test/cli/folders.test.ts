import { symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectRefusal, expectUnread, folderWith } from "./command";
import { exportOf, OVERLAP, planOf } from "./documents";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "./cluster-files";

const GOOD = bmctlFile();
const BAD = bmctlFile({ name: "depot", pods: "10.96.0.0/16" });
const PATCH = `apiVersion: baremetal.cluster.gke.io/v1
kind: Cluster
metadata:
  name: shop
  namespace: cluster-shop
spec:
  anthosBareMetalVersion: 1.36.100-gke.144
`;

describe("a folder", () => {
  it("is searched at any depth for every kind of input", async () => {
    const { check } = folderWith({
      "fleet/a/b/depot.YML": BAD,
      "fleet/.ci/plan.json": planOf(OVERLAP),
      "fleet/stack.json": exportOf({ bareMetalAdminCluster: {} }),
      "fleet/admin.yaml": gkectlAdminFile(),
    });
    const { status, findings, summary } = await check("fleet");
    expect([status, summary.resources]).toEqual([1, 5]);
    expect(findings.map(({ file, rule }) => `${file} ${rule}`).sort()).toEqual([
      "fleet/.ci/plan.json cidr-overlap",
      "fleet/a/b/depot.YML cidr-overlap",
    ]);
  });

  it.each([
    ["package.json", { name: "fleet" }],
    ["tsconfig.json", '{ // a comment\n "strict": true }'],
    ["list.json", "[]"],
    ["policy.json", { "cidr-overlap": "advisory" }],
    ["chart/deployment.yaml", "kind: Deployment\n{{- if .Values.on }}\nspec: [\n"],
    ["capi.yaml", "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nspec: {}\n"],
    ["comment.yaml", "# kind: UserCluster\na: []\n"],
    ["events.json", '{"a":1}\n{"a":2}\n'],
    ["manifest.json", { format_version: "2.0", steps: [] }],
    ["vars.yaml", "bundlePath: /opt/bundle\nloadBalancer: metallb\n"],
    ["ansible.yaml", "admincluster: east\nbundlepath: /opt/bundle\n"],
    ["notes.txt", `Write this\nin a file\n${BAD}`],
    ["kustomization.yaml", "patches:\n  - target:\n      kind: UserCluster\n    path: a.yaml\n"],
    ["playbook.yaml", "- hosts: all\n  vars:\n    apiVersion: baremetal.cluster.gke.io/v1\n"],
    ["values.yaml", "usercluster:\n  enabled: true\n"],
    ["notes.md", BAD],
    [".git/depot.yaml", BAD],
    ["site/.terraform/modules/depot.yaml", BAD],
    ["site/node_modules/depot.yaml", BAD],
  ])("passes over %s in silence", async (name, content) => {
    const { status, summary } = await folderWith({ "shop.yaml": GOOD, [name]: content }).check(".");
    expect({ status, ...summary }).toMatchObject({ status: 0, resources: 2, advisory: 0, notes: [] });
  });

  it.each(["json", "sarif"])("passes over its own inventory, baseline and %s report", async (format) => {
    const { run } = folderWith({ "depot.yaml": BAD, "plan.json": planOf(OVERLAP), "admin.yaml": gkectlAdminFile() });
    const first = await run("check .");
    await run("inventory . --output inventory.json");
    for (const _ of ["writes", "replaces"])
      expect((await run(`check . --format ${format} --output report.json`)).status, _).toBe(1);
    await run("check . --write-baseline policy.json");
    expect(await run("check .")).toEqual(first);
  });

  it.each(["old", "old/", "old/**", "./fleet/old", "fleet/old/**", "**/old/*.yaml", "dep*.yaml", "x --exclude old"])(
    "leaves out what --exclude %s names",
    async (glob) => {
      const { check } = folderWith({ "fleet/shop.yaml": GOOD, "fleet/old/depot.yaml": BAD });
      expect(await check(`fleet --exclude ${glob}`)).toMatchObject({ status: 0, summary: { resources: 2 } });
    },
  );

  it("checks a file that is named, whatever --exclude says", async () => {
    const { check } = folderWith({ "depot.yaml": BAD });
    expect((await check("depot.yaml --exclude *.yaml")).verdicts).toEqual(["mandatory cidr-overlap"]);
  });

  it.each([
    ["a bmctl file", GOOD.replace("  type:", "     type: ["), "is not valid YAML (line "],
    ["a gkectl file", `${gkectlAdminFile()}name: again\n`, "duplicate key (line 50)"],
    ["text from a web page", gkectlAdminFile().replace(": v1", ":\u00a0v1"), "(line 1: a no-break space)"],
    ["a template", `{% for site in sites %}\n${GOOD}{% endfor %}\n`, "rendered file"],
    ["a plan", JSON.stringify(planOf(OVERLAP)).slice(0, 200), "JSON"],
  ])("is incomplete with %s that does not parse", async (_, content, words) => {
    const { run } = folderWith({ "fleet/shop.yaml": GOOD, "fleet/broken.yaml": content });
    expectUnread(await run("check fleet"), "fleet/broken.yaml", words);
    expect((await run("check fleet --exclude broken.yaml")).status).toBe(0);
  });

  it.each(["check", "inventory"])("is refused by %s when it holds nothing to check", async (command) => {
    const { run } = folderWith({ "shop.yaml": GOOD, "docs/site.yaml": "title: Fleet\n", "all/shop.yaml": GOOD });
    expectRefusal(await folderWith().run(`${command} .`), "nothing to check");
    expectRefusal(await run(`${command} shop.yaml docs`), "docs: ", "nothing to check");
    expectRefusal(await run(`${command} all --exclude *.yaml`), "all: ", "nothing to check");
  });

  it("follows symbolic links, counts a file once, and survives a loop", async () => {
    const { check, path } = folderWith({ "fleet/shop.yaml": GOOD, "elsewhere/depot.yaml": BAD });
    symlinkSync("shop.yaml", path("fleet/current.yaml"));
    symlinkSync("../elsewhere", path("fleet/more"));
    symlinkSync(".", path("fleet/loop"));
    symlinkSync("fleet", path("link"));
    for (const paths of ["fleet", "link", "fleet fleet/shop.yaml elsewhere"])
      expect(await check(paths), paths).toMatchObject({
        verdicts: ["mandatory cidr-overlap"],
        summary: { resources: 4, notes: [] },
      });
  });

  it.each(["a.yaml", "z.yaml"])("judges both declarations of a cluster, with the faulty one in %s", async (file) => {
    const { check } = folderWith({ "m.yaml": GOOD, [file]: bmctlFile({ pods: "10.96.0.0/16" }) });
    const { findings, summary } = await check(".");
    expect(findings).toMatchObject([{ rule: "cidr-overlap", level: "mandatory", file }, { rule: "names" }]);
    expect(summary.resources).toBe(4);
  });

  it.each(["a.yaml", "z.yaml"])("gives not-checked to a patch in %s, and judges its base", async (file) => {
    const { check } = folderWith({ "m.yaml": bmctlFile({ pods: "10.96.0.0/16" }), [file]: PATCH });
    const { findings } = await check(".");
    expect(findings.map((one) => `${one.rule} ${one.file}`).sort()).toEqual([
      "cidr-overlap m.yaml",
      `not-checked ${file}`,
    ]);
  });

  it("does not overwrite a file that it read", async () => {
    const { run } = folderWith({ "user.yaml": gkectlUserFile(), "ips.yaml": ipBlockFile() });
    for (const command of ["check", "inventory"])
      for (const file of ["user.yaml", "ips.yaml"])
        expectRefusal(await run(`${command} . --output ${file}`), `${file}: is an input`);
  });
});

describe("an IP block file", () => {
  const checkWith = (blockFile: string, files = {}) =>
    folderWith({
      "site/admin.yaml": gkectlAdminFile(),
      "site/user.yaml": gkectlUserFile({ blockFile }),
      ...files,
    }).check("site");
  const TOO_FEW = ipBlockFile([21, 22]);

  it("passes with enough addresses", async () => {
    expect((await checkWith("ips.yaml", { "site/ips.yaml": ipBlockFile() })).verdicts).toEqual([]);
  });

  it.each([
    ["ips.yaml", "site/ips.yaml"],
    ["../net/ips.yaml", "net/ips.yaml"],
  ])("is found at %s from the cluster's file", async (written, file) => {
    expect((await checkWith(written, { [file]: TOO_FEW })).verdicts).toEqual(["mandatory static-ip-capacity"]);
  });

  it.each(["/home/operator/site/ips.yaml", "C:\\gke\\ips.yaml"])("is found beside it for %s", async (written) => {
    const { verdicts, summary } = await checkWith(written, { "site/ips.yaml": TOO_FEW });
    expect(verdicts).toEqual(["mandatory static-ip-capacity"]);
    expect(summary.notes).toContainEqual(expect.stringContaining("site/user.yaml was read with site/ips.yaml"));
  });

  it("leaves its addresses unknown when it is missing", async () => {
    const { status, verdicts, summary } = await checkWith("ips.yaml");
    expect([status, ...new Set(verdicts)]).toEqual([0, "advisory not-checked"]);
    expect(summary.notes).toContainEqual(expect.stringContaining('"ips.yaml", which was not found'));
  });

  it("is named when it does not parse", async () => {
    const { run } = folderWith({ "user.yaml": gkectlUserFile(), "ips.yaml": "blocks:\n\t- ips: []\n" });
    expectRefusal(await run("check user.yaml"), "ips.yaml: is not valid YAML (line 2");
  });

  it("may be among the files that a shell's glob gives", async () => {
    const { check } = folderWith({ "user.yaml": gkectlUserFile(), "ips.yaml": TOO_FEW });
    expect((await check("ips.yaml user.yaml")).verdicts).toEqual(["mandatory static-ip-capacity"]);
  });
});

it.each([
  ["Cluster", "cluster", GOOD],
  ["NodePool", "Nodepool", GOOD],
  ["AdminCluster", "adminCluster", gkectlAdminFile()],
])("names the kind %s written as %s, which would go unchecked", async (kind, typed, text) => {
  const { run } = folderWith({ "good.yaml": GOOD, "typo.yaml": text.replace(`kind: ${kind}`, `kind: ${typed}`) });
  expectUnread(await run("check ."), "typo.yaml", `has the kind "${typed}"; write "${kind}"`);
});

it.each(["old.yaml", "."])("refuses gkectl's v0 format by name in %s", async (path) => {
  const old = "bundlepath: /var/lib/gke/bundle.tgz\nadmincluster:\n  podiprange: 192.168.0.0/16\n";
  expectRefusal(await folderWith({ "old.yaml": old }).run(`check ${path}`), "old.yaml: ", "v0 format");
});
