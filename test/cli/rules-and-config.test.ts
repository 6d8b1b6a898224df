import { describe, expect, it } from "vitest";
import { PROFILES } from "../../lib/config/config";
import { ruleById, rules } from "../../policies";
import { expectRefusal, folderWith } from "./command";
import { NO_REPAIR, OVERLAP, planOf } from "./documents";

describe("rules", () => {
  it("lists every rule with its level and summary", async () => {
    const { status, stdout } = await folderWith().run("rules");
    const rows = stdout.split("\n").filter((line) => line.startsWith("  "));
    expect(status).toBe(0);
    expect(rows.map((row) => row.trim().split(/ {2,}/))).toEqual(
      rules.map(({ id, level, summary }) => [id, level, summary]),
    );
  });

  it("explains a rule with its reason, fix, options and sources", async () => {
    const { summary, why, fix, sources } = ruleById("fleet");
    const { status, stdout } = await folderWith().run("rules fleet");
    expect(status).toBe(0);
    for (const text of [summary, why, fix, ...sources, "waivers:"]) expect(stdout).toContain(text);
    expect(stdout).toMatch(/maxAgeDays: .* Default: 30/);
  });

  it("names the nearest rule to a misspelt one", async () => {
    expectRefusal(await folderWith().run("rules cidr-overlapp"), '"cidr-overlapp"', 'did you mean "cidr-overlap"?');
  });
});

describe("config", () => {
  it("prints the production profile by default, which pins no level", async () => {
    const { status, stdout } = await folderWith().run("config");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({});
  });

  it.each(PROFILES)("prints a valid config that gives the verdicts of the %s profile", async (profile) => {
    const faults = {
      ...OVERLAP.vmwareCluster,
      ...NO_REPAIR.vmwareCluster,
      "antiAffinityGroups.aagConfigDisabled": true,
    };
    const { run, write, check } = folderWith({ "plan.json": planOf({ vmwareCluster: faults }) });
    write("config.json", (await run(`config --profile ${profile}`)).stdout);
    expect(await run("config config.json")).toEqual({ status: 0, stdout: "config.json is valid.\n", stderr: "" });
    expect(await check("plan.json --config config.json")).toEqual(await check(`plan.json --profile ${profile}`));
  });

  it("validates standard input", async () => {
    const input = JSON.stringify({ all: "advisory", "cidr-private": { allowedRanges: ["100.64.0.0/10"] } });
    expect(await folderWith().run("config -", { input })).toMatchObject({ status: 0, stdout: "stdin is valid.\n" });
  });

  const waiver = (one: object) => ({ proxy: { waivers: [{ resource: "*", reason: "Agreed.", ...one }] } });

  it.each<[string, unknown, ...string[]]>([
    ["a misspelt rule", { "anti-afinity": "advisory" }, '"anti-afinity"', '"anti-affinity"'],
    ["a misspelt option", { fleet: { maxAgeDay: 3 } }, '"maxAgeDay"', '"maxAgeDays"'],
    ["a misspelt option of a disabled rule", { fleet: { enforcementLevel: "disabled", site: [] } }, '"sites"'],
    ["a misspelt enforcementLevel", { fleet: { enforcmentLevel: "advisory" } }, '"enforcementLevel"'],
    ["a misspelt level", { fleet: { enforcementLevel: "Mandatory" } }, '"Mandatory"', '"mandatory"'],
    ["an entry that is neither a level nor an object", { fleet: false }, "fleet: false is no level"],
    ["an entry that is null", { fleet: null }, "fleet: null is no level"],
    ["an option of the wrong type", { fleet: { maxAgeDays: "30" } }, "maxAgeDays", "number"],
    ["a range that is no CIDR", { "cidr-private": { allowedRanges: ["10.0.0/8"] } }, "allowedRanges[0]", "CIDR"],
    ["a waiver without a reason", waiver({ reason: undefined }), "waivers[0].reason is required"],
    ["a misspelt part of a waiver", waiver({ expiry: "2027-01-01" }), '"expiry"', '"expires"'],
    ["a date in another form", waiver({ expires: "01/02/2027" }), "YYYY-MM-DD"],
    ["an option under all", { all: { waivers: [] } }, "only a level"],
    ["$schema, which Pulumi takes for a rule", { $schema: "config.schema.json" }, "$schema"],
    ["a byte order mark, which Pulumi cannot read", "\ufeff{}", "byte order mark"],
    ["a list", [], "is not a config"],
    ["two faults at once", { flet: "advisory", proxy: { waiver: [] } }, '"fleet"', '"waivers"'],
  ])("names %s", async (_, config, ...words) => {
    expectRefusal(await folderWith({ "config.json": config }).run("config config.json"), "config.json: ", ...words);
  });
});
