import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const FIXED_CLOCK = resolve("test/fixed-clock.cjs");

const testsIn = (...folders: string[]) => folders.map((folder) => `test/${folder}/**/*.test.ts`);

/** Like unit tests, but each takes seconds: thousands of generated cases, or the TypeScript compiler. */
const EXHAUSTIVE = [
  "test/fixes/properties.test.ts",
  "test/upgrade/route-search.test.ts",
  "test/upgrade/steps-pass.test.ts",
  "test/engine/bad-input.test.ts",
  "test/engine/properties.test.ts",
  "test/model/paths.test.ts",
  "test/google/condition-types.test.ts",
  "test/net/overlaps.test.ts",
  "test/pulumi/any-order.test.ts",
  "test/report/secrets.test.ts",
];
const BUILT = testsIn("built");
const BROWSER = ["test/report/html.test.ts", "test/report/firefox.test.ts"];
const ENGINE = testsIn("engine-runs");

export default defineConfig({
  test: {
    // Loading the rules anew for each file takes ten times as long as testing them.
    isolate: false,
    // By default one core is left idle, which on a small machine is half of them.
    maxWorkers: "100%",
    // The field table is loaded with `require`, which by itself knows no TypeScript.
    setupFiles: ["test/require-typescript.ts", FIXED_CLOCK],
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(FIXED_CLOCK)}` },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      // Needs no build and no other program. A new folder belongs here unless it is listed above.
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: [...EXHAUSTIVE, ...BUILT, ...BROWSER, ...ENGINE, "**/node_modules/**"],
          pool: "threads",
        },
      },
      { extends: true, test: { name: "exhaustive", include: EXHAUSTIVE, pool: "threads" } },
      { extends: true, test: { name: "built", include: BUILT } },
      { extends: true, test: { name: "browser", include: BROWSER } },
      {
        extends: true,
        test: {
          name: "engine",
          include: ENGINE,
          globalSetup: "test/install-tools.ts",
          // These also reach the installs that Pulumi starts, and those that npm starts for a git URL.
          env: {
            npm_config_audit: "false",
            npm_config_fund: "false",
            npm_config_prefer_offline: "true",
            npm_config_update_notifier: "false",
          },
          // With an empty cache, an install downloads every dependency.
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
