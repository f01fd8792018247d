import { afterAll, vi } from "vitest";
import { runCleanups } from "./cleanup.ts";

afterAll(async () => {
  // The next file may run in this process.
  vi.restoreAllMocks().unstubAllEnvs();
  process.exitCode = undefined;
  await runCleanups();
});
