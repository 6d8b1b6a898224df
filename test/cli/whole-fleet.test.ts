import { describe, expect, it } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { formats } from "../../lib/report/formats";
import { sample } from "../../lib/testing";
import { expectRefusal, expectUnread, folderWith } from "./command";
import { CONTROL_PLANE_VIP, planOf } from "./documents";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "./cluster-files";

const METAL_ADMIN = bmctlFile({ name: "metal-admin", type: "admin", net: "10.30.1" });
const KUBECTL = {
  apiVersion: "v1",
  kind: "List",
  items: parseAllDocuments(METAL_ADMIN)
    .map((document) => document.toJS())
    .filter(({ kind }) => kind === "Cluster"),
};
const LISTED = sample("vmwareAdminCluster", {
  name: "projects/acme-fleet/locations/us-west1/vmwareAdminClusters/vsphere-admin",
  project: undefined,
  location: undefined,
});
const VMWARE = planOf({ vmwareCluster: { [CONTROL_PLANE_VIP]: "10.20.1.10" } });
const METAL = planOf({ bareMetalCluster: { [CONTROL_PLANE_VIP]: "10.30.1.10" } });

describe("an admin cluster that no provider made", () => {
  it.each([
    ["a gkectl file", "admin.yaml", gkectlAdminFile(), VMWARE],
    ["a bmctl file", "admin.yaml", METAL_ADMIN, METAL],
    ["kubectl's YAML", "admin.yaml", stringify(KUBECTL), METAL],
    ["kubectl's JSON", "admin.json", KUBECTL, METAL],
    ["gcloud's list", "admin.json", [LISTED], VMWARE],
    ["gcloud's description", "admin.json", LISTED, VMWARE],
    ["the REST API's list", "admin.json", { vmwareAdminClusters: [LISTED] }, VMWARE],
  ])("keeps its VIP from a plan as %s, alone or in a folder", async (_, name, content, plan) => {
    const { run, check } = folderWith({ [`site/${name}`]: content, "site/pools.json": [], "plan.json": plan });
    expect((await check("plan.json")).verdicts).not.toContain("mandatory address-conflict");
    for (const path of [`site/${name}`, "site"]) {
      expect(await run(`inventory ${path} --output inventory.json`)).toEqual({
        status: 0,
        stdout: "",
        stderr: "The inventory holds 1 resource.\n",
      });
      const direct = await check(`plan.json --inventory ${path}`);
      expect(direct.verdicts).toContain("mandatory address-conflict");
      expect(direct.summary.resources).toBe(1);
      expect((await check("plan.json --inventory inventory.json")).findings).toEqual(
        direct.findings.map((one) => ({
          ...one,
          message: one.message + (one.rule === "address-conflict" ? " Compared with the inventory of 2026-12-01." : ""),
        })),
      );
    }
  });

  it("is one cluster as a file and as a listing", async () => {
    const { check } = folderWith({ "admin.yaml": gkectlAdminFile(), "listed.json": [LISTED] });
    for (const line of [".", "admin.yaml --inventory listed.json"])
      expect((await check(line)).verdicts, line).not.toContain("mandatory address-conflict");
  });

  it("is refused in gkectl's v0 format, with the way out", async () => {
    const { run } = folderWith({ "admin.yaml": "admincluster:\n  podiprange: 192.168.0.0/16\n", "plan.json": VMWARE });
    for (const line of ["check admin.yaml", "inventory admin.yaml"])
      expectRefusal(await run(line), "admin.yaml: ", "v0 format");
    expectUnread(await run("check plan.json --inventory admin.yaml"), "admin.yaml", "v0 format");
  });
});

describe("a user cluster's file", () => {
  const files = {
    "user.yaml": gkectlUserFile({ version: "1.36.100-gke.144" }),
    "ips.yaml": ipBlockFile(),
    "admins/one.yaml": gkectlAdminFile(),
    "admins/two.yaml": gkectlAdminFile({ name: "lab-admin", net: "10.20.3" }),
    "policy.json": { fleet: { admins: { "vsphere-admin": ["app*"] } } },
  };

  it.each([
    ["", [], "is not in sight"],
    [" admins/one.yaml", ["mandatory version-skew"], "Assumed that"],
    [" --inventory admins/one.yaml", ["advisory version-skew"], "Assumed that"],
    [" admins", ["advisory not-checked"], undefined],
    [" --inventory admins --config policy.json", ["mandatory version-skew"], undefined],
  ])("finds its admin cluster in `check user.yaml%s`", async (more, expected, note) => {
    const { verdicts, summary } = await folderWith(files).check(`user.yaml${more}`);
    expect([...new Set(verdicts)]).toEqual(expected);
    expect(summary.notes).toEqual(note ? [expect.stringContaining(note)] : []);
  });
});

describe("the secrets of bmctl and gkectl files", () => {
  const SECRETS = /hunter2/;
  const secretive = (host: string) => ({
    "shop.yaml": bmctlFile({ pods: "10.96.0.0/16" }).replace(
      "  storage:",
      `  proxy:
    url: http://operator:hunter2@${host}:3128
  authentication:
    oidc:
      clientID: shop
      clientSecret: hunter2
      issuerURL: http://operator:hunter2@${host}
      proxy: http://operator:hunter2@${host}
  storage:`,
    ),
    "admin.yaml": `${gkectlAdminFile().replace("    fileRef:", "    password: hunter2\n    fileRef:")}proxy:
  url: operator:hunter2@${host}:3128
privateRegistry:
  address: operator:hunter2@${host}
  credentials:
    password: hunter2
`,
    // None of these parses, so that reading one as an input would stop the run.
    "keys/credential.yaml": "kind: CredentialFile\nitems: [hunter2\n",
    "keys/registry.json": '{"private_key": hunter2}',
    "keys/ssh.yaml": "key: [hunter2\n",
  });

  it("reach no report, inventory or baseline", async () => {
    const { run, read, write } = folderWith();
    for (const folder of ["fleet", "base"])
      for (const [name, text] of Object.entries(secretive(`${folder}.example.com`))) write(`${folder}/${name}`, text);
    const lines = Object.keys(formats).map((format) => `check fleet --previous base --format ${format}`);
    for (const line of [...lines, "inventory fleet", "check fleet --write-baseline baseline.json --verbose"]) {
      const { stdout, stderr } = await run(line);
      expect(stdout, line).toContain("shop");
      expect(stdout + stderr, line).not.toMatch(SECRETS);
    }
    expect(read("baseline.json")).not.toMatch(SECRETS);
  });

  it.each([
    'password: "hunter2',
    "password: hunter2: x",
    "password: *hunter2",
    "hunter2: 1\nhunter2: 2",
    "a: @hunter2",
  ])("are not quoted by the error for %j", async (line) => {
    const { run } = folderWith({ "admin.yaml": `${gkectlAdminFile()}${line}\n` });
    for (const command of ["check", "inventory"]) {
      const outcome = await run(`${command} admin.yaml`);
      expectRefusal(outcome, "(line ");
      expect(outcome.stderr).not.toMatch(SECRETS);
    }
  });
});
