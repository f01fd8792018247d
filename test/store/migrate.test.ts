import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { freePort } from "../../src/app/local/ports.ts";
import { migrate } from "../../src/store/migrate.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { createDatabase } from "../support/postgres.ts";

function folderOf(migrations: Record<string, string>) {
  const folder = temporaryFolder();
  for (const [name, sql] of Object.entries(migrations)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "migration.sql"), sql);
  }
  return folder;
}

const FIRST = { "0001_a": "CREATE TABLE a (n int)" };
const BOTH = { ...FIRST, "0002_b": "INSERT INTO a VALUES (1)" };

describe("migrate", () => {
  it("applies each migration once when starts race", async () => {
    const database = await createDatabase({ migrated: false });
    const folder = folderOf(BOTH);
    const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(database.url, folder)));
    expect(applied.flat()).toEqual(["0001_a", "0002_b"]);
    expect(await database.query("SELECT n FROM a")).toEqual([{ n: 1 }]);
  });

  it("undoes a migration that fails, and applies its mended form later", async () => {
    const database = await createDatabase({ migrated: false });
    const broken = folderOf({ ...FIRST, "0002_b": "INSERT INTO a VALUES (7); SELECT nonsense" });
    await expect(migrate(database.url, broken)).rejects.toThrow(/0002_b failed.*nonsense/);
    expect(await migrate(database.url, folderOf(BOTH))).toEqual(["0002_b"]);
    expect(await database.query("SELECT n FROM a")).toEqual([{ n: 1 }]);
  });

  it("refuses a database that is newer than itself, or whose migration was edited", async () => {
    const database = await createDatabase({ migrated: false });
    await migrate(database.url, folderOf(BOTH));
    await expect(migrate(database.url, folderOf(FIRST))).rejects.toThrow(/newer than this version.*0002_b/);
    await expect(migrate(database.url, folderOf({ ...BOTH, "0002_b": "SELECT 1" }))).rejects.toThrow(/has changed/);
  });

  it("says where it could not connect, without the password", async () => {
    const port = await freePort();
    const failure = await migrate(`postgresql://user:hunter2@127.0.0.1:${port}/db`).catch(String);
    expect(failure).toContain(`Cannot connect to Postgres at 127.0.0.1:${port}`);
    expect(failure).not.toContain("hunter2");
  });
});
