import { readdirSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf } from "../../lib/testing";
import { expectRefusal, folderWith } from "./command";
import { exportOf, planOf } from "./documents";
import { bmctlFile } from "./cluster-files";

const clusters = (...names: string[]): Scenario => ({ vmwareCluster: names.map((name) => ({ name })) });

function stack(name: string, ...names: string[]) {
  const root = { id: `urn:pulumi:test::fleet::pulumi:pulumi:Stack::fleet`, type: "pulumi:pulumi:Stack", props: {} };
  return exportOf(
    [root, ...resourcesOf(clusters(...names))].map((one) => ({ ...one, id: one.id.replace("test", name) })),
  );
}

function fleet(files = {}) {
  const folder = folderWith(files);
  const entries = () =>
    JSON.parse(folder.read("inventory.json")).resources as { props: { name: string }; asOf?: string }[];
  const update = (content: unknown, flags = "") =>
    folder.run(`inventory - --update inventory.json ${flags}`.trim(), { input: JSON.stringify(content) });
  return {
    ...folder,
    entries,
    update,
    names: () =>
      entries()
        .map(({ props }) => props.name)
        .sort(),
  };
}

it("replaces a stack's entries, and keeps the others with their dates", async () => {
  const { update, names, entries } = fleet();
  await update(stack("east", "a", "b"), "--as-of 2026-11-01");
  await update(stack("west", "c"), "--as-of 2026-11-02");
  const { status, stderr } = await update(stack("east", "a", "d"));
  expect({ status, names: names() }).toEqual({ status: 0, names: ["a", "c", "d"] });
  expect(stderr).toMatch(/Removed urn:.*::b,/);
  expect(entries().map(({ asOf }) => asOf)).toEqual(
    ["12-01", "12-01", "11-02"].map((day) => `2026-${day}T00:00:00.000Z`),
  );
});

it("empties a stack whose last cluster is gone, and leaves the same file when run again", async () => {
  const { update, names, read } = fleet();
  for (const one of [stack("east", "a"), stack("west", "c"), stack("east"), stack("west", "c")]) await update(one);
  const first = read("inventory.json");
  await update(stack("west", "c"));
  expect(names()).toEqual(["c"]);
  expect(read("inventory.json")).toBe(first);
});

it("follows a cluster into another stack, and keeps the rest of its old one", async () => {
  const { update, names } = fleet();
  for (const one of [stack("east", "a", "b"), stack("west", "a")]) await update(one);
  expect(names()).toEqual(["a", "b"]);
});

it("removes nothing for a preview that does not list its unchanged resources", async () => {
  const { update, names } = fleet();
  await update(stack("east", "a", "b"));
  const [newState] = stack("east", "c").deployment.resources.slice(1);
  await update({ steps: [{ op: "create", urn: newState.urn, newState }], changeSummary: { same: 2 } });
  expect(names()).toEqual(["a", "b", "c"]);
});

it("knows a Terraform state by a resource that it still has", async () => {
  const { update, names } = fleet();
  for (const one of [clusters("a", "b"), clusters("c", "d"), clusters("a"), clusters("c", "e")])
    await update(planOf(one));
  expect(names()).toEqual(["a", "c", "e"]);
});

it("drops the cluster of a file that has left its folder", async () => {
  const file = (name: string) => [`${name}/${name}.yaml`, bmctlFile({ name })];
  const { run, path, entries } = fleet(
    Object.fromEntries([file("east"), file("far-east"), ["east/b.yaml", bmctlFile({ name: "b" })]]),
  );
  await run("inventory east far-east --output inventory.json");
  rmSync(path("east/b.yaml"));
  await run("inventory east --update inventory.json");
  expect(JSON.stringify(entries())).not.toContain("east/b.yaml");
  expect(JSON.stringify(entries())).toContain("far-east/far-east.yaml");
});

it("loses no stack when several update it at once", async () => {
  const { update, names, root } = fleet();
  await Promise.all(["a", "b", "c"].map((name) => update(stack(name, name))));
  expect(names()).toEqual(["a", "b", "c"]);
  expect(readdirSync(root)).toEqual(["inventory.json"]);
});

it.each([
  [
    "an export that names no stack",
    exportOf([]),
    '{"version":2,"generatedAt":"2026-11-01T00:00:00Z","resources":[]}',
    "names no stack",
  ],
  ["a damaged inventory", stack("east", "a"), '{"version":2,"resources":[', "cut off"],
  ["a file that is no inventory", stack("east", "a"), "{}", "is not an inventory"],
])("leaves the file as it was for %s", async (_, input, old, words) => {
  const { update, read } = fleet({ "inventory.json": old });
  expectRefusal(await update(input), words);
  expect(read("inventory.json")).toBe(old);
});
