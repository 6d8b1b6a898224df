import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/install-tools.ts",
    // The runs against real tools start many processes each.
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
