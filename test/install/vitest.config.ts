import { defineConfig } from "vitest/config";
import base, { project } from "../../vitest.config.ts";

// Apart from `npm test`, because these install packages from the registry.
export default defineConfig({
  test: {
    ...base.test,
    projects: [project("install", { include: ["test/install/*.check.ts"], testTimeout: 600_000 })],
  },
});
