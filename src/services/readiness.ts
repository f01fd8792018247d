import { setTimeout as sleep } from "node:timers/promises";
import { databaseTime } from "../store/database.ts";
import type { Backend } from "./context.ts";

const PATIENCE_MS = 3000;

/**
 * Why this process cannot do its work now, in words. Empty when it can. The API needs only Postgres, and must stay
 * reachable while Redis is down, so that people can still see the fleet and hold repairs.
 */
export async function readinessProblems({ database, broker }: Backend, runsWorkers: boolean): Promise<string[]> {
  const postgres = await Promise.race([
    databaseTime(database).then(() => null, lastLine),
    sleep(PATIENCE_MS, `no answer in ${PATIENCE_MS / 1000} s`, { ref: false }),
  ]);
  return [
    postgres === null ? null : `Postgres is unreachable, so nothing is written to any cluster: ${postgres}`,
    runsWorkers ? broker.problem() : null,
  ].filter((problem) => problem !== null);
}

// Prisma puts the cause after an account of the call that failed.
function lastLine(error: unknown): string {
  return String(error).trim().split("\n").at(-1) ?? "";
}
