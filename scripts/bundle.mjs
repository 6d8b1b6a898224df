// The last step of the build: the command as one file, and that file's bytecode.
import { buildSync } from "esbuild";
import { chmodSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { BUNDLE, BYTECODE, compileBundle } from "../dist/lib/cli/precompiled.js";

const YAML = "./bundle-yaml.js";
const common = { bundle: true, format: "cjs", target: "node20", minifyWhitespace: true, minifySyntax: true };

// The library's build for Node looks up an environment variable for every token, which is a fifth of its time.
buildSync({
  ...common,
  stdin: { contents: 'export * from "yaml";', resolveDir: "." },
  outfile: join(dirname(BUNDLE), YAML),
  platform: "browser",
});
buildSync({
  ...common,
  entryPoints: ["lib/cli/process.ts"],
  outfile: BUNDLE,
  platform: "node",
  alias: { yaml: YAML },
  // Each is loaded only by the runs that need it.
  external: [YAML, "tinyglobby", "web-tree-sitter", "@tree-sitter-grammars/*"],
});

// Node compiles a function when it is first called, and takes bytecode only under the flags that it was saved with.
setFlagsFromString("--no-lazy");
const script = compileBundle();
setFlagsFromString("--lazy");
writeFileSync(BYTECODE, script.createCachedData());
chmodSync("dist/lib/cli/main.js", 0o755);
