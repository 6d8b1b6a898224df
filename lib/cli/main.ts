#!/usr/bin/env node
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { mayExhaustHeap, runGuarded } from "./heap-guard";
import { loadBundle } from "./precompiled";

type Process = typeof import("./process");

/**
 * Own rules run under the modules that they import, as they do in their pack. The bundle, or a second copy of this
 * package, would not know their classes.
 */
function processFor(args: readonly string[]): Process {
  const at = args.findLastIndex((arg) => /^--rules(?:=|$)/.test(arg));
  const own = (): unknown => createRequire(__filename)("./process");
  if (at < 0) return (loadBundle() ?? own()) as Process;
  try {
    const load = createRequire(resolve(args[at]?.slice("--rules=".length) || (args[at + 1] ?? "")));
    return load(join(dirname(load.resolve("gkeonprem-policy/package.json")), "dist/lib/cli/process.js")) as Process;
  } catch {
    return own() as Process;
  }
}

const args = process.argv.slice(2);
if (mayExhaustHeap(args)) process.exitCode = runGuarded();
else void processFor(args).run(args);
