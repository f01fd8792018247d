import type { Consumer } from "../queue/broker.ts";
import type { Backend } from "../services/context.ts";
import { reportQueueProblem } from "../services/health/queue-alert.ts";
import { repeat } from "../services/repeat.ts";
import type { OpenSessions } from "./sessions.ts";

interface Dependencies extends Pick<Backend, "database" | "broker" | "log" | "now"> {
  sessions: Pick<OpenSessions, "setServiceHold">;
}

export interface QueueProbe {
  /** Probes Redis now, as a job could not be queued or has not come back. */
  suspect(): void;
  /** Reports again after another worker has gone, since the alert may have stood for that worker alone. */
  reviewAlert(): void;
  stop(): Promise<void>;
}

/** All that an idle worker spends on probing Redis is one job in this time. */
const HEALTHY_EVERY_MS = 15_000;
const TROUBLED_EVERY_MS = 1000;

/** Proves that jobs get through this worker's queue. While they do not, it holds repairs and raises an alert. */
export function startQueueProbe(dependencies: Dependencies, workerId: string, repairs: Consumer): QueueProbe {
  const { broker, log, sessions } = dependencies;
  /** Undefined until Postgres is known to have the latest report. */
  let reported: string | null | undefined;
  let problem: string | null = null;
  let isProbing = false;

  async function checkQueue(stopping: AbortSignal): Promise<void> {
    isProbing = true;
    problem = (await broker.probe(repairs, stopping))?.message ?? null;
    isProbing = false;
    if (stopping.aborted) return;
    const hold = problem === null ? null : { message: problem, endsWhen: "Jobs get through Redis again." };
    sessions.setServiceHold("QUEUE_UNAVAILABLE", hold);
    // Trouble is reported at each probe, since a lapse of this worker's lease lets another resolve the alert.
    if (problem === null && reported === null) return;
    reported = undefined;
    if (await reportQueueProblem(dependencies, workerId, problem)) reported = problem;
  }

  const queueEveryMs = (): number => (reported === null ? HEALTHY_EVERY_MS : TROUBLED_EVERY_MS);
  const queue = repeat({ name: "probing Redis", everyMs: queueEveryMs, log }, checkQueue);
  return {
    suspect(): void {
      if (problem === null && !isProbing) void queue.soon();
    },
    reviewAlert(): void {
      reported = undefined;
      void queue.soon();
    },
    stop: () => queue.stop(),
  };
}
