// The last step of the build: the command as one file, and that file's bytecode.
import { buildSync } from "esbuild";
import { chmodSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { BUNDLE, BYTECODE, compileBundle } from "../dist/lib/cli/precompiled.js";

buildSync({
  entryPoints: ["lib/cli/process.ts"],
  outfile: BUNDLE,
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  // Each is loaded only by the runs that need it.
  external: ["yaml", "tinyglobby", "web-tree-sitter", "@tree-sitter-grammars/*"],
  logLevel: "warning",
});

// Node compiles a function when it is first called, and takes bytecode only under the flags that it was saved with.
setFlagsFromString("--no-lazy");
const script = compileBundle();
setFlagsFromString("--lazy");
writeFileSync(BYTECODE, script.createCachedData());
chmodSync("dist/lib/cli/main.js", 0o755);
