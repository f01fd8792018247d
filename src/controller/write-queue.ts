import type { Backend } from "../services/context.ts";
import { repeat } from "../services/repeat.ts";
import type { Bursts } from "./bursts.ts";
import { type ExecuteDependencies, execute } from "./execute.ts";
import { type QueueProbe, startQueueProbe } from "./queue-probe.ts";
import type { ClusterSession } from "./session.ts";
import type { OpenSessions } from "./sessions.ts";

interface Dependencies extends ExecuteDependencies, Pick<Backend, "broker"> {
  sessions: OpenSessions;
  bursts: Pick<Bursts, "isCatchingUp">;
}

interface WriteJob {
  clusterId: number;
  remediationId: string;
}

export interface WriteQueue {
  probe: QueueProbe;
  /** Queues the writes that a session has recorded and not yet made. */
  dispatch(session: ClusterSession): void;
  stop(): Promise<void>;
}

const REQUEUE_MS = 1000;
const BUSY_REQUEUE_MS = 10_000;
// With both limits, a few clusters that hang cannot take every slot.
const CONCURRENCY = 64;
const PER_CLUSTER = 4;

export function writeQueueName(workerId: string): string {
  return `remediate.${workerId}`;
}

/** Turns recorded writes into jobs, and executes them. Each worker has its own queue, as only a cluster's owner writes. */
export function startWriteQueue(dependencies: Dependencies, workerId: string): WriteQueue {
  const { broker, log, sessions, bursts } = dependencies;
  const name = writeQueueName(workerId);
  const queue = broker.queue<WriteJob>(name);
  const running = new Set<string>();
  const queuedAt = new Map<string, number>();
  const unqueued = new Set<Promise<void>>();
  /** A write falls due only in a turn of its session, and `dispatch` follows every turn. */
  const withDueWrites = new Set<ClusterSession>();

  function dispatch(session: ClusterSession): void {
    const due = session.dueWrites();
    if (due.length > 0) withDueWrites.add(session);
    else withDueWrites.delete(session);
    for (const { remediationId, kind } of due.slice(0, PER_CLUSTER)) {
      if (running.has(remediationId) || queuedAt.has(remediationId)) continue;
      if (kind === "perform" && bursts.isCatchingUp) continue;
      queuedAt.set(remediationId, performance.now());
      const job = { clusterId: session.cluster.id, remediationId };
      if (kind === "undo" && broker.problem() !== null) {
        handleUnqueued(job);
        continue;
      }
      // Whatever is not queued stays due, and the next sweep tries again.
      queue.add(remediationId, job).catch(() => {
        probe.suspect();
        if (kind === "undo") handleUnqueued(job);
      });
    }
  }

  /** A repair can wait for Redis. A mark that should be gone cannot: its owner would delete the Machine meanwhile. */
  function handleUnqueued(job: WriteJob): void {
    if (sweep.stopping.aborted || unqueued.size >= CONCURRENCY) return;
    const run = handle(job)
      .catch((error: unknown) => log.warn({ err: error }, "taking back a mark failed"))
      .finally(() => unqueued.delete(run));
    unqueued.add(run);
  }

  async function handle({ clusterId, remediationId }: WriteJob): Promise<void> {
    const session = sessions.byCluster.get(clusterId);
    // BullMQ can start a second copy of a job whose lock it thinks lost.
    if (!session || running.has(remediationId)) return;
    running.add(remediationId);
    try {
      if (await execute(dependencies, session, remediationId, sweep.stopping)) queuedAt.delete(remediationId);
    } finally {
      running.delete(remediationId);
    }
    dispatch(sessions.byCluster.get(clusterId) ?? session);
  }

  const consumer = broker.consume(name, handle, { concurrency: CONCURRENCY });
  const probe = startQueueProbe(dependencies, workerId, consumer);
  // Redis may have lost any job, so whatever is still due is queued again.
  const sweep = repeat({ name: "queueing writes", everyMs: REQUEUE_MS, log }, () => {
    // While the slots are busy, a job that has not begun is more likely waiting than lost.
    const lostAfterMs = running.size < CONCURRENCY / 2 ? REQUEUE_MS : BUSY_REQUEUE_MS;
    for (const [id, at] of queuedAt) {
      if (performance.now() - at < lostAfterMs) continue;
      queuedAt.delete(id);
      if (!running.has(id)) probe.suspect();
    }
    for (const session of withDueWrites) dispatch(session);
  });

  return {
    dispatch,
    probe,
    async stop(): Promise<void> {
      await probe.stop();
      await sweep.stop();
      await Promise.all([consumer.stop(), ...unqueued]);
    },
  };
}
