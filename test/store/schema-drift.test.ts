import { readFileSync } from "node:fs";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engineGlue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { beforeAll, describe, expect, it } from "vitest";
import { filesUnder } from "../../scripts/steps.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { createDatabase, type TestDatabase } from "../support/postgres.ts";

// Prisma cannot express partitions, checks, or partial and expression indexes, so those are left out.
const CATALOG = `
  WITH tables AS (
    SELECT oid, relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p')
      AND NOT relispartition AND relname <> '_prisma_migrations')
  SELECT concat_ws(' ', relname || '.' || attname, format_type(atttypid, atttypmod),
    CASE WHEN attnotnull THEN 'NOT NULL' END, 'DEFAULT ' || pg_get_expr(adbin, adrelid)) AS line
  FROM tables JOIN pg_attribute ON attrelid = tables.oid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
  WHERE attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT concat_ws(' ', relname, conname, pg_get_constraintdef(c.oid))
  FROM tables JOIN pg_constraint c ON conrelid = tables.oid WHERE contype IN ('p', 'f')
  UNION ALL
  SELECT replace(pg_get_indexdef(indexrelid), ' ON ONLY ', ' ON ')
  FROM tables JOIN pg_index ON indrelid = tables.oid WHERE indpred IS NULL AND indexprs IS NULL
  ORDER BY 1`;

async function catalogOf(database: TestDatabase) {
  return (await database.query<{ line: string }>(CATALOG)).map(({ line }) => line);
}

/** The package's own entry point needs a bundler to load its WebAssembly. */
function loadEngine() {
  const wasm = readFileSync(packagePath("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm"));
  const { Instance, Module } = Reflect.get(globalThis, "WebAssembly");
  const { exports } = new Instance(new Module(wasm), { "./schema_engine_bg.js": engineGlue });
  Reflect.get(engineGlue, "__wbg_set_wasm")(exports);
  exports.__wbindgen_start();
  return Reflect.get(engineGlue, "SchemaEngine");
}

async function catalogOfPrismaSchema() {
  const database = await createDatabase({ migrated: false });
  const files = filesUnder("prisma")
    .filter((path) => path.endsWith(".prisma"))
    .map((path) => ({ path, content: readFileSync(packagePath(path), "utf8") }));
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg({ connectionString: database.url }));
  const engine = await loadEngine().new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    adapter,
  );
  const { stdout } = await engine.diff({
    from: { tag: "empty" },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  await database.query(stdout ?? "");
  return catalogOf(database);
}

describe("the migrations and the Prisma schema", () => {
  let expected: string[];
  beforeAll(async () => {
    expected = await catalogOfPrismaSchema();
  });

  it("describe the same tables, keys and indexes", async () => {
    expect(expected).toContain("machines.uid text NOT NULL");
    expect(await catalogOf(await createDatabase())).toEqual(expected);
  });

  it("are seen to differ when they do", async () => {
    const database = await createDatabase();
    const before = await catalogOf(database);
    await database.query("ALTER TABLE machines ALTER name DROP NOT NULL; CREATE INDEX extra ON machines (zone)");
    expect((await catalogOf(database)).filter((line) => !before.includes(line) && !expected.includes(line))).toEqual([
      "CREATE INDEX extra ON public.machines USING btree (zone)",
      "machines.name text",
    ]);
  });
});
