import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../scripts/tools";
import { bmctlFile } from "../cli/cluster-files";
import { folderWith } from "../cli/command";

const [, script] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"))!;

it.each([
  ["192.168.0.0/16", 0, /passed\n$/],
  ["10.96.0.0/16", 1, /clusters\/shop.yaml:\d+ cidr-overlap: [^]*blocked\n$/],
])("the manual's script judges a folder with the pod range %s", (pods, status, output) => {
  const { root, path } = folderWith({ "check.mjs": script, "clusters/shop.yaml": bmctlFile({ pods }) });
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/gkeonprem-policy"));
  expect(spawnSync(process.execPath, ["check.mjs"], { cwd: root, encoding: "utf8" })).toMatchObject({
    status,
    stdout: expect.stringMatching(output),
  });
});
