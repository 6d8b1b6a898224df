import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// Loading and compiling the command's modules takes longer than checking a site, so the build does both ahead.

export const BUNDLE = join(__dirname, "bundle.js");
export const BYTECODE = join(__dirname, "bundle.bytecode");

type Wrapper = (module: { exports: unknown }, load: NodeJS.Require, filename: string) => void;

/** Another version of Node than the build's ignores the bytecode, and compiles the text. */
export function compileBundle(cachedData?: Buffer): Script {
  const text = `(function (module, require, __filename) {${readFileSync(BUNDLE, "latin1")}\n})`;
  return new Script(text, { filename: BUNDLE, cachedData });
}

/** The bundle's exports, or nothing after a build by `tsc` alone. */
export function loadBundle(): unknown {
  if (!existsSync(BYTECODE)) return undefined;
  const module = { exports: {} };
  (compileBundle(readFileSync(BYTECODE)).runInThisContext() as Wrapper)(module, require, BUNDLE);
  return module.exports;
}
