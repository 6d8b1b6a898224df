import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const ROOT = resolve(__dirname, "..");

/** The conda-forge packages that bring each program. */
const PACKAGES = {
  pulumi: ["pulumi-core"],
  tofu: ["opentofu", "terraform-provider-google=7.33.0"],
  conftest: ["conftest"],
  actionlint: ["actionlint"],
};

export type Tool = keyof typeof PACKAGES;

export function onPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, program)).find((path) => existsSync(path));
}

/** A program from `.tools`, where micromamba installs it on first use. Undefined without micromamba. */
export function installed(tool: Tool): string | undefined {
  const prefix = join(ROOT, ".tools", tool);
  const program = join(prefix, "bin", tool);
  if (!existsSync(program) && onPath("micromamba")) {
    console.error(`Installing ${tool} into .tools with micromamba...`);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    spawnSync("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...PACKAGES[tool]], {
      stdio: ["ignore", 2, 2],
    });
  }
  return existsSync(program) ? program : undefined;
}

export function findTool(tool: Tool): string | undefined {
  return onPath(tool) ?? installed(tool);
}

export function requireTool(tool: Tool, path = findTool(tool)): string {
  if (path === undefined) throw new Error(`Install ${tool}, or micromamba so that it can be installed into .tools.`);
  return path;
}
