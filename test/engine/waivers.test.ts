import { describe, expect, it } from "vitest";
import { runRule, sample, type Input } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";

const URN = "urn:pulumi:prod::fleet::gcp:gkeonprem/vMwareCluster:VMwareCluster::storefront";
const props = sample("vmwareCluster", { name: "shop", "autoRepairConfig.enabled": false });
const inPulumi = { id: URN, name: "storefront", stack: "prod", type: typeOf("vmwareCluster"), props };
const inTerraform = {
  id: 'module.site["a"].google_gkeonprem_vmware_cluster.this[0]',
  type: "google_gkeonprem_vmware_cluster",
  props: { name: "shop", project: "acme-fleet", location: "us-west1", auto_repair_config: [{ enabled: false }] },
};

function judge(waiver: object, input: Input = { resources: [inPulumi] }, rule = "auto-repair") {
  return runRule(rule, { ...input, options: { waivers: [{ reason: "Agreed.", ...waiver }] } }).findings;
}
const isWaived = (...args: Parameters<typeof judge>) => judge(...args)[0].waiver !== undefined;

describe("resource", () => {
  it.each(["storefront", "shop", URN, "store*", "sho?", "*"])("%s matches", (resource) =>
    expect(isWaived({ resource })).toBe(true),
  );
  it.each(["store", "front", "Shop", "shop?", ""])("%j is not the whole name", (resource) =>
    expect(isWaived({ resource })).toBe(false),
  );

  it("takes a Terraform address literally", () => {
    expect(isWaived({ resource: inTerraform.id }, { resources: [inTerraform] })).toBe(true);
    expect(isWaived({ resource: 'module.site["b"].*' }, { resources: [inTerraform] })).toBe(false);
  });

  it.each(["metal-admin", "metal-apps"])("%s waives a finding about both, which stays as an advisory", (resource) => {
    const fleet = {
      bareMetalAdminCluster: {},
      bareMetalCluster: { "loadBalancer.vipConfig.controlPlaneVip": "10.30.1.10" },
    };
    expect(judge({ resource }, fleet, "address-conflict")).toMatchObject([
      { level: "advisory", message: expect.stringMatching(/Waived: Agreed\.$/) },
    ]);
  });
});

it("expires after its last day, in UTC, and then says so", () => {
  const at = (now: string) => judge({ resource: "*", expires: "2026-12-31" }, { resources: [inPulumi], now })[0];
  expect(at("2026-12-31T23:59:59Z").message).toContain("Waived until 2026-12-31: Agreed.");
  expect(at("2027-01-01T00:00:00Z").waiver).toBeUndefined();
  expect(at("2026-12-31T23:00:00-02:00").message).toContain("Its waiver expired on 2026-12-31");
});

it("matches a stack by glob, and never an input without one", () => {
  expect(isWaived({ resource: "*", stack: "pr*" })).toBe(true);
  expect(isWaived({ resource: "*", stack: "dev" })).toBe(false);
  expect(isWaived({ resource: "*", stack: "*" }, { resources: [inTerraform] })).toBe(false);
});

it("narrows to one finding by a fingerprint that holds across tools", () => {
  const [{ fingerprint }] = runRule("auto-repair", { resources: [inPulumi] }).findings;
  expect(isWaived({ resource: "shop", finding: fingerprint }, { resources: [inTerraform] })).toBe(true);
  expect(isWaived({ resource: "shop", finding: "000000000000" })).toBe(false);
});

it.each([
  [{ reason: undefined }, "option waivers[0].reason is required"],
  [{ reason: " " }, "is not a reason"],
  [{ expires: "2026-02-30" }, "is not a date"],
  [{ expries: "2026-02-03" }, 'did you mean "expires"?'],
])("a waiver with %j waives nothing, and is reported", (fault, message) => {
  const findings = judge({ resource: "*", ...fault });
  expect(findings.map(({ waiver }) => waiver)).toEqual([undefined, undefined]);
  expect(findings[0].message).toContain(message);
});
