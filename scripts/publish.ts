import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Props } from "../lib/util/objects";
import { ROOT } from "./tools";

// Every machine under a required pack runs a plain `npm install` in it, which would install the development
// dependencies and run the scripts of the checkout's manifest. So the pack is published from a folder with neither.

const STAGE = join(ROOT, "build", "pack");

interface Lock {
  readonly packages: Record<string, { dev?: boolean; devOptional?: boolean }>;
}

function run(command: string, args: readonly string[], cwd: string): void {
  const { status, error } = spawnSync(command, args, { cwd, stdio: "inherit" });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function stage(): void {
  const read = (file: string): unknown => JSON.parse(readFileSync(join(ROOT, file), "utf8"));
  const write = (file: string, json: Props): void =>
    writeFileSync(join(STAGE, file), JSON.stringify(json, undefined, 2));
  rmSync(STAGE, { recursive: true, force: true });
  mkdirSync(STAGE, { recursive: true });
  run(
    process.execPath,
    [require.resolve("typescript/bin/tsc"), "--outDir", join(STAGE, "dist"), "--declaration", "false"],
    ROOT,
  );
  for (const file of ["PulumiPolicy.yaml", "LICENSE"]) copyFileSync(join(ROOT, file), join(STAGE, file));

  const { name, version, description, license, engines, main, dependencies } = read("package.json") as Props;
  write("package.json", { name, version, description, license, engines, main, dependencies });
  // A shrinkwrap is packed where a lock file is not, so every machine gets the versions that were tested.
  const lock = read("package-lock.json") as Lock;
  const runTime = Object.entries(lock.packages).filter(([, { dev, devOptional }]) => !dev && !devOptional);
  write("npm-shrinkwrap.json", {
    ...lock,
    packages: { ...Object.fromEntries(runTime), "": { name, version, dependencies } },
  });
}

stage();
run("pulumi", ["policy", "publish", ...process.argv.slice(2)], STAGE);
