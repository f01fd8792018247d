import type { Consumer } from "../src/queue/broker.ts";
import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { carryOutWrite } from "../src/controller/repair.ts";
import type { ClusterSession } from "../src/controller/session.ts";
import type { Supervisor } from "../src/controller/supervisor.ts";

interface WriteJob {
  clusterId: number;
  remediationId: string;
}

export interface RemediateWorker extends Consumer {
  /** Queues the writes that a session has recorded and not yet made. */
  dispatch(session: ClusterSession): void;
}

const REQUEUE_MS = 1000;
const BUSY_REQUEUE_MS = 10_000;
// With both limits, a few clusters that hang cannot take every slot.
const CONCURRENCY = 64;
const PER_CLUSTER = 4;

export function remediateQueueName(workerId: string): string {
  return `remediate.${workerId}`;
}

/**
 * Each worker has a queue of its own, as only a cluster's owner may write to it.
 * `suspectQueue` is called when a job is refused or has not come back.
 */
export function startRemediateWorker(
  backend: Backend,
  supervisor: Supervisor,
  suspectQueue: () => void,
): RemediateWorker {
  const name = remediateQueueName(supervisor.workerId);
  const queue = backend.broker.queue<WriteJob>(name);
  const running = new Set<string>();
  const queuedAt = new Map<string, number>();
  const unqueued = new Set<Promise<void>>();
  /** A write falls due only in a turn of its session, and `dispatch` follows every turn. */
  const withDueWrites = new Set<ClusterSession>();
  let stopped = false;

  function dispatch(session: ClusterSession): void {
    const undosFirst = session.dueWrites().sort((a, b) => Number(b.kind === "undo") - Number(a.kind === "undo"));
    if (undosFirst.length > 0) withDueWrites.add(session);
    else withDueWrites.delete(session);
    for (const { remediationId, kind } of undosFirst.slice(0, PER_CLUSTER)) {
      if (running.has(remediationId) || queuedAt.has(remediationId)) continue;
      if (kind === "perform" && supervisor.bursts.isCatchingUp) continue;
      queuedAt.set(remediationId, performance.now());
      const job = { clusterId: session.cluster.id, remediationId };
      if (kind === "undo" && backend.broker.problem() !== null) {
        handleUnqueued(job);
        continue;
      }
      // Whatever is not queued stays due, and the next sweep tries again.
      queue.add(remediationId, job).catch(() => {
        suspectQueue();
        if (kind === "undo") handleUnqueued(job);
      });
    }
  }

  /** A repair can wait for Redis. A mark that should be gone cannot: its owner would delete the Machine meanwhile. */
  function handleUnqueued(job: WriteJob): void {
    if (stopped || unqueued.size >= CONCURRENCY) return;
    const run = handle(job)
      .catch((error: unknown) => backend.log.warn({ err: error }, "taking back a mark failed"))
      .finally(() => unqueued.delete(run));
    unqueued.add(run);
  }

  async function handle(job: WriteJob): Promise<void> {
    // BullMQ can start a second copy of a job whose lock it thinks lost.
    if (running.has(job.remediationId)) return;
    running.add(job.remediationId);
    try {
      if (await carryOutWrite(backend, supervisor, job, () => stopped)) queuedAt.delete(job.remediationId);
    } finally {
      running.delete(job.remediationId);
    }
    const session = supervisor.sessions.byCluster.get(job.clusterId);
    if (session) dispatch(session);
  }

  const consumer = backend.broker.consume(name, handle, { concurrency: CONCURRENCY });
  // Redis may have lost any job, so whatever is still due is queued again.
  const sweep = repeat({ name: "queueing writes", everyMs: REQUEUE_MS, log: backend.log }, () => {
    // While the slots are busy, a job that has not begun is more likely waiting than lost.
    const lostAfterMs = running.size < CONCURRENCY / 2 ? REQUEUE_MS : BUSY_REQUEUE_MS;
    for (const [id, at] of queuedAt) {
      if (performance.now() - at < lostAfterMs) continue;
      queuedAt.delete(id);
      if (!running.has(id)) suspectQueue();
    }
    for (const session of withDueWrites) dispatch(session);
    return Promise.resolve();
  });

  return {
    dispatch,
    probe: (stopping) => consumer.probe(stopping),
    async stop(): Promise<void> {
      stopped = true;
      await sweep.stop();
      await Promise.all([consumer.stop(), ...unqueued]);
    },
  };
}
