import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { codeSpansOf } from "./pages.ts";

const PATH = /^(src|graphql|workers|console|prisma|schemas|scripts|bench|test)\/[\w./-]*$/;

test("every file and folder that the architecture page names exists", () => {
  const paths = codeSpansOf("docs/architecture.md").filter((span) => PATH.test(span));

  expect(paths).toEqual(expect.arrayContaining(["src/controller/reconcile.ts", "src/controller/execute.ts"]));
  expect(paths.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});
