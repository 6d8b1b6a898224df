import { mkdirSync, rmdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { bmctlFile } from "./cluster-files";
import { expectRefusal, folderWith } from "./command";

const faulty = (name: string) => bmctlFile({ name, pods: "10.96.0.0/16" });
const WRITE = "--config policy.json --write-baseline policy.json";

it("a run that had to wait for the baseline keeps what the other run wrote", async () => {
  const { run, write, read, path, check } = folderWith({
    "a.yaml": faulty("a"),
    "b.yaml": faulty("b"),
    "policy.json": {},
  });
  await run("check a.yaml --write-baseline other.json");
  mkdirSync(path("policy.json.writing"));
  const waiting = run(`check b.yaml ${WRITE}`);
  // The run has read its config by the time that it first waits.
  await setTimeout(0);
  write("policy.json", read("other.json"));
  rmdirSync(path("policy.json.writing"));
  await waiting;
  expect(await check("a.yaml b.yaml --config policy.json")).toMatchObject({ status: 0, summary: { waived: 2 } });
});

it.each([
  ["", 1],
  [" --prune", 0],
])("writing a baseline again%s leaves %i waivers of a repaired fault", async (flag, left) => {
  const { run, write, read } = folderWith({ "a.yaml": faulty("a"), "policy.json": {} });
  await run(`check a.yaml ${WRITE} --expires 2026-12-01`);
  write("a.yaml", bmctlFile({ name: "a" }));
  const { stdout } = await run(`check a.yaml ${WRITE}${flag}`);
  expect(JSON.parse(read("policy.json"))["cidr-overlap"]?.waivers ?? []).toHaveLength(left);
  expect(stdout.includes("drops 1 waiver")).toBe(left === 0);
  expect(stdout).not.toContain("open");
});

it("a failed preview gets no baseline, and exits 2 after its report", async () => {
  const { run } = folderWith({
    "a.yaml": bmctlFile(),
    "preview.json": { steps: [], diagnostics: [{ severity: "error", message: "no" }] },
  });
  expectRefusal(await run("check a.yaml preview.json --write-baseline policy.json"), "preview that failed");
  expect(await run("check a.yaml preview.json")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Not fully checked."),
  });
});

it("refuses one place for the baseline and for one of several reports", async () => {
  expectRefusal(
    await folderWith({ "a.yaml": faulty("a") }).run("check a.yaml --format json=out --write-baseline out"),
    "the report goes to",
  );
});

it("says that --source is no folder, and --exclude holds for the inventory", async () => {
  const { run, check } = folderWith({
    "a.yaml": bmctlFile(),
    "inv/b.yaml": bmctlFile({ name: "b" }),
    "inv/c.yaml": bmctlFile({ name: "c", net: "10.9.9" }),
    "policy.json": { fleet: { sites: [["*"]] } },
  });
  expect((await run("check a.yaml --source a.yaml")).stderr).toBe("--source a.yaml is no folder.\n");
  expect((await check("a.yaml --config policy.json --inventory inv --source inv")).status).toBe(1);
  expect((await check("a.yaml --config policy.json --inventory inv --exclude b.yaml")).status).toBe(0);
});
