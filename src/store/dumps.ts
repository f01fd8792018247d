import { randomUUID } from "node:crypto";
import pg from "pg";
import { StartupError } from "../config/startup-error.ts";
import { requireSchema, type Server, withConnection } from "./connection.ts";
import { lendConnection } from "./lent-connection.ts";

/** Who the hold that follows a restore is by. No token's name can have a space. */
export const RESTORE_ACTOR = "fleetmedic restore";
const RESTORE_REASON =
  "The database was restored from a backup, which lacks later holds, modes and rejections. " +
  'Check them, then run "fleetmedic release fleet".';

async function hasTables(client: pg.Client): Promise<boolean> {
  return (await client.query("SELECT FROM pg_tables WHERE schemaname = current_schema() LIMIT 1")).rowCount === 1;
}

/** `run` runs pg_dump, with `env` to reach the database by. */
export function dumpDatabase(
  databaseUrl: string,
  run: (env: NodeJS.ProcessEnv, otherSchemas: string[]) => Promise<void>,
): Promise<void> {
  return withConnection(databaseUrl, async (client, server) => {
    const others = await client.query<{ name: string }>(
      "SELECT nspname AS name FROM pg_namespace WHERE nspname <> $1",
      [requireSchema(server)],
    );
    if (!(await hasTables(client))) {
      throw new StartupError("The database is empty, so it is not the one that Fleetmedic uses.");
    }
    // Never ended, so that a pooler drops the session with all that pg_dump has set and prepared in it.
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL client_min_messages = error");
    await lendConnection(client, (env) =>
      run(
        env,
        others.rows.map(({ name }) => name),
      ),
    );
  });
}

/** Fills an empty schema from a dump of `schema`, and holds the fleet, in one transaction. */
export function loadDatabase(
  databaseUrl: string,
  schema: string,
  run: (env: NodeJS.ProcessEnv) => Promise<void>,
): Promise<void> {
  return withConnection(databaseUrl, async (client, server) => {
    await client.query("BEGIN");
    await prepareSchema(client, server, schema);
    await lendConnection(client, run);
    await client.query("RESET ALL");
    await client.query("SELECT set_config('search_path', $1, false)", [server.searchPath]);
    await holdFleet(client);
    await expireSignals(client);
    await client.query("COMMIT");
  });
}

async function prepareSchema(client: pg.Client, server: Server, schema: string): Promise<void> {
  if (server.schema === null) await client.query(`CREATE SCHEMA IF NOT EXISTS ${pg.escapeIdentifier(schema)}`);
  if ((await client.query("SELECT WHERE current_schema() = $1", [schema])).rowCount === 0) {
    throw new StartupError(
      `The backup is of the schema ${schema}, and the connection uses ${server.schema ?? server.searchPath}. ` +
        `Set its search path to ${schema}. ALTER SCHEMA … RENAME can change the name afterwards.`,
    );
  }
  if (await hasTables(client)) {
    throw new StartupError("The database is not empty. Point DATABASE_URL or FLEETMEDIC_DATA_DIR at a new one.");
  }
}

/** In SQL, since the backup may be of any release. It lasts a year, as long as any hold may. */
async function holdFleet(client: pg.Client): Promise<void> {
  await client.query(
    `INSERT INTO holds (id, actor, reason, expires_at) SELECT $1, $2, $3, now() + interval '8760 hours'
     WHERE NOT EXISTS (SELECT FROM holds WHERE actor = $2 AND lifted_at IS NULL AND expires_at > now())`,
    [randomUUID(), RESTORE_ACTOR, RESTORE_REASON],
  );
}

/** The backup lacks the ends of its alerts. Those that still fire come back when they are next repeated. */
async function expireSignals(client: pg.Client): Promise<void> {
  if ((await client.query("SELECT WHERE to_regclass('signals') IS NOT NULL")).rowCount === 0) return;
  await client.query("UPDATE signals SET expires_at = now() WHERE expires_at > now()");
}
