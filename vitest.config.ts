import { defineConfig } from "vitest/config";

export default defineConfig({
  // Without the alias, our code and the libraries each load their own copy of graphql.
  resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/file-setup.ts"],
    // Tests wait for conditions, so these only bound a hang.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    teardownTimeout: 60_000,
    // Much of a test's time is spent waiting for a server, so one worker for each core is not too many.
    maxWorkers: "100%",
  },
});
