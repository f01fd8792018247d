import pg from "pg";
import { StartupError } from "../runtime/startup-error.ts";

/** One connection, for work that comes before there is a schema to use Prisma on. */
export async function connect(databaseUrl: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: 30_000 });
  // A lost connection also fails the query in flight, which is where it is reported.
  client.on("error", () => {});
  await client.connect().catch((cause: NodeJS.ErrnoException) => {
    const where = `${client.host}:${client.port}`;
    throw new StartupError(`Cannot connect to Postgres at ${where}: ${cause.message || cause.code}`, { cause });
  });
  return client;
}

export async function inspectDatabase(databaseUrl: string): Promise<{ major: number; empty: boolean }> {
  const client = await connect(databaseUrl);
  try {
    const { rows } = await client.query<{ major: number; empty: boolean }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
         NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema()) AS empty`,
    );
    return rows[0] ?? { major: 0, empty: false };
  } finally {
    await client.end();
  }
}
