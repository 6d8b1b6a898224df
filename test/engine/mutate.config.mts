import { buildSync } from "esbuild";
import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";

const SERVICE = "@pulumi/pulumi/proto/analyzer_grpc_pb";
const FOLDERS = "test/{engine,api,cli,fixes,upgrade}/*.test.ts";
const tests = globSync([FOLDERS, "test/policies/*/{fleet,not-checked}.test.ts"], {
  // These take seconds each, or find their files by their own place.
  ignore: ["**/{bad-input,files,properties,route-search,example-fleet,own-rules,whole-fleet}.test.ts"],
}).sort();

// Stryker starts a new worker for each mutant. As one bundle, the tests and the rules load there many times faster.
buildSync({
  stdin: { contents: tests.map((file) => `import "./${file}";`).join("\n"), resolveDir: "." },
  outfile: "build/mutation/bundle.mjs",
  bundle: true,
  minify: true,
  platform: "node",
  format: "esm",
  // The pack loads this module by itself, and the tests must get the same copy.
  alias: { [SERVICE]: `${SERVICE}.js` },
  external: ["vitest", `${SERVICE}.js`],
  // For the CommonJS modules in it.
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
});

export default defineConfig({
  test: {
    root: process.cwd(),
    include: ["test/engine/mutate.entry.mjs"],
    setupFiles: ["test/fixed-clock.cjs"],
    server: { deps: { external: [/bundle\.mjs$/] } },
    // Stryker reads the results itself, and rendering each failure would slow it down.
    reporters: [{}],
    testTimeout: 60_000,
  },
});
