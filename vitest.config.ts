import { availableParallelism } from "node:os";
import { defineConfig, type UserWorkspaceConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/**
 * Small files that run for long. Ordered by size, they would come last and leave cores idle. Those that mostly wait go
 * first, beside the fault suite, which needs the CPU that they leave.
 */
const FIRST = [
  /test\/faults\//,
  /\/(starved-polls|slow-webhook|dependencies|topologies|workers|reflector|paced-start|following|simulated)\.test/,
  /test\/(demo\/|console\/(console|policies))/,
];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = (file: TestSpecification): number => [...FIRST, /./].findIndex((names) => names.test(file.moduleId));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

/** These mock modules or timers, or keep a process-wide pacer. */
const APART = [
  "test/{app,config,demo,faults,kube}/**/*.test.ts",
  "test/{console/logic,console/completion,graphql/stalls,core/closed-loop/closed-loop,e2e/in-cluster,controller/bursts,services/clock}.test.ts",
];

export function project(name: string, own: NonNullable<UserWorkspaceConfig["test"]>): UserWorkspaceConfig {
  return {
    // Without the alias, our code and the libraries each load their own copy of graphql.
    resolve: { alias: [{ find: /^graphql$/, replacement: "graphql/index.js" }] },
    test: {
      name,
      setupFiles: ["test/support/file-setup.ts"],
      // Tests wait for conditions, so these only bound a hang.
      testTimeout: 120_000,
      hookTimeout: 300_000,
      // A larger young generation, so that less of the run goes on collecting garbage.
      execArgv: ["--max-semi-space-size=64"],
      // Enough for all the clusters of test/e2e/cluster-api, which mostly wait.
      maxConcurrency: 10,
      ...own,
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      project("apart", { include: APART }),
      // Loading the service takes seconds, so the other files share processes.
      project("together", { include: ["test/**/*.test.ts"], exclude: APART, isolate: false }),
    ],
    globalSetup: ["test/support/global-setup.ts"],
    teardownTimeout: 60_000,
    // Much of a test's time is spent waiting for a server, so there are more workers than cores.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: SlowestFirst },
  },
});
