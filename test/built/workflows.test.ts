import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { findTool, requireTool } from "../../scripts/tools";
import { folderWith } from "../cli/command";
import { OVERLAP, planOf } from "../cli/documents";
import { bmctlFile } from "../cli/cluster-files";
import { describeIf } from "../tools";

const WORKFLOWS = readdirSync("examples/ci").map((name) => `examples/ci/${name}`);

it.each(WORKFLOWS.filter((path) => !path.includes("pulumi")))(
  "the command of %s blocks a faulty fleet",
  async (path) => {
    const commands = [...JSON.stringify(parse(readFileSync(path, "utf8"))).matchAll(/"npx (?:\\"|[^"])*"/g)];
    expect(commands).toHaveLength(1);
    const line = String(JSON.parse(commands[0][0])).replace("npx --no -- gkeonprem-policy ", "").replace(/["$]/g, "");
    const { run } = folderWith({
      "infra/plan.json": planOf(OVERLAP),
      "clusters/shop.yaml": bmctlFile({ pods: "10.96.0.0/16" }),
      "RUNNER_TEMP/base/clusters/.keep": "",
      "base/clusters/.keep": "",
    });
    expect(await run(line)).toMatchObject({ status: 1, stdout: expect.stringContaining("cidr-overlap"), stderr: "" });
  },
);

it("the pre-commit hook finds a conflict between files, among unrelated ones", async () => {
  const [{ entry, args, pass_filenames }] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
  const { run } = folderWith({
    "a/a.yaml": bmctlFile({ name: "a", type: "admin" }),
    "b/b.yaml": bmctlFile({ type: "user" }),
    "c.yaml": "a: {{ b",
  });
  expect(pass_filenames).toBe(false);
  expect(await run([...entry.split(" ").slice(1), ...args])).toMatchObject({
    stdout: expect.stringContaining("address-conflict"),
    stderr: "",
  });
});

describeIf(findTool("actionlint") !== undefined, "actionlint, or micromamba,")("actionlint", () => {
  it.each(WORKFLOWS.filter((path) => path.includes("github")))("accepts %s", (path) => {
    expect(spawnSync(requireTool("actionlint"), [path], { encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });
});
