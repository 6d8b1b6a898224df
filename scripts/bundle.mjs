// Bundles the command, since loading its modules one by one takes longer than checking a site.
import { buildSync } from "esbuild";
import { chmodSync } from "node:fs";

buildSync({
  entryPoints: ["lib/cli/program.ts"],
  outfile: "dist/lib/cli/bundle.js",
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  // Each is loaded only by the runs that need it.
  external: ["yaml", "tinyglobby", "web-tree-sitter", "@tree-sitter-grammars/*"],
  logLevel: "warning",
});
chmodSync("dist/lib/cli/main.js", 0o755);
