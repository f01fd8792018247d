import { PrismaPg } from "@prisma/adapter-pg";
import { Prisma, PrismaClient } from "./generated/client.ts";

export { Prisma };
export type Database = PrismaClient;
/** The database, or a transaction on it. */
export type Db = Prisma.TransactionClient;

export interface DatabaseOptions {
  poolSize?: number;
  /** Told of connections that break while idle. The pool replaces them by itself. */
  onError?: (error: Error) => void;
}

// Shorter than a lease, so that a frozen process has lost its locks before its clusters are taken over.
const IDLE_IN_TRANSACTION_MS = 10_000;
const LONGEST_WORK_MS = 120_000;

export function openDatabase(url: string, options: DatabaseOptions = {}): Database {
  const onError = options.onError ?? ((): void => {});
  const adapter = new PrismaPg(
    {
      connectionString: url,
      max: options.poolSize ?? 10,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 30_000,
      query_timeout: LONGEST_WORK_MS,
      keepAlive: true,
      application_name: "fleetmedic",
      idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
      // The adapter reads every timestamp as UTC. Compiling a query costs more than any of ours takes to run.
      options: "-c timezone=UTC -c jit=off",
    },
    { onPoolError: onError, onConnectionError: onError },
  );
  return new PrismaClient({ adapter });
}

export function inTransaction<T>(database: Database, work: (tx: Db) => Promise<T>): Promise<T> {
  return database.$transaction(work, { maxWait: 15_000, timeout: LONGEST_WORK_MS });
}

export async function databaseTime(db: Db): Promise<number> {
  const [row] = await db.$queryRaw<[{ now: Date }]>`SELECT clock_timestamp() AS now`;
  return row.now.getTime();
}

export async function installationId(db: Db): Promise<string> {
  return (await db.installation.findFirstOrThrow()).id;
}
