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
    ["src/cli/a.ts", 'import { until } from "../../test/support/until.ts";', "not shipped"],
    ["src/config/a.ts", 'import type { Db } from "../store/database.ts";', "imports only the core"],
    ["src/services/a.ts", 'import type { Role } from "../app/wiring.ts";', "only entry points"],
    ["src/cli/commands/get.ts", 'await import("../../app/serve.ts");', "only entry points"],
    ["src/services/a.ts", 'import "../controller/execute.ts";', "may not use"],
    ["graphql/a.ts", 'import "../src/controller/execute.ts";', "may not use"],
    ["src/controller/a.ts", 'import "../../workers/index.ts";', "may not use"],
    ["src/cli/a.ts", 'import fc from "fast-check";', "not among"],
  ])("refuses in %s: %s", (file, text, objection) => {
    expect(check(file, text)).toEqual([expect.stringContaining(objection)]);
  });

  it.each([
    ["src/core/a.ts", 'import { z } from "zod"; import "./model/b.ts";'],
    ["src/core/a.ts", '// import pg from "pg";\nconst text = \'import "node:fs"\';'],
    ["src/store/a.ts", 'import pg from "pg"; import "./generated/client.ts";'],
    ["graphql/a.ts", 'import type { Row } from "../src/store/machines.ts"; import "../src/services/b.ts";'],
    ["src/config/a.ts", 'import "./b.ts"; import "../core/equal.ts";'],
    ["src/cli/commands/serve.ts", 'await import("../../app/serve.ts");'],
    ["src/cli/a.ts", 'import { createClient } from "graphql-ws";'],
  ])("allows in %s: %s", (file, text) => {
    expect(check(file, text)).toEqual([]);
  });

  it("finds a cycle, and no cycle in a diamond", () => {
    const diamond = {
      "src/x/a.ts": 'import "./b.ts"; import "./c.ts";',
      "src/x/b.ts": 'import "./d.ts";',
      "src/x/c.ts": 'import "./d.ts";',
    };
    expect(checkImports(diamond, [])).toEqual([]);
    expect(checkImports({ ...diamond, "src/x/d.ts": 'import "./a.ts";' }, [])).toEqual([
      "import cycle: src/x/a.ts -> src/x/b.ts -> src/x/d.ts -> src/x/a.ts",
    ]);
  });

  it("finds a cycle between folders, though it is of types and no file is in it twice", () => {
    const oneWay = {
      "src/x/a.ts": 'import type { B } from "../y/deep/b.ts";',
      "src/y/c.ts": 'import type { D } from "../../workers/d.ts";',
    };
    expect(checkImports(oneWay, [])).toEqual([]);
    expect(checkImports({ ...oneWay, "workers/e.ts": 'import type { F } from "../src/x/f.ts";' }, [])).toEqual([
      "cycle between folders: src/x/a.ts imports src/y/deep/b.ts, and src/y/c.ts imports workers/d.ts, and workers/e.ts imports src/x/f.ts",
    ]);
  });

  it("lets two files of one folder name each other's types", () => {
    const sources = { "src/x/a.ts": 'import type { B } from "./b.ts";', "src/x/b.ts": 'import "./a.ts";' };
    expect(checkImports(sources, [])).toEqual([]);
  });
});
