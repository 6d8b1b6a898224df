import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../../scripts/tools";
import { folderWith } from "../cli/command";

it("shows the example through check where there is no Pulumi", () => {
  const { root, path } = folderWith();
  for (const name of ["scripts", "examples/fleet"]) cpSync(join(ROOT, name), path(name), { recursive: true });
  for (const name of ["node_modules", "dist"]) symlinkSync(join(ROOT, name), path(name));
  const output = execFileSync(process.execPath, ["--require", "tsx/cjs", "scripts/demo.ts"], {
    cwd: root,
    env: { ...process.env, PATH: "" },
    encoding: "utf8",
    stdio: "pipe",
  });
  expect(output).toMatch(/^No Pulumi CLI[^]*mandatory cidr-overlap[^]*no findings[^]*mandatory immutable-fields/);
  expect(output).toContain("was blocked, the corrected fleet passed, and its changed pod range was blocked.");
});
