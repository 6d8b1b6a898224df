import { describe, expect, it } from "vitest";
import { expectRefusal, folderWith } from "./command";
import { exportOf } from "./documents";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile, VERSION } from "./cluster-files";

const SITE = {
  "shop.yaml": bmctlFile(),
  "admin.yaml": gkectlAdminFile(),
  "user.yaml": gkectlUserFile(),
  "ips.yaml": ipBlockFile(),
};
const MOVED = bmctlFile({ pods: "172.16.0.0/16" });
const AGAINST_BASE = "fleet --previous base";

/** The site in `base`, and in `fleet` with these changes. `undefined` removes a file. */
function changed(changes = {}, base = {}) {
  const under = (folder: string, files: object) =>
    Object.entries(files).flatMap(([name, text]) => (text === undefined ? [] : [[`${folder}/${name}`, text]]));
  return folderWith(
    Object.fromEntries([...under("base", { ...SITE, ...base }), ...under("fleet", { ...SITE, ...changes })]),
  );
}

describe("--previous", () => {
  it("finds nothing in an unchanged folder", async () => {
    const { check } = changed();
    expect(await check(AGAINST_BASE)).toMatchObject({ status: 0, verdicts: [], summary: { resources: 5 } });
    expect((await check("fleet --previous fleet")).verdicts).toEqual([]);
  });

  it.each([
    ["shop.yaml", MOVED, "spec.clusterNetwork.pods.cidrBlocks"],
    ["user.yaml", gkectlUserFile().replace("192.168.0.0/16", "172.16.0.0/16"), "network.podCIDR"],
  ])("blocks a changed pod range in %s", async (file, text, path) => {
    const { check } = changed({ [file]: text });
    expect((await check("fleet")).status).toBe(0);
    for (const line of [AGAINST_BASE, `fleet/${file} --previous base/${file}`]) {
      const { status, findings } = await check(line);
      expect(status).toBe(1);
      expect(findings).toMatchObject([{ rule: "immutable-fields", file: `fleet/${file}`, path }]);
      expect(findings[0].message).toMatch(/192\.168\.0\.0\/16.*172\.16\.0\.0\/16/);
    }
  });

  it("takes the earlier file from standard input", async () => {
    const { check } = folderWith({ "shop.yaml": MOVED });
    expect((await check("shop.yaml --previous -", { input: bmctlFile() })).verdicts).toEqual([
      "mandatory immutable-fields",
    ]);
  });

  it("does not check the earlier folder where it lies inside the checked one", async () => {
    const { check } = folderWith({
      "shop.yaml": MOVED,
      "base/shop.yaml": bmctlFile(),
      "base/b.yaml": SITE["admin.yaml"],
    });
    expect(await check(". --previous base")).toMatchObject({
      verdicts: ["advisory cluster-deletion", "mandatory immutable-fields"],
      summary: { resources: 2 },
    });
  });

  it("takes a removed file for a deletion", async () => {
    const { findings } = await changed({ "shop.yaml": undefined }).check(AGAINST_BASE);
    expect(findings).toMatchObject([{ rule: "cluster-deletion", resource: "Cluster/cluster-shop/shop" }]);
  });

  it.each(["shop.yaml", "fleet/shop.yaml"])("takes no file under --exclude %s for a deletion", async (glob) => {
    expect((await changed().check(`${AGAINST_BASE} --exclude ${glob}`)).verdicts).toEqual([]);
  });

  it("follows a cluster into a renamed file", async () => {
    const renamed = (text: string) => changed({ "shop.yaml": undefined, "edge/store.yaml": text }).check(AGAINST_BASE);
    expect((await renamed(bmctlFile())).verdicts).toEqual([]);
    expect((await renamed(MOVED)).verdicts).toEqual(["mandatory immutable-fields"]);
  });

  it("passes a new cluster, and a base without any", async () => {
    const { check, write } = changed({ "depot.yaml": bmctlFile({ name: "depot" }) });
    write("first/README.md", "");
    expect((await check(AGAINST_BASE)).verdicts).toEqual([]);
    expect((await check("fleet --previous first")).verdicts).toEqual([]);
  });

  it("refuses a path that is not there", async () => {
    expectRefusal(await changed().run("check fleet --previous bsae"), "bsae: no such file");
  });

  it("passes an admin cluster's upgrade in a gkectl file, which a provider cannot make", async () => {
    const older = "1.35.0-gke.100";
    const { check, write } = changed({}, { "admin.yaml": gkectlAdminFile({ version: older }) });
    expect((await check(AGAINST_BASE)).verdicts).toEqual([]);
    expect((await check("base --previous fleet")).verdicts).toContain("mandatory upgrade-path");
    write("old.json", exportOf({ vmwareAdminCluster: { onPremVersion: older } }));
    write("new.json", exportOf({ vmwareAdminCluster: { onPremVersion: VERSION } }));
    expect((await check("new.json --previous old.json")).verdicts).toEqual(["mandatory upgrade-path"]);
  });

  it("keeps a baseline on the second day, when the file has moved, and blocks a new change", async () => {
    const faulty = bmctlFile({ pods: "10.96.0.0/16" });
    const first = changed({ "shop.yaml": faulty }, { "shop.yaml": faulty });
    expect((await first.run("check fleet --write-baseline policy.json")).status).toBe(0);

    const secondDay = async (text: string) => {
      const { check, write } = changed({ "shop.yaml": undefined, "edge/shop.yaml": text }, { "shop.yaml": faulty });
      write("policy.json", first.read("policy.json"));
      return check(`${AGAINST_BASE} --config policy.json`);
    };
    expect(await secondDay(`# Store 12\n${faulty}`)).toMatchObject({
      status: 0,
      summary: { waived: 1, unusedWaivers: [] },
    });
    expect((await secondDay(faulty.replace("VIP: 10.40.1.10\n", "VIP: 10.40.1.9\n"))).verdicts).toEqual([
      "advisory cidr-overlap",
      "mandatory immutable-fields",
    ]);
  });
});
