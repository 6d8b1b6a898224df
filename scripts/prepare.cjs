const { execSync } = require("node:child_process");
const { existsSync } = require("node:fs");

// npm runs this after an install in the checkout, and before it packs or links the package.

// `npm pack` prints the tarball's name on standard output, so the build's own output goes to standard error.
const run = (command) => execSync(command, { stdio: [0, 2, 2] });

// A published pack has no source to build.
if (existsSync("policies")) {
  // A global install from a git URL or a folder comes without the compiler.
  if (process.env.npm_config_global && !existsSync("node_modules/typescript"))
    run("npm ci --global=false --include=dev --ignore-scripts");
  run("npm run --silent build");
}
