import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import { folderWith, NOW } from "../cli/command";
import { OVERLAP, planOf } from "../cli/documents";
import { bmctlFile } from "../cli/cluster-files";

const built = (path: string) => resolve(__dirname, "../../dist/lib", path);

/** Says at the end whether the YAML library and the field table were loaded, in a second process too. */
const WITNESS = `process.on("exit", () => {
  if (Object.keys(require.cache).some((path) => /(node_modules.|bundle-)yaml\\b/.test(path))) require("node:fs").writeSync(1, "loaded yaml");
  if (Object.keys(require.cache).some((path) => /fields.(vmware|bare-metal)/.test(path))) require("node:fs").writeSync(1, "loaded the table");
});`;

function outputOf(...args: string[]) {
  const { root, path } = folderWith({
    "package.json": { version: "0.1.0" },
    "witness.cjs": WITNESS,
    "plans/plan.json": planOf(OVERLAP),
    "plans/service.yaml": "apiVersion: v1\nkind: Service\n",
    "shop.yaml": bmctlFile({ pods: "10.96.0.0/16" }),
  });
  return spawnSync(process.execPath, ["--require", path("witness.cjs"), ...args], { cwd: root, encoding: "utf8" })
    .stdout;
}

it.each([
  ["plans/plan.json", false],
  ["plans", false],
  ["shop.yaml", true],
])("check %s loads the YAML library: %s", (path, isLoaded) => {
  const output = outputOf(built("cli/main.js"), "check", path);
  expect(output).toContain("mandatory cidr-overlap");
  expect(output.includes("loaded yaml")).toBe(isLoaded);
});

const FAULTY = bmctlFile({ pods: "10.96.0.0/16" });

it.each([
  ["a located finding", FAULTY, 1],
  ["Windows line ends", FAULTY.replaceAll("\n", "\r\n"), 1],
  ["aliases and tags", `a: &a {b: !!binary aGk=, c: !odd 1.30}\nd: {<<: *a}\n${FAULTY}`, 1],
  ["a syntax error", FAULTY.replace("  type:", "\ttype:"), 2],
])("the command's own build of the YAML library reads %s as the library does", async (_, text, status) => {
  const { root, run } = folderWith({ "shop.yaml": text });
  const args = ["check", "shop.yaml", "--as-of", NOW.slice(0, 10)];
  const fromSource = await run(args);
  expect(fromSource.status).toBe(status);
  const fromBundle = spawnSync(process.execPath, [built("cli/main.js"), ...args], { cwd: root, encoding: "utf8" });
  expect(fromBundle).toMatchObject({ ...fromSource });
});

it("the pack starts without the YAML library and the field table", () => {
  // The pack would serve until the engine stops it.
  const script = "require(process.argv[1]); fs.writeSync(1, 'started'); process.exit()";
  const output = outputOf("-e", script, built("pulumi/pack.js"));
  expect(output).toContain("started");
  expect(output).not.toContain("loaded");
});
