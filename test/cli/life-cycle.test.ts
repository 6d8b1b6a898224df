import { describe, expect, it } from "vitest";
import { folderWith } from "./command";
import { changeOf, exportOf, planOf } from "./documents";

const APPS = { vmwareCluster: {} };
const ADDRESS = "google_gkeonprem_vmware_cluster.vsphere-apps";

const checked = (document: unknown) => folderWith({ "in.json": document }).check("in.json");
const joined = (...plans: { resource_changes: object[] }[]) => ({
  format_version: "1.2",
  resource_changes: plans.flatMap((plan) => plan.resource_changes),
});

describe("a rename", () => {
  it("is a replacement in a plan, with the moved block that avoids it", async () => {
    const created = planOf(APPS);
    created.resource_changes[0].address = `module.shop.${ADDRESS}`;
    const { status, findings } = await checked(joined(changeOf(["delete"], APPS), created));
    expect(status).toBe(1);
    expect(findings).toMatchObject([{ rule: "cluster-replacement", resource: `module.shop.${ADDRESS}` }]);
    expect(findings[0].message).toContain(`\`from = ${ADDRESS}\` and \`to = module.shop.${ADDRESS}\``);
  });

  it("is a replacement in a preview, with the alias that avoids it", async () => {
    const [oldState] = exportOf(APPS).deployment.resources;
    const newState = { ...oldState, urn: oldState.urn.replace(/vsphere-apps$/, "shop") };
    const steps = [
      { op: "create", urn: newState.urn, newState },
      { op: "delete", urn: oldState.urn, oldState },
    ];
    const { status, findings } = await checked({ steps });
    expect(status).toBe(1);
    expect(findings).toMatchObject([{ rule: "cluster-replacement", resource: newState.urn }]);
    expect(findings[0].message).toContain('aliases: [{ name: "vsphere-apps" }]');
  });
});

describe("a forgotten cluster", () => {
  it("is replaced when the plan creates it again", async () => {
    expect((await checked(changeOf(["forget", "create"], APPS, APPS))).verdicts).toEqual([
      "mandatory cluster-replacement",
    ]);
  });

  it("keeps its addresses", async () => {
    const { verdicts, summary } = await checked(
      joined(changeOf(["forget"], APPS), planOf({ vmwareCluster: { name: "shop" } })),
    );
    expect(verdicts).toContain("mandatory address-conflict");
    expect(summary.unjudged).toEqual([{ resource: ADDRESS, file: "in.json", reason: "forgotten" }]);
  });
});

describe("a deletion", () => {
  it("warns, and is counted", async () => {
    const { status, stdout } = await folderWith({ "in.json": changeOf(["delete"], APPS) }).run("check in.json");
    expect(status).toBe(0);
    expect(stdout).toContain("advisory cluster-deletion");
    expect(stdout).toContain(`Destroyed: ${ADDRESS} (in.json).`);
    expect(stdout).not.toContain("holds no gkeonprem");
  });

  it("blocks where Google refuses it", async () => {
    const annotations = { "baremetal.cluster.gke.io/prevent-deletion": "true" };
    expect(await checked(changeOf(["delete"], { bareMetalCluster: { annotations } }))).toMatchObject({
      status: 1,
      verdicts: ["advisory cluster-deletion", "mandatory deletion-protection"],
    });
  });
});

it("blocks an admin cluster's long name only where the input shows that it is new", async () => {
  const fleet = { vmwareAdminCluster: { name: "admin-of-the-northern-sites" } };
  expect((await checked(planOf(fleet))).verdicts).toContain("mandatory new-cluster");
  expect(await checked(exportOf(fleet))).toMatchObject({ status: 0, verdicts: ["advisory version-deprecations"] });
});

describe("an update", () => {
  const OLD_RELEASE = { onPremVersion: "1.28.900-gke.113" };
  const RESIZING = { "controlPlaneNode.autoResizeConfig": { enabled: true } };
  const OLDER = { onPremVersion: "1.34.900-gke.135" };

  it.each([
    [
      "a pool's version together with its display name",
      { vmwareNodePool: { ...OLDER, displayName: "Blue" } },
      { vmwareNodePool: { onPremVersion: "1.35.600-gke.141", displayName: "Green" } },
      { rule: "upgrade-path", level: "mandatory", message: expect.stringContaining("display_name") },
    ],
    [
      "Controlplane V2 on 1.28",
      { vmwareCluster: { ...OLD_RELEASE, enableControlPlaneV2: false } },
      { vmwareCluster: OLD_RELEASE },
      { rule: "immutable-fields", level: "mandatory", message: expect.stringContaining("exists from 1.29") },
    ],
    [
      "CPUs under automatic resizing",
      { vmwareCluster: RESIZING },
      { vmwareCluster: { ...RESIZING, "controlPlaneNode.cpus": 6 } },
      { rule: "immutable-fields", level: "advisory", doubtful: true },
    ],
    [
      "a cluster past the pool that runs its load balancer",
      { vmwareCluster: OLDER, vmwareNodePool: OLDER },
      { vmwareCluster: {}, vmwareNodePool: OLDER },
      { rule: "version-skew", level: "advisory", message: expect.stringContaining("load balancer") },
    ],
    [
      "a datastore to a storage policy",
      { vmwareCluster: { vcenter: { datastore: "ssd-2" } } },
      { vmwareCluster: { vcenter: { datastore: "ssd-2", storagePolicyName: "gold" } } },
      { rule: "vcenter", message: expect.stringMatching(/keeps the datastore from the state/) },
    ],
  ])("of %s is reported", async (_, before, after, finding) => {
    const { findings } = await checked(changeOf(["update"], before, after));
    expect(findings).toContainEqual(expect.objectContaining(finding));
  });
});
