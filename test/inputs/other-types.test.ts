import { describe, expect, it } from "vitest";
import { UNKNOWN, type Resource } from "../../lib";
import { readModel } from "../../lib/model/read";
import { resourcesOf, sample } from "../../lib/testing";
import { fileSamples } from "../../lib/testing/file-samples";
import { withChanges } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";
import { folderWith } from "../cli/command";
import { exportOf, OVERLAP, planOf, secret, VALID } from "../cli/documents";
import { startPack } from "../pulumi/callbacks";
import { asFile, brief, checked, identities } from "./fixtures";

const declare = (type: string, props: Props, name = "one"): Resource => ({
  id: `urn:pulumi:test::fleet::${type}::${name}`,
  type,
  name,
  props,
});
const exported = (...resources: Resource[]) => checked(asFile(exportOf(resources))).findings;
const inPack = (...resources: Resource[]) => {
  const pack = startPack();
  for (const resource of resources) pack.arrive(resource);
  pack.finish(resources);
  return pack.violations.map(({ rule }) => rule).filter((rule) => rule !== "version-supported");
};

describe.each(["google", "google-beta"])("Pulumi's bridge to the provider %s", (bridge) => {
  const bridged = (resource: Resource) => {
    const name = `Gkeonprem${resource.type.split(":")[2].replace("VM", "Vm")}`;
    return declare(`${bridge}:index/g${name.slice(1)}:${name}`, resource.props, resource.name);
  };

  it("gives every type the findings of pulumi-gcp's", () => {
    const resources = resourcesOf({ ...VALID, ...OVERLAP });
    expect(resources.map(bridged).map((one) => readModel(one)?.kind)).toEqual(
      resources.map((one) => readModel(one)?.kind),
    );
    expect(identities(exported(...resources.map(bridged)))).toEqual(identities(exported(...resources)));
    expect(inPack(...resources.map(bridged))).toEqual(["cidr-overlap"]);
  });
});

it("reads a Terraform state that Pulumi Cloud keeps", () => {
  const [{ type, change }] = planOf(OVERLAP).resource_changes;
  expect(brief(exported(declare(`pulumi:terraform:${type}`, change.after)))).toContain(
    "cidr-overlap network_config[0].service_address_cidr_blocks[0]",
  );
});

describe("a Kubernetes object", () => {
  const CLUSTER = "kubernetes:baremetal.cluster.gke.io/v1:Cluster";
  const SERVICES = "spec.clusterNetwork.services.cidrBlocks";
  const object = (changes: Props = {}) => withChanges(fileSamples.bmctlCluster, changes);
  const pool = (address: string) =>
    declare("kubernetes:baremetal.cluster.gke.io/v1:NodePool", {
      metadata: { name: "workers", namespace: "cluster-metal-apps" },
      spec: { clusterName: "metal-apps", nodes: [{ address }, { address: "10.30.2.22" }] },
    });
  const plan = (type: string, change: Props) =>
    asFile({ format_version: "1.2", resource_changes: [{ address: `${type}.a`, type, name: "a", change }] });
  const blocking = (findings: ReturnType<typeof exported>) =>
    brief(findings.filter(({ level }) => level === "mandatory"));

  it("passes when it is valid, and is set against its pool", () => {
    expect(exported(declare(CLUSTER, object()), pool("10.30.2.21"))).toEqual([]);
    expect(inPack(declare(CLUSTER, object()), pool("10.30.2.21"))).toEqual([]);
    expect(inPack(declare(CLUSTER, object()), pool("10.30.2.11"))).toEqual(["address-unique"]);
  });

  it("is set against the only admin cluster of its stack", () => {
    const resources = [
      ...resourcesOf({ bareMetalAdminCluster: {} }),
      declare(CLUSTER, object({ "spec.loadBalancer.vips.controlPlaneVIP": "10.30.1.10" })),
    ];
    expect(exported(...resources).map(({ rule }) => rule)).toContain("address-conflict");
    expect(inPack(...resources)).toContain("address-conflict");
  });

  it("is judged in a secret, which stays hidden", () => {
    const findings = exported(
      declare(CLUSTER, { ...object(), spec: secret(object({ [SERVICES]: ["192.168.77.0/24"] }).spec) }),
    );
    expect(blocking(findings)).toEqual([`cidr-overlap ${SERVICES}[0]`]);
    expect(JSON.stringify(findings)).not.toContain("192.168.77");
  });

  it("names what is unknown", () => {
    const findings = exported(declare(CLUSTER, object({ [SERVICES]: UNKNOWN })), pool("10.30.2.21"));
    expect(findings).toMatchObject([
      { rule: "not-checked", message: expect.stringContaining("cidrBlocks is unknown until apply") },
    ]);
  });

  it("is judged in kubernetes_manifest, with its change", () => {
    const [before, after] = [object(), object({ "spec.clusterNetwork.pods.cidrBlocks": ["10.96.0.0/14"] })];
    const { findings } = checked(
      plan("kubernetes_manifest", { actions: ["update"], before: { manifest: before }, after: { manifest: after } }),
    );
    expect(blocking(findings)).toEqual([
      `cidr-overlap manifest.${SERVICES}[0]`,
      "immutable-fields manifest.spec.clusterNetwork.pods.cidrBlocks",
    ]);
  });

  it("of another kind is passed over, and one that cannot be read is named", () => {
    const created = (type: string, after: Props) => checked(plan(type, { actions: ["create"], after }));
    expect(
      created("kubernetes_manifest", { manifest: { apiVersion: "cluster.x-k8s.io/v1beta1", kind: "Cluster" } })
        .resources,
    ).toEqual([]);
    const yaml_body = "apiVersion: baremetal.cluster.gke.io/v1\nkind: Cluster\n";
    expect(brief(created("kubectl_manifest", { yaml_body }).findings)).toEqual(["not-checked"]);
  });

  it("is found in a folder", async () => {
    const { check } = folderWith({
      "stacks/a.json": exportOf([declare(CLUSTER, object({ [SERVICES]: ["192.168.0.0/24"] }))]),
    });
    expect((await check("stacks")).verdicts).toContain("mandatory cidr-overlap");
  });
});

it.each([
  "stores:tf:google_gkeonprem_vmware_cluster",
  "renamed:index/gkeonpremBareMetalCluster:GkeonpremBareMetalCluster",
  "kubernetes:baremetal.cluster.gke.io/v1:ClusterPatch",
  "kubernetes:baremetal.cluster.gke.io/v2:NodePool",
  "kubernetes:onprem.cluster.gke.io/v1alpha1:OnPremUserCluster",
])("%s is not checked, and says so", (type) => {
  expect(brief(exported(declare(type, { name: "a" })))).toEqual(["not-checked"]);
  expect(inPack(declare(type, { name: "a" }))).toEqual(["not-checked"]);
});

it.each([
  "acme:gkeonprem:Site",
  "google:index/gkeonpremVmwareClusterIamMember:GkeonpremVmwareClusterIamMember",
  "kubernetes:core/v1:Service",
])("%s is no cluster", (type) => expect(exported(declare(type, { name: "a" }))).toEqual([]));

describe("a change that is planned as an update", () => {
  const NATIVE = "google-native:gkeonprem/v1:VmwareCluster";
  const [pool] = resourcesOf({ vmwareNodePool: {} });
  const membership = (project: string, name: string) => ({
    adminClusterMembership: `projects/${project}/locations/global/memberships/${name}`,
  });
  const cluster = (changes: Props) =>
    declare(NATIVE, sample("vmwareCluster", { "networkConfig.vcenterNetwork": "a", ...changes }));
  const moved = (vmwareCluster: string) => ({ ...pool, props: { ...pool.props, vmwareCluster } });

  it.each([
    ["another cluster for a VMware pool", pool, moved("other"), true],
    [
      "the same cluster by its full path",
      pool,
      moved("projects/acme-fleet/locations/us-west1/vmwareClusters/vsphere-apps"),
      false,
    ],
    ["another admin cluster", cluster({}), cluster(membership("acme-fleet", "other")), true],
    ["another project's admin cluster", cluster({}), cluster(membership("acme-lab", "vsphere-admin")), true],
    [
      "the same admin cluster by its project's number",
      cluster({}),
      cluster(membership("1234", "vsphere-admin")),
      false,
    ],
    ["another vCenter network", cluster({}), cluster({ "networkConfig.vcenterNetwork": "b" }), true],
  ])("judges %s, in a preview and against an inventory", async (_, before, after, blocks) => {
    const [oldState, newState] = [before, after].map((one) => exportOf([one]).deployment.resources[0]);
    const { check } = folderWith({
      "preview.json": { steps: [{ op: "update", urn: after.id, oldState, newState }] },
      "before.json": exportOf([before]),
      "after.json": exportOf([after]),
    });
    for (const line of ["preview.json", "after.json --inventory before.json"])
      expect((await check(line)).verdicts.includes("mandatory immutable-fields"), line).toBe(blocks);
  });
});
