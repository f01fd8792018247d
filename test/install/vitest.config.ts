import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

// Apart from `npm test`, because these install packages from the registry.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/install/*.check.ts"], testTimeout: 600_000 },
});
