import { buildSync } from "esbuild";
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";

// The compiler leaves the output of a deleted source behind, where it would hide a folder of the same name.
for (const file of readdirSync("dist", { recursive: true })) {
  const source = file.replace(/\.(?:js|d\.ts)$/, ".ts");
  if (source !== file && !existsSync(source)) rmSync(`dist/${file}`);
}

// The last step of the build puts the command into one file, which loads much faster than its modules do.

const FOLDER = "dist/lib/cli";
const common = { bundle: true, format: "cjs", target: "node20", minify: true };

// These libraries get files of their own, so that only the runs that need them load them. For Node, the YAML library
// looks up an environment variable for every token, which is a fifth of its time; its build for browsers does not.
const APART = { yaml: "./bundle-yaml.js", zod: "./bundle-zod.js" };
for (const [name, file] of Object.entries(APART)) {
  const stdin = { contents: `export * from "${name}";`, resolveDir: "." };
  buildSync({ ...common, stdin, outfile: `${FOLDER}/${file}`, platform: "browser" });
}

buildSync({
  ...common,
  entryPoints: ["lib/cli/process.ts"],
  outfile: `${FOLDER}/bundle.js`,
  platform: "node",
  // Commander loads child_process, and with it the network modules, for a kind of subcommand that we do not have.
  alias: { ...APART, "node:child_process": "node:events" },
  external: [...Object.values(APART), "proper-lockfile", "tinyglobby", "web-tree-sitter", "@tree-sitter-grammars/*"],
});

chmodSync(`${FOLDER}/main.js`, 0o755);
