import { expect, it } from "vitest";
import { resourcesOf, sample } from "../../lib/testing";
import { knowing, under } from "../engine/support";
import {
  BGP,
  bundleOf,
  checked,
  cidrConfig,
  DOMAINS,
  FLAT,
  found,
  gateways,
  gkectl,
  METAL_ADMIN,
  metalCluster,
  metalObject,
  metalOn,
  nodePool,
  nodes,
  read,
  SEESAW,
  seesawAdmin,
  VSPHERE_ADMIN,
} from "./support";

const TAKEN = { "spec.loadBalancer.vips.controlPlaneVIP": "10.30.1.10" };
const SECOND = metalCluster("second", "hybrid", 5);
const metal = (...bmctlCluster) => resourcesOf({ bmctlCluster });
const across = (resources, config = {}) =>
  checked(resources, config)
    .findings.filter(({ rule }) => ["address-conflict", "version-skew", "not-checked"].includes(rule))
    .map(({ level, rule }) => `${level} ${rule}`);
const CONFLICT = ["mandatory address-conflict"];

it("assumes the only admin cluster, and says so", () => {
  expect(across(metal(METAL_ADMIN, TAKEN))).toEqual(CONFLICT);
  expect(checked(metal(METAL_ADMIN, {})).notes).toEqual([
    expect.stringMatching(/^Assumed that .*metal-admin.* manages .*metal-apps/),
  ]);
});

it("assumes none of another project", () => {
  const resources = metal({ ...METAL_ADMIN, "spec.gkeConnect.projectID": "other" }, TAKEN);
  expect(across(resources)).toEqual([]);
  expect(checked(resources).notes).toEqual([expect.stringMatching(/not in sight.*version-skew/)]);
});

it("only warns on a link assumed from the inventory, until the option states it", () => {
  const { fleet } = knowing(metal(METAL_ADMIN));
  expect(across(metal(TAKEN), { fleet })).toEqual(["advisory address-conflict"]);
  expect(across(metal(TAKEN), { fleet: { ...fleet, admins: { "metal-admin": ["metal-*"] } } })).toEqual(CONFLICT);
});

it("names the option where there are several, and follows it", () => {
  const resources = metal(METAL_ADMIN, SECOND, TAKEN);
  expect(checked(resources).findings.filter(({ rule }) => rule === "not-checked")).toMatchObject([
    { message: expect.stringContaining("admins") },
  ]);
  expect(across(resources, { fleet: { admins: { "metal-admin": ["*-apps"] } } })).toEqual(CONFLICT);
  expect(across(resources, { fleet: { admins: { second: ["*-apps"] } } })).toEqual([]);
});

it("takes the link from a listing", () => {
  const listed = read({ kind: "List", items: [metalObject(METAL_ADMIN), metalObject(TAKEN)] });
  expect(across([...listed, ...metal(SECOND)])).toEqual(CONFLICT);
});

it("makes each standalone cluster a site of its own", () => {
  const resources = metal(METAL_ADMIN, metalCluster("a", "standalone", 1), metalCluster("b", "standalone", 1));
  expect(across(resources)).toEqual([]);
  expect(checked(resources).notes).toEqual([]);
});

it("takes a hybrid cluster as a parent", () => {
  expect(across(metal(SECOND, {}))).toEqual([]);
  expect(across(metal({ ...SECOND, ...metalOn("1.34") }, {}))).toEqual(["mandatory version-skew"]);
  expect(
    across(resourcesOf({ bmctlCluster: { ...SECOND, ...metalOn("1.34") }, bareMetalCluster: under("second") })),
  ).toEqual(["mandatory version-skew"]);
});

it("blocks a provider's user cluster by a file's admin cluster, also from the inventory", () => {
  const admin = resourcesOf(gkectl({ ...VSPHERE_ADMIN, ...bundleOf("1.34") }));
  const user = resourcesOf({ vmwareCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.20.1.10" } });
  expect(across([...admin, ...user])).toEqual([...CONFLICT, "mandatory version-skew"]);
  expect(across(user, knowing(admin))).toEqual([...CONFLICT, "advisory version-skew"]);
});

it.each([
  ["a resource", resourcesOf({ bareMetalCluster: {} })],
  ["a kubectl listing", read({ kind: "List", items: [metalObject()] })],
  [
    "a gcloud listing",
    read([
      { ...sample("bareMetalCluster"), name: "projects/acme-fleet/locations/us-west1/bareMetalClusters/metal-apps" },
    ]),
  ],
])("does not set a file's cluster against itself as %s", (_, duplicate) => {
  expect(across([...metal(METAL_ADMIN, {}), ...duplicate])).toEqual([]);
});

it.each(
  Object.entries({
    "bmctl with BGP": {
      bmctlCluster: [
        { ...METAL_ADMIN, "spec.loadBalancer.nodePoolSpec.nodes": nodes("10.30.1.31") },
        {
          ...BGP,
          ...FLAT,
          "spec.proxy": { url: "http://proxy.example.com:3128", noProxy: "a, b" },
          beside: [nodePool(), gateways("10.30.2.5", "10.30.2.6"), cidrConfig("10.31.0.0/16")],
        },
      ],
    },
    "gkectl with Seesaw": { gkectlCluster: [seesawAdmin(), SEESAW] },
    "gkectl with topology domains": gkectl(DOMAINS),
  }),
)("finds nothing new in %s against its own inventory", (_, scenario) => {
  expect(found(scenario, knowing(resourcesOf(scenario)))).toEqual(found(scenario));
});

it("warns of a change against a file's own inventory entry", () => {
  expect(found(gkectl({ "network.podCIDR": "192.168.0.0/17" }), knowing(resourcesOf(gkectl())))).toContain(
    "advisory immutable-fields network.podCIDR",
  );
});
