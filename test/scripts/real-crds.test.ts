import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { temporaryFolder } from "../support/cleanup.ts";
import { realCrdFolder } from "../support/crds.ts";

test("missing CRDs are an error in CI, and elsewhere only if a folder was named", () => {
  const folder = temporaryFolder();
  vi.stubEnv("FLEETMEDIC_TEST_EVERYTHING", "");
  expect(realCrdFolder(null)).toBeNull();
  expect(() => realCrdFolder(join(folder, "absent"))).toThrow("CRDs are missing");
  vi.stubEnv("FLEETMEDIC_TEST_EVERYTHING", "1");
  expect(() => realCrdFolder(null)).toThrow("CRDs are missing");
  expect(realCrdFolder(folder)).toBe(folder);
});
