#!/usr/bin/env node
import { existsSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

type Process = typeof import("./process");

/**
 * Own rules run under the modules that they import, as they do in their pack. The bundle, or a second copy of this
 * package, would not know their classes.
 */
function processFor(args: readonly string[]): Process {
  const at = args.findLastIndex((arg) => /^--rules(?:=|$)/.test(arg));
  const own = (file: string): Process => createRequire(__filename)(file) as Process;
  if (at < 0) return own(existsSync(join(__dirname, "bundle.js")) ? "./bundle.js" : "./process");
  try {
    const load = createRequire(resolve(args[at]?.slice("--rules=".length) || (args[at + 1] ?? "")));
    return load(join(dirname(load.resolve("gkeonprem-policy/package.json")), "dist/lib/cli/process.js")) as Process;
  } catch {
    return own("./process");
  }
}

// From version 22, Node keeps compiled code between runs when it is asked to.
(Module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
const args = process.argv.slice(2);
void processFor(args).run(args);
