#!/usr/bin/env node
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { mayExhaustHeap, runGuarded } from "./heap-guard";
import { processIo } from "./io";

type Program = typeof import("./program");

/**
 * Rules run under the copy of this package that they import, as they do in their pack. Two copies would not know each
 * other's classes.
 */
function programFor(args: readonly string[]): Program {
  const at = args.findLastIndex((arg) => /^--rules(?:=|$)/.test(arg));
  const rules = at < 0 ? undefined : args[at]?.slice("--rules=".length) || args[at + 1];
  try {
    const load = createRequire(resolve(rules ?? __filename));
    return load(join(dirname(load.resolve("gkeonprem-policy/package.json")), "dist/lib/cli/program.js")) as Program;
  } catch {
    return createRequire(__filename)("./program") as Program;
  }
}

const args = process.argv.slice(2);
const io = processIo();
if (mayExhaustHeap(args)) process.exitCode = runGuarded(io);
else
  void programFor(args)
    .main(args, io)
    .then((status) => (process.exitCode = status));
