/** `npm run mutate`. After an edit to an existing test, add `-- --force`: only new tests are noticed. */
export default {
  mutate: ["lib/{run,fleet,config}/**/*.ts"],
  // Leaves out what runs only while a module loads: the prose in lib/run/standing, schemas and data tables.
  ignoreStatic: true,
  testRunner: "vitest",
  vitest: { configFile: "test/engine/mutate.config.mts", related: false },
  coverageAnalysis: "perTest",
  concurrency: 1,
  incremental: true,
  incrementalFile: "build/mutation/incremental.json",
  tempDirName: "build/mutation/sandboxes",
  ignorePatterns: ["/.tools", "/build", "/dist", "/docs", "/examples", "/test/fixtures"],
  disableTypeChecks: false,
  reporters: ["clear-text", "progress-append-only", "html"],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: "build/mutation/report.html" },
  thresholds: { high: 95, low: 90, break: 90 },
};
