import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { packagePath } from "../config/package-files.ts";
import { StartupError } from "../config/startup-error.ts";
import { requireSchema, transactionSetup, withConnection } from "./connection.ts";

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

/** The first with DETACH PARTITION CONCURRENTLY. */
export const OLDEST_POSTGRES = 14;
const LOCK_POLL_MS = 100;
const NOTICE_AFTER_MS = 2000;
/** A process that freezes while it migrates loses its transaction, and with it the lock. */
const IDLE_IN_TRANSACTION_MS = 30_000;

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
  const ledger = await client.query(
    "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = '_prisma_migrations'",
  );
  if (ledger.rowCount === 0) return known;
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

/** Begins a transaction that holds the lock. A session's lock would outlive us on a pooler's connection. */
async function beginLocked(client: pg.Client, onWait: (message: string) => void): Promise<void> {
  const begunAt = performance.now();
  let told = false;
  for (;;) {
    await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${transactionSetup(IDLE_IN_TRANSACTION_MS)}`);
    if ((await client.query("SELECT WHERE pg_try_advisory_xact_lock($1)", [PRISMA_LOCK])).rowCount === 1) return;
    await client.query("ROLLBACK");
    const holder = performance.now() - begunAt > NOTICE_AFTER_MS ? await findLockHolder(client) : undefined;
    if (holder?.abandoned) {
      throw new MigrationError(
        `The idle Postgres session ${holder.pid} holds the migration lock, which happens when a pooler keeps the ` +
          `session of a process that has ended. End it with SELECT pg_terminate_backend(${holder.pid}).`,
      );
    }
    if (holder && !told) onWait(`waiting for the Postgres session ${holder.pid} to finish migrating`);
    told ||= holder !== undefined;
    await sleep(LOCK_POLL_MS);
  }
}

async function findLockHolder(client: pg.Client): Promise<{ pid: number; abandoned: boolean | null } | undefined> {
  const { rows } = await client.query<{ pid: number; abandoned: boolean | null }>(
    `SELECT pid, a.state = 'idle' AND a.state_change < clock_timestamp() - $2::int * interval '1 ms' AS abandoned
     FROM pg_locks l LEFT JOIN pg_stat_activity a USING (pid)
     WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid = $1
       AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
    [PRISMA_LOCK, NOTICE_AFTER_MS],
  );
  return rows[0];
}

/** If it fails, those applied before it are committed. */
async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  await client.query("SAVEPOINT migration");
  try {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum, name],
    );
  } catch (cause) {
    // With the connection lost this fails too, and Postgres undoes them all.
    await client.query("ROLLBACK TO migration; COMMIT").catch(() => {});
    throw new MigrationError(`The migration ${name} failed and was undone: ${(cause as Error).message}`, { cause });
  }
}

/** Brings the database up to date and returns the names that it applied. Any number of processes may race. */
export function migrate(
  databaseUrl: string,
  folder = packagePath("prisma/migrations"),
  onWait: (message: string) => void = (): void => {},
): Promise<string[]> {
  const known = readMigrations(folder);
  return withConnection(databaseUrl, async (client, server) => {
    const { major } = server;
    requireSchema(server);
    if (major < OLDEST_POSTGRES) {
      throw new MigrationError(`The server runs Postgres ${major}, and Fleetmedic needs ${OLDEST_POSTGRES} or later.`);
    }
    if ((await findPending(client, known)).length === 0) return [];
    await beginLocked(client, onWait);
    await client.query(`SET LOCAL statement_timeout = 0; ${LEDGER}`);
    const pending = await findPending(client, known);
    for (const migration of pending) await apply(client, migration);
    await client.query("COMMIT");
    return pending.map(({ name }) => name);
  });
}
