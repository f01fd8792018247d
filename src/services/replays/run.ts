import { inTransaction } from "../../store/database.ts";
import { claimReplay, endAttempt, nextReplay, type StoredReplay } from "../../store/replays.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { replayThreads } from "../threads/pool.ts";
import { REPLAY } from "./history.ts";

type Dependencies = Pick<Backend, "database" | "now" | "broker" | "log" | "databaseUrl">;

type AttemptResult = Parameters<typeof endAttempt>[2];

const MAX_ATTEMPTS = 5;
const ANNOUNCE_EVERY_MS = 1000;

/** A job stands for one turn and not for its own replay, or one caller's many replays would all go first. */
export async function runNextReplay(backend: Dependencies, signal: AbortSignal): Promise<void> {
  const id = await nextReplay(backend.database);
  if (id !== null) await runReplay(backend, id, signal);
}

/** Runs one replay to its end. A shutdown or a fault puts it back in the queue, to be run again from the start. */
export async function runReplay(backend: Dependencies, id: string, signal: AbortSignal): Promise<void> {
  const { database, broker, now } = backend;
  const stored = await inTransaction(database, (tx) => claimReplay(tx, id));
  if (stored === null) return;
  // The thread saves its progress in Postgres, and has no Redis to say so.
  const announcing = setInterval(() => broker.wakeups.send("rollouts"), ANNOUNCE_EVERY_MS);
  const ending = await attempt(backend, stored, signal).finally(() => clearInterval(announcing));
  await endAttempt(database, stored, ending, now());
  broker.wakeups.send("rollouts");
}

async function attempt(
  { databaseUrl, now, log }: Dependencies,
  stored: StoredReplay,
  signal: AbortSignal,
): Promise<AttemptResult> {
  if (stored.attempt > MAX_ATTEMPTS) {
    return { state: "FAILED", problem: `It was interrupted ${MAX_ATTEMPTS} times. The service's log says why.` };
  }
  try {
    const input = { stored, databaseUrl, startedAt: now() };
    return { state: (await replayThreads.run(stored.startedBy, REPLAY, input, signal)) ? "COMPLETED" : "QUEUED" };
  } catch (error) {
    // Another attempt would exceed the same limit.
    if (error instanceof RequestError) {
      return { state: "FAILED", problem: `${error.message} Replay fewer clusters or a shorter range.` };
    }
    if (!signal.aborted) log.warn({ err: error, replayId: stored.id }, "a replay was interrupted");
    return { state: "QUEUED" };
  }
}
