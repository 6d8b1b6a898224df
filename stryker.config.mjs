/** `npm run mutate`. After an edit to an existing test, add `-- --force`: only new tests are noticed. */
export default {
  mutate: [
    "lib/{config,changes,inventory,fleet,findings,engine,fixes,upgrade,api,cli}/**/*.ts",
    "!lib/findings/locations/**",
    "!lib/cli/{main,process,heap-guard,io}.ts",
  ],
  // Leaves out what runs only while a module loads: the prose in lib/engine/required-rules, schemas and data tables.
  ignoreStatic: true,
  testRunner: "vitest",
  vitest: { configFile: "test/engine/mutate.config.mts", related: false },
  coverageAnalysis: "perTest",
  concurrency: 1,
  incremental: true,
  incrementalFile: "build/mutation/incremental.json",
  tempDirName: "build/mutation/sandboxes",
  ignorePatterns: ["/.tools", "/build", "/dist", "/docs", "/examples"],
  disableTypeChecks: false,
  reporters: ["clear-text", "progress-append-only", "html"],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: "build/mutation/report.html" },
  thresholds: { high: 95, low: 90, break: 90 },
};
