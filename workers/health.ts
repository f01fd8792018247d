import type { Consumer } from "../src/queue/broker.ts";
import type { Backend } from "../src/services/context.ts";
import { PostgresAlert } from "../src/services/health/postgres-alert.ts";
import { reportQueueProblem } from "../src/services/health/queue-alert.ts";
import { repeat } from "../src/services/repeat.ts";
import type { Supervisor } from "../src/controller/supervisor.ts";

export interface HealthWorker {
  /** Probes Redis now, as a job could not be queued or has not come back. */
  suspectQueue(): void;
  /** A worker has gone, and its trouble with it. */
  reviewAlert(): void;
  stop(): Promise<void>;
}

/** One job and one write in this time are all that an idle worker spends on probes. */
const HEALTHY_EVERY_MS = 15_000;
const TROUBLED_EVERY_MS = 1000;
/** A restart or a failover of Postgres that is over within this many probes alerts nobody. */
const POSTGRES_FAILURES_BEFORE_ALERT = 3;
const POSTGRES_TROUBLED_EVERY_MS = 3000;

/** Proves that this worker could make a repair, and says why not if it could not. */
export function startHealthWorker(
  backend: Backend,
  { workerId, sessions }: Pick<Supervisor, "workerId" | "sessions">,
  repairs: Pick<Consumer, "probe">,
): HealthWorker {
  const { broker, log } = backend;
  const stopping = new AbortController();
  /** Undefined until Postgres is known to have the latest report. */
  let reported: string | null | undefined;
  let problem: string | null = null;
  let isProbing = false;

  async function checkQueue(): Promise<void> {
    isProbing = true;
    problem = (await broker.probe(repairs, stopping.signal))?.message ?? null;
    isProbing = false;
    if (stopping.signal.aborted) return;
    const hold = problem === null ? null : { message: problem, endsWhen: "Jobs get through Redis again." };
    sessions.setServiceHold("QUEUE_UNAVAILABLE", hold);
    // Trouble is reported at each probe, since a lapse of this worker's lease lets another resolve the alert.
    if (problem === null && reported === null) return;
    reported = undefined;
    if (await reportQueueProblem(backend, workerId, problem)) reported = problem;
  }

  const postgresAlert = new PostgresAlert(backend);
  let failures = 0;
  async function checkPostgres(): Promise<void> {
    const diagnosis = await backend.probePostgres(failures === 0 ? HEALTHY_EVERY_MS / 2 : 0);
    failures = diagnosis ? failures + 1 : 0;
    if (diagnosis && failures === POSTGRES_FAILURES_BEFORE_ALERT) log.error(diagnosis.message);
    if (diagnosis && failures < POSTGRES_FAILURES_BEFORE_ALERT) return;
    if (diagnosis?.cause !== "unreachable") {
      await postgresAlert.readReceivers().catch((err: unknown) => log.debug({ err }, "receivers could not be read"));
    }
    await postgresAlert.update(diagnosis?.message ?? null, stopping.signal);
  }

  const queueEveryMs = (): number => (reported === null ? HEALTHY_EVERY_MS : TROUBLED_EVERY_MS);
  const queue = repeat({ name: "probing Redis", everyMs: queueEveryMs, log }, checkQueue);
  const postgresEveryMs = (): number => (failures === 0 ? HEALTHY_EVERY_MS : POSTGRES_TROUBLED_EVERY_MS);
  const postgres = repeat({ name: "probing Postgres", everyMs: postgresEveryMs, log }, checkPostgres);
  return {
    suspectQueue(): void {
      if (problem === null && !isProbing) void queue.soon();
    },
    reviewAlert(): void {
      reported = undefined;
      void queue.soon();
    },
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all([queue.stop(), postgres.stop()]);
    },
  };
}
