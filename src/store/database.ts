import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { openPool, transactionSetup } from "./connection.ts";
import { Prisma, PrismaClient } from "./generated/client.ts";

export { Prisma };
export type Database = PrismaClient;
/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;

/** As `Db`, for code that needs only SQL, and so can also run on the connections of `direct.ts`. */
export interface SqlDb {
  $queryRaw<Rows = unknown>(query: TemplateStringsArray | Prisma.Sql, ...values: unknown[]): Promise<Rows>;
  $executeRaw(query: TemplateStringsArray | Prisma.Sql, ...values: unknown[]): Promise<number>;
}

export interface DatabaseOptions {
  poolSize?: number;
  /** Told of connections that break while idle. The pool replaces them by itself. */
  onError?: (error: Error) => void;
}

// Shorter than a lease, so that a frozen process has lost its locks before its clusters are taken over.
const IDLE_IN_TRANSACTION_MS = 10_000;
export const TRANSACTION_SETUP = transactionSetup(IDLE_IN_TRANSACTION_MS);
const LONGEST_WORK_MS = 120_000;

const pools = new WeakMap<Database, pg.Pool>();

/** Connects at the first query, which is when the route to the server and its schema are found. */
export function openDatabase(url: string, options: DatabaseOptions = {}): Database {
  const onError = options.onError ?? ((): void => {});
  async function connect(): ReturnType<PrismaPg["connect"]> {
    const { pool, schema } = await openPool(url, {
      max: options.poolSize ?? 10,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 30_000,
      query_timeout: LONGEST_WORK_MS,
    });
    pools.set(database, pool);
    const adapterOptions = { schema, disposeExternalPool: true, onPoolError: onError, onConnectionError: onError };
    return new PrismaPg(pool, adapterOptions).connect();
  }
  const database = new PrismaClient({ adapter: { provider: "postgres", adapterName: "@prisma/adapter-pg", connect } });
  return database;
}

/** The pool under Prisma's client. */
export async function poolOf(database: Database): Promise<pg.Pool> {
  if (pools.get(database)?.ending !== false) await database.$connect();
  const pool = pools.get(database);
  if (!pool) throw new Error("The database was not opened by openDatabase.");
  return pool;
}

export function inTransaction<T>(database: Database, work: (tx: Db) => Promise<T>): Promise<T> {
  return database.$transaction(
    async (tx) => {
      await tx.$executeRawUnsafe(TRANSACTION_SETUP);
      return work(tx);
    },
    { maxWait: 15_000, timeout: LONGEST_WORK_MS },
  );
}

/** Read as a whole number, which no setting of the connection can change. */
export async function databaseTime(db: SqlDb): Promise<number> {
  const [row] = await db.$queryRaw<[{ now: bigint }]>`
    SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint AS now`;
  return Number(row.now);
}

/**
 * Whether a time means the same to us and to Postgres, in both directions. Only a pooler can make it differ. It asks
 * through Prisma, which sends a time without its zone: a direct connection sends the zone, and would always pass.
 */
export async function keepsTimes(db: Db, instant: number): Promise<boolean> {
  const date = new Date(instant);
  const [row] = await db.$queryRaw<[{ written: boolean; read: Date; digits: number }]>`
    SELECT ${date}::timestamptz = given AS written, given AS read, ${instant}::float8 AS digits
    FROM CAST(${date.toISOString()}::text AS timestamptz) AS given`;
  return row.written && row.read.getTime() === instant && row.digits === instant;
}

export async function installationId(db: Db): Promise<string> {
  return (await db.installation.findFirstOrThrow()).id;
}
