import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../scripts/tools";
import { folderWith } from "../cli/command";
import { planOf, VALID } from "../cli/documents";

const [rule, test] = [...readFileSync(join(ROOT, "docs/writing-rules.md"), "utf8").matchAll(/```js\n([^]*?)```/g)].map(
  ([, code]) => code,
);

it("the manual's rule passes its test, and blocks a plan", () => {
  const { root, path } = folderWith({ "rules.js": rule, "rules.test.js": test, "plan.json": planOf(VALID) });
  mkdirSync(path("node_modules"));
  symlinkSync(ROOT, path("node_modules/gkeonprem-policy"));
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(node("rules.test.js")).toMatchObject({ status: 0, stdout: expect.stringContaining("pass 3") });
  const checked = node(join(ROOT, "dist/lib/cli/main.js"), "check", "--rules", "rules.js", "plan.json");
  expect(checked).toMatchObject({ status: 1, stdout: expect.stringContaining("mandatory boot-disk") });
});
