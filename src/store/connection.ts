import pg from "pg";
import { StartupError } from "../config/startup-error.ts";
import { type PostgresParameters, parsePostgresUrl, type PostgresRoute, routesOf } from "./postgres-url.ts";

/**
 * What our queries rely on, whatever the server, the role or the URL sets. Prisma's adapter writes times with no zone
 * and reads each as ISO and UTC, and times in milliseconds need every digit of a float. Compiling a query costs more
 * than any of ours takes to run.
 */
const SETTINGS = ["TimeZone = 'UTC'", "DateStyle = 'ISO, MDY'", "extra_float_digits = 1", "jit = off"];

/** Statements and not start-up options, which poolers refuse or drop. PgBouncer keeps the first two for each client. */
const SESSION_SETUP = SETTINGS.map((setting) => `SET ${setting};`).join(" ");

/** Follows BEGIN. A pooler may run each transaction in another session, so nothing set before can be counted on. */
export function transactionSetup(idleTimeoutMs: number): string {
  return [...SETTINGS, `idle_in_transaction_session_timeout = ${idleTimeoutMs}`]
    .map((setting) => `SET LOCAL ${setting};`)
    .join(" ");
}

export interface Server {
  route: PostgresRoute;
  major: number;
  searchPath: string;
  /** The first that exists on the search path, where all our tables are. */
  schema: string | null;
}

export function requireSchema({ schema, searchPath }: Server): string {
  if (schema !== null) return schema;
  throw new StartupError(
    `No schema on the search path (${searchPath}) exists and may be used. Create it, or grant USAGE on it.`,
  );
}

/** One connection, for work that comes before there is a schema to use Prisma on. It is closed afterwards. */
export async function withConnection<Result>(
  databaseUrl: string,
  work: (client: pg.Client, server: Server) => Promise<Result>,
): Promise<Result> {
  const parameters = parsePostgresUrl(databaseUrl);
  const { client, route } = await connectFirst(parameters);
  try {
    return await work(client, { route, ...(await describeServer(client, parameters)) });
  } finally {
    await client.end();
  }
}

async function connectFirst(parameters: PostgresParameters): Promise<{ client: pg.Client; route: PostgresRoute }> {
  const failures = new Map<string, Set<string>>();
  for (const route of routesOf(parameters)) {
    // A lost connection also fails the query in flight, which is where it is reported.
    const client = new pg.Client(route).on("error", () => {});
    try {
      await client.connect();
      await prepareSession(client, parameters);
      return { client, route };
    } catch (error) {
      void client.end();
      const { message, code = "" } = error as NodeJS.ErrnoException;
      const where = `${route.host}:${route.port}`;
      failures.set(where, (failures.get(where) ?? new Set<string>()).add(message || code));
    }
  }
  const lines = [...failures].map(([where, causes]) => {
    // Where plain text was tried too, that TLS is off is not the cause.
    if (causes.size > 1) causes.delete("The server does not support SSL connections");
    return `Cannot connect to Postgres at ${where}: ${[...causes].join("; ")}`;
  });
  throw new StartupError(lines.join("\n"));
}

async function prepareSession(client: pg.ClientBase, parameters: PostgresParameters): Promise<void> {
  await client.query(SESSION_SETUP);
  if (parameters.target_session_attrs === "any") return;
  const { rowCount } = await client.query("SELECT WHERE current_setting('transaction_read_only')::boolean");
  if (rowCount !== 0) throw new Error("the server is read-only");
}

async function describeServer(client: pg.Client, { options }: PostgresParameters): Promise<Omit<Server, "route">> {
  const { rows } = await client.query<{ major: number; schema: string | null; path: string; source: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, current_schema() AS schema,
       setting AS path, source FROM pg_settings WHERE name = 'search_path'`,
  );
  if (rows[0] === undefined) throw new StartupError("The server at DATABASE_URL does not answer as Postgres does.");
  const { major, schema, path, source } = rows[0];
  const asked = /search[_-]path=(.*)/i.exec(options ?? "")?.[1];
  const arrived = source === "client" || source === "session";
  if (asked !== undefined && !arrived && (schema === null || !asked.includes(schema))) {
    throw new StartupError(
      "The schema that DATABASE_URL names did not reach Postgres, as happens behind a pooler. " +
        "Take it out of the URL, and set it with ALTER ROLE … SET search_path.",
    );
  }
  return { major, schema, searchPath: path };
}

/** A pool on the first route that works. It looks again whenever that route fails, and so follows a failover. */
export async function openPool(databaseUrl: string, limits: pg.PoolConfig): Promise<{ pool: pg.Pool; schema: string }> {
  const parameters = parsePostgresUrl(databaseUrl);
  const findServer = (): Promise<Server> => withConnection(databaseUrl, (_, found) => Promise.resolve(found));
  let server = await findServer();
  const schema = requireSchema(server);
  let search: Promise<unknown> | null = null;
  function findAgain(): void {
    // The query that wanted the connection reports the failure.
    search ??= findServer()
      .then((found) => (server = found))
      .catch(() => {})
      .finally(() => (search = null));
  }
  class RoutedClient extends pg.Client {
    constructor() {
      super({ ...limits, ...server.route });
      this.once("end", findAgain).once("connect", () => this.off("end", findAgain));
    }
  }
  const onConnect = (client: pg.ClientBase): Promise<void> =>
    prepareSession(client, parameters).catch((error: unknown) => {
      findAgain();
      throw error;
    });
  const config = { ...limits, Client: RoutedClient, onConnect };
  return { pool: new pg.Pool(config), schema };
}
