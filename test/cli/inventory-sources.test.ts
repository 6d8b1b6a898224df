import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { resourcesOf, sample } from "../../lib/testing";
import { bmctlFile, gkectlAdminFile } from "./cluster-files";
import { expectRefusal, folderWith } from "./command";
import { CONTROL_PLANE_VIP, exportOf, planOf } from "./documents";

function fleet(files = {}) {
  const folder = folderWith(files);
  const update = (line: string, content?: unknown, cwd?: string) =>
    folder.run(`inventory ${line} --update ${folder.path("all.inv")}`, { input: JSON.stringify(content), cwd });
  const names = () => JSON.parse(folder.read("all.inv")).resources.map(({ props }) => props.name);
  return { ...folder, update, names: () => names().sort() };
}

const admin = (name: string) => bmctlFile({ name, type: "admin" });
const stack = (name: string, ...clusters: string[]) =>
  exportOf(
    resourcesOf({ vmwareCluster: clusters.map((one) => ({ name: one })) }).map((one) => ({
      ...one,
      id: one.id.replace("test", name),
    })),
  );

function state(clusters: Record<string, object>) {
  const changes = planOf({ vmwareCluster: Object.values(clusters) }).resource_changes;
  const resources = changes.map(({ type, change }, at) => ({
    address: `${type}.${Object.keys(clusters)[at]}`,
    type,
    values: change.after,
  }));
  return { format_version: "1.0", values: { root_module: { resources } } };
}

describe("a folder", () => {
  const files = {
    "a/clusters/one.yaml": admin("a1"),
    "a/clusters/two.yaml": admin("a2"),
    "b/clusters/one.yaml": admin("b1"),
  };

  it("is the same source from any current folder, and another folder of its name is not", async () => {
    const { update, names, path } = fleet(files);
    await update("clusters", undefined, "a");
    await update("clusters", undefined, "b");
    expect(names()).toEqual(["a1", "a2", "b1"]);
    rmSync(path("a/clusters/two.yaml"));
    await update(".", undefined, "a/clusters");
    expect(names()).toEqual(["a1", "b1"]);
  });

  it("is the same source in another clone, whose address is stored without its token", async () => {
    const { update, names, path, read } = fleet({ ...files, "b/clusters/one.yaml": admin("a1") });
    const remotes = { a: "https://ci:hunter2@example.com/acme/fleet.git", b: "git@example.com:acme/fleet" };
    for (const [clone, remote] of Object.entries(remotes)) {
      execFileSync("git", ["init", "-q", path(clone)]);
      execFileSync("git", ["remote", "add", "origin", remote], { cwd: path(clone) });
    }
    await update("a/clusters");
    expect(read("all.inv")).toContain('"repo:example.com/acme/fleet/clusters/two.yaml"');
    await update("b/clusters");
    expect(names()).toEqual(["a1"]);
  });

  it("keeps what was excluded, and what an emptied file had", async () => {
    const { update, names, write } = fleet(files);
    await update(".");
    write("a/clusters/two.yaml", "");
    await update(". --exclude b");
    expect(names()).toEqual(["a1", "a2", "b1"]);
  });

  it("loses a cluster that its file no longer declares", async () => {
    const { update, names, write } = fleet(files);
    await update("a b");
    write("a/clusters/two.yaml", admin("a3"));
    await update("a/clusters/two.yaml");
    expect(names()).toEqual(["a1", "a3", "b1"]);
  });

  it("holds an admin cluster without a name once, also over an entry of an earlier release", async () => {
    const { update, names, read, write } = fleet({ "a/admin.yaml": gkectlAdminFile().replace(/^name:.*\n/m, "") });
    await update("a");
    write("all.inv", read("all.inv").replace(/"path:.*"/, '"file:a/admin.yaml"'));
    await update("a");
    await update("a");
    expect(names()).toHaveLength(1);
  });
});

describe("a listing", () => {
  const listed = (name: string, location = "us-west1") =>
    sample("vmwareCluster", { name: `projects/acme-fleet/locations/${location}/vmwareClusters/${name}` });
  const all = [listed("a"), listed("b"), listed("c", "us-east1")];

  it.each([
    ["a first page", { vmwareClusters: [all[0]], nextPageToken: "more" }, ["a", "b", "c"]],
    ["what may be the last page", { vmwareClusters: [all[0]] }, ["a", "b", "c"]],
    ["one that could not reach a location", { vmwareClusters: [all[0]], unreachable: ["us-east1"] }, ["a", "b", "c"]],
    ["one cluster's description", all[0], ["a", "b", "c"]],
    ["all of one location", [all[0]], ["a", "c"]],
  ])("removes only what it proves gone, as %s", async (_, listing, left) => {
    const { update, names } = fleet();
    await update("-", all);
    await update("-", listing);
    expect(names()).toEqual(left);
  });

  it("that says it is partial is not whole under a name either", async () => {
    const { update, names } = fleet();
    await update("- --name gcloud", all);
    await update("- --name gcloud", { vmwareClusters: [all[0]], nextPageToken: "more" });
    expect(names()).toEqual(["a", "b", "c"]);
    await update("- --name gcloud", []);
    expect(names()).toEqual([]);
  });
});

describe("a Terraform state", () => {
  it("replaces its renamed cluster, and not another workspace's at the same address", async () => {
    const { update, names } = fleet();
    await update("-", state({ this: { name: "old" } }));
    await update("-", state({ this: { name: "other", [CONTROL_PLANE_VIP]: "10.20.2.9" } }));
    await update("-", state({ this: { name: "new" } }));
    expect(names()).toEqual(["new", "other"]);
  });

  it("is not replaced by a plan that copies its VIP", async () => {
    const { update, names } = fleet();
    await update("-", state({ copy: { name: "old" } }));
    await update("-", planOf({ vmwareCluster: { name: "copy" } }));
    expect(names()).toEqual(["copy", "old"]);
  });

  it("keeps its name through a refresh without one, and is emptied under that name", async () => {
    const { update, names } = fleet();
    await update("- --name stores", state({ a: { name: "a" }, b: { name: "b" } }));
    await update("-", stack("east", "c"));
    await update("-", state({ a: { name: "a" } }));
    expect(names()).toEqual(["a", "c"]);
    expectRefusal(await update("-", state({})), "--name", "--drop");
    await update("- --name stores", state({}));
    expect(names()).toEqual(["c"]);
  });
});

it.each(["--drop fleet/east", "--drop acme/fleet/east", "--drop stack:fleet/east", "- --name fleet/east"])(
  "a destroyed stack leaves with %s",
  async (line) => {
    const { update, names } = fleet();
    for (const one of [stack("east", "a"), stack("west", "b")]) await update("-", one);
    expect((await update(line, exportOf([]))).status).toBe(0);
    expect(names()).toEqual(["b"]);
  },
);

it("drops a folder that is gone, and refuses a source that it does not have", async () => {
  const { update, names, path } = fleet({ "east/a.yaml": admin("a"), "eastern/b.yaml": admin("b") });
  await update(".");
  rmSync(path("east"), { recursive: true });
  expectRefusal(await update("--drop west"), '"west"', "eastern/b.yaml");
  await update("--drop east");
  expect(names()).toEqual(["b"]);
});

it("a refresh changes only its own source's lines, so that git merges two of them", async () => {
  const { update, read, write, root } = fleet();
  for (const name of ["west", "east", "north"]) await update("- --as-of 2026-11-01", stack(name, `${name}-1`));
  const base = read("all.inv");
  const refreshed = async (...stacks: unknown[]) => {
    write("all.inv", base);
    for (const one of stacks) await update("-", one);
    return read("all.inv");
  };
  const [east, north] = [stack("east", "east-1"), stack("north", "north-1", "north-2")];
  const lines = new Set(base.split("\n"));
  expect((await refreshed(east)).split("\n").filter((line) => !lines.has(line))).toEqual([
    '      "asOf": "2026-12-01T00:00:00.000Z",',
  ]);
  for (const [name, text] of Object.entries({ base, ours: await refreshed(east), theirs: await refreshed(north) }))
    write(name, text);
  const merged = execFileSync("git", ["merge-file", "-p", "ours", "base", "theirs"], { cwd: root, encoding: "utf8" });
  expect(merged).toBe(await refreshed(north, east));
});

it("takes over the lock of a run that was killed", async () => {
  const { update, path, root } = fleet();
  mkdirSync(path("all.inv.writing"));
  utimesSync(path("all.inv.writing"), 0, 0);
  expect((await update("-", stack("east", "a"))).status).toBe(0);
  expect(readdirSync(root)).toEqual(["all.inv"]);
});
