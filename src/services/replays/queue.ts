import { direct } from "../../store/direct.ts";
import { pruneReplays, unattendedReplays } from "../../store/replays.ts";
import type { Backend } from "../context.ts";

export const REPLAY_QUEUE = "replay";

export interface ReplayJob {
  id: string;
}

/** Never throws: a job that Redis does not take is queued again from Postgres. */
export async function queueReplay({ broker, log }: Pick<Backend, "broker" | "log">, id: string): Promise<void> {
  try {
    await broker.queue<ReplayJob>(REPLAY_QUEUE).add(id, { id });
  } catch (error) {
    log.debug({ err: error, replayId: id }, "a replay waits for Redis");
  }
}

export async function requeueReplays(backend: Pick<Backend, "database" | "broker" | "log">): Promise<void> {
  for (const id of await unattendedReplays(direct(backend.database))) await queueReplay(backend, id);
}

export function forgetOldReplays({ database }: Pick<Backend, "database">): Promise<void> {
  return pruneReplays(database);
}
