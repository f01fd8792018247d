import { randomBytes } from "node:crypto";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "../../src/app/local/ports.ts";
import { postgresProgram, postgresUrl, startPostgres } from "../../src/app/local/postgres.ts";
import { obtainProgram } from "../../src/app/local/programs.ts";
import { migrate } from "../../src/store/migrate.ts";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import { type Restartable, restartable } from "./restartable.ts";
import { sharedServer } from "./shared-servers.ts";

export interface TestDatabase {
  url: string;
  query: <Row = Record<string, unknown>>(sql: string, values?: unknown[]) => Promise<Row[]>;
}

async function launchPostgres(parameters: Record<string, string>): Promise<Restartable & { url: string }> {
  const options = {
    program: await obtainProgram(postgresProgram()),
    folder: join(temporaryFolder(), "postgres"),
    port: await freePort(),
    password: randomBytes(16).toString("hex"),
    // Tests crash processes, never the machine, so the kernel's cache is durable enough.
    parameters: { fsync: "off", ...parameters },
  };
  return { url: postgresUrl(options), ...(await restartable(() => startPostgres(options))) };
}

export async function launchSharedPostgres(): Promise<string> {
  return (await launchPostgres({ max_connections: "400", shared_buffers: "256MB" })).url;
}

const sharedUrl = sharedServer("postgres", launchSharedPostgres);

/** Each query has a connection of its own, so nothing is left to close. */
export function databaseAt(url: string): TestDatabase {
  return {
    url,
    query: async (sql, values) => {
      const client = new pg.Client(url).on("error", () => {});
      await client.connect();
      try {
        return (await client.query(sql, values)).rows;
      } finally {
        await client.end();
      }
    },
  };
}

/** A fresh database on the shared server. */
export async function createDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  const server = databaseAt(await sharedUrl());
  const name = `test_${randomBytes(8).toString("hex")}`;
  await server.query(`CREATE DATABASE ${name}`);
  onCleanup(() => server.query(`DROP DATABASE ${name} WITH (FORCE)`));
  const url = server.url.replace(/postgres$/, name);
  if (migrated) await migrate(url);
  return databaseAt(url);
}

/** A migrated server of the test's own, to stop and start. */
export async function startPrivatePostgres(parameters = {}): Promise<Restartable & TestDatabase> {
  const server = await launchPostgres({ max_connections: "100", ...parameters });
  await migrate(server.url);
  return { ...server, ...databaseAt(server.url) };
}
