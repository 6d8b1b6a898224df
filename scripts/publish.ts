import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join, relative } from "node:path";
import { preProcessFile } from "typescript";
import type { Props } from "../lib/util/objects";
import { ROOT } from "./tools";

// Every machine under a required pack runs a plain `npm install` in it, which would install the development
// dependencies and run the scripts of the checkout's manifest. So the pack is published from a folder with neither.

const COMPILED = join(ROOT, "build", "compiled");
const STAGE = join(ROOT, "build", "pack");

/** Pulumi's launcher resolves it from the pack's folder. */
const LAUNCHER = "@pulumi/pulumi";

interface Manifest extends Props {
  readonly main: string;
  readonly dependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
}

interface Lock {
  readonly packages: Record<string, { version?: string; dev?: boolean; devOptional?: boolean }>;
}

function run(command: string, args: readonly string[], cwd: string): void {
  const { status, error } = spawnSync(command, args, { cwd, stdio: "inherit" });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** The files and the packages that a compiled module requires, directly or not. */
function requiredBy(entry: string): { files: Set<string>; packages: Set<string> } {
  const [files, packages] = [new Set([entry]), new Set<string>()];
  for (const file of files) {
    if (!file.endsWith(".js")) continue;
    for (const { fileName } of preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles) {
      if (fileName.startsWith(".")) files.add(createRequire(file).resolve(fileName));
      else if (!isBuiltin(fileName)) packages.add(fileName.split("/", fileName.startsWith("@") ? 2 : 1).join("/"));
    }
  }
  return { files, packages };
}

function stage(): void {
  const read = (file: string): unknown => JSON.parse(readFileSync(join(ROOT, file), "utf8"));
  const write = (file: string, json: Props): void =>
    writeFileSync(join(STAGE, file), JSON.stringify(json, undefined, 2));
  for (const folder of [COMPILED, STAGE]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(STAGE, { recursive: true });
  run(
    process.execPath,
    [require.resolve("typescript/bin/tsc"), "--outDir", join(COMPILED, "dist"), "--declaration", "false"],
    ROOT,
  );

  const manifest = read("package.json") as Manifest;
  const { name, version, description, license, engines, main, dependencies: all } = manifest;
  const { files, packages } = requiredBy(join(COMPILED, main));
  for (const file of files) cpSync(file, join(STAGE, relative(COMPILED, file)));
  for (const file of ["PulumiPolicy.yaml", "LICENSE"]) cpSync(join(ROOT, file), join(STAGE, file));

  const lock = read("package-lock.json") as Lock;
  // npm 12 neither packs nor honours a shrinkwrap, and so gets at least these in the versions that were tested.
  const needed = Object.keys(all).filter((one) => packages.has(one) || one === LAUNCHER);
  const dependencies = Object.fromEntries(needed.map((one) => [one, lock.packages[`node_modules/${one}`]?.version]));
  // The pack reads its own version through this export.
  const exports = { "./package.json": "./package.json" };
  write("package.json", { name, version, description, license, engines, main, exports, dependencies });
  // npm drops the entries that nothing needs, but would keep a build tool that is some package's optional peer.
  const tools = Object.keys(manifest.devDependencies).map((one) => `node_modules/${one}`);
  const runTime = Object.entries(lock.packages).filter(
    ([path, { dev, devOptional }]) => !dev && !(devOptional && tools.includes(path)),
  );
  write("package-lock.json", {
    ...lock,
    packages: { ...Object.fromEntries(runTime), "": { name, version, dependencies } },
  });
  run("npm", ["install", "--package-lock-only", "--omit-lockfile-registry-resolved", "--no-audit", "--no-fund"], STAGE);
  renameSync(join(STAGE, "package-lock.json"), join(STAGE, "npm-shrinkwrap.json"));
}

stage();
run("pulumi", ["policy", "publish", ...process.argv.slice(2)], STAGE);
