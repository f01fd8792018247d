import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Small files that wait for minutes. Ordered by size, they would come last and run on alone. */
const SLOW = /test\/(faults|demo)\//;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const slowness = (file: TestSpecification): number => Number(SLOW.test(file.moduleId));
    return (await super.sort(files)).sort((a, b) => slowness(b) - slowness(a));
  }
}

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
    // Much of a test's time is spent waiting for a server, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
  },
});
