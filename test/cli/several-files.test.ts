import { describe, expect, it } from "vitest";
import { resourcesOf } from "../../lib/testing";
import { folderWith } from "./command";
import { changeOf, exportOf, OVERLAP, planOf } from "./documents";

const bothOrders = ["a.json b.json", "b.json a.json"];

describe.each(bothOrders)("check %s", (line) => {
  it("keeps two pools of one name apart while their clusters are unknown", async () => {
    const pool = (changes: object) => {
      const plan = planOf({ vmwareNodePool: { vmwareCluster: undefined, ...changes } });
      Object.assign(plan.resource_changes[0].change, { after_unknown: { vmware_cluster: true } });
      return plan;
    };
    const { check } = folderWith({ "a.json": pool({ "config.memoryMb": 64 }), "b.json": pool({}) });
    const { summary, findings } = await check(line);
    expect(summary).toMatchObject({ resources: 2, unjudged: [] });
    expect(findings.filter(({ rule }) => rule === "machine-size")).toMatchObject([{ file: "a.json" }]);
  });

  it("tells stacks that name no project apart by their ids, also in an inventory", async () => {
    const stack = (project: string, changes: object) => {
      const adminClusterMembership = `projects/${project}/locations/global/memberships/vsphere-admin`;
      const exported = exportOf({
        vmwareCluster: { project: undefined, adminClusterMembership, ...changes },
        vmwareNodePool: { project: undefined },
      });
      const cluster = `projects/${project}/locations/us-west1/vmwareClusters/vsphere-apps`;
      exported.deployment.resources.forEach((one, index) => {
        const id = index === 0 ? cluster : `${cluster}/vmwareNodePools/vsphere-workers`;
        Object.assign(one, { id, urn: one.urn.replace(/^urn:pulumi:[^:]*/, `urn:pulumi:${project}`) });
      });
      return exported;
    };
    const { check, run } = folderWith({ "a.json": stack("east", OVERLAP.vmwareCluster), "b.json": stack("west", {}) });
    expect(await check(line)).toMatchObject({ verdicts: ["mandatory cidr-overlap"], summary: { resources: 4 } });
    expect(JSON.parse((await run(`inventory ${line}`)).stdout).resources).toHaveLength(4);
  });

  it("counts a pool against the cluster of its own stack, where two stacks use the same names", async () => {
    const synthesized = (replicas: number, hosts: number[]) => {
      const ips = hosts.map((host) => ({ ip: `10.20.2.${host}`, hostname: `worker-${host}` }));
      const { resource_changes } = planOf({
        vmwareCluster: {
          project: undefined,
          adminClusterMembership: "${var.admin}",
          "networkConfig.staticIpConfig.ipBlocks.0.ips": ips,
        },
        vmwareNodePool: { project: undefined, "config.replicas": replicas },
      });
      const blocks = resource_changes.map(({ type, name, change }) => [type, { [name]: change.after }]);
      return { resource: Object.fromEntries(blocks) };
    };
    const { check } = folderWith({
      "a.json": synthesized(3, [21, 22, 23, 24]),
      "b.json": synthesized(6, [21, 22, 23, 24, 25, 26, 27]),
    });
    expect(await check(line)).toMatchObject({ status: 0, summary: { resources: 4, mandatory: 0 } });
  });

  it("judges a cluster that one plan imports and another forgets", async () => {
    const imported = changeOf(["no-op"], OVERLAP, OVERLAP);
    Object.assign(imported.resource_changes[0].change, { importing: { id: "vsphere-apps" } });
    const { check } = folderWith({ "a.json": imported, "b.json": changeOf(["forget"], OVERLAP) });
    expect(await check(line)).toMatchObject({
      verdicts: ["mandatory cidr-overlap"],
      summary: { resources: 1, unjudged: [{ file: "b.json", reason: "forgotten" }] },
    });
  });

  it("lets a plan supersede a state, and names what it superseded", async () => {
    const { check, run } = folderWith({ "a.json": exportOf({ vmwareCluster: {} }), "b.json": planOf(OVERLAP) });
    const [{ id }] = resourcesOf(OVERLAP);
    const by = { resource: "google_gkeonprem_vmware_cluster.vsphere-apps", file: "b.json" };
    expect(await check(line)).toMatchObject({
      verdicts: ["mandatory cidr-overlap"],
      summary: { resources: 1, unjudged: [{ resource: id, file: "a.json", reason: "superseded", by }] },
    });
    expect((await run(`check ${line}`)).stdout).toContain(`Superseded: ${id} (a.json), by ${by.resource} (b.json).`);
  });
});

it("only warns of a pool whose cluster may be another stack's namesake in its own region", async () => {
  const { check } = folderWith({ "in.json": planOf({ vmwareCluster: {}, vmwareNodePool: { location: "us-east4" } }) });
  const { status, verdicts } = await check("in.json");
  expect(status).toBe(0);
  expect(verdicts).toContain("advisory references");
});
