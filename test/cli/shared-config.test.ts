import { afterAll, describe, expect, it } from "vitest";
import { ruleById } from "../../lib";
import type { Waiver } from "../../lib/config/waivers";
import type { InventoryFile } from "../../lib/inventory/format";
import type { Props } from "../../lib/util/objects";
import { inStack, metal, VIP } from "../engine/support";
import { expectRefusal, folderWith } from "./command";
import { exportOf, NO_REPAIR, OVERLAP, planOf, PUBLIC_RANGE, VALID } from "./documents";
import { moduleOf, releaseModules } from "./rule-modules";

afterAll(releaseModules);

const waiver = (resource: string, more = {}) => ({ resource, reason: "Agreed.", ...more });
const stack = (name: string, at: number, changes = {}) =>
  exportOf(inStack(name, { bareMetalCluster: metal(name, at, changes) }));
const waiversIn = (text: string) =>
  Object.values(JSON.parse(text) as Record<string, { waivers?: Waiver[] }>).flatMap(({ waivers = [] }) => waivers);
const PODS = "networkConfig.islandModeCidr.podAddressCidrBlocks";
const PUBLIC = { [PODS]: ["203.0.0.0/16"] };

describe("several configs", () => {
  const FILES = {
    "plan.json": planOf({ ...VALID, ...PUBLIC_RANGE }),
    "org.json": {
      environments: ["org/base"],
      "cidr-private": { enforcementLevel: "mandatory", allowedRanges: ["100.64.0.0/10"], waivers: [waiver("a")] },
    },
    "team.json": {
      environments: ["org/base", "team"],
      "cidr-private": { enforcementLevel: "advisory", waivers: [waiver("b"), waiver("a")] },
    },
  };

  it("merge in order", async () => {
    const { check } = folderWith(FILES);
    expect((await check("plan.json --config org.json --config team.json")).verdicts).toEqual(["advisory cidr-private"]);
    expect((await check("plan.json --config team.json --config org.json")).verdicts).toEqual([
      "mandatory cidr-private",
    ]);
  });

  it.each(["org.json team.json", "--config org.json --config team.json"])(
    "are printed as one by config %s",
    async (line) => {
      const { run, write } = folderWith(FILES);
      const { stdout } = await run(`config ${line}`);
      expect(JSON.parse(stdout)).toEqual({
        environments: ["org/base", "team"],
        "cidr-private": {
          enforcementLevel: "advisory",
          allowedRanges: ["100.64.0.0/10"],
          waivers: [waiver("a"), waiver("b")],
        },
      });
      write("merged.json", stdout);
      expect((await run("config merged.json")).stdout).toBe("merged.json is valid.\n");
    },
  );

  it("keep an earlier waiver under a later level", async () => {
    const { check } = folderWith({
      ...FILES,
      "a.json": { "cidr-private": { waivers: [waiver("*", { owner: "net" })] } },
      "b.json": { "cidr-private": "mandatory" },
    });
    expect((await check("plan.json --config a.json --config b.json")).findings).toMatchObject([
      { waiver: { owner: "net" } },
    ]);
  });

  it("pin no level for a rule about creation", async () => {
    const { run } = folderWith({ "a.json": {}, "b.json": { "new-cluster": { waivers: [] } } });
    expect(JSON.parse((await run("config a.json b.json")).stdout)).toEqual({
      "new-cluster": { waivers: [] },
    });
  });

  it.each([
    [{ "cidr-privat": "advisory" }, "bad.json: "],
    [{ "cidr-private": { waivers: waiver("*") } }, "waivers"],
    [{ environments: "org/base" }, "must be a list"],
  ])("do not hide the fault in %j", async (bad, words) => {
    const { run } = folderWith({ ...FILES, "bad.json": bad });
    expectRefusal(await run("check plan.json --config bad.json --config org.json"), words);
    expectRefusal(await run("config org.json bad.json"), words);
  });

  it("block nothing under --profile audit with a starting config", async () => {
    const { run, write, check } = folderWith({ "plan.json": planOf(OVERLAP) });
    for (const profile of ["production", "lab"]) {
      write("start.json", (await run(`config --profile ${profile}`)).stdout);
      expect((await check("plan.json --config start.json")).status).toBe(1);
      expect((await check("plan.json --config start.json --profile audit")).status).toBe(0);
    }
  });
});

describe("several inventories", () => {
  const fleet = async () => {
    const folder = folderWith({
      "a.json": stack("a", 1),
      "b.json": stack("b", 2),
      "moved.json": stack("a", 3),
      "new.json": stack("new", 9, { [VIP]: "10.40.1.10" }),
    });
    for (const name of ["a", "b", "moved"]) await folder.run(`inventory ${name}.json --output ${name}.inv`);
    return folder;
  };

  it.each([
    ["a.inv b.inv", 1],
    ["b.inv a.inv", 1],
    ["a.json b.inv", 1],
    ["a.inv moved.inv", 0],
    ["moved.inv a.inv", 1],
    ["a.inv moved.json", 0],
    ["a.json moved.inv b.json", 0],
    ["moved.inv a.json", 1],
  ])("%s give the status %i, as flags, merged, and in a config", async (line, status) => {
    const { run, write, check } = await fleet();
    const flags = line
      .split(" ")
      .map((name) => `--inventory ${name}`)
      .join(" ");
    expect((await check(`new.json ${flags}`)).status).toBe(status);
    await run(`inventory ${line} --output all.inv`);
    expect((await check("new.json --inventory all.inv")).status).toBe(status);
    write("config.json", (await run(`config ${flags}`)).stdout);
    expect((await check("new.json --config config.json")).status).toBe(status);
  });

  it("merge in place, day after day, without growing", async () => {
    const { run, read } = await fleet();
    for (const name of ["b.json", "b.inv", "moved.json"]) await run(`inventory a.inv ${name} --output a.inv`);
    expect((JSON.parse(read("a.inv")) as InventoryFile).resources.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  it("keep two clusters at one Terraform address", async () => {
    const planned = (name: string, at: number) =>
      planOf(inStack("", { bareMetalCluster: metal(name, at) }, { name: "this" }));
    const { run } = folderWith({ "a.json": planned("a", 1), "b.json": planned("b", 2) });
    for (const name of ["a", "b"]) await run(`inventory ${name}.json --output ${name}.inv`);
    expect((JSON.parse((await run("inventory a.inv b.inv")).stdout) as InventoryFile).resources).toHaveLength(2);
  });

  it("are as stale as the oldest", async () => {
    const { read, write, run, check } = await fleet();
    write("b.inv", { ...(JSON.parse(read("b.inv")) as Props), generatedAt: "2026-10-01T00:00:00Z" });
    await run("inventory b.inv moved.inv --output all.inv");
    expect((await check("new.json --inventory all.inv")).findings).toMatchObject([
      { rule: "fleet", message: expect.stringContaining("61 days old") },
    ]);
  });
});

describe("config FILE", () => {
  it("lists the waivers that have expired or will within 30 days, soonest first", async () => {
    const days = ["2027-01-01", "2026-12-31", "2026-11-30", "2026-12-01"];
    const waivers = [
      waiver("a"),
      ...days.map((expires, at) => waiver("a", { expires, ...(at === 1 && { owner: "net" }) })),
    ];
    const { status, stdout } = await folderWith({ "config.json": { proxy: { waivers } } }).run("config config.json");
    expect(status).toBe(0);
    expect(stdout.trimEnd().split("\n")).toEqual([
      "config.json is valid.",
      'Expired on 2026-11-30: proxy for "a": Agreed.',
      'Expires on 2026-12-01: proxy for "a": Agreed.',
      'Expires on 2026-12-31: proxy for "a", owned by net: Agreed.',
    ]);
  });

  it.each([
    [{ extends: "base.json" }, '"extends" is no rule\n'],
    [{ name: "advisory" }, 'did you mean "names"?'],
    [{ fleet: { maxAge: 3 } }, 'did you mean "maxAgeDays"?'],
    [{ fleet: { colour: 3 } }, '"colour" is no option\n'],
  ])("suggests for %j only what is near", async (config, words) => {
    expectRefusal(await folderWith({ "config.json": config }).run("config config.json"), words);
  });
});

describe("--expires", () => {
  it.each(["2026-12-01", "2027-03-01"])("gives %s to the new waivers only", async (day) => {
    const { check, read } = folderWith({
      "in.json": planOf(NO_REPAIR),
      "c.json": { proxy: { waivers: [waiver("a")] } },
    });
    await check(`in.json --config c.json --write-baseline c.json --expires ${day}`);
    await check("in.json --config c.json --write-baseline c.json --expires 2030-01-01");
    expect(waiversIn(read("c.json")).map(({ expires }) => expires)).toEqual([undefined, day]);
  });

  it.each([
    ["--write-baseline c.json --expires 2026-11-30", "has passed"],
    ["--write-baseline c.json --expires 2027-02-30", "YYYY-MM-DD"],
    ["--expires 2027-01-01", "go with --write-baseline"],
    ["--prune", "go with --write-baseline"],
  ])("refuses %s", async (flags, words) => {
    const { status, stderr } = await folderWith({ "in.json": planOf(NO_REPAIR) }).run(`check in.json ${flags}`);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(words) });
  });
});

describe("a baseline that stacks share", () => {
  /** `after` runs with --prune, and gives the resources of the waivers that are left and of those called unused. */
  const baselined = async (files: Props, config: Props = {}) => {
    const folder = folderWith({ ...files, "c.json": config });
    expect((await folder.check(`${Object.keys(files).join(" ")} --config c.json --write-baseline c.json`)).status).toBe(
      0,
    );
    const after = async (content: unknown, flags = "") => {
      folder.write("today.json", content);
      const line = `today.json --config c.json${flags}`;
      const unused = ((await folder.check(line)).summary.unusedWaivers as Waiver[]).map(({ resource }) => resource);
      await folder.check(`${line} --write-baseline c.json --prune`);
      return { unused, left: waiversIn(folder.read("c.json")).flatMap(({ resource }) => resource) };
    };
    return { ...folder, after };
  };
  const BOTH = { "a.json": stack("a", 1, PUBLIC), "b.json": stack("b", 2, PUBLIC) };

  it("loses the waiver of a repaired fault, and keeps those out of sight", async () => {
    const { after } = await baselined(BOTH);
    expect(await after(BOTH["a.json"])).toEqual({ unused: [], left: ["a", "b"] });
    expect(await after(stack("a", 1), " --inventory b.json")).toEqual({ unused: ["a"], left: ["b"] });
    expect(await after(stack("b", 2))).toEqual({ unused: ["b"], left: [] });
  });

  it("loses nothing without --prune", async () => {
    const { write, check, read } = await baselined(BOTH);
    write("a.json", stack("a", 1));
    await check("a.json --config c.json --write-baseline c.json");
    expect(waiversIn(read("c.json"))).toHaveLength(2);
  });

  it("keeps the waiver of a pool whose name every stack uses", async () => {
    const pool = (cluster: string, effect: string) =>
      exportOf(
        inStack(cluster, {
          bareMetalNodePool: {
            name: "default",
            bareMetalCluster: cluster,
            "nodePoolConfig.taints": [{ key: "a", effect }],
          },
        }),
      );
    const { after } = await baselined({ "a.json": pool("a", "Never") });
    expect(await after(pool("b", "NO_EXECUTE"))).toEqual({ unused: [], left: ["default"] });
    expect(await after(pool("a", "NO_EXECUTE"))).toEqual({ unused: ["default"], left: [] });
  });

  it("keeps the waiver of a clash until both sides are in sight", async () => {
    const { after } = await baselined({ "a.json": stack("a", 1), "b.json": stack("b", 2, { [VIP]: "10.40.1.10" }) });
    expect((await after(stack("b", 2))).left).toHaveLength(1);
    expect((await after(stack("b", 2), " --inventory a.json")).left).toEqual([]);
  });

  it("keeps a written waiver of a clash, since it does not say who the other side is", async () => {
    const { after } = await baselined({ "a.json": stack("a", 1) }, { "address-conflict": { waivers: [waiver("b")] } });
    expect((await after(stack("b", 2, { [VIP]: "10.40.1.10" }), " --inventory a.json")).left).toEqual(["b"]);
    expect((await after(stack("b", 2), " --inventory a.json")).left).toEqual(["b"]);
  });

  it("keeps a glob, which other stacks may need", async () => {
    const { after } = await baselined({ "a.json": stack("a", 1) }, { proxy: { waivers: [waiver("a*"), waiver("a")] } });
    expect(await after(stack("a", 1))).toEqual({ unused: ["a*", "a"], left: ["a*"] });
  });

  it.each([
    ["an unknown", "04da6b54-80e4-46f7-96ec-b56ff0331ba9"],
    ["a typo", "203.0.0/16"],
  ])("keeps the waiver of a fault that %s hides, with not-checked off", async (_, range) => {
    const { after } = await baselined(BOTH, { "not-checked": "disabled" });
    const { unused, left } = await after(stack("a", 1, { [PODS]: [range] }));
    expect({ unused, left: left.slice(0, 2) }).toEqual({ unused: [], left: ["a", "b"] });
  });

  it("keeps the waivers of a rule that throws", async () => {
    const { after, write } = await baselined(BOTH);
    write("r.mjs", moduleOf({ rules: [{ ...ruleById("cidr-private"), cluster: () => JSON.parse("{") as unknown }] }));
    expect(await after(BOTH["a.json"], " --rules r.mjs")).toEqual({ unused: [], left: ["a", "b"] });
  });

  it("is written beside the organization's config, and holds nothing of it", async () => {
    const org = { "auto-repair": "mandatory", "cidr-private": { waivers: [waiver("a")] } };
    const { check, read } = folderWith({ ...BOTH, "org.json": org, "own.json": {} });
    expect((await check("a.json b.json --config org.json --config own.json --write-baseline own.json")).status).toBe(0);
    expect(JSON.parse(read("own.json"))).toEqual({
      "cidr-private": { waivers: [expect.objectContaining({ resource: "b" })] },
    });
    expect(JSON.parse(read("org.json"))).toEqual(org);
  });
});
