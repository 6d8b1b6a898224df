import { describe, expect, it } from "vitest";
import { metal, VIP } from "../engine/support";
import { expectRefusal, folderWith } from "./command";
import { exportOf, planOf } from "./documents";

// The clock stands on 2026-12-01, so 180 days end on 2027-05-30.

const LIMITS = { fleet: { teamWaivers: { rules: ["anti-affinity", "address-*", "version-skew"], maxDays: 180 } } };
const STORE = { vmwareCluster: { name: "store-7", "antiAffinityGroups.aagConfigDisabled": true } };
const WAIVER = {
  rule: "anti-affinity",
  resource: "store-7",
  reason: "This store has two hosts.",
  expires: "2027-03-31",
};

function previewOf(scenario: object, waivers?: unknown, stack = "test") {
  const steps = exportOf(scenario).deployment.resources.map((state) => {
    const urn = state.urn.replace(":test:", `:${stack}:`);
    return { op: "create", urn, newState: { ...state, urn } };
  });
  return {
    steps,
    config:
      waivers === undefined
        ? {}
        : { "gkeonprem-policy:waivers": typeof waivers === "string" ? waivers : JSON.stringify(waivers) },
  };
}

async function findingUnder(waivers: unknown, config: object = LIMITS) {
  const { findings } = await folderWith({ "in.json": previewOf(STORE, waivers), "c.json": config }).check(
    "in.json --config c.json",
  );
  return findings[0];
}

describe("a waiver in a stack's config", () => {
  it.each([
    ["as it is", {}],
    ["on the last day", { expires: "2027-05-30" }],
    ["with a date that Pulumi made a time of", { expires: "2027-03-31T00:00:00Z" }],
    ["with a date that a newer Pulumi made a time of", { expires: "2027-03-31 00:00:00 +0000 UTC" }],
    ["with a glob and an owner", { resource: "store-*", owner: "retail" }],
  ])("waives %s, and is marked as the team's", async (_, more) => {
    expect(await findingUnder([{ ...WAIVER, ...more }])).toMatchObject({
      level: "advisory",
      waiver: { team: true },
      message: expect.stringContaining("Waived by the team until 2027"),
    });
  });

  it.each<[string, unknown, object?]>([
    ["teams may not waive anti-affinity", [WAIVER], {}],
    ["teams may not waive anti-affinity", [WAIVER], { fleet: { teamWaivers: { rules: ["names"] } } }],
    ["within 180 days, by 2027-05-30", [{ ...WAIVER, expires: "2027-05-31" }]],
    ["within 180 days", [{ ...WAIVER, expires: undefined }]],
    ["team's waiver expired on 2026-11-30", [{ ...WAIVER, expires: "2026-11-30" }]],
    ["gives no reason", [{ ...WAIVER, reason: "..." }]],
    ["gives no reason", [{ ...WAIVER, reason: undefined }]],
    ["is not a day", [{ ...WAIVER, expires: "soon" }]],
    ['"until" is no part of a waiver', [{ ...WAIVER, until: "2027-01-01" }]],
    ['no rule, though "anti-affinity" is', [{ ...WAIVER, rule: "antiaffinity" }]],
    ['has no "resource"', [{ ...WAIVER, resource: undefined }]],
    ["not a map", ["anti-affinity"]],
    ["not a plain list", WAIVER],
    ["holds a secret", "[secret]"],
    ["holds a secret", [{ ...WAIVER, reason: "[secret]" }]],
    ["a reason with a comma needs quotes", [{ ...WAIVER, "no DRS": null }]],
  ])("waives nothing where the finding says: %s", async (why, waivers, config) => {
    const finding = await findingUnder(waivers, config);
    expect([finding.level, finding.waiver, finding.message]).toEqual([
      "mandatory",
      undefined,
      expect.stringContaining(why),
    ]);
  });

  it("stays in force beside a malformed one, and says nothing on another resource's finding", async () => {
    expect((await findingUnder([7, WAIVER])).waiver).toBeDefined();
    expect((await findingUnder([{ ...WAIVER, resource: "store-8", reason: "" }])).message).not.toContain("team");
    expect((await findingUnder([{ ...WAIVER, rule: "cidr-privat" }])).message).not.toContain("team");
  });

  it("needs no end where the config sets no limit", async () => {
    const config = { fleet: { teamWaivers: { rules: ["*"] } } };
    expect((await findingUnder([{ ...WAIVER, expires: undefined }], config)).waiver).toBeDefined();
  });
});

describe("a team's waiver reaches only its own stack", () => {
  const all = (rule: string, resource = "*") => [{ ...WAIVER, rule, resource }];
  const levels = async (ours: object, theirs: object, line = "a.json b.json") =>
    (await folderWith({ "a.json": ours, "b.json": theirs, "c.json": LIMITS }).check(`${line} --config c.json`))
      .findings;
  const [shop, rival] = [metal("shop", 1), metal("rival", 2, { [VIP]: "10.40.1.10" })];

  it("and not the same fault in another", async () => {
    const other = {
      vmwareCluster: {
        ...STORE.vmwareCluster,
        name: "store-8",
        adminClusterMembership: "projects/p/locations/global/memberships/b",
      },
    };
    const findings = await levels(previewOf(STORE, all("anti-affinity"), "a"), previewOf(other, undefined, "b"));
    expect(findings.filter(({ rule }) => rule === "anti-affinity").map(({ level }) => level)).toEqual([
      "advisory",
      "mandatory",
    ]);
  });

  it.each(["a.json b.json", "b.json a.json", "a.json --inventory b.json"])(
    "and no clash with another, in `check %s`",
    async (line) => {
      const ours = previewOf({ bareMetalCluster: rival }, all("address-conflict"), "a");
      expect(await levels(ours, previewOf({ bareMetalCluster: shop }, undefined, "b"), line)).toMatchObject([
        { level: "mandatory" },
      ]);
    },
  );

  it("but a clash within it", async () => {
    const ours = previewOf({ bareMetalCluster: [shop, rival] }, all("address-conflict"));
    expect(await levels(ours, {}, "a.json")).toMatchObject([{ waiver: { team: true } }]);
  });

  it.each([
    ["metal-apps", "advisory"],
    ["metal-admin", "mandatory"],
  ])("so that a skew waived for %s is %s", async (resource, level) => {
    const admin = previewOf({ bareMetalAdminCluster: { bareMetalVersion: "1.34.900" } }, undefined, "b");
    expect(await levels(previewOf({ bareMetalCluster: {} }, all("version-skew", resource), "a"), admin)).toMatchObject([
      { level },
    ]);
  });
});

describe("--team-waivers", () => {
  const LINE = "{ rule: anti-affinity, resource: store-7, reason: This store has two hosts., expires: 2027-03-31 }";
  const run = (list: unknown, flags = " --config c.json") =>
    folderWith({ "plan.json": planOf(STORE), "c.json": LIMITS, "w.yaml": list }).run(
      `check plan.json --team-waivers w.yaml${flags}`,
    );

  it.each([`- ${LINE}\n`, JSON.stringify([WAIVER]), `config:\n  gkeonprem-policy:waivers:\n    - ${LINE}\n`])(
    "reads %j",
    async (list) => {
      const { status, stdout } = await run(list);
      expect([status, stdout]).toEqual([0, expect.stringContaining("1 finding is waived, by the team")]);
    },
  );

  it("keeps to the same limits, and names a waiver that is of no use", async () => {
    expect((await run(`- ${LINE}\n`, "")).stdout).toContain("waives nothing: teams may not waive anti-affinity");
    expect((await run(`- ${LINE.replace("-7", "-9")}\n`)).stdout).toContain('for "store-9" matches no finding');
    expect((await run("# None today.\n")).stdout).not.toContain("team's waiver");
  });

  it("refuses a file that is no YAML", async () => {
    expectRefusal(await run("- { rule: a\n"), "w.yaml", "line");
  });
});

it("a stack's config file, given by the flag, waives nothing in another stack", async () => {
  const file = { config: { "gkeonprem-policy:waivers": [WAIVER] } };
  const { check } = folderWith({
    "in.json": previewOf(STORE, undefined, "prod"),
    "c.json": LIMITS,
    "Pulumi.prod.yaml": JSON.stringify(file),
    "Pulumi.edge.yaml": JSON.stringify(file),
  });
  const statusWith = async (name: string) => (await check(`in.json --config c.json --team-waivers ${name}`)).status;
  expect([await statusWith("Pulumi.prod.yaml"), await statusWith("Pulumi.edge.yaml")]).toEqual([0, 1]);
});
