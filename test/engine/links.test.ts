import { describe, expect, it } from "vitest";
import { check, rules } from "../../lib";
import { resourcesOf, runRule, sample, TEST_CLOCK, testRule, unknown } from "../../lib/testing";

const membership = (name: string, project = "acme-fleet", location = "global") => ({
  adminClusterMembership: `projects/${project}/locations/${location}/memberships/${name}`,
});
const ADMIN_VIP = { "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.10" };
const TAKES_CONTROL_PLANE_NODE = { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.2.11" };

describe("a user cluster finds its admin cluster", () => {
  const fleet = (link: object) => ({ bareMetalAdminCluster: {}, bareMetalCluster: { ...ADMIN_VIP, ...link } });
  testRule(
    "address-conflict",
    {
      valid: [
        { name: "another admin cluster's name", ...fleet(membership("other")) },
        { name: "the same name in another project", ...fleet(membership("metal-admin", "acme-lab")) },
        { name: "an unknown membership", ...fleet({ adminClusterMembership: unknown }), notChecked: true },
        {
          name: "a project number that could be either of two projects",
          bareMetalAdminCluster: [{}, { project: "acme-lab" }],
          bareMetalCluster: { ...ADMIN_VIP, ...membership("metal-admin", "123456"), project: undefined },
          notChecked: true,
        },
      ],
      invalid: [
        { name: "by a global membership", ...fleet({}) },
        { name: "by a regional membership", ...fleet(membership("metal-admin", "acme-fleet", "us-west1")) },
        { name: "by a project number", ...fleet(membership("metal-admin", "123456")) },
        { name: "by a bare name", ...fleet({ adminClusterMembership: "metal-admin" }) },
        { name: "siblings whose admin cluster is in another stack", bareMetalCluster: [{ name: "a" }, { name: "b" }] },
        {
          name: "two sites that the option joins",
          ...fleet(membership("other")),
          fleet: { sites: [["other", "metal-admin"]] },
        },
        {
          name: "two sites joined through a third",
          ...fleet(membership("other")),
          fleet: {
            sites: [
              ["other", "hub"],
              ["hub", "metal-admin"],
            ],
          },
        },
      ],
    },
    it,
  );
});

describe("a pool finds its cluster", () => {
  const fleet = (bareMetalCluster: unknown) => ({
    bareMetalCluster: {},
    bareMetalNodePool: { ...TAKES_CONTROL_PLANE_NODE, bareMetalCluster },
  });
  const nativePool = {
    ...sample("bareMetalNodePool", TAKES_CONTROL_PLANE_NODE),
    bareMetalClusterId: "metal-apps",
    bareMetalCluster: undefined,
  };
  testRule(
    "address-unique",
    {
      valid: [
        { name: "a cluster in another stack", ...fleet("elsewhere") },
        {
          name: "a full path into another project",
          ...fleet("projects/acme-lab/locations/us-west1/bareMetalClusters/metal-apps"),
        },
        { name: "an unknown cluster", ...fleet(unknown), notChecked: true },
        {
          name: "pools of one name on two clusters",
          bareMetalNodePool: [{ bareMetalCluster: "a" }, { bareMetalCluster: "b" }],
        },
      ],
      invalid: [
        { name: "by a bare name", ...fleet("metal-apps") },
        { name: "by a full path", ...fleet("projects/acme-fleet/locations/us-west1/bareMetalClusters/metal-apps") },
        {
          name: "across providers",
          bareMetalCluster: {},
          resources: [{ type: "google-native:gkeonprem/v1:BareMetalNodePool", props: nativePool }],
        },
        { name: "two pools of a cluster in another stack", bareMetalNodePool: [{ name: "a" }, { name: "b" }] },
      ],
    },
    it,
  );
});

it("never expands a range: a /8 pool over another cluster's nodes is one finding", () => {
  const bareMetalCluster = { "loadBalancer.metalLbConfig.addressPools.0.addresses": ["10.0.0.0/8"] };
  expect(runRule("address-conflict", { bareMetalAdminCluster: {}, bareMetalCluster }).findings).toHaveLength(1);
});

it("counts a malformed value as not checked only when its syntax rule is off", () => {
  const resources = resourcesOf({ vmwareCluster: { "networkConfig.podAddressCidrBlocks": ["192.168/16"] } });
  const found = (config = {}) =>
    check(rules, resources, { config, now: new Date(TEST_CLOCK) }).findings.map(({ rule }) => rule);
  expect(found()).toEqual(["cidr-syntax"]);
  expect(found({ "cidr-syntax": "disabled" })).toEqual(["not-checked"]);
});
