// A worker runs some thirty small statements for each repair, and more while it idles. Prisma spends longer on each than
// Postgres does, and Postgres longer on planning one than on running it. So these go straight to the same pool, prepared.
import { Socket } from "node:net";
import pg from "pg";
import { type Database, poolOf, Prisma, type SqlDb, TRANSACTION_SETUP } from "./database.ts";

/** Only statements whose text is ours and fixed come here, so the names are few. */
const statementNames = new Map<string, string>();
const ownSessions = new WeakMap<pg.PoolClient, boolean>();

/** As Prisma gives them. */
const TYPES = new pg.TypeOverrides();
TYPES.setTypeParser(pg.types.builtins.INT8, BigInt);

/** For statements that need no transaction. */
export function direct(database: Database): SqlDb {
  return sqlDbOver((sql) => withClient(database, (client) => send(client, sql)));
}

export function inDirectTransaction<Result>(database: Database, work: (tx: SqlDb) => Promise<Result>): Promise<Result> {
  return withClient(database, async (client) => {
    await client.query(`BEGIN; ${TRANSACTION_SETUP}`);
    const result = await work(sqlDbOver((sql) => send(client, sql)));
    await client.query("COMMIT");
    return result;
  });
}

/** A failure closes the connection, which rolls back its transaction and drops its prepared statements. */
async function withClient<Result>(
  database: Database,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await (await poolOf(database)).connect();
  // A lost connection also fails the next query, which is where it is reported.
  const ignore = (): void => {};
  client.on("error", ignore);
  try {
    if (!ownSessions.has(client)) ownSessions.set(client, await hasOwnSession(client));
    const result = await work(client);
    client.off("error", ignore).release();
    return result;
  } catch (error) {
    client.release(true);
    throw error;
  }
}

/** Behind a pooler, the session that prepared a statement may not be the one that is asked to run it. */
async function hasOwnSession(client: pg.PoolClient): Promise<boolean> {
  const { rows } = await client.query<{ port: number | null }>("SELECT inet_client_port() AS port");
  const { stream } = client.connection;
  return stream instanceof Socket && rows[0]?.port === stream.localPort;
}

function send(client: pg.PoolClient, { text, values }: Prisma.Sql): Promise<pg.QueryResult> {
  if (!statementNames.has(text)) statementNames.set(text, `s${statementNames.size}`);
  const name = ownSessions.get(client) ? statementNames.get(text) : undefined;
  return client.query({ name, text, values, types: TYPES });
}

function sqlDbOver(run: (sql: Prisma.Sql) => Promise<pg.QueryResult>): SqlDb {
  const sqlOf = (query: TemplateStringsArray | Prisma.Sql, values: unknown[]): Prisma.Sql =>
    "raw" in query ? Prisma.sql(query, ...values) : query;
  return {
    $queryRaw: async <Rows>(query: TemplateStringsArray | Prisma.Sql, ...values: unknown[]) =>
      (await run(sqlOf(query, values))).rows as Rows,
    $executeRaw: async (query, ...values) => (await run(sqlOf(query, values))).rowCount ?? 0,
  };
}
