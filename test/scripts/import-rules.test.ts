import { describe, expect, it } from "vitest";
import { checkImports } from "../../scripts/import-rules.ts";

const DEPENDENCIES = ["pg", "zod", "bullmq", "graphql", "graphql-ws", "@kubernetes/client-node"];
const check = (file: string, text: string) => checkImports({ [file]: text }, DEPENDENCIES);

describe("import rules", () => {
  it.each([
    ["src/core/a.ts", 'import type { Db } from "../store/database.ts";', "the core imports only itself"],
    ["src/core/a.ts", 'type Db = import("../store/database.ts").Db;', "the core imports only itself"],
    ["src/core/a.ts", 'import { readFile } from "fs/promises";', "does no I/O"],
    ["src/services/a.ts", 'import pg from "pg";', "belongs in src/store/"],
    ["src/services/a.ts", 'export * from "../store/generated/client.ts";', "Prisma stays"],
    ["workers/a.ts", 'const { Queue } = await import("bullmq");', "belongs in src/queue/"],
    ["src/providers/a.ts", 'import type { V1Node } from "@kubernetes/client-node";', "belongs in src/kube/"],
    ["src/services/a.ts", 'export { parse } from "graphql/language";', "belongs in graphql/"],
    ["graphql/a.ts", 'import "../workers/watch.ts";', "may not use"],
    ["workers/a.ts", 'import "../graphql/server.ts";', "may not use"],
    ["graphql/a.ts", 'import { read } from "../src/store/machines.ts";', "may not use"],
    ["src/cli/a.ts", 'import { apply } from "../services/apply.ts";', "may not use"],
    ["src/cli/a.ts", 'import { until } from "../support/until.ts";', "not shipped"],
    ["src/cli/a.ts", 'import fc from "fast-check";', "not among"],
  ])("refuses in %s: %s", (file, text, objection) => {
    expect(check(file, text)).toEqual([expect.stringContaining(objection)]);
  });

  it.each([
    ["src/core/a.ts", 'import { z } from "zod"; import "./model/b.ts";'],
    ["src/core/a.ts", '// import pg from "pg";\nconst text = \'import "node:fs"\';'],
    ["src/store/a.ts", 'import pg from "pg"; import "../tooling/generated/client.ts";'],
    ["graphql/a.ts", 'import type { Row } from "../src/store/machines.ts"; import "../src/services/b.ts";'],
    ["src/cli/a.ts", 'import { createClient } from "graphql-ws";'],
  ])("allows in %s: %s", (file, text) => {
    expect(check(file, text)).toEqual([]);
  });

  it("finds a cycle, and no cycle in a diamond", () => {
    const diamond = {
      "src/a.ts": 'import "./b.ts"; import "./c.ts";',
      "src/b.ts": 'import "./d.ts";',
      "src/c.ts": 'import "./d.ts";',
    };
    expect(checkImports(diamond, [])).toEqual([]);
    expect(checkImports({ ...diamond, "src/d.ts": 'import "./a.ts";' }, [])).toEqual([
      "import cycle: src/a.ts -> src/b.ts -> src/d.ts -> src/a.ts",
    ]);
  });
});
