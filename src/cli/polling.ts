import { setTimeout as sleep } from "node:timers/promises";
import { Unavailable } from "./client.ts";
import { CliError, EXIT } from "./exit.ts";
import { printNote } from "./output.ts";

const INTERVAL_MS = 500;
/** Long enough for the service to restart. */
const PATIENCE_MS = 120_000;

export interface Polling<T> {
  read(): Promise<T>;
  isDone(value: T): boolean;
  timeoutSeconds?: number;
  /** How things stand, for the message at the timeout. */
  describe(value: T): string;
}

/** Reads until it is done. Once the service has answered, a short absence of it is waited out. */
export async function pollUntil<T>(polling: Polling<T>): Promise<T> {
  const deadline = Date.now() + (polling.timeoutSeconds ?? Number.POSITIVE_INFINITY) * 1000;
  let value = await polling.read();
  let lostAt: number | null = null;
  while (!polling.isDone(value)) {
    if (Date.now() >= deadline) throw new CliError(`Timed out. ${polling.describe(value)}`, EXIT.no);
    await sleep(INTERVAL_MS);
    try {
      value = await polling.read();
      lostAt = null;
    } catch (error) {
      if (!(error instanceof Unavailable) || Date.now() >= Math.min(deadline, (lostAt ?? Date.now()) + PATIENCE_MS))
        throw error;
      if (lostAt === null) printNote(`${error.message} Trying again.`);
      lostAt ??= Date.now();
    }
  }
  return value;
}
