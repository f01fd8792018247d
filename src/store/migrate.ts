import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { packagePath } from "../runtime/package-files.ts";
import { StartupError } from "../runtime/startup-error.ts";
import { connect } from "./inspect.ts";

// The lock and the ledger are Prisma's own, so `prisma migrate` accepts a database that we migrated.
const PRISMA_LOCK = 72707369;
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

class MigrationError extends StartupError {
  override name = "MigrationError";
}

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

function readMigrations(folder: string): Migration[] {
  const fileOf = (name: string): string => join(folder, name, "migration.sql");
  return readdirSync(folder)
    .filter((name) => existsSync(fileOf(name)))
    .sort()
    .map((name) => {
      const sql = readFileSync(fileOf(name), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

async function findPending(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  for (const { name, checksum } of applied) {
    const ours = known.find((migration) => migration.name === name);
    if (!ours) {
      throw new MigrationError(
        `The database is newer than this version of Fleetmedic: it has the migration ${name}. ` +
          "Run the newer version, or restore a backup from before the upgrade.",
      );
    }
    if (ours.checksum !== checksum) {
      throw new MigrationError(`The migration ${name} has changed since it was applied to this database.`);
    }
  }
  return known.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  try {
    await client.query("BEGIN");
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum, name],
    );
    await client.query("COMMIT");
  } catch (cause) {
    throw new MigrationError(`The migration ${name} failed and was undone: ${(cause as Error).message}`, { cause });
  }
}

/** Brings the database up to date and returns the names that it applied. Any number of processes may race. */
export async function migrate(databaseUrl: string, folder = packagePath("prisma/migrations")): Promise<string[]> {
  const known = readMigrations(folder);
  const client = await connect(databaseUrl);
  try {
    await client.query("SELECT pg_advisory_lock($1)", [PRISMA_LOCK]);
    await client.query(LEDGER);
    const pending = await findPending(client, known);
    for (const migration of pending) await apply(client, migration);
    return pending.map(({ name }) => name);
  } finally {
    // Ending the session releases the lock and undoes an unfinished transaction.
    await client.end();
  }
}
