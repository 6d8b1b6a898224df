import { describe, expect, it } from "vitest";
import { bmctlFile, VERSION } from "../cli/cluster-files";
import { expectRefusal, folderWith } from "../cli/command";

const on = (version: string, options = {}) => bmctlFile(options).replace(VERSION, version);
const ADDED = { minor: "1.37", released: "2026-12-15" };

describe("the option releases", () => {
  const files = {
    "a.yaml": on("1.34.900-gke.135"),
    "policy.json": {
      fleet: { releases: [ADDED, { minor: "1.34", released: "2025-12-11", supportedUntil: "2026-12-15" }] },
    },
  };

  it("ends a minor's support", async () => {
    const { check } = folderWith(files);
    const unsupported = async (line: string) =>
      (await check(`a.yaml ${line}`)).findings.filter(({ rule }) => rule === "version-supported");
    expect(await unsupported("--as-of 2026-12-16")).toEqual([]);
    expect(await unsupported("--as-of 2026-12-15 --config policy.json")).toEqual([]);
    expect(await unsupported("--as-of 2026-12-16 --config policy.json")).toMatchObject([
      { message: expect.stringContaining("(1.35, 1.36, 1.37)") },
    ]);
  });

  it("gives upgrade a new target", async () => {
    const { run } = folderWith(files);
    expectRefusal(await run("upgrade a.yaml --to 1.37"), "no minor release");
    expect(
      JSON.parse((await run("upgrade a.yaml --to 1.37 --config policy.json --format json")).stdout).steps.at(-1).to,
    ).toBe("1.37");
  });

  it.each([
    [{ releases: [{ ...ADDED, minor: "1.37.0" }] }, "minor"],
    [{ releases: [{ ...ADDED, minor: "1.20" }] }, "minor"],
    [{ releases: [{ ...ADDED, released: "soon" }] }, "released"],
    [{ releases: [{ ...ADDED, supportedUntil: "2026-12-14" }] }, "before released"],
    [{ knownIssues: [{ platform: "metal", versions: "1.35", problem: "x" }] }, "platform"],
    [{ knownIssues: [{ platform: "vmware", versions: "new", problem: "x" }] }, "versions"],
  ])("%j is refused", async (fleet, word) => {
    expectRefusal(
      await folderWith({ ...files, "policy.json": { fleet } }).run("check a.yaml --config policy.json"),
      word,
    );
  });
});

it("an added known issue warns at any level, and a route avoids it", async () => {
  const knownIssues = [{ platform: "bare-metal", versions: "1.35.600", problem: "our storage driver fails" }];
  const { check, run } = folderWith({
    "a.yaml": bmctlFile(),
    "b.yaml": on("1.34.900-gke.135"),
    "policy.json": { fleet: { knownIssues }, "known-issues": "mandatory" },
  });
  expect((await check("a.yaml --config policy.json")).verdicts).toEqual(["advisory known-issues"]);
  expect((await run("upgrade b.yaml --to 1.35 --config policy.json")).stdout).toContain(
    "Avoid 1.35.600: our storage driver fails.",
  );
});

it.each([
  ["2027-05-14", {}, 0],
  ["2027-05-15", {}, 1],
  ["2027-05-15", { releases: [ADDED] }, 0],
  ["2027-06-13", { releases: [ADDED] }, 1],
])("on %s under %j, the data is called old %i times", async (day, fleet, times) => {
  const { check } = folderWith({ "a.yaml": bmctlFile(), "b.yaml": bmctlFile({ name: "b" }), "policy.json": { fleet } });
  const { status, summary } = await check(`a.yaml b.yaml --config policy.json --as-of ${day} --fail-on advisory`);
  expect([status, summary.notes]).toEqual([0, Array(times).fill(expect.stringMatching(/is old.*later release/))]);
});

it("a patch upgrade keeps a baseline's waiver, and the next minor does not", async () => {
  const { run, write, check } = folderWith({ "a.yaml": on("1.31.1000-gke.1") });
  await run("check a.yaml --write-baseline policy.json");
  const isWaivedOn = async (version: string) => {
    write("a.yaml", on(version));
    return (
      (await check("a.yaml --config policy.json")).findings.find(({ rule }) => rule === "version-supported")!.waiver !==
      undefined
    );
  };
  expect([await isWaivedOn("1.31.1100-gke.1"), await isWaivedOn("1.32.1100-gke.1")]).toEqual([true, false]);
});

describe("a previous file that Google would have refused", () => {
  const withIngress = (vip: string) => bmctlFile().replace("ingressVIP: 10.40.1.100", `ingressVIP: ${vip}`);

  it.each([
    ["10.40.1.99", withIngress("10.40.1.100"), ["advisory immutable-fields"]],
    ["10.40.1.101", withIngress("10.40.1.100"), ["mandatory immutable-fields"]],
    ["10.40.1.99", bmctlFile({ pods: "172.20.0.0/16" }), ["mandatory immutable-fields", "advisory immutable-fields"]],
  ])("with the ingress VIP %s lets only the refused value change (%#)", async (vip, text, verdicts) => {
    expect(
      (await folderWith({ "old.yaml": withIngress(vip), "new.yaml": text }).check("new.yaml --previous old.yaml"))
        .verdicts,
    ).toEqual(verdicts);
  });

  it("does not, where a waiver says that a cluster has the fault", async () => {
    const config = { "ingress-vip-in-pool": { waivers: [{ resource: "shop", reason: "It runs." }] } };
    const { check } = folderWith({
      "old.yaml": withIngress("10.40.1.99"),
      "new.yaml": bmctlFile(),
      "policy.json": config,
    });
    expect((await check("new.yaml --previous old.yaml --config policy.json")).status).toBe(1);
  });
});

describe("routes of a fleet", () => {
  const stores = Object.fromEntries(
    [1, 2, 3].map((index) => [
      `stores/${index}.yaml`,
      on("1.34.900-gke.135", { name: `store-${index}`, net: `10.40.${index}` }),
    ]),
  );

  it("stay apart on one network, and are printed once where they are the same", async () => {
    const { run } = folderWith({
      ...stores,
      "stores/4.yaml": on("1.35.600-gke.141", { name: "depot" }),
      "policy.json": { fleet: { sites: [["*"]] } },
    });
    const line = "upgrade stores --to 1.36 --config policy.json";
    const { steps } = JSON.parse((await run(`${line} --format json`)).stdout);
    expect([...new Set(steps.map(({ site }: { site: string }) => site))]).toEqual([
      "store-1",
      "store-2",
      "store-3",
      "depot",
    ]);
    const { stdout } = await run(line);
    expect(stdout.match(/^Site .*?:/gm)).toEqual(["Site store-1 and 2 more:", "Site depot:"]);
    expect(stdout).toContain("store-2 and store-3");
  });
});
